// Supplies the engine with its parts. playground/worker/src/lib.rs imports `part`, `packageFile` and `link`.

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
export function link(engine: WebAssembly.ModuleImports): WebAssembly.Instance {
  return new WebAssembly.Instance(fetched("code"), { engine });
}

function section(file: string, name: string): Uint8Array {
  const [bytes] = WebAssembly.Module.customSections(fetched(file), name);
  if (!bytes) throw new Error(file === name ? `The file of the part ${name} holds something else.` : `${file} is no prepared package.`);
  return new Uint8Array(bytes);
}

export function part(name: string): Uint8Array {
  return section(name, name);
}

/** The files of a prepared package are parts too, and their addresses are their names. */
export function packageFile(address: string, name: string): Uint8Array {
  return section(name ? new URL(name, address).href : address, "package");
}
