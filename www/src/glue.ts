// All that the page's Rust imports; playground/page/src/glue.rs declares the same.

import { fetchText } from "./files.ts";
import { run, type RunOptions } from "./mutarium.ts";

export { Editor } from "./editor/editor.ts";
export { highlightBlocks, showCode } from "./editor/syntax.ts";

const SLOW_MS = 400;

type Hear<Kind> = (kind: Kind, text: string) => void;

function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Starts a run after a delay. The function that it returns cancels it, and nothing more is heard. */
export function startRun(
  source: string,
  options: RunOptions,
  delay: number,
  hear: Hear<"slow" | "partial" | "mutated" | "stopped" | "failed">,
): () => void {
  const cancelled = new AbortController();
  const { signal } = cancelled;
  const tell: typeof hear = (kind, text) => {
    if (!signal.aborted) hear(kind, text);
  };
  const slow = setTimeout(() => tell("slow", ""), delay + SLOW_MS);
  setTimeout(() => {
    run(source, { ...options, signal, onProgress: (report) => tell("partial", JSON.stringify(report)) })
      .finally(() => clearTimeout(slow))
      .then(
        (outcome) => tell("files" in outcome ? "mutated" : "stopped", JSON.stringify(outcome)),
        (error: unknown) => tell("failed", messageOf(error)),
      );
  }, delay);
  return () => cancelled.abort();
}

function deliver(text: Promise<string>, hear: Hear<"text" | "failed">): void {
  text.then(
    (result) => hear("text", result),
    (error: unknown) => hear("failed", messageOf(error)),
  );
}

async function textOf(file: File, limit: number): Promise<string> {
  if (file.size > limit) throw new Error(`it is larger than ${limit / 1e6} MB`);
  const bytes = await file.arrayBuffer();
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Error("it is not UTF-8 text");
  }
}

export function openFile(accept: string, limit: number, hear: Hear<"text" | "failed">): void {
  const input = Object.assign(document.createElement("input"), { type: "file", accept });
  input.addEventListener("change", () => {
    const file = input.files?.[0];
    if (file) deliver(textOf(file, limit), hear);
  });
  input.click();
}

export function saveFile(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/** The script of the HTML report's viewer. */
export function fetchViewer(hear: Hear<"text" | "failed">): void {
  deliver(fetchText(new URL(ASSET.viewer, import.meta.url)), hear);
}

/** Copies a field's text. Outside a secure context there is no clipboard, and it is left selected. */
export function copyField(field: HTMLInputElement, hear: Hear<"text" | "failed">): void {
  field.select();
  const copy = async () => navigator.clipboard.writeText(field.value).then(() => field.value);
  deliver(copy(), hear);
}
