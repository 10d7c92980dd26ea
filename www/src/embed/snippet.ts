// Brings a <mutarium-snippet> to life, in a shadow root. Its code block stays, for printing.

import styles from "@generated/embed-styles.txt";
import load, { Embed } from "@generated/page.js";
import { closingBrackets } from "../editor/brackets.ts";
import { messageOf } from "../errors.ts";
import { keepFocus } from "../focus.ts";
import { later } from "../later.ts";
import { loadEngine } from "../queue.ts";
import { isBrowserTooOld } from "../support.ts";
import type { Live } from "./contract.ts";
import { setupOf } from "./setup.ts";
import { followTheme } from "./theme.ts";

later.atOnce = closingBrackets;
// The first run reports an engine that fails to load.
loadEngine().catch(() => undefined);
const loaded = load({ module_or_path: new URL(ASSET.page, import.meta.url) });

// A rem would follow the host page's root, which many sites shrink.
const sheet = new CSSStyleSheet();
sheet.replaceSync(styles.replaceAll(/([\d.]+)rem\b/g, (_, size: string) => `${Number(size) * 16}px`));

export async function prepare(element: HTMLElement): Promise<Live> {
  await loaded;
  const inside = Object.assign(document.createElement("div"), { className: "embed" });
  const root = element.attachShadow({ mode: "open" });
  root.adoptedStyleSheets = [sheet];
  root.append(inside, document.createElement("slot"));
  for (const type of ["keydown", "keyup", "keypress"]) inside.addEventListener(type, (event) => event.stopPropagation());
  keepFocus(inside);

  const refuse = (error: unknown) => {
    inside.textContent = `This snippet cannot be made live: ${messageOf(error)}`;
  };
  const announce = (source: string, result: unknown, goalMet: boolean | null) =>
    element.dispatchEvent(new CustomEvent("mutarium-result", { detail: { source, result, goalMet }, bubbles: true, composed: true }));
  const setup = isBrowserTooOld() ? refuse(new Error("this browser is too old.")) : await setupOf(element).catch(refuse);

  let awake: { embed: Embed; unfollow: () => void } | undefined;
  let edited: string | undefined;
  return {
    wake() {
      if (awake || !setup) return;
      try {
        const embed = new Embed(inside, setup.work, setup, edited, announce);
        awake = { embed, unfollow: followTheme(element, inside) };
      } catch (error) {
        refuse(error);
      }
    },
    sleep() {
      edited = awake?.embed.text() ?? edited;
      awake?.embed.free();
      awake?.unfollow();
      awake = undefined;
    },
  };
}
