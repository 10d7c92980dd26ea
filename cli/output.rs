//! Where reports go: standard output, or files that are written whole or not at all.

use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;
use serde::Deserialize;

use crate::interrupts;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    /// A diff for each survivor, and the figures
    Text,
    /// mutation-testing-report-schema, version 2
    Json,
    /// One offline page on mutation-testing-elements
    Html,
    /// PIT's mutations.xml
    #[value(alias = "xml")]
    #[serde(alias = "xml")]
    Pit,
    /// For a pull request or a job summary
    #[value(alias = "md")]
    #[serde(alias = "md")]
    Markdown,
    /// Annotations for GitHub Actions
    Github,
}

/// A report to write, to a file or else to standard output.
pub struct Destination {
    pub format: Format,
    pub path: Option<PathBuf>,
}

impl Format {
    fn of_file(path: &Path) -> Option<Self> {
        Self::from_str(path.extension()?.to_str()?, true).ok()
    }
}

/// Pairs formats with files. Standard output gets the format that is left over, or else text.
pub fn destinations(formats: &[Format], paths: &[PathBuf]) -> Result<Vec<Destination>> {
    let named: Vec<Option<Format>> = paths.iter().map(|path| Format::of_file(path)).collect();
    let mut spare = formats.iter().copied().filter(|format| !named.contains(&Some(*format)));
    let mut destinations = Vec::new();
    for (path, format) in paths.iter().zip(&named) {
        ensure!(
            !crate::input::is_snippet(path),
            "a report must not replace the source file {}",
            path.display()
        );
        let format = format.or_else(|| spare.next()).unwrap_or(Format::Text);
        destinations.push(Destination { format, path: Some(path.clone()) });
    }
    destinations.push(Destination { format: spare.next().unwrap_or(Format::Text), path: None });
    if spare.next().is_some() {
        bail!("only one report can go to standard output; give the others an --output each");
    }
    Ok(destinations)
}

impl Destination {
    /// Whether this is the existing file at `path`, under whatever name.
    pub fn is_file(&self, path: &Path) -> bool {
        let own = self.path.as_ref().and_then(|own| own.canonicalize().ok());
        own.is_some() && own == path.canonicalize().ok()
    }

    pub fn write(&self, report: &str) -> Result<()> {
        let Some(path) = &self.path else {
            return if self.format == Format::Text { print_styled(report) } else { print(report) };
        };
        let plain = match self.format {
            Format::Text => &anstream::adapter::strip_str(report).to_string(),
            _ => report,
        };
        replace_file(path, plain).with_context(|| format!("cannot write {}", path.display()))
    }
}

fn replace_file(path: &Path, text: &str) -> Result<()> {
    // Renaming over a device or a pipe, such as /dev/stdout, would replace it rather than feed it.
    if path.exists() && !path.is_file() {
        return Ok(std::fs::write(path, text)?);
    }
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().context("it names no file")?;
    std::fs::create_dir_all(folder)?;
    interrupts::deferred(|| {
        let mut draft = tempfile::Builder::new().make_in(folder, |draft| std::fs::File::create_new(draft))?;
        draft.write_all(text.as_bytes())?;
        draft.persist(&path)?;
        Ok(())
    })
}

pub fn print(text: &str) -> Result<()> {
    send(std::io::stdout().lock(), text)
}

/// Keeps the colours only where a terminal shows them and `NO_COLOR` allows them.
pub fn print_styled(text: &str) -> Result<()> {
    match anstream::AutoStream::choice(&std::io::stdout()) {
        anstream::ColorChoice::Never => print(&anstream::adapter::strip_str(text).to_string()),
        _ => send(anstream::stdout().lock(), text),
    }
}

pub fn warn(text: &str) {
    // There is nowhere left to report a failure to write to standard error.
    let _ = send(anstream::stderr().lock(), text);
}

/// A reader that stops early, such as `head`, is no failure.
fn send(mut stream: impl Write, text: &str) -> Result<()> {
    match stream.write_all(text.as_bytes()).and_then(|()| stream.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error).context("cannot print the report"),
        _ => Ok(()),
    }
}
