//! Writes floats, with a precision and in their shortest form.

fn row(number: u32) -> String {
    format!("{:.2} {}", f64::from(number) * 0.37, f64::from(number) / 8.0)
}

#[test]
fn two_million_rows() {
    let last = (0..2_000_000).map(row).fold(String::new(), |_, row| row);
    assert_eq!(last, "739999.63 249999.875");
}
