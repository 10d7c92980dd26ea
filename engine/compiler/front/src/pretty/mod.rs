//! Turns syntax back into text, to the letter as rustc does, since tests compare such text.
//!
//! `stringify!` prints tokens, and keeps most of their spacing. `assert!` prints its parsed condition, and keeps
//! none: `v.iter().all(|&x|x>1)` becomes `v.iter().all(|&x| x > 1)`. Both break lines that grow too long.

mod control;
mod expr;
mod page;
mod pattern;
mod trees;
mod types;

use crate::tokens::{Mark, Tokens};
use mutarium_ir::Span;
use page::{Breaks, Page};
use proc_macro2::TokenTree;

struct Printer<'t> {
    tokens: &'t Tokens,
    page: Page,
    /// Some syntax was met that is not printed here: an item, an attribute, or something that snippets cannot use.
    is_incomplete: bool,
}

impl Tokens {
    fn printer(&self) -> Printer<'_> {
        Printer { tokens: self, page: Page::default(), is_incomplete: false }
    }

    /// The text that `stringify!` makes.
    pub fn stringify(&self, trees: &[TokenTree]) -> String {
        let mut printer = self.printer();
        printer.trees(trees);
        printer.page.finish()
    }

    /// The text that `assert!` makes of its condition. `None` for a condition with an item or an attribute in it.
    pub fn quote(&self, condition: &syn::Expr) -> Option<String> {
        let mut printer = self.printer();
        printer.expr(condition);
        (!printer.is_incomplete).then(|| printer.page.finish())
    }
}

/// The text that `assert!` would make of a condition that is written this way, if that is an expression.
pub fn quote_condition(written: &str) -> Option<String> {
    let mut tokens = Tokens::default();
    let trees = tokens.lex(written, Mark::default(), &|_| Span::default()).ok();
    let quoted = trees.and_then(|trees| tokens.quote(&syn::parse2(trees.into_iter().collect()).ok()?));
    proc_macro2::extra::invalidate_current_thread_spans();
    quoted
}

impl Printer<'_> {
    fn word(&mut self, word: impl std::fmt::Display) {
        self.page.word(word);
    }

    fn word_if(&mut self, is_wanted: bool, word: &str) {
        if is_wanted {
            self.word(word);
        }
    }

    /// A word after which the line may end.
    fn word_and_space(&mut self, word: &str) {
        self.word(word);
        self.page.space();
    }

    /// A word before and after which the line may end.
    fn spaced(&mut self, word: &str) {
        self.page.space();
        self.word_and_space(word);
    }

    fn group(&mut self, indent: isize, breaks: Breaks, print: impl FnOnce(&mut Self)) {
        self.page.open(indent, breaks);
        print(self);
        self.page.close();
    }

    fn separated<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        separate: fn(&mut Self),
        print: impl Fn(&mut Self, T),
    ) {
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                separate(self);
            }
            print(self, item);
        }
    }

    /// The items with commas between them, between two brackets.
    fn list<T>(
        &mut self,
        [open, close]: [&str; 2],
        items: impl IntoIterator<Item = T>,
        print: fn(&mut Self, T),
    ) {
        self.word(open);
        self.group(0, Breaks::AsNeeded, |printer| printer.separated(items, Self::comma, print));
        self.word(close);
    }

    fn tuple<T>(&mut self, items: impl ExactSizeIterator<Item = T>, print: fn(&mut Self, T)) {
        self.list(["(", if items.len() == 1 { ",)" } else { ")" }], items, print);
    }

    fn comma(&mut self) {
        self.word_and_space(",");
    }

    fn parenthesised(&mut self, is_wanted: bool, print: impl FnOnce(&mut Self)) {
        self.word_if(is_wanted, "(");
        print(self);
        self.word_if(is_wanted, ")");
    }

    fn attributes(&mut self, attributes: &[syn::Attribute]) {
        self.is_incomplete |= !attributes.is_empty();
    }
}
