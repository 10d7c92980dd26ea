//! Works out which file each path of a diff means.
//!
//! A diff does not say in which folder it was made, nor whether its paths have a prefix such as `b/`. In a workspace,
//! `b/src/lib.rs` can be the root's file, that of the member in which `git diff --relative` ran, or that of a member
//! called `b`. So each origin is tried for the whole diff, and the one wins under which most patches fit their files.

use std::borrow::Cow;
use std::collections::HashSet;
use std::path::{Components, Path, PathBuf};

use anyhow::{Result, bail};
use diffy::{Line, Patch};
use mutarium_lab::SourceFile;

use crate::repository;

/// A file that may be mutated, with its [`identity`].
type Chosen<'a> = (PathBuf, &'a SourceFile);

/// What the diff means if it has one origin.
#[derive(Default)]
struct Reading<'a> {
    /// How many patches name a file, chosen or not, and how many of those fit its text.
    found: usize,
    fitting: usize,
    pairs: Vec<Pair<'a>>,
    /// The origin is the current folder or one above it, rather than one that only holds a chosen file.
    is_around_here: bool,
    /// A path starts with a real folder that holds the current one.
    leads_here: bool,
}

pub type Pair<'a> = (&'a SourceFile, &'a Patch<'a, str>);

/// Each of `files` that the diff changes, with its patch.
pub fn pair<'a>(
    patches: &[&'a Patch<'a, str>],
    is_from_git: bool,
    files: &[&'a SourceFile],
) -> Result<Vec<Pair<'a>>> {
    let chosen: Vec<Chosen> = files.iter().map(|file| (identity(Path::new(&file.name)), *file)).collect();
    let here = identity(Path::new("."));
    let prefix_lengths = prefix_lengths(patches, is_from_git);
    // The likeliest folders come first, and win a tie.
    let root = here.ancestors().find(|folder| is_from_git && repository::is_root(folder));
    let of_files = chosen.iter().flat_map(|(path, _)| path.ancestors().skip(1));
    let first_parts: HashSet<_> =
        patches.iter().filter_map(|patch| parts(patch.modified()?).next()).collect();
    let mut seen = HashSet::new();
    let mut readings = Vec::new();
    for folder in
        root.into_iter().chain(here.ancestors()).chain(of_files).filter(|folder| seen.insert(*folder))
    {
        readings.extend(prefix_lengths.iter().map(|&length| Reading {
            is_around_here: here.starts_with(folder),
            leads_here: length == 0 && first_parts.iter().any(|part| here.starts_with(folder.join(part))),
            ..read(patches, folder, length, &chosen)
        }));
    }
    // `diff -ru old new` names real folders. If the command runs inside `new`, that is no mere prefix.
    if !is_from_git {
        readings.sort_by_key(|reading| !reading.leads_here);
    }
    // Where nothing fits, the diff is out of date. That must come to light if it may be about a chosen file.
    let rank = |it: &Reading| (it.fitting, it.found, it.fitting == 0 && !it.pairs.is_empty());
    let best = readings.iter().map(rank).max();
    readings.retain(|reading| Some(rank(reading)) == best);
    if readings.first().is_some_and(|first| !first.is_around_here && first.fitting > 0) {
        // Nothing speaks for one of these folders rather than another.
        readings.retain(|reading| !reading.pairs.is_empty());
        let names = |it: &Reading| it.pairs.iter().map(|pair| &*pair.0.name).collect::<Vec<_>>().join(", ");
        let mut meanings = readings.iter().map(names);
        if let Some(one) = meanings.next()
            && let Some(other) = meanings.find(|other| *other != one)
        {
            bail!("it fits both {one} and {other}; make it in the current folder, or in one above");
        }
    }
    Ok(readings.into_iter().next().unwrap_or_default().pairs)
}

/// How many folders at the start of each path may be a prefix, the likelier number first.
fn prefix_lengths(patches: &[&Patch<str>], is_from_git: bool) -> &'static [usize] {
    let sides = || patches.iter().filter_map(|patch| patch.original().zip(patch.modified()));
    let differ_in_prefix = |(old, new): (&str, &str)| {
        old.split_once('/').zip(new.split_once('/')).is_some_and(|(old, new)| old.1 == new.1)
    };
    match is_from_git {
        false => &[0, 1],
        true if sides().any(|(old, new)| old == new) => &[0],
        true if sides().any(differ_in_prefix) => &[1],
        // The diff only adds, removes and renames files.
        true => &[1, 0],
    }
}

fn read<'a>(
    patches: &[&'a Patch<'a, str>],
    folder: &Path,
    prefix_length: usize,
    chosen: &[Chosen<'a>],
) -> Reading<'a> {
    let mut reading = Reading::default();
    for &patch in patches {
        let Some(name) = patch.modified() else { continue };
        let path = identity(&folder.join(PathBuf::from_iter(parts(name).skip(prefix_length))));
        let files = chosen.iter().filter(|(own, _)| *own == path).map(|(_, file)| *file);
        let text = match files.clone().next() {
            Some(file) => Cow::from(&file.text),
            None if path.is_file() => {
                String::from_utf8_lossy(&std::fs::read(&path).unwrap_or_default()).into_owned().into()
            }
            None => continue,
        };
        reading.found += 1;
        reading.fitting += usize::from(leads_to(patch, &text));
        reading.pairs.extend(files.map(|file| (file, patch)));
    }
    reading
}

fn parts(path: &str) -> Components<'_> {
    Path::new(path.strip_prefix("./").unwrap_or(path)).components()
}

/// The same path for each name of a file. A snippet from standard input counts as a file in the current folder.
fn identity(path: &Path) -> PathBuf {
    path.canonicalize().or_else(|_| std::path::absolute(path)).unwrap_or_else(|_| path.to_owned())
}

/// Whether each line that the patch keeps or inserts stands at its place in `text`.
pub fn leads_to(patch: &Patch<str>, text: &str) -> bool {
    let present: Vec<&str> = text.lines().collect();
    patch.hunks().iter().all(|hunk| {
        let kept = hunk.lines().iter().filter_map(|line| match line {
            Line::Context(text) | Line::Insert(text) => Some(text.trim_end()),
            Line::Delete(_) => None,
        });
        let first = hunk.new_range().start().saturating_sub(1);
        kept.enumerate()
            .all(|(index, line)| present.get(first + index).map(|text| text.trim_end()) == Some(line))
    })
}
