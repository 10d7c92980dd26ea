//! What later stages need from name resolution: the traits in scope, the names of an image, and the lang items.

use super::{Found, Namespace};
use crate::Front;
use crate::syntax::is_listed;
use mutarium_ir::def::Binding;
use mutarium_ir::{CrateId, DefId, DefKind, Edition, Lang, Name, Span};
use std::rc::Rc;

const PRELUDE_SINCE_2021: &str = "TryFrom TryInto FromIterator";

impl Front<'_> {
    fn own_modules(&self) -> Vec<DefId> {
        let defs = self.program.defs_of(self.reading.id);
        defs.filter(|&def| matches!(self.program.def(def).kind, DefKind::Module(_))).collect()
    }

    /// Writes into each module all that another crate can find there, since an image has no imports.
    pub(crate) fn publish_names(&mut self) {
        for module in self.own_modules() {
            for namespace in Namespace::OF_ITEMS {
                for name in self.candidate_names(module, namespace) {
                    if let Found::Binding(binding) = self.find_in(module, &name, namespace) {
                        self.bind(module, namespace, name, binding, Span::default());
                    }
                }
            }
            // No code can spell these names.
            for (number, binding) in self.unnamed_imports(module).into_iter().enumerate() {
                self.bind(module, Namespace::Type, format!("_ {number}").into(), binding, Span::default());
            }
            let left_out = self.left_out_names(module);
            if let DefKind::Module(tables) = &mut self.program.def_mut(module).kind {
                tables.left_out = left_out;
            }
        }
    }

    /// Named ones first, in a fixed order.
    fn left_out_names(&mut self, module: DefId) -> Vec<(Name, String)> {
        let mut names = Vec::new();
        for source in self.glob_sources(module) {
            if let DefKind::Module(tables) = &self.program.def(source).kind {
                names.extend(tables.left_out.iter().cloned());
            }
            let Some(extras) = self.modules.extras.get(&source) else { continue };
            let failed = extras.failed.iter().map(|(name, &cause)| (name.clone(), cause));
            let causes = failed.chain(extras.incomplete.map(|cause| (Name::default(), cause)));
            names.extend(causes.map(|(name, cause)| (name, self.modules.cause(cause).as_reason())));
        }
        names.sort_by(|one, other| other.cmp(one));
        names
    }

    /// What `use Trait as _` brings, in the module or through its globs.
    fn unnamed_imports(&mut self, module: DefId) -> Vec<Binding> {
        let sources = self.glob_sources(module);
        let all =
            sources.iter().filter_map(|source| self.modules.extras.get(source)).flat_map(|it| &it.unnamed);
        all.copied().filter(|binding| self.program.is_visible(binding.visibility, module)).collect()
    }

    /// Returns false if one is missing.
    pub(crate) fn find_lang_items(&mut self) -> bool {
        let mut items = Vec::new();
        for item in Lang::ALL {
            items.extend(self.library_item(item.path().split("::"), Span::default()));
        }
        self.program.lang_items = items;
        self.program.lang_items.len() == Lang::ALL.len()
    }

    /// Something that the compiler needs of the library, by its path from the root.
    pub(crate) fn library_item<'p>(
        &mut self,
        path: impl IntoIterator<Item = &'p str>,
        span: Span,
    ) -> Option<DefId> {
        let mut def = CrateId::STD.root();
        for name in path {
            let found =
                Namespace::OF_ITEMS.into_iter().find_map(|namespace| self.declared_in(def, name, namespace));
            let Some(binding) = found else {
                self.unnumbered(span, format!("the library lacks `{}::{name}`", self.module_path(def)));
                return None;
            };
            def = binding.def;
        }
        Some(def)
    }

    fn traits_named_in(&mut self, module: DefId) -> Vec<DefId> {
        let names: Vec<Name> = self.candidate_names(module, Namespace::Type);
        let mut defs = Vec::new();
        for name in names {
            if let Found::Binding(binding) = self.find_in(module, &name, Namespace::Type) {
                defs.push(binding.def);
            }
        }
        defs.extend(self.unnamed_imports(module).iter().map(|binding| binding.def));
        defs.retain(|&def| self.program.is_trait(def));
        defs
    }

    pub(crate) fn record_traits_in_scope(&mut self) {
        let sorted = |mut traits: Vec<DefId>| {
            traits.sort_unstable();
            traits.dedup();
            Rc::<[DefId]>::from(traits)
        };
        let mut prelude = self.traits_named_in(self.program.lang(Lang::Prelude));
        // Paths from the library's macros and from desugarings are looked up from the library's root.
        self.program.hir.traits_in_scope.insert(CrateId::STD.root(), sorted(prelude.clone()));
        if self.plan().edition < Edition::E2021 {
            prelude.retain(|&def| !is_listed(PRELUDE_SINCE_2021, &self.program.def(def).name));
        }
        if self.plan().edition >= Edition::E2024 {
            prelude.extend(self.traits_named_in(self.program.lang(Lang::Prelude2024)));
        }
        let prelude = sorted(prelude);
        for module in self.own_modules() {
            let mut traits = self.traits_named_in(module);
            let outer = self
                .modules
                .block(module)
                .and_then(|block| self.program.hir.traits_in_scope.get(&block.outer));
            let outer = outer.unwrap_or(&prelude).clone();
            traits.extend(if traits.is_empty() { &[][..] } else { &outer });
            self.program
                .hir
                .traits_in_scope
                .insert(module, if traits.is_empty() { outer } else { sorted(traits) });
        }
    }
}
