//! What definitions, types and variables are called in a listing.

use crate::code::{angled, list};
use mutarium_ir::def::Shape;
use mutarium_ir::hir::{Local, LocalId};
use mutarium_ir::signature::TraitRef;
use mutarium_ir::ty::without_lifetimes;
use mutarium_ir::{DefId, DefKind, Name, Program, Role, Ty, TyKind};
use rustc_hash::{FxHashMap, FxHashSet};
use std::mem::discriminant;

pub struct Names<'p> {
    pub program: &'p Program,
    /// The position of each definition among those of its kind that have the same parent.
    positions: FxHashMap<DefId, u32>,
    tests: FxHashSet<DefId>,
}

impl<'p> Names<'p> {
    pub fn new(program: &'p Program) -> Self {
        let mut counts = FxHashMap::default();
        let positions = program.source_defs().map(|def| {
            let siblings = (program.parent(def), discriminant(&program.def(def).kind));
            (def, *counts.entry(siblings).and_modify(|count| *count += 1).or_insert(0))
        });
        let tests = program.hir.tests.iter().map(|test| test.function).collect();
        Self { program, positions: positions.collect(), tests }
    }

    /// A path without generic arguments. The snippet's start at its root. The library's types and traits go by
    /// their bare names, since the modules that define them are not those that people know.
    pub fn path(&self, def: DefId) -> String {
        let program = self.program;
        let Some(parent) = program.def(def).parent else {
            return if program.role(def) == Role::Snippet {
                String::new()
            } else {
                program.def(def).name.to_string()
            };
        };
        match &program.def(def).kind {
            DefKind::Module(module) if module.is_block => self.path(parent),
            DefKind::Variant(_) if !program.adt(parent).is_enum => self.path(parent),
            DefKind::Impl { .. } => self.qualifier(def, &program.identity_args(def), def),
            DefKind::Adt(_) | DefKind::Trait { .. } | DefKind::TypeAlias if def.is_std() => self.segment(def),
            DefKind::Module(_)
            | DefKind::Adt(_)
            | DefKind::Variant(_)
            | DefKind::Trait { .. }
            | DefKind::TypeAlias
            | DefKind::AssocType
            | DefKind::Function(_)
            | DefKind::Const { .. }
            | DefKind::Static { .. }
            | DefKind::Macro(_)
            | DefKind::Closure
            | DefKind::Opaque
            | DefKind::AnonConst(_) => match self.path(parent) {
                prefix if prefix.is_empty() => self.segment(def),
                prefix => format!("{prefix}::{}", self.segment(def)),
            },
        }
    }

    fn segment(&self, def: DefId) -> String {
        let number = self.positions.get(&def).map_or(String::new(), |position| format!("#{position}"));
        match self.program.def(def) {
            declared if matches!(declared.kind, DefKind::Closure) => {
                declared.name.replace('}', &format!("{number}}}"))
            }
            declared if matches!(declared.kind, DefKind::AnonConst(_)) => format!("{{constant{number}}}"),
            declared => declared.name.to_string(),
        }
    }

    /// A function or constant with generic arguments, which may mention the parameters of `scope`.
    pub fn instance(&self, def: DefId, args: &[Ty], scope: DefId) -> String {
        let (program, args) = (self.program, without_lifetimes(args));
        let (parent, inherited) = (program.parent(def), program.def(def).generics.inherited as usize);
        let (outer, own) = args.split_at(inherited.min(args.len()));
        let prefix = match program.def(parent).kind {
            _ if program.body_owner(def) != def => self.instance(parent, outer, scope),
            DefKind::Impl { .. } if outer.len() == inherited => self.qualifier(parent, outer, scope),
            DefKind::Trait { .. } if !outer.is_empty() => self.cast(&TraitRef::new(parent, outer), scope),
            _ => return self.path(def) + &self.turbofish(args, scope),
        };
        format!("{prefix}::{}{}", self.segment(def), self.turbofish(own, scope))
    }

    fn turbofish(&self, args: &[Ty], scope: DefId) -> String {
        angled("::", args.iter().map(|arg| self.ty(arg, scope)))
    }

    /// What stands before the name of an impl's item: `Vec<u8>`, `<[u8]>` or `<u8 as Clone>`.
    fn qualifier(&self, of_impl: DefId, args: &[Ty], scope: DefId) -> String {
        let signature = self.program.signature(of_impl);
        let self_ty = signature.ty().substitute(args);
        match signature.trait_ref() {
            Some(trait_ref) => self.cast(&trait_ref.substitute(args), scope),
            None if self_ty.is_scalar() || matches!(self_ty.kind(), TyKind::Adt(..) | TyKind::Str) => {
                self.ty(&self_ty, scope)
            }
            None => format!("<{}>", self.ty(&self_ty, scope)),
        }
    }

