//! Guesses which keyword or value was meant by a word that is misspelt, or comes from another language.

use mutarium_ir::typing_errors;

const KEYWORDS: &str = "async await break const continue crate else enum extern false fn for if impl in let loop match mod move mut \
    pub return self static struct super trait true type unsafe use where while";

/// A word of other languages, and what Rust has for it.
const FROM_ELSEWHERE: [(&str, &str); 14] = [
    ("function func fun def", "fn"),
    ("var val auto", "let"),
    ("elif elsif elseif", "else if"),
    ("switch", "match"),
    ("foreach", "for"),
    ("class", "struct"),
    ("interface", "trait"),
    ("public export", "pub"),
    ("import using", "use"),
    ("and", "&&"),
    ("or", "||"),
    ("not", "!"),
    ("null NULL nil nullptr undefined none", "None"),
    ("this", "self"),
];

pub fn from_elsewhere(word: &str) -> Option<&'static str> {
    FROM_ELSEWHERE.iter().find(|(others, _)| crate::syntax::is_listed(others, word)).map(|(_, rust)| *rust)
}

/// The keyword that is one slip away.
pub fn near_keyword(word: &str) -> Option<&'static str> {
    // Most words of one or two letters are one slip away from some keyword, so there only swapped letters count.
    let is_plausible =
        |keyword: &&str| word.len() > 2 || word.len() == 2 && keyword.bytes().rev().eq(word.bytes());
    let near = KEYWORDS.split(' ').filter(is_plausible).filter_map(|keyword| {
        // Swapped letters are likelier than a wrong one.
        let has_other_letters = !word.chars().all(|letter| keyword.contains(letter));
        Some((typing_errors(word, keyword, 1)?, has_other_letters, keyword))
    });
    near.min().map(|(.., keyword)| keyword).filter(|_| !crate::syntax::is_keyword(word))
}
