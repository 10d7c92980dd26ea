//! Finds every error in a crate, short of generating code.

use mutarium_ir::program::{Bodies, Stages};
use mutarium_ir::{DefId, DefKind, Diagnostic, Edition, Library, Program, Sources, stage, typed};

const STAGES: Stages = Stages {
    signature: mutarium_types::signature,
    bounds: mutarium_types::bounds,
    infer: mutarium_types::infer,
    lower,
    elaborate,
    evaluate: mutarium_lower::evaluate,
};

pub fn read(library: Option<Library>, sources: &Sources, edition: Edition) -> Program {
    let _stage = stage::begin("parse");
    let mut program = Program::new(library, edition, STAGES);
    mutarium_front::read(&mut program, sources);
    mutarium_types::index_impls(&mut program);
    program
}

/// How far a snippet has been found free of errors.
#[derive(Clone, Copy)]
pub enum Checked {
    Names,
    Types,
    Everything,
}

/// Stops after these checks, so that a snippet with a later error can still be looked at.
pub fn check_up_to(
    library: &Library,
    sources: &Sources,
    edition: Edition,
    last: Checked,
) -> Result<Program, Vec<Diagnostic>> {
    let mut program = Program::new(Some(library.clone()), edition, STAGES);
    mutarium_front::read(&mut program, sources);
    if program.error_count() > 0 {
        return Err(program.take_diagnostics());
    }
    // Signatures can be asked for only after this, and its errors are errors of types.
    mutarium_types::index_impls(&mut program);
    match last {
        Checked::Names => return Ok(program),
        Checked::Types => {
            mutarium_types::check_items(&program);
            program.own_defs().for_each(|def| _ = program.typed(def));
            program.unwinds.set(crate::unwinding::is_observed(&program));
        }
        Checked::Everything => check(&program),
    }
    if program.error_count() > 0 { Err(program.take_diagnostics()) } else { Ok(program) }
}

pub fn check(program: &Program) {
    let _stage = stage::begin("types");
    // The library implements traits for built-in types, and is checked by its tests.
    if !program.is_library() {
        mutarium_types::check_items(program);
    }
    // One body's mistakes do not touch another's, but lowering trusts the items around it.
    let items_are_sound = program.error_count() == 0;
    for def in program.own_defs() {
        if program.typed(def).is_some_and(|body| items_are_sound && needs_checks(program, body)) {
            program.check_body(def);
        }
    }
    if program.error_count() > 0 || program.is_library() {
        return;
    }
    program.unwinds.set(crate::unwinding::is_observed(program));
    for def in program.own_defs() {
        let definition = program.def(def);
        if matches!(definition.kind, DefKind::Const { has_value: true } | DefKind::Static { .. })
            && definition.generics.count() == 0
        {
            mutarium_lower::check_constant(program, def);
        }
    }
    mutarium_types::check_instances_end(program);
    crate::statics::warn_if_shared(program);
}

/// A derived method is valid if its types are, so it needs no checks, and is lowered only if something calls it.
fn needs_checks(program: &Program, body: &typed::Body) -> bool {
    program.is_library()
        || body.exprs.iter().any(|expr| expr.span.is_written())
        || program.def(body.owner).span.is_written()
}

fn lower(program: &Program, body: &typed::Body) -> Bodies {
    let _stage = stage::begin("lower");
    if !needs_checks(program, body) {
        return mutarium_lower::build(program, body);
    }
    let errors = program.error_count();
    mutarium_lower::check_patterns(program, body);
    if program.error_count() > errors {
        return Bodies::default();
    }
    let bodies = mutarium_lower::build(program, body);
    if !program.is_library() {
        let _stage = stage::begin("borrow");
        mutarium_borrow::check(program, body, &bodies);
        // The editions differ in how long temporaries live and in what `impl Trait` holds on to.
        program.edition_mattered.update(|mattered| mattered || program.error_count() > errors);
    }
    bodies
}

pub fn elaborate(program: &Program, owner: DefId, bodies: &mut Bodies) {
    let _stage = stage::begin("lower");
    bodies.values_mut().for_each(|body| mutarium_lower::elaborate(program, owner, body));
}
