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

export type Point = [number, number];

/** Left, top, right and bottom on screen, where the scene's far corner is at 0, 0. */
export type Area = [left: number, top: number, right: number, bottom: number];

export interface SceneObject {
  id: number;
  name: string;
  type: string;
  /** The name of its sprite, or of its built-in shape. */
  sort: string;
  layer: string;
  group: string;
  properties: Record<string, string | number | boolean>;
  box: Box;
  /** Its front looks along +x, +y, -x or -y. */
  facing: 0 | 1 | 2 | 3;
  /** Eighths of a turn more. */
  veer: -1 | 0 | 1;
  /** 0 is a box; 1 to 4 climb towards +x, +y, -x and -y; 5 and 6 are arches along x and y. */
  form: number;
  /** Zones and flat tiles are not. */
  solid?: boolean;
  /** Its top can be walked on. */
  platform?: boolean;
  hidden?: boolean;
  player?: boolean;
  /** Its box may change between frames. Call `refresh` after changing any other object. */
  moves?: boolean;
  /** Its place in the scene's `looks`, if it is solid. */
  look?: number;
  path?: { speed: number; grounded: boolean; legs: Leg[] };
}

/** A straight stretch of a path's round trip. */
export interface Leg {
  box: Box;
  travel: [number, number, number];
  travelled: number;
  length: number;
  facing: number;
  veer: number;
}

/** A picture in the atlas, and where its corner lies from the point that it is drawn at. */
export interface Frame {
  atlas: number;
  x: number;
  y: number;
  width: number;
  height: number;
  left: number;
  top: number;
}

/** Draw the frame, stretched to this rectangle of the screen. Entries are reused: change none. */
export interface Entry {
  frame: number;
  x: number;
  y: number;
  width: number;
  height: number;
  alpha: number;
  /** Convex outlines on screen, outside which nothing is drawn. Most entries have none. */
  clip: Point[][] | null;
  /** The piece of an object or a raised tile that it shows. The floor and shadows have none. */
  box?: Box;
  object?: SceneObject;
  tile?: Point;
}

export class Scene {
  /** Fetches `scene.json`, and makes the addresses of its atlases whole. */
  static load(url: string | URL): Promise<Scene>;
  /** Takes the parsed `scene.json`, and changes its objects as they move. */
  constructor(data: object);

  readonly width: number;
  readonly depth: number;
  /** In pixels of the atlas. */
  readonly projection: { tileWidth: number; tileHeight: number; heightStep: number };
  readonly bounds: Area;
  readonly atlases: string[];
  readonly frames: Frame[];
  readonly materials: { name: string; walkable: boolean }[];
  /** Each is indexed `[y][x]`. Materials count from 1, and 0 is no ground. */
  readonly ground: Record<"materials" | "feet" | "tops" | "ramps" | "walkable", number[][]>;
  objects: SceneObject[];
  player: SceneObject;
  seconds: number;
  /** How high a figure climbs, how far it drops, and how many tiles it walks in a second. */
  step: number;
  longestDrop: number;
  speed: number;

  find(name: string): SceneObject | undefined;
  /** Call it after adding or removing an object, or changing one that does not have `moves`. */
  refresh(): void;
  toScreen(x: number, y: number, z: number): Point;
  /** The point at height `z` that is seen at a point of the screen. */
  toGround(across: number, down: number, z?: number): Point;
  /** Where the middle of an object's footprint is on screen. */
  feetOf(object: SceneObject): Point;

  /** The height of the ground at a point, without what stands on it. */
  groundHeight(x: number, y: number): number;
  /** The z at which a box stands: on the ground, or on a platform that is at most a step up. */
  footing(box: Box): number;
  /** The solid objects on show that a box is inside. */
  collisions(box: Box): SceneObject[];
  /** Takes an object that has `moves` a short stride to a box, at the right height, if it can go. */
  stand(object: SceneObject, box: Box): boolean;
  /** Turns an object to look along a direction, if there is room. */
  face(object: SceneObject, dx: number, dy: number): void;
  /** Walks an object along a direction, with collisions. It leaves its path. 0, 0 stands still. */
  walk(object: SceneObject, dx: number, dy: number, seconds: number, speed?: number): void;
  /** Lets time pass: paths and animations play. */
  advance(seconds: number): void;

  /** The frame that an object shows now, by its facing and its stride. */
  frameOf(object: SceneObject): number;
  /**
   * What reaches into an area, from back to front. What hides `reveal`, by default the player, is
   * translucent. Without `exact`, the order is that of x + y.
   */
  drawList(area?: Area, options?: { reveal?: SceneObject | null; exact?: boolean }): Entry[];
  /** How many pairs of a draw list are the wrong way round. */
  wrongPairs(drawn: Entry[]): number;
}
