//! HIR, written as Rust in which macros are expanded, names are resolved and sugar is gone.

mod types;

use crate::code::{self, Code, after, list};
use crate::literal::literal;
use crate::names::{Names, Variables};
use mutarium_ir::DefId;
use mutarium_ir::hir::{
    Body, Closure, ClosureFlavor, ExprId, ExprKind, ItemKind, PatternId, PatternKind, Statement,
    StatementKind,
};

struct Printer<'a> {
    names: &'a Names<'a>,
    owner: DefId,
    body: &'a Body,
    variables: Variables,
}

/// A function, a constant or a static.
pub fn item(names: &Names, owner: DefId) -> String {
    let hir = &names.program.hir;
    let (item, body) = (&hir.items[&owner], &hir.bodies[&owner]);
    let printer = Printer { names, owner, body, variables: names.variables(owner) };
    let heading = format!("{} {}{}", names.keyword(owner), names.path(owner), printer.generics(item));
    let value = printer.expr(body.value);
    match &item.kind {
        ItemKind::Function { inputs, output } => {
            let params = body.params.iter().zip(inputs);
            let params = params.map(|(&param, ty)| format!("{}: {}", printer.pattern(param), printer.ty(ty)));
            format!("{heading}({}){}{} {value}", list(params), printer.arrow(output), printer.clauses(item))
        }
        ItemKind::Type(ty) => format!("{heading}: {} = {value};", printer.ty(ty)),
        ItemKind::AnonConst
        | ItemKind::Adt
        | ItemKind::Variant { .. }
        | ItemKind::Trait
        | ItemKind::Impl { .. }
        | ItemKind::Bounded { .. } => format!("{heading} = {value};"),
    }
}

