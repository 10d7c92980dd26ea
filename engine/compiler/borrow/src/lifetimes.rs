//! Reports a body that needs more of its signature's lifetimes than the signature promises.

use crate::function::{Function, Point};
use crate::regions::{Reach, Regions, STATIC, Universal, Variable};
use mutarium_ir::hir::ClosureFlavor;
use mutarium_ir::mir::{Local, RETURN, Rvalue, StatementKind};
use mutarium_ir::signature::Predicate;
use mutarium_ir::typed::ClosureKind;
use mutarium_ir::{DefKind, Diagnostic, Name, Region, Ty, TyKind};

pub fn check(function: &Function, regions: &Regions) {
    let universals = (0..regions.variable_count())
        .filter_map(|variable| Some((variable, *regions.universals.get(&variable)?)));
    // What a closure needs of the lifetimes around it is checked where it is used.
    for (longer, kind) in
        universals.filter(|(_, kind)| matches!(kind, Universal::Declared(_) | Universal::Call))
    {
        if kind == Universal::Call && function.is(ClosureFlavor::AsyncClosure) {
            continue;
        }
        let reach = regions.reach(longer);
        let mut needed =
            reach.variables[1..].iter().filter(|variable| regions.universals.contains_key(variable));
        if let Some(&shorter) = needed.find(|&&shorter| !is_assumed(regions, longer, shorter))
            && let Some(point) = blame(function, reach.path_to(shorter))
        {
            function.program.report(match kind {
                Universal::Call => escapes_closure(function, point),
                _ => too_short(function, regions, &reach, shorter, point),
            });
        }
    }
    for &(param, lifetime, point) in &regions.bounded_params {
        let reached = regions.reach(lifetime).variables;
        let declared = reached
            .iter()
            .filter_map(|variable| regions.universals.get(variable))
            .find(|kind| matches!(kind, Universal::Declared(_)));
        let Some(&needed) = declared.filter(|&&needed| !may_outlive(function, param, needed)) else {
            continue;
        };
        let (span, name) = (function.whole_span(point), function.show(&Ty::param(param)));
        let (code, help) = match declared_name(function, needed) {
            _ if needed == Universal::Declared(Region::Static) => {
                ("E0310", format!("add the bound `{name}: 'static`"))
            }
            Some(lifetime) => ("E0309", format!("add the bound `{name}: {lifetime}`")),
            None => ("E0311", format!("name the lifetime `'a`, and add the bound `{name}: 'a`")),
        };
        function.program.report(
            Diagnostic::error(code, span, format!("the parameter type `{name}` may not live long enough"))
                .label(
                    span,
                    format!("this requires `{name}` to be valid for {}", show_lifetime(function, needed)),
                )
                .help(help),
        );
    }
}

fn is_assumed(regions: &Regions, longer: Variable, shorter: Variable) -> bool {
    let mut outlived = vec![longer];
    let mut next = 0;
    while let Some(&variable) = outlived.get(next) {
        next += 1;
        for &(from, to) in &regions.assumed {
            if from == variable && !outlived.contains(&to) {
                outlived.push(to);
            }
        }
    }
    outlived.contains(&shorter) || outlived.contains(&STATIC)
}

/// Whether any bound, or any reference to the type parameter in the signature, could make that parameter outlive the
/// lifetime.
fn may_outlive(function: &Function, param: u32, needed: Universal) -> bool {
    let (program, owner) = (function.program, function.typed.owner);
    let param = Ty::param(param);
    let mentions = |ty: &Ty| ty.any(&mut |inner| *inner == param);
    let could_do = |region: Region| region == Region::Static || needed != Universal::Declared(Region::Static);
    let implies_bound = |ty: &Ty| {
        mentions(ty)
            && match ty.kind() {
                TyKind::Ref(region, ..) => could_do(*region),
                TyKind::Projection(..) => true,
                kind => {
                    kind.children()
                        .any(|arg| matches!(arg.kind(), TyKind::Lifetime(region) if could_do(*region)))
                        && matches!(kind, TyKind::Adt(..))
                }
            }
    };
    [owner, program.parent(owner)]
        .into_iter()
        .filter(|&def| !matches!(program.def(def).kind, DefKind::Module(_)))
        .any(|def| {
            let (bounds, signature) = (program.bounds(def), program.signature(def));
            let through_trait = |predicate: &Predicate| match predicate {
                Predicate::Trait(bound) if bound.args.iter().any(mentions) => {
                    let implied = function.oracle.supertraits(&bound.substitute(&[]));
                    implied.iter().any(|implied| !program.bounds(implied.def).outlives.is_empty())
                }
                _ => false,
            };
            bounds.outlives.iter().any(|(subject, _)| mentions(subject))
                || bounds.required.iter().any(through_trait)
                || signature
                    .inputs()
                    .iter()
                    .chain([&signature.ty()])
                    .chain(signature.trait_ref().into_iter().flat_map(|header| header.args.iter()))
                    .any(|ty| ty.any(&mut |inner| implies_bound(inner)))
        })
}

