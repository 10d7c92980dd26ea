//! `use` declarations. Each is resolved when a lookup first needs it, so their order does not matter.

use super::{Cause, Expected, Failure, Namespace, Route};
use crate::tokens::{Mark, Word};
use crate::{Front, Scope};
use mutarium_ir::def::{Binding, Visibility};
use mutarium_ir::hir::Resolution;
use mutarium_ir::{DefId, DefKind, Diagnostic, Edition, Name, limits};
use syn::UseTree;

index_vec::define_index_type! { pub struct ImportId = u32; }

pub(super) struct Import {
    scope: Scope,
    route: Route,
    /// The name that the import declares. `None` for a glob.
    name: Option<Word>,
    /// `use a::{self}` brings no value or macro called `a`.
    is_module_only: bool,
    pub visibility: Visibility,
    /// What the import brings in each namespace.
    targets: [Target; 3],
    /// Why it brings nothing, if it leads to something that is left out.
    pub cause: Option<Cause>,
}

#[derive(Clone, Copy)]
enum Target {
    Untried,
    Resolving,
    FailedIn(u32),
    Failed,
    Resolved(Binding),
}

impl Front<'_> {
    pub(crate) fn add_imports(
        &mut self,
        tree: &UseTree,
        prefix: &Route,
        visibility: Visibility,
        added: &mut Vec<ImportId>,
    ) {
        let mut route = prefix.clone();
        let (last, name) = match tree {
            UseTree::Path(step) => {
                route.words.push(self.tokens.word(&step.ident));
                if let UseTree::Name(syn::UseName { ident }) | UseTree::Rename(syn::UseRename { ident, .. }) =
                    &*step.tree
                    && ident == "self"
                {
                    self.error(
                        "E0429",
                        self.tokens.span(ident.span()),
                        "`self` imports are only allowed within a `{ }` list",
                    );
                }
                return self.add_imports(&step.tree, &route, visibility, added);
            }
            // Even an import of nothing must name a module.
            UseTree::Group(group) if group.items.is_empty() && !route.words.is_empty() => {
                let word = Word {
                    name: Name::new_static("self"),
                    span: self.tokens.span(group.brace_token.span.join()),
                    mark: Mark::default(),
                    home: None,
                };
                (Some(word.clone()), Some(Word { name: Name::new_static("_"), ..word }))
            }
            UseTree::Group(group) => {
                return group.items.iter().for_each(|tree| self.add_imports(tree, prefix, visibility, added));
            }
            UseTree::Glob(glob) if route.words.is_empty() => {
                return self.error(
                    "E0432",
                    self.tokens.span(glob.star_token.span),
                    "cannot glob-import all crates",
                );
            }
            UseTree::Glob(_) => (None, None),
            UseTree::Name(name) => (Some(self.tokens.word(&name.ident)), Some(self.tokens.word(&name.ident))),
            UseTree::Rename(rename) => {
                (Some(self.tokens.word(&rename.ident)), Some(self.tokens.word(&rename.rename)))
            }
        };
        let is_module_only = last.as_ref().is_none_or(|last| last.name == "self");
        route.words.extend(last.filter(|_| !is_module_only || prefix.words.is_empty()));
        let name = name.map(|name| match (name.name.as_str(), route.words.last()) {
            ("self", Some(module)) => Word { name: module.name.clone(), ..name },
            _ => name,
        });
        if let Some(name) =
            name.as_ref().filter(|name| matches!(name.name.as_str(), "self" | "super" | "crate"))
        {
            return self
                .unnumbered(name.span, format!("this import needs a name, as in `{} as name`", name.name));
        }
        self.root_if_2015(&mut route);
        let import = self.modules.imports.next_idx();
        let extras = self.modules.extras(self.scope.module);
        match &name {
            Some(name) => extras.pending.entry(name.name.clone()).or_default().push(import),
            None => extras.globs.push(import),
        }
        let targets = [Target::Untried; 3];
        self.modules.imports.push(Import {
            scope: self.scope,
            route,
            name,
            is_module_only,
            visibility,
            targets,
            cause: None,
        });
        added.push(import);
    }

    /// Acts as a private glob import of the module.
    pub(crate) fn import_all_of(&mut self, module: DefId) {
        let source = Target::Resolved(Binding { def: module, visibility: Visibility::Public });
        let import = self.modules.imports.push(Import {
            scope: self.scope,
            route: Route::default(),
            name: None,
            is_module_only: true,
            visibility: self.private(),
            targets: [source, Target::Failed, Target::Failed],
            cause: None,
        });
        self.modules.extras(self.scope.module).globs.push(import);
    }

    /// What an import brings in one namespace, or for a glob its module or enum.
    pub(super) fn import_target(&mut self, id: ImportId, namespace: Namespace) -> Option<Binding> {
        self.modules.query += u32::from(self.modules.import_depth == 0);
        let import = &mut self.modules.imports[id];
        match import.targets[namespace as usize] {
            Target::Resolved(binding) => return Some(binding),
            Target::Resolving | Target::Failed => return None,
            Target::FailedIn(query) if query == self.modules.query => return None,
            _ if self.has_given_up || (import.is_module_only && namespace != Namespace::Type) => return None,
            Target::Untried | Target::FailedIn(_) => {}
        }
        let (visibility, is_glob) = (import.visibility, import.name.is_none());
        let def =
            self.follow_import(id, namespace).ok().filter(|&(def, _)| !is_glob || self.holds_names(def));
        let binding = def.map(|(def, source)| Binding { def, visibility: self.narrower(visibility, source) });
        self.modules.imports[id].targets[namespace as usize] =
            binding.map_or(Target::FailedIn(self.modules.query), Target::Resolved);
        binding
    }

    fn holds_names(&self, def: DefId) -> bool {
        match &self.program.def(def).kind {
            DefKind::Adt(adt) => adt.is_enum,
            kind => matches!(kind, DefKind::Module(_)),
        }
    }

    /// The imported definition, and its visibility in the module that it is imported from.
    fn follow_import(&mut self, id: ImportId, namespace: Namespace) -> Result<(DefId, Visibility), Failure> {
        let import = &mut self.modules.imports[id];
        let (route, scope) = (import.route.clone(), import.scope);
        if self.modules.import_depth >= limits::IMPORT_DEPTH {
            let message = format!("more than {} imports lead to each other", limits::IMPORT_DEPTH);
            self.give_up(Diagnostic::unsupported(route.words[0].span, message));
            return Err(Failure::Reported(self.modules.last()));
        }
        // No import can lead to itself, in any namespace.
        let targets = std::mem::replace(&mut import.targets, [Target::Resolving; 3]);
        let outer = std::mem::replace(&mut self.scope, scope);
        self.modules.import_depth += 1;
        let followed = match self.follow_among_items(&route, namespace) {
            Ok((Resolution::Def(def), used)) if used == route.words.len() => {
                Ok((def, self.source_visibility(&route, def, namespace)))
            }
            Ok((Resolution::Def(def), used)) if self.holds_names(def) => {
                Err(Failure::Missing(used, Some(def)))
            }
            Ok(_)
                if let [word] = &route.words[..]
                    && super::primitive(&word.name).is_some() =>
            {
                let alias = self.library_item(["primitive", word.name.as_str()], word.span);
                alias.map(|def| (def, Visibility::Public)).ok_or(Failure::NotAModule(0))
            }
            Ok((_, used)) => Err(Failure::NotAModule(used - 1)),
            Err(failure) => Err(failure),
        };
        self.modules.import_depth -= 1;
        self.scope = outer;
        self.modules.imports[id].targets = targets;
        if let Err(Failure::Reported(cause)) = followed {
            self.modules.imports[id].cause = Some(cause);
        }
        followed
    }

    /// In edition 2015, the path of an import or a visibility starts at the root.
    pub(crate) fn root_if_2015(&self, route: &mut Route) {
        route.is_global |= route.words.first().is_some_and(|first| {
            self.edition(first.mark) == Edition::E2015
                && !matches!(first.name.as_str(), "self" | "super" | "crate")
        });
    }

    fn source_visibility(&mut self, route: &Route, def: DefId, namespace: Namespace) -> Visibility {
        let (last, prefix) = route.words.split_last().expect("a route has a word");
        let prefix = Route { is_global: route.is_global, words: prefix.to_vec() };
        let found = if prefix.words.is_empty() && prefix.is_global {
            self.find_in(self.root(), &last.name, namespace)
        } else if prefix.words.is_empty() {
            self.find_in_scope(last, namespace, 0)
        } else if let Ok((Resolution::Def(module), _)) = self.follow_among_items(&prefix, Namespace::Type) {
            self.find_in(module, &last.name, namespace)
        } else {
            super::Found::Nothing
        };
        match found {
            super::Found::Binding(binding) => binding.visibility,
            _ => self.program.def(def).visibility,
        }
    }

    /// Turns imports into bindings, once nothing more can be declared, and reports those that name nothing.
    pub(crate) fn settle_imports(&mut self, imports: &[ImportId]) {
        // All imports are resolved before any is reported. An import that failed only because it was asked for in a
        // cycle then succeeds below.
        for &id in imports {
            self.import_target(id, Namespace::Type);
        }
        let mut imported = rustc_hash::FxHashSet::default();
        for &id in imports {
            let targets = Namespace::OF_ITEMS.map(|namespace| self.import_target(id, namespace));
            if targets.iter().all(Option::is_none) {
                self.report_import(id);
            }
            let import = &mut self.modules.imports[id];
            import.targets = targets.map(|target| target.map_or(Target::Failed, Target::Resolved));
            let (module, visibility) = (import.scope.module, import.visibility);
            let Some(name) = import.name.clone() else { continue };
            if let Some(binding) = targets.iter().flatten().next() {
                self.check_importable(binding.def, &name);
                // The library passes on its `#[internal]` items, which stay internal.
                if targets.iter().flatten().all(|binding| binding.visibility != visibility)
                    && !self.is_in_std()
                {
                    let code = if targets[0].is_some() { "E0365" } else { "E0364" };
                    self.error(
                        code,
                        name.span,
                        format!(
                            "`{}` cannot be re-exported here: the item is less visible than this `use`",
                            name.name
                        ),
                    );
                }
            }
            for (namespace, binding) in Namespace::OF_ITEMS.into_iter().zip(targets) {
                let Some(binding) = binding else { continue };
                if name.name == "_" {
                    self.modules.extras(module).unnamed.push(binding);
                } else if let Some(earlier) =
                    self.bind(module, namespace, name.name.clone(), binding, name.span)
                {
                    let code = if imported.contains(&(module, name.name.clone(), namespace)) {
                        "E0252"
                    } else {
                        "E0255"
                    };
                    self.report_duplicate(code, &name.name, earlier, name.span);
                } else {
                    imported.insert((module, name.name.clone(), namespace));
                }
            }
        }
        for &id in imports {
            let module = self.modules.imports[id].scope.module;
            self.modules.extras(module).pending = Default::default();
        }
    }

    fn check_importable(&mut self, def: DefId, name: &Word) {
        if self.program.is_trait(self.program.parent(def)) {
            self.unstable(name.span, "imports of a trait's items");
        }
    }

    fn report_import(&mut self, id: ImportId) {
        let import = &self.modules.imports[id];
        let (route, scope, name) = (import.route.clone(), import.scope, import.name.clone());
        let namespaces = if import.is_module_only { &Namespace::OF_ITEMS[..1] } else { &Namespace::OF_ITEMS };
        let failures = namespaces.iter().filter_map(|&namespace| self.follow_import(id, namespace).err());
        let failure = failures.min_by_key(|failure| matches!(failure, Failure::Missing(..)));
        let outer = std::mem::replace(&mut self.scope, scope);
        self.report_failure(
            &route,
            failure.unwrap_or(Failure::NotAModule(route.words.len() - 1)),
            Expected::Import,
        );
        self.scope = outer;
        match name {
            Some(name) => self.modules.mark_failed(scope.module, name.name),
            None => self.modules.mark_incomplete(scope.module),
        }
    }

    /// Whether the name may be an attribute macro: of a dependency, or from an import that is yet to fail.
    pub(crate) fn is_unknown_import(&self, name: &Name) -> bool {
        let extras = self.modules.extras.get(&self.scope.module);
        !self.plan().dependencies.is_empty()
            || extras
                .is_some_and(|extras| extras.pending.contains_key(name) || extras.failed.contains_key(name))
    }
}
