//! Gives the compiler the dependencies and macros of a prepared package, as a snippet names them.

use std::cell::RefCell;
use std::sync::Arc;

use mutarium_ir::plan::Supplier;
use mutarium_ir::procedural::{MacroAnswer, MacroCall, MacroFailure};
use mutarium_sandbox::Machine;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::Package;
use crate::MacroModule;

/// Most calls of macros are the same after an edit. Past so many answers, all are forgotten.
const KEPT_ANSWERS: usize = 200;

/// Gives the content of the file with this name, which lies beside the package's main file.
pub type Fetch<'a> = &'a dyn Fn(&str) -> Result<Vec<u8>, String>;

#[derive(Serialize, Deserialize)]
pub struct Piece {
    /// Of its crate in the plan.
    pub position: usize,
    /// It is the code of the crate's procedural macros, and not the crate's image.
    pub is_macros: bool,
    /// The positions of the crates whose images are loaded along with this one.
    pub needs: Vec<usize>,
    /// The name of its file, or the reason why there is none.
    pub file: Result<String, String>,
}

/// By a crate's position in the plan: what was made of it, or the reason why nothing was.
type ByCrate<Made> = RefCell<FxHashMap<usize, Result<Made, String>>>;

#[derive(Default)]
pub struct Kept {
    images: ByCrate<Arc<[u8]>>,
    macros: ByCrate<MacroModule>,
    answers: RefCell<FxHashMap<MacroCall, MacroAnswer>>,
}

pub struct Pieces<'a> {
    pub package: &'a Package,
    pub fetch: Fetch<'a>,
}

impl Pieces<'_> {
    fn content(&self, position: usize, is_macros: bool) -> Result<Vec<u8>, String> {
        let piece =
            self.package.pieces.iter().find(|it| (it.position, it.is_macros) == (position, is_macros));
        (self.fetch)(piece.ok_or("it was not prepared")?.file.as_ref()?)
    }

    fn run(&self, call: &MacroCall) -> Result<MacroAnswer, String> {
        let mut macros = self.package.kept.macros.borrow_mut();
        let module = macros
            .entry(call.position)
            .or_insert_with(|| MacroModule::new(self.content(call.position, true)?));
        module
            .as_ref()
            .map_err(String::clone)?
            .expand(call, Machine::default())
            .map_err(|error| error.to_string())
    }
}

impl Supplier for Pieces<'_> {
    fn dependency(&mut self, position: usize) -> Result<Arc<[u8]>, String> {
        let mut images = self.package.kept.images.borrow_mut();
        images.entry(position).or_insert_with(|| self.content(position, false).map(Into::into)).clone()
    }

    fn expand(&mut self, call: &MacroCall) -> MacroAnswer {
        let mut answers = self.package.kept.answers.borrow_mut();
        if answers.len() > KEPT_ANSWERS {
            answers.clear();
        }
        let run = || self.run(call).unwrap_or_else(|reason| Err(MacroFailure::LeftOut(reason)));
        answers.entry(call.clone()).or_insert_with(run).clone()
    }
}
