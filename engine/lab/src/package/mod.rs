//! A Cargo package that is prepared for snippets to use where there is no Cargo, as in a browser.
//!
//! Its main file holds the library's source, which is mutated, with the images and the answers of macros that the library
//! needs. Other dependencies and the code of procedural macros are *pieces*: files beside the main one, which are fetched
//! when a snippet first names them.

mod examples;
mod file;
mod pack;
mod pieces;
mod subject;

use std::sync::Arc;

use mutarium_ir::CratePlan;
use mutarium_ir::plan::Supplier;
use mutarium_ir::procedural::{MacroAnswer, MacroCall};
use mutarium_report::{Lines, Options};
use serde::{Deserialize, Serialize};

use crate::baseline::Baseline;
use crate::lab::Build;
use crate::limits::FuelLimits;
use crate::{Everything, Lab, Snippet, SourceFile, Stock, code_block};
pub use examples::Example;
pub use file::{PackageFile, content_of};
pub use pack::Packing;
pub use pieces::Fetch;
use pieces::{Kept, Piece, Pieces};

/// Where the workspace of every package lies. The names of its files start from there.
pub const FOLDER: &str = "/home/user/package";

/// Keep one for many runs: it remembers the pieces that it has fetched.
#[derive(Serialize, Deserialize)]
pub struct Package {
    files: Vec<SourceFile>,
    assets: Vec<(String, Arc<[u8]>)>,
    wraps: bool,
    crates: Vec<CratePlan>,
    /// A snippet gets the dependencies, `cfg`s and variables of this plan.
    user: CratePlan,
    expansions: Vec<Expansion>,
    pieces: Vec<Piece>,
    #[serde(skip)]
    kept: Kept,
}

/// A call of a macro, as in [`MacroCall`], and its answer.
#[derive(Serialize, Deserialize)]
struct Expansion {
    caller: usize,
    position: usize,
    entry: u32,
    input: Vec<u8>,
    answer: MacroAnswer,
}

impl Package {
    /// Serves as the shelf, if it was prepared from that.
    pub fn lend(&self, fetch: Fetch, read: &mut dyn FnMut(Stock, &mut dyn Supplier)) {
        read(
            Stock { crates: &self.crates, offered: &self.user.dependencies },
            &mut Pieces { package: self, fetch },
        );
    }

    /// The files of the images that naming these dependencies loads, and with `has_macros` those of their macros' code.
    pub fn files_for(&self, names: &[&str], has_macros: bool) -> Vec<&str> {
        let named = self.user.dependencies.iter().filter(|(name, _)| names.contains(&name.as_str()));
        let (mut positions, mut files): (Vec<usize>, _) =
            (named.map(|&(_, position)| position).collect(), Vec::new());
        while let Some(position) = positions.pop() {
            for piece in
                self.pieces.iter().filter(|it| it.position == position && (has_macros || !it.is_macros))
            {
                if let Some(file) = piece.file.as_deref().ok().filter(|file| !files.contains(file)) {
                    files.push(file);
                    positions.extend(&piece.needs);
                }
            }
        }
        files
    }

    fn around(&self, own: SourceFile, options: &Options) -> Snippet {
        let CratePlan { dependencies, cfgs, variables, .. } = self.user.clone();
        let plan = CratePlan { dependencies, cfgs, variables, ..code_block::plan_of(&own.name, options) };
        let mut snippet = Snippet::project(own, self.crates.clone(), self.wraps);
        snippet.crates.push(plan);
        snippet.files.extend_from_slice(&self.files);
        (snippet.assets, snippet.folder) = (self.assets.clone(), format!("{FOLDER}/"));
        let known = |Expansion { caller, position, entry, input, answer }: &Expansion| {
            let variables = self.crates[*caller].variables.clone();
            (
                MacroCall { position: *position, entry: *entry, input: input.clone(), variables },
                answer.clone(),
            )
        };
        snippet.expansions = Arc::new(self.expansions.iter().map(known).collect());
        snippet
    }
}

impl Lab {
    /// The file as a snippet that can use the package's library and dependencies. It fails if the focus of the options names
    /// a file that is not there.
    pub fn in_package(
        &self,
        own: SourceFile,
        package: &Package,
        options: &Options,
        fetch: Fetch,
    ) -> Result<Snippet, String> {
        let mut snippet = package.around(own, options);
        if !package.pieces.is_empty() {
            let (mut sources, mut pieces) = (snippet.sources(), Pieces { package, fetch });
            let options = Build::tests(options).for_compiler(&snippet);
            mutarium_compiler::complete(&self.library, &mut sources, &options, &mut pieces);
            snippet.adopt(sources);
        }
        let is_missing = |lines: &&Lines| snippet.files.iter().all(|file| file.name != lines.file);
        if let Some(lines) = options.focus.iter().find(is_missing) {
            return Err(format!("the package has no file {}", lines.file));
        }
        snippet.focus = options.focus.clone();
        if snippet.focus.is_empty() {
            let own = Lines { file: snippet.files[0].name.clone(), first: 1, last: u32::MAX };
            snippet.focus =
                self.functions_run(&snippet, options).into_iter().flatten().chain([own]).collect();
        }
        Ok(snippet)
    }

    /// Those of the package. Where the tests cannot run, the run that follows says why.
    fn functions_run(&self, snippet: &Snippet, options: &Options) -> Option<Vec<Lines>> {
        let compiled =
            self.compile(snippet, Build::mutants(options, options.operators.parse().ok()?)).ok()?;
        let module = compiled.instrument(&[]).ok()?;
        let mut sandbox = module.sandbox().ok()?;
        let baseline = Baseline::run(&compiled, &mut sandbox, FuelLimits::new(options, snippet), &Everything);
        let reached = baseline.ok()?.reached(&compiled.description.sites);
        let functions = compiled.description.sites.functions.iter().map(|function| &function.range);
        let run =
            functions.filter(|range| compiled.locator.file_index(range.start) > 0 && reached.any_in(range));
        Some(compiled.locator.lines_of(run.cloned().collect()))
    }
}
