// Reads files from the network and from the visitor's disk, and writes them there.

export async function fetchText(address: URL | string): Promise<string> {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${response.url} gave status ${response.status}`);
  return response.text();
}

/** Has the visitor choose files, or a folder. The promise stays open if they choose none. */
export function choose(choice: Partial<Pick<HTMLInputElement, "accept" | "multiple" | "webkitdirectory">>): Promise<File[]> {
  const input = Object.assign(document.createElement("input"), { type: "file" }, choice);
  return new Promise((resolve) => {
    input.addEventListener("change", () => input.files?.length && resolve([...input.files]));
    input.click();
  });
}

export async function openFile(accept: string, limit: number): Promise<string> {
  const [file = new Blob()] = await choose({ accept });
  if (file.size > limit) throw new Error(`it is larger than ${limit / 1e6} MB`);
  const text = decode(new Uint8Array(await file.arrayBuffer()));
  if (text === undefined) throw new Error("it is not UTF-8 text");
  return text;
}

/** With the line endings that the editor has. Nothing, unless the bytes are UTF-8. */
export function decode(bytes: Uint8Array): string | undefined {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes).replaceAll("\r\n", "\n");
  } catch {
    return undefined;
  }
}

export function saveFile(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}
