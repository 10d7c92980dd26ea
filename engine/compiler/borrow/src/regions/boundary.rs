//! Gives the locals their types, and the signature its universal lifetimes.

use super::types::{Environment, Node, Shape};
use super::{Inference, STATIC, Universal, Variable};
use mutarium_ir::mir::RETURN;
use mutarium_ir::signature::Predicate;
use mutarium_ir::typed::ClosureKind;
use mutarium_ir::{DefId, DefKind, Lang, Region, Ty, TyKind};
use rustc_hash::FxHashSet;

/// How far the fields of the signature's types are searched for what they imply.
const IMPLIED_DEPTH: u32 = 4;

impl Inference<'_, '_> {
    pub fn declare_locals(&mut self) {
        let function = self.function;
        let params = function.program.identity_args(function.typed.owner);
        self.own = Environment::new(params.iter().map(|param| self.fresh(param)).collect());
        self.regions.locals = function.body.locals.iter().map(|local| self.fresh(&local.ty)).collect();
        match function.closure {
            Some(closure) => self.closure_boundary(closure.ty.kind),
            None => self.function_boundary(function.typed.owner),
        }
        for local in self.regions.locals.indices() {
            let shape = self.regions.locals[local].clone();
            let mut used = Vec::new();
            self.used_by_drop(&shape, &mut FxHashSet::default(), &mut used);
            self.regions.dropped.push(used);
        }
    }

    fn closure_boundary(&mut self, kind: ClosureKind) {
        let locals = &self.regions.locals.raw;
        let arguments = &locals[1..=self.function.body.argument_count as usize];
        let mut variables: Vec<Variable> =
            arguments.iter().chain([&locals[0]]).flat_map(|shape| shape.variables()).collect();
        if kind != ClosureKind::FnOnce {
            self.regions.universals.insert(variables.remove(0), Universal::Call);
        }
        self.regions.universals.extend(variables.iter().map(|&variable| (variable, Universal::Outer)));
        self.regions.interface = [STATIC].into_iter().chain(variables).collect();
        self.receive_callees();
        // A way from an input to the output may lead through one of these, and a search ends at a universal.
        for region in self.declared_lifetimes() {
            let (variable, universal) = (self.variable(), self.universal(Universal::Declared(region)));
            self.require(variable, universal);
            self.own.lifetimes.insert(region, variable);
        }
    }

    fn impl_or_trait(&self) -> Option<DefId> {
        let (program, owner) = (self.function.program, self.function.typed.owner);
        // A constant in the header of an impl or a trait is checked before that header is known.
        let is_in_header = matches!(program.def(owner).kind, DefKind::AnonConst(_));
        Some(program.parent(owner)).filter(|&parent| {
            !is_in_header && matches!(program.def(parent).kind, DefKind::Impl { .. } | DefKind::Trait { .. })
        })
    }

    /// Those of the function and of its impl or trait, elided ones included.
    fn declared_lifetimes(&self) -> Vec<Region> {
        let program = self.function.program;
        let of = |owner| {
            let count = program.def(owner).generics.lifetimes.len() as u32
                + program.signature(owner).elided_lifetimes;
            (0..count).map(move |index| Region::Param { owner, index })
        };
        self.impl_or_trait().into_iter().chain([self.function.typed.owner]).flat_map(of).collect()
    }

    fn function_boundary(&mut self, owner: DefId) {
        let program = self.function.program;
        let parent = self.impl_or_trait();
        let mut own = std::mem::take(&mut self.own);
        for region in self.declared_lifetimes() {
            own.lifetimes.insert(region, self.universal(Universal::Declared(region)));
        }
        self.own = own.clone();
        for def in parent.into_iter().chain([owner]) {
            self.assume_declared(def, &mut own);
        }
        if let Some(parent) = parent {
            let header = program.signature(parent);
            let types =
                header.trait_ref().map_or_else(|| vec![header.ty()], |trait_ref| trait_ref.args.to_vec());
            self.arguments(&types, &mut own).parts.iter().for_each(|shape| self.assume_well_formed(shape, 0));
        }
        let signature = program.signature(owner);
        for (position, input) in signature.inputs().iter().enumerate() {
            let shape = self.instantiate(input, &mut own);
            self.assume_well_formed(&shape, 0);
            if let Some(local) =
                self.regions.locals.raw.get_mut(position + 1).filter(|local| local.ty == shape.ty)
            {
                *local = shape;
            }
        }
        let declared = self.instantiate(&signature.ty(), &mut own);
        self.assume_well_formed(&declared, 0);
        // Resolving an associated type goes through new variables, which stand for the declared ones.
        for (longer, edges) in self.regions.outlives.iter().enumerate() {
            self.regions.assumed.extend(edges.iter().map(|&(shorter, _)| (longer, shorter)));
        }
        let found = self.regions.locals[RETURN].clone();
        self.regions.locals[RETURN] = self.reveal(&signature.ty(), &found, &mut own);
    }

