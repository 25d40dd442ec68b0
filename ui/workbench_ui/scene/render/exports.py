"""The exports that need art."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from workbench.core import Export, ExportRequest, Output, Text
from workbench.scene.model import Scene
from workbench_ui.editor.art_store import load_pictures
from workbench_ui.editor.exports import painted_export
from workbench_ui.scene.render.game import BundleOptions, PageOptions, write_game, write_page
from workbench_ui.scene.render.renderer import Renderer
from workbench_ui.scene.render.shots import ShotOptions, photograph
from workbench_ui.scene.render.tiled import write_tiled
from workbench_ui.widgets.images import png_bytes


def _export(
    suffix: str,
    title: Text,
    write: Callable[[Renderer, ExportRequest], Output],
    options: type[ShotOptions] = ShotOptions,
) -> Export[Any]:
    def with_pictures(scene: Scene, request: ExportRequest) -> Output:
        pictures = load_pictures(scene.art, request.progress)
        output = write(Renderer(scene, pictures, request.options.turn), request)
        return replace(output, warnings=pictures.warnings + output.warnings)

    return painted_export(suffix, title, with_pictures, options)


def _write_png(renderer: Renderer, request: ExportRequest) -> Output:
    return Output(png_bytes(photograph(renderer, request.options.scale, request.progress)))


EXPORTS = (
    _export(".png", Text("PNG picture"), _write_png),
    _export(".tmx", Text("Tiled isometric map"), write_tiled),
    _export(".tmj", Text("Tiled isometric map, as JSON"), write_tiled),
    _export(".html", Text("Web page that plays"), write_page, PageOptions),
    _export(".zip", Text("For a game"), write_game, BundleOptions),
)
