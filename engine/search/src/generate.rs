//! Makes up arguments, and varies those that proved interesting.
//!
//! Values come from the snippet's own literals, their neighbours, the edges of each type, and the other
//! values in the same call, since those are where conditions change.

use fastrand::Rng;
use mutarium_ir::{FloatTy, IntTy};

use crate::catalogue::{Call, Catalogue, Form, InputId, Scalar};
use crate::value::{Value, bounds, fitting};

/// Below this depth, values are as small as their types allow.
const DEEPEST: usize = 7;
const LONGEST_LIST: usize = 24;
const LONGEST_TEXT: usize = 200;
const CHARACTERS: &str = "aabzAZ0019  \n-_.,:é";

/// A part of a call's arguments: the path to it, and its type.
pub type ArgumentPart = (Vec<usize>, InputId);

pub struct Generator<'a> {
    catalogue: &'a Catalogue,
    random: Rng,
    integers: Vec<i128>,
    floats: Vec<f64>,
    characters: Vec<char>,
    texts: Vec<String>,
    /// While this is set, numbers and texts are the snippet's literals from this one on, which recreates the calls in
    /// the tests.
    next_literal: Option<usize>,
    /// The numbers and texts in the arguments at hand.
    recent: Vec<Value>,
}

/// The arguments of a call are the parts of one value, `Made(number of the call, arguments)`.
pub fn argument_parts(catalogue: &Catalogue, call: &Call, arguments: &Value) -> Vec<ArgumentPart> {
    let mut argument_parts: Vec<ArgumentPart> =
        call.arguments.iter().enumerate().map(|(index, input)| (vec![index], *input)).collect();
    let mut next = 0;
    while let Some((path, input)) = argument_parts.get(next).cloned() {
        let value = arguments.at(&path);
        let part = |index| ([path.as_slice(), &[index]].concat(), catalogue.part_type(input, value, index));
        argument_parts.extend((0..value.parts().len()).map(part));
        next += 1;
    }
    argument_parts
}

impl<'a> Generator<'a> {
    pub fn new(catalogue: &'a Catalogue) -> Self {
        let (mut integers, mut floats) = (vec![0, 1, 2], vec![0.0, 1.0, 0.5]);
        let (mut characters, mut texts) =
            (CHARACTERS.chars().collect::<Vec<_>>(), vec![String::new(), "a".into()]);
        for literal in &catalogue.literals {
            match literal {
                Value::Int(number) => integers.push(*number),
                Value::Float(bits) => floats.push(f64::from_bits(*bits)),
                Value::Char(character) => characters.extend([*character; 3]),
                Value::Text(text) if text.len() <= LONGEST_TEXT => {
                    texts.push(text.clone());
                    texts.extend(text.split_whitespace().filter(|word| word != text).map(String::from));
                    characters.extend(text.chars().take(8));
                }
                _ => {}
            }
        }
        // A fixed seed: the same snippet always gets the same tests.
        let random = Rng::with_seed(0);
        Self {
            catalogue,
            random,
            integers,
            floats,
            characters,
            texts,
            next_literal: None,
            recent: Vec::new(),
        }
    }

    /// Drawn as a `u32`, which gives the same numbers on every host.
    pub fn below(&mut self, bound: usize) -> usize {
        self.random.u32(..bound.max(1) as u32) as usize
    }

    fn one_in(&mut self, chances: usize) -> bool {
        self.below(chances) == 0
    }

    pub fn fresh(&mut self, call: usize) -> Value {
        let catalogue = self.catalogue;
        self.recent.clear();
        self.next_literal = self.one_in(3).then(|| self.below(catalogue.literals.len()));
        let arguments = catalogue.calls[call].arguments.iter().map(|input| self.value(*input, 0)).collect();
        self.next_literal = None;
        Value::Made(call, arguments)
    }

    /// `arguments` with one or a few parts changed.
    pub fn varied(&mut self, call: &Call, arguments: &Value) -> Value {
        let mut varied = arguments.clone();
        loop {
            let argument_parts = argument_parts(self.catalogue, call, &varied);
            let leaves = argument_parts
                .iter()
                .map(|(path, _)| varied.at(path))
                .filter(|value| value.parts().is_empty());
            self.recent = leaves.cloned().collect();
            let Some((path, input)) = argument_parts.get(self.below(argument_parts.len())) else {
                return varied;
            };
            let equal_parts: Vec<&ArgumentPart> =
                argument_parts.iter().filter(|(other, its)| its == input && other != path).collect();
            let part = match equal_parts.get(self.below(5 * equal_parts.len())) {
                Some((other, _)) => varied.at(other).clone(),
                None => self.nearby(*input, varied.at(path), path.len()),
            };
            if matches!(part, Value::Int(_) | Value::Float(_)) && self.one_in(8) {
                varied = equal_parts.iter().fold(varied, |whole, (other, _)| whole.with(other, part.clone()));
            }
            varied = varied.with(path, part);
            if !self.one_in(3) {
                return varied;
            }
        }
    }

