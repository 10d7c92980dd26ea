//! The files that are tested together.

use mutarium_ir::{Sources, is_name_character};

#[derive(Clone, Debug, PartialEq)]
pub struct SourceFile {
    /// The path, with `/` between folders.
    pub name: String,
    pub text: String,
}

/// One crate, or one `.wat` module.
#[derive(Clone, Debug)]
pub struct Snippet {
    /// The root first, then the files of its modules.
    pub files: Vec<SourceFile>,
    /// Items that the root file is compiled with, but that are not the user's.
    appendix: String,
}

impl Snippet {
    pub fn single(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { files: vec![SourceFile { name: name.into(), text: text.into() }], appendix: String::new() }
    }

    /// Adds test modules, each a name and a path from the root's folder, that know the crate as `crate_name`.
    pub fn add_integration_tests(
        &mut self,
        crate_name: &str,
        tests: impl IntoIterator<Item = (String, String)>,
    ) {
        for (module, path) in tests {
            if self.appendix.is_empty() {
                self.appendix = format!("\nextern crate self as {crate_name};\n");
            }
            self.appendix += &format!("#[cfg(test)] #[path = {path:?}] mod {module};\n");
        }
    }

    /// Whether something in it looks like `mod name;`. Only the compiler can tell for sure, at a higher price.
    pub(crate) fn may_load_modules(&self) -> bool {
        let declares =
            |after: &str| after.trim_start().trim_start_matches(is_in_name).trim_start().starts_with(';');
        let texts = self.files.iter().map(|file| &file.text).chain([&self.appendix]);
        !self.is_wat() && texts.flat_map(|text| text.split("mod ").skip(1)).any(declares)
    }

    pub(crate) fn is_wat(&self) -> bool {
        cfg!(feature = "wat") && self.files[0].name.ends_with(".wat")
    }

    /// The sources, with `extra` at the very end of the root file.
    pub(crate) fn sources(&self, extra: &str) -> Sources {
        let mut sources =
            Sources::single(&self.files[0].name, [&self.files[0].text, &self.appendix, extra].concat());
        self.files[1..].iter().for_each(|file| sources.add(&file.name, &file.text));
        sources
    }
}

fn is_in_name(character: char) -> bool {
    is_name_character(character) || "#$".contains(character)
}

#[cfg(test)]
mod tests {
    use super::Snippet;

    #[test]
    fn only_a_module_without_a_body_sends_the_compiler_looking_for_files() {
        let may_load = |text: &str| Snippet::single("snippet.rs", text).may_load_modules();
        assert!(
            ["mod stock;", "pub mod  r#type\n;", "macro_rules! m { ($n:ident) => { mod $n; } }"]
                .into_iter()
                .all(may_load)
        );
        assert!(!["", "mod tests { use super::*; }", "fn f() { let modulus; }"].into_iter().any(may_load));
    }
}
