// Validates a planet's GLB, loads it in three.js and casts the rays that come on standard input.
import { readFileSync } from "node:fs";
import validator from "gltf-validator";
import { Raycaster, Vector3 } from "three";
import { GLTFLoader } from "three/examples/jsm/loaders/GLTFLoader.js";

const bytes = new Uint8Array(readFileSync(process.argv[2]));
const { issues } = await validator.validateBytes(bytes);
const { scene } = await new GLTFLoader().parseAsync(bytes.buffer, "");

const hits = JSON.parse(readFileSync(0)).map(([origin, direction]) => {
  const ray = new Raycaster(new Vector3(...origin), new Vector3(...direction).normalize());
  const [{ object, face, point, normal, uv, uv1 }] = ray.intersectObject(scene);
  const ids = object.geometry.attributes._tile_id;
  return {
    node: object.name,
    tiles: [face.a, face.b, face.c].map((vertex) => ids.getX(vertex)),
    point: point.toArray(),
    facing: normal.normalize().dot(face.normal),
    uv: uv.toArray(),
    uv1: uv1.toArray(),
  };
});
const faults = issues.messages.filter((each) => each.severity < 2);
console.log(JSON.stringify({ faults, nodes: scene.children.map((each) => each.name), hits }));
