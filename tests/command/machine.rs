//! What a test sees of the real machine, and that it changes none of it.

use mutarium_report::{Status, TestOutcome, TestReport};

use crate::projects::package;
use crate::{Folder, finish, mutant, on, run};

/// The package is in `app/`, so that the folder has room for files outside the workspace.
fn app(source: &str, others: &[(&str, &str)]) -> Folder {
    let folder = Folder::with(others);
    folder.write("app/Cargo.toml", package("app", ""));
    folder.write("app/src/lib.rs", source);
    folder
}

fn outcomes(report: &TestReport) -> Vec<TestOutcome> {
    report.tests.iter().map(|test| test.outcome).collect()
}

#[test]
fn a_mutant_that_deletes_a_folder_deletes_nothing_real() {
    let folder = Folder::with(&[("outside/precious.txt", "mine"), ("app/data/orders.txt", "3 pears")]);
    let source = format!(
        r#"use std::fs;
        pub fn tidy(is_stale: bool) {{
            if is_stale {{
                let _ = fs::remove_dir_all({outside:?});
                fs::remove_dir_all("data").unwrap();
                fs::write("Cargo.toml", "").unwrap();
            }}
        }}
        #[test] fn keeps_fresh_data() {{
            tidy(false);
            assert_eq!(fs::read_to_string("data/orders.txt").unwrap(), "3 pears");
        }}"#,
        outside = folder.path("outside")
    );
    folder.write("app/Cargo.toml", package("app", ""));
    folder.write("app/src/lib.rs", source);
    let report = folder.mutarium("run app --operators all --format json").exits(0).report();
    let deleting = mutant(&report, "true");
    assert_eq!(deleting.status, Status::Killed);
    assert!(deleting.status_reason.as_ref().unwrap().contains("No such file or directory"));
    assert_eq!(
        [folder.read("outside/precious.txt"), folder.read("app/data/orders.txt")],
        ["mine", "3 pears"]
    );
    assert_eq!(folder.read("app/Cargo.toml"), package("app", ""));
}

#[cfg(unix)]
#[test]
fn a_test_reads_nothing_outside_the_workspace() {
    const SECRET: &str = "swordfish";
    let folder = app("", &[("outside/secret.txt", SECRET), ("app/data/open.txt", "public")]);
    let secret = folder.path("outside/secret.txt").canonicalize().unwrap();
    let links = [("absolute", secret.to_str().unwrap()), ("up", "../outside"), ("inside", "data/open.txt")];
    for (link, target) in links {
        std::os::unix::fs::symlink(target, folder.path("app").join(link)).unwrap();
    }
    let paths = [
        "inside",
        "../outside/secret.txt",
        secret.to_str().unwrap(),
        "absolute",
        "up/secret.txt",
        "data/../up/secret.txt",
    ];
    let tests = paths.iter().enumerate().map(|(nth, path)| {
        format!("#[test] fn t{nth}() {{ println!(\"{{}}\", std::fs::read_to_string({path:?}).unwrap()); }}\n")
    });
    folder.write("app/src/lib.rs", tests.collect::<String>());
    let ran = folder
        .mutarium("test app --format json")
        .exits(5)
        .says("a test sees no real files but its project's");
    assert!(!ran.stdout.contains(SECRET));
    let report = ran.tests();
    assert_eq!((report.tests[0].outcome, report.tests[0].output.as_str()), (TestOutcome::Passed, "public\n"));
    assert_eq!(outcomes(&report)[1..], [TestOutcome::Unsupported; 5]);
}

#[test]
fn each_test_starts_from_the_real_files_of_its_package() {
    let source = r#"
        /// ```
        /// app::check();
        /// ```
        pub fn check() {
            assert_eq!(std::env::current_dir().unwrap(), std::path::Path::new(env!("CARGO_MANIFEST_DIR")));
            assert_eq!(std::fs::read_dir("data").unwrap().count(), 1);
            std::fs::rename("data", "moved").unwrap();
            print!("{}", std::fs::read_to_string("moved/a.txt").unwrap() + &std::fs::read_to_string("../shared.txt").unwrap());
            std::fs::create_dir("/tmp/taken").unwrap();
        }
        #[test] fn first() { check() }
        #[test] fn second() { check() }"#;
    let scratch = r#"#[test] fn has_a_folder() { assert_eq!(std::fs::read_dir(env!("CARGO_TARGET_TMPDIR")).unwrap().count(), 0); }"#;
    let workspace = "[workspace]\nmembers = [\"app\"]\nresolver = \"3\"";
    let files = [
        ("Cargo.toml", workspace),
        ("shared.txt", "!"),
        ("target/tmp/old", ""),
        ("app/tests/it.rs", scratch),
    ];
    let folder = app(source, &files);
    for content in ["one", "two"] {
        folder.write("app/data/a.txt", content);
        let report = folder.mutarium("test --format json").exits(0).tests();
        assert_eq!(report.tests.iter().filter(|test| test.output == format!("{content}!")).count(), 3);
    }
}

