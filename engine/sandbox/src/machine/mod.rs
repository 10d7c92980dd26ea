//! The machine that a test starts on: its variables and files.
//!
//! A host only answers questions about that start. All that a test changes is kept by the library, in the module's own
//! memory, so there is no way for a test to write anywhere.

mod tree;

use std::fmt::Debug;
use std::sync::Arc;

use mutarium_abi::exchange::{self, Question};

const SEED: u64 = 0x6d75_7461_7269_756d;
const HOME: &str = "/home/user";
/// What a shell would have set. These are the same for every user of mutarium.
const LOGIN: [(&str, &str); 4] =
    [("HOME", HOME), ("LOGNAME", "user"), ("PATH", "/usr/local/bin:/usr/bin:/bin"), ("USER", "user")];

/// All its paths are absolute, with `/` between folders.
#[derive(Clone, Debug)]
pub struct Machine {
    /// The working folder. Unless a mount holds it, it is empty.
    pub folder: String,
    /// The program's first and only argument.
    pub program: String,
    /// A later value of a name replaces an earlier one.
    pub variables: Vec<(String, String)>,
    /// Where one lies inside another, it covers that part of the other.
    pub mounts: Vec<Mount>,
}

#[derive(Clone, Debug)]
pub struct Mount {
    pub path: String,
    /// Without one, the folder is empty.
    pub disk: Option<Arc<dyn Disk>>,
}

/// Files that can be read. Each answer must stay the same for as long as the disk lives.
///
/// A path is empty, or names with `/` between them, of which none is `.` or `..`. A disk never follows a link, so a path
/// through one leads nowhere: the library resolves links, among the files that it can see.
pub trait Disk: Debug + Send + Sync {
    fn entry(&self, path: &str) -> Option<Entry>;
    fn names(&self, folder: &str) -> Option<Vec<String>>;
    fn content(&self, file: &str) -> Option<Arc<[u8]>>;
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Entry {
    File { bytes: u64, is_executable: bool },
    Folder,
    Link { target: String },
}

/// What a run has looked for in vain, and a real machine may have.
#[derive(Clone, Debug, PartialEq)]
pub enum Missed {
    Path(String),
    /// Of the processor, such as `avx2`.
    Feature(String),
}

/// That of a snippet, on every host.
impl Default for Machine {
    fn default() -> Self {
        Self {
            folder: format!("{HOME}/snippet"),
            program: format!("{HOME}/snippet/test"),
            variables: Vec::new(),
            mounts: Vec::new(),
        }
    }
}

impl Machine {
    /// Where an absolute path of the host lies. That of Windows starts with a drive, which becomes a folder.
    pub fn path_of(real: &str) -> String {
        if real.starts_with('/') { real.to_owned() } else { format!("/{}", real.replace('\\', "/")) }
    }

    /// The bytes to write over a question in a buffer of `room` bytes. `missed` keeps the first of its kind.
    pub(crate) fn reply(&self, asked: &[u8], room: usize, missed: &mut Option<Missed>) -> Option<Vec<u8>> {
        let (question, path) = exchange::read_question(asked)?;
        let answer = match question {
            Question::Folder => Some(self.folder.clone().into_bytes()),
            Question::Program => Some(self.program.clone().into_bytes()),
            Question::Variables => {
                let given = self.variables.iter().map(|(name, value)| (&**name, &**value));
                let all = LOGIN.into_iter().chain([("PWD", &*self.folder)]).chain(given);
                Some(list(all.flat_map(<[&str; 2]>::from)))
            }
            Question::Seed => Some(SEED.to_le_bytes().into()),
            Question::MissingFeature => None,
            Question::Entry => self.entry(path),
            Question::Names => self.names(path).map(|names| list(names.iter().map(String::as_str))),
            Question::Content => return Some(exchange::reply(self.content(path).as_deref(), room)),
        };
        if missed.is_none() {
            *missed = match question {
                Question::Entry if answer.is_none() && self.hides(path) => Some(Missed::Path(path.into())),
                Question::Names if self.hides_in(path) => Some(Missed::Path(path.into())),
                Question::MissingFeature => Some(Missed::Feature(path.into())),
                _ => None,
            };
        }
        Some(exchange::reply(answer.as_deref(), room))
    }
}

fn list<'a>(texts: impl Iterator<Item = &'a str>) -> Vec<u8> {
    texts.flat_map(|text| text.bytes().chain([0])).collect()
}
