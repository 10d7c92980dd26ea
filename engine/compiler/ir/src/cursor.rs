//! How an editor learns what could be typed at its cursor: it writes [`CURSOR`] there, and the stage that cannot find this name
//! notes all that it would have found.

use crate::{DefId, Name, Ty};

pub const CURSOR: &str = "__cursor__";

#[derive(Clone, Debug)]
pub struct Offer {
    pub name: Name,
    pub meaning: Meaning,
}

#[derive(Clone, Debug)]
pub enum Meaning {
    Def(DefId),
    Field(Ty),
    Local,
    /// A generic parameter, or a built-in type.
    Type,
    Macro,
}
