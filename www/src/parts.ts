// Fetches the parts of the engine that load on demand and the files of prepared packages, and keeps them for every worker to come.

import addresses from "@generated/parts.js";
import { downloadWasm } from "./download.ts";
import { messageOf } from "./errors.ts";
import { OF_SHELF, type Parts } from "./protocol.ts";
import { downloadFromShelf } from "./shelf.ts";

interface Download {
  done: Promise<void>;
  cancel: AbortController;
  /** How many calls wait for it. */
  waiting: number;
  bytes: number;
}

export const loadedParts: Parts = new Map();
const downloads = new Map<string, Download>();

/** Calls share one download. It ends when all of them are aborted, so that a later call does not join one that is stuck. */
export async function loadPart(name: string, signal?: AbortSignal): Promise<void> {
  signal?.throwIfAborted();
  if (loadedParts.has(name)) return;
  const download = downloads.get(name) ?? startDownload(name);
  downloads.set(name, download);
  download.waiting += 1;
  const settled = new AbortController();
  try {
    await new Promise((resolve, reject) => {
      signal?.addEventListener("abort", () => reject(signal.reason), { signal: settled.signal });
      download.done.then(resolve, reject);
    });
  } finally {
    settled.abort();
    download.waiting -= 1;
    if (download.waiting === 0) {
      downloads.delete(name);
      download.cancel.abort();
    }
  }
}

export async function loadAllParts(): Promise<void> {
  await Promise.all(Object.keys(addresses).map((name) => loadPart(name)));
}

/** The names of the shelf's crates that are on their way, and how many bytes of them have come. */
export function shelfProgress(): { crates: string[]; bytes: number } {
  const loading = [...downloads].filter(([name]) => name.startsWith(OF_SHELF));
  return { crates: [...new Set(loading.map(([name]) => crateOf(name)))], bytes: loading.reduce((sum, [, { bytes }]) => sum + bytes, 0) };
}

function crateOf(name: string): string {
  return /:(\w+)/.exec(name)?.[1] ?? "the shelf";
}

function startDownload(name: string): Download {
  const [own, isOfShelf] = [addresses[name], name.startsWith(OF_SHELF)];
  const what = own ? `a part of mutarium (${name})` : isOfShelf ? `a crate (${crateOf(name)})` : `a prepared package (${name})`;
  const cancel = new AbortController();
  const count = (bytes: number) => void (download.bytes += bytes);
  const coming = isOfShelf ? downloadFromShelf(name.slice(OF_SHELF.length), cancel.signal, count) : downloadWasm(own ?? name, cancel.signal);
  const done = coming.then(
    async (bytes) => void loadedParts.set(name, await WebAssembly.compile(bytes)),
    (cause: unknown) => {
      throw new Error(`This code needs ${what} that could not be loaded: ${messageOf(cause)}.`, { cause });
    },
  );
  const download: Download = { done, cancel, waiting: 0, bytes: 0 };
  return download;
}
