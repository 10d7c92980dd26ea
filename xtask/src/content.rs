//! Gathers what the playground shows beside the engine's results: the course and the examples.

use anyhow::{Context, Result};
use serde_json::json;
use xshell::Shell;

/// The `Content` of the page, as JSON.
pub fn json(shell: &Shell) -> Result<String> {
    let course = mutarium_lessons::load(&shell.current_dir().join("lessons"))?;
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
    Ok(json!({ "course": course, "examples": examples }).to_string())
}
