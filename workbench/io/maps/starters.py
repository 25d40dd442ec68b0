"""Starter games: one `.zip` with a level, its art, and a short program that plays it."""

import io
import zipfile
from collections.abc import Mapping

from workbench_resources import resource

_READ_AND_WRITE = 0o644 << 16


def starter_zip(engine: str | None, files: Mapping[str, bytes]) -> bytes:
    """Pack the files of `workbench_resources/starters/ENGINE` with these, by their paths there.

    With no engine, it holds only these. The same files always give the same bytes.
    """
    own = (
        (each for each in resource("starters", engine).iterdir() if each.is_file())
        if engine
        else ()
    )
    program = {each.name: each.read_bytes() for each in own}
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in sorted({**program, **files}.items()):
            entry = zipfile.ZipInfo(name)
            entry.external_attr = _READ_AND_WRITE
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return packed.getvalue()
