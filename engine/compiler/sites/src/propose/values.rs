//! The plain values of a type, such as `0`, `""` and `None`, as text and as nodes.

use super::Proposer;
use crate::proposal::{Node, NodeKind};
use mutarium_ir::def::Shape;
use mutarium_ir::hir::{ItemKind, Literal};
use mutarium_ir::signature::TraitRef;
use mutarium_ir::{Crate, Lang, Mutability, Name, Ty, TyKind, is_name_character};

/// What a string is filled with.
pub const FILLER: &str = "mutant";

/// How many variants are offered: enough that one of them differs from whatever a test expects.
const VARIANTS_TRIED: usize = 2;

pub struct Value {
    pub text: String,
    pub node: Node,
}

impl Proposer<'_> {
    /// A library is built with and without its tests, and a mutant's text must do for both.
    fn holds_in_each_build(&self, condition: impl Fn(&Crate) -> bool) -> bool {
        let program = self.tree.program();
        let plan = &program.crate_of(self.tree.body.owner).plan;
        let builds = program
            .crates
            .iter()
            .filter(|build| (&build.plan.root, build.plan.role) == (&plan.root, plan.role));
        builds.filter(|build| !build.is_set_aside).all(condition)
    }

    fn core_library(&self) -> &'static str {
        if self.holds_in_each_build(|build| !build.is_no_std) { "std" } else { "core" }
    }

    /// The short name of an item of the prelude, or its full path if the snippet has something of the same name.
    fn prelude_name(&self, path: &str) -> String {
        let name = path.rsplit("::").next().unwrap_or(path);
        match self.tree.snippet.names.contains(name) {
            true => format!("::{}::{path}", self.core_library()),
            false => name.to_owned(),
        }
    }

    /// The same for `Vec` and `String`, which the prelude lacks under `#![no_std]`. There they may have no path at all.
    fn heap_type_name(&self, path: &str) -> Option<String> {
        if self.holds_in_each_build(|build| !build.is_no_std) {
            return Some(self.prelude_name(path));
        }
        let is_known = |library: &&str| {
            self.holds_in_each_build(|build| {
                *library == "std" && !build.is_no_std || build.externs.iter().any(|name| name == library)
            })
        };
        ["alloc", "std"].into_iter().find(is_known).map(|library| format!("::{library}::{path}"))
    }

    /// What the function might return instead.
    pub(super) fn result_values(&self) -> Vec<Value> {
        let ty = self.tree.output;
        self.unit_variants(ty)
            .filter(|variants| !variants.is_empty())
            .unwrap_or_else(|| self.plain_values(ty))
    }

    pub(super) fn panic(&self) -> Value {
        let text = Ty::reference(Mutability::Shared, Ty::new(TyKind::Str));
        let message = Node::literal(Literal::Str("explicit panic".into()), &text);
        let call = NodeKind::Call(self.tree.program().lang(Lang::Panic), Default::default(), vec![message]);
        let kind = NodeKind::NeverToAny(Box::new(Node { kind: call, ty: Ty::new(TyKind::Never) }));
        Value { text: "panic!()".into(), node: Node { kind, ty: self.tree.output.clone() } }
    }

    /// The first variants without fields of the snippet's own enum, named as the function's signature names it.
    fn unit_variants(&self, ty: &Ty) -> Option<Vec<Value>> {
        let (tree, program) = (self.tree, self.tree.program());
        let (&TyKind::Adt(def, _), ItemKind::Function { output, .. }) =
            (ty.kind(), &program.hir.items.get(&tree.body.owner)?.kind)
        else {
            return None;
        };
        let name = tree.text(output.span);
        let is_path = name.chars().all(|character| is_name_character(character) || character == ':');
        let names_enum = name == "Self"
            || name.rsplit("::").next() == Some(&program.def(def).name) && !name.starts_with("Self");
        let variants = program
            .adt(def)
            .variants
            .iter()
            .filter(|&&variant| program.variant(variant).shape == Shape::Unit);
        let value = |&variant| Value {
            text: format!("{name}::{}", program.def(variant).name),
            node: Node { kind: NodeKind::Variant(variant, Vec::new()), ty: ty.clone() },
        };
        (is_path && names_enum && !def.is_std() && program.adt(def).is_enum)
            .then(|| variants.take(VARIANTS_TRIED).map(value).collect())
    }

    /// The plain values of a type, with the plainest first.
    fn plain_values(&self, ty: &Ty) -> Vec<Value> {
        let program = self.tree.program();
        let value = |text: String, kind| Value { text, node: Node { kind, ty: ty.clone() } };
        let literal = |text: &str, literal| value(text.to_owned(), NodeKind::Literal(literal));
        let default = |text| {
            value(
                text,
                NodeKind::Call(
                    program.lang_member(Lang::Default, "default"),
                    [ty.clone()].into(),
                    Vec::new(),
                ),
            )
        };
        let variant = |owner: Lang, name: &str, inner: Option<Value>| {
            let path = self.prelude_name(&format!("{}::{name}", owner.path()));
            let text = inner.as_ref().map_or(path.clone(), |inner| format!("{path}({})", inner.text));
            value(
                text,
                NodeKind::Variant(
                    program.lang_member(owner, name),
                    Vec::from_iter(inner.map(|inner| inner.node)),
                ),
            )
        };
        let is = |def, item| def == program.lang(item);
        match ty.kind() {
            TyKind::Bool => {
                vec![literal("false", Literal::Bool(false)), literal("true", Literal::Bool(true))]
            }
            TyKind::Char => vec![literal("'?'", Literal::Char('?'))],
            TyKind::Int(_) => vec![literal("0", Literal::Int(0, None)), literal("1", Literal::Int(1, None))],
            TyKind::Float(_) => {
                ["0.0", "1.0"].map(|text| literal(text, Literal::Float(Name::new_static(text), None))).into()
            }
            TyKind::Ref(_, Mutability::Shared, pointee) => match pointee.kind() {
                TyKind::Str => {
                    ["", FILLER].map(|text| literal(&format!("\"{text}\""), Literal::Str(text.into()))).into()
                }
                TyKind::Slice(_) => vec![default("&[]".to_owned())],
                _ => Vec::new(),
            },
            TyKind::Tuple(fields) => {
                let Some(fields) = fields
                    .iter()
                    .map(|field| self.plain_values(field).into_iter().next())
                    .collect::<Option<Vec<_>>>()
                else {
                    return Vec::new();
                };
                let (texts, nodes): (Vec<_>, Vec<_>) =
                    fields.into_iter().map(|field| (field.text, field.node)).unzip();
                vec![value(
                    format!("({}{})", texts.join(", "), if texts.len() == 1 { "," } else { "" }),
                    NodeKind::Tuple(nodes),
                )]
            }
            TyKind::Adt(def, args) if is(*def, Lang::Option) => {
                let some = self
                    .plain_values(&args[0])
                    .into_iter()
                    .take(1)
                    .map(|inner| variant(Lang::Option, "Some", Some(inner)));
                [variant(Lang::Option, "None", None)].into_iter().chain(some).collect()
            }
            TyKind::Adt(def, args) if is(*def, Lang::Result) => self
                .plain_values(&args[0])
                .into_iter()
                .map(|inner| variant(Lang::Result, "Ok", Some(inner)))
                .collect(),
            TyKind::Adt(def, _) if is(*def, Lang::Ordering) => {
                vec![value(
                    format!("{}::cmp::Ordering::Equal", self.core_library()),
                    NodeKind::Variant(program.lang_member(Lang::Ordering, "Equal"), Vec::new()),
                )]
            }
            TyKind::Adt(def, _)
                if is(*def, Lang::Vec)
                    && let Some(name) = self.heap_type_name("vec::Vec") =>
            {
                vec![default(format!("{name}::new()"))]
            }
            TyKind::Adt(def, _)
                if is(*def, Lang::String)
                    && let Some(name) = self.heap_type_name("string::String") =>
            {
                let text = Ty::reference(Mutability::Shared, Ty::new(TyKind::Str));
                let filler = Node::literal(Literal::Str(FILLER.into()), &text);
                let from = NodeKind::Call(
                    program.lang_member(Lang::From, "from"),
                    [ty.clone(), text].into(),
                    vec![filler],
                );
                let filled =
                    (!self.tree.is_constant()).then(|| value(format!("{name}::from(\"{FILLER}\")"), from));
                [default(format!("{name}::new()"))].into_iter().chain(filled).collect()
            }
            _ if !self.tree.is_constant()
                && self.tree.oracle().holds(&TraitRef::new(program.lang(Lang::Default), [ty.clone()])) =>
            {
                vec![default(format!("{}::default()", self.prelude_name("default::Default")))]
            }
            _ => Vec::new(),
        }
    }
}
