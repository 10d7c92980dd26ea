//! Writes types as Rust, for messages and `type_name`.

use crate::signature::TraitRef;
use crate::ty::without_lifetimes;
use crate::{DefId, DefKind, Lang, Mutability, Program, Ty, TyKind};

/// Types with more nodes than this are cut short.
const LONGEST: u32 = 200;

#[derive(Clone, Copy)]
pub struct Show<'p> {
    program: &'p Program,
    /// Whose generic parameters the types mention.
    owner: DefId,
    paths: Paths<'p>,
}

/// How a type or a trait is named.
#[derive(Clone, Copy)]
enum Paths<'p> {
    Bare,
    /// As `type_name` gives them.
    Full,
    /// By the caller, who then names closures and functions too.
    Given(&'p dyn Fn(DefId) -> String),
}

impl Program {
    pub fn show(&self, owner: DefId) -> Show<'_> {
        Show { program: self, owner, paths: Paths::Bare }
    }

    /// The names from the crate's root down to the definition, without impls and blocks.
    pub fn path(&self, def: DefId) -> Vec<&str> {
        let named = self.ancestors(def).map(|def| self.def(def)).filter(|def| match &def.kind {
            DefKind::Module(module) => !module.is_block,
            kind => !matches!(kind, DefKind::Impl { .. }),
        });
        let mut names: Vec<&str> = named.map(|def| def.name.as_str()).collect();
        names.reverse();
        names
    }
}

impl<'p> Show<'p> {
    pub fn with_full_paths(self) -> Self {
        Show { paths: Paths::Full, ..self }
    }

    pub fn with_names(self, name: &'p dyn Fn(DefId) -> String) -> Self {
        Show { paths: Paths::Given(name), ..self }
    }

    pub fn ty(self, ty: &Ty) -> String {
        let program = self.program;
        match ty.kind() {
            _ if ty.size() > LONGEST => "…".into(),
            TyKind::Bool => "bool".into(),
            TyKind::Char => "char".into(),
            TyKind::Int(int) => int.name().into(),
            TyKind::Float(float) => float.name().into(),
            TyKind::Str => "str".into(),
            TyKind::Never => "!".into(),
            TyKind::Tuple(fields) if fields.len() == 1 => format!("({},)", self.list(fields)),
            TyKind::Tuple(fields) => format!("({})", self.list(fields)),
            TyKind::Array(element, length) => format!("[{}; {}]", self.ty(element), self.ty(length)),
            TyKind::Slice(element) => format!("[{}]", self.ty(element)),
            TyKind::Ref(_, Mutability::Shared, target) => format!("&{}", self.ty(target)),
            TyKind::Ref(_, Mutability::Mutable, target) => format!("&mut {}", self.ty(target)),
            TyKind::Ptr(Mutability::Shared, target) => format!("*const {}", self.ty(target)),
            TyKind::Ptr(Mutability::Mutable, target) => format!("*mut {}", self.ty(target)),
            TyKind::Adt(def, args) => self.applied(*def, args, 0),
            TyKind::FnDef(def, args) | TyKind::Closure(def, args) if matches!(self.paths, Paths::Full) => {
                self.full_path(*def, without_lifetimes(args))
            }
            TyKind::FnDef(def, _) => format!("fn {{{}}}", self.given_name(*def, &program.def(*def).name)),
            TyKind::FnPtr(header, types) => match types.split_last() {
                Some((output, inputs)) => header.with_inputs(&self.list(inputs)) + &self.arrow(output),
                None => "fn()".into(),
            },
            TyKind::Closure(def, _) => self.given_name(*def, &program.def(*def).name),
            TyKind::Dyn(shape, args) => {
                let args = without_lifetimes(args);
                let (own, bound) = args.split_at(args.len().saturating_sub(shape.bindings.len()));
                let principal = shape.principal.map(|def| match bound {
                    [output] if self.program.is_call_trait(def) => {
                        self.trait_name(def, own) + &self.arrow(output)
                    }
                    _ => self.trait_name(def, own),
                });
                let names = principal.into_iter().chain(shape.markers.iter().map(|&def| self.name(def)));
                format!("dyn {}", names.collect::<Vec<_>>().join(" + "))
            }
            TyKind::Param(index) => {
                program.param_owner(self.owner, *index).map_or("_".into(), |(owner, position)| {
                    program.def(owner).generics.params[position].name.to_string()
                })
            }
            TyKind::Projection(item, args) => {
                let owner = program.def(program.parent(*item));
                format!("<{} as {}>::{}", self.ty(&args[0]), owner.name, program.def(*item).name)
            }
            TyKind::Opaque(def, _) => {
                let traits = program.bounds(*def).promised.iter().filter_map(|bound| match bound {
                    crate::signature::Predicate::Trait(bound) if bound.def != program.lang(Lang::Sized) => {
                        Some(self.name(bound.def))
                    }
                    _ => None,
                });
                format!("impl {}", traits.collect::<Vec<_>>().join(" + "))
            }
            TyKind::Const(bits) => bits.to_string(),
            TyKind::Lifetime(_) => "'_".into(),
            TyKind::Infer(INTEGER) => "{integer}".into(),
            TyKind::Infer(FLOAT) => "{float}".into(),
            TyKind::Infer(_) | TyKind::Error => "_".into(),
        }
    }

