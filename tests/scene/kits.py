"""A kit drawn for the tests: blocks with wavering outlines, in frames with a wide margin."""

import numpy as np
from PIL import Image, ImageDraw

import workbench
from tests.tiled_maps import layer, write_tmx

WIDTH, DEPTH, STEP = 96, 48, 48
FRAME, ANCHOR = (112, 150), (56, 118)
LETTERS = "NESW"


def at(x, y, z):
    return ANCHOR[0] + (x - y) * WIDTH / 2, ANCHOR[1] + (x + y - 1) * DEPTH / 2 - z * STEP


def solid(heights, color, rim=2):
    """A prism with these heights at its far, right, near and left corner."""
    image, corners = Image.new("RGBA", FRAME), [(0, 0), (1, 0), (1, 1), (0, 1)]
    draw, rng = ImageDraw.Draw(image), np.random.default_rng(0)
    tops, feet = (
        [at(*c, z) for c, z in zip(corners, zs, strict=True)] for zs in (heights, [0] * 4)
    )
    faces = [[feet[k - 1], feet[k], tops[k], tops[k - 1]] for k in range(4)] + [tops]
    for face in faces if rim else ():
        for start, end in zip(face, face[1:] + face[:1], strict=True):
            for x, y in np.linspace(start, end, 12)[1:-1]:
                draw.circle((x, y), rim + rng.random(), (60, 40, 30, 255))
    for face in faces:
        draw.polygon([(x - 0.5, y - 0.5) for x, y in face], color)
    return image


def stairs(facing):
    return solid(np.roll([1, 0, 0, 1], facing), (200, 200, 90, 255))


def arch(facing):
    image = solid([1] * 4, (200, 170, 150, 255))
    opening = [(1, 0.2, 0), (1, 0.8, 0), (1, 0.8, 0.8), (1, 0.2, 0.8)]
    points = [at(y, x, z) if facing % 2 else at(x, y, z) for x, y, z in opening]
    ImageDraw.Draw(image).polygon(points, (70, 50, 50, 255))
    return image


def post():
    image = Image.new("RGBA", FRAME)
    ImageDraw.Draw(image).rectangle((44, 46, 67, 120), (20, 120, 20, 255))
    return image


def fence(side, place=0.45):
    """Three posts and a rail, this far from the tile's middle towards a side."""
    image = Image.new("RGBA", FRAME)
    through = 0.5 + place if side < 2 else 0.5 - place

    def point(along, z):
        return at(along, through, z) if side % 2 else at(through, along, z)

    lines = [[point(along, 0), point(along, 0.5)] for along in (0.03, 0.5, 0.97)]
    for line in [*lines, [point(0, 0.4), point(1, 0.4)]]:
        ImageDraw.Draw(image).line(line, (255, 0, 255, 255), 5)
    return image


def written(folder):
    """The kit's folder. Its stairs go anticlockwise, and the foot of `_N` is towards +y."""
    pictures = {
        "grass_center": solid([1] * 4, (90, 190, 90, 255)),
        "water_center": solid([1] * 4, (60, 120, 230, 255)),
        "slab": solid([0.5] * 4, (150, 150, 150, 255)),
        "post": post(),
    }
    for turn, letter in enumerate(LETTERS):
        pictures[f"house_{letter}"] = solid([1] * 4, (250, 0, 40 * turn, 255))
        pictures[f"stairs_wide_{letter}"] = stairs((1 - turn) % 4)
        pictures[f"town_arch_{letter}"] = arch(turn)
    pictures["roof"] = stairs(1)
    folder.mkdir(exist_ok=True)
    for name, image in pictures.items():
        image.save(folder / f"{name}.png")
    return folder


def block_map(folder, storeys=(), land=(5, 4)):
    """A map of 5 × 4 cells, with further layers of `{(x, y): tile}`: 1 block, 2 stairs, 3 post.

    Its first layer has blocks in the far `land` of those cells.
    """
    parts = [solid([1] * 4, (90, 190, 90, 255), rim=0), stairs(0), post()]
    first = np.zeros((4, 5), int)
    first[: land[1], : land[0]] = 1
    layers = [layer(first, name="Land")]
    for number, tiles in enumerate(storeys):
        gids = np.zeros((4, 5), int)
        for (x, y), gid in tiles.items():
            gids[y, x] = gid
        layers.append(layer(gids, name=f"Storey {number}"))
    own = (
        '<tileset firstgid="1" name="blocks" tilewidth="112" tileheight="150">'
        '<image source="blocks.png" width="336" height="150"/></tileset>'
    )
    Image.fromarray(np.hstack(parts)).save(folder / "blocks.png")
    return workbench.load(
        write_tmx(folder, own, *layers, cell=(WIDTH, DEPTH), orientation="isometric")
    )
