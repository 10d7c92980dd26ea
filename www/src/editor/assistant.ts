// What the page's Rust does for the editor. Each answer is the JSON of engine/assist.

export interface Assistant {
  ask(kind: "complete" | "describe", line: number, column: number): Promise<string>;
  /** Moves the cursor to a description's `definition`. */
  follow(definition: string): void;
}
