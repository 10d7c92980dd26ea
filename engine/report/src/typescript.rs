//! Declares the report's types in TypeScript, for the browser module and its users.

use std::collections::BTreeMap;

use ts_rs::{Config, TS, TypeVisitor};

use crate::Outcome;

const HEAD: &str = "\
// The JSON of `mutarium test` and of `mutarium run`.
//
// Generated from engine/report by `UPDATE_EXPECT=1 cargo test -p mutarium-report`. Do not edit.
";

/// Collects the declaration of a type, and of every type that it mentions.
struct Declarations {
    config: Config,
    by_name: BTreeMap<String, String>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        // Numbers, lists and the like have no path, and need no declaration.
        if T::output_path().is_none() {
            return;
        }
        let declaration = format!("{}export {}", T::docs().unwrap_or_default(), T::decl(&self.config));
        if self.by_name.insert(T::ident(&self.config), laid_out(&declaration)).is_none() {
            T::visit_dependencies(self);
        }
    }
}

/// ts-rs runs fields together. This gives each an indented line of its own.
fn laid_out(declaration: &str) -> String {
    let is_comment = |line: &str| line.starts_with("/*") || line.starts_with(" *");
    let broken = |line: &str| match is_comment(line) {
        true => line.to_owned(),
        false => line.replace("= { ", "= {\n").replace(", ", ";\n").trim_end().to_owned(),
    };
    let (mut text, mut is_inside) = (String::new(), false);
    for line in declaration.lines().map(broken).collect::<Vec<_>>().join("\n").lines() {
        is_inside &= line != "};";
        text += &format!("{}{line}\n", if is_inside { "  " } else { "" });
        is_inside |= line.ends_with("= {");
    }
    text
}

#[test]
fn the_declarations_are_up_to_date() {
    // `JSON.parse` makes a number of every integer, never a bigint.
    let config = Config::new().with_large_int("number");
    let mut declarations = Declarations { config, by_name: BTreeMap::new() };
    declarations.visit::<Outcome>();
    let parts: Vec<_> = std::iter::once(HEAD.to_owned()).chain(declarations.by_name.into_values()).collect();
    expect_test::expect_file!["../../../www/src/report.ts"].assert_eq(&parts.join("\n"));
}
