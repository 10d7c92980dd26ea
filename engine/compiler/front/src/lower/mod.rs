//! Turns syntax into HIR, resolving names and desugaring on the way.

mod assertion;
mod assign;
mod asynchronous;
mod block;
mod control;
mod derive;
mod expr;
mod format;
mod generics;
mod item;
mod literal;
mod path;
mod pattern;
mod types;

pub use expr::{Operator, operator};

use crate::Front;
use crate::tokens::Position;
use index_vec::IndexVec;
use mutarium_ir::hir::{
    self, Body, Expr, ExprId, ExprKind, GenericArgs, LabelId, Local, LocalId, Path, Pattern, PatternId,
    PatternKind, Resolution, Statement, StatementKind, Type, TypeKind,
};
use mutarium_ir::{CrateId, DefId, Lang, Name, Span};

/// The item being lowered.
pub struct ItemState {
    pub def: DefId,
    /// The struct or enum that the enclosing impl is for.
    pub self_adt: Option<DefId>,
    params: Vec<hir::GenericParam>,
    predicates: Vec<hir::Predicate>,
    outlives: Vec<(mutarium_ir::Region, mutarium_ir::Region)>,
    bound_regions: u32,
    impl_trait: ImplTrait,
}

/// What `impl Trait` means in the type at hand.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ImplTrait {
    Parameter,
    Opaque,
    Forbidden,
}

impl ItemState {
    pub fn new(def: DefId) -> ItemState {
        ItemState {
            def,
            self_adt: None,
            params: Vec::new(),
            predicates: Vec::new(),
            outlives: Vec::new(),
            bound_regions: 0,
            impl_trait: ImplTrait::Forbidden,
        }
    }
}

/// The body being lowered.
pub struct BodyState {
    pub owner: DefId,
    pub is_function: bool,
    exprs: IndexVec<ExprId, Expr>,
    /// Where each expression stands among its neighbours.
    positions: IndexVec<ExprId, Position>,
    patterns: IndexVec<PatternId, Pattern>,
    locals: IndexVec<LocalId, Local>,
    labels: u32,
    /// What a `break` without a label would leave, innermost last.
    enclosing: Vec<control::Enclosing>,
}

impl BodyState {
    pub fn new(owner: DefId) -> BodyState {
        BodyState {
            owner,
            is_function: false,
            exprs: IndexVec::new(),
            positions: IndexVec::new(),
            patterns: IndexVec::new(),
            locals: IndexVec::new(),
            labels: 0,
            enclosing: Vec::new(),
        }
    }
}

fn plain_path(resolution: Resolution, span: Span) -> Path {
    Path {
        resolution,
        args: GenericArgs::default(),
        parent_args: GenericArgs::default(),
        self_type: None,
        span,
    }
}

fn path_type(resolution: Resolution, span: Span) -> Type {
    Type { kind: TypeKind::Path(plain_path(resolution, span)), span }
}

fn unit_type(span: Span) -> Type {
    Type { kind: TypeKind::Tuple(Vec::new()), span: span.generated() }
}

/// Builders of nodes. Those that take a span make generated nodes, for desugarings.
impl Front<'_> {
    /// Lowers a body of its own for `owner`. `lower` returns its parameters and its value.
    fn lower_body(
        &mut self,
        owner: DefId,
        is_function: bool,
        lower: impl FnOnce(&mut Self) -> (Vec<PatternId>, ExprId),
    ) {
        let outer = std::mem::replace(&mut self.body, BodyState { is_function, ..BodyState::new(owner) });
        let impl_trait = std::mem::replace(&mut self.item.impl_trait, ImplTrait::Forbidden);
        let (params, value) = self.scoped(|front| {
            front.lexical.floors.body = front.lexical.tick();
            lower(front)
        });
        self.item.impl_trait = impl_trait;
        let BodyState { exprs, patterns, locals, .. } = std::mem::replace(&mut self.body, outer);
        self.program.hir.bodies.insert(owner, Body { params, value, exprs, patterns, locals });
    }

    fn add_expr(&mut self, kind: ExprKind, position: Position) -> ExprId {
        self.body.positions.push(position);
        self.body.exprs.push(Expr { kind, span: position.span, outer: None })
    }

    fn position_of(&self, expr: ExprId) -> Position {
        self.body.positions[expr]
    }

    /// Notes the parentheses, `$fragment` or macro call that stand for an expression.
    fn stands_at(&mut self, expr: ExprId, position: Position) -> ExprId {
        self.body.positions[expr] = position;
        let node = &mut self.body.exprs[expr];
        if position.span.is_written() && position.span != node.span {
            node.outer = Some(position.span);
        }
        expr
    }

    fn generate(&mut self, kind: ExprKind, span: Span) -> ExprId {
        self.add_expr(kind, Position { span: span.generated(), run: 0 })
    }

    /// The root of a desugaring, which stands for the text at `position`.
    fn desugared(&mut self, kind: ExprKind, position: Position) -> ExprId {
        let expr = self.generate(kind, position.span);
        self.stands_at(expr, position)
    }

    fn generate_path(&mut self, resolution: Resolution, span: Span) -> ExprId {
        self.generate(ExprKind::Path(Box::new(plain_path(resolution, span.generated()))), span)
    }

    /// A call of a method of a library trait.
    fn generate_trait_call(&mut self, (owner, name): (Lang, &str), argument: ExprId, span: Span) -> ExprId {
        let callee = self.generate_path(Resolution::Def(self.program.lang_member(owner, name)), span);
        self.generate(ExprKind::Call { callee, args: vec![argument] }, span)
    }

    /// A function in an inherent impl of a library type.
    fn generate_constructor(&mut self, adt: DefId, name: &'static str, span: Span) -> ExprId {
        let (base, name) =
            (Box::new(path_type(Resolution::Def(adt), span.generated())), Name::new_static(name));
        let scope = CrateId::STD.root();
        self.generate_path(Resolution::Relative { base, name, name_span: span.generated(), scope }, span)
    }

    fn generate_pattern(&mut self, kind: PatternKind, span: Span) -> PatternId {
        self.body.patterns.push(Pattern { kind, span: span.generated() })
    }

    /// A new local that no name can reach: the pattern that binds it, and its use.
    fn generate_local(&mut self, name: &'static str, is_mutable: bool, span: Span) -> (PatternId, LocalId) {
        let local =
            self.body.locals.push(Local { name: Name::new_static(name), is_mutable, span: span.generated() });
        (self.generate_pattern(PatternKind::Binding { local, by_ref: None, subpattern: None }, span), local)
    }

    fn generate_block(&mut self, statements: Vec<StatementKind>, tail: Option<ExprId>, span: Span) -> ExprId {
        let statements =
            statements.into_iter().map(|kind| Statement { kind, span: span.generated() }).collect();
        self.generate(ExprKind::Block(hir::Block { is_unsafe: false, label: None, statements, tail }), span)
    }

    fn new_label(&mut self) -> LabelId {
        self.body.labels += 1;
        LabelId::from_raw(self.body.labels - 1)
    }
}
