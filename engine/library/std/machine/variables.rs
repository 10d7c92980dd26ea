//! The environment variables of the test's process.

use super::host;

/// The value ends in a zero byte, so that C's `getenv` can point at it.
pub struct Variable {
    pub name: Vec<u8>,
    pub value: Vec<u8>,
}

static mut VARIABLES: Option<Vec<Variable>> = None;

/// None until the test has used one.
pub fn in_use() -> &'static [Variable] { VARIABLES.as_deref().unwrap_or(&[]) }

pub fn all() -> &'static mut Vec<Variable> {
    if let Some(known) = &mut VARIABLES {
        return known;
    }
    let variables = VARIABLES.insert(Vec::new());
    let mut texts = &host::variables()[..];
    while let [name, value, rest @ ..] = texts {
        set(name, value);
        texts = rest;
    }
    variables
}

impl Variable {
    pub fn value(&self) -> &[u8] { &self.value[..self.value.len() - 1] }
}

pub fn is_name(name: &[u8]) -> bool { !name.is_empty() && !name.contains(&b'=') }

pub fn get(name: &[u8]) -> Option<&'static mut Variable> { all().iter_mut().find(|variable| variable.name == name) }

pub fn remove(name: &[u8]) { all().retain(|variable| variable.name != name) }

pub fn set(name: &[u8], value: &[u8]) {
    let mut value = value.to_vec();
    value.push(0);
    match get(name) {
        Some(known) => known.value = value,
        None => all().push(Variable { name: name.to_vec(), value }),
    }
}
