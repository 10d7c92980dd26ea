//! Assembles and validates the text, and finds each instruction's place in it.

use mutarium_abi::module::PAGE_BYTES;
use mutarium_ir::{Diagnostic, Span};
use wasmparser::types::Types;
use wasmparser::{ExternalKind, FunctionBody, Parser, Payload, Validator, WasmFeatures};
use wast::core::{FuncKind, ModuleField, ModuleKind};
use wast::parser::ParseBuffer;

use crate::{error, unsupported};

/// WebAssembly 2.0 without SIMD, whose verdicts are the same on every host.
const FEATURES: WasmFeatures = WasmFeatures::WASM2.difference(WasmFeatures::SIMD);

/// Every test starts by clearing all of it.
const MEMORY_BYTES: u32 = 128 << 20;

/// A function as it was written.
pub struct Written {
    pub name: Option<String>,
    pub span: Span,
    /// The mnemonic of each instruction, in the order of the binary.
    pub instructions: Vec<Span>,
}

pub struct Function<'a> {
    pub written: Written,
    pub body: FunctionBody<'a>,
    pub exports: Vec<&'a str>,
}

/// A valid module, taken apart.
pub struct Parts<'a> {
    pub payloads: Vec<Payload<'a>>,
    pub functions: Vec<Function<'a>>,
    pub types: Types,
    pub pages: u32,
}

/// The word that starts at `offset`.
fn word(text: &str, offset: usize) -> Span {
    let rest = text.get(offset..).unwrap_or_default();
    let length = rest
        .find(|character: char| character.is_whitespace() || "();".contains(character))
        .unwrap_or(rest.len());
    Span { start: offset as u32, end: (offset + length) as u32, ..Span::default() }
}

pub fn assemble(text: &str) -> Result<(Vec<u8>, Vec<Written>), Box<Diagnostic>> {
    // Blanks of the same length keep every offset.
    let unmarked = text.strip_prefix('\u{feff}').map(|rest| format!("   {rest}"));
    let refuse = |found: wast::Error| error(word(text, found.span().offset()), found.message());
    let mut buffer = ParseBuffer::new(unmarked.as_deref().unwrap_or(text)).map_err(refuse)?;
    let mut wat: wast::Wat = wast::parser::parse(buffer.track_instr_spans(true)).map_err(refuse)?;
    let binary = wat.encode().map_err(refuse)?;
    let wast::Wat::Module(wast::core::Module { kind: ModuleKind::Text(fields), .. }) = &wat else {
        return Err(unsupported(Span::default(), "a binary module or a component"));
    };
    let mut functions = Vec::new();
    for field in fields {
        match field {
            ModuleField::Import(import) => {
                return Err(unsupported(word(text, import.span.offset()), "an import"));
            }
            ModuleField::Func(function) => {
                let FuncKind::Inline { expression, .. } = &function.kind else { continue };
                let spans = expression.instr_spans.iter().flatten();
                let instructions: Vec<Span> = spans.map(|span| word(text, span.offset())).collect();
                let keyword = word(text, function.span.offset());
                let end = instructions.iter().map(|span| span.end).fold(keyword.end, u32::max);
                functions.push(Written {
                    name: function.id.map(|id| id.name().to_owned()),
                    span: Span { end, ..keyword },
                    instructions,
                });
            }
            _ => {}
        }
    }
    Ok((binary, functions))
}

impl<'a> Parts<'a> {
    pub fn of(binary: &'a [u8], written: Vec<Written>) -> Result<Self, Box<Diagnostic>> {
        let refuse = |found: wasmparser::BinaryReaderError| error(Span::default(), found.message());
        let payloads = Parser::new(0).parse_all(binary).collect::<Result<Vec<_>, _>>().map_err(refuse)?;
        let bodies = payloads.iter().filter_map(|payload| match payload {
            Payload::CodeSectionEntry(body) => Some(body.clone()),
            _ => None,
        });
        let mut functions: Vec<_> = written
            .into_iter()
            .zip(bodies)
            .map(|(written, body)| Function { written, body, exports: Vec::new() })
            .collect();

        let types = Validator::new_with_features(FEATURES).validate_all(binary).map_err(|found| {
            let span =
                functions.iter().find_map(|function| function.span_at(found.offset())).unwrap_or_default();
            match Validator::new_with_features(WasmFeatures::all()).validate_all(binary) {
                Ok(_) => Box::new(Diagnostic::unsupported(span, found.message())),
                Err(_) => error(span, found.message()),
            }
        })?;
        for payload in &payloads {
            let Payload::ExportSection(exports) = payload else { continue };
            for export in
                exports.clone().into_iter().flatten().filter(|export| export.kind == ExternalKind::Func)
            {
                functions[export.index as usize].exports.push(export.name);
            }
        }
        let pages = if types.as_ref().memory_count() == 0 { 0 } else { types.as_ref().memory_at(0).initial };
        if pages * u64::from(PAGE_BYTES) > u64::from(MEMORY_BYTES) {
            return Err(unsupported(
                Span::default(),
                &format!("a memory of more than {} MiB", MEMORY_BYTES >> 20),
            ));
        }
        Ok(Self { payloads, functions, types, pages: pages as u32 })
    }
}

impl Function<'_> {
    pub fn test_names(&self) -> impl Iterator<Item = &str> {
        self.exports.iter().copied().filter(|name| name.starts_with("test_"))
    }

    /// The place in the text of the instruction at this offset in the binary, if it is in this function.
    fn span_at(&self, offset: usize) -> Option<Span> {
        let operators =
            self.body.get_operators_reader().ok().filter(|_| self.body.range().contains(&offset))?;
        let position = operators.into_iter_with_offsets().flatten().position(|(_, start)| start >= offset);
        Some(
            position
                .and_then(|position| self.written.instructions.get(position))
                .copied()
                .unwrap_or(self.written.span),
        )
    }
}
