//! The files at the start of a test: the mounts, within the bare folders and devices of a Linux system.

use std::sync::Arc;

use super::{Disk, Entry, HOME, Machine};

const ROOT: u32 = 0;
const USER: u32 = 1000;

const DEVICE: u32 = 0o020_000;
const FOLDER: u32 = 0o040_000;
const FILE: u32 = 0o100_000;
const LINK: u32 = 0o120_000;
const FOLDER_BYTES: u64 = 4096;

/// Anyone may write in these, and no test counts on what they hold.
const TEMPORARY: [&str; 3] = ["/dev/shm", "/tmp", "/var/tmp"];
const SYSTEM: [&str; 10] =
    ["/bin", "/etc", "/lib", "/opt", "/proc", "/root", "/run", "/sys", "/usr/bin", "/usr/local/bin"];
/// With Linux's numbers, by which the library knows them.
const DEVICES: [(&str, u64); 5] = [
    ("/dev/null", 0x103),
    ("/dev/zero", 0x105),
    ("/dev/full", 0x107),
    ("/dev/random", 0x108),
    ("/dev/urandom", 0x109),
];

/// The rest of `path` after `folder`, if it is that folder or lies in it.
fn within<'p>(folder: &str, path: &'p str) -> Option<&'p str> {
    let rest = path.strip_prefix(folder.trim_end_matches('/'))?;
    if rest.is_empty() { Some(rest) } else { rest.strip_prefix('/') }
}

/// A module can put any bytes in a question, so this is what keeps it inside a mount.
fn is_plain(path: &str) -> bool {
    path.is_empty() || path.split('/').all(|name| !matches!(name, "" | "." | "..") && !name.contains('\0'))
}

impl Machine {
    /// The innermost mount's disk, and the path on it.
    fn on_disk<'p>(&self, path: &'p str) -> Option<(&dyn Disk, &'p str)> {
        let around = self.mounts.iter().filter_map(|mount| Some((mount, within(&mount.path, path)?)));
        let (mount, rest) = around.min_by_key(|(_, rest)| rest.len())?;
        Some((mount.disk.as_deref()?, rest)).filter(|_| is_plain(rest))
    }

    fn own_folders(&self) -> impl Iterator<Item = &str> {
        self.mounts.iter().map(|mount| &*mount.path).chain([&*self.folder])
    }

    fn is_own(&self, path: &str) -> bool {
        self.own_folders().any(|folder| within(folder, path).is_some())
    }

    /// The paths that exist whatever the disks hold. So do the folders above them.
    fn fixed(&self) -> impl Iterator<Item = &str> {
        let devices = DEVICES.map(|(path, _)| path);
        self.own_folders().chain([HOME]).chain(TEMPORARY).chain(SYSTEM).chain(devices)
    }

    pub(super) fn entry(&self, path: &str) -> Option<Vec<u8>> {
        let device = DEVICES.iter().find(|(device, _)| *device == path);
        let (mode, owner, size, target) = if let Some(&(_, number)) = device {
            (DEVICE | 0o666, ROOT, number, String::new())
        } else if self.fixed().any(|fixed| within(path, fixed).is_some()) {
            let permissions = if TEMPORARY.contains(&path) { 0o1777 } else { 0o755 };
            let is_users = self.is_own(path) || within(HOME, path).is_some();
            (FOLDER | permissions, if is_users { USER } else { ROOT }, FOLDER_BYTES, String::new())
        } else {
            let (disk, rest) = self.on_disk(path)?;
            match disk.entry(rest)? {
                Entry::File { bytes, is_executable } => {
                    (FILE | if is_executable { 0o755 } else { 0o644 }, USER, bytes, String::new())
                }
                Entry::Folder => (FOLDER | 0o755, USER, FOLDER_BYTES, String::new()),
                Entry::Link { target } => (LINK | 0o777, USER, target.len() as u64, target),
            }
        };
        Some([&mode.to_le_bytes()[..], &owner.to_le_bytes(), &size.to_le_bytes(), target.as_bytes()].concat())
    }

    pub(super) fn names(&self, folder: &str) -> Option<Vec<String>> {
        let mut names = match self.on_disk(folder) {
            Some((disk, rest)) if disk.entry(rest).is_some() => disk.names(rest)?,
            _ => Vec::new(),
        };
        let below = self.fixed().filter_map(|fixed| within(folder, fixed)?.split('/').next());
        names.extend(below.filter(|name| !name.is_empty()).map(str::to_owned));
        names.sort();
        names.dedup();
        Some(names)
    }

    pub(super) fn content(&self, file: &str) -> Option<Arc<[u8]>> {
        let (disk, rest) = self.on_disk(file)?;
        disk.content(rest)
    }

    /// Whether a real machine may have something at a path where this one has nothing. Directly under the root, tests
    /// only make up names.
    pub(super) fn hides(&self, path: &str) -> bool {
        path.rsplit_once('/').is_some_and(|(folder, _)| !folder.is_empty() && self.hides_in(folder))
    }

    pub(super) fn hides_in(&self, folder: &str) -> bool {
        let is_covered = |mount: &super::Mount| mount.disk.is_none() && mount.path == folder;
        !(self.is_own(folder) || TEMPORARY.contains(&folder)) || self.mounts.iter().any(is_covered)
    }
}

#[cfg(test)]
mod tests {
    use super::super::Mount;
    use super::*;

    /// Has a file at every path, which holds that path.
    #[derive(Debug)]
    struct Echo;

    impl Disk for Echo {
        fn entry(&self, _: &str) -> Option<Entry> {
            None
        }

        fn names(&self, _: &str) -> Option<Vec<String>> {
            None
        }

        fn content(&self, file: &str) -> Option<Arc<[u8]>> {
            Some(file.as_bytes().into())
        }
    }

    #[test]
    fn a_disk_hears_only_of_paths_inside_it() {
        let mounts = vec![
            Mount { path: "/srv/app".into(), disk: Some(Arc::new(Echo)) },
            Mount { path: "/srv/app/target".into(), disk: None },
        ];
        let machine = Machine { mounts, ..Machine::default() };
        assert_eq!(machine.content("/srv/app/a/b").as_deref(), Some(&b"a/b"[..]));
        for outside in ["/srv/app/../a", "/srv/app//etc", "/srv/apple", "/srv/app/target/a", "srv/app/a"] {
            assert_eq!(machine.content(outside), None, "{outside}");
        }
        assert_eq!(machine.names("/srv"), Some(vec!["app".to_owned()]));
    }
}
