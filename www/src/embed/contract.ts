// What the small loader and the large bundle that it loads know of each other.

/** A snippet that keeps its text while its element is out of the page. Both methods may be called twice. */
export interface Live {
  wake(): void;
  sleep(): void;
}

export interface Snippets {
  prepare(element: HTMLElement): Promise<Live>;
}

export interface Rustdoc {
  enliven(site: URL): Promise<void>;
}
