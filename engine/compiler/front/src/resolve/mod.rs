//! Finds what a path names, as far as names alone can tell.

mod explain;
mod imports;
mod lexical;
mod modules;
mod offers;
mod outside;
mod publish;
mod suggest;

pub use explain::Expected;
pub use imports::ImportId;
pub use lexical::{Lexical, Meaning};
pub use modules::{Cause, Modules};
pub use suggest::suggest_similar;

use crate::Front;
use crate::tokens::Word;
use mutarium_ir::def::{Binding, Visibility};
use mutarium_ir::hir::{Primitive, Resolution};
use mutarium_ir::{CrateId, DefId, DefKind, Edition, FloatTy, IntTy, Lang};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Namespace {
    Type,
    Value,
    Macro,
    Lifetime,
    Label,
}

impl Namespace {
    pub const OF_ITEMS: [Namespace; 3] = [Namespace::Type, Namespace::Value, Namespace::Macro];
}

/// The names of a path, without its generic arguments.
#[derive(Clone, Debug, Default)]
pub struct Route {
    pub is_global: bool,
    pub words: Vec<Word>,
}

/// Why a path names nothing. Each number is the position of the word at fault.
#[derive(Clone, Copy, Debug)]
pub enum Failure {
    /// The name is missing, from this module, enum or trait if there is one.
    Missing(usize, Option<DefId>),
    Private(usize, DefId),
    Ambiguous(usize),
    NotAModule(usize),
    MisplacedKeyword(usize),
    AboveRoot(usize),
    /// The name may come from an import or a macro call whose error has been reported.
    Reported(Cause),
}

/// The outcome of looking for one name in one place.
#[derive(Clone, Copy, Debug)]
pub enum Found {
    Binding(Binding),
    Ambiguous,
    Unknowable(Cause),
    Nothing,
}

/// What the start of a path names, and how many words that start has. The remaining words depend on types.
pub type Followed = Result<(Resolution, usize), Failure>;

pub fn primitive(name: &str) -> Option<Primitive> {
    Some(match name {
        "bool" => Primitive::Bool,
        "char" => Primitive::Char,
        "str" => Primitive::Str,
        "f32" => Primitive::Float(FloatTy::F32),
        "f64" => Primitive::Float(FloatTy::F64),
        _ => Primitive::Int(IntTy::ALL.into_iter().find(|int| int.name() == name)?),
    })
}

impl Route {
    pub fn namespace_at(&self, index: usize, last: Namespace) -> Namespace {
        if index + 1 == self.words.len() { last } else { Namespace::Type }
    }

    pub fn text(&self, words: usize) -> String {
        self.words[..words].iter().map(|word| word.name.as_str()).collect::<Vec<_>>().join("::")
    }
}

