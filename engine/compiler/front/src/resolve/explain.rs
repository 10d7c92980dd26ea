//! Writes the error messages of name resolution.

use super::outside::{WITH_CARGO, is_known_crate};
use super::{Failure, Namespace, Route};
use crate::Front;
use crate::tokens::Word;
use mutarium_ir::def::Shape;
use mutarium_ir::hir::Resolution;
use mutarium_ir::{DefId, DefKind, Diagnostic, Level, Span};

/// What a path should name where it stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Expected {
    Import,
    Macro(&'static str),
    Type,
    Trait,
    Struct,
    Value,
    Function,
    UnitPattern,
    TuplePattern,
}

impl Expected {
    pub fn namespace(self) -> Namespace {
        match self {
            Self::Import | Self::Type | Self::Trait | Self::Struct => Namespace::Type,
            Self::Value | Self::Function | Self::UnitPattern | Self::TuplePattern => Namespace::Value,
            Self::Macro(_) => Namespace::Macro,
        }
    }

    /// What to call the expected thing, and rustc's error codes for finding nothing and for finding something else.
    fn wording(self) -> (&'static str, Option<&'static str>, Option<&'static str>) {
        match self {
            Self::Import => ("item", Some("E0432"), Some("E0432")),
            Self::Macro(kind) => (kind, None, None),
            Self::Type => ("type", Some("E0425"), Some("E0573")),
            Self::Trait => ("trait", Some("E0405"), Some("E0404")),
            Self::Struct => ("struct or variant", Some("E0422"), Some("E0574")),
            Self::Value => ("value", Some("E0425"), Some("E0423")),
            Self::Function => ("function", Some("E0425"), Some("E0423")),
            Self::UnitPattern => ("unit struct, unit variant or constant", Some("E0531"), Some("E0532")),
            Self::TuplePattern => ("tuple struct or tuple variant", Some("E0531"), Some("E0532")),
        }
    }
}

