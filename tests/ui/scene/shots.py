from workbench_ui.editor.art_store import load_pictures
from workbench_ui.scene.render.renderer import Renderer
from workbench_ui.scene.render.shots import frame_of, photograph
from workbench_ui.widgets.images import pixels_of


def shot(scene, scale=2, turn=0):
    """The scene's pixels, and the rectangle of the screen that they show."""
    renderer = Renderer(scene, load_pictures(scene.art), turn)
    return pixels_of(photograph(renderer, scale)), frame_of(renderer, scale)
