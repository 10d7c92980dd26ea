//! Notes the names that could stand at an editor's cursor.

use super::Namespace;
use crate::Front;
use mutarium_ir::DefId;
use mutarium_ir::cursor::{Meaning, Offer};

impl Front<'_> {
    /// Those inside `container`, or else those in scope. Any of them may start a longer path, so each namespace counts.
    pub(super) fn offer_names(&mut self, container: Option<DefId>) {
        let mut offers = Vec::new();
        for namespace in Namespace::OF_ITEMS {
            let unknown = match namespace {
                Namespace::Value => Meaning::Local,
                Namespace::Macro => Meaning::Macro,
                _ => Meaning::Type,
            };
            if container.is_none() {
                let others = self.other_names_in_scope(namespace).into_iter().rev();
                offers.extend(others.map(|name| Offer { name, meaning: unknown.clone() }));
            }
            for module in
                container.map_or_else(|| self.modules_in_scope(namespace), |container| vec![container])
            {
                for name in self.candidate_names(module, namespace) {
                    let sources = self.glob_sources(module);
                    let binding =
                        sources.into_iter().find_map(|source| self.declared_in(source, &name, namespace));
                    match binding {
                        Some(binding) if !self.program.is_visible(binding.visibility, self.scope.module) => {}
                        Some(binding) => offers.push(Offer { name, meaning: Meaning::Def(binding.def) }),
                        None => offers.push(Offer { name, meaning: Meaning::Type }),
                    }
                }
            }
        }
        self.program.offers.borrow_mut().extend(offers);
    }
}
