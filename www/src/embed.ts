// Defines <mutarium-snippet>. All else loads only when one of them nears the screen.
//
// This file works as a module, as a classic script and inside a user's bundle, so it has no static import.

import type { Live, Snippets } from "./embed/contract.ts";
import type { Report, TestReport } from "./report.ts";

declare global {
  interface GlobalEventHandlersEventMap {
    /** Follows each run of a `<mutarium-snippet>`, and bubbles. `goalMet` is null where it has no goal. */
    "mutarium-result": CustomEvent<{ source: string; result: Report | TestReport; goalMet: boolean | null }>;
  }
}

const ownAddress = document.currentScript?.getAttribute("src");
const ownBase = ownAddress && new URL(ownAddress, document.baseURI);
let snippets: Promise<Snippets> | undefined;

function loadSnippets(): Promise<Snippets> {
  // A classic script from another origin cannot import by a relative address.
  return import(ASSET.snippet).catch((error: unknown) => {
    if (!ownBase) throw error;
    return import(new URL(ASSET.snippet, ownBase).href);
  });
}

class MutariumSnippet extends HTMLElement {
  #live: Promise<Live> | undefined;
  readonly #nearness = new IntersectionObserver(
    (entries) => {
      if (entries.some((entry) => entry.isIntersecting)) this.#wake().catch(reportError);
    },
    { rootMargin: "400px" },
  );

  connectedCallback(): void {
    this.style.display ||= "block";
    this.#nearness.observe(this);
  }

  disconnectedCallback(): void {
    this.#nearness.disconnect();
    this.#live?.then((live) => live.sleep()).catch(() => undefined);
  }

  async #wake(): Promise<void> {
    this.#nearness.disconnect();
    snippets ??= loadSnippets();
    this.#live ??= snippets.then((loaded) => loaded.prepare(this));
    const live = await this.#live;
    if (this.isConnected) live.wake();
  }
}

if (typeof WebAssembly === "object" && !customElements.get("mutarium-snippet")) {
  customElements.define("mutarium-snippet", MutariumSnippet);
}
