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
