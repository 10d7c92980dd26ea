//! Infers the types in one body, and builds its typed tree on the way.
//!
//! Each expression is checked once, in source order, against what its context expects. The nodes that result
//! hold inference variables until [`finish`] resolves them and settles what had to wait: numeric fallback,
//! casts, which operators are overloaded, and what closures capture.

mod asynchronous;
mod call;
mod capture;
mod cast;
mod closure;
mod coerce;
mod constness;
mod construct;
mod control;
mod errors;
mod expr;
mod finish;
mod lints;
mod lookup;
mod method;
mod obligations;
mod offers;
mod operator;
mod path;
mod pattern;
mod place;
mod privacy;
mod unsafety;

pub use errors::{how_to_implement, suggest, unmet_bound, unsized_value};
pub use privacy::private_type;

use crate::declare::Converter;
use crate::solve::Solver;
use index_vec::IndexVec;
use mutarium_ir::hir::{self, LabelId, LocalId};
use mutarium_ir::signature::{Predicate, SignatureKind};
use mutarium_ir::ty::{flags, map_all};
use mutarium_ir::typed::{self, Expr, ExprId, ExprKind, Pattern, PatternId};
use mutarium_ir::{DefId, Diagnostic, Program, Span, Ty, TyKind, Tys, limits};
use rustc_hash::{FxHashMap, FxHashSet};

struct Inference<'p> {
    program: &'p Program,
    owner: DefId,
    hir: &'p hir::Body,
    solver: Solver<'p>,
    obligations: obligations::Obligations,

    exprs: IndexVec<ExprId, Expr>,
    patterns: IndexVec<PatternId, Pattern>,
    /// A local is `None` until the pattern that binds it has been checked.
    locals: IndexVec<LocalId, Option<BoundLocal>>,
    /// The closures in the order in which their bodies end, so that each comes before any closure that holds or calls
    /// it.
    closures: Vec<closure::Unfinished>,
    hidden_types: Vec<(DefId, Ty)>,

    current_closure: Option<DefId>,
    return_ty: Ty,
    breakables: FxHashMap<LabelId, control::Breakable>,
    /// The code being checked is never reached.
    diverges: bool,
    /// Variables that `!` was coerced to, which become `!` unless something else decides them.
    never_variables: Vec<Ty>,
    casts: Vec<ExprId>,
    unsafe_blocks: FxHashSet<ExprId>,
    informing_uses: FxHashSet<ExprId>,
    closure_calls: FxHashMap<DefId, Vec<ExprId>>,
    bounds_on_futures: Vec<(Predicate, Span)>,
    /// Where a bound has been reported as unmet.
    failed_bounds: FxHashSet<u32>,
    has_errors: bool,
}

#[derive(Clone)]
struct BoundLocal {
    ty: Ty,
    closure: Option<DefId>,
}

