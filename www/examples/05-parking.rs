//! Parking tariff: Range patterns, and the edges between them.

fn tariff(minutes: u32, permit: &'static str) -> u32 {
    if permit == "disabled" {
        return 0;
    }
    let pence = match minutes {
        0..=20 => 0,
        21..=60 => 150,
        m @ 61..=300 => 150 + (m - 1) / 60 * 120,
        _ => 900,
    };
    if permit.len() > 0 && permit != "expired" {
        pence / 2
    } else {
        pence
    }
}

#[cfg(test)]
mod test {
    use super::*;

    #[test]
    fn table() {
        let cases = [(10, "", 0), (45, "", 150), (130, "", 390), (600, "resident", 450)];
        for i in 0..cases.len() {
            let (minutes, permit, want) = cases[i];
            assert_eq!(tariff(minutes, permit), want, "case {}", i);
        }
    }
}
