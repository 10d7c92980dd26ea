//! Party checker: Every line is covered, and a wrong boundary still goes unnoticed.

pub fn party_checker(beers: i32) -> &'static str {
    if 10 <= beers {
        return "We got a party!";
    }
    "Just a normal evening"
}

#[test]
fn eleven_beers() {
    assert_eq!(party_checker(11), "We got a party!");
}

#[test]
fn two_beers() {
    assert_eq!(party_checker(2), "Just a normal evening");
}
