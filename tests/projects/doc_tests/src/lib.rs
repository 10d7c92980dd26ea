#![doc = include_str!("../README.md")]

/// Hidden lines count, and a doubled mark is a plain one:
///
/// ```
/// # use self::doc_tests::double;
/// #
/// let text = "
/// ## kept";
/// assert_eq!((double(1), text), (2, "\n# kept"));
/// ```
///
/// ```
/// let number: u32 = "21".parse()?;
/// assert_eq!(doc_tests::double(number), 42);
/// # Ok::<(), std::num::ParseIntError>(())
/// ```
///
/// ```
/// #![allow(unused)]
/// struct Unit;
/// fn main() -> Result<(), String> {
///     Err("this one fails".into())
/// }
/// ```
///
/// ```should_panic
/// doc_tests::double(u32::MAX);
/// ```
///
/// ```should_panic
/// doc_tests::double(1);
/// ```
///
/// ```ignore
/// not Rust at all
/// ```
///
/// ```no_run
/// loop {}
/// ```
///
/// ```compile_fail
/// doc_tests::secret();
/// ```
///
/// ```edition2015
/// let async = doc_tests::double(3);
/// assert_eq!(async, 6);
/// ```
///
///     assert!(!cfg!(test));
pub fn double(number: u32) -> u32 {
    /// ```
    /// assert!(true);
    /// ```
    fn inner() {}
    inner();
    number * 2
}

/** In a block comment:
 * ```
 * #[macro_use]
 * extern crate doc_tests;
 * assert_eq!(quadruple!(2), 8);
 * ```
 */
#[macro_export]
macro_rules! quadruple {
    ($number:expr) => {
        $crate::double($crate::double($number))
    };
}

pub struct Pair<T> {
    /// ```
    /// assert_eq!(doc_tests::Pair { first: 1 }.first, 1);
    /// ```
    pub first: T,
}

macro_rules! documented {
    ($name:ident) => {
        impl<T: Copy> Pair<T> {
            #[doc = concat!("```\nassert_eq!(doc_tests::Pair { first: 1 }.", stringify!($name), "(), 1);\n```")]
            pub fn $name(&self) -> T {
                self.first
            }
        }
    };
}
documented!(left);

/// ```
/// assert!(true);
/// ```
#[cfg(doctest)]
struct OnlyForRustdoc;

/// ```
/// panic!("rustdoc does not see this one");
/// ```
#[cfg(test)]
mod tests {}
