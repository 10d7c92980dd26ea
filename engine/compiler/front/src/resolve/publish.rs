//! What later stages need from name resolution: the traits in scope, and the library's names and lang items.

use super::{Found, Namespace};
use crate::Front;
use mutarium_ir::{DefId, DefKind, Lang, Name, Span};
use std::rc::Rc;

impl Front<'_> {
    fn own_modules(&self) -> Vec<DefId> {
        self.program
            .own_defs()
            .filter(|&def| matches!(self.program.def(def).kind, DefKind::Module(_)))
            .collect()
    }

    /// Turns the library's glob imports into plain bindings, since its image has no globs, and finds the lang items.
    /// Returns false if a lang item is missing.
    pub(crate) fn publish_library(&mut self) -> bool {
        for module in self.own_modules() {
            for namespace in Namespace::OF_ITEMS {
                for name in self.candidate_names(module, namespace) {
                    if let Found::Binding(binding) = self.find_in(module, &name, namespace) {
                        self.bind(module, namespace, name, binding, Span::default());
                    }
                }
            }
        }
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
        let mut def = self.program.library_root();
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
        for source in self.glob_sources(module) {
            let unnamed = self.modules.extras.get(&source).into_iter().flat_map(|extras| &extras.unnamed);
            defs.extend(
                unnamed
                    .filter(|binding| self.program.is_visible(binding.visibility, module))
                    .map(|binding| binding.def),
            );
        }
        defs.retain(|&def| self.program.is_trait(def));
        defs
    }

    pub(crate) fn record_traits_in_scope(&mut self) {
        let sorted = |mut traits: Vec<DefId>| {
            traits.sort();
            traits.dedup();
            Rc::<[DefId]>::from(traits)
        };
        let prelude = sorted(self.traits_named_in(self.program.lang(Lang::Prelude)));
        // Paths from the library's macros and from desugarings are looked up from the library's root.
        self.program.hir.traits_in_scope.insert(self.program.library_root(), prelude.clone());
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
