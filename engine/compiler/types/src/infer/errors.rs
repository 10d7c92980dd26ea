//! The messages of inference: mismatched types, unmet bounds, and names that a type does not have.

use super::Inference;
use super::lookup::{Fit, Member, Members};
use crate::solve::{Failure, VariableKind};
use mutarium_ir::hir;
use mutarium_ir::impls::{ImplGroup, TypeKey};
use mutarium_ir::signature::{Predicate, TraitRef};
use mutarium_ir::ty::flags;
use mutarium_ir::typed::{ExprId, ExprKind, StatementKind};
use mutarium_ir::{BinaryOp, DefId, DefKind, Diagnostic, Lang, Mutability, Program, Span, Ty, TyKind, show};

/// Adds "did you mean" if one of the names is close to the wrong one.
pub fn suggest<'n>(diagnostic: Diagnostic, wrong: &str, names: impl Iterator<Item = &'n str>) -> Diagnostic {
    let close = names
        .map(|name| (strsim::damerau_levenshtein(wrong, name), name))
        .filter(|&(distance, _)| distance <= wrong.len().div_ceil(3) && distance > 0);
    match close.min() {
        Some((_, name)) => diagnostic.help(format!("did you mean `{name}`?")),
        None => diagnostic,
    }
}

pub fn how_to_implement(program: &Program, ty: &Ty, shown: &str, trait_def: DefId) -> Option<String> {
    const DERIVABLE: [&str; 9] =
        ["Debug", "Clone", "Copy", "PartialEq", "Eq", "PartialOrd", "Ord", "Hash", "Default"];
    let name = program.def(trait_def).name.as_str();
    match ty.kind() {
        TyKind::Param(_) => Some(format!("add a bound: `{shown}: {name}`")),
        TyKind::Adt(def, _) if program.is_own(*def) && DERIVABLE.contains(&name) => {
            Some(format!("add `#[derive({name})]` to `{}`", program.def(*def).name))
        }
        _ if trait_def == program.lang(Lang::Display) => Some("try `{:?}` in the format string".to_owned()),
        TyKind::Adt(def, _) if program.is_own(*def) => Some(format!("write `impl {name} for {shown}`")),
        _ => None,
    }
}

