//! Writes the compiler's instructions as WAT, one to a line.
//!
//! Every report holds some, and wasmprinter, which knows every proposal, would add 50 KB to the browser's download.

use crate::Error;
use crate::code::{Instruction, opcode};
use crate::input::{Body, Input, value_type};
use wasm_encoder::ValType;
use wasmparser::BinaryReader;

/// Runs of names, each after the opcode of its first.
const MNEMONICS: [(u32, &str); 6] = [
    (0x00, "unreachable nop block loop if else"),
    (0x0b, "end br br_if br_table return call"),
    (0x1a, "drop select"),
    (0x20, "local.get local.set local.tee global.get global.set"),
    (
        0x28,
        "i32.load i64.load f32.load f64.load i32.load8_s i32.load8_u i32.load16_s i32.load16_u \
         i64.load8_s i64.load8_u i64.load16_s i64.load16_u i64.load32_s i64.load32_u i32.store i64.store \
         f32.store f64.store i32.store8 i32.store16 i64.store8 i64.store16 i64.store32 memory.size \
         memory.grow i32.const i64.const f32.const f64.const i32.eqz i32.eq i32.ne i32.lt_s i32.lt_u \
         i32.gt_s i32.gt_u i32.le_s i32.le_u i32.ge_s i32.ge_u i64.eqz i64.eq i64.ne i64.lt_s i64.lt_u \
         i64.gt_s i64.gt_u i64.le_s i64.le_u i64.ge_s i64.ge_u f32.eq f32.ne f32.lt f32.gt f32.le f32.ge \
         f64.eq f64.ne f64.lt f64.gt f64.le f64.ge i32.clz i32.ctz i32.popcnt i32.add i32.sub i32.mul \
         i32.div_s i32.div_u i32.rem_s i32.rem_u i32.and i32.or i32.xor i32.shl i32.shr_s i32.shr_u \
         i32.rotl i32.rotr i64.clz i64.ctz i64.popcnt i64.add i64.sub i64.mul i64.div_s i64.div_u \
         i64.rem_s i64.rem_u i64.and i64.or i64.xor i64.shl i64.shr_s i64.shr_u i64.rotl i64.rotr f32.abs \
         f32.neg f32.ceil f32.floor f32.trunc f32.nearest f32.sqrt f32.add f32.sub f32.mul f32.div \
         f32.min f32.max f32.copysign f64.abs f64.neg f64.ceil f64.floor f64.trunc f64.nearest f64.sqrt \
         f64.add f64.sub f64.mul f64.div f64.min f64.max f64.copysign i32.wrap_i64 i32.trunc_f32_s \
         i32.trunc_f32_u i32.trunc_f64_s i32.trunc_f64_u i64.extend_i32_s i64.extend_i32_u \
         i64.trunc_f32_s i64.trunc_f32_u i64.trunc_f64_s i64.trunc_f64_u f32.convert_i32_s \
         f32.convert_i32_u f32.convert_i64_s f32.convert_i64_u f32.demote_f64 f64.convert_i32_s \
         f64.convert_i32_u f64.convert_i64_s f64.convert_i64_u f64.promote_f32 i32.reinterpret_f32 \
         i64.reinterpret_f64 f32.reinterpret_i32 f64.reinterpret_i64 i32.extend8_s i32.extend16_s \
         i64.extend8_s i64.extend16_s i64.extend32_s",
    ),
    (
        opcode::PREFIXED,
        "i32.trunc_sat_f32_s i32.trunc_sat_f32_u i32.trunc_sat_f64_s i32.trunc_sat_f64_u \
         i64.trunc_sat_f32_s i64.trunc_sat_f32_u i64.trunc_sat_f64_s i64.trunc_sat_f64_u memory.init \
         data.drop memory.copy memory.fill",
    ),
];
const INDENT: &str = "  ";

/// Lines in a row are indented by the blocks that those before them have left open.
pub struct Printer<'m> {
    /// By index, in order.
    functions: Vec<(u32, &'m str)>,
    /// By opcode.
    mnemonics: Vec<&'static str>,
    depth: usize,
}

impl<'m> Printer<'m> {
    pub fn new(input: &Input<'m>) -> Result<Self, Error> {
        Ok(Self { functions: input.function_names()?, mnemonics: mnemonics(), depth: 0 })
    }

    /// The start of a function: its name and type, then its locals if it has any.
    pub fn heading(&self, function: u32, body: &Body) -> Result<Vec<String>, Error> {
        let mut locals = Vec::new();
        let mut reader = BinaryReader::new(body.locals, 0);
        for _ in 0..reader.read_var_u32()? {
            let (count, ty) = (reader.read_var_u32()?, reader.read_u8()?);
            locals.extend(std::iter::repeat_n(ty, count as usize));
        }
        let signature = [group("param", body.ty.params), group("result", body.ty.results)].concat();
        let mut lines = vec![format!("(func {}{signature}", self.function(function))];
        lines.extend((!locals.is_empty()).then(|| format!(" {}", group("local", &locals))));
        Ok(lines)
    }

