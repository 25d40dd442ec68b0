// Plays an isometric scene of Level Workbench in any engine. It has no dependency. MIT licence.
//
//   const scene = await Scene.load("scene.json");
//   scene.advance(seconds);
//   scene.walk(scene.player, dx, dy, seconds);
//   for (const { frame, x, y, width, height, alpha, clip } of scene.drawList(area)) draw(…);
//
// A box is [x, y, z, w, d, h], in tiles. On screen x runs down to the right, y down to the left,
// and z up. The file ending in .d.mts describes each call.

const TOLERANCE = 1e-6; // Boxes that overlap by less than this only touch.
const LONGEST_STRIDE = 0.05;
const LAST_STRIDE = 0.11; // Who steps off a slope's foot starts up to this far above it.
const ARCH = 5, PIER = 0.15, LINTEL = 0.15;
const BEYOND = 64; // Tiles by which a clip goes on where its box ends.
const LEAST_GAP = 0.05;
const FLOOR = 0; // In place of the number of a raised tile.
const FADED = 0.35;
const MOST_REPAIRS = 12; // Cycles that are undone one by one, before all is sorted afresh.
const EVERYWHERE = [-Infinity, -Infinity, Infinity, Infinity];

export class Scene {
  #fixed = null;
  #walked = new Map(); // Seconds since each steered object last stood still.

