//! Builds a long text and takes it apart again.

pub fn ledger(entries: u64) -> String {
    let mut text = String::new();
    for entry in 0..entries {
        text.push_str(&format!("entry {entry}: {}", entry % 97));
        text.push('\n');
    }
    text
}

pub fn total(ledger: &str) -> u64 {
    ledger.lines().filter_map(|line| line.split_once(": ")?.1.parse::<u64>().ok()).sum()
}

#[test]
fn the_ledger_adds_up() {
    let text = ledger(970_000);
    assert_eq!(total(&text), 10_000 * (96 * 97 / 2));
    assert_eq!(text.to_uppercase().chars().filter(|&letter| letter == 'Y').count(), 970_000);
}
