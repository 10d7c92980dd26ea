// Works Chromium for `cargo xtask bench`, which decides what to measure. Each line of input names an action and its
// arguments in JSON, and is answered by one line.

import { createInterface } from "node:readline";
import { brotliCompressSync } from "node:zlib";
import { chromium, type Locator } from "@playwright/test";
import { button, editor, score, startHost, survivors, write, writeInTurn } from "../tests/browser/support.ts";
import type * as Module from "../www/src/mutarium.ts";

/** The stage that the engine began or returned to, and when. */
type Mark = [stage: string, ms: number];

declare global {
  var mutarium: typeof Module;
  var marks: Mark[] | undefined;
  var memories: WeakRef<WebAssembly.Memory>[] | undefined;
  interface Performance {
    measureUserAgentSpecificMemory(): Promise<{ breakdown: { bytes: number; attribution: { scope: string }[] }[] }>;
  }
}

interface Timed {
  ms: number;
  /** Whether the snippet was refused, or one of its tests did not pass. */
  stopped: boolean;
  marks: Mark[];
}

interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  dur?: number;
  tdur?: number;
  args?: { name?: string };
}

const PATIENCE_MS = 120_000;
const SETTLED = '.results[aria-busy="false"]';

// Only an isolated page may measure its memory.
const host = await startHost({ "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" });
host.folder = process.argv[2] ?? host.folder;
const browser = await chromium.launch({
  executablePath: process.env.MUTARIUM_CHROMIUM,
  args: ["--enable-blink-features=ForceEagerMeasureMemory"],
});
let page = await browser.newPage();

async function startAfresh(serviceWorkers: "allow" | "block" = "allow"): Promise<void> {
  await page.close();
  page = await browser.newPage({ viewport: { width: 1400, height: 900 }, serviceWorkers });
  page.setDefaultTimeout(PATIENCE_MS);
}

/** The stages since the last call, which the worker announces through `console.timeStamp`. */
async function takeMarks(): Promise<Mark[]> {
  const workers = page.workers().map((worker) =>
    worker.evaluate(() => {
      console.timeStamp = (stage = "") => globalThis.marks?.push([stage, performance.now()]);
      return (globalThis.marks ??= []).splice(0);
    }),
  );
  return (await Promise.all(workers))[0] ?? [];
}

/** From the `event` that `gesture` causes to the frame in which `selector` has newly come to match. */
async function untilShown(target: Locator, event: string, gesture: () => Promise<void>, selector: string): Promise<Timed> {
  await takeMarks();
  const watch = await target.evaluateHandle((element, [kind, wanted]) => {
    const root = element.closest("body") ?? element.getRootNode();
    if (!(root instanceof Element || root instanceof ShadowRoot)) throw new Error("the element is detached");
    let [start, wasAbsent] = [NaN, !root.querySelector(wanted)];
    root.addEventListener(kind, () => (start = performance.now()), { capture: true, once: true });
    const shown = new Promise<{ ms: number; stopped: boolean }>((resolve) => {
      const finish = () => resolve({ ms: performance.now() - start, stopped: root.querySelector(".findings[inert]") !== null });
      new MutationObserver((_, observer) => {
        if (!root.querySelector(wanted)) wasAbsent = true;
        else if (wasAbsent) {
          observer.disconnect();
          requestAnimationFrame(() => setTimeout(finish));
        }
      }).observe(root, { subtree: true, childList: true, attributes: true });
    });
    return { shown };
  }, [event, selector] as const);
  await gesture();
  const timed = await watch.evaluate(({ shown }) => shown);
  await watch.dispose();
  return { ...timed, marks: await takeMarks() };
}

/** Runs in a page or a worker. The browser's own measure leaves wasm memories out, so each is noted when it is read. */
function wasmBytes(): number {
  if (!globalThis.memories) {
    const original: object = Object.create(null, Object.getOwnPropertyDescriptors(WebAssembly.Memory.prototype));
    const seen = new WeakSet<WebAssembly.Memory>();
    Object.defineProperty(WebAssembly.Memory.prototype, "buffer", {
      get(this: WebAssembly.Memory): unknown {
        if (!seen.has(this)) globalThis.memories?.push(new WeakRef(this));
        seen.add(this);
        return Reflect.get(original, "buffer", this);
      },
    });
  }
  globalThis.memories = globalThis.memories?.filter((memory) => memory.deref()) ?? [];
  return globalThis.memories.reduce((sum, memory) => sum + (memory.deref()?.buffer.byteLength ?? 0), 0);
}

