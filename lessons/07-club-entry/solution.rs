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

#[test]
fn entry_starts_at_18() {
    assert_eq!(entry_price(17, Ticket::Standard), None);
    assert_eq!(entry_price(18, Ticket::Standard), Some(10));
}

#[test]
fn the_young_pay_less() {
    assert_eq!(entry_price(25, Ticket::Standard), Some(10));
    assert_eq!(entry_price(26, Ticket::Standard), Some(20));
}

#[test]
fn seniors_pay_less() {
    assert_eq!(entry_price(64, Ticket::Standard), Some(20));
    assert_eq!(entry_price(65, Ticket::Standard), Some(10));
}

#[test]
fn members_pay_half() {
    assert_eq!(entry_price(30, Ticket::Member), Some(10));
}
