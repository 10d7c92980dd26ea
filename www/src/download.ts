// Downloads a wasm file, and makes sure that it is one.

import { fetchFile } from "./host.ts";

/** A download that brings nothing for this long has failed. */
const SILENCE_MS = 15_000;
/** The start of every wasm file, which alone passes for a whole one. */
const HEADER_BYTES = 8;

/** Rejects with a reason that can follow a colon. `count` hears of each chunk. */
export async function downloadWasm(address: URL | string, signal?: AbortSignal, count?: (bytes: number) => void): Promise<ArrayBuffer> {
  // The browser may have cached a wrong answer, such as the page that some hosts send for any missing file.
  return attempt(address, "default", signal, count).catch(() => attempt(address, "reload", signal, count));
}

async function attempt(address: URL | string, cache: RequestCache, signal?: AbortSignal, count?: (bytes: number) => void): Promise<ArrayBuffer> {
  signal?.throwIfAborted();
  const stopped = new AbortController();
  const stop = () => stopped.abort();
  signal?.addEventListener("abort", stop);
  let silence = setTimeout(stop, SILENCE_MS);
  const watch = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      clearTimeout(silence);
      silence = setTimeout(stop, SILENCE_MS);
      count?.(chunk.length);
      controller.enqueue(chunk);
    },
  });
  const lost = (cause: unknown) => {
    throw new Error(stopped.signal.aborted ? "the server stopped answering" : "the connection failed", { cause });
  };
  try {
    const response = await fetchFile(address, { cache, signal: stopped.signal }).catch(lost);
    if (!response.ok) throw new Error(`the server answered with status ${response.status}`);
    const bytes = await new Response(response.body?.pipeThrough(watch)).arrayBuffer().catch(lost);
    if (bytes.byteLength <= HEADER_BYTES || !WebAssembly.validate(bytes)) {
      throw new Error("the server sent a damaged file, or another one");
    }
    return bytes;
  } finally {
    clearTimeout(silence);
  }
}
