//! Patterns, and the locals that they bind.

use super::plain_path;
use super::types::mutability;
use crate::resolve::{Expected, Meaning, Namespace};
use crate::tokens::{Mark, Word};
use crate::{Front, extent};
use mutarium_ir::def::Shape;
use mutarium_ir::hir::{
    ExprId, ExprKind, Local, LocalId, NamedField, Path, Pattern, PatternId, PatternKind, Resolution,
};
use mutarium_ir::{DefKind, Diagnostic, Mutability, Name, Span};
use rustc_hash::{FxHashMap, FxHashSet};
use syn::Pat;

type Patterns = syn::punctuated::Punctuated<Pat, syn::Token![,]>;

/// The names that a pattern, or a list of parameters, binds.
#[derive(Default)]
pub struct Bindings {
    /// Every name so far, with the way in which it was first bound.
    known: FxHashMap<(Name, Mark), (LocalId, Option<Mutability>)>,
    /// The names bound so far in the current alternatives, as a list and as a set.
    bound: Vec<(Word, LocalId)>,
    is_bound: FxHashSet<LocalId>,
    are_parameters: bool,
}

impl Bindings {
    pub fn of_parameters() -> Bindings {
        Bindings { are_parameters: true, ..Bindings::default() }
    }
}

fn is_rest(pattern: &Pat) -> bool {
    match pattern {
        Pat::Ident(syn::PatIdent { subpat: Some((_, inner)), .. }) => matches!(**inner, Pat::Rest(_)),
        _ => matches!(pattern, Pat::Rest(_)),
    }
}

impl<'a> Front<'a> {
    /// Lowers a pattern, and brings its names into scope.
    pub(super) fn lower_pattern(&mut self, pattern: &'a Pat) -> PatternId {
        let mut bindings = Bindings::default();
        let lowered = self.lower_pattern_into(pattern, &mut bindings);
        self.declare_bindings(bindings);
        lowered
    }

    pub(super) fn declare_bindings(&mut self, bindings: Bindings) {
        for (word, local) in bindings.bound {
            self.lexical.declare(Namespace::Value, &word, Meaning::Local(local));
        }
    }

    pub(super) fn lower_receiver(&mut self, receiver: &syn::Receiver, bindings: &mut Bindings) -> PatternId {
        let token = self.tokens.get(receiver.self_token.span);
        let word = Word { name: Name::new_static("self"), span: token.span, mark: token.mark, home: None };
        let local = self.bind_local(word, receiver.mutability.is_some(), None, bindings);
        self.body.patterns.push(Pattern {
            kind: PatternKind::Binding { local, by_ref: None, subpattern: None },
            span: token.span,
        })
    }

    pub(super) fn lower_pattern_into(&mut self, pattern: &'a Pat, bindings: &mut Bindings) -> PatternId {
        let span = self.tokens.between(extent::of_pattern(pattern)).span;
        if !self.descend(|_| span) {
            return self.generate_pattern(PatternKind::Error, span);
        }
        let lowered = match pattern {
            Pat::Paren(inner) if !matches!(*inner.pat, Pat::Rest(_)) => {
                self.lower_pattern_into(&inner.pat, bindings)
            }
            Pat::Or(alternatives) if alternatives.cases.len() == 1 => {
                self.lower_pattern_into(&alternatives.cases[0], bindings)
            }
            Pat::Macro(call) => {
                match self
                    .resolve_call(&call.mac)
                    .and_then(|call| self.expand(call, Pat::parse_multi_with_leading_vert))
                {
                    Some(expansion) => {
                        self.in_expansion(|front| front.lower_pattern_into(expansion, bindings))
                    }
                    None => self.generate_pattern(PatternKind::Error, span),
                }
            }
            _ => {
                let kind = self.pattern_kind(pattern, span, bindings);
                self.body.patterns.push(Pattern { kind, span })
            }
        };
        self.ascend();
        lowered
    }

    fn pattern_path(
        &mut self,
        qself: &'a Option<syn::QSelf>,
        path: &'a syn::Path,
        expected: Expected,
    ) -> Box<Path> {
        Box::new(self.lower_path(qself.as_ref(), path, expected))
    }

