//! Gathers the gallery's examples.

use anyhow::{Context, Result};
use serde_json::{Value, json};
use xshell::Shell;

/// The page's `Example`s, as JSON.
pub fn examples(shell: &Shell) -> Result<String> {
    let mut examples = Vec::new();
    for path in shell.read_dir("www/examples")? {
        let text = shell.read_file(&path)?.replace("\r\n", "\n");
        let parts = || {
            let (_number, slug) = path.file_stem()?.to_str()?.split_once('-')?;
            let (heading, source) = text.strip_prefix("//! ")?.split_once("\n\n")?;
            let (title, summary) = heading.split_once(": ")?;
            Some(json!({ "slug": slug, "title": title, "summary": summary, "source": source }))
        };
        let form =
            "is to be named like `01-name.rs`, and to open with `//! Title: summary` and an empty line";
        examples.push(parts().with_context(|| format!("{} {form}", path.display()))?);
    }
    Ok(Value::from(examples).to_string())
}