    fn value(&mut self, input: InputId, depth: usize) -> Value {
        let catalogue = self.catalogue;
        let leaf = match &catalogue.inputs[input].form {
            Form::Scalar(scalar) => self.literal(Some(*scalar)).unwrap_or_else(|| self.scalar(*scalar)),
            Form::Text => self.literal(None).unwrap_or_else(|| self.text()),
            Form::List { element, length } => {
                let longest = if depth < 3 && self.one_in(10) { 12 } else { 5 - depth.min(DEEPEST) / 2 };
                let length = length.unwrap_or_else(|| if depth < DEEPEST { self.below(longest) } else { 0 });
                return Value::List((0..length).map(|_| self.value(*element, depth + 1)).collect());
            }
            Form::Made { makers, .. } => {
                let maker = if depth < DEEPEST { self.below(makers.len()) } else { 0 };
                return Value::Made(
                    maker,
                    makers[maker].parts.iter().map(|part| self.value(*part, depth + 1)).collect(),
                );
            }
        };
        self.recent.push(leaf.clone());
        leaf
    }

    /// The next literal of the right kind if literals are being followed, or now and then a recent value.
    fn literal(&mut self, scalar: Option<Scalar>) -> Option<Value> {
        let suits = |value: &Value| match (value, scalar) {
            (Value::Int(number), Some(Scalar::Int(int))) => fitting(int, *number),
            (Value::Float(bits), Some(Scalar::Float(float))) => {
                Some(Value::float(float, f64::from_bits(*bits)))
            }
            (Value::Bool(_), Some(Scalar::Bool))
            | (Value::Char(_), Some(Scalar::Char))
            | (Value::Text(_), None) => Some(value.clone()),
            _ => None,
        };
        let Some(next) = self.next_literal else {
            let index = self.below(3 * self.recent.len());
            return suits(self.recent.get(index)?);
        };
        let mut ahead = self.catalogue.literals.iter().enumerate().skip(next).take(3);
        let (index, value) = ahead.find_map(|(index, literal)| Some((index, suits(literal)?)))?;
        self.next_literal = Some(index + 1);
        Some(value)
    }

    fn scalar(&mut self, scalar: Scalar) -> Value {
        match scalar {
            Scalar::Bool => Value::Bool(self.random.bool()),
            Scalar::Char => Value::Char(self.character()),
            Scalar::Int(int) => self.integer(int),
            Scalar::Float(float) => self.float(float),
        }
    }

    fn known_integer(&mut self) -> i128 {
        let index = self.below(self.integers.len());
        self.integers[index]
    }

    fn integer(&mut self, int: IntTy) -> Value {
        let (least, greatest) = bounds(int);
        let mut number = match self.below(20) {
            0..6 => self.below(5) as i128,
            6..8 => self.below(40) as i128,
            8..13 => self.known_integer(),
            13..16 => self.known_integer().saturating_add(self.below(3) as i128 - 1),
            16 => self.known_integer().saturating_add(self.known_integer()),
            17 => self.known_integer().saturating_mul(self.known_integer()),
            18 => [least, greatest, greatest - 1, greatest / 2 + 1][self.below(4)],
            _ => (self.random.u128(..) >> (127 - self.below(int.bits() as usize))) as i128,
        };
        if int.is_signed() && self.one_in(5) {
            number = number.saturating_neg();
        }
        fitting(int, number).unwrap_or(Value::Int(number & greatest))
    }

    fn float(&mut self, float: FloatTy) -> Value {
        let index = self.below(self.floats.len());
        let number = match self.below(20) {
            0..8 => self.floats[index],
            8..12 => self.below(6) as f64,
            12..14 => self.known_integer() as f64,
            14..17 => self.below(2000) as f64 / 20.0,
            17 => self.floats[index] * self.below(12) as f64,
            _ => [1e-12, 1e-6, 1e-3, 1e3, 1e6, 1e12, 1e30][self.below(7)],
        };
        Value::float(float, if self.one_in(6) { 0.0 - number } else { number })
    }

    fn character(&mut self) -> char {
        let index = self.below(self.characters.len());
        let known = self.characters[index];
        let neighbour = (known as u32 + self.below(3) as u32).wrapping_sub(1);
        char::from_u32(neighbour).filter(|_| self.one_in(5)).unwrap_or(known)
    }

    fn piece(&mut self) -> String {
        match self.below(6) {
            0..3 => {
                let index = self.below(self.texts.len());
                self.texts[index].clone()
            }
            3 => self.known_integer().to_string(),
            _ => self.character().to_string(),
        }
    }

