//! The crates being compiled, on top of their libraries. Each fact about a definition is computed on first use.
//!
//! The stages depend on each other in a circle, since a type can hold a constant that must be inferred, lowered
//! and evaluated. So they meet here, through [`Stages`].

use crate::crates::{Crate, Store};
use crate::gaps::Findings;
use crate::impls::{ImplEntry, ImplGroup, ImplIndex, TypeKey};
use crate::signature::{Bounds, Signature, TraitRef};
use crate::typed::ClosureType;
use crate::value::Value;
use crate::{
    CrateId, CratePlan, Def, DefId, Diagnostic, Edition, Library, Role, Span, Ty, Tys, hir, mir, typed,
};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};
use std::cell::{Cell, OnceCell, RefCell};

/// The bodies of a function or constant and of the closures in it.
pub type Bodies = FxHashMap<DefId, mir::Body>;

pub struct Stages {
    pub signature: fn(&Program, DefId) -> Signature,
    pub bounds: fn(&Program, DefId) -> Bounds,
    pub infer: fn(&Program, DefId) -> typed::Body,
    /// Checks and lowers a body whose types are right, but does not elaborate drops. The result is empty if a pattern
    /// has an error.
    pub lower: fn(&Program, &typed::Body) -> Bodies,
    /// Finishes the lowered bodies of a function or constant.
    pub elaborate: fn(&Program, DefId, &mut Bodies),
    /// Evaluates a constant whose arguments are known. If that fails, reports why.
    pub evaluate: fn(&Program, DefId, &Tys, Span) -> Option<Value>,
    /// Lays a type out, unless that depends on a generic parameter or on something that is left out.
    pub measure: fn(&Program, &Ty) -> Option<Measures>,
}

/// In bytes. An unsized type has the least that a value of it can have.
pub struct Measures {
    pub size: u32,
    pub align: u32,
    /// Of the fields of a struct, tuple or union.
    pub offsets: Vec<u32>,
}

/// What only inference of the enclosing body can tell about a closure or an opaque type.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Inferred {
    Closure(ClosureType),
    Hidden(Ty),
}

pub struct Program {
    pub crates: Vec<Crate>,
    /// Cargo has found that the crates of the plan compile.
    pub is_accepted_by_cargo: bool,
    /// Integer arithmetic wraps, where by default it panics.
    pub wraps: bool,
    /// Whether another edition might have led to other errors.
    pub edition_mattered: Cell<bool>,
    /// Whether the program can observe unwinding. That is known once its bodies have their types.
    pub unwinds: Cell<bool>,
    /// Whether code outside `std` has raw pointers or unsafe code. It is set along with `unwinds`.
    pub uses_unsafe: Cell<bool>,
    pub answers: RefCell<Answers>,
    pub hir: hir::Crates,
    /// Of all crates but `std`.
    pub impls: ImplIndex,
    /// In the order of [`crate::Lang`]. The front end fills this list when it compiles the library itself.
    pub lang_items: Vec<DefId>,
    /// The bodies that ran while compiling. Changing one could change a type, so none is mutated.
    pub evaluated: RefCell<FxHashSet<DefId>>,
    /// For each expression that is a const argument, the type of its parameter, which only its use can tell.
    pub argument_types: RefCell<FxHashMap<DefId, Ty>>,
    pub offers: RefCell<Vec<crate::cursor::Offer>>,
    pub(crate) findings: Findings,
    stages: Stages,
    values: RefCell<FxHashMap<(DefId, Tys), Evaluation>>,
    unknown: (Signature, Bounds),
}

/// What the trait solver has found out about types that mean the same in every body.
#[derive(Default)]
pub struct Answers {
    pub proved: FxHashSet<TraitRef>,
    pub projected: FxHashMap<Ty, Ty>,
    pub is_copy: FxHashMap<Ty, bool>,
    pub needs_drop: FxHashMap<Ty, bool>,
    pub dyn_compatible: FxHashSet<DefId>,
}

/// `None` while the evaluation is under way, and `Some(None)` once it has failed.
type Evaluation = Option<Option<Value>>;

pub(crate) struct Facts {
    def: Def,
    signature: Lazy<Signature>,
    bounds: Lazy<Bounds>,
    typed: Lazy<typed::Body>,
    inferred: Lazy<Option<Inferred>>,
    /// The bodies before drop elaboration, which takes them from here. Most mutated bodies are never elaborated in
    /// this form.
    lowered: Lazy<Cell<Bodies>>,
    bodies: Lazy<Bodies>,
}

