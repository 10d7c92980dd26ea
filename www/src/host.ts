// Gives the engine its files and its worker, in a page and in Node.js alike.

/** What the queue needs of a worker. */
export interface EngineWorker extends Pick<Worker, "addEventListener"> {
  postMessage(message: unknown, transfer: []): void;
  terminate(): void;
}

interface Thread {
  on(event: "message" | "error", listener: (value: unknown) => void): void;
  postMessage(message: unknown, transfer: []): void;
  terminate(): Promise<unknown>;
  unref(): void;
}

interface NodeProcess {
  getBuiltinModule(name: "fs/promises"): { readFile(address: URL): Promise<Uint8Array<ArrayBuffer>> };
  getBuiltinModule(name: "worker_threads"): { Worker: new (code: string, options: object) => Thread };
}

// Node's modules are not imported, since a user's bundler would look for them.
const { process }: { process?: NodeProcess; fetch: unknown } = globalThis;

/** Makes a thread look like a worker to the script at the address that it is given. */
const THREAD_START = `
  const { parentPort, workerData } = require("worker_threads");
  globalThis.location = new URL(workerData);
  globalThis.postMessage = (message) => parentPort.postMessage(message);
  globalThis.addEventListener = (type, listener) => parentPort.addEventListener(type, listener);
  require("vm").runInThisContext(require("fs").readFileSync(location, "utf8"));`;

/** Node, where it has loaded this module from disk. */
function nodeFor(address: URL | string): NodeProcess | undefined {
  return String(address).startsWith("file:") && process?.getBuiltinModule ? process : undefined;
}

export async function fetchFile(address: URL | string, options?: RequestInit): Promise<Response> {
  const node = nodeFor(address);
  return node ? new Response(await node.getBuiltinModule("fs/promises").readFile(new URL(address))) : fetch(address, options);
}

export function startWorker(address: URL): EngineWorker {
  const node = nodeFor(address);
  if (node) return startThread(node, address);
  // A sandboxed frame has an address, but no origin.
  if (address.origin === origin && origin !== "null") return new Worker(address);
  // A worker must come from the page's own origin, but may import from another.
  const loader = new Blob([`importScripts(${JSON.stringify(address.href)})`], { type: "text/javascript" });
  return new Worker(URL.createObjectURL(loader));
}

function startThread(node: NodeProcess, address: URL): EngineWorker {
  const threads = node.getBuiltinModule("worker_threads");
  const thread = new threads.Worker(THREAD_START, { eval: true, workerData: address.href, execArgv: [] });
  const events = new EventTarget();
  thread.on("message", (data) => events.dispatchEvent(new MessageEvent("message", { data })));
  thread.on("error", () => events.dispatchEvent(new Event("error")));
  // An idle thread lets the program end. While it works, the queue's timer keeps the program alive.
  thread.unref();
  return {
    addEventListener: events.addEventListener.bind(events),
    postMessage: (message) => thread.postMessage(message, []),
    terminate: () => void thread.terminate(),
  };
}