    /// `code` may end blocks that it did not open, and open blocks that it does not end.
    pub fn lines(&mut self, code: &[u8]) -> Result<Vec<String>, Error> {
        use opcode::*;
        let (mut reader, mut lines) = (BinaryReader::new(code, 0), Vec::new());
        while !reader.eof() {
            let instruction = Instruction::read(&mut reader)?;
            self.depth -= usize::from(matches!(instruction.opcode, ELSE | END));
            let mnemonic = self.mnemonics.get(instruction.opcode as usize).copied().unwrap_or_default();
            lines.push([&INDENT.repeat(self.depth), mnemonic, &self.immediates(&instruction)].concat());
            self.depth += usize::from(matches!(instruction.opcode, BLOCK | LOOP | IF | ELSE));
        }
        Ok(lines)
    }

    fn function(&self, index: u32) -> String {
        match self.functions.binary_search_by_key(&index, |&(index, _)| index) {
            Ok(position) => format!("${}", self.functions[position].1),
            Err(_) => index.to_string(),
        }
    }

    /// Each follows a space.
    fn immediates(&self, &Instruction { opcode, immediate, ref depths }: &Instruction) -> String {
        use opcode::*;
        const NO_RESULT: i64 = -0x40;
        match (opcode, immediate) {
            (BLOCK | LOOP | IF, NO_RESULT) => String::new(),
            (BLOCK | LOOP | IF, ..0) => group("result", &[immediate as u8 & 0x7f]),
            (BLOCK | LOOP | IF, _) => format!(" (type {immediate})"),
            (BR | BR_IF | LOCAL_GET..=TABLE_SET | I32_CONST | I64_CONST, _) => format!(" {immediate}"),
            (BR_TABLE, _) => depths.iter().map(|depth| format!(" {depth}")).collect(),
            (CALL, _) => format!(" {}", self.function(immediate as u32)),
            (F32_CONST, _) => format!(" {:?}", f32::from_bits(immediate as u32)).replace("NaN", "nan"),
            (F64_CONST, _) => format!(" {:?}", f64::from_bits(immediate as u64)).replace("NaN", "nan"),
            // The alignment is only a hint, and is not shown.
            (FIRST_LOAD..=LAST_STORE, 1..) => format!(" offset={immediate}"),
            _ => String::new(),
        }
    }
}

fn mnemonics() -> Vec<&'static str> {
    let mut by_opcode = Vec::new();
    for (first, names) in MNEMONICS {
        by_opcode.resize(first as usize, "unknown");
        by_opcode.extend(names.split(' '));
    }
    by_opcode
}

fn group(keyword: &str, types: &[u8]) -> String {
    let names: String = types.iter().map(|&byte| type_name(value_type(byte))).collect();
    if types.is_empty() { names } else { format!(" ({keyword}{names})") }
}

fn type_name(ty: ValType) -> &'static str {
    match ty {
        ValType::I32 => " i32",
        ValType::I64 => " i64",
        ValType::F32 => " f32",
        ValType::F64 => " f64",
        ValType::V128 => " v128",
        ValType::Ref(_) => " funcref",
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use wasmparser::OperatorsReader;

    const FUNCTION: &str = "\
(func $mixed (param i32 f64) (result i64)
  (local i64 i64 f32)
block (result i32)
  loop
    local.get 0
    br_if 0
    i32.const -7
    br_table 0 1 0
  end
  f32.const 0.1
  f64.const -inf
  f64.const nan
  f64.const 1e-9
  i64.trunc_sat_f64_u
end
if
  i64.load8_s offset=300
  i32.store
  memory.copy
else
  global.set 2
  i32.extend8_s
  select
  call $mixed
  call 1
end
i64.const -9223372036854775808";

    #[test]
    fn every_plain_instruction_has_the_name_that_assembles_to_it() {
        for (first, names) in &MNEMONICS[4..] {
            for (name, expected) in names.split(' ').zip(*first..) {
                let operand = if name.ends_with("const") || name.ends_with("init") || name == "data.drop" {
                    "0"
                } else {
                    ""
                };
                let module = wat::parse_str(format!("(func {name} {operand})")).unwrap();
                let input = Input::parse(&module).unwrap();
                let mut reader = BinaryReader::new(input.bodies[0].code, 0);
                assert_eq!(Instruction::read(&mut reader).unwrap().opcode, expected, "{name}");
                assert_eq!(reader.bytes_remaining(), 1, "{name}");
            }
        }
    }

    #[test]
    fn a_function_reads_as_it_was_written_however_it_is_cut() {
        let module = wat::parse_str(format!("{FUNCTION}) (func)")).unwrap();
        let input = Input::parse(&module).unwrap();
        let body = input.body(0).unwrap();
        let code = &body.code[..body.code.len() - 1];
        for cut in OperatorsReader::new(BinaryReader::new(body.code, 0)).into_iter_with_offsets() {
            let (before, after) = code.split_at(cut.unwrap().1);
            let mut printer = Printer::new(&input).unwrap();
            let parts = [printer.heading(0, body), printer.lines(before), printer.lines(after)];
            assert_eq!(parts.map(Result::unwrap).concat().join("\n"), FUNCTION);
        }
    }
}