    /// The declared return type, with what the body returns in the place of each `impl Trait`.
    fn reveal(&mut self, declared: &Ty, found: &Shape, own: &mut Environment) -> Shape {
        if let TyKind::Opaque(def, _) = declared.kind() {
            for bound in &self.function.program.bounds(*def).promised {
                if matches!(bound.args()[0].kind(), TyKind::Opaque(..)) {
                    self.require_general(&found.ty, bound);
                }
            }
            let lifetimes: Vec<Variable> =
                self.captured_lifetimes(*def).into_iter().map(|region| self.lifetime(region, own)).collect();
            let limit = match self.function.program.bounds(*def).outlives.is_empty() {
                true => self.universal(Universal::Hidden),
                false => lifetimes.first().copied().unwrap_or(STATIC),
            };
            self.regions.assumed.extend(lifetimes.into_iter().map(|captured| (captured, limit)));
            let hidden = self.filled(found, limit);
            self.promise_output(*def, &hidden, own);
            return hidden;
        }
        let shape = self.instantiate(declared, own);
        if !declared.has(mutarium_ir::ty::flags::OPAQUE) || matches!(declared.kind(), TyKind::Dyn(..)) {
            return if shape.ty == found.ty { shape } else { found.clone() };
        }
        let parts = declared
            .kind()
            .children()
            .zip(&found.parts)
            .map(|(declared, found)| self.reveal(declared, found, own))
            .collect();
        let lifetimes =
            if shape.lifetimes.len() == found.lifetimes.len() { &shape.lifetimes } else { &found.lifetimes };
        Node::new(found.ty.clone(), lifetimes.clone(), parts)
    }

    /// What a returned future gives must live as long as the signature says.
    fn promise_output(&mut self, opaque: DefId, hidden: &Shape, own: &mut Environment) {
        let program = self.function.program;
        let output = program.lang_member(Lang::Future, "Output");
        for bound in &program.bounds(opaque).promised {
            if let Predicate::Projection { item, ty, .. } = bound
                && *item == output
                && let TyKind::Closure(block, _) = hidden.ty.kind()
                && let Some(given) = self.call_closure(*block, hidden, &[])
            {
                let promised = self.instantiate(ty, own);
                self.assume_well_formed(&promised, 0);
                self.flow(&given, &promised);
            }
        }
    }

    /// A copy of the type with new lifetimes, each of which outlives `limit`.
    fn filled(&mut self, shape: &Node, limit: Variable) -> Shape {
        let shape = self.fresh(&shape.ty);
        self.outlive(&shape, limit);
        shape
    }

    fn assume_declared(&mut self, def: DefId, environment: &mut Environment) {
        for (subject, region) in &self.function.program.bounds(def).outlives {
            let shorter = self.lifetime(*region, environment);
            let subject = self.arguments(std::slice::from_ref(subject), environment);
            self.assume_outlives(&subject, shorter);
        }
    }

    fn assume_outlives(&mut self, shape: &Node, shorter: Variable) {
        self.regions.assumed.extend(shape.variables().into_iter().map(|longer| (longer, shorter)));
    }

    /// Lets the body assume what a type of the signature implies, since the caller has shown that the type can exist.
    fn assume_well_formed(&mut self, shape: &Node, depth: u32) {
        shape.for_each_node(&mut |node| match node.ty.kind() {
            TyKind::Adt(def, _) if !def.is_std() && depth < IMPLIED_DEPTH && node.variables().len() > 1 => {
                self.assume_declared(*def, &mut Environment::of_adt(*def, node));
                let fields = self.all_fields(*def, node);
                fields
                    .iter()
                    .filter(|field| field.ty != node.ty)
                    .for_each(|field| self.assume_well_formed(field, depth + 1));
            }
            TyKind::Opaque(..) => {}
            _ => node.lifetimes.iter().for_each(|&lifetime| self.assume_outlives(node, lifetime)),
        });
    }
}