const actions = {
  /** Opens an address as a first visitor, and gives the time to its first verdicts and the files asked for by then. */
  async visit(address: string): Promise<{ ms: number; files: string[] }> {
    await startAfresh();
    const files: string[] = [];
    page.context().on("request", (request) => files.push(request.url().replace(host.url, "")));
    await page.goto(host.url + address, { waitUntil: "commit" });
    await score(page).waitFor();
    const asked = [...files];
    return { ms: await page.evaluate(() => performance.now()), files: asked };
  },

  async brotliBytes(file: string): Promise<number> {
    const response = await fetch(host.url + file);
    return brotliCompressSync(await response.arrayBuffer()).length;
  },

  /** Whether `selector` appears while the engine's download hangs. */
  async showsWithoutEngine(address: string, selector: string): Promise<boolean> {
    await startAfresh();
    await page.context().route("**/engine-*.wasm", () => undefined);
    await page.goto(host.url + address, { waitUntil: "commit" });
    return page.locator(selector).first().waitFor({ timeout: 15_000 }).then(() => true, () => false);
  },

  async open(address: string): Promise<void> {
    await startAfresh();
    await page.goto(host.url + address);
  },

  /** Opens an address so that `memory` can be asked. Each script starts by watching for wasm memories. */
  async openWatched(address: string): Promise<void> {
    await startAfresh("block");
    await page.context().route("**/*.js", async (route) => {
      const response = await route.fetch();
      await route.fulfill({ response, body: `(${String(wasmBytes)})();${await response.text()}` });
    });
    await page.goto(host.url + address);
  },

  async call(command: "test" | "run", source: string, options: Module.RunOptions): Promise<Timed> {
    await takeMarks();
    const timed = await page.evaluate(async (call) => {
      const start = performance.now();
      const result = await mutarium[call.command](call.source, call.options);
      const ms = performance.now() - start;
      if ("files" in result) return { ms, stopped: false };
      const isRefused = result.diagnostics.some(({ level }) => level !== "warning");
      return { ms, stopped: isRefused || result.tests.some(({ outcome }) => outcome !== "passed" && outcome !== "ignored") };
    }, { command, source, options });
    return { ...timed, marks: await takeMarks() };
  },

  async paste(source: string, until = SETTLED): Promise<Timed> {
    await page.locator(SETTLED).waitFor();
    return untilShown(editor(page), "paste", () => write(page, source), until);
  },

  async pasteInTurn(sources: string[]): Promise<void> {
    await writeInTurn(page, sources, [SETTLED]);
  },

  /** Nothing, where there is no survivor. */
  async explainSurvivor(): Promise<Timed | undefined> {
    const survivor = survivors(page).first();
    if ((await survivor.count()) === 0) return undefined;
    const timed = await untilShown(survivor, "click", () => survivor.click(), ".why [aria-live] > :not(.aside)");
    await survivor.click();
    return timed;
  },

  async download(name: string): Promise<Timed> {
    const start = performance.now();
    await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
    return { ms: performance.now() - start, stopped: false, marks: [] };
  },

  async click(name: string): Promise<void> {
    await button(page, name).click();
  },

  async chooseSetting(label: string, option: string): Promise<void> {
    await button(page, "Settings").click();
    await page.getByLabel(label).selectOption({ label: option });
    await page.keyboard.press("Escape");
  },

  /** Types each burst at the end of the editor, waits for its verdicts, and gives the longest task of the page's thread:
   * by the clock, and by the processor's time. */
  async type(bursts: string[], keyMs: number): Promise<number[]> {
    await editor(page).press("ControlOrMeta+End");
    await browser.startTracing(page, { categories: ["toplevel"] });
    for (const burst of bursts) {
      await page.keyboard.type(burst, { delay: keyMs });
      await page.locator(SETTLED).waitFor();
    }
    const { traceEvents }: { traceEvents: TraceEvent[] } = JSON.parse(String(await browser.stopTracing()));
    const threads = traceEvents.filter(({ name, args }) => name === "thread_name" && args?.name === "CrRendererMain");
    const tasks = traceEvents.filter((event) => threads.some(({ pid, tid }) => event.pid === pid && event.tid === tid));
    return (["dur", "tdur"] as const).map((time) => tasks.reduce((most, task) => Math.max(most, task[time] ?? 0), 0) / 1000);
  },

  /** The bytes that are left after a garbage collection, and the ids of the processes that hold pages. */
  async memory(): Promise<{ heaps: number[]; wasm: number[]; processes: number[] }> {
    const { breakdown } = await page.evaluate(() => performance.measureUserAgentSpecificMemory());
    const bytes = { page: 0, workers: 0 };
    for (const part of breakdown) {
      bytes[part.attribution.some(({ scope }) => scope.includes("Worker")) ? "workers" : "page"] += part.bytes;
    }
    const inWorkers = await Promise.all(page.workers().map((worker) => worker.evaluate(wasmBytes)));
    const wasm = [await page.evaluate(wasmBytes), inWorkers.reduce((sum, each) => sum + each, 0)];
    const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
    const processes = processInfo.filter(({ type }) => type === "renderer").map(({ id }) => id);
    return { heaps: [bytes.page, bytes.workers], wasm, processes };
  },
};

for await (const line of createInterface(process.stdin)) {
  const [name, values]: [keyof typeof actions, unknown[]] = JSON.parse(line);
  console.log(JSON.stringify((await Reflect.apply(actions[name], actions, values)) ?? null));
}
await browser.close();
host.stop();
