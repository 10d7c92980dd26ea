//! Keeps compiled dependencies and the answers of macros between runs. Nothing here can fail a run: what cannot be read is compiled again.
//!
//! An entry is written under another name and then renamed, so that no run sees half of one, and it starts with a
//! checksum of the rest.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, SystemTime};

use serde::Serialize;
use serde::de::DeserializeOwned;
use twox_hash::XxHash3_128;

/// Past this, the entries that were used longest ago go.
const MOST_BYTES: u64 = 512 << 20;
/// Cargo gets a folder for the build scripts of each workspace. Past so many, those that were used longest ago go.
const MOST_BUILD_FOLDERS: usize = 32;
const EXTENSION: &str = "image";
/// A file in each build folder, which is written whenever that is used.
const STAMP: &str = "mutarium.stamp";
const UNFINISHED_EXTENSION: &str = "part";
/// An unfinished entry of this age was left by a run that was killed.
const LONGEST_WRITE: Duration = Duration::from_secs(3600);

pub type Digest = u128;

pub fn digest(bytes: &[u8]) -> Digest {
    XxHash3_128::oneshot(bytes)
}

pub struct Cache {
    folder: PathBuf,
    /// Tells this build of mutarium from others, whose images it could not read.
    build: String,
    most_bytes: u64,
    has_grown: AtomicBool,
}

impl Drop for Cache {
    fn drop(&mut self) {
        if *self.has_grown.get_mut() {
            self.trim();
        }
    }
}

impl Cache {
    pub fn open() -> Option<Self> {
        let named = std::env::var_os("MUTARIUM_CACHE").filter(|folder| !folder.is_empty()).map(PathBuf::from);
        let folder = named.or_else(|| Some(dirs::cache_dir()?.join("mutarium")))?.join("dependencies");
        let program = std::env::current_exe().and_then(fs::metadata).ok()?;
        let build = format!("{} {} {:?}", env!("CARGO_PKG_VERSION"), program.len(), program.modified().ok()?);
        Some(Self { folder, build, most_bytes: MOST_BYTES, has_grown: AtomicBool::new(false) })
    }

    fn path(&self, identity: Digest) -> PathBuf {
        let name = digest(format!("{} {identity}", self.build).as_bytes());
        self.folder.join(format!("{name:032x}.{EXTENSION}"))
    }

    pub fn get<T: DeserializeOwned>(&self, identity: Digest) -> Option<T> {
        let path = self.path(identity);
        let bytes = fs::read(&path).ok()?;
        let (checksum, rest) = bytes.split_first_chunk()?;
        let entry =
            (Digest::from_le_bytes(*checksum) == digest(rest)).then(|| postcard::from_bytes(rest).ok())??;
        let _ = File::options().append(true).open(path).and_then(|file| file.set_modified(SystemTime::now()));
        Some(entry)
    }

    pub fn put(&self, identity: Digest, entry: &impl Serialize) {
        // On a full or read-only disk, the next run compiles the dependency again.
        let _ = self.write(identity, entry);
        self.has_grown.store(true, Ordering::Relaxed);
    }

    /// A folder for the manifest of the shelf that has this digest.
    pub fn shelf_folder(&self, shelf: Digest) -> Option<PathBuf> {
        let folder = self.folder.with_file_name("shelves").join(format!("{shelf:032x}"));
        fs::create_dir_all(&folder).ok().map(|()| folder)
    }

    /// A folder for Cargo to build a workspace's scripts in.
    pub fn build_folder(&self, workspace: &Path) -> Option<PathBuf> {
        let all = std::path::absolute(self.folder.with_file_name("builds")).ok()?;
        let own = all.join(format!("{:032x}", digest(workspace.as_os_str().as_encoded_bytes())));
        fs::create_dir_all(&own).and_then(|()| File::create(own.join(STAMP))).ok()?;
        let used = |folder: PathBuf| Some((fs::metadata(folder.join(STAMP)).ok()?.modified().ok()?, folder));
        let mut folders: Vec<_> =
            fs::read_dir(&all).ok()?.flatten().filter_map(|it| used(it.path())).collect();
        folders.sort();
        for (_, folder) in folders.iter().rev().skip(MOST_BUILD_FOLDERS) {
            let _ = fs::remove_dir_all(folder);
        }
        Some(own)
    }

    fn write(&self, identity: Digest, entry: &impl Serialize) -> anyhow::Result<()> {
        fs::create_dir_all(&self.folder)?;
        let bytes = postcard::to_allocvec(entry).map_err(anyhow::Error::msg)?;
        let suffix = format!(".{UNFINISHED_EXTENSION}");
        let mut file = tempfile::Builder::new().suffix(&suffix).tempfile_in(&self.folder)?;
        file.write_all(&digest(&bytes).to_le_bytes())?;
        file.write_all(&bytes)?;
        file.persist(self.path(identity))?;
        Ok(())
    }

    fn trim(&self) {
        let listed = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let described = |entry: fs::DirEntry| {
            let about = entry.metadata().ok()?;
            Some((about.modified().ok()?, about.len(), entry.path()))
        };
        let mut files: Vec<_> = listed.filter_map(described).collect();
        files.sort();
        let mut kept = 0;
        for (used, bytes, path) in files.into_iter().rev() {
            let is_spare = match path.extension().and_then(|extension| extension.to_str()) {
                Some(EXTENSION) => {
                    kept += bytes;
                    kept > self.most_bytes
                }
                Some(UNFINISHED_EXTENSION) => used.elapsed().is_ok_and(|age| age > LONGEST_WRITE),
                _ => false,
            };
            if is_spare {
                let _ = fs::remove_file(path);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_entries_that_were_used_longest_ago_go_first() {
        let folder = tempfile::tempdir().unwrap();
        let (build, has_grown) = (String::new(), AtomicBool::new(false));
        let cache = Cache { folder: folder.path().into(), build, most_bytes: 2500, has_grown };
        let entry = vec![7u8; 1000];
        let age = |path: PathBuf, hours: u64| {
            let file = File::options().append(true).create(true).open(path).unwrap();
            file.set_modified(SystemTime::now() - Duration::from_hours(hours)).unwrap();
        };
        for (identity, hours) in [(1, 9), (2, 8)] {
            cache.put(identity, &entry);
            age(cache.path(identity), hours);
        }
        let [abandoned, foreign] = ["killed.part", "notes.txt"].map(|name| folder.path().join(name));
        [&abandoned, &foreign].into_iter().for_each(|path| age(path.clone(), 2));
        cache.get::<Vec<u8>>(1).unwrap();
        cache.put(3, &entry);
        cache.trim();
        assert_eq!([1, 2, 3].map(|identity| cache.get::<Vec<u8>>(identity).is_some()), [true, false, true]);
        assert_eq!([abandoned.exists(), foreign.exists()], [false, true]);
    }
}
