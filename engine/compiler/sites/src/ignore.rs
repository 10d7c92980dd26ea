//! Comments that ignore mutants: `// mutarium: ignore OPERATORS: reason`, at the end of a line or alone above it.

use crate::snippet::Snippet;
use crate::tree::Tree;
use mutarium_abi::operator::{Operator, OperatorSet};
use mutarium_ir::hir::Literal;
use mutarium_ir::typed::ExprKind;
use mutarium_ir::{Diagnostic, Span};
use std::ops::Range;

const MARKER: &str = "// mutarium:";

/// Sorted by the lines that they apply to.
pub struct IgnoreComments(Vec<Comment>);

struct Comment {
    span: Span,
    line: Range<u32>,
    /// `None` if the comment names no operator, and so ignores all.
    operators: Option<OperatorSet>,
    reason: String,
    is_used: bool,
}

impl IgnoreComments {
    pub fn read(snippet: &Snippet, trees: &[Tree]) -> IgnoreComments {
        let exprs = trees.iter().flat_map(|tree| &tree.body.exprs);
        let strings = exprs.filter(
            |expr| matches!(&expr.kind, ExprKind::Literal(Literal::Str(text)) if text.contains(MARKER)),
        );
        let strings: Vec<Span> = strings.map(|expr| expr.span).collect();
        let mut comments = Vec::new();
        for file in snippet.sources.files() {
            let (mut start, mut waiting) = (file.start, Vec::new());
            // Between the items of a code block, all is test code. A comment there may still be about the next item.
            let mut settle = |waiting: &mut Vec<Span>, line: Range<u32>, is_about_test: bool| {
                let spans = waiting.drain(..).filter(|&span| !(is_about_test && snippet.tests.hold(span)));
                let parsed = spans.filter_map(|span| parse(snippet, span));
                comments.extend(parsed.map(|comment| Comment { line: line.clone(), ..comment }));
            };
            for line in file.text.split_inclusive('\n') {
                let range = start..start + line.len() as u32;
                start = range.end;
                let end = range.start + line.trim_end().len() as u32;
                if let Some(column) = line.find(MARKER) {
                    let span = Span::written(range.start + column as u32, end);
                    let is_comment =
                        strings.iter().all(|string| !(string.start..string.end).contains(&span.start));
                    waiting.extend(is_comment.then_some(span));
                }
                if !waiting.is_empty() && !line.trim_start_matches('\u{feff}').trim_start().starts_with("//")
                {
                    let code = Span::written(end - line.trim().len() as u32, end);
                    settle(&mut waiting, range, snippet.tests.hold(code));
                }
            }
            settle(&mut waiting, start..start, true);
        }
        IgnoreComments(comments)
    }

    /// Why a mutant that starts at one of these places is ignored, if it is.
    pub fn reason(&mut self, operator: Operator, places: [Span; 2]) -> Option<String> {
        let mut reason = None;
        for place in places {
            let first = self.0.partition_point(|comment| comment.line.end <= place.start);
            for comment in
                self.0[first..].iter_mut().take_while(|comment| comment.line.contains(&place.start))
            {
                if comment.operators.is_none_or(|operators| operators.contains(operator)) {
                    comment.is_used = true;
                    reason.get_or_insert_with(|| format!("ignored by a comment: {}", comment.reason));
                }
            }
        }
        reason
    }

    /// A comment about operators that are not in this run may still be needed in another.
    pub fn warn_of_unused(&self, snippet: &Snippet) {
        let is_in_run = |comment: &Comment| {
            comment
                .operators
                .unwrap_or(OperatorSet::DEFAULT)
                .iter()
                .all(|operator| snippet.operators.contains(operator))
        };
        for comment in self.0.iter().filter(|comment| !comment.is_used && is_in_run(comment)) {
            snippet.program.report(
                Diagnostic::warning(comment.span, "this comment no longer ignores any mutant")
                    .help("remove it, or move it to the line that it is about"),
            );
        }
    }
}

/// Warns of a comment that cannot be read.
fn parse(snippet: &Snippet, span: Span) -> Option<Comment> {
    let warn = |message: String| {
        snippet.program.report(
            Diagnostic::warning(span, message)
                .help("write `// mutarium: ignore boundary: the reason`; the operators may be left out"),
        );
        None
    };
    let Some(rest) = snippet.sources.text(span)[MARKER.len()..].trim_start().strip_prefix("ignore") else {
        return warn("this comment is not one that mutarium knows".to_owned());
    };
    let Some((names, reason)) = rest
        .split_once(':')
        .map(|(names, reason)| (names.trim(), reason.trim()))
        .filter(|(_, reason)| !reason.is_empty())
    else {
        return warn("this comment gives no reason, so it ignores nothing".to_owned());
    };
    match (!names.is_empty()).then(|| names.parse::<OperatorSet>()).transpose() {
        Ok(operators) => Some(Comment {
            span,
            line: span.start..span.end,
            operators,
            reason: reason.to_owned(),
            is_used: false,
        }),
        Err(unknown) => warn(unknown.to_string()),
    }
}
