//! Finds the Rust examples in Markdown, by rustdoc's rules: which blocks are Rust, what their tags ask for, and what
//! their code is once the hidden lines show.

mod tags;

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

pub use tags::Tags;

#[derive(Debug)]
pub struct Example {
    pub tags: Tags,
    /// The block in the Markdown, fences included.
    pub range: Range<usize>,
    pub code: Excerpt,
}

/// Text that is put together from pieces of another, and remembers where each piece came from.
#[derive(Debug, Default)]
pub struct Excerpt {
    pub text: String,
    /// Where each piece starts here, and in the other text if it is there word for word.
    pieces: Vec<(usize, Option<usize>)>,
}

impl Excerpt {
    pub fn push(&mut self, piece: &str, origin: Option<usize>) {
        self.pieces.push((self.text.len(), origin));
        self.text += piece;
    }

    /// Where the byte at this offset is in the other text.
    pub fn origin(&self, offset: usize) -> Option<usize> {
        let piece = self.pieces.partition_point(|&(start, _)| start <= offset).checked_sub(1)?;
        let (start, origin) = self.pieces[piece];
        Some(origin? + offset - start)
    }
}

pub fn find(markdown: &str) -> Vec<Example> {
    let options = Options::ENABLE_TABLES | Options::ENABLE_FOOTNOTES | Options::ENABLE_TASKLISTS;
    let (mut examples, mut open) = (Vec::new(), None);
    for (event, range) in Parser::new_ext(markdown, options).into_offset_iter() {
        match (event, &mut open) {
            (Event::Start(Tag::CodeBlock(kind)), _) => {
                let tags = match kind {
                    CodeBlockKind::Fenced(info) => Tags::of_rust(&info),
                    CodeBlockKind::Indented => Some(Tags::default()),
                };
                open = tags.map(|tags| Example { tags, range, code: Excerpt::default() });
            }
            (Event::Text(text), Some(example)) => {
                example.code.push(&text, (markdown[range.clone()] == *text).then_some(range.start));
            }
            (Event::End(TagEnd::CodeBlock), _) => {
                examples
                    .extend(open.take().map(|example| Example { code: unhidden(&example.code), ..example }));
            }
            _ => {}
        }
    }
    examples
}

/// A line that starts with `# ` is hidden from readers, and `##` stands for a `#` that hides nothing.
fn unhidden(block: &Excerpt) -> Excerpt {
    let (mut code, mut start) = (Excerpt::default(), 0);
    for line in block.text.split_inclusive('\n') {
        let indent = line.len() - line.trim_start().len();
        let (kept_indent, skipped) = match line.trim() {
            marked if marked.starts_with("##") => (indent, indent + "#".len()),
            marked if marked.starts_with("# ") => (0, indent + "# ".len()),
            "#" => (0, indent + "#".len()),
            _ => (0, 0),
        };
        code.push(&line[..kept_indent], block.origin(start));
        code.push(&line[skipped..], block.origin(start + skipped));
        start += line.len();
    }
    code
}

#[cfg(test)]
mod tests {
    use super::*;

    fn codes(markdown: &str) -> Vec<String> {
        find(markdown).into_iter().map(|example| example.code.text).collect()
    }

    #[test]
    fn fenced_indented_and_quoted_blocks_are_examples() {
        let markdown = "```\na\n```\n\n~~~rust\nb\n~~~\n\n    c\n\n> ```\n> d\n> ```\n\n```text\ne\n```\n";
        assert_eq!(codes(markdown), ["a\n", "b\n", "c\n", "d\n"]);
    }

    #[test]
    fn hidden_lines_are_code_and_attributes_are_not_hidden() {
        let markdown = "```\n# use a;\n#\n  # b\n#[c]\n  ## d\n```";
        assert_eq!(codes(markdown), ["use a;\n\nb\n#[c]\n  # d\n"]);
    }

    #[test]
    fn each_word_is_traced_to_the_markdown() {
        let markdown = "- item\n\n  ```\n  # first();\n  second();\n  ```\n";
        let code = &find(markdown)[0].code;
        for word in ["first", "second"] {
            assert_eq!(code.origin(code.text.find(word).unwrap()), markdown.find(word));
        }
    }
}