struct Lazy<T> {
    value: OnceCell<Box<T>>,
    started: Cell<bool>,
}

impl<T> Lazy<T> {
    fn new() -> Lazy<T> {
        Lazy { value: OnceCell::new(), started: Cell::new(false) }
    }

    /// `None` if the value is needed to compute itself.
    fn get(&self, compute: impl FnOnce() -> T) -> Option<&T> {
        if self.started.replace(true) {
            return self.value.get().map(|value| &**value);
        }
        Some(self.value.get_or_init(|| Box::new(compute())))
    }
}

impl Program {
    pub fn measure(&self, ty: &Ty) -> Option<Measures> {
        (self.stages.measure)(self, ty)
    }

    /// Without `std`, that is the crate to be compiled.
    pub fn new(std: Option<Library>, stages: Stages) -> Program {
        let mut program = Program {
            crates: Vec::new(),
            is_accepted_by_cargo: false,
            wraps: false,
            edition_mattered: Cell::new(false),
            unwinds: Cell::new(false),
            uses_unsafe: Cell::new(false),
            answers: RefCell::default(),
            hir: hir::Crates::default(),
            impls: ImplIndex::default(),
            lang_items: std.as_ref().map(|library| library.0.lang.clone()).unwrap_or_default(),
            evaluated: RefCell::default(),
            argument_types: RefCell::default(),
            offers: RefCell::default(),
            findings: Findings::default(),
            stages,
            values: RefCell::default(),
            unknown: Default::default(),
        };
        program.add_crate(CratePlan::new("std", "lib.rs", Edition::E2024, Role::Std));
        std.into_iter().for_each(|library| program.link(CrateId::STD, library));
        program
    }

    fn facts_mut(&mut self, id: CrateId) -> &mut Vec<Facts> {
        let Store::Source(facts) = &mut self.crates[id.index()].store else {
            panic!("an image cannot change")
        };
        facts
    }

    pub fn add_def(&mut self, id: CrateId, def: Def) -> DefId {
        let facts = self.facts_mut(id);
        facts.push(Facts {
            def,
            signature: Lazy::new(),
            bounds: Lazy::new(),
            typed: Lazy::new(),
            inferred: Lazy::new(),
            lowered: Lazy::new(),
            bodies: Lazy::new(),
        });
        DefId::new(id, facts.len() as u32 - 1)
    }

    pub fn def_mut(&mut self, def: DefId) -> &mut Def {
        &mut self.facts_mut(def.krate())[def.index()].def
    }

    fn home(&self, def: DefId) -> Result<&Facts, &Library> {
        match &self.crate_of(def).store {
            Store::Source(facts) => Ok(&facts[def.index()]),
            Store::Image(library) => Err(library),
        }
    }

