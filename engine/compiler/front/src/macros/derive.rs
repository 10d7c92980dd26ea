//! The methods of the built-in derives, as source text. `crate` there is the library, as `$crate` would be.

use mutarium_ir::def::Shape;
use mutarium_ir::{IntTy, Name, Span};
use std::ops::Range;

pub struct DeriveInput {
    pub is_enum: bool,
    pub repr: Option<IntTy>,
    pub variants: Vec<Variant>,
    /// Fields are copied before they are borrowed, since they may be misaligned.
    pub is_packed: bool,
    /// The type is a union, or derives `Copy` and has no type parameters.
    pub is_plain_copy: bool,
}

pub struct Variant {
    pub name: Name,
    pub shape: Shape,
    pub fields: Vec<(Name, Span)>,
    pub is_default: bool,
}

/// Source text in which each part can belong to a field, since rustc reports a missing trait at the field that lacks
/// it.
#[derive(Default)]
pub struct Code {
    pub text: String,
    blamed: Vec<(Range<usize>, Span)>,
}

impl Code {
    pub fn field_at(&self, offset: usize) -> Option<Span> {
        let next = self.blamed.partition_point(|(range, _)| range.end <= offset);
        self.blamed.get(next).filter(|(range, _)| range.contains(&offset)).map(|&(_, span)| span)
    }

    fn push(&mut self, text: &str) {
        self.text.push_str(text);
    }

    /// Writes `template` once for each field. `%member%` becomes the field, `%text%` its name as a string, and
    /// `%left%` and `%right%` its place in `self` and in the other value.
    fn each_field(&mut self, input: &DeriveInput, variant: &Variant, template: &str) {
        for (index, (name, span)) in variant.fields.iter().enumerate() {
            let member = member(name);
            let start = self.text.len();
            for (position, part) in template.split('%').enumerate() {
                match (position % 2, part, input.is_enum) {
                    (0, ..) => self.push(part),
                    (_, "left", true) => self.push(&format!("(*__left{index})")),
                    (_, "right", true) => self.push(&format!("(*__right{index})")),
                    (_, "left", false) if input.is_packed => self.push(&format!("({{ self.{member} }})")),
                    (_, "right", false) if input.is_packed => self.push(&format!("({{ __other.{member} }})")),
                    (_, "left", false) => self.push(&format!("self.{member} ")),
                    (_, "right", false) => self.push(&format!("__other.{member} ")),
                    (_, "text", _) => self.push(name),
                    _ => self.push(&member),
                }
            }
            self.blamed.push((start..self.text.len(), *span));
        }
    }

    /// A `match` on `self`. A struct needs only its one body.
    fn cases(&mut self, input: &DeriveInput, arms: Arms, body: impl Fn(&mut Code, &Variant)) {
        let (pairs, fallback) = match arms {
            _ if !input.is_enum => return input.variants.iter().for_each(|variant| body(self, variant)),
            _ if input.variants.is_empty() => return self.push("match *self {}"),
            Arms::All => (false, None),
            Arms::WithFields(fallback) => (false, Some(fallback)),
            Arms::Pairs(fallback) => (true, Some(fallback)),
        };
        let variants =
            input.variants.iter().filter(|variant| fallback.is_none() || !variant.fields.is_empty());
        if let (Some(fallback), None) = (fallback, variants.clone().next()) {
            return self.push(fallback);
        }
        self.push(if pairs { "match (self, __other) {" } else { "match self {" });
        for variant in variants {
            let pattern = |side: &str| {
                let fields = variant.fields.iter().enumerate();
                let fields: String =
                    fields.map(|(index, (name, _))| format!("{}: __{side}{index},", member(name))).collect();
                format!("{} {{ {fields} }}", path(input, variant))
            };
            self.push(&if pairs {
                format!("({}, {})", pattern("left"), pattern("right"))
            } else {
                pattern("left")
            });
            self.push("=> {");
            body(self, variant);
            self.push("}");
        }
        self.push(&fallback.map_or("}".into(), |fallback| format!("_ => {fallback} }}")));
    }
}

#[derive(Clone, Copy)]
enum Arms<'a> {
    All,
    /// Only variants with fields get an arm, and this expression serves the rest.
    WithFields(&'a str),
    /// Like `WithFields`, but the match is on `self` and the other value together.
    Pairs(&'a str),
}

fn discriminant(input: &DeriveInput, value: &str) -> String {
    let cast = input.repr.map_or(String::new(), |int| format!("as {}", int.name()));
    format!("(crate::rt::discriminant({value}) {cast})")
}

fn member(name: &str) -> String {
    if name.starts_with(|first: char| first.is_ascii_digit()) { name.into() } else { format!("r#{name}") }
}

fn path(input: &DeriveInput, variant: &Variant) -> String {
    if input.is_enum { format!("Self::r#{}", variant.name) } else { "Self".into() }
}

/// The module of the derive's trait, and the trait's methods.
pub fn methods(derive: &str, input: &DeriveInput) -> Option<(&'static str, Code)> {
    let mut code = Code::default();
    let module = match derive {
        "Copy" => return Some(("marker", code)),
        "Eq" => return Some(("cmp", code)),
        "Clone" => clone(&mut code, input),
        "Default" => default(&mut code, input),
        "Debug" => debug(&mut code, input),
        "Hash" => hash(&mut code, input),
        "PartialEq" => equality(&mut code, input),
        "PartialOrd" => order(&mut code, input, true),
        "Ord" => order(&mut code, input, false),
        _ => return None,
    };
    code.push("}");
    Some((module, code))
}

fn clone(code: &mut Code, input: &DeriveInput) -> &'static str {
    code.push("fn clone(&self) -> Self {");
    if input.is_plain_copy {
        code.push("*self");
    } else {
        code.cases(input, Arms::All, |code, variant| {
            construct(code, input, variant, "%member%: crate::clone::Clone::clone(&%left%),");
        });
    }
    "clone"
}

