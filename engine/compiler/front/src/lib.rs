//! Parses, expands and resolves source text into HIR.
