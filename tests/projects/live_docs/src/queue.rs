//! The people who wait. The examples of both methods look the same.

pub struct Queue(pub u32);

impl Queue {
    /// ```
    /// let queue = box_office::queue::Queue(3);
    /// assert!(queue.is_long() != queue.is_empty());
    /// ```
    pub fn is_long(&self) -> bool {
        self.0 > 1
    }

    /// ```
    /// let queue = box_office::queue::Queue(3);
    /// assert!(queue.is_long() != queue.is_empty());
    /// ```
    pub fn is_empty(&self) -> bool {
        self.0 == 0
    }

    /// ```
    /// assert_eq!(box_office::queue::Queue(3).numbers().count(), 3);
    /// ```
    pub fn numbers(self) -> Numbers {
        Numbers(self.0)
    }
}

pub struct Numbers(u32);

impl Iterator for Numbers {
    type Item = u32;

    fn next(&mut self) -> Option<u32> {
        self.0 = self.0.checked_sub(1)?;
        Some(self.0)
    }
}

/// ```
/// box_office::limit!(fits_in, 3);
/// assert!(fits_in(2));
///
/// #[test]
/// fn rustdoc_never_runs_this() {
///     panic!();
/// }
/// ```
#[macro_export]
macro_rules! limit {
    ($name:ident, $most:expr) => {
        $crate::comparison!($name, $most);
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! comparison {
    ($name:ident, $most:expr) => {
        fn $name(people: u32) -> bool {
            people < 100 && people <= $most
        }
    };
}
