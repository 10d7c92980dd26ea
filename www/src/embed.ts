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

let snippets: Promise<Snippets> | undefined;

function loadSnippets(ownBase: URL | undefined): Promise<Snippets> {
  // A classic script from another origin cannot import by a relative address.
  return import(ASSET.snippet).catch((error: unknown) => {
    if (!ownBase) throw error;
    return import(/* webpackIgnore: true */ /* @vite-ignore */ new URL(ASSET.snippet, ownBase).href);
  });
}

/** Why the rest could not be loaded, and what to do about it. */
function obstacle(ownBase: URL | undefined): string {
  if ((ownBase ?? location).protocol === "file:") {
    return "a browser does not let a page load its other files from disk. Open it through a web server, such as mdbook serve.";
  }
  if (origin === "null" && location.protocol !== "file:") return "the frame around it is sandboxed. Add allow-same-origin to the frame's sandbox.";
  return "its files could not be loaded. Check your connection, and that their server allows cross-origin requests.";
}

function define(): void {
  const ownAddress = document.currentScript?.getAttribute("src");
  const ownBase = ownAddress ? new URL(ownAddress, document.baseURI) : undefined;

  class MutariumSnippet extends HTMLElement {
    #live: Promise<Live | undefined> | undefined;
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
      this.#live?.then((live) => live?.sleep()).catch(() => undefined);
    }

    async #wake(): Promise<void> {
      this.#nearness.disconnect();
      snippets ??= loadSnippets(ownBase);
      this.#live ??= snippets.then((loaded) => loaded.prepare(this)).catch(() => this.#refuse());
      const live = await this.#live;
      if (this.isConnected) live?.wake();
    }

    #refuse(): undefined {
      const note = document.createElement("p");
      note.textContent = `This snippet cannot be made live: ${obstacle(ownBase)}`;
      (this.shadowRoot ?? this.attachShadow({ mode: "open" })).replaceChildren(note, document.createElement("slot"));
    }
  }
  customElements.define("mutarium-snippet", MutariumSnippet);
}

// A server that renders the page has no elements to define.
if (typeof customElements === "object" && typeof WebAssembly === "object" && !customElements.get("mutarium-snippet")) define();
