"""A user's hand on the scene's canvas and palette. Points are the world's."""

from PySide6.QtCore import QPointF

from workbench_ui.scene.editor import PALETTE


def spot(user, *point):
    camera = user.editor.view.stage.camera
    return user.editor.canvas.mapFromScene(QPointF(*camera.to_screen(*point)))


def drag(user, *points, **how):
    """Click one point, or drag through several."""
    user.editor.canvas.setFocus()
    user.drag(user.editor.canvas.viewport(), *(spot(user, *each) for each in points), **how)


def choose(user, name):
    view = user.panel(PALETTE).list
    titles = [
        view.model().index(row).data().replace("\u200b", "").lower()
        for row in range(view.model().rowCount())
    ]
    user.click_row(view, titles.index(name))


def picture(user):
    return user.pixels(user.editor.canvas.viewport())


def cutting(user, width, height):
    """An answer to the dialog that cuts a sheet into frames."""

    def answer(dialog):
        user.type_into(dialog.form.fields["width"].spin, width)
        user.type_into(dialog.form.fields["height"].spin, height)
        dialog.accept()

    return answer


def shows(user, color):
    return bool((picture(user)[..., :3] == color).all(axis=2).any())
