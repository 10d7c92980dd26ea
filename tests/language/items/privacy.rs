//! An associated type may not be more private than its impl.

pub struct Public;
struct Private;

impl Iterator for Public {
    type Item = Private; //~ E0446
    fn next(&mut self) -> Option<Private> {
        None
    }
}
