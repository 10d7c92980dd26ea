//! Signatures, trait solving and type inference.
//!
//! [`declare`] turns written types and bounds into signatures, [`solve`] proves bounds, [`infer`] builds a typed
//! tree for each body, and [`check`] holds the rules for items. Later stages ask the [`Oracle`].

mod check;
mod debug_text;
mod declare;
mod infer;
mod oracle;
mod solve;

pub use check::{check_futures, check_instances_end, check_items};
pub use debug_text::DebugText;
pub use declare::{bounds, index_impls, signature};
pub use infer::infer;
pub use oracle::{Instance, Oracle};
pub use solve::{assumptions_with_lifetimes, is_too_specific};

/// Such as "1 argument" or "2 arguments".
fn plural(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
