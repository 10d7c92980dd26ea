// The engine's worker.

import load, { run, test } from "@generated/engine.js";
import type { Order, Reply } from "../protocol.ts";

function reply(kind: Reply["kind"], text: string): void {
  postMessage({ kind, text } satisfies Reply);
}

async function perform({ engine, command, file, source, options, streams }: Order): Promise<string> {
  await load({ module_or_path: engine });
  const hear = streams ? (json: string) => reply("progress", json) : undefined;
  return command === "test" ? test(file, source, options) : run(file, source, options, hear);
}

addEventListener("message", ({ data }: MessageEvent<Order>) => {
  perform(data).then(
    (json) => reply("done", json),
    (error: unknown) => reply("failed", error instanceof Error ? error.message : String(error)),
  );
});