fn construct(code: &mut Code, input: &DeriveInput, variant: &Variant, field: &str) {
    code.push(&(path(input, variant) + "{"));
    code.each_field(input, variant, field);
    code.push("}");
}

fn default(code: &mut Code, input: &DeriveInput) -> &'static str {
    code.push("fn default() -> Self {");
    match input.variants.iter().find(|variant| variant.is_default || !input.is_enum) {
        Some(variant) => construct(code, input, variant, "%member%: crate::default::Default::default(),"),
        // The missing `#[default]` has been reported.
        None => code.push("loop {}"),
    }
    "default"
}

fn debug(code: &mut Code, input: &DeriveInput) -> &'static str {
    code.push("fn fmt(&self, __f: &mut crate::fmt::Formatter<'_>) -> crate::fmt::Result {");
    if !input.variants.is_empty() && input.variants.iter().all(|variant| variant.fields.is_empty()) {
        code.push("crate::fmt::Formatter::write_str(__f,");
        code.cases(input, Arms::All, |code, variant| code.push(&format!("\"{}\"", variant.name)));
        code.push(")");
        return "fmt";
    }
    code.cases(input, Arms::All, |code, variant| {
        let name = &variant.name;
        if variant.fields.is_empty() {
            return code.push(&format!("crate::fmt::Formatter::write_str(__f, \"{name}\")"));
        }
        if variant.shape == Shape::Named {
            code.push(&format!("crate::rt::debug_struct(__f, \"{name}\", &["));
            code.each_field(input, variant, "\"%text%\",");
            code.push("], &[");
        } else {
            code.push(&format!("crate::rt::debug_tuple(__f, \"{name}\", &["));
        }
        // A struct's field may be unsized, and only a reference to that can become a trait object.
        let value = if input.is_enum { "&%left%" } else { "&&%left%" };
        code.each_field(input, variant, &format!("{value} as &dyn crate::fmt::Debug,"));
        code.push("])");
    });
    "fmt"
}

fn hash(code: &mut Code, input: &DeriveInput) -> &'static str {
    code.push("fn hash<__H: crate::hash::Hasher>(&self, __state: &mut __H) {");
    if input.variants.len() > 1 {
        code.push(&format!("crate::hash::Hash::hash(&{}, __state);", discriminant(input, "self")));
    }
    code.cases(input, Arms::WithFields("()"), |code, variant| {
        code.each_field(input, variant, "crate::hash::Hash::hash(&%left%, __state);");
    });
    "hash"
}

fn equality(code: &mut Code, input: &DeriveInput) -> &'static str {
    code.push("fn eq(&self, __other: &Self) -> bool {");
    code.cases(
        input,
        Arms::Pairs("crate::rt::discriminant(self) == crate::rt::discriminant(__other)"),
        |code, variant| {
            // Statements, since a chain of `&&` would be as deep as there are fields.
            code.each_field(input, variant, "if !(%left% == %right%) { return false; }");
            code.push("true");
        },
    );
    "cmp"
}

fn order(code: &mut Code, input: &DeriveInput, is_partial: bool) -> &'static str {
    let (signature, compare, equal) = if is_partial {
        (
            "fn partial_cmp(&self, __other: &Self) -> crate::option::Option<crate::cmp::Ordering> {",
            "crate::cmp::PartialOrd::partial_cmp",
            "crate::option::Option::Some(crate::cmp::Ordering::Equal)",
        )
    } else {
        (
            "fn cmp(&self, __other: &Self) -> crate::cmp::Ordering {",
            "crate::cmp::Ord::cmp",
            "crate::cmp::Ordering::Equal",
        )
    };
    code.push(signature);
    let by_variant =
        format!("{compare}(&{}, &{})", discriminant(input, "self"), discriminant(input, "__other"));
    let by_field =
        format!("match {compare}(&%left%, &%right%) {{ {equal} => {{}} __order => return __order }}");
    code.cases(input, Arms::Pairs(&by_variant), |code, variant| {
        code.each_field(input, variant, &by_field);
        code.push(equal);
    });
    "cmp"
}
