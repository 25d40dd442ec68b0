"""Naming the files that people try to open, and that hold no level that we can read."""

from pathlib import Path

from workbench.core import Text

_TYPES = {
    ".png .jpg .jpeg .gif .bmp .webp .tif .tiff .svg": Text("a picture"),
    ".csv .tsv .xls .xlsx .ods": Text("a table"),
    ".pdf .doc .docx .odt .rtf": Text("a document for reading or printing"),
    ".glb .gltf .obj": Text("a 3D model"),
    ".dd2vtt .uvtt .df2vtt": Text("a map for a virtual tabletop"),
    ".geojson": Text("a GeoJSON map"),
    ".json": Text("JSON data of another program, or one of our exports"),
    ".tsx .tsj .tx": Text("a tileset or a template of Tiled"),
    ".tmx .tmj": Text("a Tiled map of a sort that is not supported"),
    ".mjs .js": Text("a script"),
    ".7z .rar .bz2 .xz .tar .tar.gz .tgz": Text("an archive that has to be unpacked first"),
}


def unreadable(path: Path) -> Text | None:
    """Why a file that no kind has claimed cannot be opened; None if it may be level text."""
    for suffixes, what in _TYPES.items():
        if path.name.lower().endswith(tuple(suffixes.split())):
            return Text("this is {what}, and cannot be opened as a level", what=what)
    return None