  static async load(url) {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`${url} cannot be loaded: ${response.status}`);
    const data = await response.json();
    return new Scene({ ...data, atlases: data.atlases.map((name) => new URL(name, response.url).href) });
  }

  constructor(data) {
    Object.assign(this, data);
    this.seconds = 0;
    this.player = this.objects.find((thing) => thing.player);
  }

  find(name) {
    return this.objects.find((thing) => thing.name === name);
  }

  refresh() {
    this.#fixed = null;
  }

  toScreen(x, y, z) {
    return toScreen(this.projection, x, y, z);
  }

  toGround(across, down, z = 0) {
    const { tileWidth, tileHeight, heightStep } = this.projection, middle = (down + z * heightStep) / tileHeight;
    return [middle + across / tileWidth, middle - across / tileWidth];
  }

  feetOf({ box: [x, y, z, w, d] }) {
    return this.toScreen(x + w / 2, y + d / 2, z);
  }

  // Heights and collisions

  groundHeight(x, y) {
    const [left, back] = [Math.floor(x), Math.floor(y)];
    return this.ground.feet[back]?.[left] === undefined ? 0 : topUnder(this.#tile(left, back), [x, y, 0, 0, 0, 0]);
  }

  footing(box) {
    const decks = this.#solidsOver(box).filter(({ thing }) => thing.platform).map((deck) => topUnder(deck, box));
    return Math.max(this.#groundUnder(box), ...decks.filter((top) => top <= box[2] + this.step + TOLERANCE));
  }

  collisions(box) {
    const met = [...this.#solidsOver(box), ...this.#movers()].filter((solid) => meets(box, solid));
    return [...new Set(met.map(({ thing }) => thing))].filter((thing) => !thing.hidden);
  }

  stand(thing, box) {
    const old = thing.box, highest = old[2] + this.step + TOLERANCE, tiles = this.#tilesUnder(box);
    const near = this.#solidsOver(box).filter((solid) => !solid.thing.hidden);
    // A step is measured before the stride, so that a slope of any steepness is no step.
    const decks = near.filter((solid) => solid.thing.platform && topUnder(solid, old) <= highest);
    const deck = Math.max(...decks.map((solid) => topUnder(solid, box))), z = Math.max(this.#groundUnder(box), deck);
    const swept = [box[0], box[1], z, box[3], box[4], Math.max(old[2] - z, 0) + box[5]];
    const blocks = (solid) => solid.thing !== thing && !solid.thing.hidden && meets(swept, solid) && !meets(old, solid);
    const stands = Math.min(box[0], box[1], this.width - box[0] - box[3], this.depth - box[1] - box[4]) >= -TOLERANCE
      && tiles.every((tile) => topUnder(tile, old) <= highest)
      && old[2] - z <= this.longestDrop + LAST_STRIDE
      && (deck > z - TOLERANCE || tiles.every(({ box: [x, y] }) => this.ground.walkable[y][x]))
      && !near.some(blocks) && !this.#movers().some(blocks);
    if (stands) thing.box = box.with(2, z);
    return stands;
  }

  face(thing, dx, dy) {
    const facing = Math.abs(dx) >= Math.abs(dy) ? (dx > 0 ? 0 : 2) : dy > 0 ? 1 : 3;
    const [x, y, z, w, d, h] = thing.box, shift = (facing + thing.facing) % 2 ? (w - d) / 2 : 0;
    if (shift && !this.stand(thing, [x + shift, y - shift, z, d, w, h])) return;
    thing.facing = facing;
    thing.veer = ((Math.round((Math.atan2(dy, dx) / Math.PI) * 4) - 2 * facing + 17) % 8) - 1;
  }

  walk(thing, dx, dy, seconds, speed = this.speed) {
    if (!thing.moves) this.refresh();
    Object.assign(thing, { moves: true, path: undefined });
    const length = Math.hypot(dx, dy), strides = Math.ceil((speed * seconds) / LONGEST_STRIDE);
    this.#walked.set(thing, length ? (this.#walked.get(thing) ?? 0) + seconds : 0);
    if (!length) return;
    this.face(thing, dx, dy);
    for (let stride = 0; stride < strides; stride++) {
      // Along each axis in turn, so that it slides along what is in its way.
      [dx, dy].forEach((along, axis) => {
        if (along) this.stand(thing, thing.box.with(axis, thing.box[axis] + ((along / length) * speed * seconds) / strides));
      });
    }
  }

  advance(seconds) {
    this.seconds += seconds;
    for (const thing of this.#index().moving.filter((each) => each.path)) {
      const { legs, speed, grounded } = thing.path, last = legs.at(-1);
      const distance = (this.seconds * speed) % (last.travelled + last.length);
      const { box, travel, travelled, length, facing, veer } = legs.findLast((leg) => leg.travelled <= distance);
      thing.box = box.map((value, axis) => value + ((travel[axis] ?? 0) * (distance - travelled)) / length);
      Object.assign(thing, { facing, veer });
      if (grounded) thing.box[2] = this.footing(thing.box);
    }
  }

  #tile(x, y) {
    const { feet, tops, ramps } = this.ground;
    return { box: [x, y, feet[y][x], 1, 1, tops[y][x] - feet[y][x]], form: ramps[y][x] };
  }

  #tilesUnder(box) {
    return cellsUnder(box).filter(([x, y]) => this.ground.feet[y]?.[x] !== undefined).map(([x, y]) => this.#tile(x, y));
  }

  #groundUnder(box) {
    return this.#tilesUnder(box).reduce((height, tile) => Math.max(height, topUnder(tile, box)), 0);
  }

  #solidsOver(box) {
    return this.#index().solids.over(box);
  }

  #movers() {
    return this.#index().moving.map((thing) => ({ thing, box: thing.box, form: 0 }));
  }

  /** What never moves is filed once. */
  #index() {
    if (this.#fixed) return this.#fixed;
    const solids = this.objects.filter((thing) => thing.solid), standing = solids.filter((thing) => !thing.moves);
    const parts = standing.flatMap((thing) => (
      thing.form < ARCH ? { thing, box: thing.box, form: thing.form } : archParts(thing).map((box) => ({ thing, box, form: 0 }))
    ));
    return (this.#fixed = { standing, moving: solids.filter((thing) => thing.moves), solids: new Footprints(parts) });
  }

  // Drawing. A source is an object or a raised tile with its picture, and a piece is a part of one.

  frameOf(thing) {
    const { facing, veer } = thing, { facings, rate, playsStanding } = this.looks[thing.look];
    const frames = facings[`${facing},${veer}`] ?? facings[`${facing},0`] ?? Object.values(facings)[0];
    const seconds = playsStanding || thing.path ? this.seconds : this.#walked.get(thing) ?? 0;
    return frames[Math.floor(seconds * rate) % frames.length];
  }

  drawList(area = EVERYWHERE, { reveal = this.player, exact = true } = {}) {
    const index = this.#index(), still = (index.still ??= this.#arrangeStill());
    const shows = (each) => each.left < area[2] && each.right > area[0] && each.top < area[3] && each.bottom > area[1];
    const moving = index.moving.filter((thing) => !thing.hidden).map((thing) => this.#sourceOf(thing));
    const pieces = exact ? this.#arrange(still, moving.filter(shows), shows) : sumOrder([...still.sources, ...moving].filter(shows));
    const faded = this.#hiding(pieces, reveal), falling = this.#shadowsOf(moving), drawn = [];
    const shade = (key, within) => {
      const outlines = [...(still.shadows.get(key) ?? []), ...(falling.get(key) ?? [])].filter(shows).map(({ outline }) => outline);
      const clip = within ? intersected(outlines, within) : outlines;
      if (!clip.length) return;
      const { left, top, right, bottom } = boundsOf(clip.flat());
      drawn.push({ frame: this.shadow, x: left, y: top, width: right - left, height: bottom - top, alpha: 1, clip });
    };
    for (const tile of still.floor) {
      const { frames, rate, entry } = tile;
      if (shows(tile)) drawn.push(frames ? this.#placed(frames[Math.floor(this.seconds * rate) % frames.length], entry.at, entry) : entry);
    }
    shade(FLOOR);
    for (const piece of pieces) {
      const { source } = piece, { frame, at } = source.entry;
      piece.entry ??= this.#placed(frame, at, source.entry, piece.box, clipOf(piece, this.projection));
      const entry = source.frames ? this.#placed(this.frameOf(source.thing), piece.entry.at, piece.entry) : piece.entry;
      drawn.push(faded.size && faded.has(source) ? { ...entry, alpha: FADED } : entry);
      if (source.key && (source.isShaded || falling.has(source.key))) shade(source.key, entry.clip);
    }
    return drawn;
  }

  wrongPairs(drawn) {
    const pairs = relate(drawn.flatMap(({ box }) => (box ? [box] : [])), riseOf(this.projection));
    return pairs.filter((back, i) => i % 2 === 0 && back > pairs[i + 1]).length;
  }

  /** An entry of the draw list: a frame with its origin on a point of the screen. */
  #placed(frame, at, like, box = like.box, clip = like.clip ?? null) {
    const { width, height, left, top } = this.frames[frame], { alpha = 1, object, tile } = like;
    return { frame, x: Math.round(at[0]) + left, y: Math.round(at[1]) + top, width, height, alpha, clip, box, object, tile, at };
  }

  /** All sources have the same fields, so that they are read quickly. Bounds hold every frame. */
  #source(entry, { thing, key, box, solid, form = 0, overhangs = false, frames, rate }) {
    const shown = frames ? frames.map((frame) => this.#placed(frame, entry.at, entry)) : [entry];
    const { left, top, right, bottom } = boundsOf(shown.flatMap(({ x, y, width, height }) => [[x, y], [x + width, y + height]]));
    return { left, top, right, bottom, entry, thing, key, box, solid, form, overhangs, frames, rate, isShaded: false };
  }

  #sourceOf(thing) {
    const { box, moves } = thing, { facings, playsStanding, overhangs } = this.looks[thing.look];
    const entry = this.#placed(this.frameOf(thing), this.toScreen(...box), { object: thing });
    const frames = playsStanding ? Object.values(facings).flat() : undefined;
    return this.#source(entry, { thing, box, solid: box, form: moves ? 0 : thing.form, overhangs, frames });
  }

  #arrangeStill() {
    const things = this.#index().standing.filter((thing) => !thing.hidden).map((thing) => this.#sourceOf(thing));
    const columns = this.columns.map(({ box, frame }) => {
      const [x, y] = box, { box: solid, form } = this.#tile(x, y), entry = this.#placed(frame, this.toScreen(x, y, 0), { tile: [x, y] });
      return this.#source(entry, { key: 1 + x + this.width * y, box, solid, form: solid[5] ? form : 0 });
    });
    const floor = this.floor.map(([frames, x, y, alpha = 1, rate = 0]) => (
      this.#source(this.#placed(frames[0], [x, y], { alpha }), frames.length > 1 ? { frames, rate } : {})
    ));
    const sources = [...things, ...columns], formed = new Footprints(sources.filter(({ form }) => form));
    const held = heldBy(formed, things);
    const pieces = sorted(sources.flatMap((source) => partsOf(source, held.get(source))), this.projection);
    forEachOverlap(...sidesOf(pieces), (i, j) => {
      const early = pieces[Math.min(i, j)], late = pieces[Math.max(i, j)];
      if (orderOf(early, late) > 0 || overlaps(early.table, 0, late.table, 0)) late.behind.push(early);
    });
    const shadows = this.#shadowsOf(things), onScreen = new ScreenGrid(pieces, this.projection.tileWidth);
    for (const column of columns) column.isShaded = shadows.has(column.key);
    return { sources, floor, formed, held, pieces, shadows, onScreen };
  }

  /** Puts what moves in among what stands still, whose order is known. */
  #arrange(still, moving, shows) {
    const held = heldBy(still.formed, moving);
    const parts = [...held].flatMap(([source, inside]) => partsOf(source, [...inside, ...(still.held.get(source) ?? [])]));
    let fresh = [...moving.flatMap((source) => partsOf(source)), ...parts].map((part) => readied(part, this.projection));
    let kept = still.pieces.filter(({ source }) => shows(source) && !(source.form && held.has(source)));
    for (let repairs = 0; repairs < MOST_REPAIRS; repairs++) {
      const { order, cycle } = withInserted(kept, fresh, still.onScreen);
      if (order) return order;
      // The boxes decide among these, and one of them is cut if they too form a cycle.
      const untied = sorted([...cycle], this.projection).map((piece) => Object.assign(piece, { byBox: true }));
      [kept, fresh] = [kept, fresh].map((pieces) => pieces.filter((piece) => !cycle.has(piece)));
      fresh.push(...untied);
    }
    return sorted([...kept, ...fresh], this.projection);
  }

  /** The sources that hide an object's middle or its head, by their boxes or by wide art. */
  #hiding(pieces, thing) {
    const place = thing ? pieces.findIndex(({ source }) => source.thing === thing) : -1, hiding = new Set();
    if (place < 0) return hiding;
    const [x, y, z, w, d, h] = thing.box, own = pieces[place].source, sight = [1, 1, riseOf(this.projection)];
    for (const { box, whole, source } of pieces.filter(({ source }, i) => i > place && touch(source, own) && source.thing !== thing)) {
      const isWide = source.thing && !source.form && source.right - source.left > 0.75 * this.projection.tileWidth * (whole[3] + whole[4]);
      const hides = (up) => {
        const point = [x + w / 2, y + d / 2, z + up * h], [left, top] = this.toScreen(...point);
        const enters = point.map((at, k) => (box[k] - at) * sight[k]), leaves = enters.map((at, k) => at + box[k + 3] * sight[k]);
        return Math.max(...enters) < Math.min(...leaves) - TOLERANCE || (isWide && touch(source, { left, top, right: left, bottom: top }));
      };
      if ([0.45, 0.9].some(hides)) hiding.add(source);
    }
    return hiding;
  }

  /** By the raised tile that they fall on, or `FLOOR`. What stands on a box hides its own. */
  #shadowsOf(sources) {
    const shadows = new Map(), isCarried = (box) => this.#solidsOver(box).some(({ thing, box: under }) => (
      !thing.hidden && under[2] <= this.#groundUnder(under) + LEAST_GAP && under[2] < box[2] && holds(under, box)
    ));
    for (const { box } of this.shadows ? sources.filter(({ box }) => box[2] > LEAST_GAP && !isCarried(box)) : []) {
      for (const tile of this.#tilesUnder(box)) {
        const [x, y] = tile.box, key = this.ground.tops[y][x] ? 1 + x + this.width * y : FLOOR;
        const isSeen = this.ground.materials[y][x] && (!tile.form || showsSlope(tile.box, tile.form, this.projection));
        if (!isSeen || box[2] <= topUnder(tile, box) + LEAST_GAP) continue;
        const [x0, y0, x1, y1] = [Math.max(box[0], x), Math.max(box[1], y), Math.min(box[0] + box[3], x + 1), Math.min(box[1] + box[4], y + 1)];
        const outline = [[x0, y0], [x1, y0], [x1, y1], [x0, y1]].map((at) => this.toScreen(...at, topUnder(tile, [...at, 0, 0, 0, 0])));
        addTo(shadows, key, { outline, ...boundsOf(outline) });
      }
    }
    return shadows;
  }
}

