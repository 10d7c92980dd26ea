//! Paths, and the strings of C and of the operating system.

use std::borrow::Cow;
use std::collections::HashSet;
use std::ffi::{CStr, CString, OsStr, OsString};
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

fn parts(path: &str) -> Vec<&str> {
    let forwards: Vec<_> = Path::new(path).iter().map(|name| name.to_str().unwrap()).collect();
    assert!(Path::new(path).iter().rev().eq(forwards.iter().rev().map(OsStr::new)));
    forwards
}

#[test]
fn a_dot_counts_only_at_the_start() {
    assert_eq!(parts("//a/./b//../c./."), ["/", "a", "b", "..", "c."]);
    assert_eq!(parts("././a"), [".", "a"]);
    assert_eq!(parts("/."), ["/"]);
    assert_eq!(parts("./"), ["."]);
    assert_eq!(parts(".a/.."), [".a", ".."]);
    assert_eq!(parts(""), [""; 0]);
    assert_eq!(Path::new("..").components().next(), Some(Component::ParentDir));
}

#[test]
fn parents_and_prefixes_keep_their_spelling() {
    let texts = |path| Vec::from_iter(Path::new(path).ancestors().map(|it| it.to_str().unwrap()));
    assert_eq!(texts("/a//b/./c/"), ["/a//b/./c/", "/a//b", "/a", "/"]);
    assert_eq!(texts("./a"), ["./a", ".", ""]);
    assert_eq!(Path::new("/a/./b//c/").strip_prefix("/a").unwrap().to_str(), Some("b//c"));
    assert_eq!(Path::new("/ab").strip_prefix("/a").unwrap_err().to_string(), "prefix not found");
    assert!(Path::new("/a/b").ends_with("a/b") && !Path::new("/a/b").ends_with("/b"));
}

#[test]
fn extensions_follow_the_last_dot() {
    let path = Path::new("d.x/.a.tar.gz/");
    assert_eq!([path.file_prefix(), path.file_stem(), path.extension()].map(Option::unwrap), [".a", ".a.tar", "gz"]);
    assert_eq!(path.with_extension("").to_str(), Some("d.x/.a.tar"));
    assert_eq!(path.with_added_extension("old").to_str(), Some("d.x/.a.tar.gz.old"));
    assert_eq!(Path::new(".profile").extension(), None);
    assert_eq!(Path::new("a/..").with_file_name("b").to_str(), Some("a/../b"));
    assert_eq!(Path::new("a").join("").to_str(), Some("a/"));
    assert_eq!(["a", "/b", "c"].iter().collect::<PathBuf>().to_str(), Some("/b/c"));
}

#[test]
#[should_panic(expected = "extension cannot contain path separators: \"a/b\"")]
fn an_extension_has_no_separator() {
    PathBuf::from("x").set_extension("a/b");
}

#[test]
fn paths_compare_by_components() {
    let known = HashSet::from([PathBuf::from("a/b")]);
    assert!(known.contains(Path::new("a//b/.")) && !known.contains(Path::new("./a/b")));
    assert!(Path::new("a/b") < Path::new("a.b"));
    assert!(Cow::from(Path::new("a/")) == OsString::from("a"));
    assert_eq!(format!("{:>5}|{:?}", Path::new("é").display(), Rc::<Path>::from(Path::new("it's"))), "    é|\"it's\"");
    assert_eq!(format!("{:?}", Path::new("/a").components()), "Components([RootDir, Normal(\"a\")])");
    assert_eq!([OsStr::new("a"), OsStr::new("b")].join(OsStr::new(":")), "a:b");
}

#[test]
fn c_strings_end_in_their_only_zero() {
    let text = CString::new(b"\xc3\xa9'\x01\xff".to_vec()).unwrap();
    assert_eq!(format!("{text:?}"), r#""é\'\x01\xff""#);
    assert_eq!(text.as_c_str()[2..].to_bytes_with_nul(), b"'\x01\xff\0");
    assert_eq!(text.clone().into_boxed_c_str().into_c_string(), text);
    assert_eq!(text.into_string().unwrap_err().to_string(), "C string contained non-utf8 bytes");
    assert_eq!(CString::new("a\0").unwrap_err().to_string(), "nul byte found in provided data at position: 1");
    assert_eq!(CStr::from_bytes_until_nul(b"a\0b\0").unwrap().to_str(), Ok("a"));
    let inner = CStr::from_bytes_with_nul(b"a\0\0").unwrap_err();
    assert_eq!(inner.to_string(), "data provided contains an interior nul byte at byte position 1");
    let inner = CString::from_vec_with_nul(vec![0, 0]).unwrap_err();
    assert_eq!(inner.to_string(), "data provided contains an interior nul byte at pos 0");
}
