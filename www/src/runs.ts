// Paces the page's runs, and hands their results to its Rust without holding up the keyboard.

import { messageOf } from "./errors.ts";
import { type Report, run, type RunOptions } from "./mutarium.ts";
import { shelfProgress } from "./parts.ts";

type Kind = "slow" | "loading" | "mutant" | "partial" | "mutated" | "stopped" | "failed";

/** playground/page/src/engine.rs hears these. `answer` is the whole outcome where `value` is a part of it, and for a mutant its file. */
type Hear = (kind: Kind, value?: unknown, answer?: unknown) => void;

/** A run that lasts this long shows its progress. */
const SLOW_MS = 400;
/** Half-typed words come and go within this, so no error shows sooner, and no run waits longer. */
const TYPING_PAUSE_MS = 120;
/** An open survivor is explained anew after each run. That would hold up the next keystroke's, so it waits this long. */
const LULL_MS = 400;
/** A run that is over this soon ends before the next keystroke. */
const QUICK_MS = 60;
/** The longest that reading a report keeps the page's thread at a stretch. */
const SLICE_MS = 8;
/** A report with more mutants has taken a while to parse, and will take a while to show. */
const FEW_MUTANTS = 300;
/** As much of a test's output or message as the page shows. It ends between two characters. */
const SHOWN_TEXT = /^.{0,5000}/su;

/** Whether the last run after an edit was quick. Such runs start at once, and others wait for a pause. */
let wasQuick = true;
let newest: Promise<unknown> = Promise.resolve();
let lull: Promise<void> | undefined;

// Whoever clicks has stopped typing.
addEventListener("click", () => (lull = undefined), { capture: true });

export function pause(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** Settles once the newest run so far has been heard of. */
export function runsEnded(): Promise<unknown> {
  return newest;
}

/** The function that it returns cancels the run, and nothing more is heard. */
export function startRun(source: string, options: RunOptions, followsEdit: boolean, hear: Hear): () => void {
  const cancelled = new AbortController();
  const { signal } = cancelled;
  const tell: Hear = (kind, value, answer) => {
    if (!signal.aborted) hear(kind, value, answer);
  };
  const typingPause = followsEdit ? pause(TYPING_PAUSE_MS) : undefined;
  if (followsEdit) lull = pause(LULL_MS);
  let partial: Promise<void> | undefined;
  // Progress that comes during a hand-over waits its turn, since it may be the last for many seconds.
  const waiting: Report[] = [];
  const handOverWaiting = async () => {
    for (let report = waiting.pop(); report; report = waiting.pop()) await handOver("partial", report, tell, signal);
  };
  const onProgress = (report: Report) => {
    waiting[0] = report;
    partial ??= handOverWaiting().finally(() => (partial = undefined));
  };

  const perform = async () => {
    if (options.explain) await lull;
    if (!wasQuick) await typingPause;
    signal.throwIfAborted();
    const start = performance.now();
    const slow = setTimeout(() => tell("slow"), SLOW_MS);
    const loading = setInterval(() => tell("loading", loadingNews()), SLOW_MS);
    const outcome = await run(source, { ...options, signal, onProgress }).finally(() => {
      clearTimeout(slow);
      clearInterval(loading);
      // A refusal or a cancelled run says how long a run takes only if even that took long.
      if (followsEdit && performance.now() - start > QUICK_MS) wasQuick = false;
    });
    if (!("files" in outcome)) {
      await typingPause;
      const tests = outcome.tests.map((test) => ({ ...test, output: abridged(test.output), message: abridged(test.message) }));
      return tell("stopped", { ...outcome, tests }, outcome);
    }
    if (followsEdit) wasQuick = performance.now() - start <= QUICK_MS;
    waiting.length = 0;
    await partial;
    return handOver("mutated", outcome, tell, signal);
  };
  newest = perform().catch((error: unknown) => tell("failed", messageOf(error)));
  return () => cancelled.abort();
}

/** Empty unless crates are on their way. */
function loadingNews(): string {
  const { crates, bytes } = shelfProgress();
  const others = crates.length > 1 ? ` and ${crates.length - 1} more` : "";
  return crates.length === 0 ? "" : `Loading ${crates[0]}${others}: ${Math.round(bytes / 1000).toLocaleString("en")} KB`;
}

/** A test may print megabytes, and laying those out would keep the page's thread for seconds. */
function abridged(text: string): string {
  const start = SHOWN_TEXT.exec(text)?.[0] ?? "";
  const rest = text.length - start.length;
  return rest === 0 ? text : `${start}\n… and ${rest.toLocaleString("en")} more characters`;
}

function mapValues<Value>(record: Record<string, Value>, change: (value: Value) => Value): Record<string, Value> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value)]));
}

/** Tells the mutants one by one, with breaks, and then the rest of the report. */
async function handOver(kind: Kind, report: Report, tell: Hear, signal: AbortSignal): Promise<void> {
  const files = Object.entries(report.files);
  const rest = {
    ...report,
    files: mapValues(report.files, (file) => ({ ...file, mutants: [] })),
    testFiles: mapValues(report.testFiles, (file) => ({ ...file, tests: file.tests.map((test) => ({ ...test, output: abridged(test.output) })) })),
  };
  const mutants = files.flatMap(([name, file]) => file.mutants.map((mutant) => ({ name, mutant })));
  const isLarge = mutants.length > FEW_MUTANTS;
  let deadline = isLarge ? 0 : Infinity;
  for (const { name, mutant } of mutants) {
    if (performance.now() > deadline) {
      await pause(0);
      if (signal.aborted) return;
      deadline = performance.now() + SLICE_MS;
    }
    tell("mutant", mutant, name);
  }
  if (isLarge) await pause(0);
  tell(kind, rest, report);
}
