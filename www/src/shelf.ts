// Fetches the files of the shelf, and keeps them for use offline.

import { downloadWasm } from "./download.ts";
import { fetchFile } from "./host.ts";

/** publish/src/shelf.rs has this name too. */
const MAIN_FILE = "package.wasm";

const LIST = new URL(ASSET.shelf, import.meta.url);
let addresses: Record<string, string> | undefined;

/** Without a name, the package's main file. */
export async function downloadFromShelf(name: string, signal: AbortSignal, count: (bytes: number) => void): Promise<ArrayBuffer> {
  addresses ??= await (await fetchFile(LIST, { signal })).json();
  const listed = addresses?.[name || MAIN_FILE];
  if (!listed) throw new Error("this copy of mutarium was written without it. `mutarium export --crates` names the crates to carry");
  const address = new URL(listed, LIST);
  const bytes = await downloadWasm(address, signal, count);
  // The service worker answers from any cache. It may not be running yet, so the file is put there from here.
  keep(address, bytes).catch(() => undefined);
  return bytes;
}

async function keep(address: URL, bytes: ArrayBuffer): Promise<void> {
  if (address.origin !== origin) return;
  const cache = await caches.open("mutarium shelf");
  // A file of an earlier release has the same name up to its hash.
  const stem = address.href.replace(/-\w+\.wasm$/, "-");
  const current = new Set(Object.values(addresses ?? {}).map((listed) => new URL(listed, LIST).href));
  const outdated = (await cache.keys()).filter(({ url }) => url.startsWith(stem) && !current.has(url));
  await Promise.all([cache.put(address, new Response(bytes)), ...outdated.map((request) => cache.delete(request))]);
}
