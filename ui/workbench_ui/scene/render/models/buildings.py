"""The art of what is built. Each function fills a model's box, whatever its size, and no more."""

from workbench.scene.forms import LINTEL, PIER
from workbench_ui.scene.render.models.modelling import (
    BACK,
    FRONT,
    RIGHT,
    SIDES,
    Block,
    Model,
    Span,
    around,
    darker,
    inset,
    lighter,
    middle_of,
    slots,
)

GLASS = "#8fd8f7"
WHITE = "#fffdf5"
GOLD = "#ffd447"
_PLASTER = "#fff0cf"
_STONE = "#ece6dc"
_IRON = "#5d6584"


def block(model: Model, color: str) -> None:
    model.block((0, model.w), (0, model.d), (0, model.h), color)


def house(model: Model, color: str) -> None:
    w, d, h = model.w, model.d, model.h
    unit = min(w / 2, d / 2, h / 2.25, 1)
    eaves = h - min(0.44 * h, 0.5 * d)
    model.shadow(0.02)
    walls = model.block(
        inset((0, w), 0.15 * unit), inset((0, d), 0.15 * unit), (0, eaves), _PLASTER
    )
    for side in SIDES:
        model.panel(walls, side, walls.along(side), (0, 0.12 * unit), "#d9b99b")
        model.panel(walls, side, walls.along(side), (eaves - 0.2 * unit, eaves), "#e3c9ae")
        _facade(model, walls, side, unit, color)
    model.next_tier()
    rim, ridge = eaves + 0.07 * unit, h - 0.1 * unit
    model.block((0, w), (0, d), (eaves, rim), darker(color, 0.15))
    # Courses of tiles, each a little further in.
    hip, courses = min(0.3 * w, d / 2), 5
    for course in range(courses):
        low, high = course / courses, (course + 1) / courses
        model.next_tier()
        model.taper(
            inset((0, w), hip * low),
            inset((0, d), d * 0.44 * low),
            (
                rim + (ridge - rim) * low - (ridge - rim) * 0.2 * low,
                rim + (ridge - rim) * 0.8 * high,
            ),
            inset((0, w), hip * high),
            inset((0, d), d * 0.44 * high),
            lighter(color, 0.1 * (course % 2)),
        )
    crest = rim + (ridge - rim) * 0.8
    x = around(w / 2 - (w / 2 - hip) * 0.45, 0.11 * unit)
    y = around(d / 2, min(0.11 * unit, d * 0.06))
    model.next_tier()
    model.block(x, y, (crest, ridge), "#f3dcc0")
    model.next_tier()
    model.block(inset(x, -0.03 * unit), inset(y, -0.03 * unit), (ridge, h - 0.03 * unit), WHITE)
    model.lid(inset(x, 0.03 * unit), inset(y, 0.03 * unit), h - 0.03 * unit, "#4b4560")


