//! Parses, expands and resolves source text into HIR.
//!
//! `collect` gives each item of a module a definition, expanding macros as it meets them. Then `lower` turns each
//! item into HIR. A block that holds items goes through both steps when `lower` reaches it.

mod attributes;
mod cfg;
mod collect;
mod crates;
mod examples;
mod extent;
mod files;
mod left_out;
mod lower;
mod macros;
mod pretty;
mod resolve;
mod slips;
mod syntax;
mod tokens;

pub use pretty::quote_condition;
pub use tokens::unbalanced::{closer_of, indentation, open_brackets};

use collect::Collector;
use lower::{BodyState, ItemState};
use macros::Macros;
use mutarium_ir::def::{Generics, Visibility};
use mutarium_ir::plan::Supplier;
use mutarium_ir::{
    CrateId, Def, DefId, DefKind, Diagnostic, Level, Name, Program, Role, Sources, Span, limits,
};
use resolve::{Lexical, Modules};
use rustc_hash::FxHashMap;
use std::any::Any;
use tokens::Tokens;
use typed_arena::Arena;

/// Fills the program's definitions and HIR, and reports what is wrong with its crates' syntax and names. What the
/// supplier gives is added to the sources. A supplier that compiles a dependency must do so on another thread.
pub fn read(program: &mut Program, sources: &mut Sources, supplier: &mut dyn Supplier) {
    let trees = Arena::new();
    let root = CrateId::STD.root();
    let mut front = Front {
        files: files::Files::new(sources),
        macros: Macros::new(sources),
        reading: crates::Reading::new(CrateId::STD),
        roots: FxHashMap::default(),
        program,
        sources,
        supplier,
        trees: &trees,
        tokens: Tokens::default(),
        modules: Modules::default(),
        lexical: Lexical::default(),
        collector: Collector::default(),
        scope: Scope { module: root, macros: None, expansions: 0 },
        item: ItemState::new(root),
        body: BodyState::new(root),
        depth: 0,
        has_given_up: false,
    };
    front.read_crates();
    proc_macro2::extra::invalidate_current_thread_spans();
}

struct Front<'a> {
    program: &'a mut Program,
    sources: &'a mut Sources,
    supplier: &'a mut dyn Supplier,
    files: files::Files<'a>,
    reading: crates::Reading<'a>,
    /// What the name of each crate that has been read or brought in leads to.
    roots: FxHashMap<CrateId, DefId>,
    /// The syntax trees of files and expansions, which items borrow until they are lowered.
    trees: &'a Arena<Box<dyn Any>>,
    tokens: Tokens,
    macros: Macros,
    modules: Modules,
    lexical: Lexical,
    collector: Collector<'a>,
    scope: Scope,
    item: ItemState,
    body: BodyState,
    depth: u32,
    /// Past a limit, nothing more of the crate is expanded or reported.
    has_given_up: bool,
}

/// Where the syntax at hand stands.
#[derive(Clone, Copy)]
struct Scope {
    /// The innermost module or block module.
    module: DefId,
    /// The last `macro_rules!` in textual scope.
    macros: Option<macros::LinkId>,
    /// How many macro calls led here.
    expansions: u32,
}

impl<'a> Front<'a> {
    fn keep<T: 'static>(&self, tree: T) -> &'a T {
        let kept: &'a dyn Any = &**self.trees.alloc(Box::new(tree));
        kept.downcast_ref().expect("the box was just filled with this type")
    }

    fn add_def(
        &mut self,
        name: Name,
        kind: DefKind,
        parent: DefId,
        visibility: Visibility,
        span: Span,
    ) -> DefId {
        let generics = Generics::default();
        if self.program.def_count(self.reading.id) == limits::DEFINITIONS {
            let message = format!("the crate has more than {} definitions", limits::DEFINITIONS);
            self.give_up(Diagnostic::unsupported(span, message));
        }
        let def = Def { name, kind, parent: Some(parent), visibility, generics, span };
        self.program.add_def(self.reading.id, def)
    }

    fn report(&mut self, diagnostic: Diagnostic) {
        if self.has_given_up {
            return;
        }
        if diagnostic.level != Level::Warning {
            self.modules.add_cause(diagnostic.clone());
        }
        // The crate is read a second time for its documentation, which would only repeat the diagnostics.
        if self.plan().role != Role::Documentation {
            self.reading.errors += usize::from(diagnostic.level == Level::Error);
            self.program.report(diagnostic);
        }
        self.has_given_up = self.reading.errors >= limits::ERRORS && !self.is_trusted();
    }

    /// Whether the crate is known to be valid Rust, so that it is read to its end whatever we cannot follow.
    fn is_trusted(&self) -> bool {
        self.program.is_trusted(self.root())
    }

    /// Whether messages speak of a snippet, and the limits of one apply.
    fn is_in_snippet(&self) -> bool {
        let top = self.program.ancestors(self.root()).last();
        top.is_some_and(|root| self.program.role(root) == Role::Snippet)
    }

    fn error(&mut self, code: &'static str, span: Span, message: impl Into<String>) {
        self.report(Diagnostic::error(code, span, message));
    }

    fn unnumbered(&mut self, span: Span, message: impl Into<String>) {
        self.report(Diagnostic::unnumbered(span, message));
    }

    /// `what` is a plural or a mass noun, as in "snippets cannot use other crates".
    fn unsupported(&mut self, span: Span, what: &str) {
        self.report(self.refusal(span, what));
    }

    fn refusal(&self, span: Span, what: &str) -> Diagnostic {
        let start = if self.is_in_snippet() { "snippets cannot use" } else { "mutarium does not support" };
        Diagnostic::unsupported(span, format!("{start} {what}"))
    }

    fn unstable(&mut self, span: Span, what: &str) {
        self.error("E0658", span, format!("{what} are not part of stable Rust"));
    }

    fn give_up(&mut self, diagnostic: Diagnostic) {
        self.report(diagnostic);
        self.has_given_up = true;
    }

    /// Goes one level down the tree, unless that is too deep for the stages that recurse over it.
    fn descend(&mut self, at: impl FnOnce(&Self) -> Span) -> bool {
        if self.depth >= limits::TREE_DEPTH && !self.has_given_up {
            let message = format!("this code is more than {} levels deep", limits::TREE_DEPTH);
            self.give_up(
                Diagnostic::unsupported(at(self), message).help("give some of its parts names with `let`"),
            );
        }
        self.depth += u32::from(!self.has_given_up);
        !self.has_given_up
    }

    fn ascend(&mut self) {
        self.depth -= 1;
    }
}
