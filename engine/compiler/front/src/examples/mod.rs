//! Doc tests: each example in a doc comment becomes a crate, whose `main` is a test.
//!
//! The tokens of an example keep their places in the comment, so its errors and panics point there.

mod comments;
pub mod program;

pub use comments::Documented;

use crate::collect::Batch;
use crate::resolve::Namespace;
use crate::tokens::{Mark, Word};
use crate::{Front, Scope};
use mutarium_examples::{Example, Excerpt};
use mutarium_ir::def::Binding;
use mutarium_ir::hir::{self, Test};
use mutarium_ir::{CrateId, CratePlan, DefId, Diagnostic, Edition, Name, Role, Span, limits};
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use program::{as_item, contents, gap_in, is_program};
use std::ops::Range;
use std::rc::Rc;
use syn::parse::Parse;
use syn::{Item, Stmt};

pub struct FoundExample {
    example: Example,
    /// The Markdown that holds the example, traced to the sources.
    comment: Rc<Excerpt>,
    /// What stands for a place that cannot be traced, as in text that a macro has put together.
    comment_span: Span,
    /// The path of what is documented, with a space after it.
    item: String,
    def: DefId,
    home: CrateId,
    scope: Scope,
}

impl FoundExample {
    /// The place in the sources of a part of the Markdown, given by its first and last byte.
    fn place(&self, ends: [Option<usize>; 2]) -> Span {
        match ends.map(|offset| self.comment.origin(offset?)) {
            [Some(first), Some(last)] if first <= last => {
                Span { start: first as u32, end: last as u32 + 1, ..self.comment_span }
            }
            _ => self.comment_span,
        }
    }

    fn place_of_code(&self, Range { start, end }: Range<usize>) -> Span {
        self.place([start, end.saturating_sub(1).max(start)].map(|offset| self.example.code.origin(offset)))
    }

    fn span(&self) -> Span {
        let Range { start, end } = self.example.range;
        let length = self.comment.text[start..end].trim_end().len();
        self.place([Some(start), Some(start + length.saturating_sub(1))])
    }
}

/// Whether the word `test` stands in square brackets, as it does in an attribute.
fn names_test(tokens: TokenStream, is_in_brackets: bool) -> bool {
    tokens.into_iter().any(|tree| match tree {
        TokenTree::Group(group) => {
            names_test(group.stream(), is_in_brackets || group.delimiter() == Delimiter::Bracket)
        }
        TokenTree::Ident(word) => is_in_brackets && word == "test",
        TokenTree::Punct(_) | TokenTree::Literal(_) => false,
    })
}

impl<'a> Front<'a> {
    pub(crate) fn read_example(&mut self, found: FoundExample) {
        let (tags, span) = (found.example.tags, found.span());
        let home = &self.program.crates[found.home.index()].plan;
        let in_snippet = home.role == Role::Snippet;
        if tags.is_only_compiled && !tags.is_ignored || in_snippet && tags.is_ignored {
            return;
        }
        let file = self.sources.file_at(span.start);
        let line = file.text[..(span.start - file.start) as usize].matches('\n').count() + 1;
        let name = format!("{} - {}(line {line})", file.path, found.item);
        if self.program.crates.len() == limits::CRATES {
            let cause = format!("there are more than {} crates and doc tests", limits::CRATES);
            self.reading.id = found.home;
            return self.omit(name, span, Diagnostic::unsupported(span, cause));
        }
        let edition = match tags.edition {
            Some(2015) => Edition::E2015,
            Some(2018) => Edition::E2018,
            Some(2021) => Edition::E2021,
            Some(2024) => Edition::E2024,
            _ => home.edition,
        };
        let mut plan = CratePlan { name: "rust_out".into(), edition, role: Role::DocTest, ..home.clone() };
        plan.cfgs.retain(|(name, _)| name != "doc" && name != "doctest");
        (plan.test_prefix, plan.extension, plan.macros, plan.block) = (None, None, None, None);
        let id = self.program.add_crate(plan);
        let parent = in_snippet.then(|| self.named_module(found.scope.module));
        self.read_crate(id, parent, |front, batch| {
            parent.into_iter().for_each(|module| front.see_snippet(module, &found));
            front.collect_example(&found, batch);
            let name = front.program.def(found.home.root()).name.clone();
            if found.example.code.text.contains(name.as_str()) {
                front.import_documented_crate(name, span);
            }
        });
        // An example without a `main` has an error, and then any definition can stand for it.
        let main = self.declared_in(id.root(), "main", Namespace::Value).map(|binding| binding.def);
        if main.is_none() && !self.has_given_up {
            self.blaming(id.root(), |front| front.unnumbered(span, "`main` function not found"));
        }
        self.program.hir.test_code.push(span);
        self.program.hir.examples.push(hir::Example {
            krate: id,
            item: found.def,
            block: found.example.written,
            has_test_code: self.reading.has_test_code,
        });
        self.program.hir.tests.push(Test {
            function: main.unwrap_or(id.root()),
            span,
            name,
            ignored: tags.is_ignored,
            should_panic: tags.should_panic,
            expected_panic: None,
        });
    }

