//! Which crates are to be compiled, and how. For a project, the command takes this from Cargo.

use crate::Edition;
use crate::procedural::{MacroAnswer, MacroBuild, MacroCall, MacroFailure};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// The crates that any snippet can use. `shelf/Cargo.toml` has their versions.
pub const SHELF: [&str; 17] = [
    "anyhow",
    "futures",
    "indexmap",
    "itertools",
    "log",
    "mockall",
    "num_bigint",
    "num_traits",
    "pretty_assertions",
    "proptest",
    "rand",
    "regex",
    "rstest",
    "serde",
    "serde_json",
    "test_case",
    "thiserror",
];

/// What rustc's command line would say about one crate.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CratePlan {
    pub name: String,
    /// Tells the crate from all others, in this run and in later ones.
    pub key: String,
    /// The path of the root file.
    pub root: String,
    pub edition: Edition,
    pub role: Role,
    /// In a test build, what the names of the tests start with.
    pub test_prefix: Option<String>,
    /// Without one, a test build has a single test: its `main`.
    pub has_harness: bool,
    /// The `cfg`s beside `test` and those of the machine, each a name and perhaps a value.
    pub cfgs: Vec<(String, Option<String>)>,
    /// What `env!` can read.
    pub variables: Vec<(String, String)>,
    /// The name and the position in the plan of each crate that this one may use. Those in source form come first there.
    pub dependencies: Vec<(String, usize)>,
    pub form: Form,
    /// It is of a prepared package, which was checked then. Whoever uses it cannot change it, and hears nothing of it.
    pub is_prepared: bool,
    /// Only a crate of procedural macros has this.
    pub macros: Option<MacroBuild>,
    /// A file whose items follow those of the root file.
    pub extension: Option<String>,
    /// In a test build, the root file may be a code block of a page. Its statements, or its `main`, are then a test.
    pub block: Option<Block>,
    /// It may be one module out of a larger crate. What it takes from the rest of that is left out, and no error.
    pub is_fragment: bool,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Block {
    pub should_panic: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    /// The library that is built in.
    Std,
    /// A lone file. It is mutated, and its doc tests see all of its items.
    Snippet,
    /// A library or a program of a project.
    Mutated,
    /// An integration test or an example of a project.
    Tests,
    /// A library as rustdoc sees it. It is read only to find the doc tests, which get its dependencies.
    Documentation,
    DocTest,
    Dependency,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Form {
    Source,
    /// A dependency that is asked of the [`Supplier`] if some code names it.
    Unloaded,
    /// A dependency that has been compiled.
    Image(Arc<[u8]>),
    /// The crate cannot be had, for this reason.
    LeftOut(String),
}

/// Hands the compiler what it finds that it needs. What it has been given is then among its sources.
pub trait Supplier {
    /// Hears that the source of a crate is about to be read.
    fn announce(&mut self, _plan: &CratePlan) {}

    /// A source file, or one for `include_str!`.
    fn text(&mut self, _path: &str) -> Option<String> {
        None
    }

    /// A file for `include_bytes!`.
    fn bytes(&mut self, _path: &str) -> Option<Vec<u8>> {
        None
    }

    /// The image of the crate at this position of the plan, or the reason why there is none.
    fn dependency(&mut self, _position: usize) -> Result<Arc<[u8]>, String> {
        Err("it has not been compiled".into())
    }

    /// Runs a procedural macro.
    fn expand(&mut self, _call: &MacroCall) -> MacroAnswer {
        Err(MacroFailure::LeftOut("it has not been compiled".into()))
    }
}

/// For sources that are complete.
pub struct NoSupplier;

impl Supplier for NoSupplier {}

impl CratePlan {
    /// A crate in source form without dependencies, built with debug assertions and without its tests.
    pub fn new(name: &str, root: &str, edition: Edition, role: Role) -> CratePlan {
        CratePlan {
            name: name.into(),
            key: name.into(),
            root: root.into(),
            edition,
            role,
            test_prefix: None,
            has_harness: true,
            cfgs: vec![("debug_assertions".into(), None)],
            variables: Vec::new(),
            dependencies: Vec::new(),
            form: Form::Source,
            is_prepared: false,
            macros: None,
            extension: None,
            block: None,
            is_fragment: false,
        }
    }

    pub fn variable(&self, name: &str) -> Option<&str> {
        self.variables.iter().find(|(known, _)| known == name).map(|(_, value)| value.as_str())
    }

    /// A lone file under `rustc --test`, which names the crate after the file.
    pub fn snippet(path: &str, edition: Edition) -> CratePlan {
        let file = path.rsplit('/').next().unwrap_or(path);
        let stem =
            file.trim_end_matches(".rs").replace(|character| !crate::is_name_character(character), "_");
        let name = if stem.is_empty() { "snippet" } else { &stem };
        CratePlan { test_prefix: Some(String::new()), ..CratePlan::new(name, path, edition, Role::Snippet) }
    }
}

impl Role {
    pub fn is_mutated(self) -> bool {
        matches!(self, Role::Snippet | Role::Mutated)
    }

    /// Whether the code is someone else's. It is taken to be valid Rust, and is not checked.
    pub fn is_foreign(self) -> bool {
        matches!(self, Role::Std | Role::Dependency)
    }
}
