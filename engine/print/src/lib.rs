//! Writes a snippet's own functions as text, after any stage of the compiler.
//!
//! The text is for people, and nothing reads it back. Only the command links this crate.

mod code;
mod hir;
mod lir;
mod literal;
mod mir;
mod names;
mod typed;
mod wat;

use mutarium_codegen::{Inspection, OwnFunction};
use mutarium_compiler::{Checked, Options, check_up_to};
use mutarium_ir::{DefId, DefKind, Diagnostic, Library, Program, Sources};
use names::Names;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Hir,
    Typed,
    Mir,
    Lir,
    Wat,
}

/// Says where an offset of the sources is, as `file:line`.
pub type Locate<'a> = &'a dyn Fn(u32) -> String;

/// The listing, or the errors that keep the snippet from reaching the stage.
pub fn print(
    library: &Library,
    sources: &Sources,
    options: &Options,
    stage: Stage,
    locate: Locate,
) -> Result<String, Vec<Diagnostic>> {
    let needed = match stage {
        Stage::Hir => Checked::Names,
        Stage::Typed | Stage::Mir => Checked::Types,
        Stage::Lir | Stage::Wat => Checked::Everything,
    };
    let program = check_up_to(library, sources, options, needed)?;
    let names = &Names::new(&program);
    let listing = Listing { names, locate, comment: if stage == Stage::Wat { ";;" } else { "//" } };
    let inspect = || mutarium_codegen::inspect(&program, sources).ok_or_else(|| program.take_diagnostics());
    Ok(match stage {
        Stage::Hir => listing.of_trees(|def| Some(hir::item(names, def))),
        Stage::Typed => listing.of_trees(|def| Some(typed::item(names, program.typed(def)?))),
        Stage::Mir => listing.of_graphs(),
        Stage::Lir => {
            let module = inspect()?;
            listing.of_instances(&module, |function| lir::function(names, &module, function, locate))
        }
        Stage::Wat => {
            let module = inspect()?;
            let texts = wat::functions(&module.wasm);
            listing.of_instances(&module, |function| {
                let name = names.instance(function.def, &function.args, function.def);
                format!(";; {name}\n{}", texts[&function.index])
            })
        }
    })
}

/// Puts the functions in the order of the source, each under a comment that says where it is.
struct Listing<'a> {
    names: &'a Names<'a>,
    locate: Locate<'a>,
    comment: &'static str,
}

impl Listing<'_> {
    /// In a tree, a closure is a part of the function that holds it.
    fn of_trees(&self, print: impl Fn(DefId) -> Option<String>) -> String {
        let owners = bodies(self.names.program).filter(|&def| self.names.program.body_owner(def) == def);
        self.join(owners.filter_map(|def| Some((def, print(def)?))))
    }

    fn of_graphs(&self) -> String {
        let program = self.names.program;
        self.join(bodies(program).map(|def| match program.mir(def) {
            Some(body) => (def, mir::body(self.names, def, body)),
            None => (def, self.absent(def, "has no MIR, because of an error in a pattern")),
        }))
    }

    fn of_instances(&self, module: &Inspection, print: impl Fn(&OwnFunction) -> String) -> String {
        let program = self.names.program;
        self.join(bodies(program).flat_map(|def| {
            let mut texts: Vec<String> = module.own.get(&def).into_iter().flatten().map(&print).collect();
            if texts.is_empty() {
                let reason = match program.def(program.body_owner(def)).kind {
                    DefKind::AnonConst(_) => "has no code, because it is evaluated while compiling",
                    _ => "has no code, because it is generic and nothing needs an instance of it",
                };
                texts.push(self.absent(def, reason));
            }
            texts.into_iter().map(move |text| (def, text))
        }))
    }

    fn absent(&self, def: DefId, reason: &str) -> String {
        format!("{} {} {reason}", self.comment, self.names.path(def))
    }

    fn join(&self, entries: impl Iterator<Item = (DefId, String)>) -> String {
        let located = entries.map(|(def, text)| {
            format!("{} {}\n{text}\n", self.comment, (self.locate)(self.names.program.def(def).span.start))
        });
        located.collect::<Vec<_>>().join("\n")
    }
}

/// The snippet's functions, constants and statics in the order of the source, each followed by its closures.
fn bodies(program: &Program) -> impl Iterator<Item = DefId> {
    let mut defs: Vec<DefId> = program
        .source_defs()
        .filter(|&def| {
            program.hir.bodies.contains_key(&program.body_owner(def)) && program.gap_cause(def).is_none()
        })
        .collect();
    defs.sort_by_key(|&def| {
        let owner = program.body_owner(def);
        (program.def(owner).span.start, owner, def)
    });
    defs.into_iter()
}
