//! Writes the compiler's instructions as WAT, one to a line.
//!
//! Every report holds some. wasmprinter would be a large download for that, and prints only whole modules.

use crate::Error;
use crate::input::{Body, Input};
use crate::scan;
use wasmparser::{BinaryReader, BlockType, Operator, OperatorsReader, ValType};

const INDENT: &str = "  ";

pub struct Line {
    /// Of the instruction, in the code that was printed.
    pub offset: usize,
    /// How many blocks are around it.
    pub depth: usize,
    pub text: String,
}

impl Line {
    pub fn indented(&self) -> String {
        INDENT.repeat(self.depth) + &self.text
    }
}

/// The start of a function: its name and type, then its locals if it has any.
pub fn heading(input: &Input, function: u32, body: &Body) -> Vec<String> {
    let locals: Vec<_> =
        body.locals.iter().flat_map(|&(count, ty)| std::iter::repeat_n(ty, count as usize)).collect();
    let signature = group("param", body.ty.params()) + &group("result", body.ty.results());
    let mut lines = vec![format!("(func {}{signature}", function_name(input, function))];
    lines.extend((!locals.is_empty()).then(|| format!(" {}", group("local", &locals))));
    lines
}

/// `code` ends no block that it did not open.
pub fn lines(input: &Input, code: &[u8]) -> Result<Vec<Line>, Error> {
    use Operator::*;
    let (mut reader, mut lines, mut depth) =
        (OperatorsReader::new(BinaryReader::new(code, 0)), Vec::new(), 0);
    while !reader.eof() {
        let (operator, offset) = reader.read_with_offset()?;
        depth -= usize::from(matches!(operator, Else | End));
        lines.push(Line { offset, depth, text: mnemonic(&operator) + &immediates(input, &operator)? });
        depth += usize::from(matches!(operator, Block { .. } | Loop { .. } | If { .. } | Else));
    }
    Ok(lines)
}

/// wasmparser names a method after each instruction, such as `visit_i32_add` after `i32.add`.
fn mnemonic(operator: &Operator) -> String {
    macro_rules! method_name {
        ($(@$proposal:ident $variant:ident $({ $($fields:tt)* })? => $method:ident $arity:tt)*) => {
            match operator {
                $(Operator::$variant { .. } => stringify!($method),)*
                _ => "visit_unknown",
            }
        };
    }
    let name = wasmparser::for_each_visit_operator!(method_name).trim_start_matches("visit_");
    match name.split_once('_') {
        Some(("br" | "call", _)) | None => name.to_owned(),
        Some((owner, action)) => format!("{owner}.{action}"),
    }
}

/// Each follows a space.
fn immediates(input: &Input, operator: &Operator) -> Result<String, Error> {
    use Operator::*;
    Ok(match *operator {
        Block { blockty } | Loop { blockty } | If { blockty } => match blockty {
            BlockType::Empty => String::new(),
            BlockType::Type(result) => group("result", &[result]),
            BlockType::FuncType(index) => format!(" (type {index})"),
        },
        Br { relative_depth } | BrIf { relative_depth } => format!(" {relative_depth}"),
        LocalGet { local_index } | LocalSet { local_index } | LocalTee { local_index } => {
            format!(" {local_index}")
        }
        GlobalGet { global_index } | GlobalSet { global_index } => format!(" {global_index}"),
        BrTable { ref targets } => {
            let depths = targets.targets().chain([Ok(targets.default())]);
            depths.map(|depth| Ok(format!(" {}", depth?))).collect::<Result<_, Error>>()?
        }
        Call { function_index } => format!(" {}", function_name(input, function_index)),
        I32Const { value } => format!(" {value}"),
        I64Const { value } => format!(" {value}"),
        F32Const { value } => format!(" {:?}", f32::from(value)).replace("NaN", "nan"),
        F64Const { value } => format!(" {:?}", f64::from(value)).replace("NaN", "nan"),
        // The alignment is only a hint, and is not shown.
        _ => match scan::access(operator).map(|access| access.offset) {
            None | Some(0) => String::new(),
            Some(offset) => format!(" offset={offset}"),
        },
    })
}

fn function_name(input: &Input, index: u32) -> String {
    input.function_names.get(&index).map_or_else(|| index.to_string(), |name| format!("${name}"))
}

fn group(keyword: &str, types: &[ValType]) -> String {
    let names: String = types.iter().map(|ty| format!(" {ty}")).collect();
    if types.is_empty() { names } else { format!(" ({keyword}{names})") }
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
    fn a_function_reads_as_it_was_written() {
        let module = wat::parse_str(format!("{FUNCTION}) (func)")).unwrap();
        let input = Input::parse(&module).unwrap();
        let body = input.body(0).unwrap();
        let mut text = heading(&input, 0, body);
        text.extend(lines(&input, &body.code[..body.code.len() - 1]).unwrap().iter().map(Line::indented));
        assert_eq!(text.join("\n"), FUNCTION);
    }
}
