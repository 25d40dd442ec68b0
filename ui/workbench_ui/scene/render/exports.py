"""The exports that need art."""

from workbench.core import ExportRequest, Output, Text
from workbench.scene.model import Scene
from workbench_ui.editor.exports import painted_export
from workbench_ui.scene.shots import ShotOptions, photograph
from workbench_ui.scene.tiled import write_tiled
from workbench_ui.widgets.images import png_bytes


def _write_png(scene: Scene, request: ExportRequest) -> Output:
    return Output(png_bytes(photograph(scene, request.options, request.progress)))


EXPORTS = (
    painted_export(".png", Text("PNG picture"), _write_png, ShotOptions),
    painted_export(".tmx", Text("Tiled isometric map"), write_tiled, ShotOptions),
)
