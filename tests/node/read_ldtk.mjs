// Prints what Excalibur's strict parser makes of an LDtk project.
import { readFileSync } from "node:fs";

// The engine looks for a browser as it loads.
globalThis.window = globalThis;
const { LdtkProjectMetadata } = await import("@excaliburjs/plugin-ldtk");
console.log(JSON.stringify(LdtkProjectMetadata.parse(JSON.parse(readFileSync(process.argv[2])))));
