//! Replaces a method of the library by its counterpart.

use super::Proposer;
use crate::proposal::{Action, Change};
use mutarium_abi::operator::Operator;
use mutarium_abi::site::SiteKind;
use mutarium_ir::typed::ExprId;
use mutarium_ir::{Span, Ty, TyKind};

pub const PAIRS: &[[&str; 2]] = &[
    ["min", "max"],
    ["min_by", "max_by"],
    ["min_by_key", "max_by_key"],
    ["any", "all"],
    ["sum", "product"],
    ["first", "last"],
    ["first_mut", "last_mut"],
    ["front", "back"],
    ["push_front", "push_back"],
    ["pop_front", "pop_back"],
    ["pop_first", "pop_last"],
    ["first_key_value", "last_key_value"],
    ["split_first", "split_last"],
    ["is_some", "is_none"],
    ["is_ok", "is_err"],
    ["starts_with", "ends_with"],
    ["strip_prefix", "strip_suffix"],
    ["trim_start", "trim_end"],
    ["trim_start_matches", "trim_end_matches"],
    ["find", "rfind"],
    ["split_once", "rsplit_once"],
    ["to_lowercase", "to_uppercase"],
    ["to_ascii_lowercase", "to_ascii_uppercase"],
    ["is_lowercase", "is_uppercase"],
    ["is_ascii_lowercase", "is_ascii_uppercase"],
    ["floor", "ceil"],
    ["sin", "cos"],
    ["checked_mul", "checked_div"],
    ["is_positive", "is_negative"],
    ["checked_add", "checked_sub"],
    ["saturating_add", "saturating_sub"],
    ["wrapping_add", "wrapping_sub"],
    ["rotate_left", "rotate_right"],
    ["leading_zeros", "trailing_zeros"],
    ["count_ones", "count_zeros"],
    ["is_subset", "is_superset"],
];

impl Proposer<'_> {
    pub(super) fn method(&mut self, expr: ExprId, callee: ExprId, name_span: Span) {
        if self.wants(Operator::Method) {
            self.propose(SiteKind::Method, name_span, self.tree.span(expr), |this| {
                Vec::from_iter(this.counterpart(expr, callee, name_span))
            });
        }
    }

    fn counterpart(&self, expr: ExprId, callee: ExprId, name_span: Span) -> Option<Change> {
        let (tree, program) = (self.tree, self.tree.program());
        let TyKind::FnDef(method, args) = tree.ty(callee).kind() else { return None };
        let name = program.def(*method).name.as_str();
        let other_name =
            PAIRS.iter().find_map(|&[a, b]| if name == a { Some(b) } else { (name == b).then_some(a) })?;
        let other = program.def(program.parent(*method)).item(other_name).filter(|&other| other.is_std())?;
        let is_legal = !tree.is_constant() && program.def(other).generics.count() == args.len()
            && tree.oracle().requirements_hold(other, args)
            && tree.oracle().call_signature(&Ty::new(TyKind::FnDef(other, args.clone()))) == tree.oracle().call_signature(tree.ty(callee))
            // One of the snippet's traits might have a method of the new name, which would then be called instead.
            && !tree.snippet.method_names.contains(other_name);
        let description = format!("replace `{name}` with `{other_name}`");
        is_legal.then(|| {
            Change::new(
                Operator::Method,
                self.edit(name_span, other_name),
                description,
                expr,
                Action::Call(other, args.clone()),
            )
        })
    }
}