// Solids. A form is 0 for a box, 1 to 4 for a slope that climbs towards +x, +y, -x or -y, and 5 or
// 6 for an arch that is passed along x or y.

/** How far up a slope a box reaches. Past either end it goes on. */
function shareUnder({ box: [x, y, , w, d], form }, [left, back, , wide, deep]) {
  return [1, (left + wide - x) / w, (back + deep - y) / d, (x + w - left) / w, (y + d - back) / d][form] ?? 1;
}

const topUnder = (solid, box) => solid.box[2] + solid.box[5] * Math.min(Math.max(shareUnder(solid, box), 0), 1);
const shareFootprint = (a, b) => [0, 1].every((k) => a[k] < b[k] + b[k + 3] - TOLERANCE && b[k] < a[k] + a[k + 3] - TOLERANCE);
const holds = (a, b) => [0, 1].every((k) => a[k] <= b[k] + TOLERANCE && b[k] + b[k + 3] <= a[k] + a[k + 3] + TOLERANCE);

function meets(box, solid) {
  return shareFootprint(box, solid.box) && topUnder(solid, box) > box[2] + TOLERANCE && solid.box[2] < box[2] + box[5] - TOLERANCE;
}

function archParts({ box, form }) {
  const across = form === ARCH ? 1 : 0, far = box.with(5, box[5] * (1 - LINTEL)).with(across + 3, box[across + 3] * PIER);
  const near = far.with(across, box[across] + box[across + 3] * (1 - PIER));
  return [far, near, box.with(2, box[2] + far[5]).with(5, box[5] * LINTEL)];
}

