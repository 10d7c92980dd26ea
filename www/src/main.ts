// Starts the playground, or says why this browser cannot.

import firstSnippet from "@generated/first-snippet.txt";
import load, { start } from "@generated/page.js";
import { fetchText } from "./files.ts";
import { keepFocus } from "./focus.ts";
import { later } from "./later.ts";
import { loadAllParts } from "./parts.ts";
import { loadEngine } from "./queue.ts";
import { pause, runsEnded } from "./runs.ts";
import { isBrowserTooOld } from "./support.ts";

const LIVE_INTERVAL_MS = 1000;
/** From the first verdicts to fetching the offline copy. */
const BREATH_MS = 1000;

/** Gives the id of the message that says what went wrong, if anything did. */
async function open(): Promise<string | undefined> {
  if (isBrowserTooOld()) return "too-old";
  if (typeof WebAssembly !== "object") return "no-wasm";
  if (typeof Worker !== "function") return "no-workers";
  // The page's own files have had a head start, from the links in its HTML. The first run reports an engine that fails to load.
  loadEngine().catch(() => undefined);
  try {
    const [course] = await Promise.all([
      fetchText(new URL(ASSET.course, import.meta.url)),
      load({ module_or_path: new URL(ASSET.page, import.meta.url) }),
    ]);
    later.gallery = () => import("@generated/gallery.js");
    later.folders = () => import("./folders.ts");
    later.extras = loadEngine().then(() => pause(0)).then(runsEnded).then(() => import("./editor/extras.ts"));
    // Without them, the editor is only plainer.
    later.extras.catch(() => undefined);
    document.getElementById("splash")?.remove();
    start({ course: JSON.parse(course), firstSnippet });
    keepFocus(document.body);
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

/** The copy holds files that the first verdicts do not need, so it waits for those. */
async function keepOffline(): Promise<void> {
  await loadEngine();
  await runsEnded();
  await pause(BREATH_MS);
  try {
    await navigator.serviceWorker.register("offline.js");
  } catch {
    // A service worker needs a secure context. Without one, at least this tab can outlive its server.
    await Promise.all([loadAllParts(), later.folders?.(), later.gallery?.()]);
  }
}

const message = await open();
if (message) {
  document.getElementById(message)?.removeAttribute("hidden");
} else {
  if (document.documentElement.hasAttribute("data-live")) void reloadIfCourseChanged();
  // If this fails, the site only loses its offline copy.
  keepOffline().catch(() => undefined);
}
