//! `--shard` and `mutarium merge`.

use crate::input::shop;
use crate::{DIVIDE, Folder, PARTY, on};

const CLUB: &str = include_str!("../cases/classic/club_entry.rs");
const ENDLESS: &str = include_str!("../cases/classic/endless.rs");

/// Writes the shards to `1.json` and so on, and gives those names in another order.
fn split(folder: &Folder, arguments: &str, count: u32, status: i32) -> String {
    let shard = |number| {
        let options = format!("--shard {number}/{count} --jobs {number} -o {number}.json");
        folder.mutarium(&format!("run {arguments} {options}")).exits(status);
        format!("{number}.json ")
    };
    (1..=count).rev().map(shard).collect()
}

#[track_caller]
fn assert_merges_into_one_run(folder: &Folder, arguments: &str, count: u32, status: i32) {
    let outputs = |name| {
        format!("-o {name}.json -o {name}.xml -o {name}.html -o {name}.md -o {name}.text --format github")
    };
    let whole = folder.mutarium(&format!("run {arguments} {}", outputs("whole"))).exits(status);
    let shards = split(folder, arguments, count, status);
    let merged = folder.mutarium(&format!("merge {shards} {}", outputs("merged"))).exits(status);
    assert_eq!(merged.stdout, whole.stdout, "{arguments}");
    for format in ["json", "xml", "html", "md", "text"] {
        let [merged, whole] = ["merged", "whole"].map(|name| folder.read(&format!("{name}.{format}")));
        assert_eq!(merged, whole, "{arguments}");
    }
}

#[test]
fn three_shards_of_a_crate_merge_into_the_report_of_one_run() {
    let folder = shop();
    for options in ["--operators all --matrix", "--explain --matrix", "--exclude-function total", "--list"] {
        assert_merges_into_one_run(&folder, options, 3, 0);
    }
}

#[test]
fn so_do_those_of_several_snippets() {
    let folder = Folder::with(&[
        ("club.rs", CLUB),
        ("divide.rs", &format!("{DIVIDE} mod common;")),
        ("endless.rs", ENDLESS),
        ("party.rs", &format!("{PARTY} mod common; mod limits;")),
        ("common.rs", "fn is_low(n: u8) -> bool { n < 3 } #[test] fn low() { assert!(is_low(1)); }"),
        // Only the shard with the constant's mutant has this among its `files`.
        ("limits.rs", "const MOST: u8 = 4 + 3; #[test] fn most() { assert_eq!(MOST, 7); }"),
    ]);
    assert_merges_into_one_run(&folder, "party.rs endless.rs divide.rs club.rs --matrix", 3, 0);
    assert_merges_into_one_run(&folder, "party.rs club.rs --explain", 3, 0);
}

#[test]
fn a_snippet_that_cannot_run_ends_the_merge_as_it_ends_a_run() {
    let failing = PARTY.replace("(11)", "(1)");
    let folder = Folder::with(&[("party.rs", PARTY), ("failing.rs", &failing), ("broken.rs", "fn broken(")]);
    for (paths, status) in [("broken.rs", 3), ("failing.rs", 4), ("party.rs failing.rs", 4)] {
        assert_merges_into_one_run(&folder, paths, 2, status);
    }
}

#[test]
fn the_chosen_mutants_are_shared_evenly_even_if_some_shards_get_none() {
    let folder = Folder::with(&[("club.rs", CLUB), ("party.rs", PARTY)]);
    let size = |arguments: &str| {
        let report = folder.mutarium(&format!("run {arguments} --format json")).exits(0).report();
        report.summary.mutants.total()
    };
    let sizes = [1, 2, 3].map(|number| size(&format!("club.rs --operators all --shard {number}/3")));
    let total = size("club.rs --operators all");
    assert!(total > 6 && sizes.iter().all(|size| [total / 3, total.div_ceil(3)].contains(size)), "{sizes:?}");
    assert_eq!(size("party.rs --operators boundary --shard 3/3"), 0);
    assert_merges_into_one_run(&folder, "party.rs --operators boundary", 3, 0);
}

#[test]
fn shards_count_from_one() {
    for (shard, complaint) in [
        ("0/3", "count from 1, so they go from 1/3 to 3/3"),
        ("4/3", "from 1/3 to 3/3"),
        ("1/0", "at least one"),
        ("2", "K/N"),
        ("/3", "K/N"),
    ] {
        on(PARTY, &format!("run --shard {shard}")).exits(2).says(complaint);
    }
    let folder = Folder::with(&[("party.rs", PARTY), ("mutarium.toml", "shard = \"0/2\"")]);
    folder.mutarium("run party.rs").exits(2).says("count from 1");
    folder.write("mutarium.toml", "shard = \"2/2\"");
    for format in ["text", "markdown", "github", "pit"] {
        folder.mutarium(&format!("run party.rs --format {format}")).exits(0).says("This is shard 2/2");
    }
    folder.mutarium("run party.rs --shard 1/2").says("This is shard 1/2");
}

