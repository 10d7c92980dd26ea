fn all_passed(marks: &[u32]) -> bool {
    marks.iter().all(|&mark| mark >= 50)
}

/// Negative readings are faulty, and are left out.
fn rainfall(readings: &[i32]) -> i32 {
    let mut total = 0;
    for &reading in readings {
        if reading < 0 {
            continue;
        }
        total += reading;
    }
    total
}

fn is_month(number: u32) -> bool {
    (1..=12).contains(&number)
}

#[test]
fn a_good_mark() {
    assert!(all_passed(&[70]));
}

#[test]
fn a_faulty_reading() {
    assert_eq!(rainfall(&[3, 4, -1]), 7);
}

#[test]
fn june() {
    assert!(is_month(6));
}
