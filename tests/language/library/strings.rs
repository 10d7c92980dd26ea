//! Searching, splitting, editing and decoding text.

use std::borrow::Cow;

fn joined<'a>(pieces: impl Iterator<Item = &'a str>) -> String {
    pieces.map(|piece| format!("<{piece}>")).collect()
}

#[test]
fn splitting_at_the_edges() {
    assert_eq!(joined(",a,,é,".split(',')), "<><a><><é><>");
    assert_eq!(joined(",a,,é,".split_terminator(',').rev()), "<é><><a><>");
    assert_eq!(joined("a,é,".split_inclusive(',').rev()), "<é,><a,>");
    assert_eq!(joined("aé".split("")), "<><a><é><>");
    assert_eq!(joined("aé".rsplit("")), "<><é><a><>");
    assert_eq!(joined("".split("")), "<><>");
    assert_eq!(joined("aaa".split("aa")), "<><a>");
    assert_eq!(joined("aaa".rsplit("aa")), "<><a>");
    assert_eq!(joined("a b c".rsplitn(2, ' ')), "<c><a b>");
    assert_eq!(joined("a\r\n\nb\r".lines()), "<a><><b\r>");
    assert_eq!(joined(" a\u{2003}b  ".split_whitespace().rev()), "<b><a>");
    let mut pieces = "a-b_c".split(['-', '_']);
    assert_eq!(
        [pieces.next_back(), pieces.next(), pieces.next_back(), pieces.next()],
        [Some("c"), Some("a"), Some("b"), None]
    );
}

#[test]
fn searching_agrees_with_trying_every_place() {
    let text = "abaababaabaababaababa";
    for start in 0..text.len() {
        for end in start..text.len().min(start + 7) {
            let needle = &text[start..end];
            let places = || (0..=text.len()).filter(|place| text[*place..].starts_with(needle));
            assert_eq!((text.find(needle), text.rfind(needle)), (places().next(), places().last()));
        }
    }
    assert!(!"ab".contains("abc") && !"é".contains("ã"));
}

#[test]
fn trimming_and_replacing() {
    assert_eq!("11é1x11".trim_matches('1'), "é1x");
    assert_eq!("111".trim_matches(char::is_numeric), "");
    assert_eq!("ababa".trim_start_matches("ab"), "a");
    assert_eq!("ab".trim_end_matches(""), "ab");
    assert_eq!("aé".replace("", "-"), "-a-é-");
    assert_eq!("a.b.c".replacen('.', "::", 1), "a::b.c");
    assert_eq!("ΟΔΟΣ Σ ΑΣ'Α".to_lowercase(), "οδος σ ασ'α");
    assert_eq!("straße".to_uppercase(), "STRASSE");
}

#[test]
fn editing_keeps_characters_whole() {
    let mut text = String::from("aé€😀");
    assert_eq!(text.char_indices().rev().collect::<Vec<_>>(), [(6, '😀'), (3, '€'), (1, 'é'), (0, 'a')]);
    assert_eq!((text.pop(), text.remove(1)), (Some('😀'), 'é'));
    text.insert(1, 'ß');
    text.replace_range(..1, "xyz");
    text.retain(|c| c != 'y');
    assert_eq!(text.drain(1..4).collect::<String>(), "zß");
    assert_eq!(text + "!", "x€!");
    assert_eq!(("é".get(1..), "é".get(..2)), (None, Some("é")));
}

#[test]
fn decoding() {
    assert_eq!(String::from_utf8_lossy(b"a\xF0\x90\x80b\xED\xA0\x80"), "a\u{FFFD}b\u{FFFD}\u{FFFD}\u{FFFD}");
    assert!(matches!(String::from_utf8_lossy(b"ok"), Cow::Borrowed("ok")));
    let error = String::from_utf8(vec![b'a', 0xE2, 0x82]).unwrap_err();
    assert_eq!(error.to_string(), "incomplete utf-8 byte sequence from index 1");
    let units: Vec<u16> = "a😀".encode_utf16().collect();
    assert_eq!(String::from_utf16(&units).unwrap(), "a😀");
    assert_eq!("True".parse::<bool>().unwrap_err().to_string(), "provided string was not `true` or `false`");
}

#[test]
fn cow_copies_only_to_change() {
    let mut text = Cow::from("");
    text += "a";
    assert!(matches!(text, Cow::Borrowed("a")));
    text.to_mut().push('b');
    assert_eq!(text.into_owned().into_boxed_str().clone().len(), 2);
}

#[test]
fn long_texts_compare_count_and_change_case_wherever_they_differ() {
    for position in 0..20 {
        let text = |middle: &str| "aZ".repeat(10)[..position].to_owned() + middle + "[`{@ tail";
        let (plain, accented) = (text("z"), text("é€"));
        assert!(plain < accented && text("") != plain && plain[..position] < plain[..]);
        assert_eq!(accented.chars().count(), position + 11);
        assert_eq!(accented.to_uppercase(), "AZ".repeat(10)[..position].to_owned() + "É€[`{@ TAIL");
        assert_eq!(text("AΣ").to_lowercase(), "az".repeat(10)[..position].to_owned() + "aς[`{@ tail");
    }
}

#[test]
fn long_texts_change_case_and_compare_at_every_position() {
    let ascii: String = ('\0'..='\x7f').collect();
    for start in 0..8 {
        let text = format!("{}éa", &ascii[start..]);
        assert_eq!(text.to_uppercase(), text.chars().flat_map(char::to_uppercase).collect::<String>());
        assert_eq!(text.to_lowercase(), text.chars().flat_map(char::to_lowercase).collect::<String>());
    }
    for position in 0..21 {
        let mut changed = ascii[..21].to_owned();
        assert!(changed == ascii[..21]);
        changed.replace_range(position..=position, "~");
        assert!(changed != ascii[..21]);
    }
}
