//! Bounds, from tokens alone, how deep syn would recurse and how deep a tree it would build.
//!
//! Within one statement or list element, each token that can add a level adds to a running cost. A level for which
//! syn recurses costs more than a link in a chain such as `a + b + c`, which syn reads in a loop and only drops
//! recursively.

use super::{Tokens, is_joint, is_punct};
use mutarium_ir::{Diagnostic, Span, limits};
use proc_macro2::{Delimiter, TokenStream, TokenTree};

const LINK: u32 = 1;
const PREFIX: u32 = 8;
const LEVEL: u32 = 16;
const BUDGET: u32 = limits::NESTING * LEVEL;

const RECURSIVE_KEYWORDS: [&str; 10] =
    ["if", "match", "while", "for", "return", "break", "let", "yield", "become", "box"];

pub fn refusal(span: Span) -> Diagnostic {
    let message = format!(
        "this code is nested more than {} levels deep, or chains too many operations",
        limits::NESTING
    );
    Diagnostic::unsupported(span, message).help("give some of its parts names")
}

pub fn too_deep(tokens: &Tokens, trees: &[TokenTree]) -> Option<Diagnostic> {
    if tokens.size(trees) <= limits::NESTING as usize {
        return None;
    }
    first_too_deep(tokens, trees, 0).map(refusal)
}

fn first_too_deep(tokens: &Tokens, trees: &[TokenTree], base: u32) -> Option<Span> {
    let mut cost = base;
    // The cost before each `<` that is still open. A comma resets the cost to the last of these.
    let mut angles: Vec<u32> = Vec::new();
    let mut in_parameters = false;
    let mut in_use = false;
    // An `else` continues a chain from the last `if`, whatever its condition held.
    let mut at_last_if = None;
    for (index, tree) in trees.iter().enumerate() {
        let previous = index.checked_sub(1).map(|previous| &trees[previous]);
        let follows_lifetime = is_punct(trees.get(index.wrapping_sub(2)), '\'');
        let follows_operand = previous.is_some_and(is_operand) && !follows_lifetime;
        let continues_operator = previous.is_some_and(is_joint);
        if matches!(previous, Some(TokenTree::Group(group)) if group.delimiter() == Delimiter::Brace)
            && starts_afresh(tree)
        {
            cost = angles.last().map_or(base, |before| before + LEVEL);
        }
        match tree {
            TokenTree::Group(group) => {
                let is_macro_input = is_macro_input(&trees[..index]);
                cost += LINK;
                let may_exceed =
                    tokens.get(group.span()).size.saturating_add(1) > BUDGET.saturating_sub(cost) / LEVEL;
                if may_exceed && cost <= BUDGET {
                    let found = if is_macro_input {
                        brackets_too_deep(tokens, group.stream(), cost + LEVEL)
                    } else {
                        first_too_deep(tokens, &super::trees(group.stream()), cost + LEVEL - LINK)
                    };
                    if found.is_some() {
                        return found;
                    }
                }
            }
            TokenTree::Ident(ident) => {
                in_use |= ident == "use";
                let follows_else = matches!(previous, Some(TokenTree::Ident(word)) if word == "else");
                if !follows_else && RECURSIVE_KEYWORDS.iter().any(|keyword| ident == keyword) {
                    cost += PREFIX;
                } else if ident == "as" {
                    cost += LINK;
                } else if let Some(before) = at_last_if.filter(|_| ident == "else") {
                    cost = before + LINK;
                    angles.retain(|&angle| angle < before);
                }
                if ident == "if" {
                    at_last_if = Some(cost);
                }
            }
            TokenTree::Punct(punct) => match punct.as_char() {
                ';' => {
                    (cost, angles, in_parameters, in_use, at_last_if) = (base, Vec::new(), false, false, None)
                }
                // No generics are open at `&&` or `||`.
                '&' | '|' if follows_operand && is_joint(tree) => {
                    cost = angles.first().unwrap_or(&cost) + LINK;
                    angles.clear();
                }
                '>' if continues_operator && is_punct(previous, '=') => (cost, angles) = (base, Vec::new()),
                '>' if continues_operator && is_punct(previous, '-') => cost += PREFIX,
                ',' if in_parameters => {}
                ',' => cost = angles.last().map_or(base, |before| before + LEVEL),
                '<' if may_open_generics(&trees[index + 1..], previous) => {
                    angles.push(cost);
                    cost += LEVEL;
                }
                '>' => cost = angles.pop().unwrap_or(cost) + LINK,
                '|' if in_parameters => in_parameters = false,
                '|' if !follows_operand && !continues_operator && index > 0 => {
                    in_parameters = true;
                    cost += PREFIX;
                }
                // Attributes stand side by side, so their brackets do not count as a link in a chain.
                '#' => cost = cost.saturating_sub(LINK).max(base),
                '!' if is_punct(previous, '#') => {}
                ':' if in_use => cost += PREFIX,
                ':' | '\'' => {}
                '@' => cost += PREFIX,
                '=' if !is_joint(tree) && !is_comparison_end(&trees[..index]) => cost += PREFIX,
                '-' | '!' | '*' | '&' | '.'
                    if !follows_operand && !continues_operator && is_prefix(&trees[index..]) =>
                {
                    cost += PREFIX;
                }
                _ => cost += LINK,
            },
            TokenTree::Literal(_) => {}
        }
        if cost > BUDGET {
            let span = tokens.span(tree.span());
            return Some(Span { end: span.end.min(span.start + 1), ..span });
        }
    }
    None
}