    fn cast(&self, trait_ref: &TraitRef, scope: DefId) -> String {
        let bound = self.program.show(scope).with_names(&|def| self.path(def)).bound(trait_ref);
        format!("<{} as {bound}>", self.ty(&trait_ref.args[0], scope))
    }

    pub fn ty(&self, ty: &Ty, scope: DefId) -> String {
        self.program.show(scope).with_names(&|def| self.path(def)).ty(ty)
    }

    /// The value of a type that has only one: a function by its name, and anything else by its type.
    pub fn sole_value(&self, ty: &Ty, scope: DefId) -> String {
        if let TyKind::FnDef(def, args) = ty.kind() {
            self.instance(*def, args, scope)
        } else {
            self.ty(ty, scope)
        }
    }

    pub fn param(&self, index: u32, scope: DefId) -> String {
        self.ty(&Ty::param(index), scope)
    }

    /// What opens the listing of a body, up to its name.
    pub fn keyword(&self, def: DefId) -> &'static str {
        match self.program.def(def).kind {
            DefKind::Static { is_mutable: true } => "static mut",
            DefKind::Static { is_mutable: false } => "static",
            DefKind::Function(function) if function.is_const => "const fn",
            _ if self.tests.contains(&def) => "#[test]\nfn",
            _ if self.is_function(def) => "fn",
            _ => "const",
        }
    }

    pub fn is_function(&self, def: DefId) -> bool {
        matches!(self.program.def(def).kind, DefKind::Function(_) | DefKind::Closure)
    }

    /// The keyword, the path and the definition's own type and const parameters.
    pub fn heading(&self, def: DefId) -> String {
        let params = self.program.def(def).generics.params.iter().map(|param| param.name.to_string());
        format!("{} {}{}", self.keyword(def), self.path(def), angled("", params))
    }

    /// Variant number `index` of a struct or an enum.
    pub fn variant(&self, ty: &Ty, index: u32) -> Option<DefId> {
        let TyKind::Adt(def, _) = ty.kind() else { return None };
        self.program.adt(*def).variants.get(index as usize).copied()
    }

    /// The name of a field, or its number in a tuple or a closure.
    pub fn field(&self, ty: &Ty, variant: u32, index: u32) -> String {
        self.variant(ty, variant).map_or(index.to_string(), |variant| {
            self.program.variant(variant).fields[index as usize].name.to_string()
        })
    }

    /// A value or a pattern of a variant, from numbered fields. `rest` stands for the others, if there are any.
    pub fn construct(&self, variant: DefId, fields: Vec<(u32, String)>, rest: Option<String>) -> String {
        let (path, declared) = (self.path(variant), self.program.variant(variant));
        let is_in_order = fields.iter().map(|field| field.0).eq(0..declared.fields.len() as u32);
        match declared.shape {
            Shape::Unit => path,
            Shape::Tuple if is_in_order => {
                format!("{path}({})", list(fields.into_iter().map(|field| field.1)))
            }
            Shape::Tuple | Shape::Named => {
                let rest = rest.filter(|_| fields.len() < declared.fields.len());
                let named = |(index, value)| (&declared.fields[index as usize].name, value);
                crate::code::record(&path, fields.into_iter().map(|field: (u32, String)| named(field)), rest)
            }
        }
    }

    /// The variables of the body that holds `def`.
    pub fn variables(&self, def: DefId) -> Variables {
        Variables::new(&self.program.hir.bodies[&self.program.body_owner(def)].locals.raw)
    }
}

/// The names of a body's variables. Of several with one name, the second is `name#2`.
pub struct Variables(Vec<String>);

impl Variables {
    fn new(locals: &[Local]) -> Self {
        let mut counts: FxHashMap<&Name, u32> = FxHashMap::default();
        let names = locals.iter().map(|Local { name, .. }| {
            match *counts.entry(name).and_modify(|count| *count += 1).or_insert(1) {
                1 => name.to_string(),
                nth => format!("{name}#{nth}"),
            }
        });
        Self(names.collect())
    }

    pub fn name(&self, local: LocalId) -> &str {
        &self.0[local.index()]
    }
}
