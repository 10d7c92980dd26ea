//! Files, folders and links, with the errors of Linux.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufReader, ErrorKind, prelude::*};
use std::os::unix::fs::symlink;
use std::os::unix::prelude::*;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{env, process};

/// The working folder, for as long as it lives.
struct Scratch(PathBuf);

fn scratch() -> Scratch {
    let path = env::temp_dir().join(format!("files-{}", process::id()));
    fs::create_dir(&path).unwrap();
    env::set_current_dir(&path).unwrap();
    Scratch(env::current_dir().unwrap())
}

impl Drop for Scratch {
    fn drop(&mut self) {
        fs::remove_dir_all(&self.0).unwrap();
    }
}

fn errno<T>(result: io::Result<T>) -> i32 {
    result.map_or_else(|error| error.raw_os_error().unwrap(), |_| 0)
}

fn names(folder: &str) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().path().display().to_string()).collect();
    names.sort();
    names
}

#[test]
fn errors_have_their_numbers_and_texts() {
    let _scratch = scratch();
    let error = File::open("none").unwrap_err();
    println!("{error} {error:?}");
    for code in -1..135 {
        println!("{:?}", io::Error::from_raw_os_error(code));
    }
    println!("{:?}", File::open("a\0").unwrap_err());
    println!("{:?}", File::options().open("a").unwrap_err());
    println!("{:?}", File::options().read(true).create(true).open("a").unwrap_err());
    println!("{:?}", File::options().append(true).truncate(true).open("a").unwrap_err());
    println!("{:?}", fs::copy(".", "a").unwrap_err());
    assert_eq!((error.kind(), error.raw_os_error()), (ErrorKind::NotFound, Some(2)));
}

#[test]
fn each_call_fails_on_each_kind_of_path_as_on_linux() {
    let scratch = scratch();
    let long = "n".repeat(256);
    let paths = ["", "file", "file/", "file/x", "empty", "empty/", "full", "full/inner", "full/.", "none", "none/"];
    let more = ["none/x", "to_file", "to_full", "to_full/", "to_full/inner", "dangling", "circle", &long];
    let calls: [fn(&str) -> i32; 17] = [
        |path| errno(fs::read(path)),
        |path| errno(fs::write(path, "new")),
        |path| errno(File::create_new(path)),
        |path| errno(fs::metadata(path)),
        |path| errno(fs::symlink_metadata(path)),
        |path| errno(fs::read_dir(path)),
        |path| errno(fs::read_link(path)),
        |path| errno(fs::canonicalize(path)),
        |path| errno(fs::create_dir(path)),
        |path| errno(fs::create_dir_all(path)),
        |path| errno(fs::remove_file(path)),
        |path| errno(fs::remove_dir(path)),
        |path| errno(fs::rename("file", path)),
        |path| errno(fs::rename("empty", path)),
        |path| errno(fs::rename(path, "full/moved")),
        |path| errno(fs::hard_link(path, "twin")),
        |path| errno(symlink("file", path)),
    ];
    for (row, path) in paths.into_iter().chain(more).enumerate() {
        let results = calls.iter().enumerate().map(|(column, call)| {
            let folder = scratch.0.join(format!("{row}-{column}"));
            fs::create_dir_all(folder.join("full")).unwrap();
            env::set_current_dir(folder).unwrap();
            fs::create_dir("empty").unwrap();
            fs::write("file", "text").and(fs::write("full/inner", "")).unwrap();
            for (target, link) in [("file", "to_file"), ("full", "to_full"), ("gone", "dangling"), ("circle", "circle")] {
                symlink(target, link).unwrap();
            }
            call(path)
        });
        println!("{path:.14} {:?}", Vec::from_iter(results));
    }
}

#[test]
fn an_open_file_has_a_position_that_its_clones_share() {
    let _scratch = scratch();
    let mut file = File::create_new("a").unwrap();
    file.write_all(b"one\ntwo").unwrap();
    file.try_clone().unwrap().seek_relative(2).unwrap();
    file.write_all(b"!").unwrap();
    file.write_all_at(b"ON", 0).unwrap();
    assert_eq!(file.stream_position().unwrap(), 10);
    File::options().append(true).open("a").unwrap().write_all(b"?").unwrap();
    assert_eq!(fs::read("a").unwrap(), b"ONe\ntwo\0\0!?");
    file.set_len(6).and(file.rewind()).unwrap();
    assert_eq!(Vec::from_iter(BufReader::new(&file).lines().map(Result::unwrap)), ["ONe", "tw"]);
    assert_eq!(errno(file.seek(io::SeekFrom::End(-7))), 22);
    assert_eq!(errno(File::open("a").unwrap().write(b"x")), 9);
    assert_eq!(errno(File::create("a").unwrap().read(&mut [0])), 9);
}