def _facade(model: Model, walls: Block, side: int, unit: float, color: str) -> None:
    bays = slots(walls.along(side), 0.57 * unit if side == FRONT else 0.85 * unit, 1, most=9)
    for floor, level in enumerate(slots((0.06 * unit, walls.z[1]), 1.15 * unit, 1, most=8)):
        for index, bay in enumerate(bays):
            middle = middle_of(bay)
            if (side, floor, index) == (FRONT, 0, len(bays) // 2):
                _arch(model, walls, side, around(middle, 0.21 * unit), (0, 0.84 * unit), WHITE)
                _arch(model, walls, side, around(middle, 0.17 * unit), (0, 0.8 * unit), "#3d9be0")
                model.disc(walls, side, (middle + 0.09 * unit, 0.36 * unit), 0.028 * unit, GOLD)
            else:
                reach = (0.17 if side == FRONT else 0.22) * unit
                sill = middle_of(level) - 0.26 * unit
                _window(
                    model, walls, side, around(middle, reach), (sill, sill + 0.44 * unit), color
                )


def _window(model: Model, wall: Block, side: int, along: Span, z: Span, color: str) -> None:
    bar = (z[1] - z[0]) * 0.09
    model.panel(wall, side, along, z, WHITE)
    model.panel(wall, side, inset(along, bar), inset(z, bar), "#5db7ee")
    model.panel(wall, side, inset(along, bar), (middle_of(z), z[1] - bar), GLASS)
    model.panel(wall, side, around(middle_of(along), bar / 3), z, WHITE)
    model.panel(wall, side, along, around(middle_of(z), bar / 3), WHITE)
    model.panel(wall, side, inset(along, -bar / 2), (z[0] - 1.6 * bar, z[0]), color)


def _arch(model: Model, wall: Block, side: int, along: Span, z: Span, color: str) -> None:
    radius = (along[1] - along[0]) / 2
    model.disc(wall, side, (middle_of(along), z[1] - radius), radius, color)
    model.panel(wall, side, along, (z[0], z[1] - radius), color)


def tower(model: Model, color: str) -> None:
    w, d, h = model.w, model.d, model.h
    unit = min(w, d, h / 4)
    gallery, spire, tip = h - 1.75 * unit, h - 1.55 * unit, h - 0.6 * unit
    x, y = inset((0, w), 0.13 * unit), inset((0, d), 0.13 * unit)
    model.shadow()
    model.block(inset(x, -0.05 * unit), inset(y, -0.05 * unit), (0, 0.1 * unit), "#c5bfc4")
    model.next_tier()
    shaft = model.block(x, y, (0.1 * unit, gallery), _STONE)
    for side in SIDES:
        _tower_side(model, shaft, side, unit, color)
    model.next_tier()
    band = model.block(inset(x, -0.08 * unit), inset(y, -0.08 * unit), (gallery, spire), WHITE)
    for side in SIDES:
        for notch in slots(band.along(side), 0.18 * unit, 0.5):
            model.panel(band, side, notch, (gallery + 0.05 * unit, spire - 0.06 * unit), color)
    model.next_tier()
    model.taper(x, y, (spire, tip), around(w / 2, 0.02 * unit), around(d / 2, 0.02 * unit), color)
    model.next_tier()
    model.block(
        around(w / 2, 0.016 * unit), around(d / 2, 0.016 * unit), (tip, h - 0.03 * unit), _IRON
    )
    # The pennant flies at a slant, so that no view sees it edge on.
    wave = [(0, 0.07), (0.16, 0.07), (0.3, 0.14), (0.48, 0.2), (0.3, 0.3), (0.16, 0.31), (0, 0.38)]
    model.next_tier()
    model.sheet([(w / 2 + 0.01 * unit, d / 2 - u * unit, h - v * unit) for u, v in wave], "#ff4f5e")
    model.next_tier()
    model.ball((w / 2, d / 2, h - 0.04 * unit), (0.035 * unit,) * 3, GOLD)


def _tower_side(model: Model, shaft: Block, side: int, unit: float, color: str) -> None:
    along, top = shaft.along(side), shaft.z[1]
    middle = middle_of(along)
    for index, course in enumerate(slots(shaft.z, 0.18 * unit, 0.8, most=40)):
        length = (0.16 if (index + side) % 2 else 0.09) * unit
        model.panel(shaft, side, (along[0], along[0] + length), course, "#d3cbc8")
        model.panel(shaft, side, (along[1] - length, along[1]), course, "#d3cbc8")
    dial = top - 0.4 * unit
    model.disc(shaft, side, (middle, dial), 0.25 * unit, color)
    model.disc(shaft, side, (middle, dial), 0.2 * unit, WHITE)
    model.panel(shaft, side, around(middle, 0.016 * unit), (dial, dial + 0.16 * unit), _IRON)
    model.panel(
        shaft,
        side,
        (middle - 0.016 * unit, middle + 0.11 * unit),
        around(dial, 0.016 * unit),
        _IRON,
    )
    for level in slots((0.85 * unit, top - 0.7 * unit), 0.8 * unit, 1, most=12):
        opening = around(middle_of(level), 0.17 * unit)
        _arch(model, shaft, side, around(middle, 0.08 * unit), opening, darker(color, 0.45))
    if side in (FRONT, BACK):
        _arch(model, shaft, side, around(middle, 0.16 * unit), (0.1 * unit, 0.7 * unit), "#b9743f")


def crate(model: Model, color: str) -> None:
    unit = min(model.w, model.d, model.h / 0.75, 1)
    model.shadow(0.1)
    x, y, top = inset((0, model.w), 0.14 * unit), inset((0, model.d), 0.14 * unit), model.h
    body = model.block(x, y, (0, top), color)
    frame, groove, plank = 0.09 * unit, darker(color, 0.4), darker(color, 0.14)
    for side in SIDES:
        (left, right), (low, high) = inset(body.along(side), frame), inset(body.z, frame)
        model.panel(body, side, (left, right), (low, high), groove)
        for board in slots((left, right), 0.18 * unit, 0.9):
            model.panel(body, side, board, (low, high - 0.015 * unit), plank)
        bar = 0.7 * frame
        brace = [(left, low), (left + bar, low), (right, high - bar), (right, high)]
        model.mark(body, side, [*brace, (right - bar, high), (left, low + bar)], color)
    model.lid(inset(x, frame), inset(y, frame), top, groove)
    for board in slots(inset(y, frame), 0.18 * unit, 0.9):
        model.lid(inset(x, frame * 1.1), board, top, darker(color, 0.07))


def barrel(model: Model, color: str) -> None:
    middle, h = (model.w / 2, model.d / 2), model.h
    model.shadow(0.15, round=True)
    profile = [
        (0, 0.56),
        (0.18, 0.65),
        (0.27, 0.68),
        (0.5, 0.71),
        (0.73, 0.68),
        (0.82, 0.65),
        (1, 0.56),
    ]
    for index, (low, radius) in enumerate(profile[:-1]):
        high, next_radius = profile[index + 1]
        model.drum(
            middle, (radius, next_radius), (low * h, high * h), _IRON if index % 3 == 1 else color
        )
        model.next_tier()
    model.drum(middle, (0.46, 0.46), (h, h), darker(color, 0.2))


def fence(model: Model, color: str) -> None:
    w, d, h = model.w, model.d, model.h
    model.shadow()
    rail, post = around(d / 2, d * 0.1), around(d / 2, d * 0.2)
    reached = 0.0
    for x in [*slots((0, w), 0.25, 0.55, most=48), (w, w)]:
        for level in (0.25, 0.6):
            model.block((reached, x[0]), rail, around(level * h, 0.05 * h), darker(color, 0.1))
        if x[0] < w:
            model.block(x, post, (0, 0.82 * h), color)
            model.taper(x, post, (0.82 * h, h), around(middle_of(x), 0), post, color)
        reached = x[1]


def lamp(model: Model, color: str) -> None:
    middle, h = (model.w / 2, model.d / 2), model.h
    model.shadow(0.25, round=True)
    for radii, (low, high), tone, sides in (
        ((0.5, 0.3), (0, 0.1), color, 12),
        ((0.16, 0.12), (0.1, 0.7), color, 12),
        ((0.3, 0.5), (0.7, 0.73), color, 4),
        ((0.45, 0.75), (0.73, 0.89), "#ffeb99", 4),
        ((0.95, 0.1), (0.89, 1), color, 4),
    ):
        model.drum(middle, radii, (low * h, high * h), tone, sides)
        model.next_tier()


def bridge(model: Model, color: str) -> None:
    """Planks across two beams, along its longer side."""
    h, lengthwise = model.h, model.w >= model.d
    length, breadth = max(model.w, model.d), min(model.w, model.d)

    def part(along: Span, across: Span, z: Span, tone: str) -> None:
        model.block(*((along, across) if lengthwise else (across, along)), z, tone)

    for beam in (0.12, 0.88):
        part((0, length), around(beam * breadth, 0.08 * breadth), (0, 0.65 * h), darker(color, 0.3))
    model.next_tier()
    for index, plank in enumerate(slots((0, length), 0.25, 0.92, most=64)):
        part(plank, (0, breadth), (0.65 * h, h), lighter(color, 0.09 * (index % 3)))


def slope(model: Model, color: str) -> None:
    model.taper((0, model.w), (0, model.d), (0, model.h), (0, 0), (0, model.d), color)


def stairs(model: Model, color: str) -> None:
    """Steps between two stringers, with their edges on the slope that is walked."""
    w, d, h = model.w, model.d, model.h
    count = min(max(round(h / 0.16), 2), 48)
    spans = [(0, 0.08 * d), (0.08 * d, 0.92 * d), (0.92 * d, d)]
    for y in spans if model.shows(RIGHT) else spans[::-1]:
        if y is spans[1]:
            for step in range(1, count):
                x = (w * (step - 1) / count, w * step / count)
                model.block(x, y, (0, h * (1 - step / count)), color)
        else:
            model.taper((0, w), y, (0, h), (0, 0), y, darker(color, 0.12))
        model.next_tier()


def arch(model: Model, color: str) -> None:
    w, d, h = model.w, model.d, model.h
    for y in ((0, PIER * d), ((1 - PIER) * d, d)):
        model.block((0, w), y, (0, (1 - LINTEL) * h), color)
    model.next_tier()
    model.block((0, w), (0, d), ((1 - LINTEL) * h, h), lighter(color, 0.15))


def zone(model: Model, color: str) -> None:
    corners = [(0, 0, 0), (model.w, 0, 0), (model.w, model.d, 0), (0, model.d, 0)]
    model.sheet(corners, f"#60{color[1:]}")
