//! A module taken apart as far as rewriting needs.

use crate::Error;
use std::ops::Range;
use wasm_encoder::{SectionId, ValType};
use wasmparser::BinaryReader;

const HEADER_BYTES: usize = 8;

#[derive(Default)]
pub struct Input<'m> {
    /// The id and the content of each.
    sections: Vec<(u8, &'m [u8])>,
    pub imported_functions: u32,
    pub bodies: Vec<Body<'m>>,
}

pub struct Body<'m> {
    pub type_index: u32,
    pub ty: FunctionType<'m>,
    /// The encoded declarations.
    pub locals: &'m [u8],
    /// The size of the parameters and locals.
    pub local_bytes: u32,
    pub code: &'m [u8],
}

/// A byte for each value, which [`value_type`] reads.
#[derive(Clone, Copy)]
pub struct FunctionType<'m> {
    pub params: &'m [u8],
    pub results: &'m [u8],
}

impl<'m> Input<'m> {
    /// The module may import nothing but functions.
    pub fn parse(module: &'m [u8]) -> Result<Input<'m>, Error> {
        let (mut input, mut reader) = (Input::default(), BinaryReader::new(module, 0));
        reader.read_bytes(HEADER_BYTES)?;
        while !reader.eof() {
            input.sections.push((reader.read_u8()?, counted_bytes(&mut reader)?));
        }
        let [mut types, mut declared, mut code] = [SectionId::Type, SectionId::Function, SectionId::Code]
            .map(|id| BinaryReader::new(input.entries(id).1, 0));
        let mut function_types = Vec::new();
        while !types.eof() {
            types.read_u8()?;
            function_types.push(FunctionType {
                params: counted_bytes(&mut types)?,
                results: counted_bytes(&mut types)?,
            });
        }
        input.imported_functions = input.entries(SectionId::Import).0;
        while !code.eof() {
            let index = declared.read_var_u32()?;
            let ty =
                function_types.get(index as usize).ok_or_else(|| Error("a function has no type".into()))?;
            input.bodies.push(Body::parse(counted_bytes(&mut code)?, index, *ty)?);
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

    /// By index, in order. Our modules have no other custom section than that of names.
    pub fn function_names(&self) -> Result<Vec<(u32, &'m str)>, Error> {
        const FUNCTIONS: u8 = 1;
        let section = self.section(SectionId::Custom).and_then(|section| section.strip_prefix(b"\x04name"));
        let mut reader = BinaryReader::new(section.unwrap_or_default(), 0);
        let mut names = Vec::new();
        while !reader.eof() {
            let (id, mut map) = (reader.read_u8()?, BinaryReader::new(counted_bytes(&mut reader)?, 0));
            if id == FUNCTIONS {
                for _ in 0..map.read_var_u32()? {
                    names.push((map.read_var_u32()?, map.read_unlimited_string()?));
                }
            }
        }
        Ok(names)
    }
}

impl<'m> Body<'m> {
    fn parse(bytes: &'m [u8], type_index: u32, ty: FunctionType<'m>) -> Result<Body<'m>, Error> {
        let mut local_bytes: u32 = ty.params.iter().map(|&param| size_of_value(param)).sum();
        let mut reader = BinaryReader::new(bytes, 0);
        for _ in 0..reader.read_var_u32()? {
            let (count, local) = (reader.read_var_u32()?, reader.read_u8()?);
            local_bytes = local_bytes.saturating_add(count.saturating_mul(size_of_value(local)));
        }
        let (locals, code) = bytes.split_at(reader.current_position());
        Ok(Body { type_index, ty, locals, local_bytes, code })
    }

    pub fn part(&self, range: Range<usize>) -> Result<&'m [u8], Error> {
        self.code
            .get(range)
            .ok_or_else(|| Error("a placement lies outside its function or in another".into()))
    }
}

fn counted_bytes<'m>(reader: &mut BinaryReader<'m>) -> Result<&'m [u8], Error> {
    let count = reader.read_var_u32()?;
    Ok(reader.read_bytes(count as usize)?)
}

pub fn value_type(byte: u8) -> ValType {
    match byte {
        0x7f => ValType::I32,
        0x7e => ValType::I64,
        0x7d => ValType::F32,
        0x7c => ValType::F64,
        0x70 => ValType::FUNCREF,
        _ => ValType::EXTERNREF,
    }
}

fn size_of_value(byte: u8) -> u32 {
    if matches!(value_type(byte), ValType::I32 | ValType::F32) { 4 } else { 8 }
}