    /// A snippet has no name that its reader knows, so its items are in scope, and so are those beside the comment.
    fn see_snippet(&mut self, module: DefId, found: &FoundExample) {
        let root = found.home.root();
        self.program.use_crate(self.reading.id, found.home);
        self.reading.externs.insert(self.program.def(root).name.clone(), root);
        self.scope.macros = found.scope.macros;
        self.import_all_of(module);
        self.import_all_of(root);
    }

    /// rustdoc adds an `extern crate` for it, which `self::name` needs.
    pub(crate) fn import_documented_crate(&mut self, name: Name, span: Span) {
        let word = Word { name, span, mark: Mark::default(), home: None };
        if !self.is_named_in(self.root(), &word.name)
            && let Some(def) = self.crate_named(&word)
        {
            let binding = Binding { def, visibility: self.private() };
            self.declare_item(self.root(), Namespace::Type, &word.name, binding, word.span);
        }
    }

    fn collect_example(&mut self, found: &FoundExample, batch: &mut Batch<'a>) {
        let (tags, span) = (found.example.tags, found.span());
        if tags.has_test_harness && !tags.is_ignored {
            self.unsupported(span, "`test_harness` in a doc test");
        }
        let code = if tags.is_ignored { "" } else { &found.example.code.text };
        let Some(file) = self.example_as_file(code, found) else { return self.has_given_up = true };
        let file = self.keep(file);
        let attributes = self.attributes(&file.attrs);
        self.record_marked_code(&attributes, span);
        self.collect_items(&file.items, batch);
    }

    fn example_as_file(&mut self, code: &str, found: &FoundExample) -> Option<syn::File> {
        let (span, edition) = (found.span(), self.plan().edition);
        let lexed = self.tokens.lex_in(edition, code, Mark::default(), &|range| found.place_of_code(range));
        let trees = lexed.map_err(|error| self.report(error)).ok()?;
        self.reading.has_test_code = names_test(trees.iter().cloned().collect(), false);
        let (attrs, statements) = self.parse_owned(trees, span, contents)?;
        let mut file = self.parse_owned(Vec::new(), span, syn::File::parse)?;
        file.attrs = attrs;
        if is_program(&statements) {
            file.items.extend(statements.into_iter().filter_map(as_item));
            return Some(file);
        }
        // `#[macro_use] extern crate` works only at the root.
        let (crates, statements): (Vec<_>, _) = statements
            .into_iter()
            .partition(|statement| matches!(statement, Stmt::Item(Item::ExternCrate(_))));
        let mut main = self.empty_main(&statements, span)?;
        gap_in(&mut main).stmts = statements;
        file.items.extend(crates.into_iter().filter_map(as_item).chain([Item::Fn(main)]));
        Some(file)
    }
}
