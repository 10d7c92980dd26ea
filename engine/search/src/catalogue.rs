//! What a test appended to the snippet could write: the values it can build, the calls it can make, and
//! what it can see of a result.
//!
//! Rust is kept as templates in which `$0`, `$1` and so on stand for parts. The harness and the offered tests
//! are filled from the same templates, so that they do the same.

use std::ops::Range;

use index_vec::IndexVec;
use mutarium_ir::{FloatTy, IntTy};

use crate::value::Value;

index_vec::define_index_type! { pub struct InputId = u32; }
index_vec::define_index_type! { pub struct ViewId = u32; }

#[derive(Default)]
pub struct Catalogue {
    pub(crate) inputs: IndexVec<InputId, Input>,
    pub(crate) views: IndexVec<ViewId, View>,
    pub(crate) calls: Vec<Call>,
    /// The snippet's literals, in source order.
    pub(crate) literals: Vec<Value>,
    /// Whether a result can depend on the order of a hash map, which under rustc differs from run to run.
    pub(crate) has_hash_order: bool,
    /// The snippet has no statics.
    pub(crate) is_stateless: bool,
    /// The functions and constants that have a hazard, each by the offset of its name in the sources.
    pub hazards: Vec<(u32, Hazard)>,
}

/// Why a run in the sandbox may not stand for one under rustc. The graver comes last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Hazard {
    /// It may depend on something like hash order, or do something that the sandbox cannot see. Such a run is no part
    /// of a proof, but gives a test if other seeds do not change its result.
    Varying,
    /// It may use a value that Rust does not specify, such as a capacity. Such a run gives no test either.
    Unspecified,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scalar {
    Bool,
    Char,
    Int(IntTy),
    Float(FloatTy),
}

/// A type whose values can be built.
pub struct Input {
    pub name: String,
    pub form: Form,
}

pub enum Form {
    Scalar(Scalar),
    /// A `&str`.
    Text,
    /// An array, or without a length a `Vec`.
    List {
        element: InputId,
        length: Option<usize>,
    },
    /// The first maker leads to the smallest values. If the list of makers is complete, its literals give every value
    /// of the type.
    Made {
        makers: Vec<Maker>,
        is_complete: bool,
    },
}

#[derive(Clone)]
pub struct Maker {
    pub recipe: Recipe,
    pub parts: Vec<InputId>,
}

#[derive(Clone, PartialEq)]
pub enum Recipe {
    /// A tuple, a struct or a variant, spelt out.
    Literal(String),
    Expression(String),
    /// A reference to the one part. A reference to a `Vec` can stand for a slice.
    Borrow {
        is_mutable: bool,
        as_slice: bool,
    },
    /// A statement that changes the first part, which is then the value.
    Step(String),
}

/// A call of one of the snippet's functions.
pub struct Call {
    /// Where the function's name is, as offsets in the sources.
    pub name_span: Range<u32>,
    /// `$self` is the first argument as a method's receiver.
    pub template: String,
    pub arguments: Vec<InputId>,
    pub result: ViewId,
    /// The arguments that are mutable references, and how to look at their targets afterwards.
    pub changed: Vec<(usize, ViewId)>,
    /// Whether the arguments are all that the function depends on, and the views show all that it does.
    pub is_transparent: bool,
}

/// How to look at the values of a type.
pub struct View {
    pub name: String,
    /// Whether `assert_eq!` can compare a value with its literal.
    pub is_comparable: bool,
    /// Whether two values that look the same are the same.
    pub is_complete: bool,
    pub sight: Sight,
}

pub enum Sight {
    Scalar(Scalar),
    /// `literal` turns a string literal into the type.
    Text {
        literal: &'static str,
    },
    /// `literal` turns a list with commas into the type, and `empty` is the Rust for a value without items.
    Sequence {
        element: ViewId,
        literal: &'static str,
        empty: String,
    },
    /// An enum has a case for each variant, and any other type has one.
    Cases(Vec<Case>),
}

#[derive(Default)]
pub struct Case {
    /// The value as an expression. For a variant it is also the pattern that binds the parts.
    pub literal: String,
    pub is_variant: bool,
    pub parts: Vec<Part>,
}

pub struct Part {
    /// How to get at the part from the whole, `$0`. `None` in a variant, whose pattern binds the part.
    pub access: Option<String>,
    pub view: ViewId,
}

/// Puts `parts` in place of `$0`, `$1` and so on.
pub fn fill(template: &str, parts: &[impl AsRef<str>]) -> String {
    let mut pieces = template.split('$');
    let mut filled = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let rest = piece.trim_start_matches(|character: char| character.is_ascii_digit());
        let index = piece[..piece.len() - rest.len()].parse::<usize>();
        filled += index.ok().and_then(|index| parts.get(index)).map_or("", AsRef::as_ref);
        filled += rest;
    }
    filled
}

/// `$first, $first+1, …` up to `end`.
pub fn holes(numbers: Range<usize>) -> String {
    numbers.map(|number| format!("${number}")).collect::<Vec<_>>().join(", ")
}

impl Recipe {
    pub fn is_literal(&self) -> bool {
        matches!(self, Self::Literal(_) | Self::Borrow { .. })
    }
}

impl Catalogue {
    /// The type of part `index` of `value`, which is of type `input`.
    pub(crate) fn part_type(&self, input: InputId, value: &Value, index: usize) -> InputId {
        match (&self.inputs[input].form, value) {
            (Form::List { element, .. }, _) => *element,
            (Form::Made { makers, .. }, Value::Made(maker, _)) => makers[*maker].parts[index],
            _ => unreachable!("only lists and made values have parts"),
        }
    }
}