/// syn does not parse a macro's input, but it does recurse into its groups.
fn brackets_too_deep(tokens: &Tokens, stream: TokenStream, cost: u32) -> Option<Span> {
    stream.into_iter().find_map(|tree| {
        let TokenTree::Group(group) = tree else { return None };
        let token = tokens.get(group.span());
        if cost > BUDGET {
            return Some(token.span);
        }
        let may_exceed = token.size > (BUDGET - cost) / LEVEL;
        may_exceed.then(|| brackets_too_deep(tokens, group.stream(), cost + LEVEL)).flatten()
    })
}

pub fn is_macro_input(before: &[TokenTree]) -> bool {
    match before {
        [.., name @ TokenTree::Ident(_), bang] if is_punct(Some(bang), '!') => is_operand(name),
        [.., TokenTree::Ident(keyword), bang, TokenTree::Ident(_)] => {
            keyword == "macro_rules" && is_punct(Some(bang), '!')
        }
        _ => false,
    }
}

fn is_operand(tree: &TokenTree) -> bool {
    match tree {
        TokenTree::Ident(ident) => {
            !RECURSIVE_KEYWORDS.iter().chain(&["mut", "const", "move", "in"]).any(|keyword| ident == keyword)
        }
        TokenTree::Punct(punct) => punct.as_char() == '?',
        TokenTree::Group(_) | TokenTree::Literal(_) => true,
    }
}

/// A sign before a literal nests nothing.
fn is_prefix(trees: &[TokenTree]) -> bool {
    !matches!(trees.get(1), Some(TokenTree::Literal(_)))
}

fn is_comparison_end(before: &[TokenTree]) -> bool {
    match before {
        [.., first, _] if is_joint(first) => false,
        [.., last] => is_joint(last) && "=!<>.".chars().any(|character| is_punct(Some(last), character)),
        [] => false,
    }
}

/// Comparisons and shifts that involve a literal, as tables of them do, are told apart from generics.
fn may_open_generics(after: &[TokenTree], previous: Option<&TokenTree>) -> bool {
    let operand = after.iter().take(2).find(|tree| !is_punct(Some(tree), '<'));
    let is_literal = |tree| matches!(tree, Some(&TokenTree::Literal(_)));
    let is_const_argument =
        is_literal(after.first()) && is_punct(after.get(1), ',') && is_punct(after.get(3), '<');
    is_const_argument || !(is_literal(previous) || is_literal(operand) || is_punct(operand, '='))
}

/// Whether the token after a `}` starts another item or statement.
fn starts_afresh(tree: &TokenTree) -> bool {
    match tree {
        TokenTree::Ident(ident) => !["else", "as", "in"].iter().any(|keyword| ident == keyword),
        TokenTree::Punct(punct) => matches!(punct.as_char(), '#' | '\''),
        TokenTree::Group(group) => matches!(group.delimiter(), Delimiter::Brace | Delimiter::None),
        TokenTree::Literal(_) => true,
    }
}
