//! Half-typed and slightly wrong snippets give a valid module or a diagnostic in the text, and never a panic.

use crate::{compile, random, rounds, with_library};
use mutarium_compiler::{Level, Library};
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};

fn snippets(patterns: &[&str]) -> Vec<String> {
    let paths = patterns.iter().flat_map(|pattern| glob::glob(pattern).unwrap());
    paths.map(|path| std::fs::read_to_string(path.unwrap()).unwrap()).collect()
}

/// Words and single signs, those in strings included, so that format strings are edited too.
fn tokens(source: &str) -> Vec<Range<usize>> {
    let is_in_word = |character: char| character.is_alphanumeric() || character == '_';
    let mut tokens: Vec<Range<usize>> = Vec::new();
    for (start, character) in source.char_indices().filter(|(_, character)| !character.is_whitespace()) {
        let end = start + character.len_utf8();
        match tokens.last_mut() {
            Some(last)
                if last.end == start && is_in_word(character) && source[..start].ends_with(is_in_word) =>
            {
                last.end = end
            }
            _ => tokens.push(start..end),
        }
    }
    tokens
}

fn check(library: &Library, source: &str) {
    let compiled = catch_unwind(AssertUnwindSafe(|| compile(library, source)));
    let compiled = compiled.unwrap_or_else(|_| panic!("the compiler panicked on:\n{source}"));
    for diagnostic in &compiled.diagnostics {
        let range = diagnostic.span.start as usize..diagnostic.span.end as usize;
        assert!(source.get(range).is_some(), "{diagnostic:?} lies outside the text:\n{source}");
    }
    let is_refused = compiled.diagnostics.iter().any(|diagnostic| diagnostic.level != Level::Warning);
    assert_eq!(is_refused, compiled.module.is_none(), "{source}");
    if let Some(Err(error)) = compiled.module.map(|module| wasmparser::validate(&module.wasm).map(drop)) {
        panic!("{error} in the module for:\n{source}");
    }
}

/// The prefix with its open brackets closed, as an editor would.
fn closed(prefix: &str) -> String {
    let mut closers = Vec::new();
    for character in prefix.chars() {
        if let Some(kind) = "([{".find(character) {
            closers.push(&")]}"[kind..=kind]);
        } else if ")]}".contains(character) {
            closers.pop();
        }
    }
    closers.into_iter().rev().fold(prefix.to_owned(), |text, closer| text + closer)
}

#[test]
fn every_prefix_has_an_answer() {
    with_library(|library| {
        let (mut random, snippets) = (random(), snippets(&["tests/cases/*/*.rs"]));
        for _ in 0..rounds(2) {
            let source = random.choice(&snippets).unwrap();
            for token in tokens(source) {
                check(&library, &source[..token.end]);
                check(&library, &closed(&source[..token.end]));
            }
        }
    });
}

#[test]
fn every_edit_of_a_token_has_an_answer() {
    with_library(|library| {
        let (mut random, snippets) = (random(), snippets(&["tests/cases/*/*.rs", "tests/language/*/*.rs"]));
        for _ in 0..rounds(300) {
            let mut source = random.choice(&snippets).unwrap().clone();
            let tokens = tokens(&source);
            let index = random.usize(1..tokens.len());
            let (previous, token) = (tokens[index - 1].clone(), tokens[index].clone());
            // A token of the same kind, word or sign, is more likely to get past the parser.
            let is_word = |range: &Range<usize>| source[range.clone()].starts_with(char::is_alphanumeric);
            let alike: Vec<_> = tokens.iter().filter(|other| is_word(other) == is_word(&token)).collect();
            let (range, replacement) = match random.u8(..5) {
                0 => (token, String::new()),
                1 => (previous.start..token.end, format!("{} {}", &source[token], &source[previous])),
                _ => (token, source[random.choice(alike).unwrap().clone()].to_owned()),
            };
            source.replace_range(range, &replacement);
            check(&library, &source);
        }
    });
}

fn check_soup(frame: &str, ingredients: &str) {
    with_library(|library| {
        let (mut random, ingredients) = (random(), ingredients.split('§').collect::<Vec<_>>());
        for _ in 0..rounds(400) {
            let mut soup =
                || (0..random.usize(..7)).map(|_| *random.choice(&ingredients).unwrap()).collect::<String>();
            check(
                &library,
                &frame.split('§').map(String::from).reduce(|text, part| text + &soup() + &part).unwrap(),
            );
        }
    });
}

#[test]
fn every_format_string_has_an_answer() {
    check_soup(
        r#"fn f(w: usize) -> String { format!("§{§}", 1, 2) }"#,
        r"{§}§:§:§0§1§99999§w§$§.§*§<§#§+§?§x§é§\n§\u{7b}§ §_§r#",
    );
}

#[test]
fn every_macro_has_an_answer() {
    let ingredients = "$a:tt §$b:expr §$c:vis §$d:pat §$a §$b §$($e:ident),* §$($($f:tt)+);* §$($e)* §$($($f)*)+ §$(,)? \
        §$crate §$ §x §1 §, §; §+ §'a §(x) §m!(x) §let §=> ";
    check_soup("macro_rules! m { (§) => { § }; ($($t:tt)*) => { 1 } } fn f(x: u8) { m!(§); }", ingredients);
}
