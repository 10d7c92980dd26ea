//! The names that could be typed at a place.

use std::collections::HashSet;

use mutarium_ir::cursor::{Meaning, Offer};
use mutarium_ir::{DefId, DefKind, Program};
use serde::Serialize;

use crate::{Read, bodies_at, mend, place, signature};

/// The fields have the names that CodeMirror gives them.
#[derive(Debug, Serialize)]
pub struct Completion {
    pub label: String,
    #[serde(rename = "type")]
    pub kind: &'static str,
    /// A type or a signature.
    pub detail: String,
    /// Among names that match equally well, a greater one comes first.
    pub boost: i8,
}

pub fn complete(file: &str, text: &str, offset: usize, read: Read) -> Vec<Completion> {
    let offered = |mended: String| {
        let (program, sources) = read(&mended)?;
        let bodies: Vec<DefId> = bodies_at(&program, place(&sources, file, offset)?).collect();
        if program.offers.borrow().is_empty() {
            bodies.iter().for_each(|&def| _ = program.typed(def));
        }
        let (mut seen, owner) = (HashSet::new(), bodies.last().copied());
        let all = program.offers.take().into_iter().map(|offer| completion(&program, owner, offer));
        let all: Vec<_> =
            all.filter(|it| !it.label.starts_with("__") && seen.insert(it.label.clone())).collect();
        (!all.is_empty()).then_some(all)
    };
    mend::candidates(text, offset).find_map(offered).unwrap_or_default()
}

fn completion(program: &Program, owner: Option<DefId>, Offer { name, meaning }: Offer) -> Completion {
    let (kind, detail, boost) = match meaning {
        Meaning::Local => ("variable", String::new(), 3),
        Meaning::Field(ty) => {
            ("property", owner.map(|owner| program.show(owner).ty(&ty)).unwrap_or_default(), 3)
        }
        Meaning::Type => ("type", String::new(), 0),
        Meaning::Macro => ("macro", String::new(), 0),
        Meaning::Def(def) => {
            let is_of_trait = program.def(def).parent.is_some_and(|parent| program.is_trait(parent));
            let boost = if program.has_source(def) { 2 } else { i8::from(!is_of_trait) };
            (kind_of(program, def), signature::after_name(program, def), boost)
        }
    };
    Completion { label: if kind == "macro" { format!("{name}!") } else { name.into() }, kind, detail, boost }
}

fn kind_of(program: &Program, def: DefId) -> &'static str {
    match &program.def(def).kind {
        DefKind::Function(function) if function.has_self => "method",
        DefKind::Function(_) => "function",
        DefKind::Module(_) => "namespace",
        DefKind::Macro(_) => "macro",
        DefKind::Const { .. } | DefKind::Static { .. } => "constant",
        DefKind::Variant(_) if program.adt(program.parent(def)).is_enum => "enum",
        _ => "type",
    }
}
