//! Sells tickets.

pub mod queue;

include!(concat!(env!("OUT_DIR"), "/seats.rs"));

// Its example needs a file, which a browser does not have.
pub mod about;

/// The price at an age.
///
/// ```
/// # use box_office::{age_of, price};
/// assert_eq!(price(age_of("30")?), 10);
/// assert_eq!(price(5), 5);
/// # Ok::<(), std::num::ParseIntError>(())
/// ```
pub fn price(age: u32) -> u32 {
    if is_adult(age) { rates::full() } else { 5 }
}

fn is_adult(age: u32) -> bool {
    age >= 18
}

/// Reads an age.
///
/// ```should_panic
/// box_office::age_of("200").unwrap();
/// ```
///
/// ```edition2015
/// use box_office::age_of;
/// let async = age_of("7");
/// assert_eq!(async, Ok(7));
/// ```
///
/// ```no_run
/// box_office::age_of(&std::env::args().nth(1).unwrap()).unwrap();
/// ```
pub fn age_of(text: &str) -> Result<u32, std::num::ParseIntError> {
    let age = text.parse()?;
    assert!(age < 150, "nobody is so old");
    Ok(age)
}

/// Adds up prices.
///
/// ```
/// #[derive(labels::Label)]
/// struct Family;
///
/// let [child, parent] = samples::ages();
/// assert_eq!((Family::label(), box_office::total!(child, parent)), ("Family", 15));
/// ```
#[macro_export]
macro_rules! total {
    ($first:expr, $second:expr) => {
        $crate::price($first) + $crate::price($second)
    };
}

/// Whether a group fits in.
///
/// ```
/// assert!(box_office::fits(3));
/// ```
#[cfg(feature = "groups")]
pub fn fits(people: u32) -> bool {
    people <= SEATS
}
