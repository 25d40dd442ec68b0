"""The art of what grows."""

from workbench_ui.scene.render.models.modelling import (
    SIDES,
    Model,
    darker,
    inset,
    lighter,
    middle_of,
    slots,
)

_BARK = "#a8703f"
_BLOSSOMS = ("#fff7fb", "#ffb3d1", "#ffe27a")


def tree(model: Model, color: str) -> None:
    w, d, h = model.w, model.d, model.h
    model.shadow(0.12, round=True)
    model.drum((w / 2, d / 2), (0.27, 0.17), (0, 0.5 * h), _BARK, sides=10)
    model.next_tier()
    model.ball((w / 2, d / 2, 0.56 * h), (0.46 * w, 0.46 * d, 0.2 * h), darker(color, 0.12))
    model.next_tier()
    for x, y, z in ((0.31, 0.32, 0.55), (0.69, 0.31, 0.6), (0.68, 0.69, 0.53), (0.31, 0.69, 0.59)):
        model.ball((x * w, y * d, z * h), (0.31 * w, 0.31 * d, 0.15 * h), color)
    model.next_tier()
    model.ball((w / 2, d / 2, 0.79 * h), (0.38 * w, 0.38 * d, 0.18 * h), lighter(color, 0.08))
    model.next_tier()
    for x, y, z in (
        (0.2, 0.85, 0.6),
        (0.8, 0.75, 0.58),
        (0.85, 0.25, 0.66),
        (0.55, 0.35, 0.86),
        (0.25, 0.3, 0.62),
    ):
        model.ball((x * w, y * d, z * h), (0.05 * w, 0.05 * d, 0.025 * h), "#ff5d55")


def pine(model: Model, color: str) -> None:
    middle, h = (model.w / 2, model.d / 2), model.h
    model.shadow(0.05, round=True)
    model.drum(middle, (0.24, 0.2), (0, 0.2 * h), _BARK, sides=10)
    for radii, low, high, light in (
        ((1, 0.42), 0.17, 0.45, 0),
        ((0.8, 0.26), 0.43, 0.7, 0.07),
        ((0.56, 0), 0.68, 1, 0.14),
    ):
        model.next_tier()
        model.drum(middle, radii, (low * h, high * h), lighter(color, light), sides=12)


def hedge(model: Model, color: str) -> None:
    unit = min(model.w, model.d, model.h / 0.75, 1)
    x, y = inset((0, model.w), 0.06 * unit), inset((0, model.d), 0.06 * unit)
    shoulder, bevel = model.h - 0.09 * unit, 0.09 * unit
    model.shadow()
    body = model.block(x, y, (0, shoulder), color)
    for side in SIDES:
        model.panel(body, side, body.along(side), (0, 0.08 * unit), darker(color, 0.25))
        for index, bay in enumerate(
            slots(inset(body.along(side), 0.05 * unit), 0.23 * unit, 1, 60)
        ):
            along, low = middle_of(bay), (0.36, 0.66, 0.45, 0.74, 0.3)[index % 5] * shoulder
            model.disc(body, side, (along, low), 0.085 * unit, darker(color, 0.13))
            model.disc(body, side, (along, low + 0.03 * unit), 0.08 * unit, lighter(color, 0.09))
            if index % 3 == 1:
                blossom = _BLOSSOMS[index // 3 % len(_BLOSSOMS)]
                model.disc(body, side, (along, low + 0.03 * unit), 0.04 * unit, blossom)
    model.next_tier()
    top = lighter(color, 0.1)
    model.taper(x, y, (shoulder, model.h), inset(x, bevel), inset(y, bevel), top)
    for column, bay in enumerate(slots(inset(x, 1.5 * bevel), 0.3 * unit, 0.5, 30)):
        for row, lane in enumerate(slots(inset(y, 1.5 * bevel), 0.3 * unit, 0.5, 30)):
            if (column + row) % 2:
                model.spot(
                    (middle_of(bay), middle_of(lane), model.h), 0.1 * unit, lighter(top, 0.14)
                )
