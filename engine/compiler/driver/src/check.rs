//! Finds every error in the crates, short of generating code.

use crate::partial;
use mutarium_ir::plan::{NoSupplier, Supplier};
use mutarium_ir::program::{Bodies, Stages};
use mutarium_ir::{CratePlan, DefId, DefKind, Diagnostic, Library, Program, Sources, stage, typed};

use crate::Options;

pub const STAGES: Stages = Stages {
    signature: mutarium_types::signature,
    bounds: mutarium_types::bounds,
    infer: mutarium_types::infer,
    lower,
    elaborate,
    evaluate: mutarium_lower::evaluate,
    measure: mutarium_codegen::measure,
};

/// Resolves the names of all crates. Without `std`, the sources are those of `std`.
pub fn read_names(
    std: Option<&Library>,
    sources: &mut Sources,
    options: &Options,
    supplier: &mut dyn Supplier,
) -> Program {
    let _stage = stage::begin("parse");
    let mut program = Program::new(std.cloned(), STAGES);
    (program.wraps, program.is_accepted_by_cargo) = (options.wraps, options.is_accepted_by_cargo);
    if sources.crates.is_empty() && std.is_some() {
        sources.crates.push(CratePlan::snippet(&sources.files()[0].path, options.edition));
    }
    sources.crates.iter().for_each(|plan| _ = program.add_crate(plan.clone()));
    mutarium_front::read(&mut program, sources, supplier);
    program
}

/// After this, types and bodies are worked out as they are asked for.
pub fn read(
    std: Option<&Library>,
    sources: &mut Sources,
    options: &Options,
    supplier: &mut dyn Supplier,
) -> Program {
    let mut program = read_names(std, sources, options, supplier);
    let _stage = stage::begin("parse");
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
    options: &Options,
    last: Checked,
) -> Result<Program, Vec<Diagnostic>> {
    let mut program = read_names(Some(library), &mut sources.clone(), options, &mut NoSupplier);
    // Signatures can be asked for only after the impls are indexed, and the errors of that are errors of types.
    if partial::can_run(&program) {
        mutarium_types::index_impls(&mut program);
        match last {
            Checked::Names => return Ok(program),
            Checked::Types => {
                mutarium_types::check_items(&program);
                program.source_defs().for_each(|def| _ = program.typed(def));
                program.unwinds.set(crate::unwinding::is_observed(&program));
                program.uses_unsafe.set(crate::unsafety::is_used(&program));
            }
            Checked::Everything => check(&mut program),
        }
    }
    if partial::can_run(&program) { Ok(program) } else { Err(program.take_diagnostics()) }
}

/// All that an image needs. That is written without cleanups, which a program that unwinds adds.
pub fn check_bodies(program: &mut Program) {
    let _stage = stage::begin("types");
    mutarium_types::check_items(program);
    partial::set_failed_examples_aside(program);
    // One body's mistakes do not touch another's, but lowering trusts the items around it.
    let items_are_sound = partial::can_run(program);
    for def in program.source_defs() {
        if program.typed(def).is_some_and(|body| items_are_sound && needs_checks(program, body)) {
            program.check_body(def);
        }
    }
    if partial::can_run(program) {
        partial::mark_silent_gaps(program);
        partial::set_failed_examples_aside(program);
    }
}

pub fn check(program: &mut Program) {
    check_bodies(program);
    if !partial::can_run(program) {
        return;
    }
    let _stage = stage::begin("types");
    program.unwinds.set(crate::unwinding::is_observed(program));
    program.uses_unsafe.set(crate::unsafety::is_used(program));
    for def in
        program.source_defs().filter(|&def| !program.is_trusted(def) && program.gap_cause(def).is_none())
    {
        let definition = program.def(def);
        if matches!(definition.kind, DefKind::Const { has_value: true } | DefKind::Static { .. })
            && definition.generics.count() == 0
        {
            program.blaming(def, || mutarium_lower::check_constant(program, def));
        }
    }
    mutarium_types::check_futures(program, mutarium_lower::held_types);
    crate::unsafety::check_transmutes(program);
    partial::set_failed_examples_aside(program);
    mutarium_types::check_instances_end(program);
    crate::statics::warn_if_shared(program);
}

/// A derived method is valid if its types are, so it needs no checks, and is lowered only if something calls it.
fn needs_checks(program: &Program, body: &typed::Body) -> bool {
    program.role(body.owner).is_foreign()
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
    if !program.is_trusted(body.owner) {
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