    /// The trait without its `Self`.
    pub fn bound(self, trait_ref: &TraitRef) -> String {
        self.trait_name(trait_ref.def, without_lifetimes(&trait_ref.args[1..]))
    }

    fn trait_name(self, def: DefId, args: &[Ty]) -> String {
        match args.first().map(Ty::kind) {
            Some(TyKind::Tuple(inputs)) if self.program.takes_parentheses(def) => {
                format!("{}({})", self.name(def), self.list(inputs))
            }
            _ => self.applied(def, args, 1),
        }
    }

    /// `args` start at parameter `first`. Trailing ones that equal their defaults are left out.
    fn applied(self, def: DefId, args: &[Ty], first: usize) -> String {
        let mut args = without_lifetimes(args);
        let params = &self.program.signature(def).params;
        while let Some((last, rest)) = args.split_last()
            && params.get(first + rest.len()).is_some_and(|param| param.default.as_ref() == Some(last))
        {
            args = rest;
        }
        if args.is_empty() { self.name(def) } else { format!("{}<{}>", self.name(def), self.list(args)) }
    }

    /// A function or closure as `type_name` gives it. An item inside a generic one has no arguments for that one.
    fn full_path(self, def: DefId, args: &[Ty]) -> String {
        let (program, definition) = (self.program, self.program.def(def));
        let (outer, own) = args.split_at(args.len().min(definition.generics.inherited as usize));
        let filled = |ty: &Ty| {
            ty.substitute(&if args.is_empty() {
                vec![Ty::error(); definition.generics.count()]
            } else {
                args.to_vec()
            })
        };
        let qualified = |bound: &TraitRef| format!("<{} as {}>", self.ty(&bound.args[0]), self.bound(bound));
        let parent = || self.full_path(program.parent(def), outer);
        match &definition.kind {
            DefKind::Closure => parent() + "::{{closure}}",
            DefKind::Module(module) if module.is_block => parent(),
            DefKind::Function(_) if own.is_empty() => format!("{}::{}", parent(), definition.name),
            DefKind::Function(_) => format!("{}::{}<{}>", parent(), definition.name, self.list(own)),
            DefKind::Variant(_) if program.adt(program.parent(def)).is_enum => {
                format!("{}::{}::{{{{constructor}}}}", parent(), definition.name)
            }
            DefKind::Variant(_) => parent() + "::{{constructor}}",
            DefKind::Trait { .. } if !args.is_empty() => qualified(&TraitRef::new(def, args)),
            DefKind::Impl { .. } => match program.signature(def).trait_ref() {
                Some(header) => {
                    qualified(&TraitRef::new(header.def, header.args.iter().map(filled).collect::<Vec<_>>()))
                }
                None => self.ty(&filled(&program.signature(def).ty())),
            },
            _ => self.applied(def, args, 0),
        }
    }

    fn given_name(self, def: DefId, otherwise: &str) -> String {
        if let Paths::Given(name) = self.paths { name(def) } else { otherwise.into() }
    }

    fn name(self, def: DefId) -> String {
        if !matches!(self.paths, Paths::Full) {
            return self.given_name(def, &self.program.def(def).name);
        }
        let mut path = self.program.path(def);
        // Rust's `std` only re-exports most of its types, and `type_name` gives the crate that defines them.
        if def.is_std() {
            path[0] = match path[1..] {
                ["collections", "hash_map" | "hash_set", ..]
                | ["backtrace" | "env" | "fs" | "io" | "os" | "path" | "process" | "thread", ..]
                | ["ffi", "os_str", ..] => "std",
                ["string" | "vec" | "boxed" | "rc" | "borrow" | "collections", ..]
                | ["ffi", .., "CString"]
                | ["sync", .., "Arc" | "Weak"] => "alloc",
                _ => "core",
            };
        }
        path.join("::")
    }

    fn arrow(self, output: &Ty) -> String {
        if output.is_unit() { String::new() } else { format!(" -> {}", self.ty(output)) }
    }

    fn list(self, types: &[Ty]) -> String {
        types.iter().map(|ty| self.ty(ty)).collect::<Vec<_>>().join(", ")
    }
}

/// Inference variables that are shown as `{integer}` and `{float}`.
pub const INTEGER: u32 = u32::MAX;
pub const FLOAT: u32 = u32::MAX - 1;