#[test]
fn a_test_sees_only_the_variables_of_cargo_and_those_that_are_named() {
    let source = r#"#[test] fn shows() {
        for name in ["CARGO_PKG_NAME", "HOME", "SHOP_TOKEN", "SHOP_MODE", "SHOP_UNSET"] {
            print!("{} ", std::env::var(name).unwrap_or("-".into()));
        }
    }"#;
    let folder = app(source, &[]);
    let seen = |options: &str| {
        let mut command = folder.mutarium_command(&format!("test app --format json {options}"));
        command.env("SHOP_TOKEN", "secret");
        finish(command, "").exits(0).tests().tests.remove(0).output
    };
    assert_eq!(seen(""), "app /home/user - - - ");
    assert_eq!(seen("--env SHOP_TOKEN --env SHOP_MODE=a=b --env SHOP_UNSET"), "app /home/user secret a=b - ");
    folder.write("mutarium.toml", "env = [\"SHOP_TOKEN\", \"HOME=/tmp\"]");
    assert_eq!(seen(""), "app /tmp secret - - ");
    folder.mutarium("test app --env =1").exits(2).says("NAME or NAME=VALUE");
}

#[test]
fn a_workspace_can_configure_variables_and_have_members_beside_it() {
    let source = r#"#[test] fn reads() {
        assert_eq!([env!("SHOP_MODE"), env!("SHOP_FORCED")], ["named", "kept"]);
        assert_eq!(std::fs::read(std::env::var("SHOP_DATA").unwrap()).unwrap(), b"data");
        assert_eq!(std::fs::read("own.txt").unwrap(), b"own");
    }"#;
    let configuration = r#"[env]
        SHOP_MODE = "configured"
        SHOP_FORCED = { value = "kept", force = true }
        SHOP_DATA = { value = "data.txt", relative = true }"#;
    let folder = Folder::with(&[
        ("root/Cargo.toml", "[workspace]\nmembers = [\"../app\"]\nresolver = \"3\""),
        ("root/.cargo/config.toml", configuration),
        ("root/data.txt", "data"),
        ("app/Cargo.toml", &package("app", "").replace("[package]", "[package]\nworkspace = \"../root\"")),
        ("app/own.txt", "own"),
        ("app/src/lib.rs", source),
    ]);
    folder.mutarium("test root --env SHOP_MODE=named --env SHOP_FORCED=lost").exits(0).says("1 passed");
}

#[test]
fn a_test_that_runs_the_program_of_its_package_is_unsupported() {
    let test =
        r#"#[test] fn runs() { let _ = std::process::Command::new(env!("CARGO_BIN_EXE_app")).status(); }"#;
    let folder =
        app("#[test] fn plain() {}", &[("app/src/main.rs", "fn main() {}"), ("app/tests/it.rs", test)]);
    folder.mutarium("test app").exits(5).says("1 passed").says("no child processes");
}

#[test]
fn sockets_and_child_processes_end_only_the_tests_that_reach_them() {
    let source = r#"
        fn serve(is_live: bool) { if is_live { std::net::TcpListener::bind("127.0.0.1:0").unwrap(); } }
        #[test] fn offline() { serve(false) }
        #[test] #[should_panic] fn online() { serve(true) }
        #[test] fn spawns() { let _ = std::process::Command::new("true").status(); }"#;
    let ran = on(source, "test --format json").exits(5).says("it opens a socket").says("it runs `true`");
    assert_eq!(
        outcomes(&ran.tests()),
        [TestOutcome::Passed, TestOutcome::Unsupported, TestOutcome::Unsupported]
    );
}

#[test]
fn random_bytes_are_the_same_in_each_run() {
    let test = r#"() { let mut bytes = [0; 16]; std::io::Read::read(&mut std::fs::File::open("/dev/urandom").unwrap(), &mut bytes).unwrap(); print!("{bytes:?}"); }"#;
    let tests =
        on(&format!("#[test] fn a{test} #[test] fn b{test}"), "test --format json").exits(0).tests().tests;
    assert_eq!(tests[0].output, tests[1].output);
}

#[test]
fn a_loop_after_reading_a_file_is_proved_endless() {
    let source = r#"
        fn digits(mut n: u8) -> u8 { let mut count = 0u8; while n > 0 { n /= 10; count = count.wrapping_add(1); } count }
        #[test] fn counts() { std::fs::write("n", [42]).unwrap(); assert_eq!(digits(std::fs::read("n").unwrap()[0]), 2); }"#;
    assert!(mutant(&run(source, ""), "n >= 0").proved_endless);
}

#[test]
fn no_test_is_suggested_that_would_touch_real_files() {
    let source = r#"
        pub fn clear(age: u8) -> bool { let _ = std::fs::remove_dir_all("old"); age > 7 }
        pub fn is_old(age: u8) -> bool { age > 9 }
        #[test] fn both() { assert!(clear(20) && is_old(20)); }"#;
    let shown = on(source, "run --explain --operators boundary").exits(0).says("is_old(9)").stdout;
    assert!(!shown.contains("clear(7)"), "{shown}");
}
