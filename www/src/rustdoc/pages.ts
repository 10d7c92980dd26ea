// Makes a page of rustdoc live, from the files that publish/src/rustdoc writes for its crate.

import { wrapExamples } from "./examples.ts";
import { markSource } from "./source.ts";
import { crate, root } from "./variables.ts";

/** `site` is the address of embed.js. */
export async function enliven(site: URL): Promise<void> {
  if (!crate || !root) throw new Error("mutarium: data-rustdoc is for pages that rustdoc has written");
  const folder = new URL(`crates/${crate}/`, site);
  await (document.body.classList.contains("src") ? markSource(folder, new URL(`src/${crate}/`, root)) : wrapExamples(folder));
}
