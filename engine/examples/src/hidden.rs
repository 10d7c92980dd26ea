//! The lines of a block that are compiled, and that its readers do not see.

use crate::Excerpt;

/// A block without its marks, cut where its readers' view starts and ends. Hidden lines in between are shown, since
/// an editor cannot have holes. The three parts together are the block's code.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Parts {
    pub above: String,
    /// It does not end in a line break.
    pub visible: String,
    pub below: String,
}

/// A line that starts with `# ` is hidden from readers, and `##` stands for a `#` that hides nothing.
struct Mark {
    hides: bool,
    /// The line's code is its first `kept` bytes, and all after the first `skipped`.
    kept: usize,
    skipped: usize,
}

impl Mark {
    fn of(line: &str) -> Mark {
        let indent = line.len() - line.trim_start().len();
        let (hides, kept, skipped) = match line.trim() {
            marked if marked.starts_with("##") => (false, indent, indent + "#".len()),
            marked if marked.starts_with("# ") => (true, 0, indent + "# ".len()),
            "#" => (true, 0, indent + "#".len()),
            _ => (false, 0, 0),
        };
        Mark { hides, kept, skipped }
    }
}

impl Parts {
    pub fn of(block: &str) -> Parts {
        let lines: Vec<&str> = block.split_inclusive('\n').collect();
        let is_seen = |line: &&str| !line.trim().is_empty() && !Mark::of(line).hides;
        let start = lines.iter().position(is_seen).unwrap_or(0);
        let end = lines.iter().rposition(is_seen).map_or(lines.len(), |last| last + 1);
        let [above, mut visible, below] =
            [&lines[..start], &lines[start..end], &lines[end..]].map(|lines| code_of(&lines.concat()));
        let below = visible.split_off(visible.trim_end().len()) + &below;
        Parts { above, visible, below }
    }
}

/// The block with its hidden lines shown. Each line keeps its number.
pub fn code_of(block: &str) -> String {
    let mut written = Excerpt::default();
    written.push(block, None);
    unhidden(&written).text
}

/// The block as rustdoc shows it.
pub fn shown_of(block: &str) -> String {
    code_of(&block.split_inclusive('\n').filter(|line| !Mark::of(line).hides).collect::<String>())
}

pub(crate) fn unhidden(block: &Excerpt) -> Excerpt {
    let (mut code, mut start) = (Excerpt::default(), 0);
    for line in block.text.split_inclusive('\n') {
        let Mark { kept, skipped, .. } = Mark::of(line);
        code.push(&line[..kept], block.origin(start));
        code.push(&line[skipped..], block.origin(start + skipped));
        start += line.len();
    }
    code
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parts(block: &str) -> [String; 3] {
        let Parts { above, visible, below } = Parts::of(block);
        assert_eq!(format!("{above}{visible}{below}"), code_of(block));
        [above, visible, below]
    }

    #[test]
    fn only_the_hidden_lines_at_either_end_stay_hidden() {
        assert_eq!(parts("# a\n\n  b\n# c\n## d\n#\n# e\n"), ["a\n\n", "  b\nc\n# d", "\n\ne\n"]);
    }

    #[test]
    fn a_block_that_hides_everything_shows_everything() {
        assert_eq!(parts("# a\n# b\n"), ["", "a\nb", "\n"]);
    }
}
