//! Finds the macro that a call names, and expands it one step.

mod assembly;
mod builtin;
pub mod derive;
pub mod format_string;
mod fragment;
mod matcher;
mod outside;
pub mod procedural;
mod rules;
mod transcribe;

pub use fragment::Fragment;

use crate::resolve::{Failure, Namespace, Route};
use crate::tokens::{self, Mark, Position, Token, Word};
use crate::{Front, extent};
use mutarium_ir::def::Macro;
use mutarium_ir::hir::Resolution;
use mutarium_ir::{DefId, DefKind, Diagnostic, Edition, Name, Span, limits};
use proc_macro2::TokenTree;
use rules::Rule;
use rustc_hash::FxHashMap;
use std::rc::Rc;
use syn::parse::ParseStream;

index_vec::define_index_type! { pub struct LinkId = u32; }

#[derive(Default)]
pub struct Macros {
    /// Each `macro_rules!` points to the one before it in textual scope.
    links: index_vec::IndexVec<LinkId, Link>,
    /// The rules of each macro. `None` for a macro whose definition has an error.
    rules: FxHashMap<DefId, Option<Rc<[Rule]>>>,
    /// The expansion of each mark, at the mark's number minus one.
    marks: Vec<Expansion>,
    /// Whether the plan has a crate of procedural macros.
    pub are_procedural: bool,
    pub written: procedural::WrittenItems,
}

struct Link {
    name: Name,
    def: DefId,
    previous: Option<LinkId>,
}

/// What a mark says about the tokens that carry it.
#[derive(Clone, Copy)]
pub struct Expansion {
    pub of: DefId,
    /// The mark that the tokens had in the macro's definition.
    pub parent: Mark,
    /// The call in the source text that this expansion goes back to.
    pub first_call: Span,
    /// The tokens have the macro's edition, but the hygiene of `parent`, as under `Span::call_site`.
    pub is_transparent: bool,
}

impl Expansion {
    pub fn new(of: DefId, parent: Mark, first_call: Span) -> Expansion {
        Expansion { of, parent, first_call, is_transparent: false }
    }
}

impl Macros {
    pub fn new(sources: &mutarium_ir::Sources) -> Macros {
        Macros {
            are_procedural: sources.crates.iter().any(|plan| plan.macros.is_some()),
            ..Macros::default()
        }
    }

    /// The mark by which locals and labels are told apart.
    pub fn hygiene(&self, mut mark: Mark) -> Mark {
        while let Some(Expansion { parent, is_transparent: true, .. }) = self.expansion(mark) {
            mark = parent;
        }
        mark
    }

    pub fn expansion(&self, mark: Mark) -> Option<Expansion> {
        self.marks.get(mark.0.checked_sub(1)? as usize).copied()
    }

    pub fn new_mark(&mut self, expansion: Expansion) -> Mark {
        self.marks.push(expansion);
        Mark(self.marks.len() as u32)
    }

    pub fn in_textual_scope(&self, last: Option<LinkId>) -> impl Iterator<Item = (&Name, DefId)> {
        std::iter::successors(last, |&link| self.links[link].previous)
            .map(|link| (&self.links[link].name, self.links[link].def))
    }
}

/// A macro call whose macro is known.
#[derive(Clone, Copy)]
pub struct Call<'a> {
    pub def: DefId,
    pub syntax: &'a syn::Macro,
    pub position: Position,
}

impl<'a> Front<'a> {
    /// Reads the rules of a `macro_rules!`, and brings it into textual scope.
    pub(crate) fn define_macro(&mut self, def: DefId, body: &syn::Macro) {
        let (name, span) = (self.program.def(def).name.clone(), self.program.def(def).span);
        let rules =
            rules::parse(&self.tokens, &tokens::trees(body.tokens.clone()), span, self.plan().edition);
        let rules = rules.map_err(|error| self.report(error)).ok();
        self.macros.rules.insert(def, rules.map(Rc::from));
        self.scope.macros = Some(self.macros.links.push(Link { name, def, previous: self.scope.macros }));
    }

    /// Whether tokens with this mark were written in `std`.
    pub(crate) fn is_library_mark(&self, mark: Mark) -> bool {
        self.macros.expansion(mark).is_some_and(|expansion| expansion.of.is_std())
    }

    /// The rules of a macro as text for an image, with `$crate` wherever an outer macro has filled that in.
    pub(crate) fn rules_as_text(&self, rules: proc_macro2::TokenStream) -> proc_macro2::TokenStream {
        let restored = |tree: TokenTree| match &tree {
            TokenTree::Group(group) => {
                vec![proc_macro2::Group::new(group.delimiter(), self.rules_as_text(group.stream())).into()]
            }
            TokenTree::Ident(word) if self.tokens.get(word.span()).home.is_some() => {
                vec![proc_macro2::Punct::new('$', proc_macro2::Spacing::Alone).into(), tree]
            }
            _ => vec![tree],
        };
        rules.into_iter().flat_map(restored).collect()
    }

    pub(crate) fn find_macro(&mut self, path: &syn::Path) -> Result<DefId, (Route, Failure)> {
        let mut route = self.route(path);
        if let [word] = &route.words[..]
            && let Some(Expansion { of, .. }) = self.macros.expansion(word.mark)
            && matches!(
                self.program.def(of).kind,
                DefKind::Macro(Macro::Rules { calls_own_macros: true, .. })
            )
        {
            route
                .words
                .insert(0, Word { name: Name::new_static("crate"), home: Some(of.krate()), ..word.clone() });
        }
        self.follow_to_macro(route)
    }

    /// `local_inner_macros` does not apply to a derive.
    pub(crate) fn find_derive(&mut self, path: &syn::Path) -> Result<DefId, (Route, Failure)> {
        let route = self.route(path);
        self.follow_to_macro(route)
    }

