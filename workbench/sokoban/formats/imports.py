"""Opening level files as people publish them: plain, compressed or inside a web page."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from workbench.core import (
    DocumentError,
    Import,
    ImportRequest,
    Parameters,
    Text,
    parameter,
    verbatim,
)
from workbench.core.model.sheets import Art, relink_art
from workbench.core.model.types import EntityTypes, with_types
from workbench.io import archives, links
from workbench.io.foreign import unreadable
from workbench.sokoban.entities import with_references_from
from workbench.sokoban.formats import files, habits, pages
from workbench.sokoban.formats.text_reader import NoBoardError
from workbench.sokoban.model import Collection, Level, Provenance, require_level_count

_PAGE_SUFFIXES = (".html", ".htm")
_Pack = tuple[Collection, list[Text]]
"""A collection, with the warnings that reading it gave."""


@dataclass(frozen=True)
class TextOptions(Parameters):
    encoding: str = parameter("", Text("Encoding"), Text("How the file's bytes are read as text"))


@dataclass(frozen=True)
class ArchiveOptions(TextOptions):
    pack: str = parameter("", Text("Pack"), Text("Which of the files inside it to open"))


def _linked(collection: Collection, request: ImportRequest) -> Collection:
    convert = partial(links.from_folder, folder=request.path.parent)
    return links.relink_source(relink_art(collection, convert), convert)


def _read_file(request: ImportRequest) -> Collection:
    collection, warnings = _read_pack(request.path.name, request.data, request.options.encoding)
    request.warnings.extend(warnings)
    return _linked(collection, request)


def _read_pack(name: str, data: bytes, encoding: str) -> _Pack:
    if pages.is_our_export(data):
        raise NoBoardError(
            Text("this is an exported web page; open the file that it was made from")
        )
    if _is_page(name, data):
        text, is_guess = pages.page_text(data, encoding or None)
        collection = files.read(text.encode(errors="replace"), encoding="utf-8")
        advice = Text("the page declares no encoding; if its text looks wrong, give --encoding")
        return collection, [*([advice] if is_guess else []), *_doubts(collection.provenance)]
    collection = files.read(data, encoding=encoding or None)
    if _is_dungeon_map(collection):
        raise NoBoardError(Text("this is a dungeon's map as text, which cannot be opened again"))
    return collection, list(_doubts(collection.provenance))


def _doubts(provenance: Provenance) -> Iterator[Text]:
    if provenance.is_guess:
        yield Text(
            "the encoding is a guess: {name}. If titles look wrong, choose Text Encoding in"
            " the Properties dock, or give --encoding on the command line",
            name=provenance.encoding,
        )
    if provenance.doubted:
        yield Text(
            "it is ambiguous whether a title belongs to the board above it or to the one below."
            " If the titles are one level out, make this the file's first line: {line}",
            line=habits.pinning_line(provenance.habit ^ provenance.doubted),
        )


def _chosen_encoding(collection: Collection) -> dict[str, str]:
    """The encoding option, if the user chose one. Unicode and guesses are detected again."""
    provenance = collection.provenance
    is_chosen = not (provenance.is_guess or provenance.encoding.startswith("utf"))
    return {"encoding": provenance.encoding} if is_chosen else {}


def _is_page(name: str, data: bytes) -> bool:
    return name.lower().endswith(_PAGE_SUFFIXES) or pages.is_page(data)


def _is_dungeon_map(collection: Collection) -> bool:
    """Whether the text is a dungeon's export: one solid block, whose dots would read as goals."""
    passages = [level.passage.text for level in collection.levels if level.passage]
    text = collection.provenance.header + "".join(passages)
    is_block = " " not in text and "#," in text and len(set(map(len, text.split()))) == 1
    return is_block and text.count(".") > 4 * text.count("$")


def _packs(request: ImportRequest, encoding: str) -> tuple[dict[str, _Pack], list[DocumentError]]:
    """The packs in an archive, and why others could not be read. Other files are passed over."""
    packs, faults = {}, []
    for name, data in archives.members(request.data):
        request.progress.report()
        try:
            if unreadable(Path(name)):
                continue
            if archives.is_archive(data):
                raise DocumentError(Text("an archive inside an archive has to be unpacked first"))
            packs[name] = _read_pack(name, data, encoding)
        except NoBoardError:
            continue
        except DocumentError as error:
            faults.append(DocumentError(error.text, verbatim(name)) if name else error)
    if not packs:
        raise faults[0] if faults else NoBoardError(Text("no file inside it holds a Sokoban board"))
    return packs, faults


def _which_pack(request: ImportRequest) -> Mapping[str, Mapping[str, Text]]:
    names = {name: verbatim(name) for name in _packs(request, "")[0]}
    return {"pack": {"": Text("All, one after another"), **names}} if len(names) > 1 else {}


def _read_archive(request: ImportRequest) -> Collection:
    (packs, faults), wanted = _packs(request, request.options.encoding), request.options.pack
    if wanted and wanted not in packs:
        cause = Text(
            "it holds no pack {name}; it has: {names}", name=wanted, names=", ".join(packs)
        )
        raise DocumentError(cause)
    chosen = {wanted: packs[wanted]} if wanted else packs
    if not wanted:
        request.warnings.extend(Text("left out: {why}", why=each.text) for each in faults)
    for name, (_, warnings) in chosen.items():
        request.warnings.extend(
            Text("{where}: {what}", where=name, what=each) if name else each for each in warnings
        )
    collection = _joined({name: pack for name, (pack, _) in chosen.items()})
    return _linked(collection, request)


def _joined(packs: Mapping[str, Collection]) -> Collection:
    """Join packs. Each level keeps its author, and the notes keep each pack's credits and terms."""
    if len(packs) == 1:
        return next(iter(packs.values()))
    require_level_count(sum(len(pack.levels) for pack in packs.values()))
    levels: list[Level] = []
    notes = []
    types: EntityTypes = ()
    art: Art = ()
    for name, pack in packs.items():
        heading = f"{pack.title or name} ({len(levels) + 1}–{len(levels) + len(pack.levels)})"
        notes.append(f"{heading}\n{pack.notes}".strip())
        types, art = with_types(types, art, pack.types, pack.art)
        first_id, own = len(levels) + 1, pack.levels
        if pack.types:
            own = with_references_from(own, first_id, pack.types, at_home=False)
        levels += (
            replace(level, author=level.author or pack.author, passage=None, id=number)
            for number, level in enumerate(own, first_id)
        )
    return Collection(tuple(levels), notes="\n\n".join(notes), types=types, art=art)


IMPORTS = (
    Import(
        (),
        _read_archive,
        ArchiveOptions,
        recognises=lambda request: archives.is_archive(request.data),
        questions=_which_pack,
    ),
    Import(
        (),
        _read_file,
        TextOptions,
        recognises=lambda request: _is_page(request.path.name, request.data),
    ),
    Import((), _read_file, TextOptions, saves_back=True, options_of=_chosen_encoding),
)
