//! The mutation operators, and the sets of them that a user can choose.

use std::fmt;
use std::str::FromStr;

macro_rules! operators {
    ($($variant:ident $name:literal: $explanation:literal, $before:literal => $after:literal;)*) => {
        /// A kind of change. Where two operators make the same mutant, the mutant is listed under the earlier
        /// operator.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Operator { $($variant,)* }

        impl Operator {
            pub const ALL: &[Operator] = &[$(Operator::$variant,)*];

            pub fn name(self) -> &'static str {
                match self { $(Operator::$variant => $name,)* }
            }

            pub fn explanation(self) -> &'static str {
                match self { $(Operator::$variant => $explanation,)* }
            }

            /// Some Rust, and one of its mutants.
            pub fn example(self) -> (&'static str, &'static str) {
                match self { $(Operator::$variant => ($before, $after),)* }
            }
        }
    };
}

operators! {
    Boundary "boundary": "Moves the edge of a comparison by one value.", "a <= b" => "a < b";
    NegateCondition "negate-condition": "Turns a comparison into its opposite.", "a == b" => "a != b";
    Arithmetic "arithmetic": "Replaces an arithmetic operator by its likeliest mix-ups.", "a + b" => "a - b";
    Bitwise "bitwise": "Swaps `&` and `|`, replaces `^`, and reverses a shift.", "a & b" => "a | b";
    Logical "logical": "Swaps `&&` and `||`.", "a && b" => "a || b";
    Increment "increment": "Makes a counter step the other way.", "a += 1" => "a -= 1";
    Assignment "assignment": "Replaces the operator of a compound assignment.", "a *= b" => "a /= b";
    RemoveMinus "remove-minus": "Removes a unary minus.", "-a" => "a";
    RemoveNot "remove-not": "Removes a `!`.", "!a" => "a";
    ReturnValue "return-value": "Replaces what a function returns by a plain value of its type.",
        "return a" => "return 0";
    RemoveCall "remove-call": "Skips a call that is a statement of its own.",
        "log(a);" => "if false { log(a); }";
    Relational "relational": "Replaces a comparison by each of the remaining ones.", "a <= b" => "a == b";
    ArithmeticAll "arithmetic-all": "Replaces an arithmetic operator by each of the remaining ones.",
        "a + b" => "a % b";
    BitwiseAll "bitwise-all": "Replaces a bitwise operator by each of the remaining ones.", "a & b" => "a ^ b";
    ForceCondition "force-condition": "Makes the condition of an `if` true or false, and of a `while` false.",
        "if a < b" => "if true";
    Boolean "boolean": "Swaps `true` and `false`.", "true" => "false";
    Integer "integer": "Moves an integer up and down by one, and makes it zero.", "10" => "11";
    Float "float": "Makes a float larger by one, and zero.", "2.5" => "3.5";
    String "string": "Empties a string, or fills an empty one.", "\"hello\"" => "\"\"";
    RemoveStatement "remove-statement": "Skips an assignment, a loop or another statement.",
        "a = b;" => "if false { a = b; }";
    SwapStatements "swap-statements": "Swaps two neighbouring statements that use the same variable.",
        "a += 1; b *= a;" => "b *= a; a += 1;";
    RemoveArm "remove-arm": "Disables a match arm, so that a catch-all below takes its values.",
        "0 => a," => "0 if false => a,";
    MatchGuard "match-guard": "Makes the guard of a match arm true or false.", "_ if a < b" => "_ if true";
    Range "range": "Swaps `..` and `..=`.", "a..b" => "a..=b";
    LoopControl "loop-control": "Swaps `break` and `continue`.", "break" => "continue";
    Method "method": "Replaces a method of the library by its counterpart.", "a.min(b)" => "a.max(b)";
    Panic "panic": "Panics in place of returning. Any test that gets there catches it, so it is only for code with no other mutant.",
        "return a" => "return panic!()";
}

/// A choice of operators. It parses from preset and operator names with commas between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OperatorSet(u32);

