//! Reads the templates of `asm!`. The library's `arch/mod.rs` makes Rust of the operands.

use super::Call;
use crate::Front;
use crate::cfg::is_comma;
use crate::tokens::{self, Mark, Token};
use mutarium_ir::hir::Literal;
use proc_macro2::{Delimiter, Group, Ident, Punct, Spacing, TokenStream, TokenTree};
use syn::Expr;

/// The word by which the library knows these instructions, if it does.
fn kind_of(templates: &[String]) -> Option<&'static str> {
    let is_comment = |line: &str| {
        let is_block = line
            .strip_prefix("/*")
            .and_then(|rest| rest.split_once("*/"))
            .is_some_and(|(_, after)| after.is_empty());
        line.is_empty() || line.starts_with('#') || line.starts_with("//") || is_block
    };
    let lines = templates.iter().flat_map(|template| template.lines()).map(str::trim);
    match lines.filter(|line| !is_comment(line)).collect::<Vec<_>>()[..] {
        [] => Some("nothing"),
        ["syscall"] => Some("call"),
        ["syscall", "ud2"] => Some("last_call"),
        ["lock not qword ptr [{0}]"] => Some("invert"),
        ["div {0}" | "div {0:r}" | "div {}"] => Some("divide"),
        _ => None,
    }
}

impl<'a> Front<'a> {
    /// The text of an argument that is a string, or a macro that makes one.
    fn template(&mut self, argument: &[TokenTree], call: Call<'a>) -> Option<String> {
        let expr = syn::parse2(argument.iter().cloned().collect()).ok();
        let expr = expr.filter(|it| matches!(it, Expr::Lit(_) | Expr::Macro(_) | Expr::Group(_)))?;
        let evaluated =
            self.evaluate(self.keep(expr), call.position.span, "a template must be a string literal")?;
        if let Literal::Str(text) = evaluated.literal { Some(text.to_string()) } else { None }
    }

    pub(super) fn read_assembly(&mut self, call: Call<'a>) -> Option<Vec<TokenTree>> {
        let handle = self.tokens.add(Token::new(call.position.generated(), Mark::default()));
        let placed = |mut tree: TokenTree| {
            tree.set_span(handle);
            tree
        };
        if let [TokenTree::Group(callback), input @ ..] = &tokens::trees(call.syntax.tokens.clone())[..] {
            let arguments: Vec<_> = input.split(is_comma).filter(|argument| !argument.is_empty()).collect();
            let templates: Vec<_> =
                arguments.iter().map_while(|argument| self.template(argument, call)).collect();
            if let Some(kind) = kind_of(&templates).filter(|_| !templates.is_empty()) {
                let punct = |character| placed(Punct::new(character, Spacing::Alone).into());
                let operands = arguments[templates.len()..].iter();
                let mut passed = TokenStream::from(TokenTree::from(Ident::new(kind, handle)));
                passed.extend(operands.flat_map(|operand| operand.iter().cloned().chain([punct(',')])));
                let tail = [punct('!'), placed(Group::new(Delimiter::Parenthesis, passed).into())];
                return Some(callback.stream().into_iter().chain(tail).collect());
            }
        }
        self.unsupported(self.first_call(call), "inline assembly, except for system calls");
        None
    }
}
