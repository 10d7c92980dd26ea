//! What crates name although they take their portable paths.

use core::arch::x86_64::{__cpuid, __m256i, CpuidResult};
use core::prelude::v1::derive;

#[derive(Clone, Copy)]
struct Lanes(__m256i);

#[test]
fn the_processor_can_be_asked() {
    let CpuidResult { eax, .. } = __cpuid(0);
    assert!(eax < 0x8000_0000);
    assert_eq!((size_of::<Lanes>(), align_of::<Lanes>()), (32, 32));
}

trait Source {
    fn source(&self) -> &'static str;
}

impl<T> Source for core::option::IntoIter<T> {
    fn source(&self) -> &'static str {
        "option"
    }
}

impl<T> Source for core::result::IntoIter<T> {
    fn source(&self) -> &'static str {
        "result"
    }
}

#[test]
fn options_and_results_have_iterators_of_their_own() {
    assert_eq!((Some(1).into_iter().source(), Ok::<_, ()>(1).into_iter().source()), ("option", "result"));
}
