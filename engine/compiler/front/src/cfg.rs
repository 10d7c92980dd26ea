//! The conditions of `cfg`: those of the crate's plan, on 64-bit Linux.

use crate::{Front, tokens};
use mutarium_ir::{CratePlan, Span};
use proc_macro2::TokenTree;

const FLAGS: [&str; 2] = ["unix", "true"];
const FEATURES: [&str; 3] = ["fxsr", "sse", "sse2"];
const SETTINGS: [(&str, &[&str]); 9] = [
    ("panic", &["unwind"]),
    ("target_arch", &["x86_64"]),
    ("target_endian", &["little"]),
    ("target_env", &["gnu"]),
    ("target_family", &["unix"]),
    ("target_has_atomic", &["8", "16", "32", "64", "ptr"]),
    ("target_os", &["linux"]),
    ("target_pointer_width", &["64"]),
    ("target_vendor", &["unknown"]),
];

/// The tokens with their invisible groups opened, since a condition may have come through a macro as a `meta`.
pub fn flattened(stream: proc_macro2::TokenStream) -> Vec<TokenTree> {
    let open = |tree| match tree {
        TokenTree::Group(group) if group.delimiter() == proc_macro2::Delimiter::None => {
            flattened(group.stream())
        }
        other => vec![other],
    };
    stream.into_iter().flat_map(open).collect()
}

/// The tokens, without the invisible group that a fragment at their start comes in.
pub fn opened(trees: &[TokenTree]) -> Vec<TokenTree> {
    match trees {
        [TokenTree::Group(group), rest @ ..] if group.delimiter() == proc_macro2::Delimiter::None => {
            [&opened(&tokens::trees(group.stream())), rest].concat()
        }
        _ => trees.to_vec(),
    }
}

pub fn is_comma(tree: &TokenTree) -> bool {
    tokens::is_punct(Some(tree), ',')
}

/// Whether the condition holds. `None` if it is malformed.
pub fn holds(condition: &[TokenTree], plan: &CratePlan, in_test: bool) -> Option<bool> {
    let is_planned = |key: &proc_macro2::Ident, value: Option<&str>| {
        plan.cfgs.iter().any(|(name, set)| key == name && set.as_deref() == value)
    };
    match condition {
        [TokenTree::Ident(flag)] => {
            Some(FLAGS.iter().any(|set| flag == set) || in_test && flag == "test" || is_planned(flag, None))
        }
        [TokenTree::Ident(key), equals, TokenTree::Literal(value)] if tokens::is_punct(Some(equals), '=') => {
            let syn::Lit::Str(value) = syn::Lit::new(value.clone()) else { return None };
            let value = value.value();
            let is_set =
                SETTINGS.iter().any(|(name, values)| key == name && values.contains(&value.as_str()));
            // Nothing in a dependency is mutated, so it may take its portable path, which is the faster one here.
            let is_feature =
                key == "target_feature" && FEATURES.contains(&value.as_str()) && !plan.role.is_foreign();
            Some(is_set || is_feature || is_planned(key, Some(&value)))
        }
        [TokenTree::Ident(operator), TokenTree::Group(operands)] => {
            let operands = flattened(operands.stream());
            let operands = operands.split(is_comma).filter(|operand| !operand.is_empty());
            let values: Vec<bool> =
                operands.map(|operand| holds(operand, plan, in_test)).collect::<Option<_>>()?;
            match (operator.to_string().as_str(), &values[..]) {
                ("all", _) => Some(!values.contains(&false)),
                ("any", _) => Some(values.contains(&true)),
                ("not", [value]) => Some(!value),
                _ => None,
            }
        }
        [rest @ .., comma] if is_comma(comma) => holds(rest, plan, in_test),
        _ => None,
    }
}

impl Front<'_> {
    pub(crate) fn condition(&mut self, condition: proc_macro2::TokenStream, span: Span) -> bool {
        self.flat_condition(&flattened(condition), span)
    }

    pub(crate) fn flat_condition(&mut self, condition: &[TokenTree], span: Span) -> bool {
        holds(condition, self.plan(), self.plan().test_prefix.is_some()).unwrap_or_else(|| {
            match condition {
                [TokenTree::Ident(name), TokenTree::Group(_)] if name == "not" => {
                    self.error("E0805", span, "`not` takes exactly one condition");
                }
                [TokenTree::Ident(_), TokenTree::Group(_)] => self.error(
                    "E0537",
                    span,
                    "invalid `cfg` predicate: only `all`, `any` and `not` combine conditions",
                ),
                _ if condition.is_empty() || condition.iter().any(is_comma) => {
                    self.error("E0805", span, "`cfg` takes exactly one condition");
                }
                _ => self.error("E0539", span, "malformed `cfg` condition"),
            }
            false
        })
    }
}
