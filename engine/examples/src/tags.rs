//! The words after a code block's opening fence.

/// The machine that tests see, for `ignore-…`.
const TARGET: &str = "x86_64-unknown-linux-gnu";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tags {
    pub is_ignored: bool,
    pub should_panic: bool,
    /// `no_run` or `compile_fail`.
    pub is_only_compiled: bool,
    /// `compile_fail`.
    pub must_not_compile: bool,
    /// The example holds `#[test]` functions.
    pub has_test_harness: bool,
    pub edition: Option<u16>,
}

impl Tags {
    /// `None` if the block is not Rust. A word that rustdoc does not know names another language, unless one that it
    /// knows has come first or `rust` is there too.
    pub fn of_rust(info: &str) -> Option<Tags> {
        let (mut tags, mut has_known, mut has_unknown) = (Tags::default(), false, false);
        // Comments stand in parentheses, and classes for the HTML in braces.
        let outside = info.split(['(', ')', '{', '}']).step_by(2);
        for word in outside.flat_map(|part| part.split([',', ' ', '\t'])).filter(|word| !word.is_empty()) {
            match word {
                "custom" => return None,
                "rust" => has_known = true,
                "should_panic" => (tags.should_panic, has_known) = (true, !has_unknown),
                "no_run" => (tags.is_only_compiled, has_known) = (true, !has_unknown),
                "ignore" => (tags.is_ignored, has_known) = (true, !has_unknown),
                "compile_fail" => {
                    (tags.is_only_compiled, tags.must_not_compile) = (true, true);
                    has_known |= !has_unknown;
                }
                "test_harness" => (tags.has_test_harness, has_known) = (true, has_known || !has_unknown),
                "standalone_crate" => has_known |= !has_unknown,
                _ if let Some(target) = word.strip_prefix("ignore-") => {
                    tags.is_ignored |= TARGET.contains(target);
                    has_known = !has_unknown;
                }
                _ if let Some(year) = word.strip_prefix("edition") => tags.edition = year.parse().ok(),
                _ => has_unknown = true,
            }
        }
        (has_known || !has_unknown).then_some(tags)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_order_of_words_decides_whether_a_block_is_rust() {
        let is_rust = |info| Tags::of_rust(info).is_some();
        let rust = ["", "rust", "text,rust", "ignore,text", "edition2018", "compile_fail,E0308", "{.wide}"];
        assert!(rust.into_iter().all(is_rust));
        assert!(!["text", "toml", "text,ignore", "rust,custom", "no-run"].into_iter().any(is_rust));
    }

    #[test]
    fn only_our_own_target_is_ignored() {
        let is_ignored = |info| Tags::of_rust(info).unwrap().is_ignored;
        assert_eq!(["ignore (slow)", "ignore-linux", "ignore-windows"].map(is_ignored), [true, true, false]);
    }
}
