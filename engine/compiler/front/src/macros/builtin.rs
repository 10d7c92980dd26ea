//! The macros that the compiler expands to a literal. `format_args!` is lowered instead, in `lower::format`.

use super::Call;
use crate::Front;
use crate::cfg::is_comma;
use crate::tokens::{self, Mark, Token};
use mutarium_ir::Span;
use mutarium_ir::hir::Literal;
use proc_macro2::{Delimiter, Ident, TokenTree};
use syn::parse::Parse;
use syn::punctuated::Punctuated;

/// A literal that may have come out of other macros.
pub struct Evaluated {
    pub literal: Literal,
    pub is_negative: bool,
    /// The literal's token. `None` if a macro made the literal.
    pub token: Option<Token>,
}

impl<'a> Front<'a> {
    pub(super) fn expand_builtin(&mut self, name: &str, call: Call<'a>) -> Option<Vec<TokenTree>> {
        let (input, span) = (&call.syntax.tokens, call.position.span);
        let text = |text: &str| TokenTree::from(proc_macro2::Literal::string(text));
        let number = |number: usize| TokenTree::from(proc_macro2::Literal::u32_suffixed(number as u32 + 1));
        let start = self.first_call(call).start;
        let file = self.sources.file_at(start).clone();
        let before =
            file.text.get(..(start - file.start) as usize).unwrap_or_default().trim_start_matches('\u{feff}');
        let mut tree = match name {
            "line" | "column" | "file" | "module_path" if !input.is_empty() => {
                self.unnumbered(span, format!("`{name}!` takes no arguments"));
                return None;
            }
            "line" => number(before.matches('\n').count()),
            "column" => number(before.chars().rev().take_while(|&character| character != '\n').count()),
            "file" => text(&file.path),
            "module_path" => text(&self.module_path(self.scope.module)),
            "stringify" => text(&self.tokens.stringify(&tokens::trees(input.clone()))),
            "concat" => text(&self.concatenate(call)?),
            "cfg" => {
                Ident::new(&self.condition(input.clone(), span).to_string(), call.syntax.bang_token.span)
                    .into()
            }
            "compile_error" => {
                let message = self.concatenate(call)?;
                self.unnumbered(span, message);
                return None;
            }
            "include" => return self.included_code(call),
            "include_str" => {
                let file = self.included_file(call)?;
                text(&self.sources.files()[file].text)
            }
            "include_bytes" => proc_macro2::Literal::byte_string(&self.included_bytes(call)?).into(),
            "env" => text(&self.variable(call)?),
            "option_env" => return self.optional_variable(call),
            "__read_assembly" => return self.read_assembly(call),
            "cfg_select" => return self.select(call),
            "format_args" | "assert" | "assert_eq" | "assert_ne" => {
                self.unnumbered(span, format!("`{name}!` can only stand inside a function or an expression"));
                return None;
            }
            _ => {
                self.unnumbered(span, format!("expected a macro, found the derive `{name}`"));
                return None;
            }
        };
        tree.set_span(self.tokens.add(Token::new(call.position.generated(), Mark::default())));
        Some(vec![tree])
    }

    /// The body of the first arm of a `cfg_select!` whose condition holds.
    fn select(&mut self, call: Call<'a>) -> Option<Vec<TokenTree>> {
        let trees = tokens::trees(call.syntax.tokens.clone());

        let mut rest = &trees[..];
        while let Some(arrow) = rest.iter().position(tokens::is_joint) {
            let (condition, after) = (&rest[..arrow], rest.get(arrow + 2..).unwrap_or_default());
            let (body, length) = match after {
                [TokenTree::Group(body), ..] if body.delimiter() == Delimiter::Brace => {
                    (tokens::trees(body.stream()), 1)
                }
                _ => {
                    let length = after.iter().position(is_comma).unwrap_or(after.len());
                    (after[..length].to_vec(), length)
                }
            };
            if matches!(condition, [TokenTree::Ident(word)] if word == "_")
                || self.condition(condition.iter().cloned().collect(), call.position.span)
            {
                return Some(body);
            }
            rest = &after[length + usize::from(after.get(length).is_some_and(is_comma))..];
        }
        self.unnumbered(call.position.span, "none of the conditions of this `cfg_select!` holds");
        None
    }

    fn concatenate(&mut self, call: Call<'a>) -> Option<String> {
        let parser = Punctuated::<syn::Expr, syn::Token![,]>::parse_terminated;
        let span = call.position.span;
        let mut text = String::new();
        for part in self.parse_stream(&call.syntax.tokens, span, parser)? {
            let evaluated = self.evaluate(part, span, "expected a literal")?;
            text.extend(evaluated.is_negative.then_some('-'));
            match evaluated.literal {
                Literal::Bool(value) => text.push_str(&value.to_string()),
                Literal::Char(character) => text.push(character),
                Literal::Int(value, _) => text.push_str(&value.to_string()),
                Literal::Float(digits, _) => text.push_str(&digits),
                Literal::Str(part) => text.push_str(&part),
                Literal::ByteStr(_) | Literal::CStr(_) => {
                    self.unnumbered(span, "cannot concatenate a byte string or a C string")
                }
            }
        }
        self.spend_tokens(text.len() / 8, call)?;
        Some(text)
    }

    /// Expands an argument of a built-in macro until it is a literal. Reports `complaint` if it never is.
    pub(crate) fn evaluate(&mut self, expr: &'a syn::Expr, call: Span, complaint: &str) -> Option<Evaluated> {
        match expr {
            syn::Expr::Group(group) => self.evaluate(&group.expr, call, complaint),
            syn::Expr::Lit(literal) => {
                let (value, is_negative) = self.literal(&literal.lit)?;
                Some(Evaluated {
                    literal: value,
                    is_negative,
                    token: Some(self.tokens.get(literal.lit.span())),
                })
            }
            syn::Expr::Unary(syn::ExprUnary { op: syn::UnOp::Neg(_), expr, .. }) => {
                Some(Evaluated { is_negative: true, ..self.evaluate(expr, call, complaint)? })
            }
            syn::Expr::Macro(inner) => {
                let inner = self.resolve_call(&inner.mac)?;
                let expansion = self.expand(inner, syn::Expr::parse)?;
                let evaluated = self.in_expansion(|front| front.evaluate(expansion, call, complaint))?;
                Some(Evaluated { token: None, ..evaluated })
            }
            _ => {
                self.unnumbered(call, complaint);
                None
            }
        }
    }
}
