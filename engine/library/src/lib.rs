//! The standard library that snippets are compiled against.
