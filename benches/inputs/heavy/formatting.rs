//! Builds text with `format!`, which under rustc runs in the optimised standard library even in a debug build.

fn pairs(count: u32, round: u32) -> String {
    let mut text = String::new();
    for number in 0..count {
        text.push_str(&format!("{number}-{round},"));
    }
    text
}

#[test]
fn nine_million_pairs() {
    let bytes: usize = (0..30).map(|round| pairs(300_000, round).len()).sum();
    assert_eq!(bytes, 83_666_700);
}
