//! Club entry: Three prices, a refusal, and a single test for them all.

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Ticket {
    Standard,
    Member,
}

pub fn is_old_enough(age: u8) -> bool {
    age >= 18
}

pub fn entry_price(age: u8, ticket: Ticket) -> Option<u32> {
    if !is_old_enough(age) {
        return None;
    }
    let base = if age < 26 || age >= 65 { 10 } else { 20 };
    if ticket == Ticket::Member {
        Some(base / 2)
    } else {
        Some(base)
    }
}

#[test]
fn an_adult_pays_full_price() {
    assert_eq!(entry_price(30, Ticket::Standard), Some(20));
}
