//! Gives each lifetime in a body a variable, and finds which must outlive which.
//!
//! The body's types have no lifetimes, so every local gets fresh variables, and so does every borrow. Assignments
//! relate them, and so do the signatures, bounds and impls behind each call:
//!
//! ```text
//! let first = &names;         first: &'1 Vec<String>    a loan of `names` for '2; '2 outlives '1
//! let name = pick(first);     name: &'3 str             '1 outlives '4, and '4 outlives '3
//! names.clear();
//! println!("{name}");
//! ```
//!
//! Here `pick` is a `fn<'a>(&'a Vec<String>) -> &'a str`, and '4 stands for its 'a in this one call.
//!
//! The result is a graph with an edge for each "outlives". A loan is alive wherever a local that holds a variable
//! reachable from the loan's own may still be used or dropped. From '2 the graph reaches '3, and `name` is used on the
//! last line, so the loan is alive at `names.clear()`, which `loans` reports as E0502. A loan that reaches one of the
//! function's own lifetime parameters is alive in the whole body.
//!
//! These are the non-lexical lifetimes of Rust RFC 2094, but for one thing: an edge holds at every point of the body,
//! and not only from its statement on.

mod assumptions;
mod boundary;
mod indirect;
mod relate;
mod statements;
mod traits;
mod types;

pub use types::Shape;

use crate::closures::{Requirement, Summaries};
use crate::function::{Function, Point};
use index_vec::IndexVec;
use mutarium_ir::mir::{Local, Place, RETURN};
use mutarium_ir::{DefId, Mutability, Region, Ty};
use relate::Variance;
use rustc_hash::FxHashMap;

use std::rc::Rc;
use types::Environment;

pub type Variable = usize;

pub const STATIC: Variable = 0;

/// A lifetime that the caller chooses, and that so lasts through the whole body.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Universal {
    Declared(Region),
    /// What an `impl Trait` in the return type may hold.
    Hidden,
    /// In a closure's captures or signature.
    Outer,
    /// The borrow of a closure by its call.
    Call,
}

pub struct Loan<'a> {
    pub point: Point,
    pub place: &'a Place,
    pub mutability: Mutability,
    /// The local that holds a two-phase borrow. The borrow is only reserved until that local is used.
    pub reserved_in: Option<Local>,
    pub lifetime: Variable,
}

/// A lifetime that a bound on a closure introduces.
pub struct Lent {
    pub lifetime: Variable,
    /// The first variable that was made for the bound. All lower ones existed before it.
    pub first_inside: Variable,
}

/// A function or closure that takes a borrow of one lifetime, where it must take any.
pub struct TooSpecific {
    pub callable: Ty,
    /// Past the last point if the signature asks for it.
    pub point: Point,
    /// Whether it becomes a function pointer, rather than meeting a bound.
    pub is_pointer: bool,
}

/// What checking one body tells about the closures in it, or the other way round.
#[derive(Default)]
pub struct Known {
    pub summaries: Summaries,
    /// For each `async` closure, the positions of the lifetimes in its future that borrow from the closure itself.
    pub lent_by_calls: FxHashMap<DefId, Vec<usize>>,
    inheritance: indirect::Inheritance,
}

#[derive(Default)]
pub struct Regions<'a> {
    /// For each variable, those that it must outlive, and the statement that says so.
    outlives: Vec<Vec<(Variable, Point)>>,
    pub universals: FxHashMap<Variable, Universal>,
    /// What the signature lets the body assume: the first outlives the second.
    pub assumed: Vec<(Variable, Variable)>,
    pub locals: IndexVec<Local, Shape>,
    /// For each local, the variables that its destructor may use.
    pub dropped: IndexVec<Local, Vec<Variable>>,
    pub loans: Vec<Loan<'a>>,
    /// Type parameters that must outlive a variable.
    pub bounded_params: Vec<(u32, Variable, Point)>,
    /// The variables that a closure's summary speaks of.
    pub interface: Vec<Variable>,
    pub lent: Vec<Lent>,
    pub too_specific: Vec<TooSpecific>,
    /// The constraints that came from the summaries of closures.
    pub applied: Vec<(Variable, Variable, Requirement)>,
}

struct Inference<'f, 'a> {
    function: &'f Function<'a>,
    known: &'f Known,
    regions: Regions<'a>,
    /// The body's own parameters and lifetimes.
    own: Environment,
    point: Point,
    /// How many more impls may be looked into for this statement.
    fuel: u32,
    callees: Vec<indirect::Callee>,
    /// The callees that closures capture or are called with, each with its position there.
    given: Vec<(DefId, usize, indirect::CalleeId)>,
    without_lifetimes: FxHashMap<Ty, Shape>,
    variances: FxHashMap<DefId, Rc<[Variance]>>,
}

