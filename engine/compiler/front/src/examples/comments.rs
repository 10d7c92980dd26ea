//! Gathers the doc comments of a crate, and finds the examples in them.

use super::FoundExample;
use crate::attributes::Attributes;
use crate::{Front, Scope, extent};
use mutarium_examples::Excerpt;
use mutarium_ir::hir::{ItemKind, Literal};
use mutarium_ir::{DefId, DefKind, Name, Origin, Role, Span};
use std::rc::Rc;

pub struct Documented<'a> {
    /// The value of each `#[doc = …]`, which is also what a comment stands for.
    values: Vec<&'a syn::Expr>,
    def: DefId,
    field: Option<Name>,
    scope: Scope,
}

/// A line of documentation, and its offset among the sources if it stands there word for word.
struct Line {
    text: String,
    origin: Option<usize>,
    /// It is from a comment, where a space usually follows the slashes, and not from an attribute.
    is_comment: bool,
}

/// Removes the stars that start the lines of a `/** … */` comment, if all have one.
fn without_stars(lines: &mut [Line]) {
    let mut inner = lines.iter().skip(1).filter(|line| !line.text.trim().is_empty()).peekable();
    if inner.peek().is_some() && inner.all(|line| line.text.trim_start().starts_with('*')) {
        for line in &mut lines[1..] {
            line.skip(line.text.find('*').map_or(0, |star| star + 1));
        }
    }
}

impl Line {
    fn indent(&self) -> usize {
        self.text.len() - self.text.trim_start_matches([' ', '\t']).len()
    }

    fn skip(&mut self, bytes: usize) {
        self.text.drain(..bytes);
        self.origin = self.origin.map(|origin| origin + bytes);
    }
}

/// The lines without the indentation that they share.
fn markdown(mut lines: Vec<Line>) -> Excerpt {
    // Beside comments, the lines of attributes count as if they had the comments' space.
    let has_comments = lines.iter().any(|line| line.is_comment);
    let bonus = |line: &Line| usize::from(has_comments && !line.is_comment);
    let written = lines.iter().filter(|line| !line.text.trim().is_empty());
    let shared = written.map(|line| line.indent() + bonus(line)).min().unwrap_or(0);
    let mut markdown = Excerpt::default();
    for line in &mut lines {
        line.skip(shared.saturating_sub(bonus(line)).min(line.indent()));
        markdown.push(&format!("{}\n", line.text), line.origin);
    }
    markdown
}

impl<'a> Front<'a> {
    pub(crate) fn note_docs(&mut self, attributes: &Attributes<'a>, def: DefId, field: Option<Name>) {
        if !attributes.docs.is_empty() && matches!(self.plan().role, Role::Snippet | Role::Documentation) {
            let (values, scope) = (attributes.docs.clone(), self.scope);
            self.reading.documented.push(Documented { values, def, field, scope });
        }
    }

    /// The examples of the crate that has just been read.
    pub(crate) fn find_examples(&mut self) -> Vec<FoundExample> {
        let (mut found, last_macro) = (Vec::new(), self.scope.macros);
        let all = std::mem::take(&mut self.reading.documented);
        for documented in all.iter().filter(|_| !self.has_given_up).collect::<Vec<_>>() {
            self.scope = documented.scope;
            let values = documented.values.iter();
            let lines = self.blaming(self.root(), |front| values.flat_map(|it| front.lines_of(it)).collect());
            let comment = Rc::new(markdown(lines));
            let first = self.span_of_docs(documented.values[0]);
            found.extend(mutarium_examples::find(&comment.text).into_iter().map(|example| FoundExample {
                example,
                comment: comment.clone(),
                comment_span: Span { origin: Origin::Written, ..first },
                item: self.documented_path(documented),
                def: documented.def,
                home: self.reading.id,
                scope: Scope { macros: last_macro, ..documented.scope },
            }));
        }
        found
    }

    fn lines_of(&mut self, value: &'a syn::Expr) -> Vec<Line> {
        let Some((text, span)) = self.text_of_docs(value) else {
            // The text may have held examples.
            let span = self.span_of_docs(value);
            self.omit_as_reported("the examples of a doc comment".into(), span);
            return Vec::new();
        };
        let source = self.sources.text(span);
        let is_comment = matches!(value, syn::Expr::Lit(_)) && source.starts_with('/');
        let (is_block, mut searched) =
            (is_comment && source.starts_with("/*"), if is_comment { 3 } else { 0 });
        let line = |text: &str| {
            let start = source.get(searched..).and_then(|rest| rest.find(text)).map(|at| searched + at);
            searched = start.map_or(searched, |start| start + text.len());
            Line { text: text.into(), origin: start.map(|start| span.start as usize + start), is_comment }
        };
        let mut lines: Vec<Line> = if text.is_empty() { "\n" } else { &text }.lines().map(line).collect();
        if is_block {
            without_stars(&mut lines);
        }
        lines
    }

    fn span_of_docs(&self, value: &syn::Expr) -> Span {
        match value {
            syn::Expr::Group(group) => self.span_of_docs(&group.expr),
            syn::Expr::Lit(literal) => self.tokens.span(literal.lit.span()),
            syn::Expr::Macro(call) => self.tokens.between(extent::of_macro(&call.mac)).span,
            _ => Span::default(),
        }
    }

    /// The text, and the place to look for it in.
    fn text_of_docs(&mut self, value: &'a syn::Expr) -> Option<(String, Span)> {
        if let syn::Expr::Macro(call) = value
            && let call = self.resolve_call(&call.mac)?
            && self.builtin_name(call.def).is_some_and(|name| name == "include_str")
        {
            let file = self.included_file(call)?;
            let file = &self.sources.files()[file];
            return Some((file.text.trim_start_matches('\u{feff}').into(), file.span()));
        }
        let span = self.span_of_docs(value);
        let evaluated = self.evaluate(value, span, "attribute value must be a literal")?;
        let text = if let Literal::Str(text) = evaluated.literal { text.to_string() } else { String::new() };
        Some((text, evaluated.token.map_or(span, |token| token.span)))
    }

    /// As rustdoc names it, with an impl called by its type.
    fn documented_path(&self, documented: &Documented) -> String {
        let name = |def: DefId| match (&self.program.def(def).kind, self.program.hir.items.get(&def)) {
            (
                DefKind::Impl { .. },
                Some(mutarium_ir::hir::Item { kind: ItemKind::Impl { self_type, .. }, .. }),
            ) => self.sources.text(self_type.span).split_whitespace().collect(),
            (DefKind::Variant(_), _) if !self.program.adt(self.program.parent(def)).is_enum => String::new(),
            _ => self.program.def(def).name.to_string(),
        };
        let mut names: Vec<String> = self.program.ancestors(documented.def).map(name).collect();
        names.pop();
        names.reverse();
        names.extend(documented.field.as_ref().map(Name::to_string));
        names.retain(|name| !name.is_empty());
        if names.is_empty() { String::new() } else { names.join("::") + " " }
    }
}
