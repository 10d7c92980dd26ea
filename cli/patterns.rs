//! The globs of an `--include-…` option and its `--exclude-…`, which remember whether they have matched anything.

use std::path::{Component, Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result};
use glob::Pattern;

/// What the globs choose among.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    File,
    Function,
    Test,
}

pub struct Patterns {
    kind: Kind,
    include: Vec<Glob>,
    exclude: Vec<Glob>,
}

struct Glob {
    text: String,
    pattern: Pattern,
    /// The pattern is an absolute path, and so is held against a file's absolute path.
    is_anchored: bool,
    has_matched: AtomicBool,
}

impl Kind {
    fn noun(self) -> &'static str {
        match self {
            Self::File => "file",
            Self::Function => "function",
            Self::Test => "test",
        }
    }
}

/// Whether a file's glob starts at one folder, as `./src/*.rs`, `../a.rs` and `/home/a.rs` do, and not anywhere.
pub fn is_anchored(glob: &str) -> bool {
    Path::new(glob).components().any(|part| !matches!(part, Component::Normal(_)))
}

impl Patterns {
    pub fn new(kind: Kind, include: &[String], exclude: &[String]) -> Result<Self> {
        let parse = |texts: &[String]| texts.iter().map(|text| Glob::new(kind, text)).collect::<Result<_>>();
        Ok(Self { kind, include: parse(include)?, exclude: parse(exclude)? })
    }

    pub fn admit(&self, name: &str) -> bool {
        let matches = |glob: &Glob| glob.matches(self.kind, name);
        (self.include.is_empty() || self.include.iter().any(matches)) && !self.exclude.iter().any(matches)
    }

    /// Notes which globs match one of these names.
    pub fn survey<'a>(&self, names: impl Iterator<Item = &'a str> + Clone) {
        for glob in self.include.iter().chain(&self.exclude) {
            if names.clone().any(|name| glob.matches(self.kind, name)) {
                glob.has_matched.store(true, Ordering::Relaxed);
            }
        }
    }

    /// A complaint for each including glob that no survey has matched.
    pub fn idle_includes(&self) -> Vec<String> {
        self.idle("include", &self.include)
    }

    pub fn idle_excludes(&self) -> Vec<String> {
        self.idle("exclude", &self.exclude)
    }

    fn idle(&self, verb: &str, globs: &[Glob]) -> Vec<String> {
        let (idle, noun) =
            (globs.iter().filter(|glob| !glob.has_matched.load(Ordering::Relaxed)), self.kind.noun());
        idle.map(|glob| format!("--{verb}-{noun} `{}` matches no {noun}", glob.text)).collect()
    }
}

impl Glob {
    fn new(kind: Kind, text: &str) -> Result<Self> {
        let is_anchored = kind == Kind::File && is_anchored(text);
        let pattern = if is_anchored { Pattern::new(&absolute_glob(text)?) } else { Pattern::new(text) };
        let pattern = pattern.with_context(|| format!("`{text}` is no glob"))?;
        Ok(Self { text: text.to_owned(), pattern, is_anchored, has_matched: AtomicBool::new(false) })
    }

    /// Unless it is anchored, a glob may match the whole name, or what follows any separator in it.
    fn matches(&self, kind: Kind, name: &str) -> bool {
        if self.is_anchored {
            let paths = [std::path::absolute(name), std::fs::canonicalize(name)];
            return paths.iter().flatten().any(|path| self.pattern.matches_path(path));
        }
        let separator = if kind == Kind::File { "/" } else { "::" };
        let mut tails = name.match_indices(separator).map(|(at, _)| &name[at + separator.len()..]);
        self.pattern.matches(name) || tails.any(|tail| self.pattern.matches(tail))
    }
}

/// Resolves as much of the glob's start as exists on disk. That part is a path, whatever characters it holds.
fn absolute_glob(glob: &str) -> Result<String> {
    let glob = std::path::absolute(glob)?;
    let split = |start: &Path| Some((start.canonicalize().ok()?, glob.strip_prefix(start).ok()?));
    let (start, rest) = glob.ancestors().find_map(split).context("no folder of the glob exists")?;
    let mut resolved = PathBuf::from(Pattern::escape(&start.to_string_lossy()));
    resolved.extend(rest);
    Ok(resolved.to_string_lossy().into_owned())
}
