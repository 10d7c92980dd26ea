//! The Rust that is compiled beside the snippet to make the catalogue's calls.
//!
//! The harness is one test, which reads the number of a call and its arguments from a tape in memory, makes the call,
//! and writes back what it sees. Each of its functions is one line. A line may fail to compile, because the catalogue
//! misjudged a bound or a lifetime, and can then be put out of use without the others.

use crate::catalogue::{Call, Case, Catalogue, Form, InputId, Maker, Recipe, Scalar, Sight, ViewId, fill};

pub const TEST_NAME: &str = "__mutarium_harness";

pub struct Harness {
    /// The signature and the body of each function.
    functions: Vec<(String, String)>,
}

impl Harness {
    pub fn new(catalogue: &Catalogue) -> Self {
        let dispatch = arms((0..catalogue.calls.len()).map(|index| format!("__call_{index}(tape)")));
        let mut functions = vec![(
            format!("#[test] fn {TEST_NAME}()"),
            format!("let tape = &mut __Tape::open(); {dispatch}"),
        )];
        for (index, call) in catalogue.calls.iter().enumerate() {
            functions.push((format!("fn __call_{index}(tape: &mut __Tape)"), call_body(call)));
        }
        for (id, input) in catalogue.inputs.iter_enumerated() {
            let signature = format!("fn __make_{}(tape: &mut __Tape) -> {}", id.index(), input.name);
            functions.push((signature, make_body(&input.form)));
        }
        for (id, view) in catalogue.views.iter_enumerated() {
            let signature = format!("fn __view_{}(tape: &mut __Tape, value: &({}))", id.index(), view.name);
            functions.push((signature, view_body(&view.sight)));
        }
        Self { functions }
    }

    /// Starts with a line break, so that it can follow any file.
    pub fn source(&self) -> String {
        let lines =
            self.functions.iter().map(|(signature, body)| format!("#[cfg(test)] {signature} {{ {body} }}\n"));
        std::iter::once("\n::std::__mutarium_tape!(__Tape);\n".to_owned()).chain(lines).collect()
    }

    /// Puts the function on `line` of the source, counted from 0, out of use: each call that needs it gives up.
    /// Returns whether the function was in use until now.
    pub fn retire(&mut self, line: usize) -> bool {
        const RETIRED: &str = "__Tape::give_up()";
        let function = line.checked_sub(2).and_then(|index| self.functions.get_mut(index));
        function.is_some_and(|(_, body)| std::mem::replace(body, RETIRED.to_owned()) != RETIRED)
    }
}

/// Chooses among `bodies` by the next word.
fn arms(bodies: impl Iterator<Item = String>) -> String {
    let arms: String = bodies.enumerate().map(|(index, body)| format!("{index} => {{ {body} }} ")).collect();
    format!("match tape.word() {{ {arms}_ => __Tape::give_up() }}")
}

/// Statements that build the parts in order, and the names that they give them.
fn made_parts(parts: &[InputId]) -> (String, Vec<String>) {
    let names: Vec<String> = (0..parts.len()).map(|index| format!("__{index}")).collect();
    let statements = names
        .iter()
        .zip(parts)
        .map(|(name, part)| format!("let mut {name} = __make_{}(tape); ", part.index()));
    (statements.collect(), names)
}

fn look(view: ViewId, place: &str) -> String {
    format!("__view_{}(tape, &{place}); ", view.index())
}

fn call_body(call: &Call) -> String {
    let (mut body, mut arguments) = made_parts(&call.arguments);
    let template = call.template.replace("$self", "__0");
    for &(index, _) in &call.changed {
        arguments[index] = format!("&mut *__{index}");
    }
    body += &look(call.result, &format!("({})", fill(&template, &arguments)));
    body.extend(call.changed.iter().map(|(index, view)| look(*view, &format!("*__{index}"))));
    body
}

fn make_body(form: &Form) -> String {
    match form {
        Form::Scalar(Scalar::Bool) => "tape.word() != 0".into(),
        Form::Scalar(Scalar::Char) => "tape.character()".into(),
        Form::Scalar(Scalar::Int(int)) if int.bits() == 128 => {
            format!("(tape.word() as u128 | (tape.word() as u128) << 64) as {}", int.name())
        }
        Form::Scalar(Scalar::Int(int)) => format!("tape.narrow() as {}", int.name()),
        Form::Scalar(Scalar::Float(float)) => format!("f64::from_bits(tape.word()) as {}", float.name()),
        Form::Text => "tape.text()".into(),
        Form::List { element, length: Some(length) } => {
            format!("tape.word(); [{}]", format!("__make_{}(tape), ", element.index()).repeat(*length))
        }
        Form::List { element, length: None } => format!(
            "let mut __items = ::std::vec::Vec::new(); let __count = tape.word() as usize; \
             while __items.len() < __count {{ __items.push(__make_{}(tape)); }} __items",
            element.index()
        ),
        Form::Made { makers, .. } => arms(makers.iter().map(maker_body)),
    }
}

fn maker_body(maker: &Maker) -> String {
    let (statements, parts) = made_parts(&maker.parts);
    match &maker.recipe {
        Recipe::Literal(template) | Recipe::Expression(template) => {
            statements + &fill(&template.replace("$self", "$0"), &parts)
        }
        Recipe::Borrow { as_slice: false, .. } => statements + "__Tape::leak(__0)",
        Recipe::Borrow { as_slice: true, .. } => statements + "__Tape::leak(__0).as_mut_slice()",
        Recipe::Step(template) => format!("{statements}{}; __0", fill(template, &parts)),
    }
}

fn view_body(sight: &Sight) -> String {
    match sight {
        Sight::Scalar(Scalar::Int(int)) if int.bits() == 128 => {
            "tape.put(*value as u64); tape.put((*value >> 64) as u64)".into()
        }
        Sight::Scalar(Scalar::Float(_)) => "tape.put((*value as f64).to_bits())".into(),
        Sight::Scalar(Scalar::Bool | Scalar::Char | Scalar::Int(_)) => "tape.put(*value as u64)".into(),
        Sight::Text { .. } => "tape.put_text(value)".into(),
        Sight::Sequence { element, .. } => format!(
            "tape.put(value.len() as u64); let mut __at = 0; while __at < value.len() {{ {}__at += 1; }}",
            look(*element, "value[__at]")
        ),
        Sight::Cases(cases) => {
            format!(
                "match value {{ {}_ => __Tape::give_up() }}",
                cases.iter().enumerate().map(case_arm).collect::<String>()
            )
        }
    }
}

fn case_arm((index, case): (usize, &Case)) -> String {
    let names: Vec<String> = (0..case.parts.len()).map(|index| format!("__{index}")).collect();
    let looks = case.parts.iter().zip(&names).map(|(part, name)| match &part.access {
        Some(access) => look(part.view, &fill(access, &["(*value)"])),
        None => look(part.view, &format!("*{name}")),
    });
    let pattern = if case.is_variant { fill(&case.literal, &names) } else { "_".to_owned() };
    format!("{pattern} => {{ tape.put({index}); {} }} ", looks.collect::<String>())
}