/// A name that is neither an operator nor a preset.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownOperator(pub String);

impl OperatorSet {
    pub const NONE: OperatorSet = OperatorSet(0);
    pub const ALL: OperatorSet =
        OperatorSet(OperatorSet::of(Operator::ALL).0 & !OperatorSet::of(&[Operator::Panic]).0);
    pub const DEFAULT: OperatorSet = OperatorSet::of(&[
        Operator::Boundary,
        Operator::NegateCondition,
        Operator::Arithmetic,
        Operator::Bitwise,
        Operator::Logical,
        Operator::Assignment,
        Operator::RemoveMinus,
        Operator::RemoveNot,
        Operator::ReturnValue,
        Operator::RemoveCall,
    ]);
    pub const PIT: OperatorSet = OperatorSet::of(&[
        Operator::Boundary,
        Operator::NegateCondition,
        Operator::Arithmetic,
        Operator::Bitwise,
        Operator::Increment,
        Operator::Assignment,
        Operator::RemoveMinus,
        Operator::ReturnValue,
        Operator::RemoveCall,
    ]);

    /// Each preset's name, explanation and operators.
    pub const PRESETS: [(&str, &str, OperatorSet); 3] = [
        ("default", "The likeliest mistakes, with few duplicate or equivalent mutants.", Self::DEFAULT),
        ("all", "Every operator but `panic`, which would flatter a score.", Self::ALL),
        ("pit", "The counterparts of the operators that PIT uses unless configured.", Self::PIT),
    ];

    pub const fn of(operators: &[Operator]) -> OperatorSet {
        match operators {
            [] => OperatorSet::NONE,
            [first, rest @ ..] => OperatorSet(1 << *first as u32 | OperatorSet::of(rest).0),
        }
    }

    pub fn contains(self, operator: Operator) -> bool {
        self.0 >> operator as u32 & 1 == 1
    }

    pub fn is_empty(self) -> bool {
        self == OperatorSet::NONE
    }

    pub fn iter(self) -> impl Iterator<Item = Operator> {
        Operator::ALL.iter().copied().filter(move |&operator| self.contains(operator))
    }
}

impl Default for OperatorSet {
    fn default() -> OperatorSet {
        OperatorSet::DEFAULT
    }
}

impl FromStr for OperatorSet {
    type Err = UnknownOperator;

    fn from_str(names: &str) -> Result<OperatorSet, UnknownOperator> {
        names.split(',').map(str::trim).try_fold(OperatorSet::NONE, |chosen, name| {
            let presets = OperatorSet::PRESETS.map(|(name, _, set)| (name, set));
            let singles = Operator::ALL.iter().map(|&single| (single.name(), OperatorSet::of(&[single])));
            let found = presets.into_iter().chain(singles).find(|&(known, _)| known == name);
            found.map(|(_, set)| OperatorSet(chosen.0 | set.0)).ok_or_else(|| UnknownOperator(name.into()))
        })
    }
}

impl fmt::Display for UnknownOperator {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let presets = OperatorSet::PRESETS.map(|(name, ..)| name).join(", ");
        let operators = Operator::ALL.iter().map(|operator| operator.name()).collect::<Vec<_>>().join(", ");
        write!(
            formatter,
            "unknown operator `{}`: the presets are {presets}; the operators {operators}",
            self.0
        )
    }
}

impl std::error::Error for UnknownOperator {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn presets_and_operators_mix_in_a_list() {
        let set: OperatorSet = "pit, range".parse().unwrap();
        assert!(set.contains(Operator::Range) && set.contains(Operator::Boundary));
        assert!(!set.contains(Operator::Logical));
        assert_eq!("all,panic".parse::<OperatorSet>().unwrap().iter().count(), Operator::ALL.len());
    }

    #[test]
    fn an_unknown_name_is_reported() {
        assert_eq!("boundary,bondary".parse::<OperatorSet>(), Err(UnknownOperator("bondary".into())));
        assert_eq!("".parse::<OperatorSet>(), Err(UnknownOperator(String::new())));
    }
}
