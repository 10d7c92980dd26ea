//! A public function of the library is `const` or `unsafe` exactly if Rust's is, as the installed documentation of `std` tells.

#![expect(clippy::disallowed_methods, clippy::disallowed_types, reason = "the test reads the documentation")]

use mutarium_ir::def::{DefKind, Visibility};
use mutarium_ir::{CrateId, DefId, Library, Program, Sources, TyKind};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::process::Command;

/// The pages that may describe an item, one for each of its public paths. All but one only redirect.
type Pages = BTreeMap<DefId, Vec<String>>;

/// Whether the functions of each name are `const`, and whether `unsafe`. Several impls of one type may each have one.
type Functions<'a> = BTreeMap<&'a str, BTreeSet<(bool, bool)>>;

#[test]
fn the_const_and_unsafe_functions_are_those_of_rust() {
    let library = Library::open(mutarium_library::IMAGE);
    let program = mutarium_compiler::analyse(&library, &Sources::single("empty.rs", ""), &Default::default());
    let mut pages = Pages::new();
    list_pages(&program, CrateId::STD.root(), "", &mut pages);

    let mut ours: BTreeMap<Vec<String>, Functions> = BTreeMap::new();
    for def in program.defs_of(CrateId::STD) {
        let definition = program.def(def);
        if let DefKind::Function(function) = definition.kind
            && definition.visibility == Visibility::Public
            && let Some(pages) = pages_of_function(&program, def, &pages)
        {
            ours.entry(pages)
                .or_default()
                .entry(&definition.name)
                .or_default()
                .insert((function.is_const, function.header.is_unsafe));
        }
    }
    assert!(
        ours.contains_key(&vec!["primitive.f64.html".to_owned()]),
        "the library's methods were not found"
    );

    let root = documentation();
    let mut faults = Vec::new();
    for (pages, functions) in &ours {
        // The processor's functions are described only under `core`.
        let file =
            |page: &String| root.join(if page.starts_with("arch/") { "core" } else { "std" }).join(page);
        let html: String = pages.iter().filter_map(|page| std::fs::read_to_string(file(page)).ok()).collect();
        let mut documented = functions_on(&html, pages[0].ends_with("Box.html"));
        assert!(!documented.is_empty(), "no functions are found on {pages:?}");
        for (name, here) in functions {
            // An inherent shortcut for a trait's method, such as `to_string`, is as little `const` as that method.
            let in_rust = documented.remove(name).unwrap_or([(false, false)].into());
            if *here != in_rust {
                faults.push(format!(
                    "{} `{name}`: const and unsafe are {here:?} here, {in_rust:?} in Rust",
                    pages[0]
                ));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

fn documentation() -> PathBuf {
    let printed = Command::new("rustc").args(["--print", "sysroot"]).output().expect("rustc runs").stdout;
    let root = Path::new(String::from_utf8_lossy(&printed).trim()).join("share/doc/rust/html");
    assert!(root.is_dir(), "Rust's documentation is missing: `rustup component add rust-docs` installs it");
    root
}

fn list_pages(program: &Program, def: DefId, folder: &str, pages: &mut Pages) {
    let DefKind::Module(module) = &program.def(def).kind else { return };
    let names = module.types.iter().chain(&module.values);
    for (name, binding) in names.filter(|(_, binding)| binding.visibility == Visibility::Public) {
        let kind = match &program.def(binding.def).kind {
            DefKind::Module(_) if name != "prelude" => {
                list_pages(program, binding.def, &format!("{folder}{name}/"), pages);
                continue;
            }
            DefKind::Adt(adt) if adt.is_enum => "enum",
            DefKind::Adt(adt) if adt.is_union => "union",
            DefKind::Adt(_) => "struct",
            DefKind::Trait { .. } => "trait",
            DefKind::Function(_) => "fn",
            _ => continue,
        };
        pages.entry(binding.def).or_default().push(format!("{folder}{kind}.{name}.html"));
    }
}

/// Nothing for a trait's method, which is never `const`, or for a function that a snippet cannot name.
fn pages_of_function(program: &Program, function: DefId, pages: &Pages) -> Option<Vec<String>> {
    let parent = program.parent(function);
    if !matches!(program.def(parent).kind, DefKind::Impl { of_trait: None, .. }) {
        return pages.get(&function).cloned();
    }
    let self_ty = program.signature(parent).ty();
    let primitive = match self_ty.kind() {
        TyKind::Adt(adt, _) => return pages.get(adt).cloned(),
        TyKind::Dyn(shape, _) => return pages.get(&shape.principal?).cloned(),
        TyKind::Slice(_) => "slice".to_owned(),
        TyKind::Array(..) => "array".to_owned(),
        TyKind::Ptr(..) => "pointer".to_owned(),
        _ => program.show(parent).ty(&self_ty),
    };
    Some(vec![format!("primitive.{primitive}.html")])
}

/// The functions on a page. rustdoc writes `const` only once that is stable.
fn functions_on(html: &str, is_of_box: bool) -> Functions<'_> {
    // What follows the type's own methods belongs to other types and to traits.
    let own = html.split("<h2 id=\"deref-methods").next().unwrap_or(html);
    // The methods of `Box<T>` are on the page of `T` too.
    let is_for_box = |block: &str| block.split("</a>").next().is_some_and(|start| start.ends_with(">Box"));
    let blocks = own.split("<h3 class=\"code-header\">").filter(|block| is_of_box || !is_for_box(block));
    let methods = blocks.flat_map(|block| block.split("class=\"code-header\">pub ").skip(1));
    let mut functions = Functions::new();
    for signature in methods.chain(own.split("item-decl\"><code>pub ").skip(1)) {
        let marks =
            (signature.starts_with("const "), signature.trim_start_matches("const ").starts_with("unsafe "));
        let unqualified = signature.trim_start_matches("const ").trim_start_matches("unsafe ");
        let Some(rest) = unqualified.strip_prefix("fn ") else { continue };
        // A method's name is a link.
        let rest =
            rest.strip_prefix("<a ").and_then(|link| link.split_once('>')).map_or(rest, |(_, text)| text);
        functions.entry(rest.split(['<', '(', '&']).next().unwrap_or(rest)).or_default().insert(marks);
    }
    functions
}
