"""Draws a `GlobeFrame` with OpenGL 3.3. Every call needs the widget's context to be current."""

import math
from ctypes import c_void_p
from typing import Any

import numpy as np
from numpy.typing import NDArray
from OpenGL import GL

# PyOpenGL's own wrapper asks for the current context, which it cannot always find under Qt.
from OpenGL.raw.GL.VERSION.GL_2_0 import glVertexAttribPointer as point_attribute  # noqa: N813

from workbench.core import DocumentError, Text
from workbench.planet.geometry.icosahedron import FACE_CENTERS, TO_WEIGHTS
from workbench.planet.geometry.lattice import Ints
from workbench.planet.geometry.sphere import PENTAGONS
from workbench.planet.props.models import PROP_MODELS
from workbench.planet.props.placing import PlacedProps, place_props
from workbench.planet.solid import Solid
from workbench_resources import resource
from workbench_ui.planet.render.drawing import PlanetDrawing
from workbench_ui.planet.render.frame import GlobeFrame

_VERTICES_OF_A_TILE = 13
_PRISM = np.array(
    [
        triangle
        for k, after in enumerate((1, 2, 3, 4, 5, 0))
        for triangle in ((after, 12, k), (after, k, 6 + k), (6 + after, after, 6 + k))
    ],
    np.uint32,
).ravel()
_PLACED_ONCE = 50_000
_GAP_WORTH_A_CALL = 256
"""Changed tiles whose ids are closer than this are uploaded together."""
_FORMATS = {
    "inView": GL.GL_R32I,
    "middles": GL.GL_RGBA32F,
    "corners": GL.GL_RGBA32F,
    "tileCorners": GL.GL_R32I,
    "neighbors": GL.GL_R32I,
    "table": GL.GL_R32I,
    "looks": GL.GL_RG32UI,
    "marks": GL.GL_R8UI,
    "regions": GL.GL_R8UI,
    "palette": GL.GL_RGBA8,
}


class _Column:
    """An array that shaders read by index, as a buffer texture."""

    def __init__(self, unit: int, layout: int) -> None:
        self.unit, self._layout = unit, layout
        self.buffer, self.texture = GL.glGenBuffers(1), GL.glGenTextures(1)
        self._held: NDArray[Any] | None = None

    def bind(self) -> None:
        GL.glActiveTexture(GL.GL_TEXTURE0 + self.unit)
        GL.glBindTexture(GL.GL_TEXTURE_BUFFER, self.texture)
        GL.glBindBuffer(GL.GL_TEXTURE_BUFFER, self.buffer)

    def load(self, array: NDArray[Any]) -> int:
        """Hold `array`, and say how many bytes that took."""
        self.bind()
        if array is self._held:
            return 0
        self._held = array
        GL.glBufferData(GL.GL_TEXTURE_BUFFER, array.nbytes, array, GL.GL_DYNAMIC_DRAW)
        GL.glTexBuffer(GL.GL_TEXTURE_BUFFER, self._layout, self.buffer)
        return array.nbytes

    def update(self, array: NDArray[Any]) -> int:
        """`load`, sending only the rows that differ from what is held."""
        if self._held is None or array is self._held or array.shape != self._held.shape:
            return self.load(array)
        self.bind()
        row = f"u{array.strides[0]}"
        changed = np.flatnonzero(array.view(row) != self._held.view(row))
        self._held, sent = array, 0
        for run in np.split(changed, 1 + np.flatnonzero(np.diff(changed) > _GAP_WORTH_A_CALL)):
            if len(run):
                part, offset = array[run[0] : run[-1] + 1], int(run[0]) * array.strides[0]
                GL.glBufferSubData(GL.GL_TEXTURE_BUFFER, offset, part.nbytes, part)
                sent += part.nbytes
        return sent


