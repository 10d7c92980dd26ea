//! Every limit of the compiler. Past one, the snippet is refused as unsupported.

/// A snippet with its modules, or a file that it includes.
pub const SOURCE_BYTES: usize = 2 << 20;
/// One file of a project. Generated tables, such as those of text encodings, take megabytes.
pub const PROJECT_FILE_BYTES: usize = 32 << 20;
/// How deep one trait obligation may depend on others.
pub const TRAIT_DEPTH: u32 = 128;
/// How many times a value is dereferenced in search of a field or method.
pub const AUTODEREF_STEPS: usize = 128;
/// Nodes in one type, counting shared parts each time that they appear.
pub const TYPE_SIZE: u32 = 20_000;
/// Generic functions compiled for distinct types.
pub const INSTANCES: usize = 50_000;
/// How deeply the types that a generic function is compiled for may nest.
pub const INSTANCE_NESTING: u32 = 128;
/// Structs and enums that hold each other by value.
pub const VALUE_NESTING: u32 = 400;
/// The size of one value.
pub const VALUE_BYTES: u64 = 1 << 30;
/// All constants, statics and literals together.
pub const STATIC_BYTES: u64 = 512 << 20;
/// Steps in evaluating one constant that a type, a pattern or a discriminant needs.
pub const CONSTANT_STEPS: u64 = 2_000_000;
/// Calls inside each other while evaluating a constant, as in rustc.
pub const CONSTANT_DEPTH: usize = 128;
/// Steps in checking that the patterns of one `match` cover every value.
pub const PATTERN_STEPS: usize = 2_000_000;
/// Parts of one value that such a check looks at in turn.
pub const PATTERN_PARTS: usize = 300;
/// Combinations of or-pattern alternatives in one function.
pub const PATTERN_ALTERNATIVES: usize = 50_000;
/// Elements that `name @ ..` moves out of an array.
pub const MOVED_ELEMENTS: u64 = 10_000;
/// Steps in following the borrows of one function.
pub const BORROW_STEPS: usize = 20_000_000;
/// Brackets inside each other. Generics, closures and prefix operators count too, as the parser recurses on them.
pub const NESTING: u32 = 128;
/// Levels of expressions, patterns and types, macros expanded. Each link of `a + b + c` or `a.b().c()` is one.
pub const TREE_DEPTH: u32 = 400;
/// Macro calls that come from each other's expansions. This is rustc's default too.
pub const MACRO_DEPTH: u32 = 128;
/// The most that `#![recursion_limit]` can make of that in a project.
pub const RAISED_MACRO_DEPTH: u32 = 2048;
/// A crate of a project may expand, and a project may instantiate, this many times as much as a snippet.
pub const PROJECT_FACTOR: usize = 16;
/// Crates in one program, of which each doc test is one.
pub const CRATES: usize = 4096;
/// Items, variants and closures of one crate.
pub const DEFINITIONS: u32 = 500_000;
/// Tokens that all macro calls of a crate read and write.
pub const MACRO_TOKENS: usize = 4_000_000;
/// Imports that lead to each other.
pub const IMPORT_DEPTH: u32 = 128;
/// After this many errors in names and syntax, the rest of the snippet is not read.
pub const ERRORS: usize = 100;

#[cfg(test)]
mod tests {
    /// The value of `128`, `2_000` or `2 << 20` in this file, or of `2,000` or `2 MB` on the page.
    fn number(text: &str) -> u64 {
        let (digits, shift) = match text.split_once(' ') {
            None => (text, 0),
            Some((digits, "MB" | "<< 20")) => (digits, 20),
            Some((digits, "GB" | "<< 30")) => (digits, 30),
            Some(_) => panic!("cannot read `{text}`"),
        };
        digits.replace([',', '_'], "").parse::<u64>().unwrap() << shift
    }

    #[test]
    fn the_page_of_limits_is_current() {
        let constant = |line: &'static str| {
            let (name, rest) = line.strip_prefix("pub const ")?.split_once(':')?;
            Some((name, number(rest.split_once("= ")?.1.strip_suffix(';')?)))
        };
        let row = |line: &'static str| {
            let (rest, name) = line.strip_suffix("` |")?.rsplit_once(" | `")?;
            Some((name, number(rest.rsplit_once(" | ")?.1)))
        };
        let (page, _) = include_str!("../../../../docs/limits.md").split_once("## While running").unwrap();
        let mut documented: Vec<_> = page.lines().filter_map(row).collect();
        let mut declared: Vec<_> = include_str!("limits.rs").lines().filter_map(constant).collect();
        documented.sort_unstable();
        declared.sort_unstable();
        assert!(!declared.is_empty());
        assert_eq!(documented, declared);
    }
}
