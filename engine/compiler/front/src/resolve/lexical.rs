//! Locals, generic parameters, lifetimes and labels.
//!
//! A counter gives each declaration a time, and also the start of each closure, body, item and module. A name that
//! was declared before the enclosing closure, body, item or module began may be out of reach from inside it.

use super::Namespace;
use crate::Front;
use crate::macros::Macros;
use crate::tokens::{Mark, Word};
use mutarium_ir::hir::{LabelId, LocalId, Resolution};
use mutarium_ir::{DefId, Diagnostic, Name, Region, Span};
use rustc_hash::FxHashMap;

#[derive(Default)]
pub struct Lexical {
    declarations: FxHashMap<(Namespace, Name), Vec<Declaration>>,
    /// The names in scope, oldest first.
    order: Vec<(Namespace, Name)>,
    time: u32,
    /// When lowering passed each `macro_rules!` in a block.
    macro_times: FxHashMap<DefId, u32>,
    pub floors: Floors,
}

/// The time at which each of the enclosing constructs began.
#[derive(Clone, Copy, Default)]
pub struct Floors {
    pub module: u32,
    pub item: u32,
    /// The body of an anonymous constant, which cannot depend on generic parameters.
    pub anonymous: u32,
    /// Any body, or a `const` block.
    pub body: u32,
    pub closure: u32,
}

#[derive(Clone, Copy)]
pub struct Declaration {
    pub meaning: Meaning,
    pub time: u32,
    pub span: Span,
    mark: Mark,
}

#[derive(Clone, Copy)]
pub enum Meaning {
    Local(LocalId),
    Param(u32),
    /// A parameter that the default at hand may not use yet.
    LaterParam,
    SelfType(DefId),
    Lifetime(Region),
    Label {
        id: LabelId,
        is_loop: bool,
    },
}

impl Lexical {
    pub fn tick(&mut self) -> u32 {
        self.time += 1;
        self.time
    }

    pub fn declare(&mut self, namespace: Namespace, word: &Word, meaning: Meaning) {
        let declaration = Declaration { meaning, time: self.tick(), span: word.span, mark: word.mark };
        self.declarations.entry((namespace, word.name.clone())).or_default().push(declaration);
        self.order.push((namespace, word.name.clone()));
    }

    pub fn pass_macro(&mut self, def: DefId) {
        let time = self.tick();
        self.macro_times.insert(def, time);
    }

    pub fn height(&self) -> usize {
        self.order.len()
    }

    pub fn truncate(&mut self, height: usize) {
        while self.order.len() > height
            && let Some(key) = self.order.pop()
        {
            self.declarations.get_mut(&key).and_then(Vec::pop);
        }
    }

    pub fn names(&self, namespace: Namespace) -> impl Iterator<Item = &Name> {
        self.order.iter().filter(move |(declared, _)| *declared == namespace).map(|(_, name)| name)
    }

    /// Hygiene: a local or label is found if it has the word's mark, or else was in scope where the macro that made
    /// the word is defined.
    pub fn find(&self, macros: &Macros, word: &Word, namespace: Namespace) -> Option<Declaration> {
        let declarations = self.declarations.get(&(namespace, word.name.clone()))?;
        let in_module =
            || declarations.iter().rev().take_while(|declaration| declaration.time > self.floors.module);
        let (mut mark, mut before) = (macros.hygiene(word.mark), u32::MAX);
        loop {
            let found = in_module().find(|declaration| match declaration.meaning {
                Meaning::Local(_) | Meaning::Label { .. } => {
                    macros.hygiene(declaration.mark) == mark && declaration.time < before
                }
                _ => true,
            });
            if let Some(found) = found {
                return Some(*found);
            }
            let expansion = macros.expansion(mark)?;
            (mark, before) =
                (macros.hygiene(expansion.parent), before.min(*self.macro_times.get(&expansion.of)?));
        }
    }
}