    fn text(&mut self) -> Value {
        let count = [1, 1, 1, 2, 3, 4][self.below(6)];
        let separator = ["", "", " ", " ", "\n", ","][self.below(6)];
        Value::Text((0..count).map(|_| self.piece()).collect::<Vec<_>>().join(separator))
    }

    fn nearby(&mut self, input: InputId, value: &Value, depth: usize) -> Value {
        let catalogue = self.catalogue;
        match (&catalogue.inputs[input].form, value) {
            _ if self.one_in(3) => self.value(input, depth),
            (Form::Scalar(Scalar::Int(int)), Value::Int(number)) => {
                let moved = number.saturating_add(self.step(*number));
                fitting(*int, moved).unwrap_or_else(|| self.integer(*int))
            }
            (Form::Scalar(Scalar::Float(float)), Value::Float(bits)) => {
                let number = f64::from_bits(*bits);
                Value::float(
                    *float,
                    [number + 1.0, number - 1.0, number * 2.0, number / 2.0, 0.0 - number][self.below(5)],
                )
            }
            (Form::Text, Value::Text(text)) if text.contains(' ') && self.one_in(3) => {
                let mut words: Vec<String> = text.split(' ').map(String::from).collect();
                let word = self.below(words.len());
                words[word] = self.piece();
                Value::Text(words.join(" ").chars().take(LONGEST_TEXT).collect())
            }
            (Form::Text, Value::Text(text)) => {
                let mut characters: Vec<char> = text.chars().collect();
                let piece = self.piece().chars().collect();
                self.edit(&mut characters, piece, LONGEST_TEXT);
                Value::Text(characters.into_iter().collect())
            }
            (Form::List { element, length: None }, Value::List(items)) => {
                let (mut items, item) = (items.clone(), self.value(*element, depth + 1));
                self.edit(&mut items, vec![item], LONGEST_LIST);
                Value::List(items)
            }
            // Where a maker takes a value of its own type, such as a method that adds to a collection, the maker is
            // applied to the current value.
            (Form::Made { makers, .. }, _) if depth < 3 * DEEPEST => {
                let maker = self.below(makers.len());
                let part = |part: &InputId| {
                    if *part == input { value.clone() } else { self.value(*part, depth.min(2) + 1) }
                };
                Value::Made(maker, makers[maker].parts.iter().map(part).collect())
            }
            _ => self.value(input, depth),
        }
    }

    fn step(&mut self, number: i128) -> i128 {
        let size = match self.below(6) {
            0..2 => 1,
            2 => self.below(10) as i128,
            3 => number / 2,
            _ => self.known_integer(),
        };
        if self.random.bool() { size } else { size.saturating_neg() }
    }

    /// Inserts `piece`, or replaces, removes, repeats or cuts off a stretch of `items`.
    fn edit<T: Clone>(&mut self, items: &mut Vec<T>, piece: Vec<T>, longest: usize) {
        let start = if self.one_in(4) { items.len() } else { self.below(items.len()) };
        let stretch = start..items.len().min(start + 1 + self.below(4));
        match self.below(8) {
            0..3 => drop(items.splice(start..start, piece)),
            3 => drop(items.splice(stretch, piece)),
            4 => drop(items.drain(stretch)),
            5 => items.truncate(start),
            _ => {
                let repeated = items[stretch].to_vec();
                for _ in 0..=self.below(6) {
                    items.splice(start..start, repeated.clone());
                }
            }
        }
        items.truncate(longest);
    }
}

/// The arguments halfway between two that differ in one number alone, while there is room between them.
pub fn halfway(catalogue: &Catalogue, call: &Call, one: &Value, other: &Value) -> Option<Value> {
    let (mut path, mut input) = (Vec::new(), None);
    while !one.at(&path).parts().is_empty() {
        let (this, that) = (one.at(&path), other.at(&path));
        let pairs = this.parts().iter().zip(that.parts());
        let index = pairs.clone().position(|(this, that)| this != that)?;
        input = Some(
            input.map_or_else(|| call.arguments[index], |input| catalogue.part_type(input, this, index)),
        );
        path.push(index);
    }
    let middle = match (&catalogue.inputs[input?].form, one.at(&path), other.at(&path)) {
        _ if one.with(&path, other.at(&path).clone()) != *other => return None,
        (_, Value::Int(this), Value::Int(that)) => Value::Int(this.midpoint(*that)),
        (Form::Scalar(Scalar::Float(float)), Value::Float(this), Value::Float(that)) => {
            Value::float(*float, f64::from_bits(*this).midpoint(f64::from_bits(*that)))
        }
        _ => return None,
    };
    (middle != *one.at(&path) && middle != *other.at(&path)).then(|| one.with(&path, middle))
}
