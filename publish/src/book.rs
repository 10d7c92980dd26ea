//! The mdBook preprocessor, which wraps each marked code block in an embed, and its installation in a book.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail};
use mdbook_preprocessor::config::Config;

use crate::Site;
use crate::fences::{Fence, fences};

/// Where `install` puts the site, among the book's sources.
const SITE_FOLDER: &str = "mutarium";

const SECTION: &str = r#"
[preprocessor.mutarium]
command = "mutarium mdbook"
after = ["links"]
"#;

/// Other renderers, `mdbook test` among them, are to see the plain code.
pub fn supports(renderer: &str) -> bool {
    renderer == "html"
}

/// Takes the book as mdBook sends it, and gives the JSON that it expects back.
pub fn preprocess(input: impl std::io::Read) -> Result<String> {
    let (context, mut book) = mdbook_preprocessor::parse_input(input)?;
    let script: Option<String> = context.config.get("preprocessor.mutarium.script")?;
    let script = script.unwrap_or_else(|| format!("{SITE_FOLDER}/embed.js"));
    let mut mistakes = Vec::new();
    book.for_each_chapter_mut(|chapter| {
        let Some(path) = &chapter.path else { return };
        let is_absolute = script.contains("://") || script.starts_with('/');
        let to_root = "../".repeat(if is_absolute { 0 } else { path.components().count() - 1 });
        match with_embeds(&chapter.content, &format!("{to_root}{script}")) {
            Ok(content) => chapter.content = content,
            Err(mistake) => mistakes.push(format!("{}:{mistake}", path.display())),
        }
    });
    if !mistakes.is_empty() {
        bail!(mistakes.join("\n"));
    }
    Ok(serde_json::to_string(&book)?)
}

/// Adds the preprocessor to a book, and the site to its sources. Run again, it brings the site up to date.
pub fn install(site: &Site, book: &Path) -> Result<()> {
    let path = book.join("book.toml");
    let text = fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))?;
    let config: Config = text.parse()?;
    site.export(&book.join(&config.book.src).join(SITE_FOLDER))?;
    if !config.contains_key("preprocessor.mutarium") {
        fs::write(&path, text + SECTION).with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}

/// The block stays Markdown, so mdBook highlights it and marks its hidden lines as it always does.
fn with_embeds(markdown: &str, script: &str) -> Result<String, String> {
    let (mut rewritten, mut copied) = (String::new(), 0);
    for fence in fences(markdown) {
        if let Some(mistake) = fence.unknown_setting() {
            return Err(format!("{}: {mistake}", fence.line));
        }
        let (before, block) = (&markdown[..fence.range.start], markdown[fence.range.clone()].trim_end());
        let margin =
            before.rsplit('\n').next().unwrap_or_default().replace(|mark| mark != '>' && mark != '\t', " ");
        let gap = format!("\n{margin}\n{margin}");
        let (opening, body) = block.split_once('\n').unwrap_or((block, ""));
        let marks = &opening[..opening.len() - opening.trim_start_matches(['`', '~']).len()];

        rewritten += &before[copied..];
        rewritten += &format!("<div><mutarium-snippet{}>{gap}", attributes(&fence));
        rewritten +=
            &format!("{marks}rust,noplayground\n{body}{gap}</mutarium-snippet>\n{margin}</div>\n{margin}");
        copied = fence.range.start + block.len();
    }
    rewritten += &markdown[copied..];
    if copied > 0 {
        rewritten += &format!("\n\n<script defer src=\"{}\"></script>\n", escaped(script));
    }
    Ok(rewritten)
}

fn attributes(fence: &Fence) -> String {
    let shown = fence.settings.iter().filter(|(name, _)| name != "score");
    shown.map(|(name, value)| format!(" {name}=\"{}\"", escaped(value))).collect()
}

fn escaped(text: &str) -> String {
    let mut html = String::new();
    // Writing to a string cannot fail.
    _ = pulldown_cmark_escape::escape_html(&mut html, text);
    html
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn other_blocks_are_left_alone() {
        let markdown = "````md\n```rust,mutarium\n```\n````\n\n```rust\nfn a() {}\n```\n";
        assert_eq!(with_embeds(markdown, "embed.js").unwrap(), markdown);
    }

    #[test]
    fn a_block_in_a_list_stays_in_it() {
        let markdown = "- ```rust,mutarium,operators=a+b,score=5,readonly\n  f();\n  ```\n  after\n";
        let expected = "- <div><mutarium-snippet operators=\"a,b\" readonly=\"\">\n  \n  ```rust,noplayground\n  f();\n  \
                        ```\n  \n  </mutarium-snippet>\n  </div>\n  \n  after\n\n\n<script defer src=\"e.js\"></script>\n";
        assert_eq!(with_embeds(markdown, "e.js").unwrap(), expected);
    }

    #[test]
    fn a_misspelt_setting_is_refused_with_its_line() {
        let mistake = with_embeds("a\n\n```rust,mutarium,operator=all\n```\n", "e.js").unwrap_err();
        assert!(mistake.starts_with("3: unknown setting `operator`"), "{mistake}");
    }
}