/// What the context says of an expression's type.
#[derive(Clone, Copy)]
enum Expect<'t> {
    Nothing,
    Type(&'t Ty),
    /// The value will be unsized to this type, so only its parts are a guide.
    Unsized(&'t Ty),
    /// The value will be cast to this type, which guides only a literal.
    Cast(&'t Ty),
}

pub fn infer(program: &Program, owner: DefId) -> typed::Body {
    let hir = &program.hir.bodies[&owner];
    let mut inference = Inference {
        program,
        owner,
        hir,
        solver: Solver::within(program, owner),
        obligations: obligations::Obligations::default(),
        exprs: IndexVec::with_capacity(hir.exprs.len() * 2),
        patterns: IndexVec::with_capacity(hir.patterns.len()),
        locals: hir.locals.iter().map(|_| None).collect(),
        closures: Vec::new(),
        hidden_types: Vec::new(),
        current_closure: None,
        return_ty: Ty::error(),
        breakables: FxHashMap::default(),
        diverges: false,
        never_variables: Vec::new(),
        casts: Vec::new(),
        unsafe_blocks: FxHashSet::default(),
        informing_uses: FxHashSet::default(),
        closure_calls: FxHashMap::default(),
        bounds_on_futures: Vec::new(),
        failed_bounds: FxHashSet::default(),
        has_errors: false,
    };
    let (signature, span) = (program.signature(owner), program.def(owner).span);
    let output = match signature.kind {
        SignatureKind::None => {
            program.argument_types.borrow().get(&owner).cloned().unwrap_or_else(|| inference.solver.fresh())
        }
        // The signature has been refused, and no body could fit it.
        SignatureKind::Function { ref output, .. } if matches!(output.kind(), TyKind::Dyn(..)) => {
            inference.has_errors = true;
            Ty::error()
        }
        _ => inference.instantiate(&signature.ty(), &[], span),
    };
    inference.return_ty = output.clone();
    let mut params = Vec::new();
    for (&pattern, declared) in hir.params.iter().zip(signature.inputs()) {
        let ty = inference.instantiate(declared, &[], hir.patterns[pattern].span);
        params.push(inference.check_pattern(pattern, &ty));
    }
    let value = inference.check_coerced(hir.value, &output);
    inference.finish(params, value)
}

impl<'p> Inference<'p> {
    fn add(&mut self, kind: ExprKind, mut ty: Ty, span: Span) -> ExprId {
        if ty.size() > limits::TYPE_SIZE {
            ty = self.report(Diagnostic::unsupported(
                span,
                format!("this type has more than {} parts", limits::TYPE_SIZE),
            ));
        }
        self.exprs.push(Expr { kind, ty, span, outer: None })
    }

    /// Adds a step that the source leaves out.
    fn implicit(&mut self, operand: ExprId, kind: ExprKind, ty: Ty) -> ExprId {
        self.add(kind, ty, self.exprs[operand].span.generated())
    }

    fn failed(&mut self, span: Span) -> ExprId {
        self.has_errors = true;
        self.add(ExprKind::Error, Ty::error(), span)
    }

    /// The expression's type, with its outermost constructor looked up.
    fn ty(&self, expr: ExprId) -> Ty {
        self.solver.shallow(&self.exprs[expr].ty).clone()
    }

    fn converter(&mut self) -> Converter<'_, 'p> {
        Converter::for_body(&mut self.solver, self.owner)
    }

    fn written_type(&mut self, written: &hir::Type) -> Ty {
        let ty = self.converter().ty(written);
        self.instantiate(&ty, &[], written.span)
    }

    /// A declared type as this body sees it: substituted, erased and normalised.
    fn instantiate(&mut self, declared: &Ty, args: &[Ty], span: Span) -> Ty {
        let ty = self.open_own_opaque_types(&declared.substitute(args));
        self.normalize(&ty, span)
    }

    fn instantiate_all(&mut self, declared: &[Ty], args: &[Ty], span: Span) -> Tys {
        map_all(mutarium_ir::ty::without_lifetimes(declared), &mut |ty| self.instantiate(ty, args, span))
    }

    /// Replaces each `impl Trait` that this function returns by a variable that must meet its bounds.
    fn open_own_opaque_types(&mut self, ty: &Ty) -> Ty {
        let program = self.program;
        match ty.kind() {
            _ if !ty.has(flags::OPAQUE) => ty.clone(),
            TyKind::Opaque(def, args)
                if program.parent(*def) == self.owner
                    && self.solver.can_unify_all(args, &program.identity_args(*def)) =>
            {
                if let Some((_, hidden)) = self.hidden_types.iter().find(|(opaque, _)| opaque == def) {
                    return hidden.clone();
                }
                let hidden = self.solver.fresh();
                self.hidden_types.push((*def, hidden.clone()));
                for bound in &program.bounds(*def).promised {
                    let bound = bound.substitute(&[]).map(&mut |ty| self.open_own_opaque_types(ty));
                    self.require(bound, program.def(*def).span);
                }
                hidden
            }
            _ => ty.map_children(|child| self.open_own_opaque_types(child)),
        }
    }
}
