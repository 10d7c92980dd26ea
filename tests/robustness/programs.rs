//! Generated programs compute what they do under rustc, and so does their module with all mutants switched off.

use crate::generator::{Generator, PRELUDE};
use crate::{random, rounds, with_library};
use mutarium_lab::{Choice, Lab, Snippet};
use mutarium_report::{Location, Options, Outcome};
use std::process::Command;

const FUNCTIONS: usize = 8;

/// For each function, the text that it returns under rustc as a literal, or `panic`.
fn results_under_rustc(functions: &str) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    let names: String = (0..FUNCTIONS).map(|index| format!("case{index}, ")).collect();
    let show = r#"std::panic::catch_unwind(case).map_or("panic".into(), |text| format!("{text:?}"))"#;
    let source = format!("{functions}fn main() {{ for case in [{names}] {{ println!(\"{{}}\", {show}) }} }}");
    std::fs::write(folder.path().join("native.rs"), &source).unwrap();
    let built =
        Command::new("rustc").args(["--edition=2024", "native.rs"]).current_dir(&folder).output().unwrap();
    assert!(built.status.success(), "{}", String::from_utf8_lossy(&built.stderr));
    let printed = Command::new(folder.path().join("native")).output().unwrap().stdout;
    String::from_utf8(printed).unwrap().lines().map(String::from).collect()
}

/// Running the mutants of every line would take long, and show nothing more.
struct FewMutants;

impl Choice for FewMutants {
    fn has_mutant(&self, _file: &str, _function: &str, location: Location) -> bool {
        location.start.line.is_multiple_of(16)
    }

    fn has_test(&self, _name: &str) -> bool {
        true
    }
}

#[test]
fn generated_programs_behave_as_under_rustc() {
    with_library(|library| {
        let (lab, mut generator) = (Lab::new(library), Generator::new(random()));
        for _ in 0..rounds(2) {
            let mut source = PRELUDE.to_owned();
            source.extend((0..FUNCTIONS).map(|index| generator.function(&format!("case{index}"))));
            let results = results_under_rustc(&source);
            assert_eq!(results.len(), FUNCTIONS);
            source.extend(results.iter().enumerate().map(|(index, result)| match result.as_str() {
                "panic" => format!("#[test] #[should_panic] fn test{index}() {{ case{index}(); }}\n"),
                _ => format!("#[test] fn test{index}() {{ assert_eq!(case{index}(), {result}); }}\n"),
            }));
            let (snippet, options) = (
                Snippet::single("snippet.rs", &source),
                Options { operators: "all".into(), ..Options::default() },
            );
            let plain = lab.test(&snippet, &options);
            let passed =
                plain.tests.iter().filter(|test| test.outcome == mutarium_report::TestOutcome::Passed);
            assert_eq!(passed.count(), FUNCTIONS, "{source}\n{plain:#?}");
            if let Outcome::Stopped(report) =
                lab.run_chosen(&snippet, &options, &FewMutants, &mut |_| {}).unwrap()
            {
                panic!("{source}\n{report:#?}");
            }
        }
    });
}