impl Front<'_> {
    /// What a declaration means from here, or an error if it is out of reach.
    pub(super) fn reach(&mut self, declaration: Declaration, word: &Word) -> Resolution {
        let Floors { item, anonymous, body, .. } = self.lexical.floors;
        let (time, name) = (declaration.time, &word.name);
        let error = match declaration.meaning {
            Meaning::Local(local) if time > body => return Resolution::Local(local),
            Meaning::Local(_) if time < item && self.body.is_function => Diagnostic::error(
                "E0434",
                word.span,
                format!("a nested function cannot use the variable `{name}`"),
            )
            .help("use a closure, or pass it as an argument"),
            Meaning::Local(_) => {
                Diagnostic::error("E0435", word.span, "attempt to use a non-constant value in a constant")
                    .help(format!("`{name}` would have to be a `const`"))
            }
            _ if time < item => return self.report_outer_parameter(declaration, word),
            Meaning::SelfType(def) if time < anonymous && self.program.def(def).generics.count() > 0 => {
                Diagnostic::unnumbered(
                    word.span,
                    "a generic `Self` is not permitted in an array length or a const argument",
                )
            }
            Meaning::SelfType(def) => return Resolution::SelfType(def),
            Meaning::Param(_) if time < anonymous => {
                Diagnostic::unnumbered(word.span, "generic parameters may not be used in const operations")
            }
            Meaning::Param(index) => return Resolution::Param(index),
            Meaning::LaterParam => Diagnostic::error(
                "E0128",
                word.span,
                format!("a default cannot use `{name}` before it is declared"),
            ),
            Meaning::Lifetime(_) | Meaning::Label { .. } => return Resolution::Error,
        };
        self.report(error);
        Resolution::Error
    }

    fn report_outer_parameter(&mut self, declaration: Declaration, word: &Word) -> Resolution {
        let error =
            Diagnostic::error("E0401", word.span, format!("can't use `{}` from an outer item", word.name));
        self.report(
            error
                .label(declaration.span, "it belongs to this item")
                .help("give the inner item a parameter of its own"),
        );
        Resolution::Error
    }

    pub(crate) fn region(&mut self, lifetime: &syn::Lifetime) -> Region {
        let word = self.tokens.lifetime(lifetime);
        match (word.name.as_str(), self.lexical.find(&self.macros, &word, Namespace::Lifetime)) {
            ("'static", _) => return Region::Static,
            ("'_", _) => return Region::Erased,
            (_, Some(declaration)) if declaration.time < self.lexical.floors.item => {
                self.report_outer_parameter(declaration, &word);
            }
            (_, Some(Declaration { meaning: Meaning::Lifetime(region), .. })) => return region,
            (name, _) => {
                let error = Diagnostic::error(
                    "E0261",
                    word.span,
                    format!("use of undeclared lifetime name `{name}`"),
                );
                self.report(error.help(format!("declare it after the item's name: `<{name}>`")));
            }
        }
        // `'static` causes no further errors.
        Region::Static
    }

    /// The loop or block with this label, and whether it is a loop.
    pub(crate) fn label(&mut self, label: &syn::Lifetime) -> Option<(LabelId, bool)> {
        let word = self.tokens.lifetime(label);
        match self.lexical.find(&self.macros, &word, Namespace::Label) {
            Some(Declaration { meaning: Meaning::Label { id, is_loop }, time, .. }) => {
                if time > self.lexical.floors.closure.max(self.lexical.floors.body) {
                    return Some((id, is_loop));
                }
                let error = Diagnostic::error(
                    "E0767",
                    word.span,
                    format!("use of unreachable label `{}`", word.name),
                );
                self.report(error.help("labels do not reach into closures, functions or constants"));
            }
            _ => {
                let error =
                    Diagnostic::error("E0426", word.span, format!("use of undeclared label `{}`", word.name));
                let labels = self.lexical.names(Namespace::Label).map(Name::as_str);
                self.report(super::suggest_similar(error, &word.name, labels));
            }
        }
        None
    }

    /// Runs `work`, and forgets the names that it declares.
    pub(crate) fn scoped<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let (height, floors) = (self.lexical.height(), self.lexical.floors);
        let result = work(self);
        self.lexical.truncate(height);
        self.lexical.floors = floors;
        result
    }
}
