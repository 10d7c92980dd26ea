//! Types with a variable for each lifetime.

use super::indirect::{CalleeId, Origin};
use super::{Inference, STATIC, Variable};
use crate::function::Function;
use mutarium_ir::ty::without_lifetimes;
use mutarium_ir::{DefId, Region, Ty, TyKind};
use mutarium_lower::moves::is_box;
use rustc_hash::{FxHashMap, FxHashSet};
use std::rc::Rc;

pub type Shape = Rc<Node>;

/// Function pointers and the `dyn` call traits bind lifetimes of their own, so their parts are left out.
pub struct Node {
    pub ty: Ty,
    /// The lifetimes of a reference, an ADT, a `dyn` or an opaque type.
    pub lifetimes: Vec<Variable>,
    /// The types inside this one, or a closure's captures.
    pub parts: Vec<Shape>,
    /// Stands for the signature of a function pointer or a `dyn Fn`, or the lifetimes of another `dyn`'s trait.
    pub callee: Option<CalleeId>,
    /// Whether the type or any of its parts has a lifetime or a callee.
    pub has_lifetimes: bool,
}

/// What the parameters and lifetimes of a signature stand for. A lifetime gets a variable on its first use.
#[derive(Clone, Default)]
pub struct Environment {
    pub types: Vec<Shape>,
    pub erased: Vec<Ty>,
    pub lifetimes: FxHashMap<Region, Variable>,
    /// In a body, the lifetime of a `dyn` is inferred and not defaulted.
    pub infers_objects: bool,
}

impl Environment {
    pub fn new(types: Vec<Shape>) -> Environment {
        Environment {
            erased: types.iter().map(|shape| shape.ty.clone()).collect(),
            types,
            ..Environment::default()
        }
    }

    /// The environment in which the fields of an ADT are read.
    pub fn of_adt(def: DefId, shape: &Node) -> Environment {
        Environment::new(shape.parts.clone()).with_lifetimes(def, &shape.lifetimes)
    }

    /// Each use of a `for<…>` chooses its lifetimes anew.
    pub fn forget_bound_lifetimes(&mut self) {
        self.lifetimes.retain(|region, _| !matches!(region, Region::Bound(_)));
    }

    pub fn with_lifetimes(mut self, owner: DefId, lifetimes: &[Variable]) -> Environment {
        self.lifetimes.extend(
            (0..).zip(lifetimes).map(|(index, &variable)| (Region::Param { owner, index }, variable)),
        );
        self
    }
}

impl Node {
    pub fn new(ty: Ty, lifetimes: Vec<Variable>, parts: Vec<Shape>) -> Shape {
        Node::with_callee(ty, lifetimes, parts, None)
    }

    fn with_callee(ty: Ty, lifetimes: Vec<Variable>, parts: Vec<Shape>, callee: Option<CalleeId>) -> Shape {
        let has_lifetimes =
            !lifetimes.is_empty() || callee.is_some() || parts.iter().any(|part| part.has_lifetimes);
        Rc::new(Node { ty, lifetimes, parts, callee, has_lifetimes })
    }

    pub fn variables(&self) -> Vec<Variable> {
        let mut variables = Vec::new();
        self.for_each_node(&mut |node| variables.extend_from_slice(&node.lifetimes));
        variables
    }

    /// Visits the nodes with a lifetime in or below them.
    pub fn for_each_node(&self, visit: &mut dyn FnMut(&Node)) {
        if self.has_lifetimes {
            visit(self);
            self.parts.iter().for_each(|part| part.for_each_node(visit));
        }
    }
}

pub fn lifetimes_among(args: &[Ty]) -> impl Iterator<Item = Region> {
    args.iter().filter_map(|arg| if let TyKind::Lifetime(region) = arg.kind() { Some(*region) } else { None })
}

