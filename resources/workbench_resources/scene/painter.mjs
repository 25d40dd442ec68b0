// Sorting and painting one frame of a world. Lengths on screen are pixels of the pictures.

import { drawList, forEachOverlap } from "./sort.mjs";

const FAR = 1e5;
const TOUCH = 1e-6;
const SHADOW = "#202a5548";
const LEAST_GAP = 0.05;

export class Painter {
  constructor(world, images, context) {
    Object.assign(this, { world, images, context });
  }

  toScreen(x, y, z) {
    const { projection: { tileWidth, tileHeight, heightStep }, scale } = this.world;
    return [((x - y) * tileWidth * scale) / 2, (((x + y) * tileHeight) / 2 - z * heightStep) * scale];
  }

  /** A picture with its origin on a point of the screen. */
  placed(number, [x, y]) {
    const [, left, top] = this.world.pictures[number], image = this.images[number];
    const [across, down] = [Math.round(x) + left, Math.round(y) + top];
    return { image, rectangle: [across, down, across + image.width, down + image.height] };
  }

  /** Paints what reaches into `area`. Returns how many pairs are drawn the wrong way round. */
  paint(area, exact) {
    const { world, context } = this;
    this.zoom = context.getTransform().a;
    const shows = ({ rectangle: r }) => r[0] < area[2] && r[2] > area[0] && r[1] < area[3] && r[3] > area[1];
    this.floor ??= world.floor.map(([number, x, y]) => this.placed(number, [x, y]));
    this.columns ??= world.columns.map(({ box, picture }) => (
      { box, tile: box.slice(0, 2), ...this.placed(picture, this.toScreen(box[0], box[1], 0)) }
    ));
    const things = world.objects.map((thing) => (
      { thing, box: thing.box, ...this.placed(world.pictureOf(thing), this.toScreen(...thing.box)) }
    )).filter(shows);
    for (const each of this.floor) if (shows(each)) this.draw(each);
    for (const each of things.filter(({ thing }) => !thing.solid)) {
      context.globalAlpha = each.thing.opacity;
      this.draw(each);
    }
    context.globalAlpha = 1;
    const shadows = this.shadows(), solids = things.filter(({ thing }) => thing.solid);
    this.shade(shadows.get("floor"));
    const items = [...solids, ...this.sliced(this.columns.filter(shows), solids)];
    const pieces = exact ? this.exactOrder(items) : sumOrder(items);
    for (const { item, box } of pieces) {
      context.save();
      if (item.slice) this.clip([item.slice]);
      if (box.some((value, i) => value !== item.box[i])) this.clip(...this.shareOf(box, item));
      this.draw(item);
      if (item.tile) this.shade(shadows.get(`${item.tile}`));
      context.restore();
    }
    return exact ? 0 : this.countFaults(pieces);
  }

  exactOrder(items) {
    const { pieces, owners } = drawList(items.map((item) => item.box), this.world.projection);
    const drawn = pieces.map((box, i) => ({ box, item: items[owners[i]] }));
    return items.some((item) => item.thing?.overhangs) ? this.withOverhangs(drawn) : drawn;
  }

  /** Art outside its box can hide what the box does not. That counts, unless it makes a cycle. */
  withOverhangs(drawn) {
    const behind = drawn.map(() => []), wishes = [];
    forEachOverlap(...sidesOf(drawn), (i, j) => {
      const [early, late] = [Math.min(i, j), Math.max(i, j)], a = drawn[early], b = drawn[late];
      const overhangs = a.item.thing?.overhangs || b.item.thing?.overhangs;
      if (this.overlap(a.box, b.box) || (overhangs && !goesFirst(b.box, a.box))) behind[late].push(early);
      else if (overhangs) wishes.push([early, late]);
    });
    const walkBack = (start, seen, found = []) => {
      const path = seen.has(start) ? [] : [[start, 0]];
      seen.add(start);
      while (path.length) {
        const step = path.at(-1), back = behind[step[0]][step[1]++];
        if (back === undefined) found.push(drawn[path.pop()[0]]);
        else if (!seen.has(back) && seen.add(back)) path.push([back, 0]);
      }
      return seen;
    };
    for (const [front, back] of wishes) if (!walkBack(back, new Set()).has(front)) behind[front].push(back);
    const seen = new Set(), ordered = [];
    drawn.forEach((_, i) => walkBack(i, seen, ordered));
    return ordered;
  }