impl Front<'_> {
    pub(crate) fn route(&self, path: &syn::Path) -> Route {
        let words = path.segments.iter().map(|segment| self.tokens.word(&segment.ident)).collect();
        Route { is_global: path.leading_colon.is_some(), words }
    }

    /// Follows a path of an import, a macro or a visibility, which see no locals or generic parameters.
    pub(crate) fn follow_among_items(&mut self, route: &Route, namespace: Namespace) -> Followed {
        let first = self.start_among_items(route, route.namespace_at(0, namespace), 0)?;
        self.follow_from(first.unwrap_or(Resolution::Error), route, namespace)
    }

    pub(crate) fn follow(&mut self, route: &Route, namespace: Namespace) -> Followed {
        let (word, first_namespace) = (&route.words[0], route.namespace_at(0, namespace));
        let declared = self.lexical.find(&self.macros, word, first_namespace).filter(|_| !route.is_global);
        let item = match declared {
            Some(_) if word.name == "self" || word.name == "Self" => None,
            _ => {
                self.start_among_items(route, first_namespace, declared.map_or(0, |declared| declared.time))?
            }
        };
        let first = match (item, declared) {
            (None, Some(declared)) => self.reach(declared, word),
            (item, _) => return self.follow_from(item.unwrap_or(Resolution::Error), route, namespace),
        };
        Ok((first, 1))
    }

    /// `None` unless an item hides the local or parameter that was declared at the time `declared`. That time is 0 if
    /// there is no such declaration.
    fn start_among_items(
        &mut self,
        route: &Route,
        namespace: Namespace,
        declared: u32,
    ) -> Result<Option<Resolution>, Failure> {
        let word = &route.words[0];
        let def = match (word.name.as_str(), namespace) {
            _ if route.is_global => self.start_globally(word, namespace)?,
            ("crate", Namespace::Type) if self.is_library_mark(word.mark) => CrateId::STD.root(),
            ("crate", Namespace::Type) => word.home.unwrap_or(self.reading.id).root(),
            ("self", Namespace::Type) => self.named_module(self.scope.module),
            ("super", Namespace::Type) => self.module_above(self.named_module(self.scope.module), 0)?,
            _ => match self.find_in_scope(word, namespace, declared) {
                Found::Binding(binding) => binding.def,
                Found::Ambiguous => return Err(Failure::Ambiguous(0)),
                _ if declared > 0 => return Ok(None),
                found => {
                    return match primitive(&word.name).filter(|_| namespace == Namespace::Type) {
                        Some(primitive) => Ok(Some(Resolution::Primitive(primitive))),
                        None if let Found::Unknowable(cause) = found => Err(Failure::Reported(cause)),
                        None => Err(Failure::Missing(0, None)),
                    };
                }
            },
        };
        Ok(Some(Resolution::Def(def)))
    }

    fn module_above(&self, module: DefId, index: usize) -> Result<DefId, Failure> {
        self.program
            .def(module)
            .parent
            .map(|parent| self.named_module(parent))
            .ok_or(Failure::AboveRoot(index))
    }

    /// The first word of `::a::b` names a crate, or in edition 2015 anything at the root.
    fn start_globally(&mut self, word: &Word, namespace: Namespace) -> Result<DefId, Failure> {
        let at_root = match self.edition(word.mark) {
            Edition::E2015 => self.find_in(self.root(), &word.name, namespace),
            _ => Found::Nothing,
        };
        match at_root {
            Found::Binding(binding) => Ok(binding.def),
            Found::Ambiguous => Err(Failure::Ambiguous(0)),
            _ if namespace == Namespace::Type
                && let Some(root) = self.external_crate(word) =>
            {
                Ok(root)
            }
            Found::Unknowable(cause) => Err(Failure::Reported(cause)),
            Found::Nothing => Err(Failure::Missing(0, None)),
        }
    }

    /// Looks through the blocks that were opened after the time `declared`, then the module, then the prelude.
    pub(crate) fn find_in_scope(&mut self, word: &Word, namespace: Namespace, declared: u32) -> Found {
        if namespace == Namespace::Macro
            && let Some((_, def)) =
                self.macros.in_textual_scope(self.scope.macros).find(|(name, _)| **name == word.name)
        {
            return Found::Binding(Binding { def, visibility: self.program.def(def).visibility });
        }
        let mut outcome = Found::Nothing;
        let mut next = Some(self.scope.module);
        while let Some(module) = next {
            let block = self.modules.block(module);
            if block.map_or(0, |block| block.opened) < declared {
                return Found::Nothing;
            }
            match self.find_in(module, &word.name, namespace) {
                Found::Nothing => {}
                // An import that has failed still hides the prelude.
                found @ Found::Unknowable(_) if !self.is_failed_name(module, &word.name) => outcome = found,
                found => return found,
            }
            next = block.map(|block| block.outer);
        }
        if namespace == Namespace::Type
            && let Some(def) = self.external_crate(word)
        {
            return Found::Binding(Binding { def, visibility: Visibility::Public });
        }
        let is_macro = namespace == Namespace::Macro;
        let used = if is_macro { self.reading.macro_sources.clone() } else { Vec::new() };
        for module in used.into_iter().chain(self.prelude()).chain(is_macro.then(|| CrateId::STD.root())) {
            match self.find_in(module, &word.name, namespace) {
                found @ Found::Binding(binding)
                    if binding.visibility == Visibility::Public || module.is_std() =>
                {
                    return found;
                }
                found @ Found::Unknowable(_) => outcome = found,
                Found::Binding(_) | Found::Ambiguous | Found::Nothing => {}
            }
        }
        outcome
    }

    fn is_failed_name(&self, module: DefId, name: &str) -> bool {
        self.modules.extras.get(&module).is_some_and(|extras| extras.failed.contains_key(name))
    }

    /// The item of this name that a pattern could mean. If there is none, the name is a new binding.
    pub(crate) fn item_for_pattern(&mut self, word: &Word) -> Option<DefId> {
        match self.find_in_scope(word, Namespace::Value, 0) {
            Found::Binding(binding) => Some(binding.def),
            // It looks like a constant or a variant, which would not match everything as a binding does.
            Found::Unknowable(cause) if word.name.starts_with(char::is_uppercase) => {
                self.need(word.span, cause);
                None
            }
            Found::Ambiguous | Found::Unknowable(_) | Found::Nothing => None,
        }
    }

    /// `None` while the library's own prelude is still to be collected.
    fn prelude(&self) -> Option<DefId> {
        let is_2024 = self.plan().edition >= Edition::E2024 && !self.is_in_std();
        let prelude = if is_2024 { Lang::Prelude2024 } else { Lang::Prelude };
        self.program.lang_items.get(prelude as usize).copied().or_else(|| {
            let child = |module, name| Some(self.declared_in(module, name, Namespace::Type)?.def);
            prelude.path().split("::").try_fold(CrateId::STD.root(), child)
        })
    }

    fn follow_from(&mut self, first: Resolution, route: &Route, namespace: Namespace) -> Followed {
        let Resolution::Def(mut current) = first else { return Ok((first, 1)) };
        let words = &route.words;
        for (index, word) in words.iter().enumerate().skip(1) {
            let is_module = match &self.program.def(current).kind {
                DefKind::Module(_) => true,
                DefKind::Trait { .. } => false,
                DefKind::Adt(adt) if adt.is_enum => false,
                _ => return Ok((Resolution::Def(current), index)),
            };
            if word.name == "super" && matches!(words[index - 1].name.as_str(), "self" | "super") {
                current = self.module_above(current, index)?;
                continue;
            }
            if matches!(word.name.as_str(), "super" | "self" | "crate" | "Self") {
                return Err(Failure::MisplacedKeyword(index));
            }
            current = match self.find_in(current, &word.name, route.namespace_at(index, namespace)) {
                Found::Binding(binding) if self.may_use(binding.visibility, &words[0]) => binding.def,
                Found::Binding(binding) => return Err(Failure::Private(index, binding.def)),
                Found::Ambiguous => return Err(Failure::Ambiguous(index)),
                Found::Unknowable(cause) => return Err(Failure::Reported(cause)),
                Found::Nothing if matches!(self.program.def(current).kind, DefKind::Adt(_)) => {
                    return Ok((Resolution::Def(current), index));
                }
                // After `use std::f64`, the `f64` in `f64::sqrt` still means the type.
                Found::Nothing => match primitive(&words[0].name).filter(|_| index == 1 && is_module) {
                    Some(primitive) => return Ok((Resolution::Primitive(primitive), 1)),
                    None => return Err(Failure::Missing(index, Some(current))),
                },
            };
        }
        Ok((Resolution::Def(current), words.len()))
    }

    /// The library's macros may use its internal items.
    fn may_use(&self, visibility: Visibility, start: &Word) -> bool {
        self.program.is_visible(visibility, self.scope.module) || self.starts_in_library(start)
    }

    pub(crate) fn starts_in_library(&self, start: &Word) -> bool {
        start.name == "crate" && self.is_library_mark(start.mark)
    }
}
