//! Brings the site to an audience: served to a room, exported as files, or inside a book whose examples are
//! checked. Nothing here links the engine.

pub mod book;
pub mod check;
mod export;
mod fences;
mod includes;
pub mod rustdoc;
mod server;
mod shelf;
mod site;

pub use server::Server;
pub use site::Site;
