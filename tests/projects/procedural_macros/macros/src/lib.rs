use proc_macro::{Delimiter, Group, Ident, Literal, Span, TokenStream, TokenTree};

fn code(text: &str) -> TokenStream {
    text.parse().unwrap()
}

fn text(text: &str) -> TokenStream {
    TokenTree::from(Literal::string(text)).into()
}

fn group(delimiter: Delimiter, parts: impl IntoIterator<Item = TokenStream>) -> TokenStream {
    TokenTree::from(Group::new(delimiter, parts.into_iter().collect())).into()
}

fn name_after(keywords: &[&str], item: TokenStream) -> String {
    let mut words = item.into_iter().map(|tree| tree.to_string());
    words.find(|word| keywords.contains(&word.as_str()));
    words.next().unwrap()
}

/// Gives a type its name in capitals, and the text that the derive has seen.
#[proc_macro_derive(Describe, attributes(note))]
pub fn describe(item: TokenStream) -> TokenStream {
    let name = name_after(&["struct", "enum"], item.clone());
    let seen: String = item.to_string().split_whitespace().collect();
    code(&format!(
        "impl {name} {{ pub const NAME: &'static str = {:?}; pub const SEEN: &'static str = {seen:?}; }}",
        words::shout(&name)
    ))
}

/// Hides the built-in derive.
#[proc_macro_derive(Default)]
pub fn seven(item: TokenStream) -> TokenStream {
    code(&format!("impl Default for {} {{ fn default() -> Self {{ Self(7) }} }}", name_after(&["struct"], item)))
}

/// Adds its argument and one to the result of a function.
#[proc_macro_attribute]
pub fn plus(amount: TokenStream, item: TokenStream) -> TokenStream {
    let mut trees: Vec<TokenTree> = item.into_iter().collect();
    let body = trees.pop().unwrap();
    let span = body.span();
    let mut outer = group(Delimiter::Brace, [code("let result ="), body.into(), code("; result + 1 +"), amount]).into_iter().next().unwrap();
    outer.set_span(span);
    trees.into_iter().chain([outer]).collect()
}

#[proc_macro_attribute]
pub fn unchanged(_: TokenStream, item: TokenStream) -> TokenStream {
    item
}

/// A test for each argument.
#[proc_macro_attribute]
pub fn each(cases: TokenStream, item: TokenStream) -> TokenStream {
    let name = name_after(&["fn"], item.clone());
    let test = |case: TokenTree| code(&format!("#[::core::prelude::v1::test] fn {name}_{case}() {{ {name}({case}) }}"));
    cases.into_iter().map(test).chain([item]).collect()
}

/// ```
/// assert_eq!(macros::quoted!(a + b), "a + b");
/// ```
#[proc_macro]
pub fn quoted(input: TokenStream) -> TokenStream {
    text(&input.to_string())
}

#[proc_macro]
pub fn quoted_one_by_one(input: TokenStream) -> TokenStream {
    text(&input.into_iter().collect::<TokenStream>().to_string())
}

#[proc_macro]
pub fn relexed(input: TokenStream) -> TokenStream {
    code(&input.to_string())
}

#[proc_macro]
pub fn same(input: TokenStream) -> TokenStream {
    input
}

fn declare(span: Span) -> TokenStream {
    [code("let"), TokenTree::from(Ident::new("x", span)).into(), code("= 2;")].into_iter().collect()
}

#[proc_macro]
pub fn declare_openly(_: TokenStream) -> TokenStream {
    declare(Span::call_site())
}

#[proc_macro]
pub fn declare_privately(_: TokenStream) -> TokenStream {
    declare(Span::mixed_site())
}

/// `gen` is a name in this crate's edition.
#[proc_macro]
pub fn in_own_edition(_: TokenStream) -> TokenStream {
    code("{ fn gen() -> u8 { 4 } gen() }")
}

#[proc_macro]
pub fn literals(_: TokenStream) -> TokenStream {
    let all = [
        Literal::i8_suffixed(-3),
        Literal::f64_unsuffixed(2.0),
        Literal::character('\''),
        Literal::byte_string(b"\0\xff\"'"),
        Literal::string("é\n\"'"),
        "-1.5e-1f32".parse().unwrap(),
    ];
    group(Delimiter::Parenthesis, all.into_iter().flat_map(|literal| [TokenTree::from(literal).into(), code(",")]))
}

#[proc_macro]
pub fn place(input: TokenStream) -> TokenStream {
    let span = input.into_iter().next().unwrap().span();
    code(&format!("{:?}", (span.line(), span.column(), span.end().column(), span.source_text().unwrap())))
}

#[test]
fn its_own_tests_run_outside_a_macro() {
    assert!(!proc_macro::is_available());
}

/// `Box` has a private field of this name.
#[proc_macro]
pub fn first_of(boxed: TokenStream) -> TokenStream {
    [boxed, code(".0")].into_iter().collect()
}
