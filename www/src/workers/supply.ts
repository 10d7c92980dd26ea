// Supplies the engine with its parts. playground/worker/src/lib.rs imports `part`.

import type { Parts } from "../protocol.ts";

/** Thrown through the engine, which cannot wait for a download. */
export class MissingPart extends Error {}

let parts: Parts = new Map();

export function supply(loaded: Parts): void {
  parts = loaded;
}

export function part(name: string): Uint8Array {
  const module = parts.get(name);
  if (!module) throw new MissingPart(name);
  const [bytes] = WebAssembly.Module.customSections(module, name);
  if (!bytes) throw new Error(`The file of the part ${name} holds something else.`);
  return new Uint8Array(bytes);
}
