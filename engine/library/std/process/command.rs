//! Describes a program to run. Starting it ends the test as unsupported.

use super::{Child, ExitStatus, Output, Stdio};
use crate::collections::{BTreeMap, btree_map};
use crate::ffi::{OsStr, OsString};
use crate::fmt::{self, Debug, Formatter};
use crate::io::Result;
use crate::path::{Path, PathBuf};

pub struct Command {
    program: OsString,
    /// What the program is told that it is called, if not its name.
    pub(crate) first_argument: Option<OsString>,
    arguments: Vec<OsString>,
    /// A variable without a value is removed.
    variables: BTreeMap<OsString, Option<OsString>>,
    inherits_variables: bool,
    folder: Option<PathBuf>,
    streams: [Option<Stdio>; 3],
}

impl Command {
    pub fn new<S: AsRef<OsStr>>(program: S) -> Command {
        let (program, variables) = (OsString::from(&program), BTreeMap::new());
        Command { program, first_argument: None, arguments: Vec::new(), variables, inherits_variables: true, folder: None, streams: [None, None, None] }
    }

    pub fn arg<S: AsRef<OsStr>>(&mut self, argument: S) -> &mut Command { self.args([argument]) }
    pub fn env<K: AsRef<OsStr>, V: AsRef<OsStr>>(&mut self, name: K, value: V) -> &mut Command { self.envs([(name, value)]) }
    pub fn stdin<T: Into<Stdio>>(&mut self, stream: T) -> &mut Command { self.connect(0, stream.into()) }
    pub fn stdout<T: Into<Stdio>>(&mut self, stream: T) -> &mut Command { self.connect(1, stream.into()) }
    pub fn stderr<T: Into<Stdio>>(&mut self, stream: T) -> &mut Command { self.connect(2, stream.into()) }

    fn connect(&mut self, number: usize, stream: Stdio) -> &mut Command {
        self.streams[number] = Some(stream);
        self
    }

    pub fn args<I: IntoIterator<Item = S>, S: AsRef<OsStr>>(&mut self, arguments: I) -> &mut Command {
        self.arguments.extend(arguments.into_iter().map(|argument| OsString::from(&argument)));
        self
    }

    pub fn envs<I: IntoIterator<Item = (K, V)>, K: AsRef<OsStr>, V: AsRef<OsStr>>(&mut self, variables: I) -> &mut Command {
        self.variables.extend(variables.into_iter().map(|(name, value)| (OsString::from(&name), Some(OsString::from(&value)))));
        self
    }

    pub fn env_remove<K: AsRef<OsStr>>(&mut self, name: K) -> &mut Command {
        if self.inherits_variables { self.variables.insert(OsString::from(&name), None) } else { self.variables.remove(name.as_ref()) };
        self
    }

    pub fn env_clear(&mut self) -> &mut Command {
        (self.variables, self.inherits_variables) = (BTreeMap::new(), false);
        self
    }

    pub fn current_dir<P: AsRef<Path>>(&mut self, folder: P) -> &mut Command {
        self.folder = Some(folder.as_ref().to_path_buf());
        self
    }

    pub fn get_program(&self) -> &OsStr { &self.program }
    pub fn get_args(&self) -> CommandArgs<'_> { CommandArgs(self.arguments.iter()) }
    pub fn get_envs(&self) -> CommandEnvs<'_> { CommandEnvs(self.variables.iter()) }
    pub fn get_current_dir(&self) -> Option<&Path> { self.folder.as_deref() }

    pub fn spawn(&mut self) -> Result<Child> { self.start() }
    pub fn output(&mut self) -> Result<Output> { self.start() }
    pub fn status(&mut self) -> Result<ExitStatus> { self.start() }

    pub(crate) fn start(&self) -> ! {
        crate::intrinsics::unsupported(&format!("it runs `{}`, and the sandbox has no child processes", self.program.display()))
    }
}

/// As a shell's command line.
impl Debug for Command {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if let Some(folder) = &self.folder {
            write!(f, "cd {folder:?} && ")?;
        }
        if !self.inherits_variables {
            f.write_str("env -i ")?;
        }
        for (nth, (name, _)) in self.get_envs().filter(|(_, value)| value.is_none()).enumerate() {
            write!(f, "{}-u {} ", if nth == 0 { "env " } else { "" }, name.display())?;
        }
        for (name, value) in self.get_envs().filter_map(|(name, value)| Some((name, value?))) {
            write!(f, "{}={value:?} ", name.display())?;
        }
        match &self.first_argument {
            Some(first) if *first != self.program => write!(f, "[{:?}] {first:?}", self.program)?,
            _ => write!(f, "{:?}", self.program)?,
        }
        self.get_args().try_for_each(|argument| write!(f, " {argument:?}"))
    }
}

#[derive(Debug)]
pub struct CommandArgs<'a>(crate::slice::Iter<'a, OsString>);

#[derive(Debug)]
pub struct CommandEnvs<'a>(btree_map::Iter<'a, OsString, Option<OsString>>);

impl<'a> Iterator for CommandArgs<'a> {
    type Item = &'a OsStr;
    fn next(&mut self) -> Option<&'a OsStr> { Some(self.0.next()?) }
    fn size_hint(&self) -> (usize, Option<usize>) { self.0.size_hint() }
}

impl<'a> Iterator for CommandEnvs<'a> {
    type Item = (&'a OsStr, Option<&'a OsStr>);
    fn next(&mut self) -> Option<Self::Item> { self.0.next().map(|(name, value)| (&**name, value.as_deref())) }
    fn size_hint(&self) -> (usize, Option<usize>) { self.0.size_hint() }
}

impl ExactSizeIterator for CommandArgs<'_> {}
impl ExactSizeIterator for CommandEnvs<'_> {}
