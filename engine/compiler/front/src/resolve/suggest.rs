//! Guesses what an unknown name was meant to be: a similar name, a member of `self`, or a missing `use`.

use super::Namespace;
use super::modules::table;
use crate::{Front, slips};
use mutarium_ir::def::{Binding, Visibility};
use mutarium_ir::{CrateId, DefId, DefKind, Diagnostic, Name};

const PRIMITIVES: &str = "bool char f32 f64 i8 i16 i32 i64 i128 isize str u8 u16 u32 u64 u128 usize";

const TYPES_ELSEWHERE: [(&str, &str); 8] = [
    ("int", "i32"),
    ("long", "i64"),
    ("float", "f32"),
    ("double", "f64"),
    ("boolean", "bool"),
    ("byte", "u8"),
    ("string", "String"),
    ("void", "()"),
];

pub fn suggest_similar<'n>(
    error: Diagnostic,
    name: &str,
    candidates: impl Iterator<Item = &'n str>,
) -> Diagnostic {
    // Any name of one letter is one edit away from any other.
    let limit = if name.len() == 1 { 0 } else { name.len().max(3) / 3 };
    error.suggest(name, limit, &candidates.collect::<Vec<_>>())
}

impl Front<'_> {
    pub(super) fn with_help(
        &mut self,
        error: Diagnostic,
        name: &Name,
        container: Option<DefId>,
        namespace: Namespace,
    ) -> Diagnostic {
        let mut names = Vec::new();
        if let Some(container) = container {
            for namespace in Namespace::OF_ITEMS {
                names.extend(self.candidate_names(container, namespace));
            }
            return suggest_similar(error, name, names.iter().map(Name::as_str));
        }
        // `null` is the name of a function of `std::ptr` too, which is rarely what was meant.
        let foreign = match namespace {
            Namespace::Value => slips::from_elsewhere(name),
            Namespace::Type => TYPES_ELSEWHERE.iter().find(|(other, _)| name == other).map(|(_, rust)| *rust),
            _ => None,
        };
        if let Some(meant) = self.member_named(name, namespace).as_deref().or(foreign) {
            return error.did_you_mean(name, meant);
        } else if let Some(path) = self.path_to(name, namespace) {
            return error
                .help(format!("add `use {path};`"))
                .fix(self.program.import_fix(self.scope.module, path));
        }
        for module in self.modules_in_scope(namespace) {
            names.extend(self.candidate_names(module, namespace));
        }
        names.extend(self.other_names_in_scope(namespace));
        let error = suggest_similar(error, name, names.iter().map(Name::as_str));
        match slips::near_keyword(name).filter(|_| error.help.is_none() && namespace != Namespace::Macro) {
            Some(keyword) => error.did_you_mean(name, keyword),
            None => error,
        }
    }

    pub(super) fn modules_in_scope(&mut self, namespace: Namespace) -> Vec<DefId> {
        let exported_macros = (namespace == Namespace::Macro).then(|| CrateId::STD.root());
        self.enclosing_modules().into_iter().chain(self.prelude()).chain(exported_macros).collect()
    }

    /// Those that no module declares.
    pub(super) fn other_names_in_scope(&self, namespace: Namespace) -> Vec<Name> {
        let mut names: Vec<Name> = self.lexical.names(namespace).cloned().collect();
        match namespace {
            Namespace::Macro => {
                names.extend(self.macros.in_textual_scope(self.scope.macros).map(|(name, _)| name.clone()))
            }
            Namespace::Type => names.extend(PRIMITIVES.split(' ').map(Name::new)),
            _ => {}
        }
        names
    }

    /// For a field or an associated item that was named without `self.` or `Self::`.
    fn member_named(&self, name: &Name, namespace: Namespace) -> Option<String> {
        let owner = self.program.def(self.program.parent(self.item.def));
        if let Some(member) = owner.item(name).filter(|_| namespace != Namespace::Macro) {
            let is_method =
                matches!(self.program.def(member).kind, DefKind::Function(function) if function.has_self);
            return Some(format!("{}{name}", if is_method { "self." } else { "Self::" }));
        }
        let adt = self.program.adt(self.item.self_adt.filter(|_| namespace == Namespace::Value)?);
        let has_field = !adt.is_enum
            && self.program.variant(adt.variants[0]).fields.iter().any(|field| field.name == *name);
        has_field.then(|| format!("self.{name}"))
    }

    /// Searches the crate and then the library, breadth first, for the shortest path to an item with this name.
    fn path_to(&mut self, name: &Name, namespace: Namespace) -> Option<String> {
        for (root, prefix) in [(self.root(), "crate"), (CrateId::STD.root(), "std")] {
            let (mut queue, mut done) = (vec![(root, prefix.to_string())], 0);
            let mut seen = rustc_hash::FxHashSet::default();
            while let Some((module, path)) = queue.get(done).cloned() {
                done += 1;
                let is_visible =
                    |visibility: Visibility| self.program.is_visible(visibility, self.scope.module);
                if self
                    .declared_in(module, name, namespace)
                    .is_some_and(|binding| is_visible(binding.visibility))
                {
                    return Some(format!("{path}::{name}"));
                }
                let DefKind::Module(tables) = &self.program.def(module).kind else { continue };
                let is_searched = |binding: &Binding| {
                    let is_std = binding.def.is_std();
                    is_visible(binding.visibility)
                        && match &self.program.def(binding.def).kind {
                            DefKind::Adt(adt) => adt.is_enum && !is_std,
                            kind => matches!(kind, DefKind::Module(_)) && is_std == root.is_std(),
                        }
                };
                let children =
                    table(tables, Namespace::Type).iter().filter(|(_, binding)| is_searched(binding));
                let mut children: Vec<_> = children.collect();
                children.sort_by_key(|(name, _)| *name);
                for (child, binding) in children {
                    if seen.insert(binding.def) {
                        queue.push((binding.def, format!("{path}::{child}")));
                    }
                }
            }
        }
        None
    }
}
