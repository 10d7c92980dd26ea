// All that the page's Rust imports; playground/page/src/glue.rs declares the same.

import { messageOf } from "./errors.ts";
import { fetchText } from "./files.ts";

export { Editor } from "./editor/editor.ts";
export { highlightBlocks, showCode } from "./editor/syntax.ts";
export { openFile, saveFile } from "./files.ts";
export { pack, unpack } from "./packing.ts";
export { startRun } from "./runs.ts";

/** Tells whether a promise was kept, and its text or else the reason. */
export function deliver(text: Promise<string>, hear: (isKept: boolean, text: string) => void): void {
  text.then(
    (result) => hear(true, result),
    (error: unknown) => hear(false, messageOf(error)),
  );
}

/** The script of the HTML report's viewer. */
export function fetchViewer(): Promise<string> {
  return fetchText(new URL(ASSET.viewer, import.meta.url));
}

/** Copies a field's text. Outside a secure context there is no clipboard, and it is left selected. */
export async function copyField(field: HTMLInputElement): Promise<string> {
  field.select();
  await navigator.clipboard.writeText(field.value);
  return field.value;
}
