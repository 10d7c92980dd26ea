// The scripts that the playground loads after its first verdicts. An embed does without them, but for what it adds at once.

import type { Extension } from "@codemirror/state";
import type * as Extras from "./editor/extras.ts";
import type * as Folders from "./folders.ts";

interface Later {
  atOnce: Extension;
  extras?: Promise<typeof Extras>;
  folders?: () => Promise<typeof Folders>;
  gallery?: () => Promise<{ default: unknown }>;
}

export const later: Later = { atOnce: [] };
