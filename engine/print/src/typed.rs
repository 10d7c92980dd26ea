//! The typed tree, written as Rust in which every call is resolved and every implicit step shows.
//!
//! Each variable, number and conversion has its type beside it, from which those of the other nodes follow.

use crate::code::{self, Code, after, list};
use crate::literal::literal;
use crate::names::{Names, Variables};
use mutarium_ir::hir::ClosureFlavor;
use mutarium_ir::typed::{
    Body, Capture, CaptureStep, ClosureKind, ExprId, ExprKind, PatternId, PatternKind, Statement,
    StatementKind,
};
use mutarium_ir::{DefId, Ty, TyKind};

struct Printer<'a> {
    names: &'a Names<'a>,
    body: &'a Body,
    variables: Variables,
}

/// A function, a constant or a static.
pub fn item(names: &Names, body: &Body) -> String {
    let printer = Printer { names, body, variables: names.variables(body.owner) };
    let (heading, output, value) =
        (names.heading(body.owner), printer.ty(&body.output), printer.expr(body.value));
    if names.is_function(body.owner) {
        format!("{heading}({}) -> {output} {}", printer.params(&body.params), value.into_block())
    } else {
        format!("{heading}: {output} = {value};")
    }
}

impl Printer<'_> {
    fn ty(&self, ty: &Ty) -> String {
        self.names.ty(ty, self.body.owner)
    }

    fn expr(&self, id: ExprId) -> Code {
        let (names, owner, ty) = (self.names, self.body.owner, &self.body.exprs[id].ty);
        let expr = |id: &ExprId| self.expr(*id);
        let optional = |id: &Option<ExprId>| id.as_ref().map(expr);
        match &self.body.exprs[id].kind {
            ExprKind::Literal(value) => Code::atom(literal(value, Some(ty))),
            ExprKind::Local(local) => Code::atom(self.variables.name(*local)),
            ExprKind::Const(def, args) => Code::atom(names.instance(*def, args, owner)),
            ExprKind::ConstParam(index) => Code::atom(names.param(*index, owner)),
            ExprKind::Static(def) => Code::atom(names.path(*def)),
            ExprKind::Function => Code::atom(names.sole_value(ty, owner)),
            ExprKind::Tuple(items) => Code::atom(code::tuple(items.iter().map(expr))),
            ExprKind::Array(items) => Code::atom(code::array(items.iter().map(expr))),
            ExprKind::Repeat(value) => {
                let count = ty.kind().children().last().map(|count| self.ty(count));
                Code::atom(format!("[{}{}]", expr(value), after("; ", count)))
            }
            ExprKind::Adt { variant, fields, base } => {
                let fields = fields.iter().map(|(index, value)| (*index, expr(value).to_string())).collect();
                Code::atom(names.construct(*variant, fields, optional(base).map(|base| base.to_string())))
            }
            ExprKind::Field(base, index) => self.field(expr(base), &self.body.exprs[*base].ty, *index),
            ExprKind::Index { base, index } => expr(base).then(code::array([expr(index)])),
            ExprKind::Deref(pointer) => expr(pointer).prefixed("*"),
            ExprKind::Borrow { mutability, two_phase, place } => {
                expr(place).prefixed(code::borrow(*mutability, *two_phase))
            }
            ExprKind::RawBorrow(mutability, place) => expr(place).prefixed(code::raw_borrow(*mutability)),
            ExprKind::Call { callee, args, .. } => expr(callee).call(args.iter().map(expr)),
            ExprKind::Unary { op, operand, .. } => expr(operand).prefixed(op.symbol()),
            ExprKind::Binary { op, left, right, .. } => expr(left).binary(*op, expr(right)),
            ExprKind::AssignOp { op, place, value, .. } => expr(place).assign(Some(*op), expr(value)),
            ExprKind::Logical { op, left, right, .. } => expr(left).logical(*op, expr(right)),
            ExprKind::Assign { place, value } => expr(place).assign(None, expr(value)),
            ExprKind::Convert(conversion, value) => {
                expr(value).cast(code::converted(&self.ty(ty), *conversion))
            }
            ExprKind::NeverToAny(value) => {
                Code::atom(format!("never_to::<{}>", self.ty(ty))).call([expr(value)])
            }
            ExprKind::Closure(def) => self.closure(*def),
            ExprKind::Await(future) => expr(future).then(".await"),
            ExprKind::Block(block) => {
                let statements = block.statements.iter().map(|statement| self.statement(statement));
                Code::block(block.label, statements, optional(&block.tail))
            }
            ExprKind::ConstBlock(value) => Code::atom(format!("const {}", expr(value).into_block())),
            ExprKind::If { condition, then, otherwise } => {
                Code::branch(expr(condition), expr(then), optional(otherwise))
            }
            ExprKind::Let { pattern, value } => expr(value).matched_by(self.pattern(*pattern)),
            ExprKind::Match { scrutinee, arms, source } => {
                let arms =
                    arms.iter().map(|arm| (self.pattern(arm.pattern), optional(&arm.guard), expr(&arm.body)));
                expr(scrutinee).match_on(arms, *source)
            }
            ExprKind::Loop { label, body, source } => expr(body).looped(*label, *source),
            ExprKind::Break { target, value } => Code::jump("break", Some(*target), optional(value)),
            ExprKind::Continue { target } => Code::jump("continue", Some(*target), None),
            ExprKind::Return(value) => Code::jump("return", None, optional(value)),
            ExprKind::Guard(guard) => Code::atom("guard").call([guard.index()]),
            ExprKind::Dormant { guard, dormant, original } => {
                Code::atom(format!("dormant({}, {}, {})", guard.index(), expr(dormant), expr(original)))
            }
            ExprKind::Counted(counter, value) => {
                Code::atom(format!("counted({}, {})", counter.index(), expr(value)))
            }
            ExprKind::Error => Code::atom(code::ERROR),
        }
    }

    fn field(&self, base: Code, base_ty: &Ty, index: u32) -> Code {
        base.then(format!(".{}", self.names.field(base_ty, 0, index)))
    }

    /// `FnMut[&mut total] |step: u32| -> () { … }`
    fn closure(&self, def: DefId) -> Code {
        let closure = &self.body.closures[&def];
        let kind = match closure.ty.kind {
            ClosureKind::Fn => "Fn",
            ClosureKind::FnMut => "FnMut",
            ClosureKind::FnOnce => "FnOnce",
        };
        let captures = code::array(closure.captures.iter().map(|capture| self.capture(capture)));
        let (params, output) = (self.params(&closure.params), self.ty(&closure.ty.output));
        if closure.ty.flavor == ClosureFlavor::AsyncBlock {
            let params = closure.params.iter().map(|&param| self.params(&[param]));
            let bindings = code::moved_in(params.zip(closure.arguments.iter().map(|&it| self.expr(it))));
            let body = self.expr(closure.body).into_block();
            return Code::atom(format!("async{captures}{bindings} -> {output} {body}"));
        }
        Code::open(format!(
            "{kind}{captures} |{params}| -> {output} {}",
            self.expr(closure.body).into_block()
        ))
    }

    fn capture(&self, capture: &Capture) -> Code {
        let mut place = Code::atom(self.variables.name(capture.local));
        let mut ty = &self.body.locals[capture.local].ty;
        for (step, next) in &capture.path {
            place = match step {
                CaptureStep::Field(index) => self.field(place, ty, *index),
                CaptureStep::Deref => place.prefixed("*"),
            };
            ty = next;
        }
        match capture.by_ref {
            Some(mutability) => place.prefixed(code::borrow(mutability, false)),
            None => place,
        }
    }

    fn statement(&self, statement: &Statement) -> String {
        let expr = |id| self.expr(id);
        match &statement.kind {
            StatementKind::Let { pattern, value, otherwise, .. } => {
                code::let_statement(self.declared(*pattern), value.map(expr), otherwise.map(expr))
            }
            StatementKind::Expr(value) => format!("{};", expr(*value)),
        }
    }

    fn params(&self, params: &[PatternId]) -> String {
        list(params.iter().map(|&param| self.declared(param)))
    }

    /// A pattern with its type, which a plain variable shows anyway.
    fn declared(&self, id: PatternId) -> String {
        let pattern = &self.body.patterns[id];
        let is_variable = matches!(pattern.kind, PatternKind::Binding { .. });
        self.pattern(id) + &after(": ", (!is_variable).then(|| self.ty(&pattern.ty)))
    }

    fn pattern(&self, id: PatternId) -> String {
        let (pattern, expr, ty) = (|id| self.pattern(id), |id| self.expr(id), &self.body.patterns[id].ty);
        let all = |ids: &[PatternId]| ids.iter().copied().map(pattern).collect();
        match &self.body.patterns[id].kind {
            PatternKind::Wild => "_".into(),
            PatternKind::Binding { local, by_ref, subpattern } => {
                let declared = &self.body.locals[*local];
                let name = format!("{}: {}", self.variables.name(*local), self.ty(&declared.ty));
                code::binding(&name, declared.is_mutable, *by_ref, subpattern.map(pattern))
            }
            PatternKind::Deref(inner) => {
                let mode = if let TyKind::Ref(_, mutability, _) = ty.kind() {
                    code::mutable(*mutability)
                } else {
                    ""
                };
                format!("&{mode}{}", pattern(*inner))
            }
            PatternKind::Variant { variant, fields } => {
                let fields = fields.iter().map(|&(index, field)| (index, pattern(field))).collect();
                self.names.construct(*variant, fields, Some(String::new()))
            }
            PatternKind::Tuple(fields) => {
                let mut texts = vec!["_".to_owned(); ty.kind().children().count()];
                fields.iter().for_each(|&(index, field)| texts[index as usize] = pattern(field));
                code::tuple(texts)
            }
            PatternKind::Constant(value) => expr(*value).to_string(),
            PatternKind::Range { start, end, inclusive } => {
                code::range(start.map(expr), end.map(expr), *inclusive)
            }
            PatternKind::Slice { prefix, rest, suffix } => {
                code::slice(all(prefix), rest.map(pattern), all(suffix))
            }
            PatternKind::Or(alternatives) => code::alternatives(all(alternatives)),
        }
    }
}
