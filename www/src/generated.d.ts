// What the build makes, declared here so that the sources can be checked without building.

declare module "@generated/engine.js" {
  export default function load(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  export function assist(source: string, options: string, question: string): string;
  export function test(source: string, options: string): string;
  export function run(source: string, options: string, hear?: (json: string) => void): string;
  /** Replaces the engine's instance by a new one. */
  function restart(): void;
  export { restart as __wbg_reset_state };
}

/** The address of each part that loads on demand, by its name. */
declare module "@generated/parts.js" {
  const addresses: Record<string, URL>;
  export default addresses;
}

declare module "@generated/page.js" {
  export default function load(options: { module_or_path: URL }): Promise<unknown>;
  export function start(content: { course: unknown; firstSnippet: string }): void;
  export class Embed {
    constructor(
      parent: HTMLElement,
      work: object,
      setup: object,
      edited: string | undefined,
      announce: (source: string, result: unknown, goalMet: boolean | null) => void,
    );
    text(): string;
    free(): void;
  }
}

declare module "@generated/gallery.js" {
  const examples: unknown;
  export default examples;
}

/** The first snippet, style sheets, and the names of the parts that are code. */
declare module "@generated/*.txt" {
  const text: string;
  export default text;
}

/**
 * The addresses of the site's files, relative to the bundle. The build writes them in as literals, where a
 * user's own bundler finds them too.
 */
declare const ASSET: Record<"course" | "engine" | "page" | "rustdoc" | "shelf" | "snippet" | "viewer" | "worker", string>;
