//! Inference variables, unification and rollback.

use super::Solver;
use mutarium_ir::signature::Predicate;
use mutarium_ir::ty::{flags, map_all};
use mutarium_ir::{DefId, Ty, TyKind, Tys};

pub struct Variable {
    kind: VariableKind,
    value: Option<Ty>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum VariableKind {
    General,
    Integer,
    Float,
}

impl Solver<'_> {
    pub fn fresh_of(&mut self, kind: VariableKind) -> Ty {
        self.variables.push(Variable { kind, value: None });
        Ty::new(TyKind::Infer(self.variables.len() as u32 - 1))
    }

    pub fn fresh(&mut self) -> Ty {
        self.fresh_of(VariableKind::General)
    }

    pub fn fresh_args(&mut self, def: DefId) -> Tys {
        self.fresh_list(self.program.def(def).generics.count())
    }

    pub fn fresh_list(&mut self, count: usize) -> Tys {
        (0..count).map(|_| self.fresh()).collect()
    }

    pub fn unbound_variables(&self) -> Vec<(Ty, VariableKind)> {
        let unbound = self.variables.iter().zip(0..).filter(|(variable, _)| variable.value.is_none());
        unbound.map(|(variable, index)| (Ty::new(TyKind::Infer(index)), variable.kind)).collect()
    }

    /// The variables bound so far, in order. Outside a snapshot this list only grows.
    pub fn trail(&self) -> &[u32] {
        &self.trail
    }

    /// Follows variables until the outermost constructor is known, or an unbound variable is reached.
    pub fn shallow<'a>(&'a self, mut ty: &'a Ty) -> &'a Ty {
        while let TyKind::Infer(index) = ty.kind()
            && let Some(value) = &self.variables[*index as usize].value
        {
            ty = value;
        }
        ty
    }

    /// The kind of variable that the type still is, if any.
    pub fn variable_kind(&self, ty: &Ty) -> Option<VariableKind> {
        match self.shallow(ty).kind() {
            TyKind::Infer(index) => Some(self.variables[*index as usize].kind),
            _ => None,
        }
    }

    pub fn is_unknown(&self, ty: &Ty) -> bool {
        self.variable_kind(ty) == Some(VariableKind::General)
    }

    /// Replaces every bound variable by its value.
    pub fn resolve(&self, ty: &Ty) -> Ty {
        let ty = self.shallow(ty);
        if self.has_bound_variable(ty) { ty.map_children(|child| self.resolve(child)) } else { ty.clone() }
    }

    pub fn resolve_all(&self, types: &Tys) -> Tys {
        if types.iter().any(|ty| self.has_bound_variable(ty)) {
            map_all(types, &mut |ty| self.resolve(ty))
        } else {
            types.clone()
        }
    }

    pub fn resolve_predicate(&self, predicate: &Predicate) -> Predicate {
        if self.has_news(predicate) { predicate.map(&mut |ty| self.resolve(ty)) } else { predicate.clone() }
    }

    /// Whether a variable among the goal's arguments has been bound since the goal was last resolved.
    pub fn has_news(&self, goal: &Predicate) -> bool {
        goal.args().iter().any(|arg| self.has_bound_variable(arg))
    }

    fn has_bound_variable(&self, ty: &Ty) -> bool {
        match ty.kind() {
            TyKind::Infer(index) => self.variables[*index as usize].value.is_some(),
            kind => ty.has(flags::INFER) && kind.children().any(|child| self.has_bound_variable(child)),
        }
    }

    pub fn for_each_unbound(&self, ty: &Ty, visit: &mut dyn FnMut(u32)) {
        let ty = self.shallow(ty);
        match ty.kind() {
            TyKind::Infer(index) => visit(*index),
            kind if ty.has(flags::INFER) => {
                kind.children().for_each(|child| self.for_each_unbound(child, visit))
            }
            _ => {}
        }
    }

    /// Makes the types equal, or changes nothing.
    pub fn unify(&mut self, a: &Ty, b: &Ty) -> bool {
        self.unify_all(std::slice::from_ref(a), std::slice::from_ref(b))
    }

    pub fn unify_all(&mut self, a: &[Ty], b: &[Ty]) -> bool {
        let mark = self.trail.len();
        let unified = a.len() == b.len() && a.iter().zip(b).all(|(a, b)| self.equate(a, b));
        if !unified {
            self.unbind_since(mark);
        }
        unified
    }

    pub fn can_unify(&mut self, a: &Ty, b: &Ty) -> bool {
        self.probe(|solver| solver.unify(a, b))
    }