function cellsUnder([left, back, , w, d]) {
  const cells = [];
  for (let y = Math.floor(back + TOLERANCE); y < back + d - TOLERANCE; y++) {
    for (let x = Math.floor(left + TOLERANCE); x < left + w - TOLERANCE; x++) cells.push([x, y]);
  }
  return cells;
}

function addTo(lists, key, item) {
  if (lists.has(key)) lists.get(key).push(item);
  else lists.set(key, [item]);
}

/** Things with a box, filed by the tiles that they cover. */
class Footprints {
  #byTile = new Map();

  constructor(items) {
    for (const item of items) for (const [x, y] of cellsUnder(item.box)) addTo(this.#byTile, x + 8192 * y, item);
  }

  over(box) {
    const near = new Set(cellsUnder(box).flatMap(([x, y]) => this.#byTile.get(x + 8192 * y) ?? []));
    return [...near].filter((item) => shareFootprint(item.box, box));
  }
}

// Pieces and their clips

/** For each slope, ramp and arch, the boxes of the sources that are inside its own. */
function heldBy(formed, sources) {
  const held = new Map();
  for (const { box } of sources) {
    for (const outer of formed.over(box)) {
      if (outer.box !== box && meets(box, { box: outer.box, form: 0 })) addTo(held, outer, box);
    }
  }
  return held;
}

/** An arch falls into piers and a lintel. A slope is sliced at the uphill edge of what is on it. */
function partsOf(source, inside = []) {
  const { box, solid, form } = source, part = (whole) => ({ source, whole, box: whole });
  if (!inside.length) return [part(box)];
  if (form >= ARCH) return archParts(source).map(part);
  const shares = inside.map((other) => shareUnder({ box: solid, form }, other)).filter((share) => share < 1 - TOLERANCE);
  const ends = [0, ...shares.sort((a, b) => a - b), 1], axis = (form - 1) % 2, length = box[axis + 3];
  return ends.slice(1).flatMap((high, i) => {
    const slice = box.with(axis, box[axis] + (form > 2 ? 1 - high : ends[i]) * length).with(axis + 3, (high - ends[i]) * length);
    return high - ends[i] > TOLERANCE / 10 ? part(slice.with(5, solid[2] + solid[5] * high - box[2])) : [];
  });
}

function toScreen({ tileWidth, tileHeight, heightStep }, x, y, z) {
  return [((x - y) * tileWidth) / 2, ((x + y) * tileHeight) / 2 - z * heightStep];
}

/** Null for a whole picture. The clips of a picture's pieces cover it once. */
function clipOf({ source, whole, box }, projection) {
  const { left, top, right, bottom, form } = source, differ = (a, b) => a.some((value, k) => Math.abs(value - b[k]) > TOLERANCE / 10);
  const shares = [];
  if (differ(box, whole)) shares.push(shareOf(box, whole, projection));
  if (differ(whole, source.box)) shares.push((form < ARCH ? shareOfSlice : shareOfArch)(whole, source.solid, form, projection));
  return shares.length ? shares.reduce(intersected, [[[left, top], [right, top], [right, bottom], [left, bottom]]]) : null;
}

/** A piece's faces on the near sides of the box that it was cut from. */
function shareOf(piece, whole, projection) {
  const axes = [0, 1, 2], high = axes.map((k) => piece[k] + piece[k + 3]);
  const low = axes.map((k) => piece[k] - (piece[k] < whole[k] + TOLERANCE ? BEYOND : 0));
  return axes.filter((k) => high[k] > whole[k] + whole[k + 3] - TOLERANCE).map((axis) => {
    const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
    return [high, high.with(u, low[u]), low.with(axis, high[axis]), high.with(v, low[v])].map((at) => toScreen(projection, ...at));
  });
}

/** The far pier is also seen in the opening. */
function shareOfArch(part, box, form, projection) {
  const across = form === ARCH ? 1 : 0, isFar = part[across + 3] < box[across + 3] / 2 && part[across] < box[across] + TOLERANCE;
  return shareOf(isFar ? part.with(across + 3, box[across + 3] * (1 - PIER)) : part, box, projection);
}

/** A steep slope that climbs towards the eye hides its top. */
function showsSlope(box, form, { tileHeight, heightStep }) {
  return form > 2 || box[5] * heightStep < box[3 + ((form - 1) % 2)] * tileHeight;
}

/** Two strips from the slope's near edge: one across its top, and one straight down. */
function shareOfSlice(part, box, form, projection) {
  const axis = (form - 1) % 2, start = box[axis], length = box[axis + 3], far = BEYOND * (2 + box[5] / length) + box[4 - axis];
  const first = part[axis] - (part[axis] < start + TOLERANCE ? BEYOND : 0);
  const last = part[axis] + part[axis + 3] + (part[axis] + part[axis + 3] > start + length - TOLERANCE ? BEYOND : 0);
  const point = (along, back = 0, up = 0) => {
    const share = (along - start) / length, across = box[1 - axis] + box[4 - axis] - back;
    return toScreen(projection, ...(axis ? [across, along] : [along, across]), box[2] + box[5] * (form > 2 ? 1 - share : share) + up);
  };
  const above = showsSlope(box, form, projection) ? [far, 0] : [0, far];
  return [above, [0, -far]].map((way) => [point(first), point(last), point(last, ...way), point(first, ...way)]);
}

const turnOf = (a, b, c) => (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);

/** What two sets of convex outlines have in common. Each outline runs as the first set's do. */
function intersected(ours, theirs) {
  return ours.flatMap((outline) => theirs.map((other) => {
    const sign = Math.sign(other.reduce((area, at, i) => area + turnOf(other[0], other.at(i - 1), at), 0));
    return other.reduce((points, end, edge) => points.flatMap((to, i) => {
      const from = points.at(i - 1), [before, after] = [from, to].map((at) => sign * turnOf(other.at(edge - 1), end, at));
      const crossing = before * after < 0 ? [from.map((value, k) => value + ((to[k] - value) * before) / (before - after))] : [];
      return after >= 0 ? [...crossing, to] : crossing;
    }), sign ? outline : []);
  })).filter((outline) => outline.length > 2);
}

function boundsOf(points) {
  const [left, top] = [0, 1].map((k) => points.reduce((least, at) => Math.min(least, at[k]), Infinity));
  const [right, bottom] = [0, 1].map((k) => points.reduce((most, at) => Math.max(most, at[k]), -Infinity));
  return { left, top, right, bottom };
}

// The order of pieces

const [DRAWN, WAITING, ENTERED] = [0, 1, 2];
const riseOf = ({ tileHeight, heightStep }) => heightStep / tileHeight;
const touch = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
const sidesOf = (pieces) => ["left", "top", "right", "bottom"].map((side) => pieces.map(({ source }) => source[side]));

function readied({ source, whole, box }, projection) {
  return { source, whole, box, table: tableOf([box], riseOf(projection)), behind: [], added: [], mark: DRAWN, byBox: false, entry: null };
}

/** The usual shortcut, which is right only for objects of one tile. */
function sumOrder(sources) {
  return sources.flatMap((source) => partsOf(source)).sort(({ box: a }, { box: b }) => a[0] + a[1] - b[0] - b[1] || a[2] - b[2]);
}

/** Above 0 if the first piece has to be drawn first, below 0 if the second has, and else 0. */
function orderOf(a, b) {
  const aBehind = isBehind(a.table, 0, b.table, 0), bBehind = isBehind(b.table, 0, a.table, 0);
  const nearer = () => 2 * (b.box[0] + b.box[1] - a.box[0] - a.box[1]) + b.box[3] + b.box[4] - a.box[3] - a.box[4];
  if (overlaps(a.table, 0, b.table, 0)) return aBehind - bBehind || nearer() || 1;
  if (a.byBox || b.byBox || !(a.source.overhangs || b.source.overhangs)) return 0;
  // Art outside its box can hide what the box does not. Side by side, the lower or farther is first.
  const below = (low, high) => low.table[5] - TOLERANCE <= high.table[2];
  return aBehind - bBehind || (aBehind ? below(a, b) - below(b, a) || nearer() : 0);
}

/** Sorts afresh. Where overhanging art asks for a cycle, the boxes decide. */
function sorted(parts, projection) {
  const { pieces: boxes, owners } = drawList(parts.map(({ box }) => box), projection);
  const pieces = boxes.map((box, i) => readied({ ...parts[owners[i]], box }, projection));
  if (!pieces.some(({ source }) => source.overhangs)) return pieces;
  const pairs = [], nodes = pieces.map((_, index) => ({ index, behind: [] }));
  forEachOverlap(...sidesOf(pieces), (i, j) => {
    const early = Math.min(i, j), late = Math.max(i, j);
    const order = overlaps(pieces[early].table, 0, pieces[late].table, 0) ? 1 : orderOf(pieces[early], pieces[late]);
    if (order) pairs.push(order > 0 ? [early, late] : [late, early]);
  });
  for (const [back, front] of pairs) nodes[front].behind.push(nodes[back]);
  for (const knot of knotsOf(nodes)) for (const node of knot) node.knot = knot;
  const kept = pairs.filter(([back, front]) => back < front || nodes[back].knot !== nodes[front].knot);
  return inOrder(pieces.length, kept.flat()).map((index) => pieces[index]);
}

/** Pieces, filed by the squares of the screen that their pictures reach into. */
class ScreenGrid {
  #squares = new Map();

  constructor(pieces, side) {
    this.side = side;
    for (const piece of pieces) for (const key of this.#keysOf(piece.source)) addTo(this.#squares, key, piece);
  }

  near(bounds) {
    const found = new Set();
    for (const key of this.#keysOf(bounds)) {
      for (const piece of this.#squares.get(key) ?? []) if (touch(piece.source, bounds)) found.add(piece);
    }
    return found;
  }

  #keysOf({ left, top, right, bottom }) {
    const box = [left, top, 0, right - left, bottom - top].map((length) => length / this.side);
    return cellsUnder(box).map(([x, y]) => x + 8192 * y);
  }
}

/** The `order` of sorted pieces with fresh ones among them, or else a `cycle` that these close. */
function withInserted(kept, fresh, onScreen) {
  const all = kept.concat(fresh), order = [], path = [], linked = [];
  const link = (a, b) => {
    const first = orderOf(a, b), [back, front] = first > 0 ? [a, b] : [b, a];
    if (!first) return;
    front.added.push(back);
    linked.push(front);
  };
  for (const piece of all) piece.mark = WAITING;
  for (const piece of fresh) for (const other of onScreen.near(piece.source)) if (other.mark) link(other, piece);
  forEachOverlap(...sidesOf(fresh), (i, j) => link(fresh[Math.min(i, j)], fresh[Math.max(i, j)]));
  /** Draws a piece after all that is behind it. Gives the piece at which a cycle closes, if any. */
  const draw = (piece) => {
    if (piece.mark === ENTERED) return piece;
    piece.mark = ENTERED;
    path.push(piece);
    const { behind, added } = piece;
    for (let i = 0; i < behind.length + added.length; i++) {
      const back = i < behind.length ? behind[i] : added[i - behind.length], closing = back.mark && draw(back);
      if (closing) return closing;
    }
    piece.mark = DRAWN;
    order.push(path.pop());
    return null;
  };
  let closing = null;
  for (const piece of all) if (piece.mark && !closing) closing = draw(piece);
  for (const piece of closing ? all : []) piece.mark = DRAWN;
  for (const piece of linked) piece.added = [];
  return closing ? { cycle: new Set(path.slice(path.indexOf(closing))) } : { order };
}

// The exact order of boxes. A is behind B when their pictures overlap and A is wholly on the far
// side along one axis. Boxes that hide each other in a ring have no order, so one is cut.

const AXES = [2, 0, 1];
const MOST_CUTS = 100000;
const MOST_INTERSECTIONS = 8;
const TIGHT_PAIRS_A_BOX = 24;

/** The pieces from back to front, and for each the index of the box that it came from. */
export function drawList(boxes, { tileHeight = 15, heightStep = 17 } = {}) {
  const rise = heightStep / tileHeight;
  if (!(rise > 0 && rise < Infinity)) throw new RangeError("a projection's lengths must be above 0");
  const rows = Array.from(boxes, checked);
  const owners = ascending(rows.map((box) => depthOf(box, rise)));
  const whole = owners.map((row) => rows[row]);
  const order = inOrder(whole.length, relate(whole, rise));
  if (order.length === whole.length) {
    return { pieces: order.map((i) => whole[i]), owners: order.map((i) => owners[i]) };
  }
  const pieces = whole.map((box, i) => new Piece(owners[i], box, rise));
  const drawn = steadied(withoutCycles(pieces, { cuts: 0 }));
  return { pieces: drawn.map((piece) => piece.box), owners: drawn.map((piece) => piece.owner) };
}

function checked([x, y, z, w, d, h], row) {
  const box = [x, y, z, w, d, h];
  if (box.every(Number.isFinite) && w >= 0 && d >= 0 && h >= 0) return box;
  throw new RangeError(`box ${row} must be six finite numbers, with no negative size`);
}

const depthOf = (box, rise) => box[0] + box[1] + box[2] * rise;

/**
 * Twelve numbers a box, in one array, which is much faster than objects: two corners, and its
 * picture. That is a hexagon, with a span in each of x - y, x - z and y - z.
 */
function tableOf(boxes, rise) {
  const table = new Float64Array(12 * boxes.length);
  boxes.forEach(([x, y, z, w, d, h], i) => {
    const bottom = z * rise, top = (z + h) * rise, right = x + w, near = y + d;
    const row = [x, y, z, right, near, z + h, x - near, right - y, x - top, right - bottom, y - top, near - bottom];
    for (let k = 0; k < 12; k++) table[12 * i + k] = row[k];
  });
  return table;
}

/** Of the box that starts at `a` in one table, and the one at `b` in another. */
function overlaps(ours, a, theirs, b) {
  for (let k = 6; k < 12; k += 2) {
    if (ours[a + k] >= theirs[b + k + 1] - TOLERANCE) return false;
    if (theirs[b + k] >= ours[a + k + 1] - TOLERANCE) return false;
  }
  return true;
}

function isBehind(ours, a, theirs, b) {
  for (let k = 0; k < 3; k++) if (ours[a + k + 3] - TOLERANCE <= theirs[b + k]) return true;
  return false;
}

/** Pairs of indices, the box behind and then the one in front. If two intersect, the earlier. */
function relate(boxes, rise) {
  const table = tableOf(boxes, rise), pairs = [];
  const column = (k) => boxes.map((_, i) => table[12 * i + k]);
  const down = (k) => boxes.map((_, i) => table[12 * i + k] + table[12 * i + k + 2]);
  // Down and across are swapped, so that the search meets the boxes in about their own order.
  forEachOverlap(down(8), column(6), down(9), column(7), (i, j) => {
    const early = Math.min(i, j), late = Math.max(i, j), a = 12 * early, b = 12 * late;
    if (!overlaps(table, a, table, b)) return;
    if (isBehind(table, b, table, a) && !isBehind(table, a, table, b)) pairs.push(late, early);
    else pairs.push(early, late);
  });
  return pairs;
}

/** Calls `visit(i, j)` once for each two rectangles that overlap or touch. */
export function forEachOverlap(lefts, tops, rights, bottoms, visit) {
  // The plane is cut into upright strips about a rectangle wide, and each is swept downwards.
  const sorted = new Float64Array(lefts).sort();
  const starts = lefts.map((left) => countUpTo(sorted, left));
  const ends = rights.map((right) => countUpTo(sorted, right));
  const width = 1 + ends.reduce((sum, end, i) => sum + end - starts[i], 0) / lefts.length;
  const strips = [];
  starts.forEach((start, i) => {
    const home = Math.floor(start / width);
    for (let strip = home; strip <= ends[i] / width; strip++) (strips[strip] ??= []).push(i);
  });
  strips.forEach((members, strip) => {
    members.sort((i, j) => tops[i] - tops[j]);
    members.forEach((i, place) => {
      const bottom = bottoms[i], isHome = Math.floor(starts[i] / width) === strip;
      for (let next = place + 1; next < members.length && tops[members[next]] <= bottom; next++) {
        const j = members[next];
        if (starts[j] > ends[i] || starts[i] > ends[j]) continue;
        // Two may share several strips. They are visited in the first of those.
        if (isHome || Math.floor(starts[j] / width) === strip) visit(i, j);
      }
    });
  });
}

/** The indices of some numbers, from the least number to the greatest. */
const ascending = (numbers) => numbers.map((_, i) => i).sort((i, j) => numbers[i] - numbers[j]);

/** How many of the sorted numbers are at most `limit`. */
function countUpTo(sorted, limit) {
  let low = 0, high = sorted.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle] <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * Each index keeps its place, unless something behind it comes later and it has to follow that.
 * Those in a cycle, or in front of one, are left out.
 */
function inOrder(count, pairs) {
  // For each index, a linked list of the pairs in which it is behind.
  const first = new Int32Array(count).fill(-1), next = new Int32Array(pairs.length);
  const waits = new Int32Array(count);
  for (let pair = 0; pair < pairs.length; pair += 2) {
    next[pair] = first[pairs[pair]];
    first[pairs[pair]] = pair;
    waits[pairs[pair + 1]]++;
  }
  const places = Array.from(waits, (_, index) => index * (count + 1)), ready = [];
  waits.forEach((wait, index) => wait || ready.push(index));
  for (const back of ready) {
    for (let pair = first[back]; pair >= 0; pair = next[pair]) {
      const front = pairs[pair + 1];
      places[front] = Math.max(places[front], places[back] + 1);
      if (!--waits[front]) ready.push(front);
    }
  }
  return ascending(places).filter((index) => !waits[index]);
}

// The rest of the file breaks cycles. It runs only if there is one.

class Piece {
  constructor(owner, box, rise) {
    Object.assign(this, { owner, box, rise, table: tableOf([box], rise) });
  }

  low(axis) { return this.table[axis]; }
  high(axis) { return this.table[axis + 3]; }
  endsBy(axis, at) { return this.high(axis) - TOLERANCE <= at; }
  crosses(axis, at) { return this.low(axis) + TOLERANCE < at && !this.endsBy(axis, at); }
  overlaps(other) { return overlaps(this.table, 0, other.table, 0); }
  isBehind(other) { return isBehind(this.table, 0, other.table, 0); }
  intersects(other) { return this.isBehind(other) === other.isBehind(this); }

  /** The far half and the near half. */
  cut(axis, at) {
    const far = [...this.box], near = [...this.box];
    far[axis + 3] = at - this.low(axis);
    near[axis] = at;
    near[axis + 3] = this.high(axis) - at;
    return [far, near].map((box) => new Piece(this.owner, box, this.rise));
  }
}

/** From any right order to the steady one, so that a cycle does not upset distant boxes. */
function steadied(drawn) {
  drawn.forEach((piece, turn) => (piece.turn = turn));
  const depth = ({ box, rise }) => depthOf(box, rise);
  const pieces = linked(drawn.sort((a, b) => depth(a) - depth(b) || a.owner - b.owner));
  const pairsOf = ({ behind, turn, index }) => (
    behind.flatMap((back) => (back.turn < turn ? [back.index, index] : []))
  );
  return inOrder(pieces.length, pieces.flatMap(pairsOf)).map((index) => pieces[index]);
}

/** Gives each piece its `index`, and a list of those that are `behind` it. */
function linked(pieces) {
  pieces.forEach((piece, index) => Object.assign(piece, { index, behind: [] }));
  const pairs = relate(pieces.map((piece) => piece.box), pieces[0].rise);
  for (let i = 0; i < pairs.length; i += 2) pieces[pairs[i + 1]].behind.push(pieces[pairs[i]]);
  return pieces;
}

function withoutCycles(pieces, tally) {
  return knotsOf(linked(pieces)).flatMap((knot) => {
    if (knot.length === 1) return knot;
    const members = new Set(knot);
    for (const piece of knot) {
      piece.behind = piece.behind.filter((back) => members.has(back));
      piece.behind.sort((a, b) => b.index - a.index);
      piece.intersections = 0;
    }
    let pairs = 0, intersections = 0;
    for (const piece of knot) {
      pairs += piece.behind.length;
      for (const back of piece.behind.filter((each) => each.intersects(piece))) {
        intersections++;
        piece.intersections++;
        back.intersections++;
      }
    }
    // Undoing a tight knot, such as scaffolding, a cycle at a time would take minutes.
    const tight = pairs > TIGHT_PAIRS_A_BOX * knot.length && intersections <= knot.length;
    const sides = tight && halved(knot, tally);
    return sides ? sides.flatMap((side) => withoutCycles(side, tally)) : untied(knot, tally);
  });
}

/** Groups in which each piece is behind every other, from back to front: Tarjan's search. */
function knotsOf(pieces) {
  const knots = [], open = [], leadsTo = new Float64Array(pieces.length).fill(-1), path = [];
  const enter = (piece) => {
    leadsTo[piece.index] = open.length;
    path.push({ piece, place: open.length, next: 0 });
    open.push(piece);
  };
  for (const root of pieces) {
    if (leadsTo[root.index] < 0) enter(root);
    while (path.length) {
      const step = path.at(-1), { index, behind } = step.piece, back = behind[step.next];
      if (back && leadsTo[back.index] < 0) {
        enter(back);
      } else if (back) {
        leadsTo[index] = Math.min(leadsTo[index], leadsTo[back.index]);
        step.next++;
      } else if (leadsTo[index] === path.pop().place) {
        knots.push(open.splice(step.place).sort((a, b) => a.index - b.index));
        for (const piece of knots.at(-1)) leadsTo[piece.index] = Infinity;
      }
    }
  }
  return knots;
}

/** The far and the near side of the fairest plane, if one leaves an eighth on each side. */
function halved(knot, tally) {
  let best = { fewest: 0 };
  for (const axis of [0, 1, 2]) {
    for (const at of new Set(Float64Array.from(knot, (piece) => piece.low(axis)).sort())) {
      const far = knot.filter((piece) => piece.endsBy(axis, at)).length;
      const near = knot.length - far - knot.filter((piece) => piece.crosses(axis, at)).length;
      if (Math.min(far, near) > best.fewest) best = { axis, at, fewest: Math.min(far, near) };
    }
  }
  if (8 * best.fewest < knot.length) return null;
  const { axis, at } = best;
  const parts = knot.flatMap((each) => (each.crosses(axis, at) ? cut(each, best, tally) : each));
  return [true, false].map((far) => parts.filter((part) => part.endsBy(axis, at) === far));
}

/**
 * Walks back from each piece to what is behind it, and draws on the way out. On meeting a piece
 * that it is already waiting for, it cuts one piece of that cycle and carries on.
 */
function untied(knot, tally) {
  const drawn = new Set(), undrawn = [...knot].reverse(), path = [];
  while (undrawn.length) {
    if (!path.length) {
      const piece = undrawn.at(-1);
      if (drawn.has(piece) || piece.halves) undrawn.push(...(undrawn.pop().halves ?? []));
      else path.push(piece);
      continue;
    }
    const back = nextBehind(path.at(-1), drawn);
    if (!back) drawn.add(path.pop());
    else if (!path.includes(back)) path.push(back);
    else breakCycle(path, path.slice(path.indexOf(back)), tally);
  }
  return [...drawn];
}

function nextBehind(piece, drawn) {
  while (piece.behind.length) {
    const back = piece.behind.at(-1);
    if (drawn.has(back) || !piece.overlaps(back)) piece.behind.pop();
    else if (back.halves) piece.behind.splice(-1, 1, ...back.halves);
    else return back;
  }
  return null;
}

/** Each piece of `cycle` is in front of the next. */
function breakCycle(path, cycle, tally) {
  // Between boxes that intersect the order is only a preference, and not worth a cut.
  const weak = cycle.findLast((front, i) => {
    const back = cycle[(i + 1) % cycle.length];
    return front.intersections > MOST_INTERSECTIONS || front.isBehind(back) || !back.isBehind(front);
  });
  for (const plane of weak ? [] : planesThrough(cycle)) {
    const { piece, axis, at } = plane;
    if (piece.crosses(axis, at)) {
      const [far, near] = cut(piece, plane, tally);
      far.behind = [...piece.behind];
      near.behind = [...piece.behind, far];
      piece.halves = [near, far];
      path.length = path.indexOf(piece);
      return;
    }
  }
  path.length = path.indexOf(weak ?? cycle.at(-1)) + 1;
  path.at(-1).behind.pop();
}

/** Best first: a plane that puts a piece's front neighbour behind its back one parts the two. */
function* planesThrough(cycle) {
  for (let i = cycle.length - 1; i >= 0; i--) {
    const front = cycle.at(i - 1), back = cycle[(i + 1) % cycle.length];
    for (const axis of AXES) {
      if (front.endsBy(axis, back.low(axis))) yield { piece: cycle[i], axis, at: front.high(axis) };
    }
  }
  for (let distance = 1; distance < cycle.length; distance++) {
    for (const [i, piece] of cycle.entries()) {
      for (const axis of AXES) yield { piece, axis, at: cycle.at(i - distance).low(axis) };
      for (const axis of AXES) yield { piece, axis, at: cycle.at(i - distance).high(axis) };
    }
  }
}

function cut(piece, { axis, at }, tally) {
  if (++tally.cuts > MOST_CUTS) throw new RangeError(`the cycles need over ${MOST_CUTS} cuts`);
  return piece.cut(axis, at);
}
