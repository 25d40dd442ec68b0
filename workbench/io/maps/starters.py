"""Starter games: one `.zip` with a level, its art, and a short program that plays it."""

import io
import zipfile
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from workbench.core import DocumentError, Text
from workbench.io.images import png_of
from workbench.io.maps.ldtk.names import identifier_for
from workbench.io.maps.tiled.arranging import with_images
from workbench.io.maps.tiled.pictures import MapImages
from workbench.io.maps.tiled.records import TiledImage, TiledMap
from workbench_resources import resource

_READ_AND_WRITE = 0o644 << 16


class Bundle:
    """Gathers the pictures of maps, so that the maps need nothing outside their folder."""

    def __init__(self) -> None:
        self._pixels = MapImages()
        self._copies: dict[TiledImage, TiledImage] = {}

    def holding(self, tiled: TiledMap) -> TiledMap:
        """Put the user's tilesets into a map, with copies of the pictures that it links to."""
        tilesets = [
            replace(it, path="") if Path(it.path).name != it.path else it for it in tiled.tilesets
        ]
        return with_images(replace(tiled, tilesets=tilesets), self._copy)

    def _copy(self, image: TiledImage) -> TiledImage:
        """Engines know no colour key and few formats, so each copy is a PNG of what is seen."""
        if image not in self._copies and not image.data:
            if (pixels := self._pixels.pixels(image)) is None:
                cause = Text("this picture is missing, and the game needs it")
                raise DocumentError(cause, path=Path(image.path))
            name = f"art/{len(self._copies) + 1}-{identifier_for(Path(image.path).stem, set())}.png"
            height, width, _ = pixels.shape
            self._copies[image] = TiledImage(name, width, height, data=png_of(pixels))
        return self._copies.get(image, image)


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
