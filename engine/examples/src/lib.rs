//! Finds the Rust examples in Markdown, by rustdoc's rules: which blocks are Rust, what their tags ask for, and what
//! their code is once the hidden lines show.

mod hidden;
mod tags;

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

pub use hidden::{Parts, code_of, shown_of};
pub use tags::Tags;

/// A code block of any language.
pub struct CodeBlock {
    /// The words after the opening fence. An indented block has no fence.
    pub info: Option<String>,
    /// The block in the Markdown, fences included.
    pub range: Range<usize>,
    pub text: Excerpt,
}

#[derive(Debug)]
pub struct Example {
    pub tags: Tags,
    /// The block in the Markdown, fences included.
    pub range: Range<usize>,
    /// The block as it is written, with the marks of its hidden lines.
    pub written: String,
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
    let example = |CodeBlock { info, range, text }| {
        let tags = Tags::of_rust(info.as_deref().unwrap_or_default())?;
        Some(Example { tags, range, code: hidden::unhidden(&text), written: text.text })
    };
    code_blocks(markdown).into_iter().filter_map(example).collect()
}

pub fn code_blocks(markdown: &str) -> Vec<CodeBlock> {
    // Most comments have neither a fence nor an indented line, and then a browser need not fetch the parser.
    if !["```", "~~~", "    ", "\t"].iter().any(|sign| markdown.contains(sign)) {
        return Vec::new();
    }
    let options = Options::ENABLE_TABLES | Options::ENABLE_FOOTNOTES | Options::ENABLE_TASKLISTS;
    let (mut blocks, mut open) = (Vec::new(), None);
    for (event, range) in Parser::new_ext(markdown, options).into_offset_iter() {
        match (event, &mut open) {
            (Event::Start(Tag::CodeBlock(kind)), _) => {
                let info = match kind {
                    CodeBlockKind::Fenced(info) => Some(info.into_string()),
                    CodeBlockKind::Indented => None,
                };
                open = Some(CodeBlock { info, range, text: Excerpt::default() });
            }
            (Event::Text(text), Some(block)) => {
                block.text.push(&text, (markdown[range.clone()] == *text).then_some(range.start));
            }
            (Event::End(TagEnd::CodeBlock), _) => blocks.extend(open.take()),
            _ => {}
        }
    }
    blocks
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
