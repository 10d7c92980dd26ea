// The engine's worker.

import load, { __wbg_reset_state as restart, assist, run, test } from "@generated/engine.js";
import { messageOf } from "../errors.ts";
import type { Order, Reply } from "../protocol.ts";
import { MissingPart, supply } from "./supply.ts";

function reply(kind: Reply["kind"], text: string): void {
  postMessage({ kind, text } satisfies Reply);
}

async function perform({ engine, parts, command, question, source, options, streams }: Order): Promise<void> {
  await load({ module_or_path: engine });
  supply(parts);
  const hear = streams ? (json: string) => reply("progress", json) : undefined;
  try {
    if (command === "assist") reply("done", assist(source, options, question ?? ""));
    else reply("done", command === "test" ? test(source, options) : run(source, options, hear));
  } catch (error) {
    if (!(error instanceof MissingPart)) throw error;
    // The exception left the engine's memory half changed. A new worker would mend that too, but may need the network.
    restart();
    reply("needs", error.message);
  }
}

addEventListener("message", ({ data }: MessageEvent<Order>) => {
  perform(data).catch((error: unknown) => reply("failed", messageOf(error)));
});
