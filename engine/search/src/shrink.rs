//! Simplifies arguments for as long as they still tell a mutant from the original.

use crate::catalogue::{Call, Catalogue, Form, InputId, Scalar};
use crate::generate::argument_parts;
use crate::value::Value;

/// The candidates tried for one mutant.
const MOST_ATTEMPTS: usize = 400;

pub fn shrink(
    catalogue: &Catalogue,
    call: &Call,
    mut best: Value,
    mut kills: impl FnMut(&Value) -> bool,
) -> Value {
    let mut attempts = 0;
    let mut all = argument_parts(catalogue, call, &best);
    // Goes round the places until a whole round has brought nothing.
    let (mut next, mut unimproved) = (0, 0);
    while unimproved < all.len() && attempts < MOST_ATTEMPTS {
        let (path, input) = &all[next % all.len()];
        let part = best.at(path);
        // Equal parts often have to stay equal, so they are also changed together.
        let equal_parts: Vec<_> =
            all.iter().filter(|(other, its)| its == input && best.at(other) == part).collect();
        let candidates = simpler(catalogue, *input, part).into_iter().flat_map(|simpler| {
            let together = (equal_parts.len() > 1).then(|| {
                equal_parts.iter().fold(best.clone(), |whole, (other, _)| whole.with(other, simpler.clone()))
            });
            together.into_iter().chain([best.with(path, simpler)])
        });
        let found = candidates
            .take(MOST_ATTEMPTS - attempts)
            .inspect(|_| attempts += 1)
            .find(|candidate| kills(candidate));
        match found {
            Some(better) => {
                best = better;
                all = argument_parts(catalogue, call, &best);
                unimproved = 0;
            }
            None => (next, unimproved) = (next + 1, unimproved + 1),
        }
    }
    best
}

/// Values of the same type that are plainly simpler, the simplest first.
fn simpler(catalogue: &Catalogue, input: InputId, value: &Value) -> Vec<Value> {
    match (&catalogue.inputs[input].form, value) {
        (_, Value::Bool(true)) => vec![Value::Bool(false)],
        (_, Value::Char(character)) if *character != 'a' => vec![Value::Char('a')],
        (_, Value::Int(number)) => smaller_numbers(*number).into_iter().map(Value::Int).collect(),
        (Form::Scalar(Scalar::Float(float)), Value::Float(bits)) => {
            let number = f64::from_bits(*bits);
            let rounder =
                [number.abs(), (number / 2.0).trunc(), number.trunc(), (number * 100.0).round() / 100.0];
            let weight = |number: f64| (format!("{number:?}").len(), number.abs());
            let candidates = [0.0, 1.0, 2.0, -1.0]
                .into_iter()
                .chain(rounder)
                .filter(|other| weight(*other) < weight(number));
            candidates.map(|other| Value::float(*float, other)).filter(|other| other != value).collect()
        }
        (_, Value::Text(text)) => {
            let shorter = shorter(&text.chars().collect::<Vec<_>>());
            shorter.into_iter().map(|characters| Value::Text(characters.into_iter().collect())).collect()
        }
        (Form::List { length: None, .. }, Value::List(items)) => {
            shorter(items).into_iter().map(Value::List).collect()
        }
        (Form::Made { makers, .. }, Value::Made(maker, parts)) => {
            let bare = (0..*maker).filter(|&earlier| makers[earlier].parts.is_empty());
            let inner = parts
                .iter()
                .zip(&makers[*maker].parts)
                .flat_map(|(part, its)| within(catalogue, *its, part, input));
            bare.map(|earlier| Value::Made(earlier, Vec::new())).chain(inner).collect()
        }
        _ => Vec::new(),
    }
}

/// The outermost values of type `wanted` in `value`, which is of type `input`.
fn within(catalogue: &Catalogue, input: InputId, value: &Value, wanted: InputId) -> Vec<Value> {
    if input == wanted {
        return vec![value.clone()];
    }
    let inside = |(index, part)| within(catalogue, catalogue.part_type(input, value, index), part, wanted);
    value.parts().iter().enumerate().flat_map(inside).collect()
}

/// The smallest numbers, then steps towards zero that halve each time.
fn smaller_numbers(number: i128) -> Vec<i128> {
    let smallest = (0..4).filter(|small: &i128| small.unsigned_abs() < number.unsigned_abs());
    let positive = number.checked_neg().filter(|negated| (1..128).contains(negated));
    let root = number.signum() * number.unsigned_abs().isqrt() as i128;
    let steps = std::iter::successors(Some(number / 2), |step| Some(step / 2)).take_while(|step| *step != 0);
    smallest
        .chain(positive)
        .chain((root.abs() > 3).then_some(root))
        .chain(steps.map(|step| number - step))
        .collect()
}

/// `items` without a stretch, the longest stretches first.
fn shorter<T: Clone>(items: &[T]) -> Vec<Vec<T>> {
    let lengths =
        std::iter::successors(Some(items.len()), |length| Some(length / 2)).take_while(|length| *length > 0);
    let without = |length: usize| {
        (0..items.len())
            .step_by(length)
            .map(move |start| [&items[..start], &items[items.len().min(start + length)..]].concat())
    };
    lengths.flat_map(without).collect()
}
