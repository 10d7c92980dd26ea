// All that the page's Rust imports; playground/page/src/glue.rs declares the same.

import { messageOf } from "./errors.ts";
import { choose, fetchText } from "./files.ts";
import type * as Folders from "./folders.ts";
import { later } from "./later.ts";
import { submit } from "./queue.ts";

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

let hasAskedToPersist = false;

/** Safari deletes a site's storage after a week without a visit, and any browser does when it is short of room. */
export function askToPersist(): void {
  if (hasAskedToPersist) return;
  hasAskedToPersist = true;
  // Outside a secure context there is nobody to ask.
  if (isSecureContext) navigator.storage.persist().catch(() => undefined);
}

export function timeInWords(milliseconds: number): string {
  return new Date(milliseconds).toLocaleString("en", { dateStyle: "medium", timeStyle: "short" });
}

export function assist(source: string, options: string, question: string): Promise<string> {
  return submit({ command: "assist", source, options, question, streams: false });
}

function folders(): Promise<typeof Folders> {
  return later.folders?.() ?? Promise.reject(new Error("only the playground has folders"));
}

export async function openFiles(isFolder: boolean, limit: number): Promise<string> {
  const files = await choose(isFolder ? { webkitdirectory: true } : { accept: ".rs,.wat,.toml,.zip", multiple: true });
  return (await folders()).readChosen(files, limit);
}

/** `hear` gets the promise of what is dropped on the element. Dragged text is left to the editor. */
export function watchDrops(element: HTMLElement, limit: number, hear: (files: Promise<string>) => void): void {
  element.addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  const drop = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    const [files, entries] = [[...event.dataTransfer.files], [...event.dataTransfer.items].flatMap((item) => item.webkitGetAsEntry() ?? [])];
    const hasFolder = entries.some((entry) => entry.isDirectory);
    hear(folders().then((read) => (hasFolder ? read.readDropped(entries, limit) : read.readChosen(files, limit))));
  };
  element.addEventListener("drop", drop, { capture: true });
}

export async function saveZip(name: string, json: string): Promise<string> {
  (await folders()).saveZip(name, json);
  return name;
}

export async function fetchGallery(): Promise<string> {
  return JSON.stringify((await later.gallery?.())?.default);
}
