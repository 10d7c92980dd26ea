//! The mdBook preprocessor, which wraps each live code block in an embed, and its installation in a book.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use mdbook_preprocessor::config::Config;
use serde_json::json;
use walkdir::WalkDir;

use crate::Site;
use crate::fences::{Fence, Rules, fences};
use crate::includes::read;
use crate::site::address;

/// Where `install` puts the site, among the book's sources.
const SITE_FOLDER: &str = "mutarium";
const SETTINGS_FILE: &str = "book.toml";

const SECTION: &str = r#"
[preprocessor.mutarium]
command = "mutarium mdbook"
after = ["links"]
"#;

/// A book on disk.
pub struct Book {
    sources: PathBuf,
    pub(crate) rules: Rules,
    pub package: Option<BookPackage>,
}

/// The Cargo package that a book's blocks use.
#[derive(Clone, PartialEq)]
pub struct BookPackage {
    pub folder: PathBuf,
    pub features: Vec<String>,
}

/// The name and the bytes of each file of a prepared package, the main one first.
pub type PackageFiles = Vec<(String, Vec<u8>)>;

impl Book {
    pub fn open(folder: &Path) -> Result<Book> {
        let path = folder.join(SETTINGS_FILE);
        let open = |config: Config| Book::with(folder, &config);
        read(&path)?.parse().and_then(open).with_context(|| format!("{} is wrong", path.display()))
    }

    fn with(folder: &Path, config: &Config) -> Result<Book> {
        let features = config.get("preprocessor.mutarium.features")?.unwrap_or_default();
        let package = config.get::<PathBuf>("preprocessor.mutarium.package")?;
        let package = package.map(|package| BookPackage { folder: folder.join(package), features });
        Ok(Book { sources: folder.join(&config.book.src), rules: rules(config)?, package })
    }

    /// Puts the package among the sources, which mdBook copies, and gives its address from the book's root.
    fn add_package(&self, files: PackageFiles) -> Result<String> {
        let (folder, mut site) = (format!("{SITE_FOLDER}/package"), Site::default());
        let address = format!("{folder}/{}", files[0].0);
        files.into_iter().for_each(|(name, bytes)| site.add(&name, bytes));
        site.export(&self.sources.join(folder)).map(|()| address)
    }

    /// The book that has this file among its sources.
    pub fn around(file: &Path) -> Result<Option<Book>> {
        let file = file.canonicalize().with_context(|| format!("cannot read {}", file.display()))?;
        let folder = file.ancestors().find(|folder| folder.join(SETTINGS_FILE).is_file());
        let holds_file =
            |book: &Book| book.sources.canonicalize().is_ok_and(|sources| file.starts_with(sources));
        Ok(folder.map(Book::open).transpose()?.filter(holds_file))
    }

    pub fn takes_all(&self) -> bool {
        self.rules.takes_all
    }

    /// The Markdown files among its sources.
    pub fn pages(&self) -> Result<Vec<PathBuf>> {
        let entries = WalkDir::new(&self.sources).follow_links(true).sort_by_file_name().into_iter();
        let mut files = entries.map(|entry| Ok(entry?.into_path())).collect::<Result<Vec<_>>>()?;
        files.retain(|path| path.extension().is_some_and(|extension| extension == "md"));
        Ok(files)
    }

    /// The site that `install` has put there.
    pub fn site(&self) -> Result<Site> {
        Site::read(&self.sources.join(SITE_FOLDER))
    }
}

fn rules(config: &Config) -> Result<Rules> {
    let takes_all = match config.get::<String>("preprocessor.mutarium.blocks")?.as_deref() {
        Some("all") => true,
        Some("marked") | None => false,
        Some(other) => {
            bail!("`blocks` under [preprocessor.mutarium] is \"marked\" or \"all\", not \"{other}\"")
        }
    };
    Ok(Rules { takes_all, edition: serde_json::from_value(json!(config.rust.edition))? })
}

/// Other renderers, `mdbook test` among them, are to see the plain code.
pub fn supports(renderer: &str) -> bool {
    renderer == "html"
}

/// Takes the book as mdBook sends it, and gives the JSON that it expects back.
pub fn preprocess(
    input: impl std::io::Read,
    prepare: impl Fn(&BookPackage) -> Result<PackageFiles>,
) -> Result<String> {
    let (context, mut book) = mdbook_preprocessor::parse_input(input)?;
    let on_disk = Book::with(&context.root, &context.config)?;
    let package =
        on_disk.package.as_ref().map(|package| on_disk.add_package(prepare(package)?)).transpose()?;
    let script: Option<String> = context.config.get("preprocessor.mutarium.script")?;
    let loader = loader(&script.unwrap_or_else(|| format!("{SITE_FOLDER}/embed.js")));
    let mut mistakes = Vec::new();
    book.for_each_chapter_mut(|chapter| {
        let Some(path) = &chapter.path else { return };
        match with_embeds(
            &chapter.content,
            &on_disk.rules,
            &address(path.parent().unwrap_or(path)),
            package.as_deref(),
        ) {
            Ok(Some(content)) => chapter.content = format!("{content}\n\n{loader}\n"),
            Ok(None) => {}
            Err(mistake) => mistakes.push(format!("{}:{mistake}", path.display())),
        }
    });
    if !mistakes.is_empty() {
        bail!(mistakes.join("\n"));
    }
    Ok(serde_json::to_string(&book)?)
}

