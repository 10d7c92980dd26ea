//! Lists the functions and constants under test, with their cyclomatic complexity.

use crate::tree::Tree;
use mutarium_abi::site::Function;
use mutarium_ir::hir::{LoopSource, MatchSource};
use mutarium_ir::typed::{ExprId, ExprKind, StatementKind};
use mutarium_ir::{DefId, DefKind, Program, TyKind};
use rustc_hash::FxHashMap;

/// The functions, and for each tree the position of its own among them. A library that is built both with and without
/// its tests has two trees for each function.
pub fn list(trees: &[Tree]) -> (Vec<Function>, Vec<Option<u32>>) {
    let (mut functions, mut positions) = (Vec::<Function>::new(), FxHashMap::default());
    let list_one = |tree| {
        let function = describe(tree)?;
        let position =
            *positions.entry((function.name.clone(), function.range.clone())).or_insert(functions.len());
        match functions.get_mut(position) {
            Some(listed) => listed.test_build = listed.test_build.or(function.test_build),
            None => functions.push(function),
        }
        Some(position as u32)
    };
    let listed = trees.iter().map(list_one).collect();
    (functions, listed)
}

/// Whether the body is one of those listed.
fn is_listed(tree: &Tree) -> bool {
    let definition = tree.program().def(tree.body.owner);
    !matches!(definition.kind, DefKind::AnonConst(_)) && !tree.snippet.tests.hold(definition.span)
}

fn describe(tree: &Tree) -> Option<Function> {
    let (program, owner) = (tree.program(), tree.body.owner);
    let span = program.hir.items.get(&owner).map_or(program.def(owner).span, |item| item.span);
    let is_function = matches!(program.def(owner).kind, DefKind::Function(_));
    let complexity =
        is_function.then(|| 1 + tree.nodes.iter().map(|&expr| decisions(tree, expr)).sum::<u32>());
    let test_build = program.crate_of(owner).plan.test_prefix.as_ref().map(|_| owner.krate().position());
    let range = span.start..span.end;
    is_listed(tree).then(|| Function { name: name(program, owner), range, complexity, test_build })
}

/// How many ways through the function the node adds. Branches inside the library's macros do not count.
fn decisions(tree: &Tree, expr: ExprId) -> u32 {
    let is_written = tree.span(expr).is_written();
    match tree.kind(expr) {
        ExprKind::If { .. } | ExprKind::Logical { .. } => u32::from(is_written),
        ExprKind::Loop { source: LoopSource::While | LoopSource::For, .. }
        | ExprKind::Match { source: MatchSource::Try, .. } => 1,
        ExprKind::Block(block) => {
            let kinds = block.statements.iter().map(|statement| &statement.kind);
            kinds.filter(|kind| matches!(kind, StatementKind::Let { otherwise: Some(_), .. })).count() as u32
        }
        ExprKind::Match { arms, .. } if is_written => {
            (arms.len().saturating_sub(1) + arms.iter().filter(|arm| arm.guard.is_some()).count()) as u32
        }
        _ => 0,
    }
}

/// Such as `shapes::Circle::area`.
pub fn name(program: &Program, def: DefId) -> String {
    let mut path: Vec<String> = program.path(def).into_iter().skip(1).map(str::to_owned).collect();
    let parent = program.parent(def);
    if let DefKind::Impl { .. } = program.def(parent).kind {
        let self_ty = program.signature(parent).ty();
        let owner = match self_ty.kind() {
            TyKind::Adt(adt, _) => program.def(*adt).name.to_string(),
            _ => program.show(parent).ty(&self_ty),
        };
        path.insert(path.len() - 1, owner);
    }
    path.join("::")
}
