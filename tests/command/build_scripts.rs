//! Build scripts, which Cargo runs for mutarium.

use crate::Folder;
use crate::projects::{mutated_files, package, project, run};

#[test]
fn what_a_script_has_written_is_not_mutated_and_lies_outside_the_project() {
    let folder = project("build_scripts");
    assert_eq!(mutated_files(&run(&folder, "")), ["src/lib.rs"]);
    assert!(!folder.path("target").exists());
}

#[test]
fn a_script_that_has_changed_runs_again() {
    let folder = project("build_scripts");
    folder.mutarium("test").exits(0);
    folder.write("native/build.rs", folder.read("native/build.rs").replace("lanes=8", "lanes=4"));
    folder.mutarium("test").exits(1).says("hears_from_a_linked_package ... failed");
}

#[test]
fn a_script_that_fails_matters_only_where_its_crate_is_needed() {
    let folder = Folder::with(&[
        ("Cargo.toml", &package("app", "[dependencies]\nsys = { path = \"sys\" }")),
        ("src/lib.rs", "#[test] fn alone() {}"),
        ("sys/Cargo.toml", &package("sys", "")),
        ("sys/build.rs", "fn main() { panic!(\"no such library\") }"),
        ("sys/src/lib.rs", "pub fn open() {}"),
    ]);
    folder.mutarium("test").exits(0);
    folder.write("src/lib.rs", "#[test] fn alone() {}\n#[test] fn opens() { sys::open() }");
    folder.mutarium("test").exits(5).says("alone ... passed").says("its build script fails");
    folder.write("build.rs", "fn main() { panic!(\"no schema\") }");
    let failure = folder.mutarium("test").exits(2).says("no schema");
    assert!(!failure.stderr.contains("could not compile"));
}
