//! Runs tests and mutants, and builds the report.
