/** The lowest corner, and the size along x, y and z. */
export type Box = [x: number, y: number, z: number, w: number, d: number, h: number];

/** Which pictures overlap depends on the ratio of these two lengths in pixels. */
export interface Projection {
  /** The height of a tile's diamond; 15 if left out. */
  tileHeight?: number;
  /** The height of one unit of z; 17 if left out. */
  heightStep?: number;
}

export interface DrawList {
  /** From back to front. A box is cut into several pieces only to break a cycle. */
  pieces: Box[];
  /** For each piece, the index of the box that it came from. */
  owners: number[];
}

/** Throws a `RangeError` for a number that is not finite, or a negative size. */
export function drawList(boxes: Iterable<Iterable<number>>, projection?: Projection): DrawList;

/** Calls `visit` once for each two rectangles that overlap or touch, in about linear time. */
export function forEachOverlap(
  lefts: readonly number[],
  tops: readonly number[],
  rights: readonly number[],
  bottoms: readonly number[],
  visit: (first: number, second: number) => void,
): void;
