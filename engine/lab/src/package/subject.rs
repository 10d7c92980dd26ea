//! Decides which code of a library an example is about.
//!
//! That is the documented item, and of the code that the example runs, what the item leads to:
//!
//! ```text
//! /// let word = Word::parse("a");            run, but only to set the scene: left out
//! /// assert_eq!(word.letters().count(), 1);
//! fn letters(&self) -> Letters {              the item
//!     Letters::new(self)                      named by the item, as is all that `new` names
//! }
//! impl Iterator for Letters { … }             of the type that the item returns
//! ```
//!
//! A type, a trait or a module stands for those of its functions that the example runs, and a macro for those that it
//! has made there.

use std::ops::Range;

use mutarium_ir::hir::Example;
use mutarium_ir::typed::{Body, ExprKind};
use mutarium_ir::{DefId, DefKind, Program, Span, Ty, TyKind};

use crate::baseline::Reached;

pub struct Subjects<'a> {
    program: &'a Program,
    /// The definitions of the mutated crates.
    defs: Vec<DefId>,
}

fn range(span: Span) -> Range<u32> {
    span.start..span.end
}

impl<'a> Subjects<'a> {
    pub fn new(program: &'a Program) -> Self {
        Self { program, defs: program.source_defs().filter(|&def| program.role(def).is_mutated()).collect() }
    }

    /// The code that the example is about, and all that it runs. Each starts with the documented item.
    pub fn of(&self, example: &Example, reached: &Reached) -> [Vec<Range<u32>>; 2] {
        let items = self.twins(example.item);
        let is_shown = |item: &&DefId| {
            !matches!(self.program.def(**item).kind, DefKind::Trait { .. } | DefKind::Impl { .. })
        };
        let shown: Vec<Span> = items.iter().filter(is_shown).filter_map(|&item| self.text_of(item)).collect();
        let is_run = |def: &DefId| self.code_of(*def).into_iter().any(|code| reached.any_in(&range(code)));
        let run: Vec<DefId> =
            self.defs.iter().copied().chain(self.program.defs_of(example.krate)).filter(is_run).collect();

        let is_expanded = |def: DefId| {
            let bodies = self.program.defs_of(example.krate).filter_map(|def| self.program.typed(def));
            let exprs = bodies
                .flat_map(|body| &body.exprs)
                .filter(|expr| shown.iter().any(|it| it.contains(expr.span)));
            exprs.filter_map(|expr| named(&expr.kind, &expr.ty)).any(|named| self.stands_for(named, def))
        };
        let is_macro = items.iter().any(|&item| matches!(self.program.def(item).kind, DefKind::Macro(_)));
        let is_start = |&def: &DefId| match def.krate() == example.krate {
            true => is_macro && self.text_of(def).is_some(),
            false => {
                is_expanded(def)
                    || items.iter().any(|&item| self.belongs_to(def, item) || self.is_of_result(def, item))
            }
        };
        let mut about: Vec<DefId> =
            items.iter().copied().chain(run.iter().copied().filter(is_start)).collect();
        let mut next = 0;
        while let Some(&caller) = about.get(next) {
            next += 1;
            let led_to: Vec<_> =
                run.iter().filter(|def| !about.contains(def) && self.leads_to(caller, **def)).collect();
            about.extend(led_to);
        }

        let with = |defs: &[DefId]| -> Vec<Range<u32>> {
            let code =
                defs.iter().flat_map(|&def| self.code_of(def)).filter(|&code| reached.any_in(&range(code)));
            shown.iter().copied().chain(code).map(range).collect()
        };
        [with(&about), with(&run)]
    }

    /// The library is read a second time for its documentation. These are the same item in the first reading.
    fn twins(&self, documented: DefId) -> Vec<DefId> {
        let identity = |def: DefId| {
            let outer = self.program.ancestors(def).map(|outer| self.program.def(outer));
            outer.map(|outer| (&outer.name, outer.span.start))
        };
        let twins = self.defs.iter().copied().filter(|&def| identity(def).eq(identity(documented)));
        twins
            .map(|def| {
                if matches!(self.program.def(def).kind, DefKind::Variant(_)) {
                    self.program.parent(def)
                } else {
                    def
                }
            })
            .collect()
    }

