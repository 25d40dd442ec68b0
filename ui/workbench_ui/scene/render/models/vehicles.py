"""The art of what drives."""

from workbench_ui.scene.render.models.buildings import GLASS, WHITE
from workbench_ui.scene.render.models.modelling import (
    BACK,
    FRONT,
    LEFT,
    RIGHT,
    Block,
    Model,
    around,
    darker,
    inset,
    slots,
)

_TYRE = "#33364d"
_CHROME = "#d9deea"
_DEEP_GLASS = "#4aa5e0"


def bus(model: Model, color: str) -> None:
    w, d, h = model.w, model.d, model.h
    unit = min(w / 2, d, h)
    x, y = inset((0, w), 0.06 * unit), inset((0, d), 0.12 * unit)
    model.shadow(0.04)
    body = model.block(x, y, (0.13 * unit, h - 0.13 * unit), color)
    glazing, stripe = (0.5 * h, h - 0.21 * unit), (0.36 * h, 0.42 * h)
    for side in (LEFT, RIGHT):
        model.panel(body, side, x, stripe, "#f0564a")
        *windows, door = slots(inset(x, 0.06 * unit), 0.36 * unit, 0.8)
        for window in windows:
            _pane(model, body, side, window, glazing)
        _pane(model, body, side, door, (0.24 * h if side == RIGHT else glazing[0], glazing[1]))
    _pane(model, body, FRONT, inset(y, 0.06 * unit), (0.46 * h, glazing[1]))
    _pane(model, body, BACK, inset(y, 0.12 * unit), glazing)
    model.panel(body, BACK, y, stripe, "#f0564a")
    _running_gear(model, body, unit, (0.22 * w, 0.68 * w), color)
    model.next_tier()
    roof = (body.z[1], h - 0.05 * unit)
    model.taper(x, y, roof, inset(x, 0.07 * unit), inset(y, 0.07 * unit), WHITE)
    model.next_tier()
    for hatch in slots(inset(x, 0.15 * unit), 0.8 * unit, 0.4):
        model.block(hatch, around(d / 2, 0.14 * unit), (roof[1], h - 0.015 * unit), color)


def car(model: Model, color: str) -> None:
    w, d, h = model.w, model.d, model.h
    unit = min(w * 0.6, d, h * 1.2)
    x, y = inset((0, w), 0.04 * w), inset((0, d), 0.24 * d)
    model.shadow(0.2)
    body = model.block(x, y, (0.13 * unit, 0.58 * h), color)
    _running_gear(model, body, unit, (0.25 * w, 0.75 * w), color)
    model.next_tier()
    top_x, top_y = (0.24 * w, 0.6 * w), inset(y, 0.07 * d)
    model.taper((0.14 * w, 0.73 * w), inset(y, 0.02 * d), (0.58 * h, 0.93 * h), top_x, top_y, GLASS)
    model.next_tier()
    model.block(inset(top_x, -0.01 * w), inset(top_y, -0.01 * d), (0.93 * h, h), color)


def _pane(
    model: Model, body: Block, side: int, along: tuple[float, float], z: tuple[float, float]
) -> None:
    model.panel(body, side, along, z, _DEEP_GLASS)
    (left, right), (low, high) = along, z
    model.mark(
        body,
        side,
        [
            (left, low + (high - low) * 0.25),
            (right, low + (high - low) * 0.6),
            (right, high),
            (left, high),
        ],
        GLASS,
    )


def _running_gear(
    model: Model, body: Block, unit: float, axles: tuple[float, float], color: str
) -> None:
    floor, radius = body.z[0], 0.16 * unit
    for side in (LEFT, RIGHT):
        for axle in axles:
            model.disc(body, side, (axle, radius * 1.1), radius * 1.1, darker(color, 0.5))
            model.disc(body, side, (axle, radius), radius, _TYRE)
            model.disc(body, side, (axle, radius), radius * 0.45, _CHROME)
    for side, light in ((FRONT, "#fffbd6"), (BACK, "#e8323f")):
        model.panel(body, side, body.y, (floor, floor + 0.07 * unit), _CHROME)
        for across in inset(body.y, 0.13 * unit):
            model.disc(body, side, (across, floor + 0.16 * unit), 0.06 * unit, light)
    grille = (floor + 0.11 * unit, floor + 0.21 * unit)
    model.panel(body, FRONT, inset(body.y, 0.25 * unit), grille, darker(color, 0.55))
