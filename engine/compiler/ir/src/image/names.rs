//! Leaves out of a definition the name that its parent lists it under, and the imports that no other crate can see.

use super::Library;
use crate::def::{Binding, Visibility};
use crate::{Def, DefId, DefKind, Name, Program};
use rustc_hash::FxHashMap;
use serde::{Serialize, Serializer};

/// The name under which `parent` lists the definition. Of several names, the first in order.
fn listed_name(parent: &Def, def: DefId) -> Option<&Name> {
    let DefKind::Module(module) = &parent.kind else {
        return parent.items().iter().find(|(_, item)| *item == def).map(|(name, _)| name);
    };
    let bindings = module.types.iter().chain(&module.values).chain(&module.macros);
    bindings.filter(|(_, binding)| binding.def == def).map(|(name, _)| name).min()
}

pub fn shrink(program: &Program, id: DefId) -> Def {
    let mut def = program.def(id).clone();
    if let DefKind::Module(module) = &mut def.kind {
        let is_needed = |binding: &Binding| match binding.visibility {
            Visibility::Public => true,
            Visibility::Within(scope) => scope == id.krate().root() || program.parent(binding.def) == id,
        };
        for bindings in [&mut module.types, &mut module.values, &mut module.macros] {
            bindings.retain(|_, binding| is_needed(binding));
        }
    }
    if def.parent.is_some_and(|parent| listed_name(program.def(parent), id) == Some(&def.name)) {
        def.name = Name::default();
    }
    def
}

pub fn restore(library: &Library, id: DefId, def: &mut Def) {
    if def.name.is_empty()
        && !matches!(def.kind, DefKind::Impl { .. })
        && let Some(name) = def.parent.and_then(|parent| listed_name(library.def(parent), id))
    {
        def.name = name.clone();
    }
}

/// Writes a module's bindings in the order of their definitions, which compresses better than that of a hash.
pub fn in_order<S: Serializer>(
    bindings: &FxHashMap<Name, Binding>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let mut bindings: Vec<_> = bindings.iter().collect();
    bindings.sort_by_key(|&(name, binding)| (binding.def, name));
    bindings.serialize(serializer)
}