impl Inference<'_, '_> {
    /// The type with a new variable for each lifetime.
    pub fn fresh(&mut self, ty: &Ty) -> Shape {
        if let TyKind::Ref(_, _, target) = ty.kind() {
            return Node::new(ty.clone(), vec![self.variable()], vec![self.fresh(target)]);
        }
        if let Some(known) = self.without_lifetimes.get(ty) {
            return known.clone();
        }
        let program = self.function.program;
        let count = match ty.kind() {
            TyKind::Dyn(..) => 1,
            TyKind::Adt(def, _) => program.def(*def).generics.lifetimes.len(),
            TyKind::Opaque(def, _) => self.captured_lifetimes(*def).len(),
            _ => 0,
        };
        let lifetimes = (0..count).map(|_| self.variable()).collect();
        let parts = match ty.kind() {
            TyKind::Closure(def, args) => {
                let captures = program.closure_type(*def).map_or(&[][..], |closure| &closure.fields);
                captures
                    .iter()
                    .map(|capture| self.fresh(&self.function.oracle.instantiate(capture, args)))
                    .collect()
            }
            _ => self.parts_of(ty).iter().map(|part| self.fresh(part)).collect(),
        };
        let shape = Node::with_callee(ty.clone(), lifetimes, parts, self.new_callee(ty));
        if !shape.has_lifetimes {
            self.without_lifetimes.insert(ty.clone(), shape.clone());
        }
        shape
    }

