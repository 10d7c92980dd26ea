//! Assignments. `(a, b) = pair` becomes `{ let (x, y) = pair; a = x; b = y; }`.

use super::expr::Exprs;
use crate::resolve::{Expected, Namespace};
use crate::tokens::Position;
use crate::{Front, extent};
use mutarium_ir::DefKind;
use mutarium_ir::hir::{
    ExprId, ExprKind, NamedField, Pattern, PatternId, PatternKind, Resolution, StatementKind,
};
use syn::Expr;

fn is_rest(expr: &Expr) -> bool {
    matches!(expr, Expr::Range(syn::ExprRange { start: None, end: None, .. }))
}

impl<'a> Front<'a> {
    pub(super) fn lower_assignment(&mut self, assignment: &'a syn::ExprAssign) -> ExprId {
        let mut statements = Vec::new();
        let Some((pattern, left)) = self.destructure(&assignment.left, &mut statements) else {
            let (place, value) = (self.lower_expr(&assignment.left), self.lower_expr(&assignment.right));
            let whole = self.up_to(place, assignment.eq_token.span).to(self.position_of(value));
            return self.add_expr(ExprKind::Assign { place, value }, whole);
        };
        let value = self.lower_expr(&assignment.right);
        let whole = left.to(self.position_of(value));
        statements.insert(0, StatementKind::Let { pattern, ty: None, value: Some(value), otherwise: None });
        let block = self.generate_block(statements, None, whole.span);
        self.stands_at(block, whole)
    }

    fn names_constructor(&mut self, path: &syn::ExprPath) -> bool {
        let route = self.route(&path.path);
        match self.follow(&route, Namespace::Value) {
            // In an assignment, `Self::Name` can only be a variant, or else a constant, which is refused later.
            Ok((_, used)) if used < route.words.len() => {
                route.words[used].name.starts_with(char::is_uppercase)
            }
            Ok((Resolution::Def(def), _)) => matches!(self.program.def(def).kind, DefKind::Variant(_)),
            Ok((Resolution::SelfType(_), _)) => true,
            _ => false,
        }
    }

    /// `None` if the expression is an ordinary place.
    fn destructure(
        &mut self,
        left: &'a Expr,
        assignments: &mut Vec<StatementKind>,
    ) -> Option<(PatternId, Position)> {
        let only = |handle| (handle, handle);
        let (kind, ends) = match left {
            Expr::Group(group) => {
                return Some((
                    self.destructure(&group.expr, assignments)?.0,
                    self.tokens.position(group.group_token.span),
                ));
            }
            Expr::Paren(inner) if is_rest(&inner.expr) => (
                PatternKind::Tuple { fields: Vec::new(), rest: Some(0) },
                only(inner.paren_token.span.join()),
            ),
            Expr::Paren(inner) => {
                return Some((
                    self.destructure(&inner.expr, assignments)?.0,
                    self.tokens.position(inner.paren_token.span.join()),
                ));
            }
            Expr::Infer(infer) => (PatternKind::Wild, only(infer.underscore_token.span)),
            Expr::Tuple(tuple) => {
                let (fields, rest) = self.destructure_all(&tuple.elems, assignments);
                (PatternKind::Tuple { fields, rest }, only(tuple.paren_token.span.join()))
            }
            Expr::Array(array) => {
                let (mut prefix, rest) = self.destructure_all(&array.elems, assignments);
                let suffix = prefix.split_off(rest.unwrap_or(prefix.len()));
                let brackets = array.bracket_token.span.join();
                let rest = rest.map(|_| self.generate_pattern(PatternKind::Wild, self.tokens.span(brackets)));
                (PatternKind::Slice { prefix, rest, suffix }, only(brackets))
            }
            Expr::Call(call) => {
                let Expr::Path(written) = &*call.func else { return None };
                self.names_constructor(written).then_some(())?;
                let path =
                    Box::new(self.lower_path(written.qself.as_ref(), &written.path, Expected::TuplePattern));
                let (fields, rest) = self.destructure_all(&call.args, assignments);
                (
                    PatternKind::TupleStruct { path, fields, rest },
                    (extent::of_path(None, &written.path).0, call.paren_token.span.join()),
                )
            }
            Expr::Path(written) if written.path.segments.len() == 1 && self.names_constructor(written) => {
                let path = self.lower_path(written.qself.as_ref(), &written.path, Expected::UnitPattern);
                (PatternKind::Path(Box::new(path)), extent::of_path(None, &written.path))
            }
            Expr::Struct(literal) => {
                let path = Box::new(self.lower_path(literal.qself.as_ref(), &literal.path, Expected::Struct));
                if literal.rest.is_some() {
                    self.error(
                        "E0797",
                        path.span,
                        "a destructuring assignment cannot have a value after `..`",
                    );
                }
                let fields = literal.fields.iter().map(|field| {
                    let (name, handle) = self.member(&field.member);
                    NamedField {
                        name,
                        name_span: self.tokens.span(handle),
                        value: self.destructure_part(&field.expr, assignments),
                    }
                });
                let kind = PatternKind::Struct {
                    path,
                    fields: fields.collect(),
                    has_rest: literal.dot2_token.is_some(),
                };
                (kind, (extent::of_path(None, &literal.path).0, literal.brace_token.span.join()))
            }
            _ => return None,
        };
        let position = self.tokens.between(ends);
        Some((self.body.patterns.push(Pattern { kind, span: position.span.generated() }), position))
    }

    fn destructure_all(
        &mut self,
        parts: &'a Exprs,
        assignments: &mut Vec<StatementKind>,
    ) -> (Vec<PatternId>, Option<usize>) {
        let rest = parts.iter().position(is_rest);
        let others = parts.iter().enumerate().filter(|&(position, _)| Some(position) != rest);
        (others.map(|(_, part)| self.destructure_part(part, assignments)).collect(), rest)
    }

    fn destructure_part(&mut self, part: &'a Expr, assignments: &mut Vec<StatementKind>) -> PatternId {
        if let Some((pattern, _)) = self.destructure(part, assignments) {
            return pattern;
        }
        let place = self.lower_expr(part);
        let span = self.position_of(place).span;
        let (pattern, local) = self.generate_local("part", false, span);
        let value = self.generate_path(Resolution::Local(local), span);
        assignments.push(StatementKind::Expr {
            expr: self.generate(ExprKind::Assign { place, value }, span),
            has_semicolon: true,
        });
        pattern
    }
}