  /** Whether the pictures of two boxes overlap: one can slide along the line of sight into the other. */
  overlap(a, b) {
    const { heightStep, tileHeight } = this.world.projection, sight = [1, 1, heightStep / tileHeight];
    const enters = sight.map((unit, axis) => (b[axis] - a[axis] - a[axis + 3]) * unit);
    const leaves = sight.map((unit, axis) => (b[axis] + b[axis + 3] - a[axis]) * unit);
    return Math.max(...enters) < Math.min(...leaves) - TOUCH;
  }

  countFaults(drawn) {
    let faults = 0;
    forEachOverlap(...sidesOf(drawn), (i, j) => {
      const early = drawn[Math.min(i, j)].box, late = drawn[Math.max(i, j)].box;
      faults += this.overlap(early, late) && endsBefore(late, early).includes(true) && !endsBefore(early, late).includes(true);
    });
    return faults;
  }

  /** A ramp is sliced at the uphill edge of what stands on it, so that all the boxes are apart. */
  sliced(columns, solids) {
    const { world } = this, cuts = new Map();
    for (const { box } of solids) {
      for (const { x, y, share } of world.tilesUnder(box)) {
        const key = `${x},${y}`, inside = box[2] < world.ground.tops[y][x] - TOUCH && share < 1 - TOUCH;
        if (inside) cuts.set(key, [...(cuts.get(key) ?? []), share]);
      }
    }
    return columns.flatMap((column) => {
      const shares = cuts.get(`${column.tile}`);
      if (!shares) return column;
      const [x, y] = column.tile, side = world.ground.ramps[y][x] - 1, axis = side % 2;
      const ends = [0, ...new Set(shares.sort((a, b) => a - b)), 1];
      return ends.slice(1).map((high, i) => {
        const box = [...column.box], span = side > 1 ? [1 - high, 1 - ends[i]] : [ends[i], high];
        const uphill = span[side > 1 ? 0 : 1];
        box[axis] += span[0];
        box[axis + 3] = span[1] - span[0];
        box[5] = world.heightAt(x, y, uphill, uphill) - box[2];
        const [first, second] = span.map((at) => this.border(x, y, axis, at));
        return { ...column, box, slice: [...first, ...second.reverse()] };
      });
    });
  }

  /** The line in which two slices meet: across the slope, and straight down the cliff. */
  border(x, y, axis, at) {
    if (at < TOUCH || at > 1 - TOUCH) {
      const beyond = (at > 0.5) === (axis === 0) ? FAR : -FAR;
      return [[beyond, -FAR], [beyond, FAR]];
    }
    const point = (across) => this.onTile(x, y, ...(axis ? [across, at] : [at, across]));
    const near = point(1), far = this.showsTop(x, y) ? point(-1) : near;
    return [[far[0], -FAR], far, near, [near[0], FAR]];
  }

  onTile(x, y, u, v) {
    return this.toScreen(x + u, y + v, this.world.heightAt(x, y, u, v));
  }

  showsTop(x, y) {
    const { ground: { feet, tops, ramps }, projection } = this.world;
    return ramps[y][x] > 2 || (tops[y][x] - feet[y][x]) * projection.heightStep < projection.tileHeight;
  }

