// The messages between a page and the engine's worker. Results travel as JSON text.

export interface Request {
  command: "test" | "run" | "assist";
  /** For `assist`, as JSON. */
  question?: string;
  source: string;
  options: string;
  streams: boolean;
}

/** What the names of those parts start with that are files of the shelf. */
export const OF_SHELF = "shelf:";

/** The parts that have been fetched, by name. Each is a module that holds its bytes in a custom section of that name. */
export type Parts = Map<string, WebAssembly.Module>;

/** The engine and its parts come with each request, so a new worker needs no handshake and compiles nothing. */
export interface Order extends Request {
  engine: WebAssembly.Module;
  parts: Parts;
}

export interface Reply {
  /** With `needs`, the text has the names of parts, between spaces. The request is to be made again once they have been fetched. */
  kind: "progress" | "done" | "needs" | "failed";
  text: string;
}
