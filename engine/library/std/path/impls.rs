//! Converting, comparing and hashing paths. Two paths are equal if their components are.

use super::{Component, Components, Iter, Path, PathBuf};
use crate::borrow::Cow;
use crate::cmp::Ordering;
use crate::ffi::{OsStr, OsString};
use crate::fmt::{self, Formatter};
use crate::hash::{Hash, Hasher};

macro_rules! seen_as {
    ($target:ident: $($($source:ty),* => |$value:ident| $text:expr;)*) => {$($(
        impl AsRef<$target> for $source {
            fn as_ref(&self) -> &$target {
                let $value = self;
                $target::new($text)
            }
        }
    )*)*};
}

seen_as! { Path: str, String, OsStr, OsString, Cow<'_, OsStr>, Component<'_>, Components<'_>, Iter<'_> => |it| it; }

seen_as! { OsStr:
    Path, PathBuf, Component<'_> => |it| it.as_os_str();
    Components<'_>, Iter<'_> => |it| it.as_path();
}

converts! {
    |text: OsString| -> PathBuf { PathBuf(text.0) }
    |path: PathBuf| -> OsString { OsString(path.0) }
}

macro_rules! by_components {
    ($($path:ident)*) => {$(
        impl PartialEq for $path {
            fn eq(&self, other: &Self) -> bool { self.components() == other.components() }
        }

        impl Eq for $path {}

        impl PartialOrd for $path {
            fn partial_cmp(&self, other: &Self) -> Option<Ordering> { Some(Ord::cmp(self, other)) }
        }

        impl Ord for $path {
            fn cmp(&self, other: &Self) -> Ordering { Ord::cmp(&self.components(), &other.components()) }
        }

        impl Hash for $path {
            fn hash<H: Hasher>(&self, state: &mut H) {
                let count = self.iter().map(|name| name.hash(state)).count();
                state.write_usize(count)
            }
        }

        impl<'a> IntoIterator for &'a $path {
            type Item = &'a OsStr;
            type IntoIter = Iter<'a>;
            fn into_iter(self) -> Iter<'a> { self.iter() }
        }
    )*};
}

by_components!(Path PathBuf);

compared_as! { ordered Path;
    PathBuf: Path, &Path, OsStr, &OsStr, Cow<'_, OsStr>, OsString;
    Path: OsStr, &OsStr, Cow<'_, OsStr>, OsString;
    &Path: OsStr, Cow<'_, OsStr>, OsString;
    Cow<'_, Path>: Path, &Path, PathBuf, OsStr, &OsStr, OsString;
}

compared_as!(equal Path; Path: str, String; PathBuf: str, String;);

impl fmt::Debug for Path {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result { fmt::Debug::fmt(self.as_os_str(), f) }
}

impl<P: AsRef<Path>> Extend<P> for PathBuf {
    fn extend<I: IntoIterator<Item = P>>(&mut self, paths: I) { paths.into_iter().for_each(|path| self.push(path)) }
}

impl<P: AsRef<Path>> FromIterator<P> for PathBuf {
    fn from_iter<I: IntoIterator<Item = P>>(paths: I) -> PathBuf {
        let mut whole = PathBuf::new();
        whole.extend(paths);
        whole
    }
}
