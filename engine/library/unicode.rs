//! Derives the snippets' Unicode tables from the host's `char` methods. `std/char/unicode.rs` reads them.

use std::fmt::Write;

/// Even, so that every block of a set starts outside the set.
const BOUNDARIES_PER_BLOCK: usize = 32;

/// The source of the module `unicode_tables`.
pub fn tables() -> String {
    let (lower_runs, lower_expansions) = case_mapping(char::to_lowercase);
    let (upper_runs, upper_expansions) = case_mapping(char::to_uppercase);
    let tables = [
        ("ALPHABETIC", set(char::is_alphabetic)),
        ("LOWERCASE", set(char::is_lowercase)),
        ("UPPERCASE", set(char::is_uppercase)),
        ("NUMERIC", set(char::is_numeric)),
        ("WHITESPACE", set(char::is_whitespace)),
        ("SHOWN", set(is_shown)),
        ("GRAPHEME_EXTEND", set(|c| has_marks(c) && !is_shown(c) && is_shown_after_letter(c))),
        ("CASE_IGNORABLE", set(|c| has_marks(c) && ends_word('a', c) && !ends_word('1', c))),
        ("LOWER_RUNS", lower_runs),
        ("LOWER_EXPANSIONS", lower_expansions),
        ("UPPER_RUNS", upper_runs),
        ("UPPER_EXPANSIONS", upper_expansions),
    ];
    let mut source = format!("pub(crate) const VERSION: (u8, u8, u8) = {:?};\n", char::UNICODE_VERSION);
    for (name, bytes) in tables {
        writeln!(source, "pub(crate) const {name}: &[u8] = b\"{}\";", bytes.escape_ascii())
            .expect("a string takes any text");
    }
    source
}

/// The other planes hold only ideographs and private use, and asking about each of those is slow.
fn has_marks(character: char) -> bool {
    matches!(character as u32 >> 12, ..0x20 | 0xe0)
}

/// Whether `Debug` leaves the character as it is.
fn is_shown(character: char) -> bool {
    character.escape_debug().len() == 1
}

fn is_shown_after_letter(character: char) -> bool {
    String::from_iter(['a', character]).escape_debug().count() == 2
}

/// Whether a sigma after the two characters takes its final form, for which case-ignorable ones are skipped.
fn ends_word(first: char, second: char) -> bool {
    String::from_iter([first, second, 'Σ']).to_lowercase().ends_with('ς')
}

fn code_point(code: u32) -> [u8; 3] {
    let [low, middle, high, _] = code.to_le_bytes();
    [low, middle, high]
}

/// Blocks of the places where membership flips: the last place, the block's size, then gaps as LEB128.
fn set(contains: impl Fn(char) -> bool) -> Vec<u8> {
    let mut boundaries = Vec::new();
    for character in '\0'..=char::MAX {
        if contains(character) != (boundaries.len() % 2 == 1) {
            boundaries.push(character as u32);
        }
    }
    let (mut table, mut previous) = (Vec::new(), 0);
    for block in boundaries.chunks(BOUNDARIES_PER_BLOCK) {
        let mut gaps = Vec::new();
        for &boundary in block {
            let mut gap = boundary - previous;
            while gap >= 0x80 {
                gaps.push(gap as u8 | 0x80);
                gap >>= 7;
            }
            gaps.push(gap as u8);
            previous = boundary;
        }
        table.extend(code_point(previous));
        table.push(gaps.len() as u8);
        table.extend(gaps);
    }
    table
}

/// Characters, evenly spaced, that all map to a character the same distance away.
struct Run {
    first: u32,
    target: u32,
    span: u8,
    stride: u8,
}

impl Run {
    fn extend(&mut self, code: u32, target: u32) -> bool {
        let Ok(span) = u8::try_from(code - self.first) else { return false };
        let stride = span - self.span;
        let fits = target == self.target + u32::from(span)
            && stride <= 2
            && (self.span == 0 || stride == self.stride);
        if fits {
            (self.span, self.stride) = (span, stride);
        }
        fits
    }
}

/// The runs, as first, target, span and stride; and each character that becomes several, with three `u16`.
fn case_mapping<I: Iterator<Item = char>>(map: impl Fn(char) -> I) -> (Vec<u8>, Vec<u8>) {
    let (mut runs, mut expansions) = (Vec::<Run>::new(), Vec::new());
    for character in ('\0'..=char::MAX).filter(|&c| has_marks(c)) {
        let (code, mut mapped) = (character as u32, map(character));
        let targets: [u32; 3] = std::array::from_fn(|_| mapped.next().map_or(0, u32::from));
        if targets[1] != 0 {
            expansions.extend(code_point(code));
            expansions.extend(targets.iter().flat_map(|&target| (target as u16).to_le_bytes()));
        } else if targets[0] != code && !runs.last_mut().is_some_and(|run| run.extend(code, targets[0])) {
            runs.push(Run { first: code, target: targets[0], span: 0, stride: 1 });
        }
    }
    let encode =
        |run: &Run| [&code_point(run.first)[..], &code_point(run.target), &[run.span, run.stride]].concat();
    (runs.iter().flat_map(encode).collect(), expansions)
}
