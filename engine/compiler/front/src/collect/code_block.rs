//! A crate whose root file is a code block of a page, in which items and statements are mixed.
//!
//! The block is read as a doc test is, with one difference: its items are declared at the root, and not inside `main`.
//! So they are mutated, and a `#[test]` beside them runs and can name them. No text moves, so each place in a report
//! is a place in the block.
//!
//! ```text
//! fn twice(n: u32) -> u32 { n * 2 }    an item
//! times!(thrice, 3);                   a macro that makes only items
//! assert_eq!(twice(21), 42);           a statement of the test `example`
//! ```

use super::{Batch, Pending, Step, Syntax, first_token, outline};
use crate::examples::program;
use crate::{Front, Scope, extent};
use mutarium_ir::def::{Function, Visibility};
use mutarium_ir::hir::Test;
use mutarium_ir::{DefId, DefKind, FnHeader, Name, Span};
use syn::Stmt;

const TEST_NAME: &str = "example";

/// The statements of the block, until the body that stands for them is lowered.
pub struct Statements<'a> {
    /// Only compared, to tell that body from all others.
    body: *const syn::Block,
    steps: Vec<(Step<'a>, Scope)>,
}

impl<'a> Front<'a> {
    pub(super) fn collect_code_block(&mut self, file: usize, batch: &mut Batch<'a>) -> Option<()> {
        self.admit_code(file).then_some(())?;
        let source = self.sources.files()[file].clone();
        let (attributes, statements) = self.parse_file(&source, program::contents_and_added_tests)?;
        let (whole, start) = (source.span(), self.start_of(file));
        if attributes.is_empty() {
            self.program.hir.module_starts.insert(self.root(), start);
        }
        let attributes = self.attributes(attributes);
        self.record_marked_code(&attributes, whole);

        let mut main = self.empty_main(statements, start)?;
        // In a box, the body keeps its address when `main` moves.
        let body = std::ptr::from_ref(program::gap_in(&mut main));
        let main = self.keep(main);
        let def = self.add_unnamed_main(start);

        self.reading.open_files.push(file);
        let (mut steps, mut items) = (Vec::new(), Vec::new());
        for statement in statements {
            let made = self.blaming(def, |front| front.collect_at_root(statement, batch));
            if made.iter().all(|(step, _)| matches!(step, Step::MacroDefinition(_))) {
                items.extend(self.span_of_item(statement));
            }
            steps.extend(made);
        }
        self.reading.open_files.pop();
        self.import_mutated_dependencies(start);

        if steps.iter().any(|(step, _)| !matches!(step, Step::MacroDefinition(_))) {
            // Beside statements, rustdoc does not run a `main`. So the tag is about the statements.
            self.program
                .hir
                .tests
                .iter_mut()
                .filter(|it| it.name == "main")
                .for_each(|it| it.should_panic = false);
            self.program.hir.tests.push(Test {
                function: def,
                span: whole,
                name: self.name_within(self.root(), TEST_NAME),
                ignored: false,
                should_panic: self.plan().block.is_some_and(|block| block.should_panic),
                expected_panic: None,
            });
        }
        self.mark_as_test_around(whole, items);
        self.collector.statements = Some(Statements { body, steps });
        let syntax = Syntax::Function(&main.sig, Some(&main.block));
        batch.items.push(Pending { def, syntax, span: start.generated(), scope: self.scope });
        Some(())
    }

    /// The root does not know it by its name, which the block may use for a function of its own.
    fn add_unnamed_main(&mut self, span: Span) -> DefId {
        let function = Function {
            has_self: false,
            has_body: true,
            is_const: false,
            is_async: false,
            header: FnHeader { is_unsafe: false, abi: self.abi(None), is_variadic: false },
            is_foreign: false,
            is_intrinsic: false,
            tracks_caller: false,
            observes_unwinding: false,
        };
        let (root, kind) = (self.root(), DefKind::Function(function));
        self.add_def(Name::new_static("main"), kind, root, Visibility::Within(root), span.generated())
    }

    /// The steps of the code block, if `body` stands for its statements.
    pub(super) fn take_statements(&mut self, body: &syn::Block) -> Option<Vec<(Step<'a>, Scope)>> {
        let statements = self.collector.statements.take_if(|it| std::ptr::eq(it.body, body))?;
        self.scope.module = self.root();
        Some(statements.steps)
    }

    /// A block's own `main` is a test too, and the items inside it are mutated.
    pub(super) fn mark_main_as_test(&mut self, body: &'a syn::Block, span: Span) {
        let is_item = |statement: &&Stmt| matches!(statement, Stmt::Item(_));
        let items = body.stmts.iter().filter(is_item).filter_map(|item| self.span_of_item(item)).collect();
        self.mark_as_test_around(span, items);
    }

    /// Whether the module is the body of a block's own `main`. With `main` hidden, a reader's tests land there.
    pub(super) fn is_body_of_main(&self, module: DefId) -> bool {
        let is_main = |def| self.program.def(def).name == "main" && self.program.parent(def) == self.root();
        self.plan().block.is_some() && self.program.def(module).parent.is_some_and(is_main)
    }

    fn span_of_item(&mut self, statement: &'a Stmt) -> Option<Span> {
        let ends = match statement {
            Stmt::Item(item) => {
                let (_, visibility, (first, last)) = outline(item);
                (first_token(visibility, first), last)
            }
            Stmt::Macro(call) => extent::of_macro(&call.mac),
            Stmt::Expr(..) | Stmt::Local(_) => return None,
        };
        Some(self.tokens.between(ends).span)
    }

    /// Counts all of `whole` as test code, but for the `items`, which are in order.
    fn mark_as_test_around(&mut self, whole: Span, items: Vec<Span>) {
        let mut start = whole.start;
        for item in items.into_iter().filter(|item| item.is_written() && whole.contains(*item)) {
            self.program
                .hir
                .test_code
                .extend((start <= item.start).then(|| Span::written(start, item.start)));
            start = item.end;
        }
        self.program.hir.test_code.push(Span::written(start, whole.end));
    }

    fn import_mutated_dependencies(&mut self, span: Span) {
        for (name, position) in self.plan().dependencies.clone() {
            if self.sources.crates[position].role.is_mutated() {
                self.import_documented_crate(Name::new(&name), span);
            }
        }
    }
}
