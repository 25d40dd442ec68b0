// The exact order in which to draw isometric boxes. It has no dependency: copy it into your game.
// From Level Workbench, under the MIT licence.
//
//   import { drawList } from "./town.sort.mjs";
//   const { pieces, owners } = drawList([[0, 1, 0, 4, 1, 1], [3, 0, 0, 2, 1, 1]]);
//   pieces.forEach((piece, i) => draw(sprites[owners[i]], piece));
//
// A box is [x, y, z, w, d, h]. On screen x runs down to the right, y down to the left, and z up.
// A is behind B when their pictures overlap and A is wholly on the far side along one axis.
// Boxes that hide each other in a ring have no order, so one is cut. To draw such a piece, clip
// the box's art to the piece's outline.

const TOLERANCE = 1e-6; // Boxes that overlap by less than this only touch.
const AXES = [2, 0, 1];
const MOST_CUTS = 100000;
const MOST_INTERSECTIONS = 8;
const TIGHT_PAIRS_A_BOX = 24;

/** The pieces from back to front, and for each the index of the box that it came from. */
export function drawList(boxes, { tileHeight = 15, heightStep = 17 } = {}) {
  const rise = heightStep / tileHeight;
  if (!(rise > 0 && rise < Infinity)) throw new RangeError("a projection's lengths must be above 0");
  const whole = byFarCorner(Array.from(boxes, (box, row) => new Piece(row, checked(box, row), rise)));
  let drawn = inOrder(relate(whole));
  if (drawn.length < whole.length) drawn = steadied(withoutCycles(whole, { cuts: 0 }));
  return { pieces: drawn.map((piece) => piece.box), owners: drawn.map((piece) => piece.owner) };
}

function checked([x, y, z, w, d, h], row) {
  const box = [x, y, z, w, d, h];
  if (box.every(Number.isFinite) && w >= 0 && d >= 0 && h >= 0) return box;
  throw new RangeError(`box ${row} must be six finite numbers, with no negative size`);
}

class Piece {
  constructor(owner, box, rise) {
    const [x, y, z, w, d, h] = box;
    this.owner = owner;
    this.box = box;
    this.rise = rise;
    this.depth = x + y + z * rise;
    // The picture is a hexagon: a span in each of x - y, x - z and y - z.
    const bottom = z * rise, top = (z + h) * rise;
    this.spans = [x - (y + d), x + w - y, x - top, x + w - bottom, y - top, y + d - bottom];
    this.index = 0;
    this.behind = []; // The pieces to draw before this one.
  }

  low(axis) { return this.box[axis]; }
  high(axis) { return this.box[axis] + this.box[axis + 3]; }
  endsBy(axis, at) { return this.high(axis) - TOLERANCE <= at; }
  crosses(axis, at) { return this.low(axis) + TOLERANCE < at && !this.endsBy(axis, at); }

  isBehind({ box }) {
    return this.endsBy(0, box[0]) || this.endsBy(1, box[1]) || this.endsBy(2, box[2]);
  }

  intersects(other) { return this.isBehind(other) === other.isBehind(this); }

  overlaps({ spans }) {
    for (let i = 0; i < 6; i += 2) {
      if (this.spans[i] >= spans[i + 1] - TOLERANCE) return false;
      if (spans[i] >= this.spans[i + 1] - TOLERANCE) return false;
    }
    return true;
  }

  /** The far half and the near half. */
  cut(axis, at) {
    const far = [...this.box], near = [...this.box];
    far[axis + 3] = at - this.low(axis);
    near[axis] = at;
    near[axis + 3] = this.high(axis) - at;
    return [far, near].map((box) => new Piece(this.owner, box, this.rise));
  }
}

const byFarCorner = (pieces) => pieces.sort((a, b) => a.depth - b.depth || a.owner - b.owner);

/** Fills in `index` and `behind`. Of two pieces that intersect, the earlier counts as behind. */
function relate(pieces) {
  pieces.forEach((piece, index) => {
    piece.index = index;
    piece.behind = [];
  });
  const rectangles = pieces.map(({ spans: s }) => [s[0], s[2] + s[4], s[1], s[3] + s[5]]);
  forEachOverlap(rectangles, (i, j) => {
    const early = pieces[Math.min(i, j)], late = pieces[Math.max(i, j)];
    if (!early.overlaps(late)) return;
    if (late.isBehind(early) && !early.isBehind(late)) early.behind.push(late);
    else late.behind.push(early);
  });
  return pieces;
}

/** Calls `visit(i, j)` once for each two [left, top, right, bottom] that overlap or touch. */
export function forEachOverlap(rectangles, visit) {
  // The screen is cut into upright strips about a rectangle wide, and each is swept downwards.
  const lefts = Float64Array.from(rectangles.map((each) => each[0])).sort();
  const starts = rectangles.map((each) => countUpTo(lefts, each[0]));
  const ends = rectangles.map((each) => countUpTo(lefts, each[2]));
  const width = 1 + ends.reduce((sum, end, i) => sum + end - starts[i], 0) / rectangles.length;
  const homes = starts.map((start) => Math.floor(start / width));
  const strips = [];
  homes.forEach((home, i) => {
    for (let strip = home; strip <= ends[i] / width; strip++) (strips[strip] ??= []).push(i);
  });
  strips.forEach((members, strip) => {
    members.sort((i, j) => rectangles[i][1] - rectangles[j][1]);
    members.forEach((i, place) => {
      const [left, , right, bottom] = rectangles[i];
      for (let next = place + 1; next < members.length; next++) {
        const j = members[next], other = rectangles[j];
        if (other[1] > bottom) break;
        const firstMeeting = Math.max(homes[i], homes[j]) === strip;
        if (firstMeeting && other[0] <= right && left <= other[2]) visit(i, j);
      }
    });
  });
}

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
 * Each piece keeps its place, unless something behind it comes later and it has to follow that.
 * Pieces in a cycle, or behind one, are left out.
 */
function inOrder(pieces) {
  const hiders = new Int32Array(pieces.length);
  for (const piece of pieces) for (const back of piece.behind) hiders[back.index]++;
  const frontFirst = pieces.filter((piece) => !hiders[piece.index]);
  for (const piece of frontFirst) {
    for (const back of piece.behind) if (!--hiders[back.index]) frontFirst.push(back);
  }
  const places = new Float64Array(pieces.length);
  for (const { index, behind } of frontFirst.reverse()) {
    places[index] = index * (pieces.length + 1);
    for (const back of behind) places[index] = Math.max(places[index], places[back.index] + 1);
  }
  const placed = pieces.filter((piece) => !hiders[piece.index]);
  return placed.sort((a, b) => places[a.index] - places[b.index]);
}

/** From any right order to the steady one, so that a cycle does not upset distant boxes. */
function steadied(drawn) {
  drawn.forEach((piece, turn) => (piece.turn = turn));
  const pieces = relate(byFarCorner(drawn));
  for (const piece of pieces) piece.behind = piece.behind.filter((back) => back.turn < piece.turn);
  return inOrder(pieces);
}

// The rest of the file breaks cycles. It runs only if there is one.

function withoutCycles(pieces, tally) {
  return knotsOf(pieces).flatMap((knot) => {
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
    return sides ? sides.flatMap((side) => withoutCycles(relate(side), tally)) : untied(knot, tally);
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
