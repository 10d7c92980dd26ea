//! The Linux machine that a test runs on. `fs`, `env` and the C functions are built on it.
//!
//! All of it lives in the module's memory, so each test starts from the same machine, and changes nothing outside.

#[macro_use]
pub mod errno;

pub mod descriptors;
pub mod entropy;
pub mod events;
pub mod host;
pub mod names;
pub mod nodes;
mod paths;
pub mod transfer;
pub mod variables;

use self::descriptors::Descriptors;
use self::nodes::{Id, Node};

pub type Outcome<T> = Result<T, errno::Errno>;

/// The test is never root, so that permissions hold.
pub const USER: u32 = 1000;
pub const PROCESS: u32 = 4242;

/// The files, and what the process has of them.
pub struct System {
    nodes: Vec<Node>,
    descriptors: Descriptors,
    pub working_folder: Id,
    pub umask: u32,
}

static mut SYSTEM: Option<System> = None;

pub fn system() -> &'static mut System {
    match &mut SYSTEM {
        Some(system) => system,
        None => start(),
    }
}

fn start() -> &'static mut System {
    let root = Node::from_host(b"/".to_vec(), Id::ROOT).expect("the host has a root");
    let system = SYSTEM.insert(System { nodes: vec![root], descriptors: Descriptors::new(), working_folder: Id::ROOT, umask: 0o022 });
    system.working_folder = system.find(Id::ROOT, &host::folder(), true).unwrap_or(Id::ROOT);
    system.open_standard_streams();
    system
}
