//! The names in each module: those it declares, those it imports, and those that its globs bring.

use super::imports::{Import, ImportId};
use super::{Found, Namespace};
use crate::Front;
use index_vec::IndexVec;
use mutarium_ir::def::{Binding, Module, Shape, Visibility};
use mutarium_ir::{DefId, DefKind, Diagnostic, Name, Span};
use rustc_hash::FxHashMap;

#[derive(Default)]
pub struct Modules {
    pub(super) imports: IndexVec<ImportId, Import>,
    pub(super) extras: FxHashMap<DefId, Extras>,
    /// Imports that fail are tried again in each query, as macros may since have added what they need.
    pub(super) query: u32,
    pub(super) import_depth: u32,
    declared_at: FxHashMap<(DefId, Namespace, Name), Span>,
    /// Every error so far, and every use of something that is left out.
    causes: IndexVec<Cause, Diagnostic>,
}

index_vec::define_index_type! {
    /// Why a name may be missing.
    pub struct Cause = u32;
}

/// What one of the crate's modules has besides the bindings in its definition.
#[derive(Default)]
pub(super) struct Extras {
    /// Single imports that have not become bindings yet.
    pub pending: FxHashMap<Name, Vec<ImportId>>,
    pub globs: Vec<ImportId>,
    /// `use Trait as _`
    pub unnamed: Vec<Binding>,
    pub failed: FxHashMap<Name, Cause>,
    /// A glob or a macro call has failed, so any name could be missing for that reason.
    pub incomplete: Option<Cause>,
    pub block: Option<Block>,
}

#[derive(Clone, Copy)]
pub struct Block {
    pub outer: DefId,
    /// The time at which the module was opened, as `Lexical` counts time.
    pub opened: u32,
}

pub(super) fn table(module: &Module, namespace: Namespace) -> &FxHashMap<Name, Binding> {
    match namespace {
        Namespace::Value => &module.values,
        Namespace::Macro => &module.macros,
        _ => &module.types,
    }
}

impl Modules {
    pub fn block(&self, module: DefId) -> Option<Block> {
        self.extras.get(&module)?.block
    }

    pub(super) fn extras(&mut self, module: DefId) -> &mut Extras {
        self.extras.entry(module).or_default()
    }

    pub fn add_cause(&mut self, cause: Diagnostic) -> Cause {
        self.causes.push(cause)
    }

    pub fn cause(&self, cause: Cause) -> &Diagnostic {
        &self.causes[cause]
    }

    pub(super) fn last(&self) -> Cause {
        self.causes.last_idx()
    }

    /// Only for use after a failure.
    pub fn last_cause(&self) -> &Diagnostic {
        self.cause(self.last())
    }

    /// For the last cause that has come up, any name may be missing from the module.
    pub fn mark_incomplete(&mut self, module: DefId) {
        let cause = self.last();
        self.extras(module).incomplete.get_or_insert(cause);
    }

    /// For the last cause that has come up, this name is missing from the module.
    pub fn mark_failed(&mut self, module: DefId, name: Name) {
        let cause = self.last();
        self.extras(module).failed.insert(name, cause);
    }
}

