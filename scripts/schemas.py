"""Write the JSON Schema of each of our formats to docs/schemas/: `python -m scripts.schemas`."""

import json
from pathlib import Path
from typing import Any

from workbench.art.theme_file import FORMAT as THEME
from workbench.dungeon.formats.native import FORMAT as DUNGEON
from workbench.planet.formats.native import FORMAT as PLANET
from workbench.scene.formats.native import FORMAT as SCENE
from workbench.scene.kits.sharing import FORMAT as KIT

FOLDER = Path(__file__).parents[1] / "docs" / "schemas"
FORMATS: dict[str, Any] = {"dungeon": DUNGEON, "scene": SCENE, "planet": PLANET}
SHARED: dict[str, Any] = {"theme": THEME, "kit": KIT}


def schema_files() -> dict[Path, str]:
    return {
        FOLDER / f"{name}-v{each.version}.json": json.dumps(each.schema, indent=2) + "\n"
        for name, each in (FORMATS | SHARED).items()
    }


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for path, text in schema_files().items():
        path.write_text(text, "utf-8")
