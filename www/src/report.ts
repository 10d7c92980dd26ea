// The JSON of `mutarium test` and of `mutarium run`.
//
// Generated from engine/report by `UPDATE_EXPECT=1 cargo test -p mutarium-report`. Do not edit.

export type Cause = "assertion" | "panic" | "error" | "missingPanic" | "trap" | "stack" | "memory" | "output" | "fuel" | "invalidAccess" | "deadlock";

/**
 * What has changed since an earlier report, as ids of this report's mutants.
 */
export type Comparison = {
  newSurvivors: Array<string>;
  /**
   * The mutants that went undetected in the earlier report, and are detected now.
   */
  fixed: Array<string>;
};

/**
 * How many mutants have each verdict.
 */
export type Counts = {
  killed: number;
  timeout: number;
  survived: number;
  noCoverage: number;
  ignored: number;
  runtimeError: number;
  pending: number;
};

export type Diagnostic = {
  level: Level;
  /**
   * rustc's number for the error, such as `E0308`.
   */
  code: string | null;
  message: string;
  file: string;
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
  /**
   * The text under the marked span.
   */
  label?: string;
  /**
   * Other places that bear on the diagnostic.
   */
  related?: Array<Label>;
  notes?: Array<string>;
  help?: Array<string>;
  fix?: Fix;
};

export type FileReport = {
  language: string;
  source: string;
  /**
   * In source order.
   */
  mutants: Array<Mutant>;
  functions: Array<FunctionReport>;
  coverage: Array<LineCoverage>;
};

/**
 * An edit that probably mends an error.
 */
export type Fix = {
  /**
   * What it does, as a button would say it.
   */
  title: string;
  file: string;
  location: Location;
  replacement: string;
};

export type Framework = {
  name: string;
  version: string;
};

export type Fuel = {
  used: number;
  budget: number;
};

export type FunctionReport = {
  name: string;
  location: Location;
  /**
   * McCabe's cyclomatic complexity.
   */
  complexity: number;
  mutants: Counts;
};

/**
 * The instructions that the mutant changes, as WAT with one to a line.
 */
export type Instructions = {
  before: string;
  after: string;
  /**
   * The change only switches on a branch that the compiler added, which holds the mutant's own code.
   */
  guard?: boolean;
};

/**
 * A call on which the mutant and the original differ, and the result of each.
 */
export type KillingInput = {
  call: string;
  original: string;
  mutated: string;
};

export type Label = {
  file: string;
  location: Location;
  message: string;
};

/**
 * A function, a test, a macro call or a crate that could not be compiled or run.
 */
export type LeftOut = {
  name: string;
  file: string;
  line: number;
  reason: string;
};

export type Level = "error" | "unsupported" | "warning" | "bug";

/**
 * A line of code outside the tests.
 */
export type LineCoverage = {
  line: number;
  covered: boolean;
  /**
   * The branches of this line that some test takes.
   */
  branches: Ratio;
};

/**
 * Whole lines of a file, the last one included.
 */
export type Lines = {
  file: string;
  first: number;
  last: number;
};

/**
 * A stretch of one file. The end is exclusive.
 */
export type Location = {
  start: Position;
  end: Position;
};

/**
 * What follows from running every test against every mutant. The cells are each mutant's `killed_by`;
 * the lists here hold test ids.
 */
export type Matrix = {
  killNothing: Array<string>;
  /**
   * Tests that kill some mutant, but only mutants that `sufficient` kills too.
   */
  redundant: Array<string>;
  /**
   * A small set of tests that reaches the same score as all the tests.
   */
  sufficient: Array<string>;
};

