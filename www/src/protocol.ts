// The messages between a page and the engine's worker. Results travel as JSON text.

export interface Request {
  command: "test" | "run";
  file: string;
  source: string;
  options: string;
  streams: boolean;
}

/** The engine comes with each request, so a new worker needs no handshake and compiles nothing. */
export interface Order extends Request {
  engine: WebAssembly.Module;
}

export interface Reply {
  kind: "progress" | "done" | "failed";
  text: string;
}
