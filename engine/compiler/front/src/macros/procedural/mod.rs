//! Procedural macros: hands one its tokens, and takes back what it makes.
//!
//! The supplier runs the macro, and its answer is kept among the sources, so that the next reading needs no supplier.

mod annotated;
mod configure;
mod declare;
mod receive;
mod send;
mod written;

pub use annotated::Annotated;
pub use declare::ATTRIBUTES;
pub use written::WrittenItems;

use super::{Call, Expansion};
use crate::Front;
use crate::tokens::{self, Mark, Position, Token};
use mutarium_abi::macros::INPUT_BYTES;
use mutarium_ir::def::Macro;
use mutarium_ir::procedural::{MacroAnswer, MacroCall, MacroFailure, MacroKind};
use mutarium_ir::{DefId, DefKind, Diagnostic};
use proc_macro2::TokenTree;
use send::{Mutable, Sender};
use std::sync::Arc;

/// One use of a macro.
#[derive(Clone, Copy)]
pub struct Use {
    pub def: DefId,
    pub position: Position,
    /// The hygiene of the macro's name there.
    pub mark: Mark,
}

impl<'a> Front<'a> {
    pub(crate) fn procedural_kind(&self, def: DefId) -> Option<&MacroKind> {
        match &self.program.def(def).kind {
            DefKind::Macro(Macro::Procedural(kind)) => Some(kind),
            _ => None,
        }
    }

    pub(super) fn expand_procedural(&mut self, call: Call<'a>) -> Option<Vec<TokenTree>> {
        let Call { def, position, syntax } = call;
        if self.procedural_kind(def) != Some(&MacroKind::Function) {
            let name = &self.program.def(def).name;
            self.unnumbered(
                position.span,
                format!("expected a macro, found the attribute or derive `{name}`"),
            );
            return None;
        }
        self.program.hir.macro_calls.extend(position.span.is_written().then_some(position.span));
        let used = Use { def, position, mark: self.tokens.get(syntax.bang_token.span).mark };
        self.run_macro(used, &[(&tokens::trees(syntax.tokens.clone()), Mutable::InBlocks)])
    }

    pub(crate) fn run_derive(&mut self, used: Use, item: &[TokenTree]) -> Option<Vec<TokenTree>> {
        self.run_macro(used, &[(item, Mutable::Nowhere)])
    }

    pub(crate) fn run_attribute(
        &mut self,
        used: Use,
        arguments: &[TokenTree],
        item: &[TokenTree],
    ) -> Option<Vec<TokenTree>> {
        self.run_macro(used, &[(arguments, Mutable::Nowhere), (item, Mutable::Everywhere)])
    }

    /// Reports why, if the macro gives nothing.
    fn run_macro(&mut self, used: Use, streams: &[(&[TokenTree], Mutable)]) -> Option<Vec<TokenTree>> {
        let first_call =
            self.macros.expansion(used.mark).map_or(used.position.span, |outer| outer.first_call);
        let sites = [true, false].map(|is_transparent| {
            let expansion = Expansion { of: used.def, parent: used.mark, first_call, is_transparent };
            Token::new(used.position.generated(), self.macros.new_mark(expansion))
        });
        let mut sender = Sender::new(&self.tokens, sites);
        streams.iter().for_each(|&(trees, mutable)| sender.stream(trees, mutable));
        let input = sender.finish();
        let mut answer = self.answer(used.def, input.bytes(None));
        if answer.as_ref().is_ok_and(|answer| answer.is_empty()) {
            answer = self.answer(used.def, input.bytes(Some(self.sources)));
        }
        let malformed = || MacroFailure::Failed("made tokens that are malformed or nested too deeply".into());
        let trees =
            answer.and_then(|answer| receive::trees(&mut self.tokens, &input, &answer).ok_or_else(malformed));
        let trees = trees.map_err(|failure| self.report_macro_failure(used, failure)).ok()?;
        self.spend_tokens_at(self.tokens.size(&trees), |_| first_call)?;
        Some(trees)
    }

    fn answer(&mut self, def: DefId, input: Vec<u8>) -> MacroAnswer {
        if input.len() > INPUT_BYTES {
            return Err(MacroFailure::LeftOut(format!("its input is larger than {} MB", INPUT_BYTES >> 20)));
        }
        // The macros follow the root of their crate's image.
        let (position, entry) = (def.krate().position(), def.index() as u32 - 1);
        let call = MacroCall { position, entry, input, variables: self.plan().variables.clone() };
        if let Some(known) = self.sources.expansions.get(&call) {
            return known.clone();
        }
        let answer = self.supplier.expand(&call);
        Arc::make_mut(&mut self.sources.expansions).insert(call, answer.clone());
        answer
    }

    fn report_macro_failure(&mut self, used: Use, failure: MacroFailure) {
        let (name, span) = (&self.program.def(used.def).name, used.position.span);
        self.report(match failure {
            MacroFailure::Failed(how) => Diagnostic::unnumbered(span, format!("the macro `{name}` {how}")),
            MacroFailure::Endless => Diagnostic::unnumbered(span, format!("the macro `{name}` does not end"))
                .help("it has used up all the fuel that one call of a macro gets"),
            MacroFailure::LeftOut(why) => {
                Diagnostic::unsupported(span, format!("the macro `{name}` cannot run: {why}"))
            }
        });
    }
}
