// Paces the page's runs, and hands their results to its Rust without holding up the keyboard.

import { messageOf } from "./errors.ts";
import { type Report, run, type RunOptions } from "./mutarium.ts";

type Kind = "slow" | "mutant" | "partial" | "mutated" | "stopped" | "failed";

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
    const outcome = await run(source, { ...options, signal, onProgress }).finally(() => {
      clearTimeout(slow);
      // A refusal or a cancelled run says how long a run takes only if even that took long.
      if (followsEdit && performance.now() - start > QUICK_MS) wasQuick = false;
    });
    if (!("files" in outcome)) {
      await typingPause;
      return tell("stopped", outcome, outcome);
    }
    if (followsEdit) wasQuick = performance.now() - start <= QUICK_MS;
    waiting.length = 0;
    await partial;
    return handOver("mutated", outcome, tell, signal);
  };
  newest = perform().catch((error: unknown) => tell("failed", messageOf(error)));
  return () => cancelled.abort();
}

/** Tells the mutants one by one, with breaks, and then the rest of the report. */
async function handOver(kind: Kind, report: Report, tell: Hear, signal: AbortSignal): Promise<void> {
  const files = Object.entries(report.files);
  const rest = { ...report, files: Object.fromEntries(files.map(([name, file]) => [name, { ...file, mutants: [] }])) };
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