    fn pattern_kind(&mut self, pattern: &'a Pat, span: Span, bindings: &mut Bindings) -> PatternKind {
        match pattern {
            Pat::Ident(binding) => self.name_pattern(binding, bindings),
            Pat::Lit(literal) => PatternKind::Literal(self.lower_literal(&literal.lit)),
            Pat::Or(alternatives) => self.alternatives(alternatives, bindings),
            Pat::Paren(_) => PatternKind::Tuple { fields: Vec::new(), rest: Some(0) },
            Pat::Path(path) => {
                PatternKind::Path(self.pattern_path(&path.qself, &path.path, Expected::UnitPattern))
            }
            Pat::Range(range) => {
                let inclusive = matches!(range.limits, syn::RangeLimits::Closed(_));
                let operator = self.tokens.operator(extent::range_operator(&range.limits));
                let is_dotted = operator.is_written() && self.sources.text(operator) == "...";
                let mark = self.tokens.get(extent::range_operator(&range.limits)[0]).mark;
                if is_dotted && self.edition(mark) >= mutarium_ir::Edition::E2021 {
                    self.error("E0783", span, "`...` range patterns are deprecated; write `..=`");
                }
                let start = range.start.as_ref().map(|start| self.range_end(start));
                PatternKind::Range {
                    start,
                    end: range.end.as_ref().map(|end| self.range_end(end)),
                    inclusive,
                }
            }
            Pat::Reference(reference) => PatternKind::Ref(
                mutability(&reference.mutability),
                self.lower_pattern_into(&reference.pat, bindings),
            ),
            Pat::Slice(slice) => self.slice_pattern(&slice.elems, bindings),
            Pat::Struct(written) => {
                let path = self.pattern_path(&written.qself, &written.path, Expected::Struct);
                let mut fields = Vec::new();
                for field in &written.fields {
                    if self.is_enabled(&field.attrs) {
                        let (name, handle) = self.member(&field.member);
                        let value = self.lower_pattern_into(&field.pat, bindings);
                        fields.push(NamedField { name, name_span: self.tokens.span(handle), value });
                    }
                }
                PatternKind::Struct { path, fields, has_rest: written.rest.is_some() }
            }
            Pat::Tuple(tuple) => {
                let (fields, rest) =
                    self.pattern_list(&tuple.elems, |pattern| matches!(pattern, Pat::Rest(_)), bindings);
                PatternKind::Tuple { fields, rest }
            }
            Pat::TupleStruct(written) => {
                let path = self.pattern_path(&written.qself, &written.path, Expected::TuplePattern);
                let (fields, rest) =
                    self.pattern_list(&written.elems, |pattern| matches!(pattern, Pat::Rest(_)), bindings);
                PatternKind::TupleStruct { path, fields, rest }
            }
            Pat::Wild(_) => PatternKind::Wild,
            Pat::Rest(_) => {
                self.unnumbered(span, "`..` can only be used once in a tuple, tuple struct or slice pattern");
                PatternKind::Error
            }
            _ => {
                self.unstable(span, "patterns like this");
                PatternKind::Error
            }
        }
    }

    fn range_end(&mut self, end: &'a syn::Expr) -> ExprId {
        let lowered = self.lower_expr(end);
        let expr = &self.body.exprs[lowered];
        if matches!(&expr.kind, ExprKind::Path(path) if matches!(path.resolution, Resolution::Local(_))) {
            self.error("E0080", expr.span, "runtime values cannot be referenced in patterns");
            self.body.exprs[lowered].kind = ExprKind::Error;
        }
        lowered
    }

    /// The patterns without the first `..`, and the position of that `..`.
    fn pattern_list(
        &mut self,
        patterns: &'a Patterns,
        is_rest: fn(&Pat) -> bool,
        bindings: &mut Bindings,
    ) -> (Vec<PatternId>, Option<usize>) {
        let rest = patterns.iter().position(is_rest);
        let others = patterns.iter().enumerate().filter(|&(position, _)| Some(position) != rest);
        (others.map(|(_, pattern)| self.lower_pattern_into(pattern, bindings)).collect(), rest)
    }

    fn slice_pattern(&mut self, patterns: &'a Patterns, bindings: &mut Bindings) -> PatternKind {
        let (mut prefix, position) = self.pattern_list(patterns, is_rest, bindings);
        let suffix = prefix.split_off(position.unwrap_or(prefix.len()));
        let rest = position.map(|position| {
            let kind = match &patterns[position] {
                Pat::Ident(binding) => self.binding(binding, None, bindings),
                _ => PatternKind::Wild,
            };
            self.body.patterns.push(Pattern {
                kind,
                span: self.tokens.between(extent::of_pattern(&patterns[position])).span,
            })
        });
        PatternKind::Slice { prefix, rest, suffix }
    }