export type Mutant = {
  /**
   * A number from 1, in source order among the mutants of the chosen operators.
   */
  id: string;
  mutatorName: string;
  description: string;
  location: Location;
  /**
   * Written over `location`, this gives the mutant as Rust.
   */
  replacement: string;
  /**
   * The function or constant that holds the mutant.
   */
  function: string;
  status: Status;
  statusReason?: string;
  /**
   * What ended the test that detected the mutant.
   */
  cause?: Cause;
  /**
   * The ids of the tests that reach the mutant, in the order in which they are tried.
   */
  coveredBy: Array<string>;
  /**
   * The first test that detected the mutant, or all such tests when the kill matrix was asked for.
   */
  killedBy: Array<string>;
  /**
   * The tests that ran out of fuel. One that might only be slow is not in `killed_by`, if another settled the verdict.
   */
  timedOut?: Array<string>;
  /**
   * It timed out in a loop that is proved to end, if at all, only by a panic.
   */
  provedEndless?: boolean;
  /**
   * How many of `covered_by` ran.
   */
  testsCompleted: number;
  /**
   * The fuel of the test that decided the verdict; for a survivor, of the test that used most.
   */
  fuel?: Fuel;
  wat: Instructions;
  survival?: Survival;
  /**
   * Why the mutant survived, in words that do not give the killing input away.
   */
  explanation?: string;
  killingInput?: KillingInput;
  /**
   * A `#[test]` to append to the snippet. It expects what the code does today.
   */
  killingTest?: string;
  /**
   * The search tried every possible input, and none tells the mutant from the original.
   */
  provedEquivalent?: boolean;
};

/**
 * What `mutarium run` prints.
 */
export type Outcome = Report | TestReport;

/**
 * Lines and columns start at 1. Columns count UTF-16 units, as editors and the report viewer do.
 */
export type Position = {
  line: number;
  column: number;
};

/**
 * An exact share: `part` of `whole`.
 */
export type Ratio = {
  part: number;
  whole: number;
};

/**
 * A report in the format of `mutation-testing-report-schema`, with further fields.
 */
export type Report = {
  schemaVersion: "2";
  thresholds: Thresholds;
  framework: Framework;
  files: { [key in string]: FileReport };
  testFiles: { [key in string]: TestFile };
  /**
   * Warnings, and the causes of what is left out.
   */
  diagnostics: Array<Diagnostic>;
  /**
   * If there is any, the result is partial.
   */
  leftOut?: Array<LeftOut>;
  /**
   * For a snippet that uses a prepared package, the code of that package which is mutated.
   */
  focus?: Array<Lines>;
  summary: Summary;
  matrix?: Matrix;
  comparison?: Comparison;
};

export type Status = "Killed" | "Timeout" | "Survived" | "NoCoverage" | "Ignored" | "RuntimeError" | "Pending";

export type Summary = {
  mutants: Counts;
  /**
   * A percentage, or none where no mutant counts.
   */
  score: number | null;
  /**
   * How many mutants each cause detected.
   */
  causes: { [key in Cause]?: number };
  lines: Ratio;
  branches: Ratio;
  /**
   * The tests that did not run because they are marked `#[ignore]`.
   */
  ignoredTests: number;
  /**
   * The pairs of mutant and test that ran.
   */
  testRuns: number;
  /**
   * The pairs that running every test on every mutant would take.
   */
  bruteForceRuns: number;
};

/**
 * How far the mutant's effect got in the tests.
 */
export type Survival = "notReached" | "sameValue" | "sameResult" | "unchecked" | "unobserved";

/**
 * A test that passes on the original code, or is ignored.
 */
export type TestCase = {
  id: string;
  name: string;
  location: Location;
  ignored: boolean;
  output: string;
  fuel: number;
};

export type TestFile = {
  source: string;
  tests: Array<TestCase>;
};

export type TestOutcome = "passed" | "failed" | "ignored" | "exhausted" | "unsupported";

/**
 * What `mutarium test` prints.
 */
export type TestReport = {
  diagnostics: Array<Diagnostic>;
  tests: Array<TestResult>;
  /**
   * If there is any, the result is partial.
   */
  leftOut?: Array<LeftOut>;
};

export type TestResult = {
  /**
   * As rustc's test runner prints it.
   */
  name: string;
  outcome: TestOutcome;
  /**
   * What the test printed, standard output and error in order.
   */
  output: string;
  /**
   * Why the test did not pass.
   */
  message: string;
  file: string;
  location: Location;
  /**
   * The panic that ended the test, expected or not.
   */
  panic?: Label;
  /**
   * The fuel that the test used.
   */
  fuel: number;
};

/**
 * The percentages at which the report viewer changes colour.
 */
export type Thresholds = {
  high: number;
  low: number;
};
