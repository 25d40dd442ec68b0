"""The art of a document: sheets of frames, each linked to a file or embedded."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

from msgspec import Meta

from workbench.core import limits
from workbench.core.model.ids import fresh_ids, next_id_after
from workbench.core.records import COLOR_PATTERN, Id, Unknown
from workbench.core.text import Text

if TYPE_CHECKING:
    from workbench.grid.cells import Cell, Rect

Pixels = Annotated[int, Meta(ge=0, le=limits.IMAGE_SIDE)]
State = TypeVar("State")
TRANSPOSE, FLIP_Y, FLIP_X = 1, 2, 4
"""Tiled has the same three bits at the top of a gid."""


@dataclass(frozen=True)
class Sheet:
    """A picture, cut into columns and rows of frames."""

    id: Id
    name: str = ""
    path: Annotated[str, Meta(max_length=4096, description="From the document's folder")] = ""
    """The path of a linked picture. It is absolute in a state, so that it outlasts Save As."""
    data: Annotated[bytes, Meta(description="An embedded picture")] = field(default=b"", repr=False)
    frame_size: tuple[Pixels, Pixels] = (0, 0)
    """The size of a frame. With 0, it is as wide or as high as the picture."""
    margin: Pixels = 0
    spacing: Pixels = 0
    transparent: Annotated[str, Meta(pattern=f"^$|{COLOR_PATTERN}")] = ""
    """A colour that stands for no paint, in a picture that has no alpha."""
    unknown: Unknown = field(default_factory=dict, hash=False)

    def grid(self, width: int, height: int) -> tuple[int, int]:
        """The columns and rows of whole frames in a picture of this size.

        >>> Sheet(1, frame_size=(16, 16), margin=1, spacing=2).grid(54, 36)
        (3, 2)
        """
        columns, rows = (
            max(0, side - self.margin + self.spacing) // (frame + self.spacing) if frame else 1
            for side, frame in zip((width, height), self.frame_size, strict=True)
        )
        return columns, rows

    def frame_rect(self, cell: "Cell", width: int, height: int) -> "Rect | None":
        """The pixels of the frame in this column and row, or None if the picture has none there."""
        from workbench.grid.cells import Rect  # It loads numpy, which the first paint does without.

        if not Rect(0, 0, *self.grid(width, height)).holds(cell):
            return None
        column, row = cell
        w = self.frame_size[0] or width - self.margin
        h = self.frame_size[1] or height - self.margin
        step_x, step_y = w + self.spacing, h + self.spacing
        return Rect(self.margin + column * step_x, self.margin + row * step_y, w, h)


@dataclass(frozen=True)
class Frame:
    """One frame of the sheet that has this id. It stays the same when the sheet grows."""

    sheet: Id
    column: Pixels = 0
    row: Pixels = 0
    flips: Annotated[int, Meta(ge=0, le=7)] = 0
    """The sum of `TRANSPOSE`, `FLIP_Y` and `FLIP_X`, which are applied in that order."""
    index: Annotated[int, Meta(ge=0)] = 0
    """The frame's number in reading order, as version 2 stored it.

    It becomes a column and a row as soon as the picture can be read.
    """

    def cell_in(self, columns: int) -> "Cell":
        """The frame's column and row, in a sheet of so many columns."""
        return cell_of(self.index, columns) if self.index else (self.column, self.row)


Art = Annotated[tuple[Sheet, ...], Meta(max_length=limits.SHEETS)]


def cell_of(number: int, columns: int) -> "Cell":
    """The column and row of the frame with this number, counted from 0 in reading order."""
    row, column = divmod(number, max(columns, 1))
    return column, row


def sheet_of(art: Art, sheet_id: int) -> Sheet | None:
    return next((sheet for sheet in art if sheet.id == sheet_id), None)


def with_sheets(
    art: Art, sheets: Iterable[Sheet], next_id: int = 1
) -> tuple[Art, Mapping[int, int]]:
    """The art with these sheets, and the id that each has in it. None is added twice.

    `next_id` is the document's, so that a new sheet never has the id of one that was removed.
    """
    ids = {replace(sheet, id=0): sheet.id for sheet in art}
    contents = {sheet.id: replace(sheet, id=0) for sheet in sheets}
    new = [each for each in dict.fromkeys(contents.values()) if each not in ids]
    limits.require_within(len(art) + len(new), limits.SHEETS, Text("the number of pictures"))
    first = next_id_after((sheet.id for sheet in art), next_id)
    ids |= zip(new, fresh_ids(first, len(new)), strict=True)
    added = tuple(replace(each, id=ids[each]) for each in new)
    return art + added, {old: ids[content] for old, content in contents.items()}


def with_art(state: State, art: Art) -> State:
    """Replace a state's `art`, and raise its `next_id` past the sheets that go."""
    holder: Any = state
    gone = {sheet.id for sheet in holder.art} - {sheet.id for sheet in art}
    changed: State = replace(holder, art=art, next_id=next_id_after(gone, holder.next_id))
    return changed


def relink_art(state: State, convert: Callable[[str], str]) -> State:
    """Convert the links of the sheets in a state's field `art`, as `Kind.relink` does."""
    holder: Any = state
    art = tuple(
        replace(sheet, path=convert(sheet.path)) if sheet.path else sheet for sheet in holder.art
    )
    return state if art == holder.art else replace(holder, art=art)