pub fn is_return(function: &Function, point: Point) -> bool {
    matches!(function.statement(point), Some(StatementKind::Assign(target, _) | StatementKind::Call { result: target, .. }) if target.local == RETURN)
}

/// The statement that best explains a chain of constraints. `path` has the chain's statements, last first.
pub fn blame(function: &Function, mut path: Vec<Point>) -> Option<Point> {
    let is_telling = |&point: &Point| match function.statement(point) {
        Some(StatementKind::Assign(target, rvalue)) => {
            !target.projection.is_empty()
                || function.body.locals[target.local].variable.is_some()
                || matches!(rvalue, Rvalue::Convert(..))
        }
        _ => true,
    };
    // Constraints from the signature itself belong to no statement.
    path.retain(|&point| point < function.point_count());
    let returned = path.iter().find(|&&point| is_return(function, point));
    returned.or_else(|| path.iter().find(|point| is_telling(point))).or(path.first()).copied()
}

fn declared_name<'a>(function: &Function<'a>, universal: Universal) -> Option<&'a Name> {
    let Universal::Declared(Region::Param { owner, index }) = universal else { return None };
    function.program.def(owner).generics.lifetimes.get(index as usize)
}

pub fn show_lifetime(function: &Function, universal: Universal) -> String {
    match (universal, declared_name(function, universal)) {
        (Universal::Declared(Region::Static), _) => "`'static`".into(),
        (_, Some(name)) => format!("`{name}`"),
        (_, None) => "a lifetime that the caller chooses".into(),
    }
}

fn escapes_closure(function: &Function, point: Point) -> Diagnostic {
    let span = function.whole_span(point);
    let message = match function.closure.map(|closure| closure.ty.kind) {
        Some(ClosureKind::FnMut) => "captured variable cannot escape `FnMut` closure body",
        _ => "lifetime may not live long enough",
    };
    Diagnostic::unnumbered(span, message)
        .label(span, "this borrows from the closure, which is only lent to each call")
}

fn too_short(
    function: &Function,
    regions: &Regions,
    reach: &Reach,
    shorter: Variable,
    point: Point,
) -> Diagnostic {
    // All the code of an `async` function lies in a block, whose summary tells which part is to blame.
    let is_async = function.closure.is_none() && function.program.is_async_function(function.def);
    let in_block = regions.applied_on(reach, shorter).filter(|_| is_async);
    let (span, longer) =
        (in_block.map_or(function.whole_span(point), |needed| needed.span), reach.variables[0]);
    let (has, needs) = (regions.universals[&longer], regions.universals[&shorter]);
    let argument_with = |variable| {
        let mut arguments = (1..=function.body.argument_count).map(Local::from_raw);
        let local = arguments.find(|&local| regions.locals[local].variables().contains(&variable))?;
        function.variable(&local.into())
    };
    let source = argument_with(longer);
    let of = |universal, variable| match (declared_name(function, universal), argument_with(variable)) {
        (None, Some(argument)) if variable != STATIC => format!("the borrow in `{}`", argument.name),
        _ => show_lifetime(function, universal),
    };
    let is_call = matches!(function.statement(point), Some(StatementKind::Call { .. }))
        && !(is_return(function, point) && regions.leads_through_result(reach, shorter))
        || in_block.is_some_and(|needed| !needed.is_returned);
    // If one side has a name and the other is elided in a parameter, rustc asks for that name there. It does not
    // where a trait dictates the signature.
    let is_in_trait_impl = matches!(
        function.program.def(function.program.parent(function.typed.owner)).kind,
        DefKind::Impl { of_trait: Some(_), .. }
    );
    let unnamed = match (declared_name(function, has), declared_name(function, needs)) {
        (None, Some(name)) => source.zip(Some(name)),
        (Some(name), None) if shorter != STATIC => argument_with(shorter).zip(Some(name)),
        _ => None,
    };
    let error = match unnamed.filter(|(argument, _)| argument.name != "self" && !is_in_trait_impl) {
        _ if needs == Universal::Hidden => {
            return Diagnostic::error(
                "E0700",
                span,
                "the hidden type of `impl Trait` captures a lifetime that does not appear in its bounds",
            )
            .help("add `+ '_` or `+ use<…>` to the return type");
        }
        Some((argument, name)) => Diagnostic::error(
            "E0621",
            span,
            format!("explicit lifetime required in the type of `{}`", argument.name),
        )
        .help(format!("write the lifetime `{name}` in the type of `{}`", argument.name)),
        None if source.is_some() && shorter == STATIC && is_call => {
            Diagnostic::error("E0521", span, "borrowed data escapes outside of function")
                .help("pass an owned value instead of a borrowed one")
        }
        None => Diagnostic::unnumbered(span, "lifetime may not live long enough").help(match shorter {
            STATIC => "use an owned value, or name the lifetime of the borrow in place of `'static`",
            _ => "give both the same named lifetime, as in `fn f<'a>(x: &'a T, y: &'a T) -> &'a T`",
        }),
    };
    let error =
        error.label(span, format!("this requires that {} outlives {}", of(has, longer), of(needs, shorter)));
    source.into_iter().fold(error, |error, source| error.label(source.span, "borrowed from here"))
}
