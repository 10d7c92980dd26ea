// The command's JSON, held against the published schema. It stands here because that schema is an npm package.

import { expect, test } from "@playwright/test";
import { Ajv } from "ajv";
import { COMMAND, execute, put, read, ROOT } from "./support.ts";

const SCHEMA = "node_modules/mutation-testing-report-schema/dist/src/mutation-testing-report-schema.json";
// The schema's only format is that of addresses, and a report holds none.
const validate = new Ajv({ strict: false, validateFormats: false }).compile(JSON.parse(read(SCHEMA)));

function expectValid(folder: string, words: string): string {
  const { stdout } = execute(folder, COMMAND, ["run", "--format", "json", ...words.split(" ")]);
  validate(JSON.parse(stdout));
  expect(validate.errors, words).toBeNull();
  return stdout;
}

test("reports of one and of many snippets follow the schema", () => {
  expectValid(ROOT, "tests/cases/classic --operators all --explain --matrix");
  expectValid(ROOT, "tests/cases/everyday/hex_colour.rs");
});

test("reports with every verdict, and with none, follow the schema", () => {
  const folder = test.info().outputDir;
  put(folder, {
    "all.rs": `fn unused(n: u8) -> u8 { n + 1 }
      #[mutants::skip] fn skipped(n: u8) -> u8 { n + 1 }
      fn count(mut n: u64) -> bool { while n != 3 { n += 1; } n >= 1 }
      #[test] fn counts() { assert!(count(1)); }`,
    "empty.rs": "",
    "module.wat": `(func $f (result i32) (i32.add (i32.const 1) (i32.const 2))) (func (export "test_f") (drop (call $f)))`,
  });
  const report = expectValid(folder, "all.rs --operators all");
  put(folder, { "copy.json": report });
  const reports = report + expectValid(folder, "all.rs --list");
  for (const status of ["Killed", "Timeout", "Survived", "NoCoverage", "Ignored", "Pending"]) {
    expect(reports).toContain(`"status":"${status}"`);
  }
  for (const words of ["all.rs --baseline copy.json", "empty.rs", "module.wat"]) expectValid(folder, words);
});

test("the schema refuses a report that lacks a mutant's place", () => {
  const report = expectValid(ROOT, "tests/cases/classic/party.rs");
  expect(validate(JSON.parse(report.replaceAll('"location"', '"place"')))).toBe(false);
});
