//! The formats, where they go, the baseline, and the smaller subcommands.

use mutarium_report::Report;
use quick_xml::events::Event;

use crate::{Folder, PARTY, finish, mutant, on, run};

const HOSTILE: &str = r#"
    fn tag(n: u8) -> bool { n < 3 /* </script><b>&amp; ``` %0A */ }
    #[test] fn low() { println!("\x1b[2J"); assert!(tag(1)); }
"#;

#[test]
fn text_shows_a_diff_for_each_survivor() {
    let ran =
        on(PARTY, "run").exits(0).says("snippet.rs:2:").says("- if 10 <= beers {").says("+ if 10 < beers {");
    assert!(!ran.says("Mutation score").stdout.contains('\x1b'));
}

#[test]
fn colour_can_be_forced_and_forbidden() {
    let folder = Folder::with(&[("party.rs", PARTY)]);
    let is_coloured = |variables: &[(&str, &str)]| {
        let mut command = folder.mutarium_command("run party.rs");
        command.env_remove("NO_COLOR").envs(variables.iter().copied());
        finish(command, "").stdout.contains('\x1b')
    };
    assert!(is_coloured(&[("CLICOLOR_FORCE", "1")]));
    assert!(!is_coloured(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
}

#[test]
fn one_run_writes_several_reports_in_which_source_stays_text() {
    let folder = Folder::with(&[("snippet.rs", HOSTILE)]);
    let ran = folder
        .mutarium("run snippet.rs -o out/r.json -o r.html -o mutations.xml -o r.md --format github")
        .exits(0);
    let report: Report = serde_json::from_str(&folder.read("out/r.json")).unwrap();

    assert!(ran.stdout.lines().all(|line| line.starts_with("::")));
    ran.says("::warning file=snippet.rs,line=2,").says("%250A");
    assert!(!folder.read("r.html").contains("</script><b>"));
    assert!(folder.read("r.md").contains("\n````diff\n"));

    let xml = folder.read("mutations.xml");
    let mut reader = quick_xml::Reader::from_str(&xml);
    let events =
        std::iter::from_fn(|| Some(reader.read_event().unwrap()).filter(|event| *event != Event::Eof));
    let mutations = events.filter(|event| matches!(event, Event::Start(tag) if tag.starts_with("mutation ")));
    assert_eq!(mutations.count() as u32, report.summary.mutants.total());
    assert!(xml.contains("status=\"SURVIVED\"") && xml.contains("<killingTest>low</killingTest>"));
}

#[test]
fn the_matrix_has_a_mark_under_each_test_number() {
    let idle: String = (1..=9).map(|number| format!("#[test] fn idle_{number}() {{}}\n")).collect();
    let tests = "#[test] fn reaches() { low(3); }\n#[test] fn kills() { assert!(!low(3)); }";
    on(&format!("fn low(n: u8) -> bool {{ n < 3 }}\n{idle}{tests}"), "run --matrix --operators boundary")
        .says("Mutant                      1  2  3  4  5  6  7  8  9  10  11\n")
        .says("1 snippet.rs:1:27 boundary  .  .  .  .  .  .  .  .  .   o   x\n");
}

#[test]
fn a_failing_test_cannot_steer_the_terminal() {
    on(&HOSTILE.replace("tag(1)", "tag(5)"), "test").exits(1).says("\\u{1b}[2J");
}

#[test]
fn a_report_that_cannot_be_placed_is_refused() {
    on(PARTY, "run --format json,markdown").exits(2).says("only one report");
    on(PARTY, "run --output snippet.rs").exits(2).says("must not replace");
    on(PARTY, "run --output snippet.rs/report.json").exits(2).says("cannot write");
}

#[test]
fn a_baseline_shows_new_and_fixed_survivors_although_lines_moved() {
    let kept = "fn is_low(n: u8) -> bool { n < 3 }\n#[test] fn low() { assert!(is_low(1) && !is_low(9)); }\n";
    let folder = Folder::with(&[("snippet.rs", &format!("{PARTY}{kept}"))]);
    folder.mutarium("run snippet.rs -o old.json").exits(0);
    let new =
        "fn is_high(n: u8) -> bool { n > 7 }\n#[test] fn high() { assert!(is_high(9) && !is_high(1)); }\n";
    folder.write("snippet.rs", format!("{new}\n\n{}{kept}", PARTY.replace("(11)", "(10)")));

    let report = folder.mutarium("run snippet.rs --baseline old.json --format json").exits(0).report();
    let comparison = report.comparison.as_ref().unwrap();
    assert_eq!(comparison.new_survivors, [mutant(&report, "n >= 7").id.clone()]);
    assert_eq!(comparison.fixed, [mutant(&report, "10 < beers").id.clone()]);
    folder
        .mutarium("run snippet.rs --baseline old.json")
        .says("survived (new)")
        .says("1 new survivor, 1 fixed");
    folder.mutarium("run snippet.rs --baseline snippet.rs").exits(2).says("no JSON report");
}

#[test]
fn a_run_without_verdicts_leaves_its_baseline_alone() {
    let folder = Folder::with(&[("a.rs", PARTY), ("b.rs", PARTY)]);
    folder.mutarium("run a.rs b.rs -o old.json").exits(0);
    let (old, failing) = (folder.read("old.json"), PARTY.replace("(11)", "(1)"));
    let renew = |arguments| {
        folder.mutarium(&format!("run {arguments} --baseline old.json -o ./old.json -o new.json"))
    };
    for (source, arguments, status) in [
        ("fn broken(", "a.rs", 3),
        (&failing, "a.rs", 4),
        (&failing, "a.rs b.rs", 4),
        (PARTY, "a.rs --list", 0),
        (PARTY, "a.rs --exclude-function *", 0),
    ] {
        folder.write("a.rs", source);
        folder.write("new.json", "");
        renew(arguments).exits(status).says("old.json is left as it was");
        assert!(folder.read("old.json") == old && !folder.read("new.json").is_empty(), "{arguments}");
    }
    renew("a.rs b.rs").exits(0);
    assert!(folder.read("old.json") != old && folder.read("old.json") == folder.read("new.json"));
}

#[cfg(unix)]
#[test]
fn an_interrupt_leaves_no_temporary_file() {
    use std::os::unix::process::ExitStatusExt;

    let folder =
        Folder::with(&[("snippet.rs", &format!("{PARTY}// {}", "long ".repeat(20_000))), ("out/0.json", "")]);
    let outputs: String = (0..200).map(|number| format!(" -o out/{number}.json")).collect();
    let has_draft = || {
        let mut entries = std::fs::read_dir(folder.path("out")).unwrap();
        entries.any(|entry| entry.unwrap().path().extension().is_none())
    };
    // The command is frozen for a look at its folder, until it is caught in the middle of an early file.
    let mut child = 'attempts: loop {
        let mut child = folder.mutarium_command(&format!("run snippet.rs{outputs}")).spawn().unwrap();
        let id = child.id();
        let send = |signal| {
            assert!(
                folder.command("sh", "-c").arg(format!("kill -{signal} {id}")).status().unwrap().success()
            )
        };
        while child.try_wait().unwrap().is_none() {
            if has_draft() {
                send("STOP");
                let is_caught = has_draft() && !folder.path("out/100.json").exists();
                if is_caught {
                    send("INT");
                }
                send("CONT");
                if is_caught {
                    break 'attempts child;
                }
            }
        }
        assert!(child.wait().unwrap().success());
        std::fs::remove_file(folder.path("out/100.json")).unwrap();
    };
    assert_eq!(child.wait().unwrap().signal(), Some(2));
    assert!(!has_draft());
}

#[test]
fn a_report_of_the_first_release_serves_as_a_baseline() {
    let solved = include_str!("../cases/classic/party_solved.rs");
    let folder = Folder::with(&[("party.rs", solved), ("old.json", include_str!("../stored/report.json"))]);
    folder.mutarium("run party.rs --baseline old.json").exits(0).says("0 new survivors, 1 fixed");
}

#[test]
fn show_marks_the_change_in_the_function() {
    let folder = Folder::with(&[("party.rs", PARTY)]);
    let shown =
        folder.mutarium(&format!("show party.rs {}", mutant(&run(PARTY, ""), "10 < beers").id)).exits(0);
    let marked = |mark, instruction| {
        shown.stdout.lines().any(|line| line.starts_with(mark) && line.contains(instruction))
    };
    assert!(marked('-', "i32.le_s") && marked('+', "i32.lt_s"), "{}", shown.stdout);
    folder.write(
        "calls.rs",
        "fn half(n: u8) -> u8 { if n > 1 { half(n / 2) } else { n } }\n#[test] fn t() { half(9); }",
    );
    folder.mutarium("show calls.rs 1").exits(0).says("(func $half").says("call $half");
    folder.mutarium("show party.rs 999").exits(2).says("no mutant 999");
}

#[test]
fn the_report_says_which_mutants_are_behind_a_guard() {
    let report = run("fn low(n: u8) -> bool { n > 0 && n < 3 }\n#[test] fn one() { assert!(low(1)); }", "");
    assert_eq!(["n > 0 || n", "n <= 3"].map(|text| mutant(&report, text).wat.guard), [true, false]);
}

#[test]
fn operators_and_completions_are_listed() {
    let folder = Folder::with(&[]);
    folder.mutarium("operators").exits(0).says("boundary").says("pit");
    folder.mutarium("operators --format json").exits(0).says("\"name\":\"boundary\"");
    folder.mutarium("completions bash").exits(0).says("--min-score");
}

#[test]
fn timings_name_each_stage_once_and_leave_the_report_alone() {
    let timed = on(PARTY, "run --format json --explain --timings").exits(0);
    assert_eq!(timed.stdout, on(PARTY, "run --format json --explain").stdout);
    let stages: Vec<&str> = timed.stderr.lines().map(|line| line.split_once(" ms  ").unwrap().1).collect();
    for stage in ["parse", "types", "codegen", "tests", "mutants", "explain", "render", "other", "total"] {
        assert_eq!(stages.iter().filter(|&&name| name == stage).count(), 1, "{stage} in {stages:?}");
    }
}
