//! Writes the compiler's instructions as WAT, one to a line.
//!
//! Every report holds some, and wasmprinter, which knows every proposal, would add 50 KB to the browser's download.

use crate::Error;
use crate::input::{Body, Input};
use wasm_encoder::{InstructionSink, ValType};
use wasmparser::{BinaryReader, BlockType, MemArg, Name, Operator, OperatorsReader};

const INDENT: &str = "  ";

/// Lines in a row are indented by the blocks that those before them have left open.
pub struct Printer<'m> {
    /// By index, in order.
    functions: Vec<(u32, &'m str)>,
    depth: usize,
}

impl<'m> Printer<'m> {
    pub fn new(input: &Input<'m>) -> Self {
        let mut functions = Vec::new();
        for names in input.names.clone().into_iter().flatten().flatten() {
            if let Name::Function(names) = names {
                functions.extend(names.into_iter().flatten().map(|naming| (naming.index, naming.name)));
            }
        }
        Self { functions, depth: 0 }
    }

    /// The start of a function: its name and type, then its locals if it has any.
    pub fn heading(&self, function: u32, body: &Body) -> Result<Vec<String>, Error> {
        let mut locals = Vec::new();
        let mut reader = BinaryReader::new(body.locals, 0);
        for _ in 0..reader.read_var_u32()? {
            let (count, ty) = (reader.read_var_u32()?, encoded(reader.read()?)?);
            locals.extend(std::iter::repeat_n(ty, count as usize));
        }
        let signature = [group("param", body.ty.params()), group("result", body.ty.results())].concat();
        let mut lines = vec![format!("(func {}{signature}", self.function(function))];
        lines.extend((!locals.is_empty()).then(|| format!(" {}", group("local", &locals))));
        Ok(lines)
    }

    /// `code` may end blocks that it did not open, and open blocks that it does not end.
    pub fn lines(&mut self, code: &[u8]) -> Result<Vec<String>, Error> {
        // The reader refuses an `else` or an `end` that it has seen no block for.
        let mut enclosed = Vec::new();
        for _ in 0..self.depth {
            InstructionSink::new(&mut enclosed).if_(wasm_encoder::BlockType::Empty);
        }
        enclosed.extend(code);
        let instructions = OperatorsReader::new(BinaryReader::new(&enclosed, 0));
        let mut lines = Vec::new();
        for instruction in instructions.into_iter().skip(self.depth) {
            let instruction = instruction?;
            self.depth -= usize::from(matches!(instruction, Operator::Else | Operator::End));
            let (margin, immediates) = (INDENT.repeat(self.depth), self.immediates(&instruction)?);
            lines.push(format!("{margin}{}{immediates}", mnemonic(&instruction)));
            self.depth += usize::from(matches!(
                instruction,
                Operator::Block { .. } | Operator::Loop { .. } | Operator::If { .. } | Operator::Else
            ));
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
    fn immediates(&self, instruction: &Operator) -> Result<String, Error> {
        use Operator::*;
        Ok(match *instruction {
            Block { blockty } | Loop { blockty } | If { blockty } => match blockty {
                BlockType::Empty => String::new(),
                BlockType::Type(ty) => group("result", &[encoded(ty)?]),
                BlockType::FuncType(index) => format!(" (type {index})"),
            },
            Br { relative_depth: index }
            | BrIf { relative_depth: index }
            | LocalGet { local_index: index }
            | LocalSet { local_index: index }
            | LocalTee { local_index: index }
            | GlobalGet { global_index: index }
            | GlobalSet { global_index: index } => format!(" {index}"),
            BrTable { ref targets } => {
                let mut text = String::new();
                for target in targets.targets().chain([Ok(targets.default())]) {
                    text += &format!(" {}", target?);
                }
                text
            }
            Call { function_index } => format!(" {}", self.function(function_index)),
            I32Const { value } => format!(" {value}"),
            I64Const { value } => format!(" {value}"),
            F32Const { value } => format!(" {:?}", f32::from(value)).replace("NaN", "nan"),
            F64Const { value } => format!(" {:?}", f64::from(value)).replace("NaN", "nan"),
            _ => match access(instruction) {
                Some(MemArg { offset: offset @ 1.., .. }) => format!(" offset={offset}"),
                _ => String::new(),
            },
        })
    }
}

fn encoded(ty: wasmparser::ValType) -> Result<ValType, Error> {
    ValType::try_from(ty).map_err(|error| Error(error.to_string()))
}

fn group(keyword: &str, types: &[ValType]) -> String {
    let names: String = types.iter().map(|&ty| type_name(ty)).collect();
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

/// Where a load or a store reaches. Its alignment is only a hint, and is not shown.
fn access(instruction: &Operator) -> Option<MemArg> {
    use Operator::*;
    match *instruction {
        I32Load { memarg }
        | I64Load { memarg }
        | F32Load { memarg }
        | F64Load { memarg }
        | I32Load8S { memarg }
        | I32Load8U { memarg }
        | I32Load16S { memarg }
        | I32Load16U { memarg }
        | I64Load8S { memarg }
        | I64Load8U { memarg }
        | I64Load16S { memarg }
        | I64Load16U { memarg }
        | I64Load32S { memarg }
        | I64Load32U { memarg }
        | I32Store { memarg }
        | I64Store { memarg }
        | F32Store { memarg }
        | F64Store { memarg }
        | I32Store8 { memarg }
        | I32Store16 { memarg }
        | I64Store8 { memarg }
        | I64Store16 { memarg }
        | I64Store32 { memarg } => Some(memarg),
        _ => None,
    }
}

/// wasmparser calls the visitor of `i32.le_s` `visit_i32_le_s`.
fn mnemonic(instruction: &Operator) -> String {
    macro_rules! visitor {
        ($(@$proposal:ident $variant:ident $({ $($field:tt)* })? => $visit:ident ($($arity:tt)*))*) => {
            match instruction {
                $(Operator::$variant { .. } => const { stringify!($visit).split_at("visit_".len()).1 },)*
                _ => "unknown",
            }
        };
    }
    let name = wasmparser::for_each_visit_operator!(visitor);
    match name.split_once('_') {
        Some((subject @ ("i32" | "i64" | "f32" | "f64" | "local" | "global" | "memory"), action)) => {
            format!("{subject}.{action}")
        }
        _ => name.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
    fn a_function_reads_as_it_was_written_however_it_is_cut() {
        let module = wat::parse_str(format!("{FUNCTION}) (func)")).unwrap();
        let input = Input::parse(&module).unwrap();
        let body = input.body(0).unwrap();
        let code = &body.code[..body.code.len() - 1];
        for cut in OperatorsReader::new(BinaryReader::new(body.code, 0)).into_iter_with_offsets() {
            let (before, after) = code.split_at(cut.unwrap().1);
            let mut printer = Printer::new(&input);
            let parts = [printer.heading(0, body), printer.lines(before), printer.lines(after)];
            assert_eq!(parts.map(Result::unwrap).concat().join("\n"), FUNCTION);
        }
    }
}
