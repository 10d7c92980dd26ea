// Editing for long leaves nothing behind in the page.

import { expect, type Page } from "@playwright/test";
import { PARTY, test, visit, writeInTurn } from "./support.ts";

const EDITS = 250;
/** Long enough that a copy which is kept for each edit would show. */
const PADDING = `// ${"padding ".repeat(9)}\n`.repeat(100);

/** Many rows of mutants, so that a little which is kept for each row would show. */
const UNTESTED = Array.from({ length: 12 }, (_, index) => `pub fn f${index}(a: u8) -> bool { a + 1 < a * 2 }\n`).join("");
/** By turns with no mutant that escapes, and with many. */
const TEXTS = Array.from(
  { length: EDITS },
  (_, round) => `${round % 2 === 0 ? PARTY.replace("(11)", "(10)") : PARTY + UNTESTED}${PADDING}// ${round}`,
);

declare global {
  var pageMemory: WebAssembly.Memory | undefined;
}

/** Runs in the page, whose own wasm is the only one that its thread instantiates. */
function watchWasm(): void {
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = async (...given) => {
    const made = await instantiate(...given);
    if (made.instance.exports.memory instanceof WebAssembly.Memory) globalThis.pageMemory = made.instance.exports.memory;
    return made;
  };
}

async function held(page: Page): Promise<Record<"nodes" | "listeners" | "heap" | "wasm", number>> {
  // The edits open and close a mutant by turns, and each count must find the same on the screen.
  await page.evaluate(() => document.querySelector<HTMLElement>(".mutant > [aria-expanded=true]")?.click());
  await expect(page.locator(".detail")).toHaveCount(0);
  const session = await page.context().newCDPSession(page);
  // What Rust holds for a collected object is freed by a finaliser, and may free more in its turn.
  for (let round = 0; round < 3; round++) await session.send("HeapProfiler.collectGarbage");
  const { nodes, jsEventListeners: listeners } = await session.send("Memory.getDOMCounters");
  const { usedSize: heap } = await session.send("Runtime.getHeapUsage");
  return { nodes, listeners, heap, wasm: await page.evaluate(() => pageMemory?.buffer.byteLength ?? NaN) };
}

test("the page's memory stops growing within 500 edits", async ({ page, site }) => {
  test.slow();
  await page.addInitScript(watchWasm);
  await visit(page, site.url);
  await writeInTurn(page, TEXTS, [".triumph", ".mutant"]);
  const before = await held(page);
  await writeInTurn(page, TEXTS, [".triumph", ".mutant"]);
  const after = await held(page);

  // Each margin is well under one item, or one copy of the text, for each edit.
  const margins = { nodes: EDITS / 5, listeners: EDITS / 25, heap: (EDITS * PADDING.length) / 4, wasm: 2 ** 17 };
  for (const kind of ["nodes", "listeners", "heap", "wasm"] as const) {
    expect(after[kind] - before[kind], kind).toBeLessThanOrEqual(margins[kind]);
  }
});
