//! Parses, expands and resolves source text into HIR.
//!
//! `collect` gives each item of a module a definition, expanding macros as it meets them. Then `lower` turns each
//! item into HIR. A block that holds items goes through both steps when `lower` reaches it.

mod attributes;
mod cfg;
mod collect;
mod extent;
mod lower;
mod macros;
mod pretty;
mod resolve;
mod syntax;
mod tokens;

pub use pretty::quote_condition;

use collect::Collector;
use lower::{BodyState, ItemState};
use macros::Macros;
use mutarium_ir::def::{Generics, Visibility};
use mutarium_ir::{Def, DefId, DefKind, Diagnostic, Name, Program, Sources, Span, limits};
use resolve::{Lexical, Modules};
use std::any::Any;
use tokens::Tokens;
use typed_arena::Arena;

/// Fills the program's definitions and HIR, and reports what is wrong with the crate's syntax and names.
pub fn read(program: &mut Program, sources: &Sources) {
    let trees = Arena::new();
    let root = program.root();
    let mut front = Front {
        program,
        sources,
        trees: &trees,
        tokens: Tokens::default(),
        macros: Macros::default(),
        modules: Modules::default(),
        lexical: Lexical::default(),
        collector: Collector::default(),
        scope: Scope { module: root, macros: None, expansions: 0 },
        item: ItemState::new(root),
        body: BodyState::new(root),
        depth: 0,
        has_given_up: false,
    };
    front.read_crate();
    proc_macro2::extra::invalidate_current_thread_spans();
}

struct Front<'a> {
    program: &'a mut Program,
    sources: &'a Sources,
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
    /// Past a limit, nothing more is expanded or reported.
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
    fn read_crate(&mut self) {
        let batch = self.collect_crate();
        let items = self.finish_collecting(batch);
        if self.program.is_library() && !self.publish_library() {
            return;
        }
        self.lower_items(items);
        self.record_traits_in_scope();
    }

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
        self.program.add_def(Def { name, kind, parent: Some(parent), visibility, generics, span })
    }

    fn report(&mut self, diagnostic: Diagnostic) {
        if !self.has_given_up {
            self.program.report(diagnostic);
            self.has_given_up = self.program.error_count() >= limits::ERRORS && !self.program.is_library();
        }
    }

    fn error(&mut self, code: &'static str, span: Span, message: impl Into<String>) {
        self.report(Diagnostic::error(code, span, message));
    }

    fn unnumbered(&mut self, span: Span, message: impl Into<String>) {
        self.report(Diagnostic::unnumbered(span, message));
    }

    /// `what` is a plural or a mass noun, as in "snippets cannot use unions".
    fn unsupported(&mut self, span: Span, what: &str) {
        self.report(Diagnostic::unsupported(span, format!("snippets cannot use {what}")));
    }

    fn library_only(&mut self, span: Span, what: &str) {
        if !self.program.is_library() {
            self.unsupported(span, what);
        }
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
