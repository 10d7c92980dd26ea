// What the build makes, declared here so that the sources can be checked without building.

declare module "@generated/engine.js" {
  export default function load(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  export function test(file: string, source: string, options: string): string;
  export function run(file: string, source: string, options: string, hear?: (json: string) => void): string;
}

declare module "@generated/page.js" {
  export default function load(options: { module_or_path: URL }): Promise<unknown>;
  export function start(content: string): void;
}

declare module "@generated/content.txt" {
  /** The course and the examples, as JSON. */
  const content: string;
  export default content;
}

// Each of these gives the address of its file, relative to the bundle.
declare module "*.wasm" {
  const path: string;
  export default path;
}
declare module "*.asset.js" {
  const path: string;
  export default path;
}
