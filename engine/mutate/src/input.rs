//! A module taken apart as far as rewriting needs.

use crate::Error;
use mutarium_abi::module::IMPORT_MODULE;
use std::ops::Range;
use wasm_encoder::{FuncType, SectionId};
use wasmparser::{BinaryReader, FunctionBody, KnownCustom, Parser, Payload, TypeRef, ValType};

#[derive(Default)]
pub struct Input<'m> {
    /// Each section but the custom ones, by id.
    sections: Vec<(u8, &'m [u8])>,
    pub names: Option<wasmparser::NameSectionReader<'m>>,
    /// Our compiler wrote it, so it has the functions and globals of [`mutarium_abi::module`].
    pub is_compiled: bool,
    pub type_count: u32,
    pub imported_functions: u32,
    pub global_count: u32,
    pub bodies: Vec<Body<'m>>,
}

pub struct Body<'m> {
    pub type_index: u32,
    pub ty: FuncType,
    /// The encoded declarations.
    pub locals: &'m [u8],
    /// The size of the parameters and locals.
    pub local_bytes: u32,
    pub code: &'m [u8],
}

impl<'m> Input<'m> {
    pub fn parse(module: &'m [u8]) -> Result<Input<'m>, Error> {
        let mut input = Input::default();
        let (mut types, mut function_types) = (Vec::new(), Vec::new());
        for payload in Parser::new(0).parse_all(module) {
            let payload = payload?;
            if let Some((id, range)) = payload.as_section().filter(|&(id, _)| id != SectionId::Custom as u8) {
                input.sections.push((id, module.get(range).unwrap_or_default()));
            }
            match payload {
                Payload::TypeSection(section) => {
                    types = section.into_iter_err_on_gc_types().collect::<Result<_, _>>()?;
                    input.type_count = types.len() as u32;
                }
                Payload::ImportSection(section) => {
                    for import in section.into_imports() {
                        let import = import?;
                        input.is_compiled |= import.module == IMPORT_MODULE;
                        input.imported_functions += u32::from(matches!(import.ty, TypeRef::Func(_)));
                        input.global_count += u32::from(matches!(import.ty, TypeRef::Global(_)));
                    }
                }
                Payload::FunctionSection(section) => {
                    function_types = section.into_iter().collect::<Result<_, _>>()?;
                }
                Payload::GlobalSection(section) => input.global_count += section.count(),
                Payload::CodeSectionEntry(body) => {
                    let index: Option<&u32> = function_types.get(input.bodies.len());
                    let typed = index.and_then(|&index| Some((index, types.get(index as usize)?)));
                    let (index, ty) = typed.ok_or_else(|| Error("a function has no type".into()))?;
                    input.bodies.push(Body::parse(&body, index, ty)?);
                }
                Payload::CustomSection(section) => {
                    if let KnownCustom::Name(names) = section.as_known() {
                        input.names = Some(names);
                    }
                }
                _ => {}
            }
        }
        Ok(input)
    }

    pub fn section(&self, id: SectionId) -> Option<&'m [u8]> {
        self.sections.iter().find(|section| section.0 == id as u8).map(|section| section.1)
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
    fn parse(body: &FunctionBody<'m>, type_index: u32, ty: &wasmparser::FuncType) -> Result<Body<'m>, Error> {
        let mut local_bytes: u32 = ty.params().iter().map(|&param| size_of_value(param)).sum();
        let mut declarations = body.get_locals_reader()?;
        for _ in 0..declarations.get_count() {
            let (count, local) = declarations.read()?;
            local_bytes = local_bytes.saturating_add(count.saturating_mul(size_of_value(local)));
        }
        let (locals, code) = body.as_bytes().split_at(declarations.original_position() - body.range().start);
        let ty = FuncType::try_from(ty.clone()).map_err(|error| Error(error.to_string()))?;
        Ok(Body { type_index, ty, locals, local_bytes, code })
    }

    pub fn part(&self, range: Range<usize>) -> Result<&'m [u8], Error> {
        self.code
            .get(range)
            .ok_or_else(|| Error("a placement lies outside its function or in another".into()))
    }
}

fn size_of_value(ty: ValType) -> u32 {
    match ty {
        ValType::I32 | ValType::F32 => 4,
        ValType::I64 | ValType::F64 | ValType::Ref(_) => 8,
        ValType::V128 => 16,
    }
}
