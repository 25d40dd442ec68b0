from workbench.grid.cells import apart

ARROWS = {(1, 0): "Right", (-1, 0): "Left", (0, 1): "Down", (0, -1): "Up"}


def color_at(user, cell):
    canvas = user.editor.canvas
    point = canvas.position_of(cell) * canvas.devicePixelRatioF()
    return user.pixels(canvas.viewport())[point.y(), point.x(), :3].astype(int)


def reopened(user, path):
    user.save_as(path)
    user.press("Ctrl+W")
    user.open(path)
    return user.state


def walk(user, way):
    """Play along a way with the arrows, and with Enter on stairs."""
    for place in way[1:]:
        here = user.editor.playing.test.walk.place
        if here.floor == place.floor and apart(here.cell, place.cell) == 1:
            user.press(ARROWS[place.x - here.x, place.y - here.y])
        elif here != place:
            user.press("Return")
