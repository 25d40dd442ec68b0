// Plays a dungeon from Level Workbench, a cell at a time. Each floor is a map of Tiled.

const STEPS = {
  ArrowUp: ["north", 0, -1],
  ArrowRight: ["east", 1, 0],
  ArrowDown: ["south", 0, 1],
  ArrowLeft: ["west", -1, 0],
};
const player = { floor: 0, x: 0, y: 0, carried: [], used: new Set(), won: false };

const say = (words) => (document.getElementById("message").textContent = words);
const getsUsedUp = (key) => key.single_use && (key.pieces ?? 1) === 1 && !key.pulled;
const propertiesOf = (holder) =>
  Object.fromEntries(Array.from(holder.properties ?? [], ({ name, value }) => [name, value]));

/** Loads the first map, the floors that it names, and their pictures. */
class Loading extends Phaser.Scene {
  preload() {
    this.load.setPath("maps").image("hero", "hero.png");
    this.loadFloor("floor_1", "dungeon.tmj");
  }

  loadFloor(key, file) {
    this.load.tilemapTiledJSON(key, file).once(`filecomplete-tilemapJSON-${key}`, () => {
      const map = this.cache.tilemap.get(key).data;
      for (const [name, other] of key === "floor_1" ? Object.entries(propertiesOf(map)) : []) {
        if (/^floor_\d+$/.test(name)) this.loadFloor(name, other);
      }
      for (const { image, tilewidth, tileheight, margin, spacing, tiles = [] } of map.tilesets) {
        const frames = { frameWidth: tilewidth, frameHeight: tileheight, margin, spacing };
        if (image) this.load.spritesheet(image, image, frames);
        for (const tile of tiles) if (tile.image) this.load.image(tile.image, tile.image);
      }
    });
  }

  create() {
    player.floor = propertiesOf(this.cache.tilemap.get("floor_1").data).start_floor;
    say("The arrows walk. Find the goal!");
    this.scene.start("floor", { isFirst: true });
  }
}

class Floor extends Phaser.Scene {
  create({ isFirst }) {
    const key = `floor_${player.floor}`;
    const map = (this.map = this.make.tilemap({ key }));
    const pictures = this.cache.tilemap.get(key).data.tilesets;
    for (const each of map.tilesets) {
      const picture = pictures.find(({ name }) => name === each.name)?.image ?? each.name;
      each.setImage(this.textures.get(picture));
    }
    for (const layer of map.layers) {
      const made = map.createLayer(layer.name, map.tilesets).setVisible(layer.visible);
      if (propertiesOf(layer).above) made.setDepth(2);
      if (propertiesOf(layer).workbench_layer === "Collision") this.walls = made;
    }
    this.things = map.objects.flatMap((layer) => layer.objects.map((it) => this.thing(it, layer)));
    if (isFirst) {
      const start = this.things.find((thing) => thing.start);
      Object.assign(player, { x: start.left, y: start.top });
    }
    this.hero = this.add.image(0, 0, "hero").setOrigin(0).setDepth(1);
    this.hero.setPosition(player.x * map.tileWidth, player.y * map.tileHeight);
    this.cameras.main.setZoom(Math.ceil(40 / map.tileWidth)).startFollow(this.hero, true);
    this.touch(player.x, player.y);
  }

  /** Draws an object, and gives its properties with the cells that it covers. */
  thing(object, layer) {
    const { tileWidth, tileHeight, tilesets } = this.map;
    const y = object.gid ? object.y - object.height : object.y; // A picture hangs from its foot.
    const columns = Math.max(Math.round(object.width / tileWidth), 1);
    const rows = Math.max(Math.round(object.height / tileHeight), 1);
    const left = Math.round((object.x + object.width / 2) / tileWidth - columns / 2);
    const top = Math.round((y + object.height / 2) / tileHeight - rows / 2);
    const thing = { ...propertiesOf(object), id: object.id, type: object.type, left, top };
    const tileset = tilesets.find((each) => each.containsTileIndex(object.gid));
    if (tileset && layer.visible && !player.used.has(object.id)) {
      const frame = tileset.total > 1 ? object.gid - tileset.firstgid : undefined;
      thing.sprite = this.add.image(object.x, y, tileset.image.key, frame).setOrigin(0);
      thing.sprite.setDisplaySize(object.width, object.height);
    }
    thing.covers = (x, y) => x >= left && x < left + columns && y >= top && y < top + rows;
    return thing;
  }

