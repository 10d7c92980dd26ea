//! The variables, arguments and working folder of the test's process.

use crate::ffi::{OsStr, OsString};
use crate::fmt::{self, Debug, Formatter};
use crate::io::{self, Error};
use crate::machine::errno::EINVAL;
use crate::machine::{host, system, variables};
use crate::path::{Path, PathBuf};
use crate::vec::IntoIter;

pub mod consts {
    pub const ARCH: &str = "x86_64";
    pub const DLL_EXTENSION: &str = "so";
    pub const DLL_PREFIX: &str = "lib";
    pub const DLL_SUFFIX: &str = ".so";
    pub const EXE_EXTENSION: &str = "";
    pub const EXE_SUFFIX: &str = "";
    pub const FAMILY: &str = "unix";
    pub const OS: &str = "linux";
}

pub fn var_os<K: AsRef<OsStr>>(name: K) -> Option<OsString> { Some(OsString(variables::get(&name.as_ref().0)?.value().to_vec())) }

pub fn var<K: AsRef<OsStr>>(name: K) -> Result<String, VarError> {
    var_os(name).ok_or(VarError::NotPresent)?.into_string().map_err(VarError::NotUnicode)
}

fn check(name: &OsStr, value: &OsStr) -> io::Result<()> {
    crate::fs::without_nul(&name.0)?;
    crate::fs::without_nul(&value.0)?;
    if variables::is_name(&name.0) { Ok(()) } else { Err(Error::from(EINVAL)) }
}

pub unsafe fn set_var<K: AsRef<OsStr>, V: AsRef<OsStr>>(name: K, value: V) {
    let (name, value) = (name.as_ref(), value.as_ref());
    match check(name, value) {
        Ok(()) => variables::set(&name.0, &value.0),
        Err(error) => panic!("failed to set environment variable `{name:?}` to `{value:?}`: {error}"),
    }
}

pub unsafe fn remove_var<K: AsRef<OsStr>>(name: K) {
    let name = name.as_ref();
    match check(name, OsStr::new("")) {
        Ok(()) => variables::remove(&name.0),
        Err(error) => panic!("failed to remove environment variable `{name:?}`: {error}"),
    }
}

pub fn vars() -> Vars { Vars(vars_os().0) }
pub fn args() -> Args { Args(args_os().0) }
pub fn args_os() -> ArgsOs { ArgsOs(vec![OsString(host::program())].into_iter()) }

pub fn vars_os() -> VarsOs {
    let pairs = variables::all().iter().map(|variable| (OsString(variable.name.clone()), OsString(variable.value().to_vec())));
    VarsOs(Vec::from_iter(pairs).into_iter())
}

pub fn current_exe() -> io::Result<PathBuf> { Ok(PathBuf(host::program())) }
pub fn current_dir() -> io::Result<PathBuf> { Ok(PathBuf(system().any_path_of(system().working_folder)?)) }
pub fn set_current_dir<P: AsRef<Path>>(path: P) -> io::Result<()> { Ok(system().change_folder(crate::fs::find(path.as_ref(), true)?)?) }
pub fn temp_dir() -> PathBuf { var_os("TMPDIR").map_or_else(|| PathBuf::from("/tmp"), PathBuf::from) }

pub fn home_dir() -> Option<PathBuf> {
    Some(var_os("HOME").filter(|home| !home.is_empty()).map_or_else(|| PathBuf::from("/home/user"), PathBuf::from))
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum VarError {
    NotPresent,
    NotUnicode(OsString),
}

impl fmt::Display for VarError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            VarError::NotPresent => f.write_str("environment variable not found"),
            VarError::NotUnicode(value) => write!(f, "environment variable was not valid unicode: {value:?}"),
        }
    }
}

impl crate::error::Error for VarError {}

fn text(bytes: OsString) -> String { bytes.into_string().unwrap() }

macro_rules! lists {
    ($($list:ident($held:ty) -> $item:ty = $convert:expr;)*) => {$(
        pub struct $list(IntoIter<$held>);

        impl Iterator for $list {
            type Item = $item;
            fn next(&mut self) -> Option<$item> { self.0.next().map($convert) }
            fn size_hint(&self) -> (usize, Option<usize>) { self.0.size_hint() }
        }

        impl Debug for $list {
            fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
                f.debug_struct(stringify!($list)).field("inner", &self.0.as_slice()).finish()
            }
        }

        impl !Send for $list {}
        impl !Sync for $list {}
    )*};
}

lists! {
    Args(OsString) -> String = text;
    ArgsOs(OsString) -> OsString = |argument| argument;
    Vars((OsString, OsString)) -> (String, String) = |(name, value)| (text(name), text(value));
    VarsOs((OsString, OsString)) -> (OsString, OsString) = |pair| pair;
}

impl DoubleEndedIterator for Args {
    fn next_back(&mut self) -> Option<String> { self.0.next_back().map(text) }
}

impl DoubleEndedIterator for ArgsOs {
    fn next_back(&mut self) -> Option<OsString> { self.0.next_back() }
}

impl ExactSizeIterator for Args {}
impl ExactSizeIterator for ArgsOs {}

pub struct SplitPaths<'a>(crate::slice::Split<'a, u8, fn(&u8) -> bool>);

pub fn split_paths<T: AsRef<OsStr> + ?Sized>(paths: &T) -> SplitPaths<'_> { SplitPaths(T::as_ref(paths).0.split(|&byte| byte == b':')) }

impl Iterator for SplitPaths<'_> {
    type Item = PathBuf;
    fn next(&mut self) -> Option<PathBuf> { Some(PathBuf(self.0.next()?.to_vec())) }
}

impl Debug for SplitPaths<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result { f.debug_struct("SplitPaths").finish_non_exhaustive() }
}

pub fn join_paths<I: IntoIterator<Item = T>, T: AsRef<OsStr>>(paths: I) -> Result<OsString, JoinPathsError> {
    let paths = Vec::from_iter(paths.into_iter().map(|path| path.as_ref().to_os_string()));
    if paths.iter().any(|path| path.0.contains(&b':')) { Err(JoinPathsError(())) } else { Ok(paths.join(OsStr::new(":"))) }
}

pub struct JoinPathsError(());

impl Debug for JoinPathsError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result { f.write_str("JoinPathsError { inner: JoinPathsError }") }
}

error_text!(JoinPathsError, "path segment contains separator `:`");
