//! Counts and lists every value of a small type, so that a search can be exhaustive.

use crate::catalogue::{Catalogue, Form, InputId, Scalar};
use crate::value::{Value, bounds};

/// A type nested deeper than this is taken to be recursive, and so to have endless values.
const DEEPEST: usize = 8;

impl Catalogue {
    /// How many tuples of these types there are, if that is known and fits.
    pub(crate) fn count_all(&self, inputs: &[InputId]) -> Option<u32> {
        self.product(inputs, 0)
    }

    fn product(&self, inputs: &[InputId], depth: usize) -> Option<u32> {
        inputs.iter().try_fold(1u32, |product, input| product.checked_mul(self.count(*input, depth)?))
    }

    fn count(&self, input: InputId, depth: usize) -> Option<u32> {
        match &self.inputs[input].form {
            _ if depth > DEEPEST => None,
            Form::Scalar(Scalar::Bool) => Some(2),
            Form::Scalar(Scalar::Int(int)) => 1u32.checked_shl(int.bits()),
            Form::Scalar(Scalar::Char | Scalar::Float(_)) | Form::Text => None,
            Form::List { element, length } => self.count(*element, depth + 1)?.checked_pow((*length)? as u32),
            Form::Made { is_complete: false, .. } => None,
            Form::Made { makers, .. } => (makers.iter().filter(|maker| maker.recipe.is_literal()))
                .try_fold(0u32, |sum, maker| sum.checked_add(self.product(&maker.parts, depth + 1)?)),
        }
    }

    /// The tuple with this number, below `count_all`.
    pub(crate) fn nth_of_all(&self, inputs: &[InputId], mut number: u32) -> Option<Vec<Value>> {
        let digit = |input: &InputId| {
            let count = self.count(*input, 0)?;
            let digit = number.checked_rem(count)?;
            number /= count;
            self.nth(*input, digit)
        };
        inputs.iter().map(digit).collect()
    }

    fn nth(&self, input: InputId, mut number: u32) -> Option<Value> {
        match &self.inputs[input].form {
            Form::Scalar(Scalar::Bool) => Some(Value::Bool(number == 1)),
            Form::Scalar(Scalar::Int(int)) => Some(Value::Int(bounds(*int).0 + i128::from(number))),
            Form::Scalar(Scalar::Char | Scalar::Float(_)) | Form::Text => None,
            Form::List { element, length } => {
                self.nth_of_all(&vec![*element; (*length)?], number).map(Value::List)
            }
            Form::Made { makers, .. } => {
                for (index, maker) in makers.iter().enumerate().filter(|(_, maker)| maker.recipe.is_literal())
                {
                    match number.checked_sub(self.count_all(&maker.parts)?) {
                        Some(rest) => number = rest,
                        None => return Some(Value::Made(index, self.nth_of_all(&maker.parts, number)?)),
                    }
                }
                None
            }
        }
    }
}