impl Front<'_> {
    pub(crate) fn describe(&self, def: DefId) -> &'static str {
        match &self.program.def(def).kind {
            DefKind::Module(_) => "module",
            DefKind::Adt(adt) if adt.is_enum => "enum",
            DefKind::Adt(adt) if adt.is_union => "union",
            DefKind::Adt(_) => "struct",
            DefKind::Variant(variant) => {
                match (self.program.adt(self.program.parent(def)).is_enum, variant.shape) {
                    (true, Shape::Unit) => "unit variant",
                    (true, Shape::Tuple) => "tuple variant",
                    (true, Shape::Named) => "struct variant",
                    (false, Shape::Unit) => "unit struct",
                    (false, _) => "tuple struct",
                }
            }
            DefKind::Trait { .. } => "trait",
            DefKind::Impl { .. } => "impl",
            DefKind::TypeAlias | DefKind::Opaque => "type alias",
            DefKind::AssocType => "associated type",
            DefKind::Function(_) | DefKind::Closure => "function",
            DefKind::Const { .. } | DefKind::AnonConst(_) => "constant",
            DefKind::Static { .. } => "static",
            DefKind::Macro(_) => "macro",
        }
    }

    pub(crate) fn report_missing_macro(&mut self, route: &Route, failure: Failure, kind: &'static str) {
        self.report_failure(route, failure, Expected::Macro(kind));
    }

    pub(crate) fn report_wrong_kind(&mut self, route: &Route, found: &Resolution, expected: Expected) {
        let (wanted, _, mut code) = expected.wording();
        let (name, span) = (route.text(route.words.len()), route.words[0].span);
        let span = Span { end: span.end.max(route.words[route.words.len() - 1].span.end), ..span };
        let kind = match found {
            Resolution::Def(def) => self.describe(*def),
            Resolution::Local(_) => "local variable",
            Resolution::Param(_) => "generic parameter",
            Resolution::Primitive(_) => "builtin type",
            Resolution::SelfType(_) | Resolution::Relative { .. } | Resolution::Error => "type",
        };
        if kind == "struct variant" && expected.namespace() == Namespace::Value {
            code = Some(if expected == Expected::TuplePattern { "E0532" } else { "E0533" });
        }
        let mut error =
            Diagnostic::new(Level::Error, code, span, format!("expected {wanted}, found {kind} `{name}`"));
        error.help = match (kind, expected) {
            ("macro", _) => Some(format!("call it with `{name}!`")),
            ("function", Expected::Macro(_)) => Some("remove the `!`".into()),
            (
                "struct" | "struct variant",
                Expected::Value | Expected::Function | Expected::TuplePattern | Expected::UnitPattern,
            ) => Some(format!("write `{name} {{ … }}`, or for a function of the type `{name}::name`")),
            ("enum" | "module", Expected::Value) => Some(format!("name something in it with `{name}::`")),
            ("tuple variant" | "tuple struct", Expected::UnitPattern) => Some(format!("write `{name}(..)`")),
            _ => None,
        };
        self.report(error);
    }

    pub(crate) fn report_failure(&mut self, route: &Route, failure: Failure, expected: Expected) {
        // After an unknown macro no name is reported as missing, though that macro may come from a missing crate.
        let may_be_crate = route.words.len() > 1 || expected == Expected::Import;
        if let (Failure::Reported(_) | Failure::Missing(0, None), [first, ..], true) =
            (&failure, &route.words[..], may_be_crate)
        {
            self.note_missing_crate(&first.name);
        }
        if self.has_given_up {
            return;
        }
        let word = |index: usize| (route.words[index].span, &route.words[index].name);
        match failure {
            Failure::Reported(cause) => self.need(word(0).0, cause),
            Failure::Missing(index, container) => self.report_missing(route, index, container, expected),
            Failure::Private(index, def) => {
                let (span, name) = word(index);
                let mut error =
                    Diagnostic::error("E0603", span, format!("{} `{name}` is private", self.describe(def)));
                if self.program.has_source(def) {
                    let is_constructor = matches!(self.program.def(def).kind, DefKind::Variant(_));
                    let help = if is_constructor {
                        "put `pub` before each of its fields"
                    } else {
                        "put `pub` before it"
                    };
                    error = error.label(self.program.def(def).span, "defined here").help(help);
                }
                self.report(error);
            }
            Failure::Ambiguous(index) => {
                let error =
                    Diagnostic::error("E0659", word(index).0, format!("`{}` is ambiguous", word(index).1));
                self.report(error.help("two `*` imports bring it; import the one you mean by name"));
            }
            Failure::NotAModule(index) => {
                let code = if expected == Expected::Import { "E0432" } else { "E0433" };
                self.error(code, word(index).0, format!("`{}` is not a module", word(index).1));
            }
            Failure::MisplacedKeyword(index) => {
                self.error("E0433", word(index).0, format!("`{}` can only start a path", word(index).1));
            }
            Failure::AboveRoot(index) if self.plan().is_fragment => {
                self.report_outside(word(index).0, &route.text(route.words.len()))
            }
            Failure::AboveRoot(index) => {
                self.error("E0433", word(index).0, "there are too many leading `super` keywords")
            }
        }
    }

    fn report_missing(&mut self, route: &Route, index: usize, container: Option<DefId>, expected: Expected) {
        let Word { name, span, .. } = &route.words[index];
        let remaining = route.words.len() - index - 1;
        let may_be_crate =
            container.is_none() && (remaining > 0 || expected == Expected::Import) && self.is_in_snippet();
        if name == mutarium_ir::cursor::CURSOR {
            self.offer_names(container);
            return self.unnumbered(*span, "expected a name");
        } else if may_be_crate && is_known_crate(name) {
            return self.report_missing_crate(&route.words[index]);
        } else if let Some(what) = self.unsupported_name(route, index, container, expected) {
            let mut refusal = self.refusal(*span, &what);
            let mut homes = container.map_or_else(|| self.enclosing_globs(), |def| vec![def]).into_iter();
            refusal.is_about_processor =
                homes.any(|def| def.is_std() && self.module_path(def) == "std::arch::x86_64");
            return self.report(refusal);
        }
        if remaining == 0 && self.report_other_meaning(route, container, expected) {
            return;
        }
        let (wanted, code, _) = expected.wording();
        let is_in_trait = container.is_some_and(|def| self.program.is_trait(def));
        let (wanted, code) = match expected {
            Expected::Import if remaining <= 1 => {
                (if remaining == 0 { wanted } else { "module or crate" }, code)
            }
            _ if is_in_trait => ("item", Some("E0576")),
            _ if remaining > 0 && name.starts_with(char::is_uppercase) => ("type", Some("E0433")),
            _ if remaining > 0 => ("module or crate", Some("E0433")),
            _ => (wanted, code),
        };
        let place = container
            .map_or("this scope".into(), |def| format!("{} `{}`", self.describe(def), route.text(index)));
        let error =
            Diagnostic::new(Level::Error, code, *span, format!("cannot find {wanted} `{name}` in {place}"));
        let error = self.with_help(error, name, container, route.namespace_at(index, expected.namespace()));
        // A near miss is a slip, and not something that lies elsewhere.
        match error.help {
            None if self.leads_outside(route, index, container, expected == Expected::Import) => {
                self.report_outside(*span, &route.text(index + 1))
            }
            None if may_be_crate && expected == Expected::Import => self.report(error.help(WITH_CARGO)),
            _ => self.report(error),
        }
    }

    fn unsupported_name(
        &mut self,
        route: &Route,
        index: usize,
        container: Option<DefId>,
        expected: Expected,
    ) -> Option<String> {
        let name = route.words[index].name.as_str();
        let is_last = index + 1 == route.words.len();
        let globs = self.enclosing_globs();
        let lacks = |owner: &str| self.program.library_lacks(owner, name);
        let module_lacks = |def: DefId| {
            let own_name = &self.program.def(def).name;
            def.is_std()
                && (lacks(&self.module_path(def)) || lacks(&format!("std::{own_name}")) || lacks(own_name))
        };
        let is_macro = is_last && matches!(expected, Expected::Macro(_));
        let is_lacking = match container {
            None if is_macro => false,
            None => lacks("std::prelude::v1") || globs.iter().any(|&module| module_lacks(module)),
            Some(def) => module_lacks(def),
        };
        is_lacking.then(|| {
            format!(
                "`{}{}`{}",
                route.text(index + 1),
                if is_macro { "!" } else { "" },
                if self.is_in_snippet() { ": it is not in their standard library" } else { "" }
            )
        })
    }

    fn enclosing_globs(&mut self) -> Vec<DefId> {
        self.enclosing_modules().into_iter().flat_map(|module| self.glob_sources(module)).collect()
    }

    /// The block modules around here, and the module that holds them.
    pub(super) fn enclosing_modules(&self) -> Vec<DefId> {
        std::iter::successors(Some(self.scope.module), |&module| Some(self.modules.block(module)?.outer))
            .collect()
    }

    /// Reports a name that exists, but as another kind of thing.
    fn report_other_meaning(&mut self, route: &Route, container: Option<DefId>, expected: Expected) -> bool {
        let Word { name, span, .. } = &route.words[route.words.len() - 1];
        match name.as_str() {
            _ if container.is_some_and(|def| self.program.is_trait(def)) => {
                return false;
            }
            _ if expected == Expected::Import => return false,
            "self" if expected.namespace() == Namespace::Value => {
                let error = Diagnostic::error("E0424", *span, "there is no `self` here");
                self.report(
                    error.help("`self` exists only in a method that takes it, as in `fn name(&self)`"),
                );
            }
            "Self" => {
                self.error("E0411", *span, "`Self` is only available in impls, traits and type definitions")
            }
            _ => {
                let others = Namespace::OF_ITEMS.into_iter().filter(|&other| other != expected.namespace());
                let found = others
                    .filter_map(|other| self.follow(route, other).ok())
                    .find(|(_, used)| *used == route.words.len());
                match found {
                    Some((Resolution::Def(def), _))
                        if self.builtin_name(def).is_some() && name.starts_with(char::is_uppercase) =>
                    {
                        return false;
                    }
                    Some((found, _)) => self.report_wrong_kind(route, &found, expected),
                    None => return false,
                }
            }
        }
        true
    }
}