  /** By the raised tile that they fall on, or "floor". */
  shadows() {
    const { world } = this, shadows = new Map();
    for (const { box } of world.shadows ? world.solids : []) {
      for (const { x, y } of box[2] > LEAST_GAP ? world.tilesUnder(box) : []) {
        const { feet, materials } = world.ground;
        if (!materials[y][x] || box[2] <= feet[y][x] + LEAST_GAP || !this.showsTop(x, y)) continue;
        const [u0, v0] = [Math.max(box[0] - x, 0), Math.max(box[1] - y, 0)];
        const [u1, v1] = [Math.min(box[0] + box[3] - x, 1), Math.min(box[1] + box[4] - y, 1)];
        const key = world.ground.tops[y][x] ? `${x},${y}` : "floor";
        if (!shadows.has(key)) shadows.set(key, []);
        shadows.get(key).push([[u0, v0], [u1, v0], [u1, v1], [u0, v1]].map((at) => this.onTile(x, y, ...at)));
      }
    }
    return shadows;
  }

  /** A piece of a cut box shows its faces on the box's near sides. The nearest has the overhang. */
  shareOf(piece, { box, thing }) {
    const near = [0, 1, 2].filter((axis) => piece[axis] + piece[axis + 3] > box[axis] + box[axis + 3] - TOUCH);
    const faces = near.map((axis) => (
      this.hexagon(piece.with(axis, piece[axis] + piece[axis + 3]).with(axis + 3, 0))
    ));
    const everywhere = [[-FAR, -FAR], [FAR, -FAR], [FAR, FAR], [-FAR, FAR]];
    const hasOverhang = near.length === 3 && (!thing || thing.overhangs);
    return [faces, hasOverhang ? [everywhere, this.hexagon(box).reverse()] : []];
  }

  hexagon([x, y, z, w, d, h]) {
    const corners = [[0, 0, h], [w, 0, h], [w, 0, 0], [w, d, 0], [0, d, 0], [0, d, h]];
    return corners.map(([u, v, up]) => this.toScreen(x + u, y + v, z + up));
  }

  /** Between whole scales, tiles are drawn a little larger, so that no seam shows. */
  draw({ image, rectangle: [left, top], thing }) {
    const more = thing?.solid || Number.isInteger(this.zoom) ? 0 : 0.7 / this.zoom;
    this.context.drawImage(image, left - more, top - more, image.width + 2 * more, image.height + 2 * more);
  }

  shade(outlines) {
    this.context.fillStyle = SHADOW;
    if (outlines) this.context.fill(pathOf(outlines));
  }

  /** A canvas smooths a clip's edge. Made half a pixel larger each way, neighbours show no seam. */
  clip(outlines, overhang = []) {
    const pixel = 0.5 / this.zoom;
    const shifts = [[pixel, 0], [-pixel, 0], [0, pixel], [0, -pixel]];
    const shifted = ([dx, dy]) => outlines.map((outline) => outline.map(([x, y]) => [x + dx, y + dy]));
    this.context.clip(pathOf([...shifts.flatMap(shifted), ...overhang]));
  }
}

const sidesOf = (drawn) => [0, 1, 2, 3].map((side) => drawn.map(({ item }) => item.rectangle[side]));

function pathOf(outlines) {
  const path = new Path2D();
  for (const outline of outlines) {
    outline.forEach((point, i) => (i ? path.lineTo(...point) : path.moveTo(...point)));
    path.closePath();
  }
  return path;
}

/** The usual shortcut, which is right only for objects of one tile. */
function sumOrder(items) {
  const pieces = items.map((item) => ({ item, box: item.box }));
  return pieces.sort(({ box: a }, { box: b }) => a[0] + a[1] - b[0] - b[1] || a[2] - b[2]);
}

/** For each axis, whether the first box is wholly on the far side of the second. */
const endsBefore = (a, b) => [0, 1, 2].map((axis) => a[axis] + a[axis + 3] - TOUCH <= b[axis]);

/** Of boxes that stand side by side on screen, the lower goes first, or else the farther. */
function goesFirst(a, b) {
  const behind = endsBefore(a, b), before = endsBefore(b, a);
  const depth = (box) => 2 * (box[0] + box[1]) + box[3] + box[4];
  const beside = behind[2] === before[2] ? depth(a) < depth(b) : behind[2];
  return behind.includes(true) && (!before.includes(true) || beside);
}
