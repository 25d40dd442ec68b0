"""The files inside a `.gz` or a `.zip`. No more is ever expanded than the limit allows."""

import gzip
import io
import zipfile
import zlib
from collections.abc import Iterator
from typing import IO

from workbench.core import DocumentError, Text, limits

_GZIP, _ZIP = b"\x1f\x8b", (b"PK\x03\x04", b"PK\x05\x06")
_ENCRYPTED = 1
_DAMAGE = (OSError, EOFError, ValueError, zlib.error, zipfile.BadZipFile)


def is_archive(data: bytes) -> bool:
    return data.startswith((_GZIP, *_ZIP))


def members(data: bytes) -> Iterator[tuple[str, bytes]]:
    """Each file's name and content, in order. That of a `.gz` has no name."""
    room = limits.EXPANDED_BYTES
    try:
        for name, stream in _streams(data):
            with stream:
                content = stream.read(room + 1)
            room -= len(content)
            if room < 0:
                cause = Text(
                    "once expanded, it is larger than the limit of {limit:,} bytes",
                    limit=limits.EXPANDED_BYTES,
                )
                raise DocumentError(cause)
            yield name, content
    except DocumentError:
        raise
    except NotImplementedError as error:
        raise DocumentError(Text("its compression is not supported; unpack it first")) from error
    except _DAMAGE as error:
        raise DocumentError(Text("the compressed file is damaged or cut short")) from error


def _streams(data: bytes) -> Iterator[tuple[str, IO[bytes] | gzip.GzipFile]]:
    if data.startswith(_GZIP):
        yield "", gzip.GzipFile(fileobj=io.BytesIO(data))
        return
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        entries = archive.infolist()
        limits.require_within(len(entries), limits.ARCHIVE_FILES, Text("the number of files in it"))
        for entry in entries:
            if entry.flag_bits & _ENCRYPTED:
                raise DocumentError(Text("it is locked with a password; unpack it first"))
            # Python expands these two in one piece, however little is asked for.
            if entry.compress_type in (zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA):
                raise NotImplementedError
            if not entry.filename.endswith("/") and not entry.filename.startswith("__MACOSX/"):
                yield entry.filename, archive.open(entry)
