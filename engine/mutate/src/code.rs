//! Decodes the instructions of WebAssembly 2.0 without SIMD, which is all that our modules hold.
//!
//! wasmparser's decoder knows every proposal, and would add 25 KB to the browser's download.

use crate::Error;
use wasmparser::BinaryReader;

/// The first byte of an instruction, or after the prefix `0xfc` the number that follows plus [`opcode::PREFIXED`].
pub mod opcode {
    pub const UNREACHABLE: u32 = 0x00;
    pub const BLOCK: u32 = 0x02;
    pub const LOOP: u32 = 0x03;
    pub const IF: u32 = 0x04;
    pub const ELSE: u32 = 0x05;
    pub const END: u32 = 0x0b;
    pub const BR: u32 = 0x0c;
    pub const BR_IF: u32 = 0x0d;
    pub const BR_TABLE: u32 = 0x0e;
    pub const RETURN: u32 = 0x0f;
    pub const CALL: u32 = 0x10;
    pub const CALL_INDIRECT: u32 = 0x11;
    pub const TYPED_SELECT: u32 = 0x1c;
    pub const LOCAL_GET: u32 = 0x20;
    pub const TABLE_SET: u32 = 0x26;
    pub const FIRST_LOAD: u32 = 0x28;
    pub const LAST_STORE: u32 = 0x3e;
    pub const MEMORY_SIZE: u32 = 0x3f;
    pub const MEMORY_GROW: u32 = 0x40;
    pub const I32_CONST: u32 = 0x41;
    pub const I64_CONST: u32 = 0x42;
    pub const F32_CONST: u32 = 0x43;
    pub const F64_CONST: u32 = 0x44;
    pub const I32_DIV_S: u32 = 0x6d;
    pub const I32_REM_U: u32 = 0x70;
    pub const I64_DIV_S: u32 = 0x7f;
    pub const I64_REM_U: u32 = 0x82;
    pub const F32_SQRT: u32 = 0x91;
    pub const F32_DIV: u32 = 0x95;
    pub const F64_SQRT: u32 = 0x9f;
    pub const F64_DIV: u32 = 0xa3;
    pub const REF_NULL: u32 = 0xd0;
    pub const REF_FUNC: u32 = 0xd2;
    pub const PREFIXED: u32 = 0xfc;
    pub const MEMORY_INIT: u32 = PREFIXED + 8;
    pub const DATA_DROP: u32 = PREFIXED + 9;
    pub const MEMORY_COPY: u32 = PREFIXED + 10;
    pub const MEMORY_FILL: u32 = PREFIXED + 11;
    pub const TABLE_INIT: u32 = PREFIXED + 12;
    pub const ELEM_DROP: u32 = PREFIXED + 13;
    pub const TABLE_COPY: u32 = PREFIXED + 14;
    pub const TABLE_GROW: u32 = PREFIXED + 15;
    pub const TABLE_FILL: u32 = PREFIXED + 17;
}

pub struct Instruction {
    pub opcode: u32,
    /// An index, a depth, the offset of a load or store, the bits of a constant, or a block's type as it is encoded.
    pub immediate: i64,
    /// The depths of a `br_table`, the default last.
    pub depths: Vec<u32>,
}

impl Instruction {
    pub fn read(reader: &mut BinaryReader) -> Result<Instruction, Error> {
        use opcode::*;
        let mut opcode = u32::from(reader.read_u8()?);
        if opcode == PREFIXED {
            opcode = opcode.saturating_add(reader.read_var_u32()?);
        }
        let mut depths = Vec::new();
        let immediate = match opcode {
            BLOCK | LOOP | IF | I32_CONST | I64_CONST | REF_NULL => reader.read_var_i64()?,
            BR | BR_IF | CALL | LOCAL_GET..=TABLE_SET | REF_FUNC => reader.read_var_u32()?.into(),
            MEMORY_SIZE | MEMORY_GROW | MEMORY_FILL | DATA_DROP | ELEM_DROP | TABLE_GROW..=TABLE_FILL => {
                reader.read_var_u32()?.into()
            }
            FIRST_LOAD..=LAST_STORE
            | CALL_INDIRECT
            | TYPED_SELECT
            | MEMORY_INIT
            | MEMORY_COPY
            | TABLE_INIT
            | TABLE_COPY => reader.read_var_u32().and_then(|_| reader.read_var_u32())?.into(),
            F32_CONST => reader.read_u32()?.into(),
            F64_CONST => reader.read_u64()? as i64,
            BR_TABLE => {
                for _ in 0..=reader.read_var_u32()? {
                    depths.push(reader.read_var_u32()?);
                }
                0
            }
            _ => 0,
        };
        Ok(Instruction { opcode, immediate, depths })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::Input;
    use wasmparser::OperatorsReader;

    #[test]
    fn instructions_end_where_wasmparser_ends_them() {
        let code = "block (param i32) (result i32 i32) call_indirect 300 (type 0) select (result externref)
            table.get 200 table.set 200 ref.null func ref.is_null ref.func 999 table.init 200 300 elem.drop 200
            table.copy 200 300 table.grow 200 table.size 200 table.fill 200 br_table 0 1 0 end";
        let module = wat::parse_str(format!("(func {code})")).unwrap();
        let code = Input::parse(&module).unwrap().bodies[0].code;
        let mut reader = BinaryReader::new(code, 0);
        for expected in OperatorsReader::new(reader.clone()).into_iter_with_offsets() {
            assert_eq!(reader.current_position(), expected.unwrap().1);
            Instruction::read(&mut reader).unwrap();
        }
        assert!(reader.eof());
    }
}