pub fn infer<'a>(function: &Function<'a>, known: &Known) -> Regions<'a> {
    read(function, known).regions
}

/// Notes where the function pointers and `dyn Fn`s come from that the body gives to its closures.
pub fn hand_down_callees(function: &Function, known: &mut Known) {
    let mut found = indirect::Inheritance::default();
    read(function, known).hand_down_callees(&mut found);
    for (closure, origins) in found {
        known.inheritance.entry(closure).or_default().extend(origins);
    }
}

fn read<'f, 'a>(function: &'f Function<'a>, known: &'f Known) -> Inference<'f, 'a> {
    let mut inference = Inference {
        function,
        known,
        given: Vec::new(),
        regions: Regions::default(),
        own: Environment::default(),
        point: Point::MAX,
        fuel: traits::FUEL,
        callees: Vec::new(),
        without_lifetimes: FxHashMap::default(),
        variances: FxHashMap::default(),
    };
    inference.universal(Universal::Declared(Region::Static));
    inference.declare_locals();
    for (point, statement) in function.statements() {
        (inference.point, inference.fuel) = (point, traits::FUEL);
        inference.statement(statement);
    }
    inference
}

impl Inference<'_, '_> {
    fn variable(&mut self) -> Variable {
        self.regions.outlives.push(Vec::new());
        self.regions.outlives.len() - 1
    }

    fn universal(&mut self, kind: Universal) -> Variable {
        let variable = self.variable();
        self.regions.universals.insert(variable, kind);
        variable
    }

    /// Takes one unit of fuel, and returns whether there was any left.
    fn spend_fuel(&mut self) -> bool {
        let has_fuel = self.fuel > 0;
        self.fuel -= u32::from(has_fuel);
        has_fuel
    }

    fn require(&mut self, longer: Variable, shorter: Variable) {
        if longer != shorter && longer != STATIC {
            self.regions.outlives[longer].push((shorter, self.point));
        }
    }
}

/// The variables that a starting variable must outlive, nearest first, with the way to each.
pub struct Reach {
    pub variables: Vec<Variable>,
    came_from: FxHashMap<Variable, (Variable, Point)>,
}

impl Reach {
    /// The variables from `end` back to the start.
    pub fn way_to(&self, end: Variable) -> impl Iterator<Item = Variable> {
        std::iter::successors(Some(end), |variable| Some(self.came_from.get(variable)?.0))
    }

    /// The statements that lead to a variable, last first.
    pub fn path_to(&self, mut end: Variable) -> Vec<Point> {
        let mut path = Vec::new();
        while let Some(&(previous, point)) = self.came_from.get(&end) {
            path.push(point);
            end = previous;
        }
        path
    }
}

impl Regions<'_> {
    pub fn variable_count(&self) -> usize {
        self.outlives.len()
    }

    /// Whether the way to `end` passes the body's result. A call that gives the result may ask for other things too.
    pub fn leads_through_result(&self, reach: &Reach, end: Variable) -> bool {
        let result = self.locals[RETURN].variables();
        reach.way_to(end).any(|variable| result.contains(&variable))
    }

    /// The first requirement of a closure that the way to `end` takes.
    pub fn applied_on(&self, reach: &Reach, end: Variable) -> Option<&Requirement> {
        let way: Vec<Variable> = reach.way_to(end).collect();
        let is_taken = |longer, shorter| way.windows(2).any(|step| step == [shorter, longer]);
        self.applied
            .iter()
            .find(|&&(longer, shorter, _)| is_taken(longer, shorter))
            .map(|(.., needed)| needed)
    }

    /// Follows the constraints from a variable as far as the universal lifetimes.
    pub fn reach(&self, start: Variable) -> Reach {
        self.reach_from(&[start])
    }

    /// `starts` must be in increasing order.
    pub fn reach_from(&self, starts: &[Variable]) -> Reach {
        let is_start = |variable| starts.binary_search(&variable).is_ok();
        let mut reach = Reach { variables: starts.to_vec(), came_from: FxHashMap::default() };
        let mut done = 0;
        while let Some(&variable) = reach.variables.get(done) {
            done += 1;
            if !is_start(variable) && self.universals.contains_key(&variable) {
                continue;
            }
            for &(next, point) in &self.outlives[variable] {
                if !is_start(next) && !reach.came_from.contains_key(&next) {
                    reach.came_from.insert(next, (variable, point));
                    reach.variables.push(next);
                }
            }
        }
        reach
    }
}
