"""Collections to and from bytes, in whichever format."""

from os import PathLike
from pathlib import Path

from workbench.core import DocumentError, Output, Text
from workbench.core.errors import naming
from workbench.io.files import read_file, write_file
from workbench.sokoban.formats.encoding import decode, encode
from workbench.sokoban.formats.grammar import HIDDEN
from workbench.sokoban.formats.slc import is_slc, lost_extras, read_slc, write_slc
from workbench.sokoban.formats.text_reader import read_text
from workbench.sokoban.formats.text_writer import write_text
from workbench.sokoban.model import Collection, Provenance


def load(path: str | PathLike[str], encoding: str | None = None) -> Collection:
    """Read an XSB, SOK or SLC file. Raises a `ValueError` that names the place and the cause."""
    with naming(Path(path)):
        return read(read_file(Path(path)), encoding=encoding)


def save(collection: Collection, path: str | PathLike[str]) -> list[str]:
    """Write in the format that the extension names, and return what that could not hold."""
    output = write(collection, Path(path).suffix.lower())
    write_file(Path(path), output.data)
    return [str(warning) for warning in output.warnings]


def read(data: bytes, suffix: str = "", encoding: str | None = None) -> Collection:
    """The content tells the format, since extensions are used loosely."""
    return read_slc(data) if is_slc(data) else read_text(*decode(data, encoding))


def write(collection: Collection, suffix: str = ".sok") -> Output:
    if suffix == ".slc":
        return write_slc(collection)
    provenance, text = collection.provenance, write_text(collection)
    if is_slc(text[:1024].encode(errors="replace")):  # A first title such as "<?xml".
        text = HIDDEN + provenance.newline + text
    if provenance.xml:
        return Output(encode(text, Provenance())[0], lost_extras(provenance.xml))
    return Output(*encode(text, provenance))


def reinterpreted(collection: Collection, encoding: str) -> Collection:
    """The same bytes read in another encoding, for when the guess was wrong."""
    output = write(collection)
    if output.warnings:
        raise DocumentError(Text("text has been added that the present encoding cannot hold"))
    return read(output.data, encoding=encoding)
