//! Makes well-typed functions at random. Each returns text that shows its variables and the order of its drops.

use fastrand::Rng;

pub const PRELUDE: &str = r#"#![allow(warnings, arithmetic_overflow, unconditional_panic)]
use std::cell::RefCell;
#[derive(Clone, Debug, PartialEq, PartialOrd)]
struct Pair<A, B> { first: A, second: B }
struct Noisy<'a>(&'a RefCell<Vec<u32>>, u32);
impl Drop for Noisy<'_> { fn drop(&mut self) { self.0.borrow_mut().push(self.1) } }
"#;

const INTEGERS: [&str; 12] =
    ["i8", "i16", "i32", "i64", "i128", "isize", "u8", "u16", "u32", "u64", "u128", "usize"];

#[derive(Clone, PartialEq)]
enum Type {
    Int(&'static str),
    Float(&'static str),
    Bool,
    Text,
    /// The name, with `§` for the argument.
    Wrapper(&'static str, Box<Type>),
    Pair(Box<Type>, Box<Type>),
}

impl Type {
    fn name(&self) -> String {
        match self {
            Type::Int(name) | Type::Float(name) => name.to_string(),
            Type::Bool => "bool".into(),
            Type::Text => "String".into(),
            Type::Wrapper(name, inner) => name.replace('§', &inner.name()),
            Type::Pair(first, second) => format!("Pair<{}, {}>", first.name(), second.name()),
        }
    }
}

pub struct Generator {
    random: Rng,
    variables: Vec<Type>,
}

impl Generator {
    pub fn new(random: Rng) -> Generator {
        Generator { random, variables: Vec::new() }
    }

    pub fn function(&mut self, name: &str) -> String {
        self.variables.clear();
        let statements: String = (0..8).map(|_| self.statement(2)).collect();
        let shown: String = (0..self.variables.len()).map(|index| format!("{{v{index}:?}} ")).collect();
        format!(
            "fn {name}() -> String {{\nlet log = RefCell::new(Vec::new());\n{statements}format!(\"{shown}{{:?}}\", log.borrow())\n}}\n"
        )
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.usize(..choices.len())]
    }

    fn number_type(&mut self) -> Type {
        if self.random.u8(..6) == 0 {
            Type::Float(self.pick(&["f32", "f64"]))
        } else {
            Type::Int(self.pick(&INTEGERS))
        }
    }

    fn any_type(&mut self, depth: u32) -> Type {
        match self.random.u8(..if depth == 0 { 5 } else { 9 }) {
            0..3 => self.number_type(),
            3 => Type::Bool,
            4 => Type::Text,
            5 => Type::Pair(self.any_type(depth - 1).into(), self.any_type(depth - 1).into()),
            _ => Type::Wrapper(
                self.pick(&["Option<§>", "Vec<§>", "Box<§>", "[§; 2]"]),
                self.any_type(depth - 1).into(),
            ),
        }
    }

    /// Makes code in which a new variable of type `ty` is in scope, and returns its name too.
    fn with_variable(&mut self, ty: Type, make: impl FnOnce(&mut Self) -> String) -> (String, String) {
        let index = self.variables.len();
        self.variables.push(ty);
        let code = make(self);
        self.variables.truncate(index);
        (format!("mut v{index}"), code)
    }

    fn block(&mut self, depth: u32) -> String {
        let known = self.variables.len();
        let statements = (0..self.random.u8(1..4)).map(|_| self.statement(depth)).collect();
        self.variables.truncate(known);
        statements
    }

    fn statement(&mut self, depth: u32) -> String {
        let (ty, tag) = (self.any_type(2), self.random.u8(..));
        match self.random.u8(..if depth == 0 { 5 } else { 9 }) {
            2 | 3 if !self.variables.is_empty() => {
                let index = self.random.usize(..self.variables.len());
                format!("v{index} = {};\n", self.value(&self.variables[index].clone(), 3))
            }
            4 => format!(
                "{{ let noisy = Noisy(&log, {tag}); if {} {{ drop(noisy) }} Noisy(&log, 0); }}\n",
                self.value(&Type::Bool, 2)
            ),
            5 => format!(
                "if {} {{\n{}}} else {{\n{}}}\n",
                self.value(&Type::Bool, 3),
                self.block(depth - 1),
                self.block(depth - 1)
            ),
            6 | 7 => {
                let (name, items) = (ty.name(), self.value(&Type::Wrapper("Vec<§>", ty.clone().into()), 2));
                let jump = self.pick(&["break", "continue"]);
                let (item, body) = self.with_variable(ty, |this| {
                    format!("if {} {{ {jump} }}\n{}", this.value(&Type::Bool, 2), this.block(depth - 1))
                });
                format!(
                    "for {item} in Vec::<{name}>::into_iter({items}) {{\nlet _noisy = Noisy(&log, {tag});\n{body}}}\n"
                )
            }
            8 => format!("(|| {{\n{}}})();\n", self.block(depth - 1)),
            _ => {
                let declaration =
                    format!("let mut v{}: {} = {};\n", self.variables.len(), ty.name(), self.value(&ty, 3));
                self.variables.push(ty);
                declaration
            }
        }
    }

    /// An expression that needs no context to have its type, and no parentheses.
    fn value(&mut self, ty: &Type, depth: u32) -> String {
        let alike: Vec<usize> =
            (0..self.variables.len()).filter(|&index| self.variables[index] == *ty).collect();
        if !alike.is_empty() && (depth == 0 || self.random.u8(..3) == 0) {
            return format!("v{}.clone()", self.pick(&alike));
        }
        let Some(depth) = depth.checked_sub(1) else { return self.constructed(ty, 0) };
        let other = self.any_type(1);
        match self.random.u8(..12) {
            0 => format!(
                "(if {} {{ {} }} else {{ {} }})",
                self.value(&Type::Bool, depth),
                self.value(ty, depth),
                self.value(ty, depth)
            ),
            1 => {
                let (option, none) = (
                    self.value(&Type::Wrapper("Option<§>", other.clone().into()), depth),
                    self.value(ty, depth),
                );
                let (bound, some) = self.with_variable(other, |this| this.value(ty, depth));
                format!("(match {option} {{ Some({bound}) => {some}, None => {none} }})")
            }
            2 => format!("{}.second", self.value(&Type::Pair(other.into(), ty.clone().into()), depth)),
            3 => format!("(Noisy(&log, {}), {}).1", self.random.u8(..), self.value(ty, depth)),
            4 => self.constructed(ty, depth),
            _ => self.computed(ty, other, depth),
        }
    }

    fn computed(&mut self, ty: &Type, other: Type, depth: u32) -> String {
        let (operand, forms): (Type, &[&str]) = match (ty, self.random.u8(..4)) {
            (Type::Int(name) | Type::Float(name), 0) => {
                let source = self.number_type();
                return format!("({} as {name})", self.value(&source, depth));
            }
            (Type::Int(_), 1) => (
                ty.clone(),
                &[
                    "(§ + §)",
                    "(§ * §)",
                    "(§ / (§ | 1))",
                    "(§ % (§ | 1))",
                    "(§ ^ !§)",
                    "(§ & §)",
                    "(§ >> (§ & 7))",
                ],
            ),
            (Type::Int(_), _) => (
                ty.clone(),
                &[
                    "§.wrapping_sub(§)",
                    "§.wrapping_mul(§)",
                    "§.saturating_add(§)",
                    "§.max(§)",
                    "§.rotate_left(§ as u32)",
                    "§.checked_mul(§).unwrap_or(3)",
                ],
            ),
            (Type::Float(_), _) => (ty.clone(), &["(§ + §)", "(§ * -§)", "(§ / §)", "(§ % §)", "§.floor()"]),
            (Type::Bool, 0) => (Type::Bool, &["(§ && §)", "(§ || !§)", "(§ ^ §)"]),
            (Type::Bool, _) => (other, &["(§ == §)", "(§ < §)", "(§ >= §)"]),
            (Type::Text, 0) => (Type::Text, &["(§ + &§)", "§.to_uppercase()"]),
            (Type::Text, _) => (other, &["format!(\"{:?}\", §)", "format!(\"{:>4?}|{:+?}\", §, §)"]),
            (Type::Wrapper("Vec<§>", _), 0 | 1) => {
                (ty.clone(), &["§.into_iter().rev().chain(§).skip(1).collect::<Vec<_>>()"])
            }
            (Type::Wrapper("Option<§>", inner), 0 | 1) => {
                (Type::Wrapper("Vec<§>", inner.clone()), &["§.pop()", "§.get(1).cloned()"])
            }
            _ => return self.constructed(ty, depth),
        };
        let form = self.pick(forms);
        self.filled(form, &operand, depth)
    }

    /// The form with a value for each `§`.
    fn filled(&mut self, form: &str, ty: &Type, depth: u32) -> String {
        form.split('§').map(String::from).reduce(|code, part| code + &self.value(ty, depth) + &part).unwrap()
    }

    fn constructed(&mut self, ty: &Type, depth: u32) -> String {
        match ty {
            Type::Int(name) => match self.random.u8(..8) {
                0 => format!("{name}::{}", self.pick(&["MIN", "MAX"])),
                1 => format!("({}_i64 as {name})", self.random.i64(..)),
                _ => format!("{}_{name}", self.random.u8(..10)),
            },
            Type::Float(name) => format!("({}_{name})", f64::from(self.random.i16(..)) / 40.0),
            Type::Bool => self.random.bool().to_string(),
            Type::Text => format!("String::from({:?})", self.pick(&["", "a", "straße", "é\n"])),
            Type::Wrapper(name, inner) => {
                let forms: &[&str] = match *name {
                    "Option<§>" => &["Some(§)", "Some(§).filter(|_| false)"],
                    "Vec<§>" => &["vec![§]", "vec![§, §, §]", "vec![§; 2]"],
                    "Box<§>" => &["Box::new(§)"],
                    _ => &["[§, §]"],
                };
                let form = self.pick(forms);
                self.filled(form, inner, depth)
            }
            Type::Pair(first, second) => format!(
                "(Pair {{ second: {}, first: {} }})",
                self.value(second, depth),
                self.value(first, depth)
            ),
        }
    }
}
