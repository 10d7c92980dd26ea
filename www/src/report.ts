// The shapes of the engine's answers: the JSON of `mutarium test` and of `mutarium run`.

/** Lines and columns start at 1, and columns count UTF-16 units. */
export interface Position {
  line: number;
  column: number;
}

/** The end is exclusive. */
export interface Location {
  start: Position;
  end: Position;
}

export interface Diagnostic extends Position {
  level: "error" | "unsupported" | "warning" | "bug";
  /** rustc's number for the error, such as `E0308`. */
  code: string | null;
  message: string;
  file: string;
  endLine: number;
  endColumn: number;
  label?: string;
  notes?: string[];
  help?: string[];
}

export interface TestResult {
  name: string;
  outcome: "passed" | "failed" | "ignored" | "exhausted";
  /** What the test printed. */
  output: string;
  /** Why it did not pass. */
  message: string;
  location: Location;
  fuel: number;
}

export interface TestReport {
  diagnostics: Diagnostic[];
  tests: TestResult[];
}

export interface Mutant {
  id: string;
  mutatorName: string;
  description: string;
  location: Location;
  /** Written over `location`, this gives the mutant as Rust. */
  replacement: string;
  function: string;
  status: "Killed" | "Timeout" | "Survived" | "NoCoverage" | "Ignored" | "Pending";
  statusReason?: string;
  coveredBy: string[];
  killedBy: string[];
  testsCompleted: number;
  fuel?: { used: number; budget: number };
  wat: { before: string; after: string };
  explanation?: string;
  killingInput?: { call: string; original: string; mutated: string };
  killingTest?: string;
  provedEquivalent?: boolean;
}

export interface Ratio {
  part: number;
  whole: number;
}

export type Counts = Record<"killed" | "timeout" | "survived" | "noCoverage" | "ignored" | "pending", number>;

export interface FileReport {
  language: string;
  source: string;
  mutants: Mutant[];
  functions: { name: string; location: Location; complexity: number; mutants: Counts }[];
  coverage: { line: number; covered: boolean; branches: Ratio }[];
}

export interface TestCase {
  id: string;
  name: string;
  location: Location;
  ignored: boolean;
  output: string;
  fuel: number;
}

/** A report in the format of `mutation-testing-report-schema`, with further fields. */
export interface Report {
  schemaVersion: "2";
  thresholds: { high: number; low: number };
  files: Record<string, FileReport>;
  testFiles: Record<string, { source: string; tests: TestCase[] }>;
  diagnostics: Diagnostic[];
  summary: {
    mutants: Counts;
    /** A percentage, or null where no mutant counts. */
    score: number | null;
    lines: Ratio;
    branches: Ratio;
    testRuns: number;
    bruteForceRuns: number;
  };
  /** Lists of test ids. */
  matrix?: { killNothing: string[]; redundant: string[]; sufficient: string[] };
}
