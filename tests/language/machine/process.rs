//! The environment, commands that are never started, and the ends of a process.

use std::backtrace::{Backtrace, BacktraceStatus};
use std::env::{self, VarError};
use std::ffi::OsStr;
use std::os::unix::prelude::*;
use std::path::{self, Path};
use std::process::{self, Command, ExitCode, ExitStatus, Output, Stdio};

#[test]
fn variables_are_any_bytes() {
    assert_eq!(env::var("SNIPPET_COLOUR"), Err(VarError::NotPresent));
    unsafe { env::set_var("SNIPPET_COLOUR", OsStr::from_bytes(b"r\xffd")) };
    println!("{}", env::var("SNIPPET_COLOUR").unwrap_err());
    unsafe { env::set_var("SNIPPET_COLOUR", "red") };
    assert_eq!(env::vars_os().filter(|(name, value)| name == "SNIPPET_COLOUR" && value == "red").count(), 1);
    unsafe { env::remove_var("SNIPPET_COLOUR") };
    assert_eq!(env::var_os("SNIPPET_COLOUR"), None);
}

#[test]
#[should_panic(expected = "failed to set environment variable `\"A=B\"` to `\"\"`: Invalid argument (os error 22)")]
fn a_name_has_no_equals_sign() {
    unsafe { env::set_var("A=B", "") };
}

#[test]
fn lists_of_paths_have_colons() {
    assert_eq!(env::join_paths(env::split_paths("a::/b")).unwrap(), "a::/b");
    println!("{0} {0:?}", env::join_paths(["a:b"]).unwrap_err());
    assert_eq!(path::absolute("./a/../b/").unwrap().as_os_str(), env::current_dir().unwrap().join("a/../b/").as_os_str());
    println!("{:?}", ["//a/./b", "///a", "/."].map(|path| path::absolute(path).unwrap()));
    assert!(Path::new(&env::args().next().unwrap()).file_name().is_some());
}

#[test]
fn a_command_shows_what_it_would_run() {
    let mut command = Command::new("git");
    command.args(["commit", "-m"]).arg("a \"b\"").env("B", "2").env_remove("A").current_dir("/x").stdin(Stdio::null());
    println!("{command:?} {:?}", Vec::from_iter(command.get_envs()));
    println!("{:?}", command.env_clear().env_remove("A").arg0("other"));
    assert_eq!(command.get_args().len(), 3);
}

#[test]
fn a_status_tells_codes_from_signals() {
    for raw in [0, 256, 9, 0x8b, 29, 60, 0x137f, 0xffff] {
        let status = ExitStatus::from_raw(raw);
        println!("{status} {status:?} {:?} {:?} {}", status.code(), status.signal(), status.success());
    }
    let output = Output { status: ExitStatus::default(), stdout: b"ok".to_vec(), stderr: vec![255] };
    println!("{output:?} {:?}", ExitCode::FAILURE);
}

#[test]
fn a_backtrace_is_off_unless_forced() {
    println!("{0} {0:?}", Backtrace::capture());
    assert_eq!(Backtrace::force_capture().status(), BacktraceStatus::Captured);
}

#[test]
fn exiting_with_zero_passes() {
    process::exit(256);
}

#[test]
#[should_panic]
fn fails_by_exiting_with_a_failure() {
    process::exit(3);
}

#[test]
#[should_panic]
fn fails_by_aborting() {
    process::abort();
}