#[test]
fn only_the_whole_run_is_held_against_the_minimum_and_the_baseline() {
    let folder = Folder::with(&[("party.rs", PARTY)]);
    folder.mutarium("run party.rs -o old.json").exits(0);
    for flag in ["--min-score 100", "--baseline old.json"] {
        folder
            .mutarium(&format!("run party.rs --shard 1/2 {flag}"))
            .exits(2)
            .says("give it to `mutarium merge`");
    }
    folder.write("mutarium.toml", "min-score = 100\nbaseline = \"old.json\"\noutput = [\"old.json\"]");
    folder.mutarium("run party.rs --shard 1/2").exits(2).says("must not replace the baseline");
    folder
        .mutarium("run party.rs --shard 1/2 -o 1.json")
        .exits(0)
        .says("leaves `min-score` to `mutarium merge`");

    let merge = |options: &str| folder.mutarium(&format!("merge 1.json 2.json {options}"));
    split(&folder, "party.rs", 2, 0);
    merge("").exits(1).says("under the minimum of 100%").says("0 new survivors, 0 fixed");
    merge("--min-score 10").exits(0);
    merge("--baseline 1.json").exits(2).says("the report of one shard");
    folder.write("party.rs", PARTY.replace("(11)", "(10)"));
    split(&folder, "party.rs", 2, 0);
    merge("--min-score 10").exits(0).says("0 new survivors, 1 fixed");
}

#[test]
fn merging_refuses_what_is_not_each_shard_once() {
    let folder = Folder::with(&[("party.rs", PARTY), ("empty.json", ""), ("other.json", "{\"name\":1}")]);
    split(&folder, "party.rs", 3, 0);
    folder.mutarium("run party.rs -o whole.json").exits(0);
    folder.mutarium("run party.rs --shard 3/40 -o 40.json").exits(0);
    folder.write("tests.json", folder.mutarium("test party.rs --format json").stdout);
    folder.write("cut.json", &folder.read("3.json")[..200]);
    folder.write("copy.json", folder.read("2.json"));
    for (files, complaint) in [
        ("1.json 3.json", "the report of shard 2/3 is missing"),
        ("2.json", "the shards 1/3, 3/3 are missing"),
        ("40.json", "9/40 and 31 more are missing"),
        ("1.json 2.json copy.json", "shard 2/3 is given twice: as 2.json and as copy.json"),
        ("1.json 2.json 40.json", "they are 2/3 and 3/40"),
        ("1.json 2.json 3.json whole.json", "whole.json is the report of a whole run"),
        ("1.json 2.json cut.json", "cut.json is no JSON report"),
        ("empty.json", "empty.json is no JSON report"),
        ("other.json", "other.json is no JSON report"),
        ("tests.json", "tests.json is no JSON report"),
        ("party.rs", "party.rs is no JSON report"),
        ("shards/*.json", "cannot read shards/*.json"),
        ("", "<REPORT.json>"),
    ] {
        folder.mutarium(&format!("merge {files} -o merged.json")).exits(2).says(complaint);
    }
    assert!(!folder.path("merged.json").exists());
}

#[test]
fn merging_refuses_the_shards_of_different_runs() {
    let folder = shop();
    split(&folder, "", 2, 0);
    let refuses = |complaint| {
        let refusal = folder.mutarium("merge 1.json 2.json").exits(2);
        refusal.says("1.json and 2.json are not shards of one run").says(complaint);
    };
    folder.write("2.json", folder.read("2.json").replace(env!("CARGO_PKG_VERSION"), "0.0.9"));
    refuses("and 0.0.9 of mutarium");
    for (options, complaint) in [
        ("--operators all", "`operators` is \"default\" in the first and \"all\" in the second"),
        ("--matrix", "`matrix` is false"),
        ("--fuel 2", "`fuel` is 1"),
        ("--exclude-function total", "choose different mutants"),
    ] {
        folder.mutarium(&format!("run --shard 2/2 -o 2.json {options}")).exits(0);
        refuses(complaint);
    }
    folder.mutarium("run --shard 2/2 -o 2.json --exclude-test low").exits(0);
    refuses("different tests");
    folder.write("src/stock.rs", folder.read("src/stock.rs").replace("< 3", "< 4"));
    folder.mutarium("run --shard 2/2 -o 2.json").exits(0);
    refuses("their sources differ in src/stock.rs");
}
