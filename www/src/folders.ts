// Reads the files that a visitor chooses or drops: some files, a folder or a zip. The result is their texts by path, as JSON.

import { unzipSync, zipSync } from "fflate";
import { decode, saveFile } from "./files.ts";

interface Entry {
  path: string;
  size: number;
  read(): Promise<Uint8Array> | Uint8Array;
}

const MOST_ZIP_BYTES = 100e6;
const MOST_FILES = 300;
/** What a build or a tool has left, and what a package does not need. */
const PASSED_OVER = /(^|\/)(\.[^/]*|target|node_modules|__MACOSX|Cargo\.lock)(\/|$)/;
const CODE = /\.(rs|wat)$|(^|\/)Cargo\.toml$/;

export async function readChosen(files: File[], limit: number): Promise<string> {
  return readEntries(await Promise.all(files.map((file) => entriesOf(file, file.webkitRelativePath || file.name))), limit);
}

export async function readDropped(dropped: FileSystemEntry[], limit: number): Promise<string> {
  return readEntries(await Promise.all(dropped.map((entry) => walk(entry))), limit);
}

export function saveZip(name: string, json: string): void {
  const texts: Record<string, string> = JSON.parse(json);
  const files = Object.entries(texts).map(([path, text]) => [`${name}/${path}`, new TextEncoder().encode(text)]);
  saveFile(`${name}.zip`, new Uint8Array(zipSync(Object.fromEntries(files))));
}

async function entriesOf(file: File, path: string): Promise<Entry[]> {
  const read = async () => new Uint8Array(await file.arrayBuffer());
  if (!/^[^/]*\.zip$/i.test(path)) return [{ path, size: file.size, read }];
  if (file.size > MOST_ZIP_BYTES) throw new Error(`the zip is larger than ${MOST_ZIP_BYTES / 1e6} MB`);
  const [zip, entries]: [Uint8Array, Entry[]] = [await read(), []];
  const extract = (wanted: string) => unzipSync(zip, { filter: ({ name }) => name === wanted })[wanted] ?? new Uint8Array();
  unzipSync(zip, {
    filter({ name, originalSize }) {
      if (!/[/\\]$/.test(name)) entries.push({ path: name.replaceAll("\\", "/").replace(/^\.\//, ""), size: originalSize, read: () => extract(name) });
      return false;
    },
  });
  return entries;
}

async function walk(entry: FileSystemEntry): Promise<Entry[]> {
  const path = entry.fullPath.slice(1);
  if (isFile(entry)) return entriesOf(await new Promise((resolve, reject) => entry.file(resolve, reject)), path);
  if (!isFolder(entry) || PASSED_OVER.test(path)) return [];
  const [reader, found]: [FileSystemDirectoryReader, Entry[][]] = [entry.createReader(), []];
  // A reader gives a folder's entries a batch at a time.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return found.flat();
    found.push(...(await Promise.all(batch.map((inner) => walk(inner)))));
  }
}

function isFile(entry: FileSystemEntry): entry is FileSystemFileEntry {
  return entry.isFile;
}

function isFolder(entry: FileSystemEntry): entry is FileSystemDirectoryEntry {
  return entry.isDirectory;
}

/** Takes the outermost package, or else all. Other text than code comes along for as long as there is room. */
async function readEntries(groups: Entry[][], limit: number): Promise<string> {
  const all = groups.flat().filter(({ path }) => !PASSED_OVER.test(path));
  const folders = all.flatMap(({ path }) => /^(.*\/|)Cargo\.toml$/.exec(path)?.slice(1) ?? []).toSorted((one, other) => one.length - other.length);
  const [folder = ""] = folders;
  const other = folders.find((each) => !each.startsWith(folder));
  if (other !== undefined) throw new Error(`it holds several packages, such as ${folder} and ${other}. Open one of them`);
  const inside = all.filter(({ path }) => path.startsWith(folder));
  const isCode = ({ path }: Entry) => CODE.test(path) || inside.length === 1;
  const texts = new Map<string, string>();
  let room = limit;
  for (const entry of inside.toSorted((one, next) => Number(isCode(next)) - Number(isCode(one)) || one.size - next.size)) {
    const fits = entry.size <= room && texts.size < MOST_FILES;
    if (!fits && isCode(entry)) throw new Error(entry.size > room ? `it is larger than ${limit / 1e6} MB` : `it has more than ${MOST_FILES} files`);
    const text = fits ? decode(await entry.read()) : undefined;
    if (text === undefined && isCode(entry)) throw new Error(`${inside.length === 1 ? "it" : entry.path} is not UTF-8 text`);
    if (text === undefined) continue;
    texts.set(entry.path.slice(folder.length), text);
    room -= entry.size;
  }
  return JSON.stringify(Object.fromEntries(texts));
}
