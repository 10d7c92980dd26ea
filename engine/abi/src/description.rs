//! What ties a module's code to the snippet.

use crate::arithmetic::Operation;
use crate::site::SiteTable;
use crate::{BinaryOp, Scalar, Threads};
use std::collections::BTreeMap;
use std::ops::Range;

/// What a compiler makes of a snippet.
pub struct DescribedModule {
    pub wasm: Vec<u8>,
    pub description: Description,
}

#[derive(Clone, Debug, Default)]
pub struct Description {
    /// A test's position is its entry for the `run` export. An ignored test has an entry that does nothing.
    pub tests: Vec<Test>,
    /// The constants and statics. A generic constant is listed once for each list of types that it is used with.
    pub constants: Vec<Constant>,
    pub sites: SiteTable,
    /// Sorted by function and then by position. They never overlap.
    pub placements: Vec<Placement>,
    /// The functions behind the operators that are not written inline. For a site, the list also has the function of
    /// each operator that could replace the site's own.
    pub helpers: Vec<(Scalar, BinaryOp, u32)>,
    /// Functions from this index on are never called, and need not be run or compiled. They are the snippet's
    /// mutable functions that no test reaches, and empty stand-ins for what those call.
    pub first_unreached: u32,
    /// The address of the coverage marks: [`SiteTable::mark_count`] bytes that start as zero, and that only
    /// instrumentation touches. With [`Landmarks::uses_unsafe`], each mark is a bit.
    pub marks: u32,
    /// Where the heap starts. A test's first allocation is there.
    pub heap_base: u32,
    /// Its panics unwind, so a failed check sets [`crate::module::global::UNWINDING`] and does not end the test.
    pub unwinds: bool,
    /// Its integer arithmetic wraps, and so must that of its mutants.
    pub wraps: bool,
    pub landmarks: Landmarks,
    /// By the index of a function. A `.wat` snippet has none.
    pub debug_frames: BTreeMap<u32, DebugFrame>,
}

/// What helps to judge a test that has run out of fuel. The proof of an endless loop has to recognise the functions of
/// the library's allocator, which are never inlined, and the start of a panic.
#[derive(Clone, Copy, Debug, Default)]
pub struct Landmarks {
    /// `(size: i64, align: i64) -> i32`
    pub allocate: Option<u32>,
    /// `(old_size: i64, align: i64, new_size: i64, block: i32) -> i32`
    pub reallocate: Option<u32>,
    /// `(size: i64, align: i64, block: i32)`
    pub free: Option<u32>,
    /// Panics unwind and nothing catches them, so the test is lost once [`crate::module::global::UNWINDING`] is set.
    pub unwinds_to_the_end: bool,
    /// A run may read or write any byte of memory. So each run needs a new instance, the counters lie in globals, and a
    /// `nop` precedes all unsafe code. The allocator's functions then take their block first, and it is an `i64`.
    pub uses_unsafe: bool,
    /// The address of a `u32`: the least time that the run would have taken in rustc's debug build, in tens of
    /// nanoseconds.
    pub debug_time: Option<u32>,
    /// Nothing if no test can run a second thread.
    pub threads: Option<Threads>,
}

/// The least stack that a function takes in rustc's debug build, which inlines nothing.
#[derive(Clone, Debug, Default)]
pub struct DebugFrame {
    pub bytes: u32,
    /// For each call its callee, and the frames of the inlined functions that it is made from.
    pub calls: Vec<(u32, u32)>,
}

#[derive(Clone, Debug)]
pub struct Test {
    /// As rustc's test runner prints it.
    pub name: String,
    /// The whole function without its attributes, as offsets into the sources.
    pub range: Range<u32>,
    /// The path of its crate's root file. For a doc test, that of the crate that it documents.
    pub crate_root: String,
    pub ignored: bool,
    pub should_panic: bool,
    pub expected_panic: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Constant {
    pub name: String,
    pub range: Range<u32>,
}

/// One emitted copy of a site, guard or counter.
#[derive(Clone, Debug)]
pub struct Placement {
    /// The index of the wasm function, imports included.
    pub function: u32,
    /// Bytes counted from the function's first instruction. A block that opens in the range also closes in the range.
    pub range: Range<u32>,
    pub mark: Mark,
}

#[derive(Clone, Copy, Debug)]
pub enum Mark {
    /// The range is the operation: it takes the operands from the stack and leaves the result there.
    Site { site: u32, operation: Operation, location: u32 },
    /// The range is an `i32.const 0`.
    Guard(u32),
    /// The range is empty.
    Counter(u32),
}

impl Description {
    /// The entry that evaluates all of [`Self::constants`]. The entries after it evaluate one each, in order.
    pub fn constants_entry(&self) -> u32 {
        self.tests.len() as u32
    }

    pub fn helper(&self, ty: Scalar, op: BinaryOp) -> Option<u32> {
        self.helpers.iter().find(|helper| (helper.0, helper.1) == (ty, op)).map(|helper| helper.2)
    }
}
