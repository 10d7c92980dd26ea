//! Static memory: text, tables, and room for constants and statics.

use mutarium_abi::module::STACK_BYTES;
use mutarium_ir::limits;
use rustc_hash::FxHashMap;
use std::rc::Rc;

pub const ALLOCATOR_STATE: u32 = STACK_BYTES;
pub const ALLOCATOR_STATE_BYTES: u32 = 128 * 8;
/// Where the library's `debug_time.rs` keeps its count.
pub const DEBUG_TIME: u32 = ALLOCATOR_STATE + 125 * 8;
const START: u32 = ALLOCATOR_STATE + ALLOCATOR_STATE_BYTES;
/// A run of zeros this long is left out of the module.
const GAP: usize = 256;

#[derive(Default)]
pub struct Data {
    /// Set when a request went past the limit. The addresses given since then are stand-ins.
    pub is_too_large: bool,
    bytes: Vec<u8>,
    interned: FxHashMap<Rc<[u8]>, u32>,
}

impl Data {
    pub fn end(&self) -> u32 {
        START + self.bytes.len() as u32
    }

    /// The address of fresh zeros.
    pub fn reserve(&mut self, size: u32, align: u32) -> u32 {
        let address = self.end().next_multiple_of(align);
        let len = u64::from(address - START) + u64::from(size);
        self.is_too_large |= len > limits::STATIC_BYTES;
        if !self.is_too_large {
            self.bytes.resize(len as usize, 0);
        }
        address
    }

    pub fn write(&mut self, address: u32, bytes: &[u8]) {
        if !self.is_too_large {
            self.bytes[(address - START) as usize..][..bytes.len()].copy_from_slice(bytes);
        }
    }

    /// The address of bytes that never change.
    pub fn intern(&mut self, bytes: &Rc<[u8]>) -> u32 {
        if let Some(&address) = self.interned.get(bytes) {
            return address;
        }
        let address = self.reserve(bytes.len() as u32, 1);
        self.write(address, bytes);
        self.interned.insert(bytes.clone(), address);
        address
    }

    /// The stretches that are not zero, each with its address.
    pub fn segments(&self) -> impl Iterator<Item = (u32, &[u8])> {
        let is_used = |chunk: &[u8]| chunk.iter().any(|&byte| byte != 0);
        let mut chunks = self.bytes.chunks(GAP).enumerate();
        std::iter::from_fn(move || {
            let start = chunks.find(|(_, chunk)| is_used(chunk))?.0 * GAP;
            let end =
                chunks.find(|(_, chunk)| !is_used(chunk)).map_or(self.bytes.len(), |(index, _)| index * GAP);
            Some((START + start as u32, &self.bytes[start..end]))
        })
    }
}
