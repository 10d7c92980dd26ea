// Reads files from the network and from the visitor's disk, and writes them there.

export async function fetchText(address: URL | string): Promise<string> {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${response.url} gave status ${response.status}`);
  return response.text();
}

/** Has the visitor choose a file. The promise stays open if they choose none. */
export async function openFile(accept: string, limit: number): Promise<string> {
  const input = Object.assign(document.createElement("input"), { type: "file", accept });
  const file = await new Promise<File>((resolve) => {
    input.addEventListener("change", () => input.files?.[0] && resolve(input.files[0]));
    input.click();
  });
  if (file.size > limit) throw new Error(`it is larger than ${limit / 1e6} MB`);
  const bytes = await file.arrayBuffer();
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Error("it is not UTF-8 text");
  }
}

export function saveFile(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}
