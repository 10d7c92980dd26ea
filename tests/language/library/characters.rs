//! Unicode properties, case mapping, escapes and encodings of `char`.

#[test]
fn properties_reach_past_ascii() {
    assert!(['é', 'ж', '中', '\u{2a6d6}'].into_iter().all(char::is_alphabetic));
    assert!(!['×', '😀', '\u{10ffff}'].into_iter().any(char::is_alphanumeric));
    assert!('¾'.is_numeric() && '\u{3000}'.is_whitespace() && 'Δ'.is_uppercase() && !'Δ'.is_lowercase());
}

#[test]
fn the_first_scripts_have_the_right_number_of_each_kind() {
    let count = |test: fn(char) -> bool| ('\0'..'\u{530}').filter(|&c| test(c)).count();
    assert_eq!(
        [count(char::is_lowercase), count(char::is_uppercase), count(char::is_numeric)],
        [549, 430, 16]
    );
}

#[test]
fn case_mapping_may_expand() {
    let upper = |c: char| c.to_uppercase().to_string();
    assert_eq!(['ß', 'ﬃ', 'ā', 'Ā', 'ÿ', '𐐨', '7'].map(upper), ["SS", "FFI", "Ā", "Ā", "Ÿ", "𐐀", "7"]);
    assert_eq!('İ'.to_lowercase().rev().collect::<String>(), "\u{307}i");
    assert_eq!("ΟΔΟΣ Σ Α.Σ".to_lowercase(), "οδος σ α.ς");
}

#[test]
fn escapes() {
    assert_eq!(
        format!("{}{}{}", '\0'.escape_default(), 'é'.escape_debug(), 'a'.escape_unicode()),
        r"\u{0}é\u{61}"
    );
    assert_eq!("\u{301}a\u{301}".escape_debug().to_string(), "\\u{301}a\u{301}");
    assert_eq!(0x9du8.escape_ascii().to_string(), r"\x9d");
}

#[test]
fn encodings() {
    for character in ['a', 'ß', '€', '😀'] {
        assert_eq!(character.encode_utf8(&mut [0; 4]).parse(), Ok(character));
        let units = character.encode_utf16(&mut [0; 2]).to_vec();
        assert_eq!(char::decode_utf16(units).next(), Some(Ok(character)));
    }
    assert_eq!(
        (char::from_u32(0xdfff), char::from_digit(11, 16), 'Z'.to_digit(36)),
        (None, Some('b'), Some(35))
    );
}
