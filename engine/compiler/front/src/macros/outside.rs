//! The built-in macros that read a file or a variable.

use super::Call;
use crate::Front;
use crate::files::folder_of;
use crate::tokens::Mark;
use mutarium_ir::hir::Literal;
use mutarium_ir::{Diagnostic, Role};
use proc_macro2::TokenTree;
use std::sync::Arc;

impl<'a> Front<'a> {
    /// `include!`
    pub(super) fn included_code(&mut self, call: Call<'a>) -> Option<Vec<TokenTree>> {
        let file = self.included_file(call).filter(|&file| self.admit_code(file))?;
        let (file, edition) = (self.sources.files()[file].clone(), self.plan().edition);
        self.tokens.lex_file(&file, edition).map_err(|error| self.report(error)).ok()
    }

    /// The position among the sources of the file that `include!` or `include_str!` names.
    pub(crate) fn included_file(&mut self, call: Call<'a>) -> Option<usize> {
        let path = self.included_path(call)?;
        let Some(file) = self.file(&path) else { return self.report_unreadable(call, &path) };
        self.admit_data(call, self.sources.files()[file].text.len()).then_some(file)
    }

    /// `include_bytes!`
    pub(super) fn included_bytes(&mut self, call: Call<'a>) -> Option<Arc<[u8]>> {
        let path = self.included_path(call)?;
        let known =
            self.sources.assets.iter().find(|(known, _)| *known == path).map(|(_, bytes)| bytes.clone());
        let bytes = known.or_else(|| {
            let bytes: Arc<[u8]> = self.supplier.bytes(&path)?.into();
            self.sources.assets.push((path.clone(), bytes.clone()));
            Some(bytes)
        });
        let Some(bytes) = bytes else { return self.report_unreadable(call, &path) };
        self.admit_data(call, bytes.len()).then_some(bytes)
    }

    fn included_path(&mut self, call: Call<'a>) -> Option<String> {
        let written = self.text_argument(call)?;
        Some(self.joined(folder_of(&self.sources.file_at(self.first_call(call).start).path), &written))
    }

    fn report_unreadable<T>(&mut self, call: Call, path: &str) -> Option<T> {
        self.unnumbered(call.position.span, format!("couldn't read `{path}`"));
        None
    }

    fn admit_data(&mut self, call: Call, bytes: usize) -> bool {
        if bytes > self.most_bytes() {
            let message = format!("the file is larger than {} MB", self.most_bytes() >> 20);
            self.report(Diagnostic::unsupported(call.position.span, message));
        }
        bytes <= self.most_bytes()
    }

    /// `env!`. Only the variables that Cargo sets are seen, so that a report gives nothing of the machine away.
    pub(super) fn variable(&mut self, call: Call<'a>) -> Option<String> {
        let name = self.text_argument(call)?;
        let value = self.value_of_variable(&name);
        match (&value, self.plan().role) {
            (Some(_), _) => {}
            (None, Role::Snippet) => self.unsupported(call.position.span, &format!("the variable `{name}`")),
            (None, _) => {
                self.unsupported(call.position.span, &format!("`{name}`, a variable that is not Cargo's"))
            }
        }
        value
    }

    /// `option_env!`
    pub(super) fn optional_variable(&mut self, call: Call<'a>) -> Option<Vec<TokenTree>> {
        let name = self.text_argument(call)?;
        let text = match self.value_of_variable(&name) {
            Some(value) => format!("::core::option::Option::Some({})", proc_macro2::Literal::string(&value)),
            None => "::core::option::Option::None::<&'static str>".to_owned(),
        };
        self.tokens.lex(&text, Mark::default(), &|_| call.position.span.generated()).ok()
    }

    fn value_of_variable(&self, name: &str) -> Option<String> {
        self.plan().variable(name).map(str::to_owned)
    }

    /// The first argument, which must be a string once its macros are expanded.
    fn text_argument(&mut self, call: Call<'a>) -> Option<String> {
        const COMPLAINT: &str = "argument must be a string literal";
        let first = self.arguments_of(call, 1, "a string")?[0];
        let Literal::Str(text) = self.evaluate(first, call.position.span, COMPLAINT)?.literal else {
            self.unnumbered(call.position.span, COMPLAINT);
            return None;
        };
        Some(text.to_string())
    }
}
