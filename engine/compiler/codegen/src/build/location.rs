//! Where in the snippet a panic is, for `#[track_caller]` and `std::panic::Location`.

use super::Builder;
use crate::lir::{Class, Op, Value, Values};
use mutarium_abi::module::global;
use smallvec::smallvec;

/// rustc counts a tab as this many columns in a `Location`.
const TAB_COLUMNS: u32 = 4;

impl Builder<'_, '_> {
    /// The source offset that a panic here would name.
    pub fn panic_location(&mut self) -> Value {
        self.function.compute(Op::Location { location: self.location }, Class::I32, &[])
    }

    /// In a `#[track_caller]` function, undoes what its earlier calls did to the location.
    pub fn restore_caller_location(&mut self) {
        if let Some(location) = self.caller_location {
            self.function.push(Op::SetGlobal(global::LOCATION), &[], &[location]);
        }
    }

    /// The pieces of the slice that `intrinsics::source_map` describes.
    pub fn source_map(&mut self) -> Values {
        let mut rows: Vec<[u32; 5]> = Vec::new();
        for file in self.instances.sources.files() {
            let path = self.instances.data.intern(&file.path.as_bytes().into());
            let mut row = |offset: usize, line, column| {
                rows.push([file.start + offset as u32, line, column, path, file.path.len() as u32]);
            };
            let (mut line, mut column) = (1, 1);
            row(0, line, column);
            for (offset, character) in file.text.char_indices() {
                (line, column) = match character {
                    '\n' => (line + 1, 1),
                    '\t' => (line, column + TAB_COLUMNS),
                    _ => (line, column + 1),
                };
                if !matches!(character, ' '..='~') {
                    row(offset + character.len_utf8(), line, column);
                }
            }
        }
        let bytes = rows.as_flattened().iter().flat_map(|word| word.to_le_bytes()).collect();
        smallvec![Value::word(self.instances.data.intern(&bytes)), Value::long(rows.len() as u64)]
    }
}