impl Front<'_> {
    /// Makes a module for the items of the block at hand, and enters it.
    pub(crate) fn open_block_module(&mut self, span: Span) {
        let kind = DefKind::Module(Module { is_block: true, ..Module::default() });
        let module = self.add_def(Name::default(), kind, self.body.owner, self.private(), span);
        self.modules.extras(module).block =
            Some(Block { outer: self.scope.module, opened: self.lexical.tick() });
        self.scope.module = module;
    }

    /// The nearest module that is not a block.
    pub(crate) fn named_module(&self, from: DefId) -> DefId {
        let is_named =
            |&def: &DefId| matches!(&self.program.def(def).kind, DefKind::Module(module) if !module.is_block);
        self.program.ancestors(from).find(is_named).unwrap_or(from)
    }

    pub(crate) fn private(&self) -> Visibility {
        Visibility::Within(self.named_module(self.scope.module))
    }

    /// The path of a module or an item, from its crate's name on.
    pub(crate) fn module_path(&self, def: DefId) -> String {
        self.program.path(def).join("::")
    }

    pub(crate) fn narrower(&self, first: Visibility, second: Visibility) -> Visibility {
        match first {
            Visibility::Within(module) if self.program.is_visible(second, module) => first,
            _ => second,
        }
    }

    pub(crate) fn declared_in(&self, module: DefId, name: &str, namespace: Namespace) -> Option<Binding> {
        let def = self.program.def(module);
        let public = |def| Binding { def, visibility: Visibility::Public };
        let is_in_namespace = |&member: &DefId| match (&self.program.def(member).kind, namespace) {
            (DefKind::Variant(variant), Namespace::Value) => variant.shape != Shape::Named,
            (DefKind::Variant(_) | DefKind::AssocType, _) => namespace == Namespace::Type,
            _ => namespace == Namespace::Value,
        };
        match &def.kind {
            DefKind::Module(module) => table(module, namespace).get(name).copied(),
            DefKind::Adt(adt) if self.program.has_source(module) && adt.is_enum => {
                self.collector.variant(module, name).filter(is_in_namespace).map(public)
            }
            DefKind::Adt(adt) => {
                let variant =
                    adt.variants.iter().copied().find(|&variant| self.program.def(variant).name == name);
                variant.filter(is_in_namespace).map(public)
            }
            _ => def
                .items()
                .iter()
                .filter(|(item, _)| item == name)
                .map(|&(_, item)| item)
                .find(is_in_namespace)
                .map(public),
        }
    }

    /// Whether the module has a type or a module of this name, or an import that may bring one.
    pub(crate) fn is_named_in(&self, module: DefId, name: &Name) -> bool {
        self.declared_in(module, name, Namespace::Type).is_some()
            || self.modules.extras.get(&module).is_some_and(|extras| extras.pending.contains_key(name))
    }

    /// Gives a name its meaning in a module. Returns where it was declared before, if it was.
    pub(super) fn bind(
        &mut self,
        module: DefId,
        namespace: Namespace,
        name: Name,
        binding: Binding,
        span: Span,
    ) -> Option<Span> {
        let DefKind::Module(tables) = &mut self.program.def_mut(module).kind else { return None };
        let table = match namespace {
            Namespace::Value => &mut tables.values,
            Namespace::Macro => &mut tables.macros,
            _ => &mut tables.types,
        };
        table.entry(name.clone()).or_insert(binding);
        let key = (module, namespace, name);
        let earlier = self.modules.declared_at.get(&key).copied();
        self.modules.declared_at.entry(key).or_insert(span);
        earlier
    }

    pub(crate) fn declare_item(
        &mut self,
        module: DefId,
        namespace: Namespace,
        name: &Name,
        binding: Binding,
        span: Span,
    ) {
        if let Some(earlier) = self.bind(module, namespace, name.clone(), binding, span) {
            self.report_duplicate("E0428", name, earlier, span);
        }
    }

    pub(crate) fn report_duplicate(&mut self, code: &'static str, name: &str, one: Span, other: Span) {
        let (first, second) = if one.start <= other.start { (one, other) } else { (other, one) };
        let error = Diagnostic::error(code, second, format!("the name `{name}` is defined multiple times"));
        self.report(error.label(first, "first defined here"));
    }

    /// Looks for a name in a module, an enum or a trait.
    pub(crate) fn find_in(&mut self, module: DefId, name: &Name, namespace: Namespace) -> Found {
        self.find_avoiding(module, name, namespace, &mut Vec::new())
    }

    /// `searched` holds the modules whose globs have been followed, since globs may form a cycle.
    fn find_avoiding(
        &mut self,
        module: DefId,
        name: &Name,
        namespace: Namespace,
        searched: &mut Vec<DefId>,
    ) -> Found {
        if let Some(binding) = self.declared_in(module, name, namespace) {
            return Found::Binding(binding);
        }
        let Some(extras) = self.modules.extras.get(&module) else {
            return self.left_out_of_image(module, name);
        };
        if let Some(&cause) = extras.failed.get(name) {
            return Found::Unknowable(cause);
        }
        let mut outcome = extras.incomplete.map_or(Found::Nothing, Found::Unknowable);
        let globs = extras.globs.len();
        for import in extras.pending.get(name).cloned().unwrap_or_default() {
            if let Some(binding) = self.import_target(import, namespace) {
                return Found::Binding(binding);
            }
            outcome = self.modules.imports[import].cause.map_or(outcome, Found::Unknowable);
        }
        if globs == 0
            || searched.contains(&module)
            || searched.len() > mutarium_ir::limits::IMPORT_DEPTH as usize * 8
        {
            return outcome;
        }
        searched.push(module);
        for index in 0..globs {
            let glob = self.modules.extras[&module].globs[index];
            let Some(source) = self.import_target(glob, Namespace::Type) else {
                if let (Found::Nothing, Some(cause)) = (outcome, self.modules.imports[glob].cause) {
                    outcome = Found::Unknowable(cause);
                }
                continue;
            };
            let found = match self.find_avoiding(source.def, name, namespace, searched) {
                Found::Binding(binding) if !self.program.is_visible(binding.visibility, module) => continue,
                Found::Binding(binding) => {
                    let visibility = self.narrower(self.modules.imports[glob].visibility, binding.visibility);
                    Found::Binding(Binding { visibility, ..binding })
                }
                other => other,
            };
            outcome = match (outcome, found) {
                (Found::Binding(first), Found::Binding(second)) if first.def != second.def => {
                    Found::Ambiguous
                }
                (Found::Binding(first), Found::Binding(second)) => {
                    let is_first_narrower =
                        self.narrower(first.visibility, second.visibility) == first.visibility;
                    Found::Binding(if is_first_narrower { second } else { first })
                }
                (Found::Binding(_) | Found::Ambiguous, _) | (_, Found::Nothing) => outcome,
                _ => found,
            };
        }
        outcome
    }

    fn left_out_of_image(&mut self, module: DefId, name: &Name) -> Found {
        let DefKind::Module(Module { left_out, .. }) = &self.program.def(module).kind else {
            return Found::Nothing;
        };
        let Some((_, reason)) = left_out.iter().find(|(lacked, _)| lacked == name || lacked.is_empty())
        else {
            return Found::Nothing;
        };
        let message = format!("`{}::{name}` is left out: {reason}", self.module_path(module));
        Found::Unknowable(self.modules.add_cause(Diagnostic::unsupported(Span::default(), message)))
    }

    /// The module and all that its globs lead to.
    pub(super) fn glob_sources(&mut self, module: DefId) -> Vec<DefId> {
        let mut sources = vec![module];
        let mut next = 0;
        while let Some(&source) = sources.get(next) {
            for glob in
                self.modules.extras.get(&source).map(|extras| extras.globs.clone()).unwrap_or_default()
            {
                let target = self.import_target(glob, Namespace::Type).map(|target| target.def);
                sources.extend(target.filter(|target| !sources.contains(target)));
            }
            next += 1;
        }
        sources
    }

    /// Every name that the module may have, its globs included. `find_in` tells whether the module really has a name.
    pub(super) fn candidate_names(&mut self, module: DefId, namespace: Namespace) -> Vec<Name> {
        let mut names = Vec::new();
        for source in self.glob_sources(module) {
            let def = self.program.def(source);
            match &def.kind {
                DefKind::Module(module) => names.extend(table(module, namespace).keys().cloned()),
                DefKind::Adt(adt) => {
                    names.extend(adt.variants.iter().map(|&variant| self.program.def(variant).name.clone()))
                }
                _ => names.extend(def.items().iter().map(|(name, _)| name.clone())),
            }
        }
        names
    }
}