impl Inference<'_> {
    /// Returns the type to go on with.
    pub(super) fn report(&mut self, diagnostic: Diagnostic) -> Ty {
        self.has_errors = true;
        self.program.report(diagnostic);
        Ty::error()
    }

    pub(super) fn refuse(&mut self, diagnostic: Diagnostic) -> ExprId {
        let span = diagnostic.span;
        self.report(diagnostic);
        self.failed(span)
    }

    /// Like `refuse`, but silent if the type at fault comes from an earlier error.
    pub(super) fn reject(&mut self, culprit: &Ty, diagnostic: Diagnostic) -> ExprId {
        if self.solver.resolve(culprit).has(flags::ERROR) {
            self.failed(diagnostic.span)
        } else {
            self.refuse(diagnostic)
        }
    }

    fn presentable(&self, ty: &Ty) -> Ty {
        match self.solver.variable_kind(ty) {
            Some(VariableKind::Integer) => Ty::new(TyKind::Infer(show::INTEGER)),
            Some(VariableKind::Float) => Ty::new(TyKind::Infer(show::FLOAT)),
            Some(VariableKind::General) => Ty::error(),
            None if ty.has(flags::INFER) => {
                self.solver.shallow(ty).map_children(|child| self.presentable(child))
            }
            None => ty.clone(),
        }
    }

    pub(super) fn show(&self, ty: &Ty) -> String {
        self.program.show(self.owner).ty(&self.presentable(ty))
    }

    pub(super) fn report_unknown(&mut self, code: &'static str, ty: &Ty, span: Span) {
        if self.has_errors {
            return;
        }
        let shown = self.show(ty);
        let message = if shown == "_" {
            "type annotations needed".to_owned()
        } else {
            format!("type annotations needed for `{shown}`")
        };
        self.report(
            Diagnostic::error(code, span, message)
                .label(span, "the type must be known here")
                .help("write the type, as in `let x: Vec<i32> = …`"),
        );
    }

    pub(super) fn mismatch(&self, expected: &Ty, found: &Ty, span: Span) -> Diagnostic {
        let detail = format!("expected `{}`, found `{}`", self.show(expected), self.show(found));
        Diagnostic::error("E0308", span, format!("mismatched types: {detail}")).label(span, detail)
    }

    pub(super) fn report_mismatch(&mut self, mismatch: Diagnostic, expected: &Ty, found: &Ty) -> ExprId {
        self.reject(&Ty::tuple([expected.clone(), found.clone()]), mismatch)
    }

    /// The expression that gives a block its value.
    fn innermost_tail(&self, mut expr: ExprId) -> ExprId {
        while let ExprKind::Block(block) = &self.exprs[expr].kind
            && let Some(tail) = block.tail
        {
            expr = tail;
        }
        expr
    }

    /// `earlier` is the branch that set the expected type, with what to say of the two.
    pub(super) fn report_uncoercible(
        &mut self,
        expr: ExprId,
        expected: &Ty,
        earlier: Option<(ExprId, &str)>,
    ) -> ExprId {
        let (culprit, found) = (self.innermost_tail(expr), self.ty(expr));
        let mut mismatch = self.mismatch(expected, &found, self.exprs[culprit].span);
        if let Some((earlier, complaint)) = earlier {
            mismatch.message = mismatch.message.replace("mismatched types", complaint);
            mismatch =
                mismatch.label(self.exprs[self.innermost_tail(earlier)].span, "expected because of this");
        }
        if let ExprKind::Block(block) = &self.exprs[culprit].kind {
            let last = block.statements.last().and_then(|last| {
                if let StatementKind::Expr(value) = last.kind { Some((value, last.span)) } else { None }
            });
            mismatch.span.end = mismatch.span.start + 1;
            mismatch.labels[0] =
                (mismatch.span, format!("this block ends without a value of type `{}`", self.show(expected)));
            if let Some((_, span)) =
                last.filter(|&(value, _)| self.solver.can_unify(&self.ty(value), expected))
            {
                mismatch = mismatch
                    .label(span, "this is a statement")
                    .help("remove the last semicolon to return the value");
            }
        } else {
            mismatch.help =
                self.conversion_hint(&self.solver.shallow(expected).clone(), &found).map(str::to_owned);
        }
        self.report_mismatch(mismatch, expected, &found)
    }

    fn conversion_hint(&mut self, expected: &Ty, found: &Ty) -> Option<&'static str> {
        let program = self.program;
        let is = |def: &DefId, item| *def == program.lang(item);
        Some(match (expected.kind(), found.kind()) {
            (TyKind::Adt(def, _), TyKind::Ref(_, _, text))
                if is(def, Lang::String) && *text.kind() == TyKind::Str =>
            {
                "convert it with `.to_string()`"
            }
            (TyKind::Ref(_, Mutability::Mutable, _), TyKind::Ref(_, Mutability::Shared, _)) => {
                "borrow it with `&mut` rather than `&`"
            }
            (_, TyKind::Ref(_, _, pointee)) if self.solver.can_unify(expected, pointee) => {
                "dereference it with `*`, or clone it"
            }
            (TyKind::Ref(_, Mutability::Mutable, pointee), _) if self.solver.can_unify(pointee, found) => {
                "borrow it with `&mut`"
            }
            (TyKind::Ref(_, _, pointee), _) if self.solver.can_unify(pointee, found) => "borrow it with `&`",
            (TyKind::Ref(..), TyKind::Adt(def, _)) if is(def, Lang::String) || is(def, Lang::Vec) => {
                "borrow it with `&`"
            }
            (TyKind::Adt(def, args), _)
                if is(def, Lang::Option) && self.solver.can_unify(&args[0], found) =>
            {
                "wrap it in `Some(…)`"
            }
            (TyKind::Adt(def, args), _)
                if is(def, Lang::Result) && self.solver.can_unify(&args[0], found) =>
            {
                "wrap it in `Ok(…)`"
            }
            (_, TyKind::Adt(def, args))
                if (is(def, Lang::Option) || is(def, Lang::Result))
                    && self.solver.can_unify(expected, &args[0]) =>
            {
                "take the value out with `?`, `match` or `.unwrap()`"
            }
            (TyKind::Float(_), TyKind::Infer(_)) => "write a float with a point, as in `2.0`",
            (TyKind::Int(_) | TyKind::Float(_), TyKind::Int(_) | TyKind::Float(_)) => {
                "numbers never convert by themselves: use `as`, `from` or `try_from`"
            }
            _ => return None,
        })
    }

    /// `goal` is what was asked, and the failure says which part of it does not hold.
    pub(super) fn report_failure(&mut self, goal: Option<&Predicate>, failure: &Failure, span: Span) -> Ty {
        let failure = match failure {
            Failure::Overflow => {
                Diagnostic::unsupported(span, "proving this bound goes too deep; it may never end")
            }
            Failure::Mismatch { expected, found } => {
                let detail = format!("expected `{}`, found `{}`", self.show(expected), self.show(found));
                Diagnostic::error("E0271", span, format!("type mismatch in an associated type: {detail}"))
            }
            Failure::Unproved(bound) => {
                let bound = TraitRef { def: bound.def, args: self.solver.resolve_all(&bound.args) };
                if bound.args.iter().any(|arg| arg.has(flags::ERROR)) || self.is_repeat_failure(span) {
                    self.has_errors = true;
                    return Ty::error();
                }
                let unproved = self.unproved(&bound, span);
                match goal.map(|goal| self.solver.resolve_predicate(goal)) {
                    Some(Predicate::Trait(asked)) if asked != bound => unproved.label(
                        span,
                        format!("needed for `{}: {}`", self.show(&asked.args[0]), self.show_bound(&asked)),
                    ),
                    _ => unproved,
                }
            }
        };
        self.report(failure)
    }

    /// One mistake often fails several goals at one place.
    fn is_repeat_failure(&mut self, span: Span) -> bool {
        !self.failed_bounds.insert(span.start)
    }

    fn show_bound(&self, bound: &TraitRef) -> String {
        let args = bound.args.iter().map(|arg| self.presentable(arg)).collect();
        self.program.show(self.owner).bound(&TraitRef { def: bound.def, args })
    }

    fn unproved(&self, bound: &TraitRef, span: Span) -> Diagnostic {
        let program = self.program;
        let (ty, name) = (self.show(&bound.args[0]), self.show_bound(bound));
        let is = |item| self.solver.is_lang(bound.def, item);
        let error = |message: String| Diagnostic::error("E0277", span, message);
        if let (Some(_), Some((inputs, _))) =
            (self.solver.call_trait_kind(bound.def), self.solver.call_signature(&bound.args[0]))
        {
            let own = Ty::tuple(inputs);
            return match bound.args[1].kind().children().count() {
                count if count != own.kind().children().count() => Diagnostic::error(
                    "E0593",
                    span,
                    format!(
                        "expected something that implements `{name}`, but this takes `{}`",
                        self.show(&own)
                    ),
                ),
                _ if self.solver.resolve(&own) == bound.args[1] => Diagnostic::error(
                    "E0525",
                    span,
                    format!(
                        "expected a closure that implements `{name}`, but this one changes or gives up what it captures"
                    ),
                ),
                _ => Diagnostic::error(
                    "E0631",
                    span,
                    format!(
                        "type mismatch in arguments: expected `{name}`, but this takes `{}`",
                        self.show(&own)
                    ),
                ),
            };
        }
        let operator = BinaryOp::ALL
            .into_iter()
            .find(|op| is(op.method().0) || op.assign_method().is_some_and(|(item, _)| is(item)));
        let unproved = match operator {
            Some(op) if op.is_comparison() => {
                error(format!("can't compare `{ty}` with `{}`", self.show(&bound.args[1])))
            }
            Some(op) => {
                error(format!("cannot apply `{}` to `{ty}` and `{}`", op.symbol(), self.show(&bound.args[1])))
            }
            None if is(Lang::Sized) => {
                error(format!("the size for values of type `{ty}` cannot be known at compilation time"))
                    .help("put it behind a reference or in a `Box`")
            }
            None if is(Lang::Iterator) || is(Lang::IntoIterator) => {
                error(format!("`{ty}` is not an iterator"))
            }
            None if is(Lang::Try) => {
                error(format!("the `?` operator can only be applied to `Option` and `Result`, not `{ty}`"))
            }
            None if is(Lang::FromResidual) => {
                error(format!("the `?` operator cannot return this from a function that returns `{ty}`"))
                    .help(
                        "return the same kind, `Option` or `Result`, or convert with `.ok()` or `.ok_or(…)`",
                    )
            }
            None if is(Lang::Debug) || is(Lang::Display) => {
                error(format!("`{ty}` doesn't implement `{name}`"))
            }
            None => error(format!("the trait bound `{ty}: {name}` is not satisfied")),
        };
        match self.how_to_implement(&bound.args[0], bound.def) {
            Some(help) if unproved.help.is_none() && (program.is_own(bound.def) || !is(Lang::Sized)) => {
                unproved.help(help)
            }
            _ => unproved,
        }
    }

    fn how_to_implement(&self, ty: &Ty, trait_def: DefId) -> Option<String> {
        how_to_implement(self.program, ty, &self.show(ty), trait_def)
    }

    pub(super) fn report_missing_operator(
        &mut self,
        op: BinaryOp,
        item: Lang,
        [left, right]: [&Ty; 2],
        span: Span,
    ) -> Ty {
        let (code, symbol) = if item == op.method().0 {
            ("E0369", op.symbol().to_owned())
        } else {
            ("E0368", format!("{}=", op.symbol()))
        };
        let mut missing = Diagnostic::error(
            code,
            span,
            format!(
                "binary operation `{symbol}` cannot be applied to `{}` and `{}`",
                self.show(left),
                self.show(right)
            ),
        );
        missing.help = match left.kind() {
            TyKind::Ref(_, _, text) if *text.kind() == TyKind::Str => {
                Some("make the left side a `String` with `.to_owned()`".to_owned())
            }
            TyKind::Ref(..) => Some("dereference the left side with `*`".to_owned()),
            _ => self.how_to_implement(left, self.program.lang(item)),
        };
        self.reject(&Ty::tuple([left.clone(), right.clone()]), missing);
        Ty::error()
    }

    pub(super) fn report_missing_field(
        &mut self,
        chain: &[Ty],
        name: &str,
        span: Span,
        private_in: Option<DefId>,
    ) -> ExprId {
        let (program, shown) = (self.program, self.show(&chain[0]));
        let fields = chain.iter().filter_map(|ty| match ty.kind() {
            TyKind::Adt(def, _) if program.is_own(*def) && !program.adt(*def).is_enum => {
                Some(&program.variant(program.adt(*def).variants[0]).fields)
            }
            _ => None,
        });
        let is_number = chain[0].is_scalar() || self.solver.variable_kind(&chain[0]).is_some();
        let missing = if let Some(def) = private_in {
            Diagnostic::error(
                "E0616",
                span,
                format!("field `{name}` of struct `{}` is private", program.def(def).name),
            )
        } else if self.has_method(chain, name, span) {
            Diagnostic::error(
                "E0615",
                span,
                format!("attempted to take value of method `{name}` on type `{shown}`"),
            )
            .help(format!("call it: `{name}()`"))
        } else if is_number {
            Diagnostic::error(
                "E0610",
                span,
                format!("`{shown}` is a primitive type and therefore doesn't have fields"),
            )
        } else {
            let missing = Diagnostic::error("E0609", span, format!("no field `{name}` on type `{shown}`"));
            suggest(missing, name, fields.flatten().map(|field| field.name.as_str()))
        };
        self.refuse(missing)
    }

    fn has_method(&mut self, chain: &[Ty], name: &str, span: Span) -> bool {
        let program = self.program;
        let scope = program
            .ancestors(self.owner)
            .find(|scope| program.hir.traits_in_scope.contains_key(scope))
            .unwrap_or(program.root());
        let slice = chain.last().and_then(|ty| {
            if let TyKind::Array(element, _) = ty.kind() {
                Some(Ty::new(TyKind::Slice(element.clone())))
            } else {
                None
            }
        });
        let chain = [chain, slice.as_slice()].concat();
        let members = self.members(&chain, name, span, scope);
        members
            .groups
            .iter()
            .flatten()
            .any(|member| chain.iter().any(|ty| member.applies(&mut self.solver, Fit::Owner(ty))))
    }

    pub(super) fn report_private(&mut self, item: DefId, span: Span) {
        let def = self.program.def(item);
        self.report(
            Diagnostic::error("E0624", span, format!("`{}` is private", def.name))
                .label(def.span, "defined here")
                .help("mark it `pub`"),
        );
    }

    /// Reports it if Rust's own library has this member and ours does not.
    fn report_if_lacking(&mut self, types: &[Ty], name: &str, span: Span) -> bool {
        let program = self.program;
        let owners = types.iter().filter_map(|ty| match (ty.kind(), self.solver.variable_kind(ty)) {
            (TyKind::Adt(def, _), _) if !program.is_own(*def) => Some(program.def(*def).name.as_str()),
            (TyKind::Int(_), _) | (_, Some(VariableKind::Integer)) => Some("int"),
            (TyKind::Float(_), _) | (_, Some(VariableKind::Float)) => Some("float"),
            (TyKind::Bool, _) => Some("bool"),
            (TyKind::Char, _) => Some("char"),
            (TyKind::Str, _) => Some("str"),
            (TyKind::Slice(_), _) => Some("slice"),
            (TyKind::Array(..), _) => Some("array"),
            (TyKind::Ptr(..), _) => Some("pointer"),
            _ => None,
        });
        let mut lacking = owners.into_iter().find(|owner| program.library_lacks(owner, name));
        let mut traits: Vec<DefId> = program
            .hir
            .traits_in_scope
            .values()
            .flat_map(|traits| traits.iter().copied())
            .filter(|&def| !program.is_own(def))
            .collect();
        traits.sort();
        traits.dedup();
        for def in traits.into_iter().filter(|&def| program.library_lacks(&program.def(def).name, name)) {
            if types.iter().any(|ty| self.may_implement(ty, def)) {
                lacking = lacking.or(Some(&program.def(def).name));
            }
        }
        lacking
            .map(|owner| {
                self.report(Diagnostic::unsupported(
                    span,
                    format!("`{owner}::{name}` is not in mutarium's standard library"),
                ))
            })
            .is_some()
    }

    fn may_implement(&mut self, ty: &Ty, trait_def: DefId) -> bool {
        let args = self.solver.fresh_args(trait_def);
        self.solver.unify(&args[0], ty)
            && self.solver.may_hold(Predicate::Trait(TraitRef { def: trait_def, args }))
    }

    /// The names of the inherent items and variants that the types have.
    fn member_names(&self, types: &[Ty]) -> Vec<&str> {
        let program = self.program;
        let impls = types
            .iter()
            .filter_map(TypeKey::of)
            .flat_map(|key| program.impls(ImplGroup::Inherent(key)))
            .map(|entry| entry.def);
        let owners = impls.chain(types.iter().flat_map(|ty| self.traits_promised_by(ty)));
        let items = owners.flat_map(|owner| program.def(owner).items()).map(|&(_, item)| item);
        let variants = types
            .iter()
            .flat_map(
                |ty| if let TyKind::Adt(def, _) = ty.kind() { &program.adt(*def).variants[..] } else { &[] },
            )
            .copied();
        let visible = items
            .chain(variants)
            .map(|def| program.def(def))
            .filter(|def| program.is_visible(def.visibility, self.owner));
        visible.map(|def| def.name.as_str()).collect()
    }

    pub(super) fn report_missing_item(&mut self, ty: &Ty, name: &str, span: Span) {
        let types = std::slice::from_ref(ty);
        if !self.report_if_lacking(types, name, span) {
            let missing = Diagnostic::error(
                "E0599",
                span,
                format!("no variant or associated item named `{name}` found for `{}`", self.show(ty)),
            );
            let missing = self.suggest_member(missing, types, name);
            self.reject(ty, missing);
        }
    }

    /// `without_self` is an inherent item of that name, which is no method.
    pub(super) fn report_missing_method(
        &mut self,
        chain: &[Ty],
        call: &hir::MethodCall,
        members: &Members,
        without_self: Option<DefId>,
    ) {
        let (name, span, shown) = (call.name.as_str(), call.name_span, self.show(&chain[0]));
        if let Some(private) = members.private {
            return self.report_private(private, span);
        }
        let number = match self.solver.variable_kind(&chain[chain.len() - 1]) {
            Some(VariableKind::Integer) => Some(Ty::int(mutarium_ir::IntTy::I32)),
            Some(VariableKind::Float) => Some(Ty::new(TyKind::Float(mutarium_ir::FloatTy::F64))),
            Some(VariableKind::General) | None => None,
        };
        let missing =
            Diagnostic::error("E0599", span, format!("no method named `{name}` found for `{shown}`"));
        let missing = if let Some(number) =
            number.filter(|number| self.member_names(std::slice::from_ref(number)).contains(&name))
        {
            let ambiguous = Diagnostic::error(
                "E0689",
                span,
                format!("can't call method `{name}` on ambiguous numeric type `{shown}`"),
            );
            ambiguous.help(format!("give the number a type, such as `{}`", self.show(&number)))
        } else if self.report_if_lacking(chain, name, span) {
            return;
        } else if let Some(member) = members.groups.iter().flatten().next() {
            let owner = self.program.parent(member.item);
            let mut unmet = Diagnostic::error(
                "E0599",
                span,
                format!(
                    "the method `{name}` cannot be called on `{shown}`: its trait bounds are not satisfied"
                ),
            );
            unmet.help = match self.program.def(owner).kind {
                DefKind::Trait { .. } if self.solver.is_lang(owner, Lang::Iterator) => {
                    Some("call `.iter()` or `.into_iter()` first".to_owned())
                }
                DefKind::Trait { .. } => self.how_to_implement(&chain[chain.len() - 1], owner),
                _ => None,
            };
            unmet
        } else if without_self.is_some() {
            missing.help(format!(
                "it takes no `self`: call it as `{}::{name}(…)`",
                self.show(&chain[chain.len() - 1])
            ))
        } else {
            self.suggest_member(missing, chain, name)
        };
        self.reject(&chain[0], missing);
    }

    /// Points to a trait that is not in scope, or to a similar name.
    fn suggest_member(&mut self, missing: Diagnostic, types: &[Ty], name: &str) -> Diagnostic {
        let program = self.program;
        let own = program.own_defs().map(|def| (program.parent(def), def));
        for (module, owner) in own.chain(self.library_exports()) {
            if let (DefKind::Trait { .. }, Some(item)) =
                (&program.def(owner).kind, program.def(owner).item(name))
                && types.iter().any(|ty| Member::of_trait(item).applies(&mut self.solver, Fit::Owner(ty)))
            {
                let mut path = program.path(module);
                path.push(&program.def(owner).name);
                path[0] = if program.is_own(owner) { "crate" } else { "std" };
                return missing.help(format!(
                    "it comes from a trait that is not in scope: add `use {};`",
                    path.join("::")
                ));
            }
        }
        let familiar = [
            ("length", "len"),
            ("size", "len"),
            ("add", "push"),
            ("append", "push"),
            ("toString", "to_string"),
            ("includes", "contains"),
        ];
        let names = self.member_names(types);
        match familiar.iter().find(|(elsewhere, here)| *elsewhere == name && names.contains(here)) {
            Some((_, here)) => missing.help(format!("did you mean `{here}`?")),
            None => suggest(missing, name, names.into_iter()),
        }
    }

    /// What the library's top modules export, each with its module.
    fn library_exports(&self) -> Vec<(DefId, DefId)> {
        let program = self.program;
        let exports = |module| match &program.def(module).kind {
            DefKind::Module(module) => module
                .types
                .values()
                .filter(|binding| program.is_visible(binding.visibility, program.root()))
                .map(|binding| binding.def)
                .collect(),
            _ => Vec::new(),
        };
        let modules = exports(program.library_root()).into_iter();
        let mut all: Vec<_> =
            modules.flat_map(|module| exports(module).into_iter().map(move |def| (module, def))).collect();
        all.sort();
        all
    }
}
