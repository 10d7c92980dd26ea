//! Calls of procedural macros. The compiler only asks for their answers, since running one takes a sandbox.

use crate::Name;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MacroKind {
    Function,
    Attribute,
    Derive { helpers: Vec<Name> },
}

/// What a crate of procedural macros is compiled for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MacroBuild {
    /// An image with nothing but the macros' names, for the crates that use them.
    Names,
    /// A module with an entry for each macro.
    Code,
    /// Its tests, to which the macros are plain functions.
    Tests,
}

/// All that a macro is told. The bytes are those of `mutarium_abi::macros`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct MacroCall {
    /// The position of the macro's crate in the plan.
    #[serde(skip)]
    pub position: usize,
    /// The macro's number in its crate.
    pub entry: u32,
    pub input: Vec<u8>,
    /// Those of the calling crate.
    pub variables: Vec<(String, String)>,
}

/// Each holds the end of a sentence about the macro.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum MacroFailure {
    /// As it would under rustc.
    Failed(String),
    /// It has used up its fuel, so rustc may never finish either.
    Endless,
    /// It is beyond this compiler or the sandbox.
    LeftOut(String),
}

pub type MacroAnswer = Result<Arc<[u8]>, MacroFailure>;

/// The answers so far. Clones share them.
pub type Expansions = Arc<FxHashMap<MacroCall, MacroAnswer>>;