    pub fn can_unify_all(&mut self, a: &[Ty], b: &[Ty]) -> bool {
        self.probe(|solver| solver.unify_all(a, b))
    }

    fn equate(&mut self, a: &Ty, b: &Ty) -> bool {
        let (a, b) = (self.shallow(a).clone(), self.shallow(b).clone());
        match (a.kind(), b.kind()) {
            _ if a == b => true,
            // The newer variable is tried first, which keeps chains short.
            (TyKind::Infer(first), TyKind::Infer(second)) if first < second => {
                self.bind(*second, &a) || self.bind(*first, &b)
            }
            (TyKind::Infer(first), TyKind::Infer(second)) => self.bind(*first, &b) || self.bind(*second, &a),
            (TyKind::Infer(index), _) => self.bind(*index, &b),
            (_, TyKind::Infer(index)) => self.bind(*index, &a),
            (TyKind::Error, other) | (other, TyKind::Error) => {
                other.children().all(|child| self.equate(child, &Ty::error()))
            }
            (a, b) => {
                same_constructor(a, b) && a.children().zip(b.children()).all(|(a, b)| self.equate(a, b))
            }
        }
    }

    fn bind(&mut self, index: u32, value: &Ty) -> bool {
        let fits = match (self.variables[index as usize].kind, value.kind()) {
            (VariableKind::General, _) => {
                let mut occurs = false;
                self.for_each_unbound(value, &mut |inner| occurs |= inner == index);
                !occurs
            }
            (kind, TyKind::Infer(other)) => self.variables[*other as usize].kind == kind,
            (VariableKind::Integer, TyKind::Int(_))
            | (VariableKind::Float, TyKind::Float(_))
            | (_, TyKind::Error) => true,
            (VariableKind::Integer | VariableKind::Float, _) => false,
        };
        if fits {
            self.variables[index as usize].value = Some(value.clone());
            self.trail.push(index);
        }
        fits
    }

    fn unbind_since(&mut self, mark: usize) {
        while self.trail.len() > mark
            && let Some(index) = self.trail.pop()
        {
            self.variables[index as usize].value = None;
        }
    }

    /// Runs `look`, and then unbinds the variables that it bound. Variables that `look` made must not escape.
    pub fn probe<T>(&mut self, look: impl FnOnce(&mut Self) -> T) -> T {
        let (bound, created) = (self.trail.len(), self.variables.len());
        self.open_snapshots += 1;
        let result = look(self);
        self.roll_back(bound, created);
        result
    }

    fn roll_back(&mut self, bound: usize, created: usize) {
        self.open_snapshots -= 1;
        self.unbind_since(bound);
        self.variables.truncate(created);
    }

    /// A quick test, without binding anything, of whether a declared type could be made equal to `ty`.
    pub fn could_match(&self, declared: &Ty, ty: &Ty) -> bool {
        let ty = self.shallow(ty);
        match (declared.kind(), ty.kind(), self.variable_kind(ty)) {
            (TyKind::Param(_) | TyKind::Projection(..) | TyKind::Error, ..) | (_, TyKind::Error, _) => true,
            (_, _, Some(VariableKind::General)) => true,
            (kind, _, Some(VariableKind::Integer)) => matches!(kind, TyKind::Int(_)),
            (kind, _, Some(VariableKind::Float)) => matches!(kind, TyKind::Float(_)),
            (TyKind::Adt(a, _), TyKind::Adt(b, _), None) if a != b => false,
            (a, b, None) => {
                std::mem::discriminant(a) == std::mem::discriminant(b)
                    && (!declared.is_scalar() || a == b)
                    && a.children().zip(b.children()).all(|(a, b)| self.could_match(a, b))
            }
        }
    }
}

/// Equal but for their children.
pub fn same_constructor(a: &TyKind, b: &TyKind) -> bool {
    use TyKind::*;
    match (a, b) {
        (Array(..), Array(..)) | (Slice(_), Slice(_)) => true,
        (Tuple(a), Tuple(b)) => a.len() == b.len(),
        (FnPtr(header, a), FnPtr(other, b)) => header == other && a.len() == b.len(),
        (Ref(_, a, _), Ref(_, b, _)) | (Ptr(a, _), Ptr(b, _)) => a == b,
        (Dyn(a, _), Dyn(b, _)) => a == b,
        (Adt(a, _), Adt(b, _))
        | (FnDef(a, _), FnDef(b, _))
        | (Closure(a, _), Closure(b, _))
        | (Projection(a, _), Projection(b, _))
        | (Opaque(a, _), Opaque(b, _)) => a == b,
        _ => a == b,
    }
}
