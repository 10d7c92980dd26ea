//! What a visitor meets: the first download, the page's thread while typing, and its memory.

use anyhow::Result;
use itertools::Itertools;
use serde::Deserialize;
use serde_json::json;

use super::chromium::{Chromium, EMBED_PAGE, LESSON};
use super::inputs::Snippet;
use super::tables::{self, megabytes};

/// A fast typist, who waits for the verdicts after each line. Some lines leave code that does not compile.
const KEY_MS: u32 = 60;
const BURSTS: [&str; 4] = ["\nconst LIMIT: u32", " = 7;", "\nconst HALF: u32 = LIMIT / 2;", "\n// Done."];

const READINGS: usize = 5;
/// Longer snippets would make the edits take many minutes.
const EDITED_LINES: usize = 1000;

#[derive(Deserialize)]
struct Visit {
    ms: f64,
    files: Vec<String>,
}

/// Each pair is for the page and for its workers.
#[derive(Deserialize)]
struct Memory {
    heaps: [u64; 2],
    wasm: [u64; 2],
    processes: Vec<u32>,
}

pub fn first_visit(chromium: &mut Chromium) -> Result<()> {
    let lesson = format!("#/learn/{LESSON}");
    let (mut visits, mut files) = (Vec::new(), Vec::<(String, u64)>::new());
    for (name, address) in [("The playground", ""), ("A lesson", &lesson), ("An embed", EMBED_PAGE)] {
        let visit: Visit = chromium.ask("visit", json!([address]))?;
        let mut total = 0;
        for file in visit.files.into_iter().unique() {
            let known = files.iter().find(|(name, _)| *name == file).map(|(_, bytes)| *bytes);
            let bytes = known.map_or_else(|| chromium.ask("brotliBytes", json!([file])), Ok)?;
            files.extend(known.is_none().then_some((file, bytes)));
            total += bytes;
        }
        visits.push(vec![name.to_owned(), total.to_string(), format!("{:.0}", visit.ms)]);
    }
    let header = ["Visit", "Bytes after brotli", "ms on loopback"];
    tables::print("A first visit, up to its first verdicts", &header, 1, visits);
    let lines = files.into_iter().map(|(file, bytes)| vec![format!("/{file}"), bytes.to_string()]);
    tables::print("Its files", &["File", header[1]], 1, lines);

    let shows: bool = chromium.ask("showsWithoutEngine", json!([lesson, ".reading p"]))?;
    println!(
        "\nA lesson's text {} the engine arrives.",
        if shows { "shows before" } else { "is missing until" }
    );
    Ok(())
}

/// Types into the longest snippet of each group.
pub fn typing(chromium: &mut Chromium, snippets: &[Snippet]) -> Result<()> {
    let mut lines = Vec::new();
    for group in snippets.iter().map(|snippet| &snippet.group).unique() {
        let members = snippets.iter().filter(|snippet| snippet.group == *group);
        let Some(snippet) = members.max_by_key(|snippet| snippet.text.len()) else { continue };
        let mut line = vec![snippet.name(), snippet.text.lines().count().to_string()];
        for address in ["", EMBED_PAGE] {
            chromium.visit(address)?;
            chromium.paste(&snippet.text)?;
            let longest: [f64; 2] = chromium.ask("type", json!([BURSTS, KEY_MS]))?;
            line.extend(longest.map(|ms| format!("{ms:.1}")));
        }
        lines.push(line);
    }
    let header = ["Snippet", "Lines", "The page", "CPU only", "An embed", "CPU only"];
    tables::print("The longest task on the page's thread while typing, in ms", &header, 1, lines);
    Ok(())
}

/// Each edit in the playground brings in the next snippet, with text that is new.
pub fn memory(chromium: &mut Chromium, snippets: &[Snippet], edits: usize) -> Result<()> {
    let (short, long): (Vec<_>, Vec<_>) =
        snippets.iter().partition(|snippet| snippet.text.lines().count() < EDITED_LINES);
    chromium.ask::<()>("openWatched", json!([""]))?;
    let mut lines = Vec::new();
    let texts: Vec<&str> = short.iter().map(|snippet| &*snippet.text).cycle().take(edits).collect();
    let mut done = 0;
    for stretch in texts.chunks(edits.div_ceil(READINGS).max(1)) {
        chromium.ask::<()>("pasteInTurn", json!([stretch]))?;
        done += stretch.len();
        lines.push(reading(chromium, format!("Edit {done}"))?);
    }
    for snippet in long {
        chromium.paste(&snippet.text)?;
        lines.push(reading(chromium, snippet.name())?);
    }
    let header = ["After", "Page's heap", "Workers' heaps", "Page's wasm", "Workers' wasm", "Tab's process"];
    tables::print("The browser's memory, in MB", &header, 1, lines);
    Ok(())
}

fn reading(chromium: &mut Chromium, moment: String) -> Result<Vec<String>> {
    let Memory { heaps, wasm, processes } = chromium.ask("memory", json!([]))?;
    // The tab's process is the largest: the others are spares.
    let process = processes.into_iter().filter_map(resident_bytes).max();
    Ok([moment].into_iter().chain(heaps.into_iter().chain(wasm).chain(process).map(megabytes)).collect())
}

/// Nothing, on a system without `ps`.
fn resident_bytes(process: u32) -> Option<u64> {
    let output =
        std::process::Command::new("ps").args(["-o", "rss=", "-p", &process.to_string()]).output().ok()?;
    Some(str::from_utf8(&output.stdout).ok()?.trim().parse::<u64>().ok()? * 1024)
}
