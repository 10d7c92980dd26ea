//! Look-ups in the Unicode tables, whose layout is given in `engine/library/unicode.rs`.

use super::short_text::ShortText;

const RUN_SIZE: usize = 8;
const EXPANSION_SIZE: usize = 9;

fn code_point(table: &[u8], at: usize) -> u32 {
    table[at] as u32 | (table[at + 1] as u32) << 8 | (table[at + 2] as u32) << 16
}

fn character(code: u32) -> char { crate::intrinsics::transmute::<u32, char>(code) }

pub(super) const fn contains(set: &[u8], character: char) -> bool {
    let (code, mut boundary, mut at) = (character as u32, 0, 0);
    while code_point(set, at) <= code {
        boundary = code_point(set, at);
        at += 4 + set[at + 3] as usize;
        if at == set.len() {
            return false;
        }
    }
    at += 4;
    let (mut inside, mut shift) = (false, 0u32);
    loop {
        let byte = set[at] as u32;
        at += 1;
        boundary += (byte & 0x7f) << shift;
        if boundary > code {
            return inside;
        }
        inside ^= byte < 0x80;
        shift = if byte < 0x80 { 0 } else { shift + 7 };
    }
}

/// The position of the last record that starts at or before the code, or else of the first record.
fn find_record(table: &[u8], size: usize, code: u32) -> usize {
    let (mut low, mut high) = (0, table.len() / size);
    while high - low > 1 {
        let middle = (low + high) / 2;
        if code_point(table, middle * size) <= code { low = middle } else { high = middle }
    }
    low * size
}

pub(super) fn map_case(runs: &[u8], expansions: &[u8], source: char) -> ShortText {
    let code = source as u32;
    let mut at = find_record(expansions, EXPANSION_SIZE, code);
    if code_point(expansions, at) == code {
        let (mut text, end) = (ShortText::new(), at + EXPANSION_SIZE);
        at += 3;
        while at < end && expansions[at] | expansions[at + 1] != 0 {
            text.push(character(expansions[at] as u32 | (expansions[at + 1] as u32) << 8));
            at += 2;
        }
        return text;
    }
    at = find_record(runs, RUN_SIZE, code);
    let distance = code.wrapping_sub(code_point(runs, at));
    let is_in_run = distance <= runs[at + 6] as u32 && distance % runs[at + 7] as u32 == 0;
    ShortText::of(if is_in_run { character(code_point(runs, at + 3) + distance) } else { source })
}
