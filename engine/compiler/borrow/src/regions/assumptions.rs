//! Takes lifetimes from the body's own where-clauses, and from the impl's header where the body says `Self`.
//!
//! A where-clause that fits a goal but for its lifetimes is the one that rustc uses, in preference to any impl. So
//! under `P: Parser<'a>`, each call of `Parser`'s methods on a `P` is for `'a` and for nothing shorter.

use super::Inference;
use super::types::{Environment, Node, Shape};
use mutarium_ir::signature::Predicate;
use mutarium_ir::ty::{flags, without_lifetimes};
use mutarium_ir::{DefId, Lang, Region, Ty, TyKind};

impl Inference<'_, '_> {
    /// The impl's type, if the statement at hand is written as `Self { … }`, `Self::name(…)` or the like.
    pub fn written_self(&mut self) -> Option<Shape> {
        let (function, program) = (self.function, self.function.program);
        function.syntax.uses_of_self.contains(&function.span(self.point)).then(|| {
            let header = program.signature(program.parent(function.typed.owner));
            self.instantiate(&header.ty(), &mut self.own.clone())
        })
    }

    /// Ties the arguments to those of the only where-clause about this trait or associated type that fits them.
    /// Gives the type's value.
    pub fn apply_where_clause(&mut self, about: DefId, args: &Node) -> Option<Shape> {
        // rustc knows that a reference is `Sized` without looking at any clause.
        if about == self.function.program.lang(Lang::Sized) {
            return None;
        }
        let clauses = self.function.syntax.where_clauses(self.function);
        let clause = self.only_fitting(clauses, about, args, &self.own)?;
        // rustc prefers an impl to a clause that is the same for every caller.
        let is_generic = |ty: &Ty| match ty.kind() {
            TyKind::Ref(region, ..) | TyKind::Lifetime(region) => matches!(region, Region::Param { .. }),
            kind => matches!(kind, TyKind::Param(_)),
        };
        clause.args().iter().any(|arg| arg.any(&mut |part| is_generic(part))).then_some(())?;
        self.apply(clause, args, self.own.clone())
    }

    /// Whether there is a where-clause such as `&'a T: Trait`.
    pub fn is_assumed_of_a_borrow(&self, trait_def: DefId) -> bool {
        self.function.syntax.where_clauses(self.function).iter().any(|clause| {
            matches!(clause, Predicate::Trait(bound) if bound.def == trait_def && bound.args[0].has(flags::REGION))
        })
    }

    /// An associated type, as the bounds of an opaque type give it.
    pub fn apply_promise(
        &mut self,
        opaque: DefId,
        item: DefId,
        args: &Node,
        environment: Environment,
    ) -> Option<Shape> {
        let promise =
            self.only_fitting(&self.function.program.bounds(opaque).promised, item, args, &environment)?;
        self.apply(promise, args, environment)
    }

    fn only_fitting<'p>(
        &self,
        predicates: &'p [Predicate],
        about: DefId,
        args: &Node,
        environment: &Environment,
    ) -> Option<&'p Predicate> {
        let fits = |predicate: &&Predicate| {
            let subject = match predicate {
                Predicate::Trait(bound) => bound.def,
                Predicate::Projection { item, .. } => *item,
            };
            let stated = without_lifetimes(predicate.args()).iter();
            let stated = stated.map(|ty| self.function.oracle.instantiate(ty, &environment.erased));
            subject == about && stated.eq(args.parts.iter().map(|arg| arg.ty.clone()))
        };
        let mut fitting = predicates.iter().filter(fits);
        fitting.next().filter(|_| fitting.next().is_none())
    }

    fn apply(&mut self, predicate: &Predicate, args: &Node, mut environment: Environment) -> Option<Shape> {
        self.spend_fuel().then_some(())?;
        let stated = self.arguments(predicate.args(), &mut environment);
        self.equate_arguments(&stated, args);
        match predicate {
            Predicate::Trait(_) => None,
            Predicate::Projection { ty, .. } => Some(self.instantiate(ty, &mut environment)),
        }
    }
}