#[test]
fn content_outlives_its_names() {
    let scratch = scratch();
    fs::create_dir_all("a/b").and(fs::write("a/b/c", "kept")).unwrap();
    fs::hard_link("a/b/c", "twin").and(symlink("../a/b", "a/link")).unwrap();
    assert_eq!(fs::canonicalize("a/link/../link/c").unwrap(), scratch.0.join("a/b/c"));
    assert_eq!(names("a"), ["a/b", "a/link"]);
    let mut file = File::open("twin").unwrap();
    assert_eq!((file.metadata().unwrap().nlink(), file.metadata().unwrap().ino()), (2, fs::metadata("a/link/c").unwrap().ino()));
    assert_eq!(errno(fs::rename("a", "a/b/inside")), 22);
    fs::remove_dir_all("a/link").unwrap();
    assert!(Path::new("a/b/c").is_file());
    fs::rename("a", "z").and(fs::remove_dir_all("z")).and(fs::remove_file("twin")).unwrap();
    assert_eq!((names("."), io::read_to_string(&mut file).unwrap()), (vec![], "kept".into()));
}

#[test]
fn modes_and_times_are_kept() {
    let _scratch = scratch();
    let file = File::options().write(true).create(true).mode(0o600).open("a").unwrap();
    file.set_permissions(fs::Permissions::from_mode(0o4551)).unwrap();
    let then = SystemTime::UNIX_EPOCH + Duration::new(86_400, 5_000);
    file.set_modified(then).unwrap();
    let metadata = fs::metadata("a").unwrap();
    println!("{:?} {:?}", metadata.permissions(), metadata.file_type());
    assert_eq!((metadata.modified().unwrap(), metadata.mtime(), metadata.mtime_nsec()), (then, 86_400, 5_000));
    assert_eq!(fs::copy("a", "b").unwrap(), 0);
    assert!(fs::metadata("b").unwrap().permissions().readonly());
    assert!(fs::metadata("b").unwrap().modified().unwrap() > then);
    // Root may write anywhere.
    if metadata.uid() != 0 {
        assert_eq!((errno(fs::write("a", "")), errno(fs::create_dir("/new"))), (13, 13));
    }
}

#[test]
fn a_lock_belongs_to_one_opening() {
    let _scratch = scratch();
    let (first, second) = (File::create("a").unwrap(), File::open("a").unwrap());
    first.lock_shared().and(second.lock_shared()).and(second.unlock()).unwrap();
    assert!(matches!(second.try_lock(), Err(TryLockError::WouldBlock)));
    let waiter = std::thread::spawn(move || second.lock().is_ok());
    std::thread::yield_now();
    drop(first);
    assert!(waiter.join().unwrap());
}

#[test]
fn devices_do_their_jobs() {
    let mut bytes = [[7; 16]; 3];
    for (device, bytes) in ["/dev/zero", "/dev/urandom", "/dev/urandom"].into_iter().zip(&mut bytes) {
        File::open(device).unwrap().read_exact(bytes).unwrap();
    }
    assert!(bytes[0] == [0; 16] && bytes[1] != bytes[2]);
    fs::write("/dev/null", "lost").unwrap();
    assert_eq!(fs::read("/dev/null").unwrap(), b"");
    assert_eq!(fs::write("/dev/full", "x").unwrap_err().kind(), ErrorKind::StorageFull);
}

#[test]
fn a_pipe_blocks_both_of_its_ends() {
    let (mut reader, mut writer) = io::pipe().unwrap();
    let sender = std::thread::spawn(move || writer.write_all(&vec![1; 200_000]));
    let mut bytes = Vec::new();
    assert_eq!(reader.read_to_end(&mut bytes).unwrap(), 200_000);
    sender.join().unwrap().unwrap();
    let (reader, mut writer) = io::pipe().unwrap();
    drop(reader);
    assert_eq!(writer.write(b"x").unwrap_err().kind(), ErrorKind::BrokenPipe);
}
