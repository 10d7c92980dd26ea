// Defines <mutarium-snippet>. All else loads only when one of them nears the screen.
//
// This file works as a module, as a classic script and inside a user's bundle, so it has no static import.

import type { Live, Rustdoc, Snippets } from "./embed/contract.ts";
import type { Report, TestReport } from "./report.ts";

declare global {
  interface GlobalEventHandlersEventMap {
    /** Follows each run of a `<mutarium-snippet>`, and bubbles. `goalMet` is null where it has no goal. */
    "mutarium-result": CustomEvent<{ source: string; result: Report | TestReport; goalMet: boolean | null }>;
  }
}

const NEAR = { rootMargin: "400px" };

let snippets: Promise<Snippets> | undefined;

function loadSnippets(ownBase: URL | undefined): Promise<Snippets> {
  // A classic script from another origin cannot import by a relative address.
  return import(ASSET.snippet).catch((error: unknown) => {
    if (!ownBase) throw error;
    return import(/* webpackIgnore: true */ /* @vite-ignore */ new URL(ASSET.snippet, ownBase).href);
  });
}

/** In a page of rustdoc, waits for an example or for the view of a source file. */
function watchRustdoc(ownBase: URL): void {
  const nearness = new IntersectionObserver((entries) => {
    const block = entries.find((entry) => entry.isIntersecting)?.target;
    if (!block) return;
    nearness.disconnect();
    const loading: Promise<Rustdoc> = import(/* webpackIgnore: true */ /* @vite-ignore */ new URL(ASSET.rustdoc, ownBase).href);
    const refuse = () => block.before(Object.assign(document.createElement("p"), { textContent: `This page cannot be made live: ${obstacle(ownBase)}` }));
    loading.then((loaded) => loaded.enliven(ownBase), refuse).catch(reportError);
  }, NEAR);
  for (const block of document.querySelectorAll(".example-wrap:has(> .rust-example-rendered), .src .example-wrap")) nearness.observe(block);
}

/** Why the rest could not be loaded, and what to do about it. */
function obstacle(ownBase: URL | undefined): string {
  if ((ownBase ?? location).protocol === "file:") {
    return "a browser does not let a page load its other files from disk. Open it through a web server, such as mdbook serve.";
  }
  if (origin === "null" && location.protocol !== "file:") return "the frame around it is sandboxed. Add allow-same-origin to the frame's sandbox.";
  return "its files could not be loaded. Check your connection, and that their server allows cross-origin requests.";
}

/** rustdoc repeats the start of a comment where it sums an item up. That may be the element's tag without its block. */
function isRustdocSummary(element: Element): boolean {
  const isInSummary = element.closest(".item-table, .docblock-short") !== null;
  const hasCode = element.matches("[src], [code], [lesson]") || element.querySelector("pre") !== null;
  return document.body.classList.contains("rustdoc") && (isInSummary || !hasCode);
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
      NEAR,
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
      if (isRustdocSummary(this)) return;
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
  if (ownBase && document.currentScript?.hasAttribute("data-rustdoc")) watchRustdoc(ownBase);
}

// A server that renders the page has no elements to define.
if (typeof customElements === "object" && typeof WebAssembly === "object" && !customElements.get("mutarium-snippet")) define();
