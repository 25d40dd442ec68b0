import { Application, Assets, Container, Graphics, Rectangle, Sprite, Texture } from "pixi.js";
import { Scene } from "./scene.mjs";

const scene = await Scene.load("scene.json"), app = new Application(), world = new Container();
await app.init({ resizeTo: window, background: "#dde1e8", roundPixels: true });
document.body.append(app.canvas);
app.stage.addChild(world).scale.set(Math.min(128 / scene.projection.tileWidth, 1));
const atlases = await Promise.all(scene.atlases.map((url) => Assets.load(url)));
const textures = scene.frames.map(({ atlas, x, y, width, height }) => (
  new Texture({ source: atlases[atlas].source, frame: new Rectangle(x, y, width, height) })
));

const held = {}, sprites = [], masks = [];
onkeydown = onkeyup = (event) => (held[event.key] = Number(event.type === "keydown"));
onblur = () => Object.keys(held).forEach((key) => delete held[key]);
const along = (back, on) => (held[on] ?? 0) - (held[back] ?? 0);

app.ticker.add(({ deltaMS }) => {
  scene.advance(deltaMS / 1000);
  scene.walk(scene.player, along("ArrowLeft", "ArrowRight"), along("ArrowUp", "ArrowDown"), deltaMS / 1000);
  world.pivot.set(...scene.feetOf(scene.player));
  world.position.set(innerWidth / 2, innerHeight / 2);
  const [from, to] = [{ x: 0, y: 0 }, { x: innerWidth, y: innerHeight }].map((at) => world.toLocal(at));
  const drawn = scene.drawList([from.x, from.y, to.x, to.y]);
  drawn.forEach(({ frame, x, y, width, height, alpha, clip }, i) => {
    const sprite = (sprites[i] ??= world.addChild(new Sprite()));
    masks[i]?.clear();
    if (clip) masks[i] ??= world.addChild(new Graphics());
    for (const outline of clip ?? []) masks[i].poly(outline.flat()).fill();
    Object.assign(sprite, { texture: textures[frame], x, y, width, height, alpha, mask: clip && masks[i] });
  });
  sprites.forEach((sprite, i) => (sprite.visible = i < drawn.length));
});
Object.assign(window, { scene, app }); // For the browser's console.
