// Starts the playground, or says why this browser cannot.

import examples from "@generated/examples.txt";
import load, { start } from "@generated/page.js";
import { fetchText } from "./files.ts";
import { loadEngine } from "./queue.ts";

const LIVE_INTERVAL_MS = 1000;

/** Gives the id of the message that says what went wrong, if anything did. */
async function open(): Promise<string | undefined> {
  if (typeof WebAssembly !== "object") return "no-wasm";
  if (typeof Worker !== "function") return "no-workers";
  try {
    const [course] = await Promise.all([
      fetchText(new URL(ASSET.course, import.meta.url)),
      load({ module_or_path: new URL(ASSET.page, import.meta.url) }),
    ]);
    document.getElementById("splash")?.remove();
    start(course, examples);
    return undefined;
  } catch (error) {
    return error instanceof WebAssembly.CompileError ? "no-wasm" : "no-files";
  }
}

/** `mutarium serve` marks the page as live, and names the course as it stands on disk. */
async function reloadIfCourseChanged(): Promise<void> {
  const name = await fetchText("course-name").catch(() => undefined);
  if (name && !ASSET.course.endsWith(name)) location.reload();
  else setTimeout(() => void reloadIfCourseChanged(), name ? LIVE_INTERVAL_MS : 10 * LIVE_INTERVAL_MS);
}

const message = await open();
if (message) {
  document.getElementById(message)?.removeAttribute("hidden");
} else {
  if (document.documentElement.hasAttribute("data-live")) void reloadIfCourseChanged();
  // The first run reports an engine that fails to load. Without a service worker, which needs a secure
  // context, the site only loses its offline copy.
  await loadEngine()
    .then(() => navigator.serviceWorker.register("offline.js"))
    .catch(() => undefined);
}
