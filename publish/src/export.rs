//! Writes the site to disk, over nothing but an earlier export.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine as _};

use crate::site::{ASSETS, PAGE, Site, media_type};

/// Lists the files of an export, which the next one may therefore replace.
const RECORD: &str = ".mutarium-export";
const SINGLE_FILE_MARK: &str = "<!-- The whole of mutarium's site, in one file. -->\n";

impl Site {
    /// Nothing is written if any file is in the way.
    pub fn export(&self, folder: &Path) -> Result<()> {
        let record = fs::read_to_string(folder.join(RECORD)).unwrap_or_default();
        let stays_inside =
            |path: &&str| Path::new(path).components().all(|part| matches!(part, Component::Normal(_)));
        let earlier: BTreeSet<&str> = record.lines().filter(stays_inside).collect();
        for path in self.files.keys() {
            ensure_free(&folder.join(path), earlier.contains(path.as_str()))?;
        }

        // The record comes first, so that an export that was cut short does not block the next.
        let current: BTreeSet<&str> = self.files.keys().map(String::as_str).collect();
        let write_record =
            |paths: &BTreeSet<&str>| write(&folder.join(RECORD), Vec::from_iter(paths.clone()).join("\n"));
        write_record(&(&earlier | &current))?;
        for (path, content) in &self.files {
            write(&folder.join(path), content)?;
        }
        for stale in earlier.difference(&current).map(|path| folder.join(path)).filter(|path| path.is_file())
        {
            fs::remove_file(&stale).with_context(|| format!("cannot remove {}", stale.display()))?;
        }
        write_record(&current)
    }

    /// Writes one page that holds everything, and runs from `file://`. `target` is an HTML file, or its folder.
    pub fn export_single_file(&self, target: &Path) -> Result<PathBuf> {
        let is_file = target.extension().is_some_and(|extension| extension == "html");
        let path = if is_file { target.to_owned() } else { target.join(PAGE) };
        ensure_free(&path, fs::read_to_string(&path).is_ok_and(|page| page.ends_with(SINGLE_FILE_MARK)))?;

        // As a data address, the script would encode the wasm files inside it a second time.
        let script = format!("{ASSETS}{}", self.asset("main.js")?);
        // Nothing is left to fetch early or to fail to load, and there is no manual beside it.
        let needs_files =
            |line: &str| ["preload\"", "rel=\"help\"", "<script defer"].iter().any(|it| line.contains(it));
        let page: String = self.text(PAGE)?.split_inclusive('\n').filter(|line| !needs_files(line)).collect();
        let (head, tail) =
            page.split_once(&format!(" src=\"{script}\">")).context("the site's page has no script")?;
        let [head, script, tail] = [head, self.text(&script)?, tail].map(|text| self.inlined(text));
        write(&path, format!("{head}>{script}{tail}{SINGLE_FILE_MARK}"))?;
        Ok(path)
    }

    /// Puts each asset that `text` refers to in its place, as a data address.
    fn inlined(&self, text: &str) -> String {
        let mentioned = self.assets().filter(|name| text.contains(name));
        mentioned.fold(text.to_owned(), |text, name| {
            let path = format!("{ASSETS}{name}");
            let encoded = match self.text(&path) {
                Ok(inner) => BASE64_STANDARD.encode(self.inlined(inner)),
                Err(_) => BASE64_STANDARD.encode(&self.files[&path]),
            };
            let data = format!("data:{};base64,{encoded}", media_type(name));
            text.replace(&path, &data).replace(&format!("./{name}"), &data)
        })
    }
}

fn ensure_free(path: &Path, is_own: bool) -> Result<()> {
    let is_free = fs::symlink_metadata(path).map_or(true, |found| is_own && found.is_file());
    ensure!(
        is_free,
        "{} is in the way, and is not from an earlier export; nothing was written",
        path.display()
    );
    Ok(())
}

fn write(path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
    // `mdbook serve` builds a book again whenever a file among its sources is written.
    if fs::read(path).is_ok_and(|old| old == content.as_ref()) {
        return Ok(());
    }
    let written = path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(path, content));
    written.with_context(|| format!("cannot write {}", path.display()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn release(script: &str) -> (Site, String) {
        let mut site = Site::default();
        let name = format!("{ASSETS}{}", site.add_asset("main.js", script.into()));
        site.add(PAGE, format!("<script src=\"{name}\"></script>").into());
        (site, name)
    }

    #[test]
    fn an_export_replaces_an_earlier_one_and_leaves_other_files() {
        let folder = tempfile::tempdir().unwrap();
        let ((first, old), (second, new)) = (release("one"), release("two"));
        fs::write(folder.path().join("notes.txt"), "mine").unwrap();
        first.export(folder.path()).unwrap();
        second.export(folder.path()).unwrap();
        assert_eq!(
            [&old, &new, "notes.txt"].map(|path| folder.path().join(path).exists()),
            [false, true, true]
        );
    }

    #[test]
    fn a_file_in_the_way_stops_the_whole_export() {
        let folder = tempfile::tempdir().unwrap();
        let (site, _) = release("one");
        fs::write(folder.path().join(PAGE), "mine").unwrap();
        assert!(site.export(folder.path()).unwrap_err().to_string().contains("index.html is in the way"));
        assert!(site.export_single_file(folder.path()).is_err());
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
        assert_eq!(fs::read_to_string(folder.path().join(PAGE)).unwrap(), "mine");
    }

    #[test]
    fn a_single_file_replaces_an_earlier_one() {
        let folder = tempfile::tempdir().unwrap();
        release("one").0.export_single_file(folder.path()).unwrap();
        let path = release("two").0.export_single_file(folder.path()).unwrap();
        assert!(fs::read_to_string(path).unwrap().starts_with("<script>two</script>"));
    }
}
