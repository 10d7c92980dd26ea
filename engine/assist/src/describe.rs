//! What the name at a place is, and where it is defined.

use mutarium_ir::typed::{Body, CallOrigin, ExprKind, PatternKind};
use mutarium_ir::{DefId, DefKind, Program, Sources, Span, Ty, TyKind, hir, is_name_character};
use mutarium_report::{LineIndex, Location};
use serde::Serialize;

use crate::{Read, bodies_at, place, signature};

#[derive(Debug, Serialize)]
pub struct Description {
    /// As Rust: a declaration, or a name with its type.
    pub code: String,
    /// The file and the place, if it is defined in the snippet.
    pub definition: Option<(String, Location)>,
}

/// Looks for the smallest node around the place that has the word there as its name.
struct Search<'a> {
    program: &'a Program,
    sources: &'a Sources,
    word: &'a str,
    place: u32,
    best: Option<(u32, String, Option<Span>)>,
}

pub fn describe(file: &str, text: &str, offset: usize, read: Read) -> Option<Description> {
    let start = text[..offset].trim_end_matches(is_name_character).len();
    let end = text.len() - text[offset..].trim_start_matches(is_name_character).len();
    let (program, sources) = read(text).filter(|_| start < end)?;
    let place = place(&sources, file, start)?;
    let mut search =
        Search { program: &program, sources: &sources, word: &text[start..end], place, best: None };
    program.source_defs().for_each(|def| search.def(program.def(def).span, def));
    bodies_at(&program, place).filter_map(|def| program.typed(def)).for_each(|body| search.body(body));
    if search.best.is_none() {
        search.written_type();
    }
    let (_, code, span) = search.best?;
    let locate = |span: Span| {
        let file = sources.file_at(span.start);
        let range = (span.start - file.start) as usize..(span.end - file.start) as usize;
        (file.path.clone(), LineIndex::new(&file.text).location(range))
    };
    Some(Description { code, definition: span.filter(|span| span.is_written()).map(locate) })
}

impl Search<'_> {
    fn consider(&mut self, span: Span, name: &str, describe: impl FnOnce() -> (String, Option<Span>)) {
        let width = span.end.saturating_sub(span.start);
        let is_better = self.best.as_ref().is_none_or(|(best, ..)| width < *best);
        if name == self.word && (span.start..span.end).contains(&self.place) && is_better {
            let (code, definition) = describe();
            self.best = Some((width, code, definition));
        }
    }

    fn def(&mut self, span: Span, def: DefId) {
        let (program, sources) = (self.program, self.sources);
        // A struct's one variant has its name, and stands for it.
        let is_struct =
            matches!(program.def(def).kind, DefKind::Variant(_)) && !program.adt(program.parent(def)).is_enum;
        let def = if is_struct { program.parent(def) } else { def };
        let definition = program.has_source(def).then_some(program.def(def).span);
        self.consider(span, &program.def(def).name, || {
            (signature::declaration(program, sources, def), definition)
        });
    }

    /// The definition, and the type or the trait that a path to it may name first.
    fn path(&mut self, span: Span, def: DefId) {
        self.def(span, def);
        let parent = self.program.parent(def);
        match self.program.def(parent).kind {
            DefKind::Impl { .. } => self.types_in(span, &self.program.signature(parent).ty()),
            _ => self.def(span, parent),
        }
    }

    fn types_in(&mut self, span: Span, ty: &Ty) {
        ty.any(&mut |part| {
            if let TyKind::Adt(def, _) = part.kind() {
                self.def(span, *def);
            }
            false
        });
    }

    fn field(&mut self, span: Span, variant: DefId, index: u32, shown: &dyn Fn() -> String) {
        let name = &self.program.variant(variant).fields[index as usize].name;
        let definition = self.program.hir.items.get(&variant).and_then(|item| match &item.kind {
            hir::ItemKind::Variant { fields } => fields.get(index as usize).map(|ty| ty.span),
            _ => None,
        });
        self.consider(span, name, || (format!("{name}: {}", shown()), definition));
    }

    fn body(&mut self, body: &Body) {
        let program = self.program;
        let show = |ty: &Ty| program.show(body.owner).ty(ty);
        let local = |search: &mut Self, span: Span, local: &mutarium_ir::typed::Local| {
            let mutability = if local.is_mutable { "mut " } else { "" };
            search.consider(span, &local.name, || {
                (format!("{mutability}{}: {}", local.name, show(&local.ty)), Some(local.span))
            });
        };
        body.locals.iter().for_each(|it| local(self, it.span, it));
        for expr in &body.exprs {
            match (&expr.kind, expr.ty.kind()) {
                (ExprKind::Local(id), _) => local(self, expr.span, &body.locals[*id]),
                (ExprKind::Const(def, _) | ExprKind::Static(def), _)
                | (ExprKind::Function, TyKind::FnDef(def, _)) => self.path(expr.span, *def),
                (ExprKind::Call { callee, origin: CallOrigin::Method { name_span }, .. }, _) => {
                    if let TyKind::FnDef(def, _) = body.exprs[*callee].ty.kind() {
                        self.def(*name_span, *def);
                    }
                }
                (ExprKind::Field(base, index), _) => {
                    if let TyKind::Adt(def, _) = body.exprs[*base].ty.kind() {
                        let after_base = Span { start: body.exprs[*base].span.end, ..expr.span };
                        self.field(after_base, program.adt(*def).variants[0], *index, &|| show(&expr.ty));
                    }
                }
                (ExprKind::Adt { variant, fields, .. }, _) => {
                    self.path(expr.span, *variant);
                    fields.iter().for_each(|&(index, value)| {
                        self.field(expr.span, *variant, index, &|| show(&body.exprs[value].ty))
                    });
                }
                _ => {}
            }
        }
        for pattern in &body.patterns {
            if let PatternKind::Variant { variant, .. } = pattern.kind {
                self.path(pattern.span, variant);
            }
        }
    }

    /// The trees keep no place for a name in a written type or a `use`. If only one such item has the name, it is that one.
    fn written_type(&mut self) {
        let program = self.program;
        let is_named = |def: &DefId| {
            let is_item = matches!(program.def(program.parent(*def)).kind, DefKind::Module(_));
            program.def(*def).name == self.word && is_item && program.def(*def).span.is_written()
        };
        let named: Vec<DefId> =
            program.source_defs().filter(|def| program.def(*def).parent.is_some()).filter(is_named).collect();
        // A package's library is read with and without its tests.
        if let Some(&def) = named
            .first()
            .filter(|first| named.iter().all(|def| program.def(*def).span == program.def(**first).span))
        {
            self.def(Span::written(self.place, self.place + 1), def);
        }
    }
}
