from workbench_ui.editor.art_store import load_pictures
from workbench_ui.scene.render.renderer import Renderer
from workbench_ui.scene.render.shots import frame_of, photograph
from workbench_ui.widgets.images import pixels_of


def shot(scene, scale=2, turn=0, seconds=0):
    """The scene's pixels, and the rectangle of the screen that they show."""
    renderer = Renderer(scene, load_pictures(scene.art), turn)
    renderer.stage.advance(seconds)
    return pixels_of(photograph(renderer, scale)), frame_of(renderer, scale)


def share_that_differs(first, second):
    """Of two arrays of RGBA. The colour of a clear pixel does not count."""
    assert first.shape == second.shape
    weighted = [pixels * (pixels[..., 3:] / 255) for pixels in (first, second)]
    return (abs(weighted[0] - weighted[1]).max(axis=2) > 6).mean()