    /// A fact about the definition, which is computed on first use. `None` after reporting a cycle.
    fn fact<'p, T>(&self, def: DefId, fact: &'p Lazy<T>, compute: impl FnOnce() -> T) -> Option<&'p T> {
        self.acyclic(def, fact.get(|| self.blaming(def, compute)))
    }

    pub fn def(&self, def: DefId) -> &Def {
        self.home(def).map_or_else(|library| library.def(def), |facts| &facts.def)
    }

    pub fn signature(&self, def: DefId) -> &Signature {
        match self.home(def) {
            Ok(facts) => self
                .fact(def, &facts.signature, || (self.stages.signature)(self, def))
                .unwrap_or(&self.unknown.0),
            Err(library) => library.signature(def),
        }
    }

    pub fn bounds(&self, def: DefId) -> &Bounds {
        match self.home(def) {
            Ok(facts) => {
                self.fact(def, &facts.bounds, || (self.stages.bounds)(self, def)).unwrap_or(&self.unknown.1)
            }
            Err(library) => library.bounds(def),
        }
    }

    /// The typed body of a function, constant or static of the sources.
    pub fn typed(&self, def: DefId) -> Option<&typed::Body> {
        let facts = self.home(def).ok().filter(|_| self.hir.bodies.contains_key(&def))?;
        self.fact(def, &facts.typed, || (self.stages.infer)(self, def))
    }

    /// Whether the body is being inferred right now, so that nothing may be asked of it.
    pub fn is_inferring(&self, def: DefId) -> bool {
        self.home(def).is_ok_and(|facts| facts.typed.started.get() && facts.typed.value.get().is_none())
    }

    pub(crate) fn inferred(&self, def: DefId) -> Option<&Inferred> {
        let facts = match self.home(def) {
            Ok(facts) => facts,
            Err(library) => return library.inferred(def),
        };
        let body = self.typed(facts.def.parent?)?;
        let closure = || body.closures.get(&def).map(|closure| Inferred::Closure(closure.ty.clone()));
        let hidden = || {
            body.hidden_types
                .iter()
                .find(|(opaque, _)| *opaque == def)
                .map(|(_, ty)| Inferred::Hidden(ty.clone()))
        };
        facts.inferred.get(|| closure().or_else(hidden))?.as_ref()
    }

    /// `None` only if the body that holds the closure has errors.
    pub fn closure_type(&self, closure: DefId) -> Option<&ClosureType> {
        match self.inferred(closure)? {
            Inferred::Closure(ty) => Some(ty),
            Inferred::Hidden(_) => None,
        }
    }

    pub fn hidden_type(&self, opaque: DefId) -> Option<&Ty> {
        match self.inferred(opaque)? {
            Inferred::Hidden(ty) => Some(ty),
            Inferred::Closure(_) => None,
        }
    }

    /// The body of a function, closure, constant or static, with drops elaborated and without sites.
    pub fn mir(&self, def: DefId) -> Option<&mir::Body> {
        if let Err(library) = self.home(def) {
            return library.body(self, def);
        }
        let owner = self.body_owner(def);
        let lowered = self.lowered(owner)?;
        let elaborated = self.fact(owner, &self.home(owner).ok()?.bodies, || {
            let mut bodies = lowered.take();
            (self.stages.elaborate)(self, owner, &mut bodies);
            bodies
        });
        elaborated?.get(&def)
    }

    /// Reports what is wrong with the patterns, moves and borrows of a body whose types are right.
    pub fn check_body(&self, def: DefId) {
        self.lowered(def);
    }

    fn lowered(&self, def: DefId) -> Option<&Cell<Bodies>> {
        let typed = self.typed(def).filter(|body| !body.has_errors && self.gap_cause(def).is_none())?;
        self.fact(def, &self.home(def).ok()?.lowered, || Cell::new((self.stages.lower)(self, typed)))
    }

    /// The value of a constant that the code at `span` needs. `None` if an error has been reported.
    pub fn value(&self, def: DefId, args: &Tys, span: Span) -> Option<Value> {
        let key = (def, args.clone());
        if let Some(known) = self.values.borrow().get(&key) {
            return self.acyclic(def, known.clone())?;
        }
        self.values.borrow_mut().insert(key.clone(), None);
        let value = (self.stages.evaluate)(self, def, args, span);
        self.values.borrow_mut().insert(key, Some(value.clone()));
        value
    }

    fn acyclic<T>(&self, def: DefId, computed: Option<T>) -> Option<T> {
        if computed.is_none() {
            let def = self.def(def);
            self.report(Diagnostic::error(
                "E0391",
                def.span,
                format!("cycle detected: `{}` depends on itself", def.name),
            ));
        }
        computed
    }

    fn std(&self) -> Option<&Library> {
        self.home(CrateId::STD.root()).err()
    }

    /// The impls of this group in all crates, those of `std` first.
    pub fn impls(&self, group: ImplGroup) -> impl Iterator<Item = &ImplEntry> {
        let library = self.std().map_or(&[][..], |library| library.impls(group));
        library.iter().chain(self.impls.get(&group).map_or(&[][..], Vec::as_slice))
    }

    /// The impls of this group that code in the crate `user` can see, or without a user all.
    pub fn impls_seen_by(&self, user: Option<CrateId>, group: ImplGroup) -> impl Iterator<Item = &ImplEntry> {
        self.impls(group).filter(move |entry| match user {
            None => true,
            Some(user) if !entry.def.is_std() => self.sees(user, entry.def.krate()),
            // `proc_macro` lies in our `std`, but its second `PartialEq` for `char` must not hinder inference elsewhere.
            Some(user) => {
                entry.key != Some(TypeKey::Char)
                    || user == CrateId::STD
                    || self.crates[user.index()].plan.macros.is_some()
                    || !self.ancestors(entry.def).any(|outer| outer == self.lang(crate::Lang::ProcMacro))
            }
        })
    }

    /// Whether `owner` has an item `name` in the real `std` that the library leaves out.
    pub fn library_lacks(&self, owner: &str, name: &str) -> bool {
        let lines = self.std().into_iter().flat_map(|library| library.missing().lines());
        lines.filter_map(|line| line.strip_prefix(owner)?.strip_prefix(": ")).any(|names| {
            names.split(' ').any(|lacked| {
                lacked.strip_suffix('*').map_or(lacked == name, |start| name.starts_with(start))
            })
        })
    }
}