    fn alternatives(&mut self, written: &'a syn::PatOr, bindings: &mut Bindings) -> PatternKind {
        let before = bindings.bound.len();
        let mut cases = Vec::new();
        for case in &written.cases {
            let pattern = self.lower_pattern_into(case, bindings);
            let bound = bindings.bound.split_off(before);
            for (_, local) in &bound {
                bindings.is_bound.remove(local);
            }
            cases.push((pattern, bound));
        }
        for (word, local) in cases.iter().flat_map(|(_, bound)| bound) {
            if !bindings.is_bound.insert(*local) {
                continue;
            }
            bindings.bound.push((word.clone(), *local));
            if let Some((lacking, _)) =
                cases.iter().find(|(_, bound)| bound.iter().all(|(_, other)| other != local))
            {
                let message = format!("variable `{}` is not bound in all patterns", word.name);
                let error = Diagnostic::error("E0408", self.body.patterns[*lacking].span, message);
                self.report(error.label(word.span, "it is bound here"));
            }
        }
        PatternKind::Or(cases.into_iter().map(|(pattern, _)| pattern).collect())
    }

    /// A lone name is a constant or a unit variant if one is in scope, and else a new variable.
    fn name_pattern(&mut self, written: &'a syn::PatIdent, bindings: &mut Bindings) -> PatternKind {
        let word = self.tokens.word(&written.ident);
        let is_plain = written.by_ref.is_none() && written.mutability.is_none() && written.subpat.is_none();
        let declared =
            self.lexical.find(&self.macros, &word, Namespace::Value).map(|declared| declared.meaning);
        if word.name == "self" {
            self.error("E0424", word.span, "`self` cannot be the name of a variable");
        } else if matches!(declared, Some(Meaning::Param(_))) {
            self.error("E0158", word.span, "const parameters cannot be used in patterns");
        } else if let Some(def) = self.item_for_pattern(&word) {
            match &self.program.def(def).kind {
                DefKind::Function(_) => {}
                DefKind::Const { .. }
                | DefKind::Variant(mutarium_ir::def::Variant { shape: Shape::Unit, .. })
                    if is_plain =>
                {
                    return PatternKind::Path(Box::new(plain_path(Resolution::Def(def), word.span)));
                }
                _ if self.is_library_mark(word.mark) => {}
                _ => {
                    let kind = self.describe(def);
                    let error = Diagnostic::error(
                        "E0530",
                        word.span,
                        format!("a variable cannot shadow the {kind} `{}`", word.name),
                    );
                    self.report(if kind.starts_with("tuple") {
                        error.help(format!("to match it, write `{}(..)`", word.name))
                    } else {
                        error
                    });
                }
            }
        }
        let subpattern = written.subpat.as_ref().map(|(_, inner)| self.lower_pattern_into(inner, bindings));
        self.binding(written, subpattern, bindings)
    }

    fn binding(
        &mut self,
        written: &syn::PatIdent,
        subpattern: Option<PatternId>,
        bindings: &mut Bindings,
    ) -> PatternKind {
        let by_ref = written.by_ref.as_ref().map(|_| mutability(&written.mutability));
        let word = self.new_name(&written.ident);
        let local = self.bind_local(word, by_ref.is_none() && written.mutability.is_some(), by_ref, bindings);
        PatternKind::Binding { local, by_ref, subpattern }
    }

    fn bind_local(
        &mut self,
        word: Word,
        is_mutable: bool,
        by_ref: Option<Mutability>,
        bindings: &mut Bindings,
    ) -> LocalId {
        let Word { name, span, mark, .. } = &word;
        let new_local = Local { name: name.clone(), is_mutable, span: *span };
        let (local, first_by_ref) = *bindings
            .known
            .entry((name.clone(), self.macros.hygiene(*mark)))
            .or_insert_with(|| (self.body.locals.push(new_local.clone()), by_ref));
        if !bindings.is_bound.insert(local) {
            let (code, place) = if bindings.are_parameters {
                ("E0415", "this parameter list")
            } else {
                ("E0416", "the same pattern")
            };
            self.error(code, *span, format!("identifier `{name}` is bound more than once in {place}"));
            let local = self.body.locals.push(new_local);
            bindings.bound.push((word, local));
            return local;
        }
        if first_by_ref != by_ref || self.body.locals[local].is_mutable != is_mutable {
            self.error(
                "E0409",
                *span,
                format!("variable `{name}` must have the same `ref` and `mut` on each side of the `|`"),
            );
        }
        bindings.bound.push((word, local));
        local
    }
}
