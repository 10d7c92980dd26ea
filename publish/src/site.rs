//! The static site, in memory.
//!
//! Each file under `assets/` has its content's hash in its name, so that a cached file can never meet one of
//! another release. Files refer to assets by those names alone.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use include_dir::{Dir, include_dir};
use mutarium_lessons::Course;
use walkdir::{DirEntry, WalkDir};

static BUILT_IN: Dir = include_dir!("$SITE_FOLDER");

pub(crate) const PAGE: &str = "index.html";
pub(crate) const ASSETS: &str = "assets/";
const MANUAL: &str = "manual/";
const COURSE: &str = "course.json";

#[derive(Clone, Default)]
pub struct Site {
    /// By their paths, with `/` between folders.
    pub(crate) files: BTreeMap<String, Arc<[u8]>>,
}

impl Site {
    /// The folder that `MUTARIUM_SITE` names, else the site that is built in, else that of the checkout in
    /// which the command was built.
    pub fn find() -> Result<Self> {
        if let Some(folder) = env::var_os("MUTARIUM_SITE") {
            return Self::read(Path::new(&folder));
        }
        if BUILT_IN.contains(PAGE) {
            let mut site = Self::default();
            site.add_built_in(&BUILT_IN);
            return Ok(site);
        }
        let command = env::current_exe()?;
        command.ancestors().find_map(|folder| Self::read(&folder.join("dist")).ok()).context(
            "this build does not hold the site: run `cargo xtask site` in a clone of mutarium, \
             and set MUTARIUM_SITE to its dist folder",
        )
    }

    pub fn read(folder: &Path) -> Result<Self> {
        ensure!(folder.join("mutarium.js").is_file(), "{} does not hold mutarium's site", folder.display());
        let mut site = Self::default();
        let own_address = |path: &Path| address(path.strip_prefix(folder).unwrap_or(path));
        let is_wanted = |entry: &DirEntry| match entry.file_type().is_dir() {
            true => entry.depth() == 0 || is_of_site(&(own_address(entry.path()) + "/")),
            false => is_of_site(&own_address(entry.path())),
        };
        for entry in WalkDir::new(folder).into_iter().filter_entry(is_wanted) {
            let entry = entry?;
            if entry.file_type().is_file() {
                site.add(&own_address(entry.path()), fs::read(entry.path())?);
            }
        }
        Ok(site)
    }

    fn add_built_in(&mut self, folder: &Dir) {
        for file in folder.files().filter(|file| is_of_site(&address(file.path()))) {
            self.add(&address(file.path()), file.contents().into());
        }
        folder.dirs().for_each(|inner| self.add_built_in(inner));
    }

    pub fn course(&self) -> Result<Course> {
        Ok(serde_json::from_str(self.text(&format!("{ASSETS}{}", self.asset(COURSE)?))?)?)
    }

    /// The names of the lessons of its course.
    pub fn lessons(&self) -> Result<Vec<String>> {
        Ok(self.course()?.lessons.into_iter().map(|lesson| lesson.slug).collect())
    }

    pub fn add(&mut self, path: &str, content: Vec<u8>) {
        self.files.insert(path.to_owned(), content.into());
    }

    /// Adds `stem.extension` as `assets/stem-HASH.extension`, and gives its name in that folder.
    pub fn add_asset(&mut self, plain_name: &str, content: Vec<u8>) -> String {
        let (stem, extension) = plain_name.split_once('.').unwrap_or((plain_name, ""));
        let name = format!("{stem}-{:016x}.{extension}", xxhash_rust::xxh3::xxh3_64(&content));
        self.add(&format!("{ASSETS}{name}"), content);
        name
    }

    pub fn assets(&self) -> impl Iterator<Item = &str> {
        self.files.keys().filter_map(|path| path.strip_prefix(ASSETS))
    }

    pub fn add_course(&mut self, course: &Course) -> Result<String> {
        Ok(self.add_asset(COURSE, serde_json::to_vec(course)?))
    }

    /// The same site with another course.
    pub fn with_course(mut self, course: &Course) -> Result<Self> {
        let old = self.asset(COURSE)?.to_owned();
        self.replace_asset(&old, serde_json::to_vec(course)?);
        Ok(self)
    }

    pub(crate) fn asset(&self, plain: &str) -> Result<&str> {
        self.assets()
            .find(|name| plain_name(name) == plain)
            .with_context(|| format!("the site lacks its {plain}"))
    }

    pub(crate) fn text(&self, path: &str) -> Result<&str> {
        Ok(str::from_utf8(self.files.get(path).with_context(|| format!("the site lacks {path}"))?)?)
    }

    /// A new content gives a new name, which changes the files that refer to it, and so their names too.
    pub(crate) fn replace_asset(&mut self, old: &str, content: Vec<u8>) {
        self.files.remove(&format!("{ASSETS}{old}"));
        let new = self.add_asset(&plain_name(old), content);
        while new != old
            && let Some((path, text)) = self.first_mention(old)
        {
            let changed = text.replace(old, &new).into_bytes();
            match path.strip_prefix(ASSETS) {
                Some(asset) => self.replace_asset(asset, changed),
                None => self.add(&path, changed),
            }
        }
    }

    fn first_mention(&self, name: &str) -> Option<(String, &str)> {
        self.files
            .keys()
            .find_map(|path| Some((path.clone(), self.text(path).ok().filter(|text| text.contains(name))?)))
    }
}

/// An export may stand among other files.
fn is_of_site(path: &str) -> bool {
    let is_dotted = path.split('/').any(|name| name.starts_with('.'));
    !is_dotted && (!path.contains('/') || path.starts_with(ASSETS) || path.starts_with(MANUAL))
}

fn plain_name(asset: &str) -> String {
    let parts = || Some(format!("{}.{}", asset.rsplit_once('-')?.0, asset.split_once('.')?.1));
    parts().unwrap_or_else(|| asset.to_owned())
}

pub(crate) fn address(path: &Path) -> String {
    path.to_string_lossy().replace('\\', "/")
}

pub(crate) fn media_type(path: &str) -> &'static str {
    match path.rsplit('.').next() {
        Some("html") => "text/html;charset=utf-8",
        Some("js") => "text/javascript;charset=utf-8",
        Some("css") => "text/css;charset=utf-8",
        Some("json") => "application/json",
        Some("png") => "image/png",
        Some("woff2") => "font/woff2",
        Some("svg") => "image/svg+xml",
        Some("wasm") => "application/wasm",
        _ => "text/plain;charset=utf-8",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_course_renames_every_file_that_leads_to_it() {
        let mut site = Site::default();
        let course = site.add_asset(COURSE, b"old".into());
        let script = site.add_asset("main.js", format!("load('{course}')").into());
        let icon = site.add_asset("icon.svg", b"icon".into());
        site.add(PAGE, format!("{script} {icon}").into());

        site.replace_asset(&course, b"new".into());
        let (new_course, new_script) = (site.asset(COURSE).unwrap(), site.asset("main.js").unwrap());
        assert!(new_course != course && new_script != script);
        assert_eq!(site.text(&format!("{ASSETS}{new_script}")).unwrap(), format!("load('{new_course}')"));
        assert_eq!(site.text(PAGE).unwrap(), format!("{new_script} {icon}"));
        assert_eq!(site.assets().count(), 3);
    }
}