    fn follow_to_macro(&mut self, route: Route) -> Result<DefId, (Route, Failure)> {
        match self.follow_among_items(&route, Namespace::Macro) {
            Ok((Resolution::Def(def), used)) if used == route.words.len() => Ok(def),
            Ok((_, used)) => Err((route, Failure::NotAModule(used - 1))),
            Err(failure) => Err((route, failure)),
        }
    }

    pub(crate) fn resolve_call(&mut self, syntax: &'a syn::Macro) -> Option<Call<'a>> {
        let found = self.find_macro(&syntax.path);
        let def =
            found.map_err(|(route, failure)| self.report_missing_macro(&route, failure, "macro")).ok()?;
        let position = self.tokens.between(extent::of_macro(syntax));
        // syn still reads `try` as a name here, but it has been a keyword since edition 2018.
        if syntax.path.is_ident("try") {
            let help = "use the `?` operator instead";
            self.report(Diagnostic::unnumbered(position.span, "use of deprecated `try` macro").help(help));
            return None;
        }
        Some(Call { def, syntax, position })
    }

    /// The name of the macro, if the compiler expands it.
    pub(crate) fn builtin_name(&self, def: DefId) -> Option<Name> {
        let def = self.program.def(def);
        matches!(def.kind, DefKind::Macro(Macro::Builtin)).then(|| def.name.clone())
    }

    /// Gives up if too many expansions have led to this call.
    pub(crate) fn may_expand(&mut self, def: DefId, span: Span) -> bool {
        if self.scope.expansions >= self.reading.macro_depth {
            let message =
                format!("recursion limit reached while expanding `{}!`", self.program.def(def).name);
            let level = if self.program.hir.sets_recursion_limit {
                Diagnostic::unsupported
            } else {
                Diagnostic::unnumbered
            };
            let help = format!("macro calls may lead to each other {} deep", self.reading.macro_depth);
            self.give_up(level(span, message).help(help));
        }
        !self.has_given_up
    }

    pub(crate) fn expand_to_tokens(&mut self, call: Call<'a>) -> Option<Vec<TokenTree>> {
        match self.builtin_name(call.def) {
            _ if !self.may_expand(call.def, call.position.span) => None,
            Some(name) => self.expand_builtin(&name, call),
            None if self.procedural_kind(call.def).is_some() => self.expand_procedural(call),
            None => self.expand_rules(call),
        }
    }

    /// Expands the call and parses the result. The caller then works on that result inside [`Front::in_expansion`].
    pub(crate) fn expand<T: 'static>(
        &mut self,
        call: Call<'a>,
        parser: fn(ParseStream) -> syn::Result<T>,
    ) -> Option<&'a T> {
        let trees = self.expand_to_tokens(call)?;
        self.parse(trees, call.position.span, parser)
    }

    pub(crate) fn in_expansion<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.scope.expansions += 1;
        let result = work(self);
        self.scope.expansions -= 1;
        result
    }

    fn first_call(&self, call: Call) -> Span {
        let mark = self.tokens.get(call.syntax.bang_token.span).mark;
        self.macros.expansion(mark).map_or(call.position.span, |expansion| expansion.first_call)
    }

    fn rules_of(&mut self, def: DefId) -> Option<Rc<[Rule]>> {
        if let Some(known) = self.macros.rules.get(&def) {
            return known.clone();
        }
        let DefKind::Macro(Macro::Rules { text, .. }) = &self.program.def(def).kind else { return None };
        let trees = self.tokens.lex(text, Mark::default(), &|_| Span::default()).ok()?;
        let rules =
            rules::parse(&self.tokens, &trees, Span::default(), self.program.edition(def)).ok().map(Rc::from);
        self.macros.rules.insert(def, rules.clone());
        rules
    }

    fn expand_rules(&mut self, call: Call<'a>) -> Option<Vec<TokenTree>> {
        let rules = self.rules_of(call.def)?;
        let mut input = tokens::trees(call.syntax.tokens.clone());
        if self.is_old_panic(call) {
            let marker = self.tokens.add(Token::new(call.position.generated(), Mark::default()));
            input.insert(0, proc_macro2::Ident::new("__before_2021", marker).into());
        }
        if self.program.has_source(call.def) && call.position.span.is_written() {
            self.program.hir.macro_calls.push(call.position.span);
        }
        self.spend_tokens(self.tokens.size(&input), call)?;
        let (rule, captures) = self.match_rules(&rules, &input, call)?;
        self.transcribe(rule, &captures, call)
    }

    /// Before edition 2021, the lone argument of these macros is the message itself, and no format string.
    fn is_old_panic(&self, call: Call) -> bool {
        self.edition(self.tokens.get(call.syntax.bang_token.span).mark) < Edition::E2021
            && call.def.is_std()
            && matches!(self.program.def(call.def).name.as_str(), "panic" | "unreachable")
    }

    fn spend_tokens(&mut self, count: usize, call: Call) -> Option<()> {
        self.spend_tokens_at(count, |front| front.first_call(call))
    }

    fn spend_tokens_at(&mut self, count: usize, at: impl FnOnce(&Self) -> Span) -> Option<()> {
        self.reading.macro_tokens += count;
        if self.reading.macro_tokens > limits::MACRO_TOKENS {
            let limit = limits::MACRO_TOKENS * if self.is_in_snippet() { 1 } else { limits::PROJECT_FACTOR };
            if self.reading.macro_tokens > limit {
                let message = format!("the macros expand to more than {limit} tokens");
                self.give_up(Diagnostic::unsupported(at(self), message));
            }
        }
        (!self.has_given_up).then_some(())
    }
}
