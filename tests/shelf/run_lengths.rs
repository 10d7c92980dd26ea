/// Each byte once, with the number of times that it repeats: at most 9.
pub fn encode(bytes: &[u8]) -> Vec<(u8, usize)> {
    let mut runs: Vec<(u8, usize)> = Vec::new();
    for &byte in bytes {
        match runs.last_mut() {
            Some((last, count)) if *last == byte && *count < 9 => *count += 1,
            _ => runs.push((byte, 1)),
        }
    }
    runs
}

pub fn decode(runs: &[(u8, usize)]) -> Vec<u8> {
    runs.iter().flat_map(|&(byte, count)| vec![byte; count]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #[test]
        fn decoding_undoes_encoding(bytes in prop::collection::vec(0u8..3, 0..8)) {
            prop_assert_eq!(decode(&encode(&bytes)), bytes);
        }
    }
}
