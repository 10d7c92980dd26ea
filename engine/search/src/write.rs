//! Writes a call and what it gives as a `#[test]`.

use crate::catalogue::{Call, Catalogue, Form, InputId, Recipe, Sight, ViewId, fill};
use crate::value::Value;

/// A longer literal is not written out: the test looks at the part that differs.
const LONGEST_LITERAL: usize = 100;

/// What a call gave: its result, then each argument that it could change.
pub type Seen = Vec<Value>;

/// The statements of a test, and in words what they find.
pub struct Written {
    pub statements: Vec<String>,
    /// The expression that the test looks at, after the statements that it needs.
    pub subject: String,
    /// What the original makes of the subject, and what the mutant does, where each gives a value.
    pub values: [Option<String>; 2],
}

struct Writer<'a> {
    catalogue: &'a Catalogue,
    statements: Vec<String>,
    variables: Vec<String>,
}

impl Catalogue {
    /// The test that expects `original`, or a panic without one. None if it cannot tell `mutated` from that.
    pub(crate) fn write_test(
        &self,
        call: &Call,
        arguments: &Value,
        original: Option<&Seen>,
        mutated: Option<&Seen>,
    ) -> Option<Written> {
        let mut writer = Writer { catalogue: self, statements: Vec::new(), variables: Vec::new() };
        let arguments = writer.parts(&call.arguments, arguments.parts());
        let expression = invoke(&call.template, &arguments);
        let views: Vec<ViewId> =
            std::iter::once(call.result).chain(call.changed.iter().map(|(_, view)| *view)).collect();
        let differing = match (original, mutated) {
            (Some(original), Some(mutated)) => {
                original.iter().zip(mutated).position(|(one, other)| one != other)?
            }
            _ => 0,
        };
        let is_unit = self.views[call.result].name == "()";
        let bare_call = format!("{}{expression};", if is_unit { "" } else { "let _ = " });
        let sides = [original, mutated].map(|seen| seen.map(|seen| &seen[differing]));
        match sides {
            [Some(expected), other] if differing > 0 => {
                writer.statements.push(bare_call);
                let target = unborrowed(&arguments[call.changed[differing - 1].0]).to_owned();
                writer.assert(views[differing], target, expected, other)
            }
            [Some(expected), other]
                if other.is_some() || (!is_unit && self.literal(call.result, expected).is_some()) =>
            {
                writer.assert(call.result, expression, expected, other)
            }
            _ => {
                let values = sides.map(|side| side.map(|value| self.describe(call.result, value)));
                Some(writer.finish(bare_call, &expression, values))
            }
        }
    }

    /// The value as Rust, if `assert_eq!` can take it and it is short.
    fn literal(&self, view: ViewId, value: &Value) -> Option<String> {
        let literal =
            (self.views[view].is_comparable && !value.has_nan()).then(|| self.expression(view, value))?;
        match &self.views[view].sight {
            // A string compares with a plain literal.
            Sight::Text { .. } => Some(value.literal(None)),
            Sight::Scalar(_) | Sight::Sequence { .. } | Sight::Cases(_) => {
                (literal.len() <= LONGEST_LITERAL).then_some(literal)
            }
        }
    }

    fn describe(&self, view: ViewId, value: &Value) -> String {
        match &self.views[view].sight {
            Sight::Scalar(_) => self.expression(view, value),
            _ if value.has_nan() && self.views[view].is_comparable => self.expression(view, value),
            _ => self.literal(view, value).unwrap_or_else(|| "a value".to_owned()),
        }
    }

