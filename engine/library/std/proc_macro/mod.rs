//! The `proc_macro` crate. A macro runs on its own copy of the tokens, which `bridge` takes from the compiler and
//! hands back.

#[internal] pub mod bridge;
mod lex;
mod literal;
mod print;
mod span;
pub mod token_stream;
mod trees;

pub use lex::LexError;
pub use literal::Literal;
pub use span::Span;
pub use token_stream::TokenStream;
pub use trees::{Delimiter, Group, Ident, Punct, Spacing, TokenTree};

pub fn is_available() -> bool { bridge::is_serving() }

/// Tokens are copied all the time and a macro's run is short, so their texts are never freed.
fn kept(text: &str) -> &'static str { String::from(text).leak() }
