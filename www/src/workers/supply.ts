// Supplies the engine with its parts. playground/worker/src/lib.rs imports `part` and `link`.

import type { Parts } from "../protocol.ts";

/** Thrown through the engine, which cannot wait for a download. */
export class MissingPart extends Error {}

let parts: Parts = new Map();

export function supply(loaded: Parts): void {
  parts = loaded;
}

function fetched(name: string): WebAssembly.Module {
  const module = parts.get(name);
  if (!module) throw new MissingPart(name);
  return module;
}

/** Making an instance of the engine's rarer code puts its functions in the engine's table. */
export function link(engine: WebAssembly.ModuleImports): void {
  void new WebAssembly.Instance(fetched("code"), { engine });
}

export function part(name: string): Uint8Array {
  const [bytes] = WebAssembly.Module.customSections(fetched(name), name);
  if (!bytes) throw new Error(`The file of the part ${name} holds something else.`);
  return new Uint8Array(bytes);
}
