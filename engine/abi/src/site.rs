//! The site table: what can be mutated in a snippet, and what is counted for coverage.
//!
//! Ranges are byte offsets into the snippet's sources. The compiler's `SiteId`, `GuardId` and `CounterId` are
//! indices into [`SiteTable::sites`], [`SiteTable::mutants`] and [`SiteTable::counters`].

use crate::BinaryOp;
use crate::operator::Operator;
use std::ops::Range;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SiteTable {
    pub sites: Vec<Site>,
    /// In source order.
    pub mutants: Vec<Mutant>,
    pub counters: Vec<Counter>,
    /// The functions, constants and statics outside the tests.
    pub functions: Vec<Function>,
}

/// One written place, however many generic copies and macro expansions it has.
#[derive(Clone, Debug, PartialEq)]
pub struct Site {
    /// The whole expression or statement.
    pub range: Range<u32>,
    pub kind: SiteKind,
    /// The function that holds the site. `None` for a site in a macro that only tests expand.
    pub function: Option<u32>,
    pub mutants: Range<u32>,
    /// The site lies in a constant, a static or a `const fn`. If the snippet's constants cannot be evaluated with one
    /// of the site's mutants, rustc would refuse that mutant, so the mutant must be left out.
    pub is_constant: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum SiteKind {
    Return,
    Statement,
    /// Two neighbouring statements.
    Statements,
    Arm,
    Condition,
    Binary,
    Unary,
    Literal,
    Range,
    Jump,
    Method,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Mutant {
    pub site: u32,
    pub operator: Operator,
    pub range: Range<u32>,
    /// Written over `range`, this gives the mutant as Rust.
    pub replacement: String,
    /// Such as "replace `<=` with `<`".
    pub description: String,
    pub switch: Switch,
    /// Why the mutant is not to be run. If it behaves as the original, the reason starts with `equivalent`.
    pub ignored: Option<String>,
}

/// How a mutant is switched on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Switch {
    /// The site's instructions become those of this operator, on the same operands.
    Instruction(BinaryOp),
    /// The site's instructions are left out, so that the one operand is the result.
    Omit,
    /// The guard with the mutant's own index becomes true. The site's first guard is evaluated first.
    Guard,
}

/// A stretch of code that runs as a whole or not at all, panics aside.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Counter {
    /// An offset on each line that the counter covers. A line is covered if any of its counters is reached.
    pub lines: Vec<u32>,
    /// If this stretch is one outcome of a branch, the offset at which that branch is decided.
    pub branch: Option<u32>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Function {
    /// The function's path in the snippet, such as `shapes::Circle::area`.
    pub name: String,
    pub range: Range<u32>,
    /// McCabe's cyclomatic complexity, closures included. `None` for a constant or a static.
    pub complexity: Option<u32>,
    /// The position in the plan of a crate that holds the function and is built with its tests.
    pub test_build: Option<usize>,
}

impl SiteTable {
    /// The module keeps one byte for each site and then one for each counter, and sets a byte when a test gets there.
    pub fn mark_count(&self) -> usize {
        self.sites.len() + self.counters.len()
    }

    pub fn counter_mark(&self, counter: u32) -> u32 {
        self.sites.len() as u32 + counter
    }
}
