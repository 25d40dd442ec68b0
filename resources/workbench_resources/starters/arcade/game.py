"""Plays a dungeon from Level Workbench, a cell at a time. Each floor is a map of Tiled."""

import math
from pathlib import Path

import arcade

MAPS = Path(__file__).parent / "maps"
STEPS = {
    arcade.key.MOTION_UP: ("north", 0, -1),
    arcade.key.MOTION_RIGHT: ("east", 1, 0),
    arcade.key.MOTION_DOWN: ("south", 0, 1),
    arcade.key.MOTION_LEFT: ("west", -1, 0),
}


class Floor:
    """A map, with its walls and things by cell. Cells count from the top left, as in Tiled."""

    def __init__(self, number):
        name = "dungeon.tmx" if number == 1 else f"dungeon.floor{number}.tmx"
        self.map = arcade.load_tilemap(MAPS / name)
        self.walls, self.things = {}, {}
        for layer in self.map.tiled_map.layers:  # arcade leaves a layer of tiles unshifted.
            if hasattr(layer, "data"):
                self.map.sprite_lists[layer.name].move(layer.offset.x, -layer.offset.y)
        for sprites in self.map.sprite_lists.values():
            is_walls = (sprites.properties or {}).get("workbench_layer") == "Collision"
            for sprite in sprites:
                if is_walls:
                    self.walls[self.cells(*sprite.rect.lrbt)[0]] = sprite.properties
                elif sprite.properties.keys() & {"role", "start", "goal"}:
                    self.add({**sprite.properties, "sprite": sprite}, *sprite.rect.lrbt)
        for each in (each for layer in self.map.object_lists.values() for each in layer):
            points = each.shape if isinstance(each.shape, list) else [each.shape]
            xs, ys = zip(*points, strict=True)
            self.add({**each.properties, "class": each.type}, min(xs), max(xs), min(ys), max(ys))

    def add(self, thing, *sides):
        for cell in self.cells(*sides):
            self.things.setdefault(cell, []).append(thing)

    def cells(self, left, right, bottom, top):
        width, height = self.map.tile_width, self.map.tile_height
        rows = span(self.map.height - top / height, self.map.height - bottom / height)
        return [(x, y) for y in rows for x in span(left / width, right / width)]

    def middle(self, x, y):
        return (x + 0.5) * self.map.tile_width, (self.map.height - y - 0.5) * self.map.tile_height


def span(low, high):
    count = max(round(high - low), 1)
    first = math.floor((low + high - count + 1) / 2)
    return range(first, first + count)


class Game(arcade.Window):
    def __init__(self):
        super().__init__(960, 640, "My game", resizable=True, antialiasing=False)
        self.background_color = (21, 16, 31)
        self.floors, self.carried, self.won = {1: Floor(1)}, [], False
        self.hero = arcade.Sprite(MAPS / "hero.png")
        self.message = arcade.Text("", 16, 16, font_size=18)
        number = self.floors[1].map.properties["start_floor"]
        things = self.load(number).things
        self.enter(number, next(at for at in things if any(it.get("start") for it in things[at])))
        self.message.text = "The arrows walk. Find the goal!"

    def load(self, number):
        if number not in self.floors:
            self.floors[number] = Floor(number)
        return self.floors[number]

    def enter(self, number, cell):
        self.number, self.floor, self.cell = number, self.load(number), cell
        self.hero.position = self.floor.middle(*cell)
        self.touch(cell)

    def things_at(self, cell):
        return self.floor.things.get(cell, [])

    def on_key_press(self, symbol, modifiers):
        if symbol == arcade.key.SPACE and not self.won:
            self.travel(self.things_at(self.cell))

    def on_text_motion(self, motion):
        """Unlike a key press, this repeats while an arrow is held."""
        if motion in STEPS and not self.won:
            self.walk(*STEPS[motion])

    def walk(self, heading, dx, dy):
        x, y = cell = self.cell[0] + dx, self.cell[1] + dy
        if not (0 <= x < self.floor.map.width and 0 <= y < self.floor.map.height):
            return
        here, there = self.things_at(self.cell), self.things_at(cell)
        wall, items = self.floor.walls.get(cell), [name_of(thing) for thing in self.carried]
        if any(thing.get("one_way", heading) != heading for thing in here + there):
            self.message.text = "This door opens from the other side."
        elif wall and "crossed_with" not in wall:
            self.touch(cell)  # What stands in a wall is reached from beside it.
            self.travel(there)
        elif wall and wall["crossed_with"] not in items:
            self.message.text = f"To cross this, find: {wall['crossed_with']}."
        elif not all(map(self.open, there)):
            self.message.text = "It is locked. Find its key."
        else:
            is_a_way = any("leads_to_floor" in thing for thing in there)
            self.message.text = "Press Space to go through." if is_a_way else ""
            self.enter(self.number, cell)
            self.travel([thing for thing in there if thing.get("travel") == "drop"])

    def open(self, door):
        """Open a door, if the player can, and say whether the way is free."""
        if door.get("role") not in ("door", "lock") or door.get("used"):
            return True
        if door.get("lock"):
            wanted = door["lock"], door.get("series")
            keys = [it for it in self.carried if (it.get("lock"), it.get("series")) == wanted]
            openers = [key for key in keys if key.get("pieces", 1) <= len(keys)]
            if not openers:
                return False
            if all(map(gets_used_up, openers)):
                self.carried.remove(openers[0])
        use_up(door)
        return True

    def touch(self, cell):
        for thing in self.things_at(cell):
            if thing.get("role") in ("key", "item") and not thing.get("used"):
                self.carried.append(thing)
                use_up(thing)
                self.message.text = f"Found: {name_of(thing)}."
            if thing.get("goal"):
                self.won, self.message.text = True, "You have reached the goal!"

    def travel(self, things):
        """Take the first of these things that leads anywhere."""
        if link := next((thing for thing in things if "leads_to_floor" in thing), None):
            self.message.text = f"Floor {link['leads_to_floor']}"
            self.enter(link["leads_to_floor"], (link["leads_to_x"], link["leads_to_y"]))

    def on_draw(self):
        self.clear()
        layers, zoom = (
            self.floor.map.sprite_lists.values(),
            math.ceil(40 / self.floor.map.tile_width),
        )
        above = [sprites for sprites in layers if (sprites.properties or {}).get("above")]
        with arcade.Camera2D(position=self.hero.position, zoom=zoom).activate():
            for sprites in (each for each in layers if each not in above):
                sprites.draw(pixelated=True)
            arcade.draw_sprite(self.hero, pixelated=True)
            for sprites in above:
                sprites.draw(pixelated=True)
        self.message.draw()


def name_of(thing):
    return thing.get("item") or thing.get("class")


def gets_used_up(key):
    return key.get("single_use") and key.get("pieces", 1) == 1 and not key.get("pulled")


def use_up(thing):
    thing["used"] = True
    if "sprite" in thing:
        thing["sprite"].visible = False


if __name__ == "__main__":
    Game().run()
