"""The table of generators, and the steps that follow each of them."""

from workbench.core import DocumentError, Text
from workbench.core.plugins import registered
from workbench.dungeon.generators import caves, from_templates, mazes, partitioned
from workbench.dungeon.generators.flooding import flood
from workbench.dungeon.generators.site import Generator, Site
from workbench.dungeon.model.parameters import (
    BSP,
    CAVE,
    GENERATOR_TITLES,
    MAZE,
    NO_GENERATOR,
    PLAN,
    PLUGIN_GROUP,
    TEMPLATES,
)


def _refuse_the_plan(site: Site) -> None:
    raise DocumentError(Text("the plan lays out whole floors, and no areas"))


_OURS = (
    Generator(BSP, GENERATOR_TITLES[BSP], partitioned.dig),
    Generator(CAVE, GENERATOR_TITLES[CAVE], caves.dig, caves.sketches, caves.SKETCHES),
    Generator(MAZE, GENERATOR_TITLES[MAZE], mazes.dig),
    Generator(TEMPLATES, GENERATOR_TITLES[TEMPLATES], from_templates.dig),
    Generator(PLAN, GENERATOR_TITLES[PLAN], _refuse_the_plan),
    Generator(NO_GENERATOR, GENERATOR_TITLES[NO_GENERATOR], lambda site: None),
)


def find_generator(name: str) -> Generator | None:
    ours = next((each for each in _OURS if each.name == name), None)
    return ours or next((each for each in registered(PLUGIN_GROUP) if each.name == name), None)


def lay_out(site: Site) -> None:
    """Dig with the site's generator, join everything up and flood it."""
    generator = find_generator(site.options.generator)
    if generator is None:
        raise DocumentError(
            Text(
                "no generator called {name} is installed; there are: {names}",
                name=site.options.generator,
                names=", ".join(GENERATOR_TITLES),
            )
        )
    generator.dig(site)
    site.connect()
    flood(site)
    site.bridge()
