// The browser module: mutarium's engine, working off the page's thread.

import { submit } from "./queue.ts";
import type { Lines, Report, TestReport } from "./report.ts";

export type * from "./report.ts";

export interface TestOptions {
  /** 2024 by default. */
  edition?: 2015 | 2018 | 2021 | 2024 | "2015" | "2018" | "2021" | "2024";
  /** The snippet's name in the report and in panic messages: `snippet.rs` by default. */
  file?: string;
  /** The other files, by their paths: the snippet's modules, or with a `Cargo.toml` the rest of its package. */
  files?: Record<string, string>;
  /** Takes the snippet for one module out of a larger crate: what it imports from the rest of that is left out, and no error. */
  fragment?: boolean;
  /** A whole number that multiplies every fuel limit. */
  fuel?: number;
  /** Runs the tests that are marked `#[ignore]` too. */
  includeIgnored?: boolean;
  /** The address of a prepared package, whose library and dependencies the snippet can use. */
  package?: string | URL;
  /** Stops the work, even an endless loop, and rejects the call's promise. */
  signal?: AbortSignal;
}

export interface RunOptions extends TestOptions {
  /** `default`, `all`, another preset, or operator names with commas. */
  operators?: string;
  /** Says why each survivor survived, and searches for an input that kills it. */
  explain?: boolean;
  /** Runs every test that reaches a mutant, rather than stopping at the first kill. */
  matrix?: boolean;
  /** Leaves out all mutants but the one with this id. */
  only?: string;
  /** With a package, the only code to mutate. By default that is the snippet, and the package's functions that it runs. */
  focus?: Lines[];
  /** Gets the report so far, a few times a second. Mutants that have yet to run are `Pending`. */
  onProgress?: (report: Report) => void;
}

/** Compiles a snippet and runs its tests once, like `mutarium test --format json`. */
export async function test(source: string, options: TestOptions = {}): Promise<TestReport> {
  return JSON.parse(await ask("test", source, options));
}

/**
 * Mutation-tests a snippet, like `mutarium run --format json`. Where no mutant could run, because the
 * snippet is refused or a test does not pass, the answer is that of {@link test}.
 */
export async function run(source: string, options: RunOptions = {}): Promise<Report | TestReport> {
  const { onProgress, ...others } = options;
  return JSON.parse(await ask("run", source, others, onProgress && ((json) => onProgress(JSON.parse(json)))));
}

function ask(command: "test" | "run", source: string, options: TestOptions, hear?: (json: string) => void) {
  if (typeof source !== "string") throw new TypeError("mutarium: the source must be a string");
  const { signal, edition = 2024, ...others } = options;
  const address = options.package ? new URL(options.package, globalThis.document?.baseURI ?? globalThis.location?.href) : undefined;
  const settings = JSON.stringify({ ...others, edition: String(edition), package: address });
  return submit({ command, source, options: settings, streams: hear !== undefined }, signal, hear);
}
