//! What a caller can ask of a run.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::Lines;

pub const MANIFEST: &str = "Cargo.toml";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct Options {
    /// The name of a file that is given as text.
    pub file: String,
    pub edition: Edition,
    /// A preset, or operator names with commas.
    pub operators: String,
    /// Multiplies every fuel limit.
    pub fuel: u32,
    /// Runs the tests that are marked `#[ignore]` too.
    pub include_ignored: bool,
    /// Says why each survivor survived, and searches for an input that kills it.
    pub explain: bool,
    /// Runs every test that reaches a mutant, rather than stopping at the first kill.
    pub matrix: bool,
    /// Lists the mutants without running anything.
    pub list: bool,
    /// Leaves out all mutants but the one with this id.
    pub only: Option<String>,
    /// The address of a prepared package, whose crates the snippet can use. The host fetches it.
    pub package: Option<String>,
    /// With a package, the only code to mutate. By default that is the snippet, and the package's functions that it runs.
    pub focus: Vec<Lines>,
    /// The other files, by their paths: the modules of a lone file, or with a [`MANIFEST`] the rest of a package.
    pub files: BTreeMap<String, String>,
    /// A lone file may be one module out of a larger crate. What it imports from the rest of that is left out, and no error.
    pub fragment: bool,
    /// Threads for the mutants. A browser worker has one, whatever this says.
    pub jobs: usize,
    /// Reads a lone file as a code block of a page, whose statements or `main` are a test.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub block: Option<Block>,
    /// Cargo has found that the project compiles, so whatever the compiler refuses is only left out.
    #[serde(skip)]
    pub is_accepted_by_cargo: bool,
    /// The doc tests that rustdoc cannot compile either. They fail, and are not left out.
    #[serde(skip)]
    pub broken_examples: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct Block {
    pub should_panic: bool,
    /// As in rustdoc: the block is a file with `#[test]` functions, and its `main` is not run.
    pub test_harness: bool,
    /// As in rustdoc: the block is compiled without its `#[test]` functions and without `cfg(test)`.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub skip_tests: bool,
    pub library: Option<BlockLibrary>,
}

/// A crate that a block can `use`. The crate's code is mutated too, and its own tests are left out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BlockLibrary {
    pub name: String,
    /// Each file's address and text, the root first.
    pub files: Vec<(String, String)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Edition {
    #[serde(rename = "2015")]
    E2015,
    #[serde(rename = "2018")]
    E2018,
    #[serde(rename = "2021")]
    E2021,
    #[default]
    #[serde(rename = "2024")]
    E2024,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            file: "snippet.rs".into(),
            edition: Edition::default(),
            operators: "default".into(),
            fuel: 1,
            include_ignored: false,
            explain: false,
            matrix: false,
            list: false,
            only: None,
            package: None,
            focus: Vec::new(),
            files: BTreeMap::new(),
            fragment: false,
            jobs: 1,
            block: None,
            is_accepted_by_cargo: false,
            broken_examples: Vec::new(),
        }
    }
}

impl std::str::FromStr for Edition {
    type Err = &'static str;

    fn from_str(year: &str) -> Result<Self, Self::Err> {
        match year {
            "2015" => Ok(Self::E2015),
            "2018" => Ok(Self::E2018),
            "2021" => Ok(Self::E2021),
            "2024" => Ok(Self::E2024),
            _ => Err("the editions are 2015, 2018, 2021 and 2024"),
        }
    }
}
