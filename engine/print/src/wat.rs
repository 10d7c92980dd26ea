//! The functions of a finished module, in WebAssembly's text format.

use mutarium_codegen::lir::Opcode;
use rustc_hash::FxHashMap;
use wasm_encoder::{CodeSection, Function, FunctionSection, Module, TypeSection};
use wasmparser::{Parser, Payload};

const WELL_FORMED: &str = "the compiler writes well-formed modules";
/// wasmprinter indents what is inside a module.
const MODULE_INDENT: &str = "  ";

/// The text of each function that has a body, by its index.
pub fn functions(wasm: &[u8]) -> FxHashMap<u32, String> {
    let (mut imported, mut bodies) = (0, Vec::new());
    for payload in Parser::new(0).parse_all(wasm) {
        match payload.expect(WELL_FORMED) {
            // A module imports nothing but functions.
            Payload::ImportSection(imports) => imported = imports.count(),
            Payload::CodeSectionEntry(body) => bodies.push(body.range()),
            _ => {}
        }
    }
    let (mut whole, mut texts) = (String::new(), vec![Vec::new(); bodies.len()]);
    let config = wasmprinter::Config::new();
    for (offset, line) in config.offsets_and_lines(wasm, &mut whole).expect(WELL_FORMED) {
        let Some(offset) = offset else { continue };
        let position = bodies.partition_point(|body| body.end <= offset);
        if bodies.get(position).is_some_and(|body| body.contains(&offset)) {
            texts[position].push(line.strip_prefix(MODULE_INDENT).unwrap_or(line).trim_end());
        }
    }
    (imported..).zip(texts.iter().map(|lines| lines.join("\n"))).collect()
}

/// The name of one instruction. wasmprinter prints only whole modules, so the instruction is given one.
pub fn mnemonic(opcode: Opcode) -> String {
    let (mut types, mut body, mut module) = (TypeSection::new(), Function::new([]), Module::new());
    types.ty().function([], []);
    opcode(&mut body.instructions()).end();
    module
        .section(&types)
        .section(FunctionSection::new().function(0))
        .section(CodeSection::new().function(&body));
    functions(&module.finish())[&0].lines().nth(1).unwrap_or_default().trim().to_owned()
}