    fn macro_around(&self, span: Span) -> Option<Span> {
        let mut definitions = self.program.hir.macro_definitions.iter().copied();
        definitions.find(|definition| definition.contains(span)).filter(|&found| !self.is_test_code(found))
    }

    fn is_test_code(&self, span: Span) -> bool {
        self.program.hir.test_code.iter().any(|code| code.contains(span))
    }

    /// An item that a macro has put together from several places has none, and nor has one that an example has written.
    fn text_of(&self, def: DefId) -> Option<Span> {
        let definition = self.program.def(def);
        if let DefKind::Macro(_) = definition.kind {
            return self.macro_around(definition.span);
        }
        let span = self.program.hir.items.get(&def)?.span;
        let [first, last] = [span.start, span.end].map(|at| self.macro_around(Span::written(at, at)));
        (span.is_written() && span.start < span.end && first == last && !self.is_test_code(span))
            .then_some(span)
    }

    fn body(&self, def: DefId) -> Option<&Body> {
        self.program.typed(def).filter(|_| !matches!(self.program.def(def).kind, DefKind::AnonConst(_)))
    }

    /// The text of a function or a constant, and that of the macros which it expands.
    fn code_of(&self, def: DefId) -> Vec<Span> {
        let Some(body) = self.body(def) else { return Vec::new() };
        let mut code = Vec::from_iter(self.text_of(def));
        for span in body.exprs.iter().map(|expr| expr.span).filter(|span| span.is_written()) {
            if !code.iter().any(|known| known.contains(span)) {
                code.extend(self.macro_around(span));
            }
        }
        code
    }

    fn leads_to(&self, caller: DefId, def: DefId) -> bool {
        let exprs = self.body(caller).into_iter().flat_map(|body| &body.exprs);
        exprs.filter_map(|expr| named(&expr.kind, &expr.ty)).any(|named| self.stands_for(named, def))
    }

    /// The item of a trait stands for those of its impls.
    fn stands_for(&self, named: DefId, def: DefId) -> bool {
        let (parent, owner) = (self.program.parent(def), self.program.def(named).parent);
        let implements = matches!(self.program.def(parent).kind, DefKind::Impl { of_trait: Some(it), .. } if Some(it) == owner);
        named == def || implements && self.program.counterpart(parent, named) == Some(def)
    }

    fn belongs_to(&self, def: DefId, item: DefId) -> bool {
        let is_of_trait = matches!(self.program.def(self.program.parent(def)).kind, DefKind::Impl { of_trait: Some(it), .. } if it == item);
        self.program.ancestors(def).any(|outer| outer == item)
            || is_of_trait
            || self.self_type(def) == Some(item)
            || self.stands_for(item, def)
    }

    /// A function's own type does not count, or a constructor would be about all methods.
    fn is_of_result(&self, def: DefId, item: DefId) -> bool {
        let Some(owner) = self.self_type(def).filter(|&owner| Some(owner) != self.self_type(item)) else {
            return false;
        };
        let is_owner = &mut |part: &Ty| matches!(part.kind(), TyKind::Adt(adt, _) if *adt == owner);
        matches!(self.program.def(item).kind, DefKind::Function(_))
            && self.program.signature(item).ty().any(is_owner)
    }

    /// The struct or enum of the impl that holds the definition, also behind a reference.
    fn self_type(&self, def: DefId) -> Option<DefId> {
        let parent = self
            .program
            .def(def)
            .parent
            .filter(|&it| matches!(self.program.def(it).kind, DefKind::Impl { .. }))?;
        let ty = self.program.signature(parent).ty();
        let ty = if let TyKind::Ref(_, _, target) = ty.kind() { target } else { &ty };
        if let TyKind::Adt(adt, _) = ty.kind() { Some(*adt) } else { None }
    }
}

/// The function or constant that an expression names.
fn named(kind: &ExprKind, ty: &Ty) -> Option<DefId> {
    match (kind, ty.kind()) {
        (ExprKind::Const(def, _) | ExprKind::Static(def), _) | (_, TyKind::FnDef(def, _)) => Some(*def),
        _ => None,
    }
}