class _Shader:
    def __init__(self, vertex: str, fragment: str, defines: str = "") -> None:
        self.id = GL.glCreateProgram()
        for stage, name in ((GL.GL_VERTEX_SHADER, vertex), (GL.GL_FRAGMENT_SHADER, fragment)):
            shader = GL.glCreateShader(stage)
            GL.glShaderSource(shader, shader_source("planet.glsl") + defines + shader_source(name))
            GL.glCompileShader(shader)
            if not GL.glGetShaderiv(shader, GL.GL_COMPILE_STATUS):
                raise _refused(name, GL.glGetShaderInfoLog(shader))
            GL.glAttachShader(self.id, shader)
            GL.glDeleteShader(shader)
        GL.glLinkProgram(self.id)
        if not GL.glGetProgramiv(self.id, GL.GL_LINK_STATUS):
            raise _refused(fragment, GL.glGetProgramInfoLog(self.id))
        GL.glUseProgram(self.id)
        for unit, name in enumerate(_FORMATS):
            GL.glUniform1i(self[name], unit)
        GL.glUniform3fv(self["faceCenters"], 20, _singles(FACE_CENTERS))

    def __getitem__(self, uniform: str) -> int:
        return int(GL.glGetUniformLocation(self.id, uniform))

    def use(self, frame: GlobeFrame) -> None:
        camera, lens = frame.camera, 2 * frame.camera.focal_length
        GL.glUseProgram(self.id)
        GL.glUniformMatrix3fv(self["turn"], 1, True, _singles(camera.matrix))
        GL.glUniform1f(self["eye"], camera.distance)
        GL.glUniform2f(self["lens"], lens / camera.width, lens / camera.height)
        nearest = (camera.distance - camera.peaks) / 2
        GL.glUniform2f(self["depthRange"], nearest, camera.distance + camera.peaks)
        GL.glUniform1i(self["pentagonsOnly"], frame.pentagons_only)


class _Props:
    """The props' models, each drawn once for all its instances in view."""

    def __init__(self) -> None:
        self._vertex_array, self._buffers = GL.glGenVertexArrays(1), GL.glGenBuffers(2)
        models = [np.hstack([m.points, m.normals, m.paints]) for m in PROP_MODELS.values()]
        self._firsts = dict(
            zip(PROP_MODELS, np.cumsum([0, *map(len, models)]).tolist(), strict=False)
        )
        GL.glBindVertexArray(self._vertex_array)
        self._fill(self._buffers[0], np.vstack(models))
        self._point_at(0, (3, 3, 4), row=0)
        for attribute in range(6):
            GL.glEnableVertexAttribArray(attribute)
            GL.glVertexAttribDivisor(attribute, attribute >= 3)
        GL.glBindVertexArray(0)
        self._placed: tuple[object, PlacedProps, NDArray[Any]] | None = None

    def draw(self, frame: GlobeFrame, tiles: Ints) -> None:
        """Draw the props of the tiles in view. A small planet's are placed once for all frames."""
        drawing, camera = frame.drawing, frame.camera
        if len(drawing.looks) > _PLACED_ONCE:
            props, rows = _instances(drawing, frame.solid.step, tiles)
        else:
            if self._placed is None or self._placed[0] != (drawing, frame.solid.step):
                everywhere = _instances(drawing, frame.solid.step, np.arange(len(drawing.looks)))
                self._placed = (drawing, frame.solid.step), *everywhere
            _, props, rows = self._placed
        # Those behind the horizon are hidden by the planet.
        reach = min(camera.reach, math.acos(1 / camera.distance) + camera.spacing)
        seen = rows[:, :3] @ camera.matrix[2] > math.cos(reach + 2 * camera.spacing)
        GL.glBindVertexArray(self._vertex_array)
        self._fill(self._buffers[1], rows[seen])
        first = 0
        for name, run in props.by_model().items():
            if count := int(np.count_nonzero(seen[run])):
                self._point_at(3, (3, 3, 4), first)
                points, first = len(PROP_MODELS[name].points), first + count
                GL.glDrawArraysInstanced(GL.GL_TRIANGLES, self._firsts[name], points, count)

    def release(self) -> None:
        GL.glDeleteBuffers(2, self._buffers)
        GL.glDeleteVertexArrays(1, [self._vertex_array])

    def _fill(self, buffer: int, rows: NDArray[Any]) -> None:
        GL.glBindBuffer(GL.GL_ARRAY_BUFFER, buffer)
        GL.glBufferData(GL.GL_ARRAY_BUFFER, 4 * rows.size, _singles(rows), GL.GL_STREAM_DRAW)

    def _point_at(self, first: int, sizes: tuple[int, ...], row: int) -> None:
        """Have attributes from `first` on read columns of the bound buffer, from a row on."""
        offset = 4 * sum(sizes) * row
        for attribute, size in enumerate(sizes, first):
            point_attribute(attribute, size, GL.GL_FLOAT, False, 4 * sum(sizes), c_void_p(offset))
            offset += 4 * size


