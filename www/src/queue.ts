// Gives requests to one worker in turn, and replaces the worker whenever it cannot be trusted or waited for.

import enginePath from "@generated/engine_bg.wasm";
import workerPath from "@generated/worker.asset.js";
import type { Order, Reply, Request } from "./protocol.ts";

/** Work that nobody wants any more usually ends sooner than a new worker could start. */
const GRACE_MS = 100;

let engine: Promise<WebAssembly.Module> | undefined;
let worker: Worker | undefined;
let lastInLine: Promise<unknown> = Promise.resolve();

export function submit(request: Request, signal?: AbortSignal, hear?: (json: string) => void): Promise<string> {
  const answer = lastInLine.then(async () => {
    const order = { ...request, engine: await loadEngine() };
    signal?.throwIfAborted();
    return perform(order, signal, hear);
  });
  lastInLine = answer.catch(() => undefined);
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal?.reason);
    signal?.addEventListener("abort", abort);
    void answer.then(resolve, reject).finally(() => signal?.removeEventListener("abort", abort));
  });
}

export function loadEngine(): Promise<WebAssembly.Module> {
  engine ??= compileEngine().catch((cause: unknown) => {
    engine = undefined;
    throw new Error("The engine could not be loaded.", { cause });
  });
  return engine;
}

async function compileEngine(): Promise<WebAssembly.Module> {
  const response = await fetch(new URL(enginePath, import.meta.url));
  // Not every static host knows the media type, and streaming insists on it.
  return response.headers.get("Content-Type") === "application/wasm"
    ? WebAssembly.compileStreaming(response)
    : WebAssembly.compile(await response.arrayBuffer());
}

function startWorker(): Worker {
  const address = new URL(workerPath, import.meta.url);
  if (address.origin === location.origin) return new Worker(address);
  // A worker must come from the page's own origin, but may import from another.
  const loader = new Blob([`importScripts(${JSON.stringify(address.href)})`], { type: "text/javascript" });
  return new Worker(URL.createObjectURL(loader));
}

async function perform(order: Order, signal?: AbortSignal, hear?: (json: string) => void): Promise<string> {
  const current = (worker ??= startWorker());
  const finished = new AbortController();
  const untilFinished = { signal: finished.signal };
  try {
    return await new Promise<string>((resolve, reject) => {
      const receive = ({ data }: MessageEvent<Reply>) => {
        if (data.kind === "done") resolve(data.text);
        else if (data.kind === "failed") reject(new Error(data.text));
        else hear?.(data.text);
      };
      current.addEventListener("message", receive, untilFinished);
      current.addEventListener("error", () => reject(new Error("The engine could not be started.")), untilFinished);
      signal?.addEventListener("abort", () => setTimeout(reject, GRACE_MS), untilFinished);
      current.postMessage(order, []);
    });
  } catch (error) {
    current.terminate();
    worker = undefined;
    throw error;
  } finally {
    finished.abort();
  }
}
