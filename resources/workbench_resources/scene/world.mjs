// Where everything is at a given time: the ground, the paths, and the figure that the player walks.

const SLACK = 1e-6;
const WALKING_SPEED = 2.5; // Tiles a second.
const LONGEST_STRIDE = 0.05;

export class World {
  constructor(scene) {
    Object.assign(this, scene);
    this.seconds = 0;
    this.solids = scene.objects.filter((thing) => thing.solid);
    this.platforms = this.solids.filter((thing) => thing.platform);
    this.player = this.solids.find((thing) => thing.player);
    this.walked = 0; // Seconds since the player last stood still.
  }

  /** Each tile under a box, with how far up the tile's ramp the box reaches and the height there. */
  *tilesUnder([left, back, , w, d]) {
    const { feet, tops, ramps } = this.ground;
    for (let y = Math.floor(back + SLACK); y < back + d - SLACK; y++) {
      for (let x = Math.floor(left + SLACK); x < left + w - SLACK; x++) {
        const foot = feet[y]?.[x];
        if (foot === undefined) continue;
        const reach = [1, left + w - x, back + d - y, x + 1 - left, y + 1 - back][ramps[y][x]];
        const share = Math.min(reach, 1);
        yield { x, y, share, height: foot + (tops[y][x] - foot) * share };
      }
    }
  }

  heightAt(x, y, u, v) {
    const { feet, tops, ramps } = this.ground;
    return feet[y][x] + (tops[y][x] - feet[y][x]) * [0, u, v, 1 - u, 1 - v][ramps[y][x]];
  }

  /** The ground under a box, or the highest platform that is at most a step up. */
  footing(box) {
    let height = 0;
    for (const tile of this.tilesUnder(box)) height = Math.max(height, tile.height);
    for (const { box: deck } of this.platforms) {
      const top = deck[2] + deck[5];
      if (top <= box[2] + this.step + SLACK && meet(box, deck, 2)) height = Math.max(height, top);
    }
    return height;
  }

  advance(seconds) {
    this.seconds += seconds;
    for (const thing of this.solids) if (thing.path) this.followPath(thing);
  }

  followPath(thing) {
    const { legs, speed, grounded } = thing.path, last = legs.at(-1);
    const distance = (this.seconds * speed) % (last.travelled + last.length);
    const leg = legs.findLast((each) => each.travelled <= distance);
    const share = (distance - leg.travelled) / leg.length;
    thing.box = leg.box.map((value, axis) => value + (leg.travel[axis] ?? 0) * share);
    thing.way = leg.way;
    if (grounded) thing.box[2] = this.footing(thing.box);
  }

  /** Along each axis in turn, so that the player slides along what is in the way. */
  walk(dx, dy, seconds) {
    const length = Math.hypot(dx, dy);
    this.walked = length ? this.walked + seconds : 0;
    if (!length) return;
    const facing = Math.abs(dx) >= Math.abs(dy) ? (dx > 0 ? 0 : 2) : dy > 0 ? 1 : 3;
    const eighths = Math.round((Math.atan2(dy, dx) / Math.PI) * 4);
    const way = `${facing},${((eighths - 2 * facing + 17) % 8) - 1}`;
    const [x, y, z, w, d, h] = this.player.box;
    const shift = (facing + parseInt(this.player.way)) % 2 ? (w - d) / 2 : 0;
    if (!shift || this.tryToStand([x + shift, y - shift, z, d, w, h])) this.player.way = way;
    const strides = Math.ceil((WALKING_SPEED * seconds) / LONGEST_STRIDE);
    for (let stride = 0; stride < strides; stride++) {
      [dx, dy].forEach((along, axis) => {
        const box = [...this.player.box];
        box[axis] += ((along / length) * WALKING_SPEED * seconds) / strides;
        if (along) this.tryToStand(box);
      });
    }
  }

  tryToStand(box) {
    const from = this.player.box, { walkable } = this.ground;
    box[2] = this.footing(box);
    const inside = box[0] >= 0 && box[1] >= 0
      && box[0] + box[3] <= walkable[0].length && box[1] + box[4] <= walkable.length;
    const onPlatform = this.platforms.some(({ box: deck }) => (
      Math.abs(deck[2] + deck[5] - box[2]) < SLACK && meet(box, deck, 2)
    ));
    const onLand = onPlatform || [...this.tilesUnder(box)].every(({ x, y }) => walkable[y][x]);
    // Whatever has driven into the player does not hold it fast.
    const blocked = this.solids.some((thing) => (
      !thing.player && meet(box, thing.box, 3) && !meet(from, thing.box, 3)
    ));
    const stands = inside && onLand && !blocked && Math.abs(box[2] - from[2]) <= this.step + SLACK;
    if (stands) this.player.box = box;
    return stands;
  }

  /** The number of the picture that an object shows now. */
  pictureOf(thing) {
    const frames = thing.looks[thing.way];
    const time = thing.player && !thing.playsStanding ? this.walked : this.seconds;
    return frames[Math.floor(time * thing.rate) % frames.length];
  }
}

/** Whether two boxes overlap along the first so many axes. */
function meet(a, b, axes) {
  for (let axis = 0; axis < axes; axis++) {
    if (a[axis] + a[axis + 3] - SLACK <= b[axis]) return false;
    if (b[axis] + b[axis + 3] - SLACK <= a[axis]) return false;
  }
  return true;
}
