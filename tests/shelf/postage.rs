/// In cents. Abroad costs twice as much.
pub fn postage(grams: u32, is_abroad: bool) -> u32 {
    let at_home = if grams <= 20 {
        95
    } else if grams <= 500 {
        180
    } else {
        290
    };
    if is_abroad { at_home * 2 } else { at_home }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rstest::rstest;

    #[rstest]
    #[case::letter(20, false, 95)]
    #[case::magazine(300, false, 180)]
    #[case::book(900, true, 580)]
    fn costs(#[case] grams: u32, #[case] is_abroad: bool, #[case] cents: u32) {
        assert_eq!(postage(grams, is_abroad), cents);
    }
}
