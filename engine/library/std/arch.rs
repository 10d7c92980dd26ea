//! What the processor can do beyond the baseline, which here is nothing. So code takes its portable path.

pub use crate::is_x86_feature_detected;

#[macro_export]
macro_rules! is_x86_feature_detected {
    ($feature:tt $(,)?) => { false };
}