/// Adds the preprocessor to a book, and the site to its sources. Run again, it brings the site up to date.
pub fn install(site: &Site, book: &Path, takes_all: bool) -> Result<()> {
    let path = book.join(SETTINGS_FILE);
    let text = read(&path)?;
    let config: Config = text.parse()?;
    let is_installed = config.contains_key("preprocessor.mutarium");
    let blocks = if takes_all { "blocks = \"all\"\n" } else { "" };
    if is_installed && takes_all && !rules(&config)?.takes_all {
        bail!(
            "{} has [preprocessor.mutarium] already: write `{}` under it",
            path.display(),
            blocks.trim_end()
        );
    }
    site.export(&book.join(&config.book.src).join(SITE_FOLDER))?;
    if !is_installed {
        fs::write(&path, text + SECTION + blocks)
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}

/// mdBook shows one chapter at up to three addresses: its own, `index.html` and `print.html`. So only the page knows
/// the way to the book's root, which mdBook's own scripts have as `path_to_root`.
fn loader(script: &str) -> String {
    let is_absolute = script.contains("://") || script.starts_with('/');
    let start = if is_absolute { "" } else { "path_to_root + " };
    let script = json!(script).to_string().replace('<', "\\u003c");
    format!(
        "<script>for (const live of document.querySelectorAll('mutarium-snippet[data-folder]')) \
         live.setAttribute('base', path_to_root + live.dataset.folder); \
         if (!document.getElementById('mutarium-embed')) document.head.append(\
         Object.assign(document.createElement('script'), {{ id: 'mutarium-embed', src: {start}{script} }}))</script>"
    )
}

/// `None` if no block is live. The block stays Markdown, so mdBook shows it as it always does until the embed wakes.
fn with_embeds(
    markdown: &str,
    rules: &Rules,
    folder: &str,
    package: Option<&str>,
) -> Result<Option<String>, String> {
    let (mut rewritten, mut copied) = (String::new(), 0);
    for fence in fences(markdown, rules) {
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
        rewritten += &format!("<div><mutarium-snippet{}>{gap}", attributes(&fence, folder, package));
        rewritten +=
            &format!("{marks}rust,noplayground\n{body}{gap}</mutarium-snippet>\n{margin}</div>\n{margin}");
        copied = fence.range.start + block.len();
    }
    Ok((copied > 0).then(|| rewritten + &markdown[copied..]))
}

fn attributes(fence: &Fence, folder: &str, package: Option<&str>) -> String {
    let settings = fence.settings.iter().map(|(name, value)| (name.as_str(), value.as_str()));
    let tags = [("should-panic", fence.tags.should_panic), ("test-harness", fence.tags.has_test_harness)];
    let tags = tags.into_iter().filter_map(|(name, is_set)| is_set.then_some((name, "")));
    let folder = if folder.is_empty() { String::new() } else { format!("{folder}/") };
    let has_own_code = ["lesson", "library"].iter().any(|name| fence.setting(name).is_some());
    let package =
        package.filter(|_| !has_own_code).map(|package| "../".repeat(folder.matches('/').count()) + package);
    let all = settings.filter(|(name, _)| *name != "score").chain(tags);
    let all = all.chain(package.as_deref().map(|package| ("package", package)));
    let all = all.chain([("data-folder", folder.as_str()), ("code", fence.code.as_str())]);
    all.map(|(name, value)| format!(" {name}=\"{}\"", escaped(value))).collect()
}

/// On one line, since a blank one would end the HTML in the Markdown.
fn escaped(text: &str) -> String {
    let mut html = String::new();
    // Writing to a string cannot fail.
    _ = pulldown_cmark_escape::escape_html(&mut html, text);
    html.replace('\n', "&#10;").replace('\r', "")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn embedded(markdown: &str) -> Result<Option<String>, String> {
        with_embeds(markdown, &Rules::default(), "part", None)
    }

    #[test]
    fn other_blocks_are_left_alone() {
        assert_eq!(embedded("````md\n```rust,mutarium\n```\n````\n\n```rust\nfn a() {}\n```\n"), Ok(None));
    }

    #[test]
    fn a_block_in_a_list_stays_in_it() {
        let markdown = "- ```rust,mutarium,operators=a+b,score=5,readonly\n  f(\"<\");\n  ```\n  after\n";
        let expected = "- <div><mutarium-snippet operators=\"a,b\" readonly=\"\" data-folder=\"part/\" \
                        code=\"f(&quot;&lt;&quot;);&#10;\">\n  \n  ```rust,noplayground\n  f(\"<\");\n  \
                        ```\n  \n  </mutarium-snippet>\n  </div>\n  \n  after\n";
        assert_eq!(embedded(markdown).unwrap().unwrap(), expected);
    }

    #[test]
    fn a_misspelt_setting_is_refused_with_its_line() {
        let mistake = embedded("a\n\n```rust,mutarium,operator=all\n```\n").unwrap_err();
        assert!(mistake.starts_with("3: unknown setting `operator`"), "{mistake}");
    }

    #[test]
    fn the_address_of_the_script_stays_text() {
        assert_eq!(loader("a\"</script>.js").matches("</script>").count(), 1);
    }
}
