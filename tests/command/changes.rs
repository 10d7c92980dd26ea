//! Mutating only what has changed: `--since` and `--in-diff`.

use crate::choice::functions;
use crate::input::shop;
use crate::{Folder, finish};

pub fn git(folder: &Folder, arguments: &str) -> String {
    let options = "-c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false";
    finish(folder.command("git", &format!("{options} {arguments}")), "").exits(0).stdout
}

fn committed_shop() -> Folder {
    let folder = shop();
    for command in ["init --initial-branch main", "add .", "commit -m first"] {
        git(&folder, command);
    }
    folder
}

pub fn edit(folder: &Folder, file: &str, old: &str, new: &str) {
    folder.write(file, folder.read(file).replace(old, new));
}

#[test]
fn a_revision_or_a_diff_narrows_the_run_to_edited_lines() {
    let folder = committed_shop();
    assert!(functions(&folder, "--since HEAD").is_empty());
    folder.mutarium("run --since HEAD").exits(0).says("warning: no line of the chosen files has changed");
    edit(&folder, "src/stock.rs", "n < 3", "n < 4");
    folder.write("change.diff", git(&folder, "diff"));
    assert_eq!(functions(&folder, "--since HEAD"), ["stock::is_low"]);
    assert_eq!(functions(&folder, "--in-diff change.diff"), ["stock::is_low"]);

    folder.mutarium("run --since no-such-branch").exits(2).says("no-such-branch");
    edit(&folder, "src/stock.rs", "n < 4", "n < 5");
    folder.mutarium("run --in-diff change.diff").exits(2).says("does not lead to the present text");
}

#[test]
fn later_work_on_the_revision_is_no_change_of_the_branch() {
    let folder = committed_shop();
    edit(&folder, "src/lib.rs", "< 18", "< 20");
    git(&folder, "commit -am theirs");
    git(&folder, "checkout -b feature HEAD~");
    edit(&folder, "src/stock.rs", "n < 3", "n < 4");
    git(&folder, "commit -am ours");
    assert_eq!(functions(&folder, "--since main"), ["stock::is_low"]);

    git(&folder, "checkout --orphan unrelated");
    git(&folder, "commit -m anew");
    folder.mutarium("run --since main").exits(2).says("shares no commit with HEAD");
}

#[test]
fn a_renamed_file_has_changed_only_where_it_was_edited() {
    let folder = committed_shop();
    let moved = folder.read("src/stock.rs") + "fn is_full(n: u32) -> bool { n > 9 }\n";
    std::fs::remove_file(folder.path("src/stock.rs")).unwrap();
    folder.write("src/shelves/mod.rs", moved);
    folder.write("src/fresh.rs", "fn is_new(days: u32) -> bool {\n    days < 3\n}\n");
    edit(&folder, "src/lib.rs", "mod stock;", "mod shelves; mod fresh;");
    for step in ["status", "add .", "commit -m moved"] {
        git(&folder, step);
        let first = git(&folder, "rev-list --max-parents=0 HEAD");
        assert_eq!(
            functions(&folder, &format!("--since {first}")),
            ["fresh::is_new", "shelves::is_full"],
            "{step}"
        );
    }
}

#[test]
fn a_copy_of_a_file_that_stays_is_new() {
    let folder = committed_shop();
    folder.write("src/spare.rs", folder.read("src/stock.rs"));
    edit(&folder, "src/lib.rs", "mod stock;", "mod stock; mod spare;");
    assert_eq!(functions(&folder, "--since HEAD"), ["spare::is_low"]);
}

#[test]
fn a_diff_can_come_on_standard_input() {
    let folder = committed_shop();
    edit(&folder, "src/stock.rs", "n < 3", "n < 4");
    let piped = |arguments, diff: &str| finish(folder.mutarium_command(arguments), diff);
    let report = piped("run --in-diff - --format json src/stock.rs src/prices/tax.rs", &git(&folder, "diff"))
        .exits(0)
        .report();
    assert!(report.summary.mutants.total() > 0 && report.mutants().all(|(file, _)| file == "src/stock.rs"));

    piped("run --in-diff -", "fatal: bad revision\n").exits(2).says("the diff on standard input");
    piped("run --in-diff - -", "").exits(2).says("not both");
    piped("run --in-diff - --watch", "").exits(2).says("name a file");
}

#[test]
fn line_endings_and_encodings_of_windows_change_nothing() {
    let folder = committed_shop();
    edit(&folder, "src/stock.rs", "n < 3", "n < 4");
    let diff = git(&folder, "diff");
    let crlf = diff.replace('\n', "\r\n");
    let utf16: Vec<u8> = format!("\u{feff}{crlf}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for _ in ["the source with LF", "and with CRLF"] {
        for bytes in [diff.as_bytes(), crlf.as_bytes(), format!("\u{feff}{crlf}").as_bytes(), &utf16] {
            folder.write("change.diff", bytes);
            assert_eq!(functions(&folder, "--in-diff change.diff"), ["stock::is_low"]);
        }
        assert_eq!(functions(&folder, "--since HEAD"), ["stock::is_low"]);
        edit(&folder, "src/stock.rs", "\n", "\r\n");
        edit(&folder, "src/lib.rs", "\n", "\r\n");
    }
}
