//! Prints pieces of code as WAT, one instruction to a line.

use crate::Error;
use crate::input::{Body, Input};
use wasm_encoder::{
    CodeSection, Function, FunctionSection, Module, NameMap, NameSection, RawSection, SectionId,
};
use wasmparser::ValType;

/// How far wasmprinter indents the code of a function in a module.
const CODE_DEPTH: usize = 2;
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

/// The lines of each piece. A piece ends no block that it did not open.
pub fn lines<'c>(input: &Input, pieces: impl Iterator<Item = &'c [u8]>) -> Result<Vec<Vec<Line>>, Error> {
    let (config, mut whole) = (wasmprinter::Config::new(), String::new());
    let printed = config.offsets_and_lines(&as_module(input, pieces), &mut whole);
    let (mut functions, mut start) = (Vec::<Vec<Line>>::new(), 0);
    for (offset, line) in printed.map_err(|error| Error(error.to_string()))? {
        let text = line.trim_start();
        let depth = ((line.len() - text.len()) / INDENT.len()).checked_sub(CODE_DEPTH);
        if let (Some(offset), Some(depth), Some(lines)) = (offset, depth, functions.last_mut()) {
            if lines.is_empty() {
                start = offset;
            }
            lines.push(Line { offset: offset - start, depth, text: without_labels(text) });
        } else if text.starts_with("(func") {
            functions.push(Vec::new());
        }
    }
    Ok(functions)
}

/// wasmprinter prints only whole modules, so each piece becomes a function of one. The module need not be valid.
fn as_module<'c>(input: &Input, pieces: impl Iterator<Item = &'c [u8]>) -> Vec<u8> {
    let (mut functions, mut code) = (FunctionSection::new(), CodeSection::new());
    for piece in pieces {
        let mut function = Function::new([]);
        function.raw(piece.iter().copied()).instructions().end();
        functions.function(0);
        code.function(&function);
    }
    let (mut callees, mut names) = (NameMap::new(), NameSection::new());
    input.function_names.iter().for_each(|(&index, name)| callees.append(index, name));
    names.functions(&callees);
    let types =
        RawSection { id: SectionId::Type as u8, data: input.section(SectionId::Type).unwrap_or_default() };
    let mut module = Module::new();
    module.section(&types).section(&functions).section(&code).section(&names);
    module.finish()
}

/// The comments that number the labels count from the start of the piece, and so would mislead.
fn without_labels(line: &str) -> String {
    let words = line.split(";; label").next().unwrap_or(line).split_whitespace();
    words.filter(|word| !word.starts_with("(;@")).collect::<Vec<_>>().join(" ")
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
  f64.const 0x1p-1 (;=0.5;)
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
        let printed = lines(&input, [&[], &body.code[..body.code.len() - 1]].into_iter()).unwrap();
        assert!(printed[0].is_empty());
        text.extend(printed[1].iter().map(Line::indented));
        assert_eq!(text.join("\n"), FUNCTION);
    }
}
