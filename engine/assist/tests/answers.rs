//! In these texts, `$` marks the cursor.

#![expect(clippy::disallowed_methods, reason = "the tests read the repository's snippets")]

use std::fs;

use mutarium_assist::{Answer, Kind, Question, answer};
use mutarium_lab::{Lab, Library};
use mutarium_report::{LineIndex, Options};
use proc_macro2::{Spacing, TokenStream, TokenTree};

thread_local! {
    static LAB: Lab = Lab::new(Library::open(mutarium_library::IMAGE));
}

fn ask(kind: Kind, before: &str, after: &str) -> Answer {
    let (text, options) = (format!("{before}{after}"), Options::default());
    let question =
        Question { kind, file: options.file.clone(), position: LineIndex::new(&text).position(before.len()) };
    let read =
        |text: &str| LAB.with(|lab| Some(lab.analyse(&lab.snippet(&options.file, text, &options), &options)));
    answer(&question, &text, &read)
}

fn offered_between(before: &str, after: &str) -> Vec<String> {
    let Answer::Completions(all) = ask(Kind::Complete, before, after) else { panic!("another answer") };
    all.into_iter().map(|it| it.label).collect()
}

fn assert_offers(marked: &str, wanted: &str, unwanted: &str) {
    let (before, after) = marked.split_once('$').unwrap();
    let offered = offered_between(before, after);
    for name in wanted.split_whitespace() {
        assert!(offered.iter().any(|it| it == name), "no `{name}` for {marked}: {offered:?}");
    }
    for name in unwanted.split_whitespace() {
        assert!(!offered.iter().any(|it| it == name), "`{name}` for {marked}");
    }
}

fn formatted(text: &str) -> Option<String> {
    let Answer::Formatted(text) = ask(Kind::Format, "", text) else { panic!("another answer") };
    text
}

const CART: &str = "mod shop {
    pub struct Cart { pub items: Vec<u32>, secret: u8 }
    pub enum Size { Small, Large(u8) }
    impl Cart {
        pub fn new() -> Self { Cart { items: Vec::new(), secret: 0 } }
        pub fn total(&self) -> u32 { self.items.iter().sum() }
        fn hidden(&self) {}
    }
}
use shop::*;
";

#[test]
fn a_dot_offers_the_fields_and_methods_that_can_be_used() {
    assert_offers(
        &format!("{CART}fn f(cart: &Cart) {{\n    cart.$\n}}"),
        "items total into",
        "secret hidden new next",
    );
    assert_offers("fn f(pair: (u8, String)) { pair.$ }", "0 1 clone", "2 len");
    assert_offers("fn f() { [1, 2].$so }", "sort iter map", "push");
    assert_offers("fn f() { let count = 0; count.$ }", "pow to_string", "sqrt");
    assert_offers("fn f<T: Iterator>(it: Box<T>) { it.$ }", "next fold", "len");
}

#[test]
fn unfinished_code_gets_its_offers() {
    let lines = [
        "let size = name.$",
        "if name.$",
        "while let Some(last) = name.$",
        "let size = match name.$",
        "match 1 { 1 if name.$",
        "assert_eq!(name.$",
        "println!(\"{} {}\", name.$",
        "[name].iter().map(|word| word.$",
        "for letter in name.$",
        "Some(vec![1, name.$",
    ];
    for line in lines {
        let source = format!(
            "struct S;\nimpl S {{\n    fn f() {{\n        let name = later();\n        {line}\n        }});\n    }}\n}}\nfn later() -> String {{ todo!() }}"
        );
        assert_offers(&source, "len push_str chars", "next");
    }
}

#[test]
fn a_path_or_a_bare_name_offers_what_is_in_scope() {
    assert_offers(&format!("{CART}fn f() {{ Cart::$ }}"), "new total", "hidden");
    assert_offers(&format!("{CART}fn f() {{ let size = Size::$\n}}"), "Small Large", "Cart");
    assert_offers("use std::collections::$\nfn f() {}", "HashMap", "Vec");
    let source =
        format!("{CART}fn f(weight: u8) {{ {{ let gone = 1; }} let near = 2; $we; let later = 3; }}");
    assert_offers(&source, "weight near f Cart shop Some println! u8", "gone later");
}

