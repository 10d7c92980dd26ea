//! `async` functions, closures and blocks, and `.await`.
//!
//! Each `async` becomes a block. A function or closure only hands its arguments to that block, whose patterns take
//! them apart once it is polled:
//!
//! ```text
//! async fn area((w, h): (u32, u32)) -> u32 { w * h }
//!
//! fn area(argument: (u32, u32)) -> impl Future<Output = u32> { async((w, h) = argument) { w * h } }
//! ```

use super::control::Enclosing;
use super::plain_path;
use crate::Front;
use mutarium_ir::def::Visibility;
use mutarium_ir::hir::{
    AssocBinding, Bound, Closure, ClosureFlavor, ExprId, ExprKind, ItemKind, PatternId, PatternKind,
    Resolution, Type, TypeKind,
};
use mutarium_ir::{DefId, DefKind, Diagnostic, Lang, Name, Span};

impl<'a> Front<'a> {
    /// `impl Future<Output = output>`, for the function at hand.
    pub(super) fn future_of(&mut self, output: Type) -> Type {
        let span = output.span;
        let name = Name::new_static("impl Future");
        let def = self.add_def(name, DefKind::Opaque, self.item.def, Visibility::Public, span);
        self.inherit_generics(def);
        let mut path = plain_path(Resolution::Def(self.program.lang(Lang::Future)), span.generated());
        let name = Name::new_static("Output");
        path.args.bindings =
            [AssocBinding { name, args: Default::default(), ty: Some(output), bounds: Vec::new(), span }]
                .into();
        self.add_inner_item(
            def,
            ItemKind::Bounded { bounds: vec![Bound::Trait(path)], captures: None },
            span,
        );
        Type { kind: TypeKind::Opaque(def), span }
    }

    /// Defines an `async` block that starts at `head`, and lowers the code inside it.
    pub(super) fn in_async_block(
        &mut self,
        head: Span,
        lower: impl FnOnce(&mut Self) -> ExprId,
    ) -> (DefId, ExprId) {
        let def = self.define_closure("{async block}", head);
        let body = self.within(Enclosing::AsyncBlock, |front| {
            front.scoped(|front| {
                front.lexical.floors.closure = front.lexical.tick();
                lower(front)
            })
        });
        (def, body)
    }

    pub(super) fn lower_async_block(&mut self, block: &'a syn::ExprAsync) -> ExprId {
        let first = block.async_token.span;
        let head = self.tokens.between((first, block.capture.as_ref().map_or(first, |keyword| keyword.span)));
        let (def, body) = self.in_async_block(head.span, |front| front.lower_block(&block.block, None));
        let lowered = Closure { is_move: block.capture.is_some(), ..async_block(def, body) };
        self.add_expr(ExprKind::Closure(Box::new(lowered)), self.onwards(first, body))
    }

    /// Makes the block that is the whole body of an `async` function or closure. The block takes over the patterns,
    /// and each is replaced by a plain variable.
    pub(super) fn hand_over_parameters(
        &mut self,
        (def, body): (DefId, ExprId),
        params: &mut [PatternId],
        output: Option<Type>,
    ) -> ExprId {
        let mut block = Closure { output, ..async_block(def, body) };
        for param in params {
            let span = self.body.patterns[*param].span;
            let (binding, argument) = self.generate_local("argument", false, span);
            // An error about the signature names the parameter as the user did.
            if let PatternKind::Binding { local, .. } = self.body.patterns[*param].kind {
                self.body.locals[argument].name = self.body.locals[local].name.clone();
            }
            block.params.push((std::mem::replace(param, binding), None));
            block.arguments.push(self.generate_path(Resolution::Local(argument), span));
        }
        let (position, expr) = (self.position_of(body), ExprKind::Closure(Box::new(block)));
        let expr = self.generate(expr, position.span);
        self.body.positions[expr] = position;
        expr
    }

    pub(super) fn lower_await(&mut self, wait: &'a syn::ExprAwait) -> ExprId {
        let future = self.lower_expr(&wait.base);
        let (position, keyword) =
            (self.up_to(future, wait.await_token.span), self.tokens.span(wait.await_token.span));
        if self.nearest_body() != Some(Enclosing::AsyncBlock) {
            let message = "`await` is only allowed inside `async` functions and blocks";
            self.report(
                Diagnostic::error("E0728", keyword, message).help("make the function or closure `async`"),
            );
            return self.add_expr(ExprKind::Error, position);
        }
        self.add_expr(ExprKind::Await { future, keyword }, position)
    }

    /// Refuses the functions that cannot be `async`.
    pub(crate) fn check_async_function(&mut self, signature: &syn::Signature, is_test: bool, is_main: bool) {
        let Some(keyword) = &signature.asyncness else { return };
        let span = self.tokens.span(keyword.span);
        if signature.constness.is_some() {
            self.unnumbered(span, "functions cannot be both `const` and `async`");
        } else if is_test {
            let refused = Diagnostic::unnumbered(span, "async functions cannot be used for tests");
            self.report(refused.help("write a plain test that polls the future, or hands it to an executor"));
        } else if is_main {
            self.error("E0752", span, "`main` function is not allowed to be `async`");
        }
    }
}

fn async_block(def: DefId, body: ExprId) -> Closure {
    Closure {
        def,
        flavor: ClosureFlavor::AsyncBlock,
        is_move: false,
        params: Vec::new(),
        arguments: Vec::new(),
        output: None,
        body,
    }
}
