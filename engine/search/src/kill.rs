//! A difference between a mutant and the original, as a test.

use crate::catalogue::Catalogue;
use crate::runner::{Ending, Trial};
use crate::value::Value;
use crate::write::Seen;

pub struct Kill {
    /// The test's body.
    pub(crate) statements: Vec<String>,
    /// Set if the test must panic, with the message where the mutant panics too.
    pub(crate) should_panic: Option<Option<String>>,
    /// The mutant's result depends on hash order, so the test has to try more than once.
    pub is_chancy: bool,
    pub call: String,
    pub original: String,
    pub mutated: String,
}

impl Kill {
    /// The test for arguments on which the two trials differ, if one can be written.
    pub(crate) fn of(
        catalogue: &Catalogue,
        arguments: &Value,
        original: &Trial,
        mutated: &Trial,
    ) -> Option<Kill> {
        let call = &catalogue.calls[arguments.call()];
        let seen = |trial: &Trial| -> Option<Seen> {
            let Ending::Returned(output) = &trial.ending else { return None };
            let mut tape = output.as_slice();
            let views = std::iter::once(call.result).chain(call.changed.iter().map(|(_, view)| *view));
            views.map(|view| Value::read(catalogue, view, &mut tape)).collect()
        };
        let written =
            catalogue.write_test(call, arguments, seen(original).as_ref(), seen(mutated).as_ref())?;
        let [original_value, mutated_value] = written.values;
        let in_words = |trial: &Trial, value: Option<String>| match &trial.ending {
            Ending::Returned(_) => value.unwrap_or_default(),
            Ending::Panicked(message) => format!("a panic: {message}"),
            Ending::Exhausted | Ending::Endless => "no end".to_owned(),
        };
        let should_panic = match (&original.ending, &mutated.ending) {
            (Ending::Panicked(message), Ending::Panicked(_)) => Some(Some(message.clone())),
            (Ending::Panicked(_), _) => Some(None),
            _ => None,
        };
        Some(Kill {
            statements: written.statements,
            should_panic,
            is_chancy: false,
            call: written.subject,
            original: in_words(original, original_value),
            mutated: in_words(mutated, mutated_value),
        })
    }

    pub fn test(&self, name: &str) -> String {
        let attribute = match &self.should_panic {
            None => String::new(),
            Some(None) => "#[should_panic]\n".to_owned(),
            Some(Some(message)) => format!("#[should_panic(expected = {message:?})]\n"),
        };
        let lines = |margin: &str| -> String {
            self.statements.iter().map(|line| format!("{margin}{line}\n")).collect()
        };
        let body = match self.is_chancy {
            true => format!(
                "    // Hash order changes each time.\n    for _ in 0..100 {{\n{}    }}\n",
                lines("        ")
            ),
            false => lines("    "),
        };
        format!("\n#[test]\n{attribute}fn {name}() {{\n{body}}}\n")
    }
}
