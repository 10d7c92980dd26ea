//! The module that is to be rewritten.

use mutarium_abi::module::{RESET_EXPORT, STACK_EXPORT, global};
use wasmparser::{
    FuncToValidate, FuncType, FunctionBody, Operator, Parser, Payload, ValidPayload, Validator,
    ValidatorResources,
};

use crate::HostError;

#[derive(Default)]
pub struct Original<'m> {
    pub wasm: &'m [u8],
    pub payloads: Vec<Payload<'m>>,
    pub types: Vec<FuncType>,
    pub import_types: Vec<u32>,
    pub globals: u32,
    pub stack_global: u32,
    pub reset: u32,
    pub bodies: Vec<Body<'m>>,
}

pub struct Body<'m> {
    pub code: FunctionBody<'m>,
    pub validation: FuncToValidate<ValidatorResources>,
    /// Positions among the bodies, once for each call.
    pub callees: Vec<usize>,
    /// What it takes of the shadow stack.
    pub frame_bytes: u32,
}

impl<'m> Original<'m> {
    pub fn read(wasm: &'m [u8]) -> Result<Self, HostError> {
        let (mut original, mut validator) = (Original { wasm, ..Original::default() }, Validator::new());
        for payload in Parser::new(0).parse_all(wasm) {
            let payload = payload?;
            if let ValidPayload::Func(validation, code) = validator.payload(&payload)? {
                original.bodies.push(original.body(code, validation)?);
            }
            match &payload {
                Payload::TypeSection(types) => {
                    original.types = types.clone().into_iter_err_on_gc_types().collect::<Result<_, _>>()?;
                }
                Payload::ImportSection(imports) => {
                    for import in imports.clone().into_imports() {
                        if let wasmparser::TypeRef::Func(ty) = import?.ty {
                            original.import_types.push(ty);
                        }
                    }
                }
                Payload::GlobalSection(globals) => original.globals = globals.count(),
                Payload::ExportSection(exports) => {
                    let index = |name| {
                        let export = exports.clone().into_iter().flatten().find(|export| export.name == name);
                        export.map(|export| export.index).ok_or_else(|| HostError::missing(name))
                    };
                    (original.stack_global, original.reset) = (index(STACK_EXPORT)?, index(RESET_EXPORT)?);
                }
                _ => {}
            }
            original.payloads.push(payload);
        }
        Ok(original)
    }

    fn body(
        &self,
        code: FunctionBody<'m>,
        validation: FuncToValidate<ValidatorResources>,
    ) -> Result<Body<'m>, HostError> {
        let (mut callees, mut frame_bytes, mut is_in_prologue) = (Vec::new(), 0, false);
        for operator in code.get_operators_reader()? {
            let operator = operator?;
            match operator {
                Operator::Call { function_index } => callees.extend(self.position(function_index)),
                Operator::I32Const { value } if is_in_prologue => frame_bytes = value as u32,
                _ => {}
            }
            is_in_prologue = matches!(operator, Operator::GlobalGet { global_index: global::STACK_POINTER });
        }
        Ok(Body { code, validation, callees, frame_bytes })
    }

    /// The index that a further function gets.
    pub fn function_count(&self) -> u32 {
        (self.import_types.len() + self.bodies.len()) as u32
    }

    /// Of a function among the bodies. An import has none.
    pub fn position(&self, function: u32) -> Option<usize> {
        (function as usize).checked_sub(self.import_types.len())
    }
}
