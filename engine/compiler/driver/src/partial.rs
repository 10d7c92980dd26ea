//! Decides whether a program with diagnostics can still run in part, and lists what is then left out.
//!
//! An error stops everything only if rustc would probably give it too. Beside something unsupported, or in code that
//! is known to be valid, it merely makes a gap of its definition.

use mutarium_ir::hir::Test;
use mutarium_ir::{CrateId, DefId, DefKind, Diagnostic, Level, Program, Role, Span, TyKind};
use rustc_hash::FxHashSet;

/// Something that the user may expect to be run or mutated, and that is not.
#[derive(Clone, Debug)]
pub struct LeftOut {
    pub name: String,
    pub kind: LeftOutKind,
    pub span: Span,
    pub cause: Diagnostic,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LeftOutKind {
    /// A function, constant or static under test.
    Function,
    Test,
    DocTest,
    /// Code that could not be read, and may hold either.
    Unread,
    /// It matters only through the functions and tests that need it.
    Dependency,
}

pub fn can_run(program: &Program) -> bool {
    let is_snippet_unread =
        program.crates.iter().any(|home| home.plan.role == Role::Snippet && home.is_set_aside);
    let diagnostics = program.diagnostics().clone();
    !is_snippet_unread && !diagnostics.iter().any(|diagnostic| is_fatal(program, diagnostic))
}

fn is_fatal(program: &Program, diagnostic: &Diagnostic) -> bool {
    let Some(owner) = diagnostic.owner else { return diagnostic.level != Level::Warning };
    let is_item = !matches!(program.def(owner).kind, DefKind::Module(_));
    let follows_from_a_gap =
        || is_item && program.gap_cause(owner).is_some_and(|it| it.level != Level::Error);
    match (diagnostic.level, program.role(owner)) {
        (Level::Warning, _) | (_, Role::DocTest | Role::Documentation | Role::Dependency) => false,
        (_, Role::Std) => true,
        (Level::Unsupported, _) => false,
        (Level::Error, _) if program.is_trusted(owner) || follows_from_a_gap() => false,
        // There is no Cargo to ask about a snippet, and a body's error harms no other.
        (Level::Error, Role::Snippet) => {
            !(is_beside_unsupported(program, owner) && program.hir.bodies.contains_key(&owner))
        }
        (Level::Error, Role::Mutated | Role::Tests) => true,
    }
}

/// Many a package has a gap somewhere, which is no excuse for the errors of a snippet that uses the package.
fn is_beside_unsupported(program: &Program, owner: DefId) -> bool {
    if !program.crates.iter().any(|home| home.plan.is_prepared) {
        return program.has_unsupported();
    }
    let is_beside = |other: DefId| other.krate() == owner.krate();
    program.diagnostics().iter().any(|it| it.level == Level::Unsupported && it.owner.is_some_and(is_beside))
}

/// Makes a gap of each body that meets a type which is left out, since inference passes over those in silence. An error
/// in a body that names a gap is put down to that gap, as when a derive is missing.
pub fn mark_silent_gaps(program: &Program) {
    for body in program.source_defs().filter_map(|def| program.typed(def)).filter(|body| body.has_errors) {
        let (own, span) = (program.gap_cause(body.owner), program.def(body.owner).span);
        if own.as_ref().is_some_and(|cause| cause.level != Level::Error) {
            continue;
        }
        let cause_of = |def: DefId| match program.has_source(def) {
            true => program.gap_cause(def).filter(|cause| cause.level != Level::Error),
            false => Some(Diagnostic::unsupported(span, program.gap(def)?)),
        };
        let mut found = None;
        for ty in body.exprs.iter().map(|expr| &expr.ty).chain(program.signature(body.owner).inputs()) {
            ty.any(&mut |part| {
                if let (TyKind::FnDef(def, _) | TyKind::Adt(def, _), None) = (part.kind(), &found) {
                    found = cause_of(*def);
                }
                found.is_some()
            });
        }
        let unknown = || Diagnostic::unsupported(span, "it uses a type that is left out");
        program.add_gap(body.owner, found.or(own).unwrap_or_else(unknown));
    }
}

/// A doc test with a gap anywhere is not run. In a snippet it may name a crate that we do not know, and is dropped
/// with a warning.
pub fn set_failed_examples_aside(program: &mut Program) {
    if program.error_count() == 0 && !program.has_unsupported() {
        return;
    }
    let mut tests = std::mem::take(&mut program.hir.tests);
    tests.retain(|test| {
        let id = test.function.krate();
        let is_example = program.role(test.function) == Role::DocTest;
        let Some(cause) = is_example.then(|| first_gap(program, id)).flatten() else { return true };
        program.crates[id.index()].is_set_aside = true;
        program.add_gap(test.function, cause.clone());
        let is_in_snippet = program.def(id.root()).parent.is_some();
        if is_in_snippet {
            let span = if test.span.contains(cause.span) { cause.span } else { test.span };
            let message =
                format!("this example is not run, since it does not compile here: {}", cause.message);
            program.report(Diagnostic::warning(span, message));
        }
        !is_in_snippet
    });
    program.hir.tests = tests;
}

fn first_gap(program: &Program, id: CrateId) -> Option<Diagnostic> {
    program
        .defs_of(id)
        .filter_map(|def| program.gap_cause(def))
        .min_by_key(|cause| cause.level == Level::Error)
}

/// What a snippet cannot use, even if no function or test needs it. Nothing vouches for a snippet, and rustc may well
/// refuse such a line, as it does the import of another crate.
fn unused_refusals(program: &Program, listed: &[LeftOut]) -> Vec<LeftOut> {
    let is_explained =
        |span: Span| listed.iter().any(|part| part.cause.span == span || part.span.contains(span));
    let unused = |cause: &Diagnostic| {
        let owner = cause.owner.filter(|&owner| program.role(owner) == Role::Snippet)?;
        let name = program.path(owner).last().copied().unwrap_or_default().to_owned();
        let is_listed = cause.level == Level::Unsupported && !is_explained(cause.span);
        is_listed.then(|| LeftOut { name, kind: LeftOutKind::Unread, span: cause.span, cause: cause.clone() })
    };
    program.diagnostics().iter().filter_map(unused).collect()
}

/// In the order of the sources.
pub fn left_out(program: &Program) -> Vec<LeftOut> {
    let hir = &program.hir;
    if hir.omissions.is_empty() && !program.is_partial() {
        return Vec::new();
    }
    let test = |test: &Test| {
        let cause = program.gap_cause(test.function).filter(|_| !test.ignored)?;
        let kind = if program.role(test.function) == Role::DocTest {
            LeftOutKind::DocTest
        } else {
            LeftOutKind::Test
        };
        Some(LeftOut { name: test.name.clone(), kind, span: test.span, cause })
    };
    let function = |def: DefId| {
        let (cause, span) = (program.gap_cause(def)?, program.def(def).span);
        let is_listed = program.role(def).is_mutated()
            && matches!(
                program.def(def).kind,
                DefKind::Function(_) | DefKind::Const { .. } | DefKind::Static { .. }
            )
            && hir.bodies.contains_key(&def)
            && span.is_written()
            && !hir.test_code.iter().any(|code| code.contains(span));
        let name = is_listed.then(|| mutarium_sites::function_name(program, def))?;
        let span = hir.items.get(&def).map_or(span, |item| item.span);
        Some(LeftOut { name, kind: LeftOutKind::Function, span, cause })
    };
    let omissions = hir.omissions.iter().filter_map(|omission| {
        let kind = match program.role(omission.krate.root()) {
            Role::Std | Role::Dependency => return None,
            _ if omission.is_dependency => LeftOutKind::Dependency,
            // Its test stands for it.
            Role::DocTest => return None,
            Role::Snippet | Role::Mutated | Role::Tests | Role::Documentation => LeftOutKind::Unread,
        };
        Some(LeftOut {
            name: omission.name.clone(),
            kind,
            span: omission.span,
            cause: omission.cause.clone(),
        })
    });
    let mut all: Vec<LeftOut> = hir
        .tests
        .iter()
        .filter_map(test)
        .chain(program.source_defs().filter_map(function))
        .chain(omissions)
        .collect();
    // A library is read up to three times, and the tests that one macro makes may share their place.
    let (mut places, mut names) = (FxHashSet::default(), FxHashSet::default());
    all.retain(|it| match it.kind {
        LeftOutKind::Test | LeftOutKind::DocTest => true,
        LeftOutKind::Function => {
            names.insert((it.name.clone(), it.span.start)) | places.insert(it.span.start)
        }
        LeftOutKind::Unread => places.insert(it.span.start),
        LeftOutKind::Dependency => names.insert((it.name.clone(), 0)),
    });
    all.extend(unused_refusals(program, &all));
    all.retain(|it| !hir.skipped_code.iter().any(|code| code.contains(it.span)));
    all.sort_by_key(|it| it.span.start);
    pass_over_later_processors(program, &mut all);
    all
}

/// A crate chooses its code for AVX2 as it runs, so here that code is as absent as what a `cfg` turns off. A test that
/// reaches it all the same is listed for that.
fn pass_over_later_processors(program: &Program, all: &mut Vec<LeftOut>) {
    let is_in_project =
        |it: &LeftOut| it.cause.owner.is_none_or(|owner| program.role(owner) != Role::Snippet);
    let mut later = all.extract_if(.., |it| {
        it.kind == LeftOutKind::Function && it.cause.is_about_processor && is_in_project(it)
    });
    if let Some(first) = later.next() {
        let others = match later.count() {
            0 => String::new(),
            count => format!(", and {count} more"),
        };
        let message =
            format!("code for a processor with more than SSE2 is not mutated: `{}`{others}", first.name);
        program.report(Diagnostic::warning(first.span, message));
    }
}
