"""Draw the pictures of the example street's kit: `python -m scripts.example_kit`.

They are plain files with no notes on their sizes, as a user's own kit would be.
"""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QPainter

from workbench.io.files import write_file
from workbench.scene.example import KIT_FOLDER
from workbench.scene.projection import Projection
from workbench_ui.scene.render.art import DrawnArt
from workbench_ui.scene.render.models import plants
from workbench_ui.scene.render.models.buildings import GLASS, GOLD, WHITE
from workbench_ui.scene.render.models.modelling import (
    FRONT,
    RIGHT,
    Block,
    Model,
    darker,
    inset,
    lighter,
    slots,
)
from workbench_ui.widgets.images import blank_image, png_bytes

PROJECTION = Projection(128, 64, 80)
WIDTH, HEIGHT = 128, 224
WHOLE = (0.0, 1.0)
WALLS = {"brick": "#e08a6b", "cream": "#fbe7bd", "mint": "#b5e0cb"}
ROOFS = {"red": "#e2574c", "slate": "#6479b8"}
SHOPS = {"baker": ("cream", "#e2574c"), "grocer": ("brick", "#3fa34d"), "cafe": ("mint", "#3d7fe0")}
WOOD = "#b97f4a"


def walls(model: Model, color: str) -> Block:
    block = model.block(WHOLE, WHOLE, WHOLE, color)
    for side in (FRONT, RIGHT):
        model.panel(block, side, WHOLE, (0.93, 1), lighter(color, 0.55))
    return block


def window(model: Model, block: Block, side: int, along: tuple[float, float], top: float) -> None:
    model.panel(block, side, inset(along, -0.03), (0.22, top + 0.03), WHITE)
    model.panel(block, side, along, (0.28, top), GLASS)
    model.panel(block, side, along, (top - 0.1, top), darker(GLASS, 0.2))


def storey(model: Model, color: str) -> None:
    block = walls(model, color)
    for side in (FRONT, RIGHT):
        for bay in slots(inset(WHOLE, 0.06), 0.44, 0.5):
            window(model, block, side, bay, 0.74)


def shop(model: Model, color: str, paint: str) -> None:
    block = walls(model, color)
    for side in (FRONT, RIGHT):
        model.panel(block, side, inset(WHOLE, 0.04), (0, 0.7), darker(paint, 0.15))
        window(model, block, side, (0.13, 0.55), 0.62)
        model.panel(block, side, (0.66, 0.9), (0, 0.62), lighter(paint, 0.25))
        model.disc(block, side, (0.71, 0.28), 0.02, GOLD)
        for index, stripe in enumerate(slots(inset(WHOLE, 0.02), 0.12, 1)):
            cloth = WHITE if index % 2 else paint
            model.panel(block, side, stripe, (0.68, 0.88), cloth)
            model.disc(block, side, (sum(stripe) / 2, 0.68), 0.06, cloth)


def roof(model: Model, color: str) -> None:
    for course in range(4):
        low, high = course / 4, (course + 1) / 4
        model.next_tier()
        model.taper(
            inset(WHOLE, 0.4 * low),
            inset(WHOLE, 0.4 * low),
            (0.8 * low, 0.8 * high),
            inset(WHOLE, 0.4 * high),
            inset(WHOLE, 0.4 * high),
            lighter(color, 0.12 * (course % 2)),
        )


def stall(model: Model) -> None:
    span = inset(WHOLE, 0.14)
    model.shadow(0.15)
    model.block(span, span, (0, 0.28), WOOD)
    model.next_tier()
    for x, fruit in zip((0.3, 0.5, 0.7), ("#ff5d55", GOLD, "#7fcf52"), strict=True):
        for y in (0.28, 0.43, 0.58, 0.73):
            model.ball((x, y, 0.33), (0.07, 0.07, 0.06), fruit)
    for x_span in ((0.14, 0.18), (0.82, 0.86)):
        for y_span in ((0.14, 0.18), (0.82, 0.86)):
            model.block(x_span, y_span, (0.28, 0.85), darker(WOOD, 0.2))
    model.next_tier()
    for index, stripe in enumerate(slots(inset(WHOLE, 0.1), 0.16, 1)):
        cloth = WHITE if index % 2 else "#f2a13c"
        model.taper(stripe, inset(WHOLE, 0.1), (0.85, 1), stripe, (0.5, 0.5), cloth)


def fountain(model: Model) -> None:
    middle, stone = (0.5, 0.5), "#ddd6ca"
    model.drum(middle, (0.95, 0.95), (0, 0.18), stone)
    model.spot((*middle, 0.18), 0.4, "#5fc0f0")
    for radii, z in (((0.2, 0.12), (0.18, 0.45)), ((0.15, 0.48), (0.45, 0.56))):
        model.next_tier()
        model.drum(middle, radii, z, stone)
    model.spot((*middle, 0.56), 0.19, "#5fc0f0")
    model.next_tier()
    model.ball((*middle, 0.68), (0.05, 0.05, 0.13), GLASS)


def pieces() -> dict[str, tuple[float, Callable[[Model], None]]]:
    """Each picture's name, with its height and what builds it."""
    made: dict[str, tuple[float, Callable[[Model], None]]] = {
        "fountain": (1, fountain),
        "stall": (1, stall),
        "cherry tree": (1.75, partial(plants.tree, color="#f7a8c8")),
    }
    for name, (wall, paint) in SHOPS.items():
        made[f"shop {name}"] = (1, partial(shop, color=WALLS[wall], paint=paint))
    for name, color in WALLS.items():
        made[f"storey {name}"] = (1, partial(storey, color=color))
    for name, color in ROOFS.items():
        made[f"roof {name}"] = (1, partial(roof, color=color))
    return made


def main() -> None:
    KIT_FOLDER.mkdir(exist_ok=True)
    for name, (height, build) in pieces().items():
        model = Model((1, 1, height), 0, PROJECTION)
        build(model)
        image = blank_image(WIDTH, HEIGHT)
        with QPainter(image) as painter:
            painter.translate(WIDTH / 2, HEIGHT - PROJECTION.tile_height)
            DrawnArt(model.facets(), image.rect().toRectF()).paint(painter)
        write_file(KIT_FOLDER / f"{name}.png", png_bytes(image))


if __name__ == "__main__":
    main()