/// The offset after each dot that stands before a field or a method, with that name.
fn members(tokens: TokenStream, found: &mut Vec<(usize, String)>) {
    let trees: Vec<TokenTree> = tokens.into_iter().collect();
    let is_dot = |tree: &TokenTree| matches!(tree, TokenTree::Punct(sign) if sign.as_char() == '.');
    for (position, tree) in trees.iter().enumerate() {
        match (&trees[..position], tree) {
            (_, TokenTree::Group(group)) => members(group.stream(), found),
            ([.., first @ TokenTree::Punct(sign), _], _)
                if is_dot(first) && sign.spacing() == Spacing::Joint => {}
            ([.., dot], TokenTree::Ident(name)) if is_dot(dot) => {
                found.push((name.span().byte_range().start, name.to_string()))
            }
            _ => {}
        }
    }
}

#[test]
fn the_name_after_a_dot_is_offered_when_the_rest_of_its_line_is_gone() {
    let pattern = "../../tests/cases/everyday/*.rs";
    let sources: Vec<String> =
        glob::glob(pattern).unwrap().map(|path| fs::read_to_string(path.unwrap()).unwrap()).collect();
    let mut dots = Vec::new();
    for source in &sources {
        let mut found = Vec::new();
        members(source.parse().unwrap(), &mut found);
        dots.extend(found.into_iter().map(|(offset, name)| (source.split_at(offset), name)));
    }
    let is_missed = |((before, after), name): &&((&str, &str), String)| {
        !offered_between(before, &after[after.find('\n').unwrap_or(after.len())..]).contains(name)
    };
    let missed: Vec<_> = dots
        .iter()
        .filter(is_missed)
        .map(|((before, _), name)| format!("{}${name}", before.lines().last().unwrap()))
        .collect();
    assert!(dots.len() >= 200 && missed.is_empty(), "{missed:#?}");
}

#[test]
fn a_name_has_its_type_and_its_definition() {
    let cases = [
        ("let $sum = cart.total();", "sum: u32", Some(12)),
        ("let mut sum = 1.5; s$um += 1.0;", "mut sum: f64", Some(12)),
        ("cart.to$tal();", "pub fn total(&self) -> u32", Some(6)),
        ("cart.$items.len();", "items: Vec<u32>", Some(2)),
        ("cart.items.$len();", "fn Vec<T>::len(&self) -> usize", None),
        ("Cart::$new();", "pub fn new() -> Self", Some(5)),
        ("$Size::Small;", "pub enum Size { Small, Large(u8) }", Some(3)),
        ("if let Size::$Large(_) = Size::Small {}", "Size::Large(u8)", Some(3)),
        ("let _: Option<$Cart> = None;", "pub struct Cart { pub items: Vec<u32>, secret: u8 }", Some(2)),
        ("assert!($cart.total() > wrong);", "cart: &Cart", Some(11)),
    ];
    for (line, code, defined) in cases {
        let source = format!("{CART}fn f(cart: &Cart) {{\n{line}\n}}");
        let (before, after) = source.split_once('$').unwrap();
        let Answer::Description(Some(found)) = ask(Kind::Describe, before, after) else {
            panic!("nothing for {line}")
        };
        assert_eq!(
            (&*found.code, found.definition.map(|(_, place)| place.start.line)),
            (code, defined),
            "{line}"
        );
    }
}

#[test]
fn formatting_keeps_comments_blank_lines_and_the_arguments_of_macros() {
    let messy = "//! Top.\n\n/// Doc.\nfn  f( a:u8 /* kept */ ,b:u8)->u8{\n// mutarium: ignore boundary: why\nif a<b{return 1} // early\n\n\n  json!({ \"a\" :1 });\nlet all=[1, // one\n2];\na+b\n// last\n}\n// end";
    let tidy = r#"//! Top.

/// Doc.
fn f(a: u8 /* kept */, b: u8) -> u8 {
    // mutarium: ignore boundary: why
    if a < b {
        return 1;
    } // early

    json!({ "a" :1 });
    let all = [1, // one
        2];
    a + b
    // last
}
// end
"#;
    assert_eq!(formatted(messy).unwrap(), tidy);
    assert_eq!(formatted("use a::{b}; // why\nuse c::{d};").unwrap(), "use a::b; // why\nuse c::d;\n");
    assert_eq!(formatted("fn f( {"), None);
}

#[test]
fn formatting_loses_no_word_and_settles() {
    let pattern = "../../tests/cases/[bes]*/*.rs";
    let words = |text: &str| text.replace(|it: char| it.is_whitespace() || ",;{}()|+:".contains(it), "");
    for path in glob::glob(pattern).unwrap().map(Result::unwrap) {
        let source = fs::read_to_string(&path).unwrap();
        let once = formatted(&source).unwrap_or_else(|| panic!("{}", path.display()));
        assert_eq!(words(&once), words(&source), "{}", path.display());
        assert_eq!(formatted(&once).as_ref(), Some(&once), "{}", path.display());
    }
}
