"""The dialog that cuts a sprite from a sheet, and gives it its footprint, facings and frames."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from functools import partial
from typing import Any, cast

from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from workbench.core import DocumentError, Parameters, Text, parameter
from workbench.core.model.sheets import Sheet
from workbench.core.parameters import declared_in
from workbench.grid.cells import Cell
from workbench.scene import forms, sprites
from workbench.scene.model import ANCHOR_REACH, COMPASS, LONGEST, MOST_FRAMES, THINNEST, Sprite
from workbench.scene.projection import Projection
from workbench_ui.editor.art_store import Pictures
from workbench_ui.editor.sheets import SheetView, ask_cut
from workbench_ui.scene.panels.sprite_preview import SpritePreview
from workbench_ui.scene.render.sprite_pictures import SpritePictures
from workbench_ui.widgets.basics import label, push_button, row_of
from workbench_ui.widgets.dialogs import FormDialog, run_dialog
from workbench_ui.widgets.form import Form, ParameterForm
from workbench_ui.widgets.translate import tr

_USUAL_FACINGS = {4: "S W E N", 8: "S SW W NW N NE E SE"}
_BOX, _MOTION = Text("Box"), Text("Animation")
_side = partial(parameter, 1.0, low=THINNEST, high=LONGEST, step=0.05, group=_BOX)
_pixel = partial(
    parameter, 0.0, low=-ANCHOR_REACH, high=ANCHOR_REACH, step=0.5, group=_BOX, advanced=True
)
_moving = partial(parameter, group=_MOTION, applies=lambda values: values.animated)


@dataclass(frozen=True)
class NamedValues(Parameters):
    name: str = parameter("", Text("Name"), Text("The sprite's name in the palette and in exports"))


@dataclass(frozen=True)
class BoxValues(Parameters):
    """What can be set for many sprites at once."""

    group: str = parameter("", Text("Group"), Text("Where the palette lists it"))
    form: str = parameter(
        "box",
        Text("Shape"),
        Text("What fills the box. A slope's foot is at its front"),
        choices=forms.FORMS,
        group=_BOX,
    )
    walkable: bool = parameter(
        False,
        Text("Can be walked on"),
        Text("Paths and the figure go over its top"),
        group=_BOX,
        applies=lambda values: values.form in ("box", "arch"),
    )
    width: float = _side(Text("Footprint width"), Text("Tiles along x"))
    depth: float = _side(Text("Footprint depth"), Text("Tiles along y"))
    height: float = _side(Text("Height"), Text("In units of height"), low=0)


@dataclass(frozen=True)
class SpriteValues(BoxValues, NamedValues):
    fitted: bool = parameter(
        True,
        Text("Fit the box to the picture"),
        Text("Work out the height and the anchor"),
        group=_BOX,
    )
    shrunk: bool = parameter(
        True,
        Text("Shrink the picture to the footprint"),
        Text("If not, a wide picture keeps its size and overhangs, as a tree's crown does"),
        group=_BOX,
    )
    anchor_x: float = _pixel(Text("Anchor x"), Text("The column over the footprint's middle"))
    anchor_y: float = _pixel(Text("Anchor y"), Text("The row on the footprint's middle"))
    tile_pixels: float = parameter(
        30.0,
        Text("Pixels a tile"),
        Text("How many pixels are as wide as a tile's diamond"),
        low=1,
        high=ANCHOR_REACH,
        step=1,
        group=_BOX,
        advanced=True,
    )
    overhangs: bool = parameter(
        True,
        Text("Draw what is outside the box"),
        Text("If not, the picture is cut off at the box"),
        group=_BOX,
        advanced=True,
    )
    animated: bool = parameter(
        False,
        Text("It has facings or frames"),
        Text("Each row of the sheet looks one way, and its frames play in turn"),
        group=_MOTION,
    )
    facings: str = _moving(
        "", Text("Facings"), Text("Where each row looks on screen, such as S W E N or SE SW NW NE")
    )
    frames: int = _moving(1, Text("Frames"), Text("Of each facing"), low=1, high=MOST_FRAMES)
    frame_rate: float = _moving(
        8.0, Text("Frames a second"), Text("How fast they play"), low=0.1, high=60, step=1
    )
    by_columns: bool = _moving(
        False, Text("Each facing is a column"), Text("Its frames run down the sheet")
    )
    plays_standing: bool = _moving(
        False, Text("Play while standing"), Text("If not, the frames play only along a path")
    )

    @property
    def compass_points(self) -> list[str]:
        return self.facings.upper().replace(",", " ").split()

    def check_together(self) -> None:
        words = self.compass_points
        if len(words) > len(COMPASS) or not set(words) <= set(COMPASS):
            raise DocumentError(Text("give up to eight of {choices}", choices=" ".join(COMPASS)))


class SpriteDialog(FormDialog):
    """A tile that has no footprint yet gets one here."""

    def __init__(
        self,
        parent: QWidget,
        title: Text,
        sprite: Sprite,
        pictures: Pictures,
        projection: Projection,
        *,
        is_new: bool,
    ) -> None:
        self.sheet, self._image = pictures.sheets[sprite.sheet]
        self.sprite = sprites.recounted(replace(sprite, solid=True), self._grid())
        self._projection, self._others = projection, pictures.sheets
        self._tile = None if sprite.solid else sprite
        self._values = _values_of(sprite, fitted=True, shrunk=is_new)
        if not is_new and sprite.solid:
            self._values = replace(
                self._values, fitted=sprite == self._fitted(sprite, shrunk=False)
            )
        self.form = ParameterForm(self._values)
        self.preview = SpritePreview(projection)
        self.frames = SheetView()
        self.cut_button = push_button(tr("Cut into Frames…"), self._cut, "grid")
        self.cut_button.setEnabled(not sprite.sheets)
        self._advice = label(tr("Click the sprite's first frame."), "muted")
        self._advice.setWordWrap(False)
        super().__init__(
            parent,
            title,
            Text("Import") if is_new else Text("Apply"),
            self._body(),
            section="scene.md#one-sprite",
        )
        self.form.changed.connect(self._follow)
        self.frames.picked.connect(self._pick)
        self._follow(self._values)

    def accept(self) -> None:
        self.form.finish_typing()
        if self._pictures().lacks_frames(self.sprite):
            self.warn(Text("The sheet has too few frames for these facings."))
        else:
            super().accept()

    def _body(self) -> QWidget:
        body, left, right = QWidget(), QVBoxLayout(), QVBoxLayout()
        self.frames.setMinimumSize(340, 200)
        left.addWidget(self.preview, stretch=1)
        left.addWidget(self.frames, stretch=1)
        left.addWidget(row_of(self.cut_button, self._advice))
        right.addWidget(self.form)
        right.addStretch()
        row = QHBoxLayout(body)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(14)
        row.addLayout(left, stretch=1)
        row.addLayout(right)
        return body

    def _grid(self) -> tuple[int, int]:
        return self.sheet.grid(self._image.width(), self._image.height())

    def _pictures(self) -> SpritePictures:
        return SpritePictures(
            (), Pictures(self._others | {self.sprite.sheet: (self.sheet, self._image)})
        )

    def _cut(self) -> None:
        if cut := ask_cut(self, self.sheet, self._first()):
            self.sheet = cut[0]
            self._pick(cut[1])

    def _first(self) -> Cell:
        return sprites.frame_cell(self.sprite, 0, 0, self._grid())

    def _pick(self, first: Cell) -> None:
        if first != self._first():
            self.sprite = replace(self.sprite, tile="")
        self.sprite = sprites.starting_at(self.sprite, first, self._grid())
        self._follow(self._values)

    def _follow(self, values: SpriteValues) -> None:
        old = self._values
        if values.animated and not old.animated:
            columns, rows = self._grid()
            facings = "" if self.sprite.first else _USUAL_FACINGS.get(rows, "")
            values = replace(
                values,
                facings=facings,
                frames=min(columns - self._first()[0] % columns, MOST_FRAMES),
            )
        by_hand = any(
            getattr(values, name) != getattr(old, name)
            for name in ("height", "anchor_x", "anchor_y")
        )
        shrunk = values.shrunk and values.tile_pixels == old.tile_pixels
        if old.shrunk and not values.shrunk:
            values = replace(values, tile_pixels=self._projection.tile_width)
        self.sprite = _with_values(self.sprite, values)
        if fitted := values.fitted and not by_hand:
            self.sprite = self._fitted(self.sprite, shrunk=shrunk)
        shown = _values_of(self.sprite, fitted=fitted, shrunk=shrunk)
        self._values = replace(shown, animated=values.animated)
        self.form.show_values(self._values)
        self.preview.show_sprite(self.sprite, self._pictures())
        self.frames.show_sheet(self.sheet, self._image, self._first())
        for widget in (self.frames, self._advice):
            widget.setVisible(self._grid() != (1, 1))

    def _fitted(self, sprite: Sprite, *, shrunk: bool) -> Sprite:
        opaque = self._pictures().silhouette(sprite)
        if shrunk:
            tile_pixels = sprites.shrunk_to_fit(opaque, *sprite.size[:2], self._projection)
            sprite = replace(sprite, tile_pixels=tile_pixels)
        sprite = sprites.fitted(sprite, opaque, self._projection)
        return (
            sprites.on_whole_tiles(sprite, self._tile, self._projection) if self._tile else sprite
        )


def ask_shared_values(parent: QWidget, several: list[Sprite]) -> Callable[[Sprite], Sprite] | None:
    """Ask for the boxes of several sprites. The edit sets only the fields that were touched."""
    records, touched = [asdict(_box_values(each)) for each in several], dict[str, Any]()
    form = Form(declared_in(BoxValues))

    def follow(name: str, value: object, step: Text | None) -> None:
        touched[name] = value

    for name, field in form.fields.items():
        field.show_value(records[0][name])
        if any(each[name] != records[0][name] for each in records):
            field.show_mixed()
    form.proposed.connect(follow)
    advice = label(
        tr("What you change here is set for all {count} sprites.", count=len(several)), "muted"
    )
    dialog = FormDialog(
        parent, Text("Edit Sprites"), Text("Apply"), advice, form, section="scene.md#kits"
    )
    dialog.accepted.connect(form.finish_typing)
    if not run_dialog(dialog):
        return None
    return lambda sprite: _with_box(sprite, replace(_box_values(sprite), **touched))


def _box_values(sprite: Sprite) -> BoxValues:
    return BoxValues(sprite.group, sprite.form, sprite.walkable, *sprite.size)


def _with_box(sprite: Sprite, values: BoxValues) -> Sprite:
    size, form = (values.width, values.depth, values.height), cast(forms.Form, values.form)
    return replace(sprite, size=size, group=values.group, form=form, walkable=values.walkable)


def new_sprite(sprite_id: int, sheet: Sheet, projection: Projection) -> Sprite:
    return Sprite(sprite_id, sheet.name, sheet.id, (1, 1, 1), (0, 0), projection.tile_width)


def _with_values(sprite: Sprite, values: SpriteValues) -> Sprite:
    words = values.compass_points if values.animated else []
    return replace(
        _with_box(sprite, values),
        name=values.name,
        anchor=(values.anchor_x, values.anchor_y),
        tile_pixels=values.tile_pixels,
        overhangs=values.overhangs,
        facings=tuple(map(COMPASS.index, words)),
        frames=values.frames if values.animated else 1,
        frame_rate=values.frame_rate,
        by_columns=values.by_columns,
        plays_standing=values.plays_standing,
    )


def _values_of(sprite: Sprite, *, fitted: bool, shrunk: bool) -> SpriteValues:
    return SpriteValues(
        sprite.name,
        sprite.group,
        sprite.form,
        sprite.walkable,
        *sprite.size,
        fitted,
        shrunk,
        *sprite.anchor,
        sprite.tile_pixels,
        sprite.overhangs,
        bool(sprite.facings) or sprite.frames > 1,
        " ".join(COMPASS[each] for each in sprite.facings),
        sprite.frames,
        sprite.frame_rate,
        sprite.by_columns,
        sprite.plays_standing,
    )
