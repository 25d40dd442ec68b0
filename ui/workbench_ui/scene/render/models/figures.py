"""The art of the figure that walks."""

import math

from workbench_ui.scene.render.models.modelling import FRONT, SIDES, Model, around, darker

STEPS = 8
"""The pictures of one stride."""
STEPS_A_SECOND = 12
_SKIN, _HAIR, _TROUSERS, _SHOES = "#ffd2a8", "#6b4226", "#3e5596", "#3a3550"


def figure(model: Model, color: str) -> None:
    w, d, h = model.w, model.d, model.h
    swing = math.sin(model.step / STEPS * math.tau) * 0.24 * w
    model.shadow(0.05, round=True)
    for y, ahead in ((0.36 * d, swing), (0.64 * d, -swing)):
        foot = around(w / 2 + ahead, 0.13 * w)
        hip = around(w / 2, 0.13 * w)
        across = around(y, 0.12 * d)
        model.block((foot[0], foot[1] + 0.08 * w), across, (0, 0.06 * h), _SHOES)
        model.taper(foot, across, (0.06 * h, 0.32 * h), hip, across, _TROUSERS)
    model.next_tier()
    model.block(around(w / 2, 0.18 * w), around(d / 2, 0.28 * d), (0.3 * h, 0.64 * h), color)
    for y, ahead in ((0.13 * d, -swing), (0.87 * d, swing)):
        hand = around(w / 2 + ahead / 2, 0.1 * w)
        shoulder = around(w / 2, 0.1 * w)
        across = around(y, 0.09 * d)
        model.block(hand, across, (0.3 * h, 0.37 * h), _SKIN)
        model.taper(hand, across, (0.37 * h, 0.62 * h), shoulder, across, darker(color, 0.08))
    model.next_tier()
    head = model.block(
        around(w / 2, 0.27 * w), around(d / 2, 0.29 * d), (0.64 * h, 0.92 * h), _SKIN
    )
    for side in SIDES:
        fringe = 0.86 if side == FRONT else 0.76 if side % 2 else 0.68
        model.panel(head, side, head.along(side), (fringe * h, 0.92 * h), _HAIR)
    for y in (0.38 * d, 0.62 * d):
        model.panel(head, FRONT, around(y, 0.04 * d), (0.74 * h, 0.81 * h), _SHOES)
    model.next_tier()
    model.taper(
        head.x, head.y, (0.92 * h, h), around(w / 2, 0.2 * w), around(d / 2, 0.2 * d), _HAIR
    )
