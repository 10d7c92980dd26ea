//! A module taken apart as far as rewriting needs.

use crate::Error;
use std::collections::BTreeMap;
use std::ops::Range;
use wasm_encoder::SectionId;
use wasmparser::{BinaryReader, FuncType, FunctionBody, KnownCustom, Name, Parser, Payload, ValType};

#[derive(Default)]
pub struct Input<'m> {
    /// The content of each, by its id.
    sections: BTreeMap<u8, &'m [u8]>,
    pub imported_functions: u32,
    pub bodies: Vec<Body<'m>>,
    pub function_names: BTreeMap<u32, &'m str>,
}

pub struct Body<'m> {
    pub type_index: u32,
    pub ty: FuncType,
    /// How many there are of each type, in order.
    pub locals: Vec<(u32, ValType)>,
    /// The locals, as they are encoded.
    pub declarations: &'m [u8],
    pub code: &'m [u8],
}

impl<'m> Input<'m> {
    /// The module may import nothing but functions.
    pub fn parse(module: &'m [u8]) -> Result<Input<'m>, Error> {
        let (mut input, mut types, mut type_indices) = (Input::default(), Vec::new(), Vec::new());
        for payload in Parser::new(0).parse_all(module) {
            let payload = payload?;
            input.sections.extend(payload.as_section().map(|(id, range)| (id, &module[range])));
            match payload {
                Payload::TypeSection(section) => {
                    types = section.into_iter_err_on_gc_types().collect::<Result<_, _>>()?;
                }
                Payload::ImportSection(section) => input.imported_functions = section.count(),
                Payload::FunctionSection(section) => {
                    type_indices = section.into_iter().collect::<Result<_, _>>()?;
                }
                Payload::CodeSectionEntry(body) => {
                    let index = type_indices[input.bodies.len()];
                    let ty =
                        types.get(index as usize).ok_or_else(|| Error("a function has no type".into()))?;
                    input.bodies.push(Body::parse(&body, index, ty)?);
                }
                Payload::CustomSection(section) => {
                    let KnownCustom::Name(names) = section.as_known() else { continue };
                    for names in names {
                        let Name::Function(functions) = names? else { continue };
                        let named = functions.into_iter().map(|naming| naming.map(|it| (it.index, it.name)));
                        input.function_names = named.collect::<Result<_, _>>()?;
                    }
                }
                _ => {}
            }
        }
        Ok(input)
    }

    pub fn section(&self, id: SectionId) -> Option<&'m [u8]> {
        self.sections.get(&(id as u8)).copied()
    }

    /// The number of a section's entries, and their bytes.
    pub fn entries(&self, id: SectionId) -> (u32, &'m [u8]) {
        let section = self.section(id).unwrap_or_default();
        let mut reader = BinaryReader::new(section, 0);
        (reader.read_var_u32().unwrap_or(0), &section[reader.current_position()..])
    }

    pub fn body(&self, function: u32) -> Result<&Body<'m>, Error> {
        let body = self.bodies.get(function.wrapping_sub(self.imported_functions) as usize);
        body.ok_or_else(|| Error(format!("function {function} has no body")))
    }
}

impl<'m> Body<'m> {
    fn parse(body: &FunctionBody<'m>, type_index: u32, ty: &FuncType) -> Result<Body<'m>, Error> {
        let locals = body.get_locals_reader()?.into_iter().collect::<Result<_, _>>()?;
        let code_start = body.get_binary_reader_for_operators()?.original_position() - body.range().start;
        let (declarations, code) = body.as_bytes().split_at(code_start);
        Ok(Body { type_index, ty: ty.clone(), locals, declarations, code })
    }

    /// The size of the parameters and locals.
    pub fn local_bytes(&self) -> u32 {
        let all = self.ty.params().iter().map(|&ty| (1, ty)).chain(self.locals.iter().copied());
        all.map(|(count, ty)| count * if matches!(ty, ValType::I32 | ValType::F32) { 4 } else { 8 }).sum()
    }

    pub fn part(&self, range: Range<usize>) -> Result<&'m [u8], Error> {
        self.code
            .get(range)
            .ok_or_else(|| Error("a placement lies outside its function or in another".into()))
    }
}