    fn expression(&self, view: ViewId, value: &Value) -> String {
        match (&self.views[view].sight, value) {
            (Sight::Scalar(scalar), _) => value.literal(Some(*scalar)),
            (Sight::Text { literal }, _) => fill(literal, &[value.literal(None)]),
            (Sight::Sequence { empty, .. }, _) if value.parts().is_empty() => empty.clone(),
            (Sight::Sequence { element, literal, .. }, _) => {
                let items: Vec<String> =
                    value.parts().iter().map(|item| self.expression(*element, item)).collect();
                fill(literal, &[items.join(", ")])
            }
            (Sight::Cases(cases), Value::Made(case, values)) => {
                let parts = cases[*case]
                    .parts
                    .iter()
                    .zip(values)
                    .map(|(part, value)| self.expression(part.view, value));
                fill(&cases[*case].literal, &parts.collect::<Vec<_>>())
            }
            (Sight::Cases(_), _) => unreachable!("a view with cases reads made values"),
        }
    }
}

fn unborrowed(expression: &str) -> &str {
    expression.strip_prefix("&mut ").or(expression.strip_prefix('&')).unwrap_or(expression)
}

fn invoke(template: &str, arguments: &[String]) -> String {
    match template.strip_prefix("$self") {
        Some(rest) => unborrowed(&arguments[0]).to_owned() + &fill(rest, arguments),
        None => fill(template, arguments),
    }
}