  thingsAt(x, y) {
    return this.things.filter((thing) => thing.covers(x, y));
  }

  onKey(key) {
    if (player.won) return;
    if (key in STEPS) this.walk(...STEPS[key]);
    if (key === " ") this.travel(this.thingsAt(player.x, player.y));
  }

  walk(heading, dx, dy) {
    const [x, y] = [player.x + dx, player.y + dy];
    if (x < 0 || y < 0 || x >= this.map.width || y >= this.map.height) return;
    const [here, there] = [this.thingsAt(player.x, player.y), this.thingsAt(x, y)];
    if ([...here, ...there].some((thing) => thing.one_way && thing.one_way !== heading)) {
      return say("This door opens from the other side.");
    }
    const wall = this.walls.getTileAt(x, y);
    const needed = wall?.properties.crossed_with;
    if (wall && !player.carried.some((thing) => (thing.item ?? thing.type) === needed)) {
      if (needed) return say(`To cross this, find: ${needed}.`);
      this.touch(x, y); // What stands in a wall is reached from beside it.
      return this.travel(there);
    }
    if (!there.every((thing) => this.open(thing))) return say("It is locked. Find its key.");
    say(there.some((thing) => thing.leads_to_floor) ? "Press Space to go through." : "");
    Object.assign(player, { x, y });
    const [left, top] = [x * this.map.tileWidth, y * this.map.tileHeight];
    this.tweens.add({ targets: this.hero, x: left, y: top, duration: 60 });
    this.touch(x, y);
    this.travel(there.filter((thing) => thing.travel === "drop"));
  }

  /** Opens a door, if the player can, and says whether the way is free. */
  open(door) {
    if (!["door", "lock"].includes(door.role) || player.used.has(door.id)) return true;
    if (door.lock) {
      const fits = (key) => key.lock === door.lock && key.series === door.series;
      const keys = player.carried.filter(fits);
      const openers = keys.filter((key) => (key.pieces ?? 1) <= keys.length);
      if (!openers.length) return false;
      if (openers.every(getsUsedUp)) {
        player.carried = player.carried.filter((key) => key !== openers[0]);
      }
    }
    this.useUp(door);
    return true;
  }

  touch(x, y) {
    for (const thing of this.thingsAt(x, y)) {
      if (["key", "item"].includes(thing.role) && !player.used.has(thing.id)) {
        player.carried.push(thing);
        this.useUp(thing);
        say(`Found: ${thing.item ?? thing.type}.`);
      }
      if (thing.goal) {
        player.won = true;
        say("You have reached the goal!");
      }
    }
  }

  useUp(thing) {
    player.used.add(thing.id);
    thing.sprite?.destroy();
  }

  /** Takes the first of these things that leads anywhere. */
  travel(things) {
    const link = things.find((thing) => thing.leads_to_floor);
    if (!link) return;
    Object.assign(player, { floor: link.leads_to_floor, x: link.leads_to_x, y: link.leads_to_y });
    say(`Floor ${player.floor}`);
    this.scene.restart({ isFirst: false });
  }
}

const floor = new Floor("floor");
const game = new Phaser.Game({
  backgroundColor: "#15101f",
  pixelArt: true,
  scale: { mode: Phaser.Scale.RESIZE },
  scene: [new Loading("loading"), floor],
});
addEventListener("keydown", ({ key }) => game.scene.isActive("floor") && floor.onKey(key));