impl Printer<'_> {
    fn expr(&self, id: ExprId) -> Code {
        let expr = |id: &ExprId| self.expr(*id);
        let optional = |id: &Option<ExprId>| id.as_ref().map(expr);
        match &self.body.exprs[id].kind {
            ExprKind::Literal(value) => Code::atom(literal(value, None)),
            ExprKind::Path(path) => Code::atom(self.value_path(path)),
            ExprKind::Tuple(items) => Code::atom(code::tuple(items.iter().map(expr))),
            ExprKind::Array(items) => Code::atom(code::array(items.iter().map(expr))),
            ExprKind::Repeat { value, count } => Code::atom(format!("[{}; {}]", expr(value), self.ty(count))),
            ExprKind::Struct { path, fields, base } => {
                let fields = fields.iter().map(|field| (&field.name, expr(&field.value)));
                let base = optional(base).map(|base| base.to_string());
                Code::atom(code::record(&self.value_path(path), fields, base))
            }
            ExprKind::Field { base, name, .. } => expr(base).then(format!(".{name}")),
            ExprKind::Index { base, index, .. } => expr(base).then(code::array([expr(index)])),
            ExprKind::Deref(pointer) => expr(pointer).prefixed("*"),
            ExprKind::Borrow(mutability, place) => expr(place).prefixed(code::borrow(*mutability, false)),
            ExprKind::RawBorrow(mutability, place) => expr(place).prefixed(code::raw_borrow(*mutability)),
            ExprKind::Call { callee, args } => expr(callee).call(args.iter().map(expr)),
            ExprKind::MethodCall(call) => {
                let method = format!(".{}{}", call.name, self.args("::", &call.generic_args));
                expr(&call.receiver).then(method).call(call.args.iter().map(expr))
            }
            ExprKind::Unary { op, operand, .. } => expr(operand).prefixed(op.symbol()),
            ExprKind::Binary { op, left, right, .. } => expr(left).binary(*op, expr(right)),
            ExprKind::Logical { op, left, right, .. } => expr(left).logical(*op, expr(right)),
            ExprKind::Assign { place, value } => expr(place).assign(None, expr(value)),
            ExprKind::AssignOp { op, place, value, .. } => expr(place).assign(Some(*op), expr(value)),
            ExprKind::Cast(value, ty) => expr(value).cast(self.ty(ty)),
            ExprKind::Closure(closure) => self.closure(closure),
            ExprKind::Await { future, .. } => expr(future).then(".await"),
            ExprKind::Block(block) => {
                let statements = block.statements.iter().map(|statement| self.statement(statement));
                let code = Code::block(block.label, statements, optional(&block.tail));
                if block.is_unsafe { Code::atom(format!("unsafe {}", code.into_block())) } else { code }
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
            ExprKind::Error => Code::atom(code::ERROR),
        }
    }

    fn closure(&self, closure: &Closure) -> Code {
        let ty = |ty| self.ty(ty);
        let params = closure.params.iter();
        let params =
            params.map(|(param, written)| self.pattern(*param) + &after(": ", written.as_ref().map(ty)));
        let keyword = if closure.is_move { "move " } else { "" };
        let output = after(" -> ", closure.output.as_ref().map(ty));
        if closure.flavor == ClosureFlavor::AsyncBlock {
            let bindings = code::moved_in(params.zip(closure.arguments.iter().map(|&it| self.expr(it))));
            let head = format!("async {keyword}");
            return Code::atom(format!(
                "{}{bindings}{output} {}",
                head.trim_end(),
                self.expr(closure.body).into_block()
            ));
        }
        Code::open(format!("{keyword}|{}|{output} {}", list(params), self.expr(closure.body)))
    }

    fn statement(&self, statement: &Statement) -> String {
        let expr = |id| self.expr(id);
        match &statement.kind {
            StatementKind::Let { pattern, ty, value, otherwise } => {
                let declared = self.pattern(*pattern) + &after(": ", ty.as_ref().map(|ty| self.ty(ty)));
                code::let_statement(declared, value.map(expr), otherwise.map(expr))
            }
            StatementKind::Expr { expr: value, has_semicolon } => {
                format!("{}{}", expr(*value), if *has_semicolon { ";" } else { "" })
            }
        }
    }

    fn pattern(&self, id: PatternId) -> String {
        let (pattern, expr) = (|id| self.pattern(id), |id| self.expr(id));
        match &self.body.patterns[id].kind {
            PatternKind::Wild => "_".into(),
            PatternKind::Binding { local, by_ref, subpattern } => {
                let is_mutable = self.body.locals[*local].is_mutable;
                code::binding(self.variables.name(*local), is_mutable, *by_ref, subpattern.map(pattern))
            }
            PatternKind::Path(path) => self.value_path(path),
            PatternKind::Literal(value) => expr(*value).to_string(),
            PatternKind::Range { start, end, inclusive } => {
                code::range(start.map(expr), end.map(expr), *inclusive)
            }
            PatternKind::Tuple { fields, rest } => code::tuple(self.patterns(fields, *rest)),
            PatternKind::TupleStruct { path, fields, rest } => {
                format!("{}({})", self.value_path(path), list(self.patterns(fields, *rest)))
            }
            PatternKind::Struct { path, fields, has_rest } => {
                let fields = fields.iter().map(|field| (&field.name, pattern(field.value)));
                code::record(&self.value_path(path), fields, has_rest.then(String::new))
            }
            PatternKind::Ref(mutability, inner) => {
                format!("&{}{}", code::mutable(*mutability), pattern(*inner))
            }
            PatternKind::Slice { prefix, rest, suffix } => {
                code::slice(self.patterns(prefix, None), rest.map(pattern), self.patterns(suffix, None))
            }
            PatternKind::Or(alternatives) => code::alternatives(self.patterns(alternatives, None)),
            PatternKind::Error => code::ERROR.into(),
        }
    }

    /// `rest` is the position of a `..` among them.
    fn patterns(&self, ids: &[PatternId], rest: Option<usize>) -> Vec<String> {
        let mut patterns: Vec<String> = ids.iter().map(|&id| self.pattern(id)).collect();
        if let Some(position) = rest {
            patterns.insert(position, "..".into());
        }
        patterns
    }
}