impl Writer<'_> {
    fn parts(&mut self, inputs: &[InputId], values: &[Value]) -> Vec<String> {
        inputs.iter().zip(values).map(|(input, value)| self.input(*input, value)).collect()
    }

    fn items(&mut self, element: InputId, list: &Value) -> String {
        self.parts(&vec![element; list.parts().len()], list.parts()).join(", ")
    }

    fn input(&mut self, input: InputId, value: &Value) -> String {
        let catalogue = self.catalogue;
        let (maker, values) = match (&catalogue.inputs[input].form, value) {
            (Form::Scalar(scalar), _) => return value.literal(Some(*scalar)),
            (Form::List { element, length: None }, _) => {
                return format!("vec![{}]", self.items(*element, value));
            }
            (Form::List { element, .. }, _) => return format!("[{}]", self.items(*element, value)),
            (Form::Made { makers, .. }, Value::Made(maker, values)) => (&makers[*maker], values),
            (Form::Text | Form::Made { .. }, _) => return value.literal(None),
        };
        match &maker.recipe {
            Recipe::Literal(template) | Recipe::Expression(template) => {
                invoke(template, &self.parts(&maker.parts, values))
            }
            Recipe::Step(template) => {
                let first = self.input(maker.parts[0], &values[0]);
                let mut parts = vec![self.variable(input, first, true)];
                parts.extend(self.parts(&maker.parts[1..], &values[1..]));
                self.statements.push(fill(template, &parts) + ";");
                parts.swap_remove(0)
            }
            Recipe::Borrow { is_mutable, as_slice } => {
                let target = match &catalogue.inputs[maker.parts[0]].form {
                    Form::List { element, .. } if *as_slice => {
                        format!("[{}]", self.items(*element, &values[0]))
                    }
                    _ => self.input(maker.parts[0], &values[0]),
                };
                match is_mutable {
                    true => format!("&mut {}", self.variable(maker.parts[0], target, true)),
                    // An expression without a call is a constant, and a reference to a constant lives long enough.
                    false if !target.contains(['(', '!']) && !target.contains("..") => format!("&{target}"),
                    false => format!("&{}", self.variable(maker.parts[0], target, false)),
                }
            }
        }
    }

    /// A variable that holds `expression`, named after its type.
    fn variable(&mut self, input: InputId, expression: String, is_mutable: bool) -> String {
        if self.variables.contains(&expression) {
            return expression;
        }
        let input = &self.catalogue.inputs[input];
        let type_name =
            input.name.split('<').next().and_then(|path| path.rsplit("::").next()).unwrap_or_default();
        let stem = match input.form {
            Form::List { .. } => "items".to_owned(),
            _ if type_name.starts_with(char::is_uppercase) => {
                format!("the_{}", type_name.to_lowercase())
            }
            _ => "value".to_owned(),
        };
        // Nothing else would tell the type of a bare number, or of the items of an empty list.
        let is_vague =
            matches!(input.form, Form::Scalar(_)) || expression == "vec![]" || expression == "None";
        let annotation = if is_vague { format!(": {}", input.name) } else { String::new() };
        let name = self.fresh_name(&stem);
        self.statements
            .push(format!("let {}{name}{annotation} = {expression};", if is_mutable { "mut " } else { "" }));
        name
    }

    fn fresh_name(&mut self, stem: &str) -> String {
        let earlier = self.variables.iter().filter(|name| name.starts_with(stem)).count();
        let name = if earlier == 0 { stem.to_owned() } else { format!("{stem}_{}", earlier + 1) };
        self.variables.push(name.clone());
        name
    }

    /// Goes down into `place` until it meets something that can be compared, and that `other` changes.
    fn assert(
        mut self,
        view: ViewId,
        place: String,
        expected: &Value,
        other: Option<&Value>,
    ) -> Option<Written> {
        let catalogue = self.catalogue;
        let values = [Some(expected), other].map(|value| value.map(|value| catalogue.describe(view, value)));
        if let Some(literal) = catalogue.literal(view, expected) {
            let is_wrapped = place.starts_with("(*") && place[1..].find(['(', ')']) == Some(place.len() - 2);
            let place = if is_wrapped { &place[1..place.len() - 1] } else { &place };
            let assertion = match expected {
                Value::Bool(holds) => format!("assert!({}{place});", if *holds { "" } else { "!" }),
                _ => format!("assert_eq!({place}, {literal});"),
            };
            return Some(self.finish(assertion, place, values));
        }
        let other = other?;
        let differing = expected.parts().iter().zip(other.parts()).position(|(one, other)| one != other);
        let (view, place, index) = match (&catalogue.views[view].sight, expected, other) {
            (Sight::Scalar(_), ..) => {
                return Some(self.finish(format!("assert!({place}.is_nan());"), &place, values));
            }
            (Sight::Sequence { .. }, ..) if expected.parts().len() != other.parts().len() => {
                let (place, lengths) =
                    (format!("{place}.len()"), [expected, other].map(|list| list.parts().len()));
                let assertion = format!("assert_eq!({place}, {});", lengths[0]);
                return Some(self.finish(assertion, &place, lengths.map(|length| Some(length.to_string()))));
            }
            (Sight::Sequence { element, .. }, ..) => {
                (*element, format!("{place}[{}]", differing?), differing?)
            }
            (Sight::Cases(cases), Value::Made(case, _), Value::Made(other_case, _)) => {
                let blanks = |case: usize| vec!["_"; cases[case].parts.len()];
                if case != other_case {
                    let patterns = [*case, *other_case].map(|case| fill(&cases[case].literal, &blanks(case)));
                    let assertion = format!("assert!(matches!({place}, {}));", patterns[0]);
                    return Some(self.finish(assertion, &place, patterns.map(Some)));
                }
                let (index, mut bindings) = (differing?, blanks(*case));
                let part = &cases[*case].parts[index];
                match &part.access {
                    Some(access) => (part.view, fill(access, &[place]), index),
                    None => {
                        let name = self.fresh_name("inner");
                        bindings[index] = &name;
                        let pattern = fill(&cases[*case].literal, &bindings);
                        self.statements.push(format!(
                            "let {pattern} = &{place} else {{ panic!(\"another variant\") }};"
                        ));
                        (part.view, format!("(*{name})"), index)
                    }
                }
            }
            (Sight::Text { .. } | Sight::Cases(_), ..) => return None,
        };
        self.assert(view, place, &expected.parts()[index], Some(&other.parts()[index]))
    }

    fn finish(mut self, last: String, subject: &str, values: [Option<String>; 2]) -> Written {
        let subject =
            self.statements.iter().map(String::as_str).chain([subject]).collect::<Vec<_>>().join(" ");
        self.statements.push(last);
        Written { statements: self.statements, subject, values }
    }
}
