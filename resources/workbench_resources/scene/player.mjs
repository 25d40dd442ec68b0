// The page: its keys, its switches, and a canvas that the draw list is painted on.

import { Scene } from "./scene.mjs";

const TURN_SECONDS = 3;
const SMALLEST_TILE = 48; // In CSS pixels. A scene that would be smaller scrolls with the player.
// Up is up and to the right on screen, so that one key follows a street.
const KEYS = {
  ArrowRight: [1, 0], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowUp: [0, -1],
  KeyD: [1, 0], KeyS: [0, 1], KeyA: [-1, 0], KeyW: [0, -1],
};

const [play, sum, alternate, order, why, source] = ["play", "sum", "alternate", "order", "why", "data"]
  .map((id) => document.getElementById(id));
const canvas = document.querySelector("canvas"), context = canvas.getContext("2d");
const scene = new Scene(JSON.parse(source.textContent));
const images = await Promise.all(scene.atlases.map((src) => new Promise((loaded) => {
  const image = Object.assign(new Image(), { src, onload: () => loaded(image) });
})));
const held = new Set();
let zoom = 1, pointer = null, sinceTurn = 0, before = null;

play.checked = !matchMedia("(prefers-reduced-motion: reduce)").matches;
sum.onchange = () => (alternate.checked = false);
alternate.onchange = () => (sum.checked = false);
addEventListener("keydown", (event) => {
  if (!(event.code in KEYS) || event.ctrlKey || event.metaKey) return;
  held.add(event.code);
  event.preventDefault();
});
addEventListener("keyup", (event) => held.delete(event.code));
addEventListener("blur", () => held.clear());
const fingers = new Map(), zoomBy = (factor) => (zoom = Math.min(Math.max(zoom * factor, 0.2), 6));
canvas.onpointerdown = canvas.onpointermove = (event) => {
  if (!event.buttons) return;
  const before = fingersApart();
  fingers.set(event.pointerId, [event.offsetX * devicePixelRatio, event.offsetY * devicePixelRatio]);
  if (before) zoomBy(fingersApart() / before || 1);
  pointer = fingers.size === 1 ? fingers.get(event.pointerId) : null;
};
canvas.onpointerup = canvas.onpointerleave = (event) => {
  fingers.delete(event.pointerId);
  pointer = null;
};
canvas.onwheel = (event) => {
  zoomBy(0.999 ** event.deltaY);
  event.preventDefault();
};
// Otherwise the browser takes a quick move for a fling, and spends the next tap on stopping it.
canvas.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });

function fingersApart() {
  const [a, b] = fingers.values();
  return b ? Math.hypot(a[0] - b[0], a[1] - b[1]) : 0;
}

function direction() {
  if (!pointer) return [0, 1].map((axis) => Math.sign([...held].reduce((all, key) => all + KEYS[key][axis], 0)));
  const target = context.getTransform().inverse().transformPoint({ x: pointer[0], y: pointer[1] });
  const [x, y] = scene.feetOf(scene.player), { tileWidth, tileHeight } = scene.projection;
  const across = (target.x - x) / tileWidth, down = (target.y - y) / tileHeight;
  return Math.hypot(across, down) < 0.1 ? [0, 0] : [down + across, down - across];
}

/** Shows the whole scene if it fits, and else follows the player. Returns the area on show. */
function aim() {
  const size = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.round(side * devicePixelRatio));
  if (canvas.width !== size[0] || canvas.height !== size[1]) [canvas.width, canvas.height] = size;
  const { bounds } = scene;
  const fit = 0.94 * Math.min(...size.map((side, axis) => side / (bounds[axis + 2] - bounds[axis])));
  const least = (SMALLEST_TILE * devicePixelRatio) / scene.projection.tileWidth;
  const scale = Math.max(fit, least) * zoom;
  const corner = scene.feetOf(scene.player).map((at, axis) => {
    const seen = size[axis] / scale, [low, high] = [bounds[axis], bounds[axis + 2]];
    return seen > high - low ? (low + high - seen) / 2 : Math.min(Math.max(at - seen / 2, low), high - seen);
  });
  context.resetTransform();
  context.clearRect(0, 0, ...size);
  context.setTransform(scale, 0, 0, scale, Math.round(-corner[0] * scale), Math.round(-corner[1] * scale));
  context.imageSmoothingEnabled = scale < 2;
  return [...corner, corner[0] + size[0] / scale, corner[1] + size[1] / scale];
}

function paint(context, drawn) {
  const scale = context.getTransform().a, pixel = 0.5 / scale;
  for (const { frame, x, y, width, height, alpha, clip, object } of drawn) {
    const from = scene.frames[frame];
    // Between whole scales, tiles are drawn a little larger, so that no seam shows.
    const more = object || Number.isInteger(scale) ? 0 : 0.7 / scale;
    context.globalAlpha = alpha;
    if (clip) {
      // A canvas smooths a clip's edge. Made half a pixel larger each way, pieces show no seam.
      const path = new Path2D();
      for (const [dx, dy] of [[pixel, 0], [-pixel, 0], [0, pixel], [0, -pixel]]) {
        for (const outline of clip) outline.forEach(([x, y], i) => path[i ? "lineTo" : "moveTo"](x + dx, y + dy));
      }
      context.save();
      context.clip(path);
    }
    context.drawImage(images[from.atlas], from.x, from.y, from.width, from.height, x - more, y - more, width + 2 * more, height + 2 * more);
    if (clip) context.restore();
  }
}

function frame(now) {
  const seconds = Math.min((now - (before ?? now)) / 1000, 0.1);
  before = now;
  sinceTurn = alternate.checked ? sinceTurn + seconds : 0;
  if (sinceTurn > TURN_SECONDS) [sum.checked, sinceTurn] = [!sum.checked, 0];
  if (play.checked) scene.advance(seconds);
  scene.walk(scene.player, ...direction(), seconds);
  const drawn = scene.drawList(aim(), { exact: !sum.checked });
  const faults = sum.checked ? scene.wrongPairs(drawn) : 0;
  paint(context, drawn);
  const wrongly = `${faults} ${faults === 1 ? "pair is" : "pairs are"} drawn wrongly`;
  const caption = sum.checked ? `x + y order: ${wrongly}` : "Exact order";
  if (order.textContent !== caption) order.textContent = caption;
  why.hidden = !(sum.checked || alternate.checked);
  order.className = sum.checked ? "wrong" : "";
  requestAnimationFrame(frame);
}

Object.assign(window, { scene, paint }); // For the browser's console.
requestAnimationFrame(frame);
