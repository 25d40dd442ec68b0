"""How much a document may ask of the program. `docs/formats.md` lists these for users."""

from workbench.core.errors import DocumentError
from workbench.core.text import Text

FILE_BYTES = 256 * 2**20
EXPANDED_BYTES = 64 * 2**20
ARCHIVE_FILES = 10_000
NESTING = 64
BOARD_SIDE = 1024
LEVELS = 250_000
IMAGE_SIDE = 16_384
IMAGE_PIXELS = 2**27
SCENE_OBJECTS = 250_000
SHEETS = 4096
ENTITY_TYPES = 256
FIELDS = 10_000
GAME_MAPS = 50_000
GAME_MAP_CELLS = 2**24
GAME_CELLS = 2**29


def require_within(amount: int, limit: int, what: Text, place: Text | None = None) -> None:
    """Refuse `amount` if it is past `limit`. Call this before allocating for it."""
    if amount > limit:
        cause = Text(
            "{what} is {amount:,}; the limit is {limit:,}", what=what, amount=amount, limit=limit
        )
        raise DocumentError(cause, place)


def too_deep() -> DocumentError:
    return DocumentError(Text("values are nested more than {limit} deep", limit=NESTING))


def require_shallow(value: object, depth: int = NESTING) -> None:
    """Refuse lists and tables that are nested too deep."""
    if isinstance(value, dict | list):
        if not depth:
            raise too_deep()
        for child in value.values() if isinstance(value, dict) else value:
            require_shallow(child, depth - 1)


def require_image_within(width: int, height: int, place: Text | None = None) -> None:
    require_within(max(width, height), IMAGE_SIDE, Text("the image's side in pixels"), place)
    require_within(width * height, IMAGE_PIXELS, Text("the image's number of pixels"), place)