    fn parts_of<'t>(&self, ty: &'t Ty) -> &'t [Ty] {
        let program = self.function.program;

        match ty.kind() {
            TyKind::Array(inner, _) | TyKind::Slice(inner) | TyKind::Ptr(_, inner) => {
                std::slice::from_ref(inner)
            }
            TyKind::Dyn(shape, _) if shape.principal.is_some_and(|def| program.is_call_trait(def)) => &[],
            TyKind::Opaque(def, _) if !program.bounds(*def).outlives.is_empty() => &[],
            TyKind::Tuple(args) | TyKind::Adt(_, args) | TyKind::Dyn(_, args) | TyKind::Opaque(_, args) => {
                without_lifetimes(args)
            }
            _ => &[],
        }
    }

    /// The lifetimes that a value of an opaque type keeps alive: its lifetime bound if it has one, and else all that
    /// it captures.
    pub fn captured_lifetimes(&self, opaque: DefId) -> Vec<Region> {
        let program = self.function.program;
        if let Some(&(_, bound)) = program.bounds(opaque).outlives.first() {
            return if bound == Region::Static { Vec::new() } else { vec![bound] };
        }
        let mut captured = Vec::new();
        program.signature(program.parent(opaque)).ty().any(&mut |ty| match ty.kind() {
            TyKind::Opaque(def, args) if *def == opaque => {
                captured.extend(lifetimes_among(args));
                true
            }
            _ => false,
        });
        captured
    }

    pub fn lifetime(&mut self, region: Region, environment: &mut Environment) -> Variable {
        match region {
            Region::Static => STATIC,
            Region::Erased => self.variable(),
            Region::Param { .. } | Region::Bound(_) => {
                *environment.lifetimes.entry(region).or_insert_with(|| self.variable())
            }
        }
    }

    /// A type from a signature, with associated types resolved.
    pub fn instantiate(&mut self, ty: &Ty, environment: &mut Environment) -> Shape {
        if let TyKind::Param(index) = ty.kind()
            && let Some(known) = environment.types.get(*index as usize)
        {
            return known.clone();
        }
        if let TyKind::Ref(region, mutability, target) = ty.kind() {
            let (lifetime, target) =
                (self.lifetime(*region, environment), self.instantiate(target, environment));
            return Node::new(Ty::reference(*mutability, target.ty.clone()), vec![lifetime], vec![target]);
        }
        let erased = self.function.oracle.instantiate(ty, &environment.erased);
        let fresh = self.fresh(&erased);
        if !fresh.has_lifetimes {
            return fresh;
        }
        let mut regions: Vec<Region> = match ty.kind() {
            TyKind::Projection(item, args) => {
                let args = self.arguments(args, environment);
                return self.project(*item, &args).filter(|shape| shape.ty == erased).unwrap_or(fresh);
            }
            TyKind::Closure(..) | TyKind::Param(_) => return fresh,

            TyKind::Dyn(shape, _)
                if shape.principal.is_some_and(|principal| self.is_static_trait(principal)) =>
            {
                vec![Region::Static]
            }
            TyKind::Dyn(_, args) => {
                lifetimes_among(args).last().filter(|_| !environment.infers_objects).into_iter().collect()
            }
            TyKind::Adt(_, args) => lifetimes_among(args).collect(),
            // Where the hidden type of an opaque type is known, the shape is that of the hidden type.
            TyKind::Opaque(def, _) if matches!(erased.kind(), TyKind::Opaque(same, _) if same == def) => {
                self.captured_lifetimes(*def)
            }
            TyKind::Opaque(..) => return fresh,
            _ => Vec::new(),
        };
        regions.resize(fresh.lifetimes.len(), Region::Erased);
        let lifetimes = regions.into_iter().map(|region| self.lifetime(region, environment)).collect();
        // The default lifetime of a `dyn` among an ADT's arguments depends on the ADT's bounds, so that lifetime is
        // left open.
        let is_open = |part: &Ty| {
            matches!((ty.kind(), part.kind()), (TyKind::Adt(..), TyKind::Dyn(..)))
                && !fresh.lifetimes.is_empty()
        };
        let parts = self.parts_of(ty).iter().zip(&fresh.parts);
        let parts = parts
            .map(
                |(part, open)| if is_open(part) { open.clone() } else { self.instantiate(part, environment) },
            )
            .collect();
        self.add_origin(&fresh, || Origin::Written(ty.clone(), environment.clone()));
        Node::with_callee(erased, lifetimes, parts, fresh.callee)
    }

    /// Generic arguments, as the parts and lifetimes of one node.
    pub fn arguments(&mut self, args: &[Ty], environment: &mut Environment) -> Shape {
        let parts = without_lifetimes(args).iter().map(|arg| self.instantiate(arg, environment)).collect();
        let lifetimes = lifetimes_among(args).map(|region| self.lifetime(region, environment)).collect();
        Node::new(Ty::unit(), lifetimes, parts)
    }

    pub fn field(&mut self, shape: &Shape, variant: u32, index: usize) -> Option<Shape> {
        let program = self.function.program;
        match shape.ty.kind() {
            TyKind::Adt(def, _) => {
                let declared =
                    program.signature(program.adt(*def).variants[variant as usize]).inputs().get(index)?;
                Some(self.instantiate(declared, &mut Environment::of_adt(*def, shape)))
            }
            TyKind::Array(..) => shape.parts.first().cloned(),
            _ => shape.parts.get(index).cloned(),
        }
    }

    /// The fields of all the variants of an ADT.
    pub fn all_fields(&mut self, def: DefId, shape: &Node) -> Vec<Shape> {
        let program = self.function.program;
        let mut environment = Environment::of_adt(def, shape);
        let declared =
            program.adt(def).variants.iter().flat_map(|&variant| program.signature(variant).inputs());
        declared.map(|ty| self.instantiate(ty, &mut environment)).collect()
    }

    /// Collects the lifetimes that must last until a value is dropped.
    pub fn used_by_drop(&mut self, shape: &Shape, seen: &mut FxHashSet<Ty>, found: &mut Vec<Variable>) {
        const MOST_TYPES: usize = 64;
        let Function { program, oracle, .. } = *self.function;
        if !shape.has_lifetimes || !oracle.needs_drop(&shape.ty) {
            return;
        }
        let inside = match shape.ty.kind() {
            TyKind::Dyn(..) | TyKind::Opaque(..) => return found.extend(shape.variables()),
            TyKind::Adt(def, _) if !is_box(program, &shape.ty) => match oracle.drop_method(&shape.ty) {
                Some(_) if !def.is_std() => return found.extend(shape.variables()),
                // The library's containers drop their items without otherwise looking at them.
                Some(_) => {
                    found.extend(&shape.lifetimes);
                    shape.parts.clone()
                }
                None if seen.len() < MOST_TYPES && seen.insert(shape.ty.clone()) => {
                    self.all_fields(*def, shape)
                }
                None => Vec::new(),
            },
            _ => shape.parts.clone(),
        };
        inside.iter().for_each(|part| self.used_by_drop(part, seen, found));
    }
}