def _instances(
    drawing: PlanetDrawing, step: float, tiles: Ints
) -> tuple[PlacedProps, NDArray[Any]]:
    """The props of some tiles, and a row of `props.vert`'s last three inputs for each."""
    props = place_props(drawing.planet, drawing.surface, drawing.style, tiles)
    origins, axes = props.frames(Solid(drawing.surface, step))
    ids = props.tiles.clip(max=PENTAGONS)
    return props, _singles(np.column_stack([origins, axes[:, 0], props.tints / 255, ids]))


class GlobeRenderer:
    def __init__(self) -> None:
        self._shaders: dict[tuple[str, ...], _Shader] = {}
        self._props = _Props()
        self._columns = {name: _Column(i, kind) for i, (name, kind) in enumerate(_FORMATS.items())}
        self._vertex_array, self._indices = GL.glGenVertexArrays(1), GL.glGenBuffers(1)
        self._room = 0
        """The number of tiles for which there are indices."""
        self._longest = int(GL.glGetIntegerv(GL.GL_MAX_TEXTURE_BUFFER_SIZE))
        self.uploaded = 0
        """Bytes of mesh, colours and marks sent so far."""

    def draw(self, frame: GlobeFrame, pixel_ratio: float) -> None:
        if frame.drawing.mesh.sphere.neighbors.size > self._longest:
            raise DocumentError(Text("the graphics driver cannot hold this many tiles"))
        GL.glBindVertexArray(self._vertex_array)
        self.uploaded += self._columns["looks"].update(frame.drawing.looks)
        self.uploaded += self._columns["marks"].update(frame.marks)
        self._columns["palette"].load(frame.drawing.palette)
        GL.glDepthMask(True)
        GL.glClear(GL.GL_DEPTH_BUFFER_BIT | GL.GL_STENCIL_BUFFER_BIT)
        GL.glDisable(GL.GL_BLEND)
        sky = self._use(frame, "screen.vert", "sky.frag")
        GL.glUniform1f(sky["ground"], frame.solid.inner_radius)
        GL.glDrawArrays(GL.GL_TRIANGLES, 0, 3)
        if frame.is_distant:
            self._draw_distant(frame)
        else:
            self._draw_prisms(frame, pixel_ratio)
        GL.glBindVertexArray(0)
        GL.glActiveTexture(GL.GL_TEXTURE0)

    def release(self) -> None:
        """Contexts are shared, so these would outlive the tab."""
        self._props.release()
        for program in self._shaders.values():
            GL.glDeleteProgram(program.id)
        for column in self._columns.values():
            GL.glDeleteTextures(1, [column.texture])
            GL.glDeleteBuffers(1, [column.buffer])
        GL.glDeleteBuffers(1, [self._indices])
        GL.glDeleteVertexArrays(1, [self._vertex_array])

    def _use(self, frame: GlobeFrame, *sources: str) -> _Shader:
        """Use a shader, which is compiled when it is first needed."""
        if sources not in self._shaders:
            self._shaders[sources] = _Shader(*sources)
        self._shaders[sources].use(frame)
        return self._shaders[sources]

    def _draw_distant(self, frame: GlobeFrame) -> None:
        locator = frame.drawing.mesh.sphere.locator
        self._load(table=locator.table)
        program = self._use(frame, "screen.vert", "distant.frag")
        to_table = TO_WEIGHTS @ np.column_stack([locator.vertices, np.ones(3)])
        GL.glUniformMatrix3fv(program["toTable"], 20, False, _singles(to_table))
        GL.glUniform1i(program["tableSide"], locator.table.shape[1])
        GL.glEnable(GL.GL_BLEND)
        GL.glBlendFuncSeparate(GL.GL_SRC_ALPHA, GL.GL_ONE_MINUS_SRC_ALPHA, GL.GL_ZERO, GL.GL_ONE)
        GL.glDrawArrays(GL.GL_TRIANGLES, 0, 3)

    def _draw_prisms(self, frame: GlobeFrame, pixel_ratio: float) -> None:
        mesh, camera = frame.drawing.mesh, frame.camera
        # Rivers, resources and borders cost every pixel time, so a planet without is spared them.
        defines = "#define FEATURES\n" if frame.drawing.has_features else ""
        if frame.drawing.has_borders:
            defines += "#define BORDERS\n"
            self._columns["regions"].update(frame.drawing.surface.regions)
        self._load(
            middles=mesh.middles,
            corners=mesh.corners,
            tileCorners=mesh.sphere.tile_corners,
            neighbors=mesh.sphere.neighbors,
        )
        tiles = mesh.tiles_near(camera.matrix[2], camera.reach)
        self._columns["inView"].load(tiles)
        self._make_room(len(tiles))
        program = self._use(frame, "tiles.vert", "tiles.frag", defines)
        width = min(camera.tile_pixels / 50, 0.9) * pixel_ratio if frame.outlines else 0
        GL.glUniform1f(program["tokens"], 1 - frame.prop_size)
        GL.glUniform1f(program["terraceHeight"], frame.solid.step)
        GL.glUniform1f(program["lineWidth"], width)
        GL.glUniform1f(program["texturing"], frame.drawing.style.color_by == "biome")
        GL.glDepthFunc(GL.GL_LESS)
        for capability in (GL.GL_DEPTH_TEST, GL.GL_CULL_FACE):
            GL.glEnable(capability)
        GL.glDrawElements(GL.GL_TRIANGLES, len(tiles) * len(_PRISM), GL.GL_UNSIGNED_INT, None)
        if frame.prop_size:
            GL.glUniform1f(self._use(frame, "props.vert", "props.frag")["grown"], frame.prop_size)
            self._props.draw(frame, tiles)
        for capability in (GL.GL_DEPTH_TEST, GL.GL_CULL_FACE):
            GL.glDisable(capability)

    def _load(self, **arrays: NDArray[Any]) -> None:
        self.uploaded += sum(self._columns[name].load(array) for name, array in arrays.items())

    def _make_room(self, tiles: int) -> None:
        GL.glBindBuffer(GL.GL_ELEMENT_ARRAY_BUFFER, self._indices)
        if tiles > self._room:
            self._room = tiles * 3 // 2
            indices = np.arange(self._room, dtype=np.uint32)[:, None] * _VERTICES_OF_A_TILE + _PRISM
            GL.glBufferData(GL.GL_ELEMENT_ARRAY_BUFFER, indices.nbytes, indices, GL.GL_STATIC_DRAW)


def shader_source(name: str) -> str:
    return resource("shaders", name).read_text("utf-8")


def _singles(array: NDArray[Any]) -> NDArray[np.float32]:
    return np.ascontiguousarray(array, np.float32)


def _refused(name: str, log: bytes) -> DocumentError:
    why = log.decode("utf-8", "replace").strip().partition("\n")[0]
    return DocumentError(Text("the driver refused the shader {name} ({why})", name=name, why=why))
