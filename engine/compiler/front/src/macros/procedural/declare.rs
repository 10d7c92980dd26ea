//! The functions that a crate of procedural macros offers.

use crate::Front;
use crate::cfg::flattened;
use crate::collect::Batch;
use crate::macros::Expansion;
use crate::resolve::Namespace;
use crate::syntax::many;
use crate::tokens::{self, Mark};
use mutarium_ir::hir::Test;
use mutarium_ir::procedural::{MacroBuild, MacroKind};
use mutarium_ir::{CrateId, DefId, Name, Span};
use proc_macro2::TokenTree;
use syn::Meta;

pub const ATTRIBUTES: [&str; 3] = ["proc_macro", "proc_macro_attribute", "proc_macro_derive"];

fn names(trees: &[TokenTree]) -> impl Iterator<Item = Name> {
    trees.iter().filter_map(|tree| match tree {
        TokenTree::Ident(name) => Some(tokens::name(name)),
        _ => None,
    })
}

impl<'a> Front<'a> {
    /// Notes the macro that one of [`ATTRIBUTES`] makes of a function. For a module, adds the entry that runs it.
    pub(crate) fn declare_procedural(&mut self, function: DefId, attribute: &Meta, batch: &mut Batch<'a>) {
        let (own, span) = (self.program.def(function).name.clone(), self.program.def(function).span);
        let (name, kind, server) = match attribute {
            Meta::List(list) => {
                // Such as `Serialize, attributes(serde)`.
                let trees = flattened(list.tokens.clone());
                let helpers = trees.iter().flat_map(|tree| match tree {
                    TokenTree::Group(group) => names(&flattened(group.stream())).collect(),
                    _ => Vec::new(),
                });
                let kind = MacroKind::Derive { helpers: helpers.collect() };
                (names(&trees).next().unwrap_or_default(), kind, "serve")
            }
            _ if attribute.path().is_ident("proc_macro") => (own.clone(), MacroKind::Function, "serve"),
            _ => (own.clone(), MacroKind::Attribute, "serve_attribute"),
        };
        if self.plan().macros == Some(MacroBuild::Code) {
            let entry = format!("__serve_{own}");
            let code = format!("fn {entry}() {{ crate::proc_macro::bridge::{server}(r#{own}) }}");
            let function = self.add_entry(&entry, &code, span.generated(), batch).unwrap_or(function);
            self.program.hir.tests.push(Test {
                function,
                span,
                name: name.to_string(),
                ignored: false,
                should_panic: false,
                expected_panic: None,
            });
        }
        self.program.hir.procedural_macros.push((name, kind));
    }

    /// The code counts as the library's, so its `crate` is `std`.
    fn add_entry(&mut self, name: &str, code: &str, span: Span, batch: &mut Batch<'a>) -> Option<DefId> {
        let mark = self.macros.new_mark(Expansion::new(CrateId::STD.root(), Mark::default(), span));
        let trees = self.tokens.lex(code, mark, &|_| span).ok()?;
        let items = self.parse(trees, span, many)?;
        self.collect_items(items, batch);
        Some(self.declared_in(self.scope.module, name, Namespace::Value)?.def)
    }
}
