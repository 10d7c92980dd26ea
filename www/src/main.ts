// Starts the playground, or says why this browser cannot.

import content from "@generated/content.txt";
import load, { start } from "@generated/page.js";
import pagePath from "@generated/page_bg.wasm";
import { loadEngine } from "./queue.ts";

async function obstacle(): Promise<string | undefined> {
  if (typeof WebAssembly !== "object") return "no-wasm";
  if (typeof Worker !== "function") return "no-workers";
  try {
    await load({ module_or_path: new URL(pagePath, import.meta.url) });
    return undefined;
  } catch (error) {
    return error instanceof WebAssembly.CompileError ? "no-wasm" : "no-files";
  }
}

const message = await obstacle();
if (message) {
  document.getElementById(message)?.removeAttribute("hidden");
} else {
  document.getElementById("splash")?.remove();
  start(content);
  // The first run reports an engine that fails to load. Without a service worker, which needs a secure
  // context, the site only loses its offline copy.
  await loadEngine()
    .then(() => navigator.serviceWorker.register("offline.js"))
    .catch(() => undefined);
}
