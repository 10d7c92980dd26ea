// Supplies the engine with its parts. playground/worker/src/lib.rs imports these functions.

import codeParts from "@generated/code-parts.txt";
import { OF_SHELF, type Parts } from "../protocol.ts";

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
export function link(number: number, engine: WebAssembly.ModuleImports): WebAssembly.Instance {
  return new WebAssembly.Instance(fetched(codeParts.split(" ")[number] ?? ""), { engine });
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

export function shelfFile(name: string): Uint8Array {
  return section(OF_SHELF + name, "package");
}

export function awaitShelfFiles(names: string): void {
  const missing = names.split(" ").map((name) => OF_SHELF + name).filter((name) => !parts.has(name));
  if (missing.length > 0) throw new MissingPart(missing.join(" "));
}
