//! Rust's syntax as text, for the printers that write something like Rust.

use mutarium_ir::hir::{LabelId, LoopSource, MatchSource};
use mutarium_ir::typed::Conversion;
use mutarium_ir::{BinaryOp, LogicalOp, Mutability, Precedence};
use std::fmt::{self, Display};

const INDENT: &str = "    ";

/// An expression. Its lines after the first are indented as if the first were not.
pub struct Code {
    text: String,
    precedence: Precedence,
    form: Form,
}

/// What decides whether an expression needs braces around it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Block,
    If,
    Other,
}

impl Display for Code {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.text)
    }
}

impl Code {
    fn new(text: String, precedence: Precedence) -> Code {
        Code { text, precedence, form: Form::Other }
    }

    /// Text that never needs parentheses.
    pub fn atom(text: impl Into<String>) -> Code {
        Code::new(text.into(), Precedence::Atom)
    }

    /// Text that needs parentheses wherever it is an operand.
    pub fn open(text: String) -> Code {
        Code::new(text, Precedence::Open)
    }

    fn operand(self, fits: impl Fn(Precedence) -> bool) -> String {
        if fits(self.precedence) { self.text } else { format!("({})", self.text) }
    }

    /// A field, an index or the arguments of a call, after this expression.
    pub fn then(self, suffix: impl Display) -> Code {
        Code::atom(format!("{}{suffix}", self.operand(|own| own == Precedence::Atom)))
    }

    pub fn call(self, args: impl IntoIterator<Item: Display>) -> Code {
        self.then(format!("({})", list(args)))
    }

    pub fn prefixed(self, prefix: &str) -> Code {
        let operand = self.operand(|own| own >= Precedence::Prefix);
        Code::new(format!("{prefix}{operand}"), Precedence::Prefix)
    }

    pub fn cast(self, target: impl Display) -> Code {
        let operand = self.operand(|own| own >= Precedence::Cast);
        Code::new(format!("{operand} as {target}"), Precedence::Cast)
    }

    fn infix(self, symbol: &str, precedence: Precedence, right: Code) -> Code {
        let left =
            self.operand(|own| own > precedence || (own == precedence && own != Precedence::Comparison));
        Code::new(format!("{left} {symbol} {}", right.operand(|own| own > precedence)), precedence)
    }

    pub fn binary(self, op: BinaryOp, right: Code) -> Code {
        self.infix(op.symbol(), op.into(), right)
    }

    pub fn logical(self, op: LogicalOp, right: Code) -> Code {
        self.infix(op.symbol(), op.into(), right)
    }

    pub fn assign(self, op: Option<BinaryOp>, value: Code) -> Code {
        Code::open(format!("{self} {}= {value}", op.map_or("", BinaryOp::symbol)))
    }

    /// `let pattern = self`, as a condition.
    pub fn matched_by(self, pattern: String) -> Code {
        let value = self.operand(|own| own > Precedence::Let);
        Code::new(format!("let {pattern} = {value}"), Precedence::Let)
    }

    pub fn block(
        label: Option<LabelId>,
        statements: impl Iterator<Item = String>,
        tail: Option<Code>,
    ) -> Code {
        let text = braced(statements.chain(tail.map(|tail| tail.text)));
        match label {
            Some(label) => Code::open(format!("{}: {text}", self::label(label))),
            None => Code { form: Form::Block, ..Code::atom(text) },
        }
    }

    /// The expression in braces, unless it is a block already.
    pub fn into_block(self) -> String {
        if self.form == Form::Block { self.text } else { braced([self.text]) }
    }

    pub fn branch(condition: Code, then: Code, otherwise: Option<Code>) -> Code {
        let otherwise = otherwise.map_or(String::new(), |otherwise| match otherwise.form == Form::If {
            true => format!(" else {otherwise}"),
            false => format!(" else {}", otherwise.into_block()),
        });
        Code { form: Form::If, ..Code::open(format!("if {condition} {}{otherwise}", then.into_block())) }
    }

    /// Each arm is a pattern, a guard and a body.
    pub fn match_on(
        self,
        arms: impl Iterator<Item = (String, Option<Code>, Code)>,
        source: MatchSource,
    ) -> Code {
        let origin = match source {
            MatchSource::Match => "",
            MatchSource::For | MatchSource::ForNext => "/* for */ ",
            MatchSource::Try => "/* ? */ ",
            MatchSource::FormatArgs => "/* format_args */ ",
        };
        let arms = arms.map(|(pattern, guard, body)| format!("{pattern}{} => {body},", after(" if ", guard)));
        Code::open(format!("match {origin}{self} {}", braced(arms)))
    }

    pub fn looped(self, label: LabelId, source: LoopSource) -> Code {
        let origin = match source {
            LoopSource::Loop => "",
            LoopSource::While => "/* while */ ",
            LoopSource::For => "/* for */ ",
        };
        Code::open(format!("{}: loop {origin}{}", self::label(label), self.into_block()))
    }

    pub fn jump(keyword: &str, target: Option<LabelId>, value: Option<Code>) -> Code {
        Code::open(format!("{keyword}{}{}", after(" ", target.map(label)), after(" ", value)))
    }
}

fn label(label: LabelId) -> String {
    format!("'l{}", label.index())
}

pub fn let_statement(declared: String, value: Option<Code>, otherwise: Option<Code>) -> String {
    format!("let {declared}{}{};", after(" = ", value), after(" else ", otherwise.map(Code::into_block)))
}

/// The part with what leads up to it, or nothing.
pub fn after(lead: &str, part: Option<impl Display>) -> String {
    part.map_or(String::new(), |part| format!("{lead}{part}"))
}

pub fn joined(items: impl IntoIterator<Item: Display>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

pub fn list(items: impl IntoIterator<Item: Display>) -> String {
    joined(items, ", ")
}

/// `<A, B>` with what leads up to it, or nothing for no items.
pub fn angled(lead: &str, items: impl IntoIterator<Item: Display>) -> String {
    match list(items) {
        items if items.is_empty() => items,
        items => format!("{lead}<{items}>"),
    }
}

pub fn tuple(items: impl IntoIterator<Item: Display>) -> String {
    let items: Vec<_> = items.into_iter().collect();
    let comma = if items.len() == 1 { "," } else { "" };
    format!("({}{comma})", list(items))
}

pub fn array(items: impl IntoIterator<Item: Display>) -> String {
    format!("[{}]", list(items))
}

/// `Path { name: value, ..rest }`
pub fn record(
    path: &str,
    fields: impl Iterator<Item = (impl Display, impl Display)>,
    rest: Option<String>,
) -> String {
    let fields = fields.map(|(name, value)| format!("{name}: {value}"));
    match list(fields.chain(rest.map(|rest| format!("..{rest}")))) {
        fields if fields.is_empty() => format!("{path} {{}}"),
        fields => format!("{path} {{ {fields} }}"),
    }
}

/// The items between braces, each on lines of its own.
pub fn braced(items: impl IntoIterator<Item = String>) -> String {
    let indent = |line: &str| if line.is_empty() { "\n".into() } else { format!("{INDENT}{line}\n") };
    let lines: String =
        items.into_iter().map(|item| item.split('\n').map(indent).collect::<String>()).collect();
    if lines.is_empty() { "{}".into() } else { format!("{{\n{lines}}}") }
}

/// The word `mut` with a space after it, or nothing.
pub fn mutable(mutability: Mutability) -> &'static str {
    match mutability {
        Mutability::Shared => "",
        Mutability::Mutable => "mut ",
    }
}

pub fn borrow(mutability: Mutability, is_two_phase: bool) -> &'static str {
    match (mutability, is_two_phase) {
        (Mutability::Shared, _) => "&",
        (Mutability::Mutable, false) => "&mut ",
        (Mutability::Mutable, true) => "&two_phase mut ",
    }
}

pub fn raw_borrow(mutability: Mutability) -> &'static str {
    match mutability {
        Mutability::Shared => "&raw const ",
        Mutability::Mutable => "&raw mut ",
    }
}

/// The target of an `as`, with the kind of conversion.
pub fn converted(target: &str, conversion: Conversion) -> String {
    let kind = match conversion {
        Conversion::Identity => "identity",
        Conversion::Numeric => "numeric",
        Conversion::Discriminant => "discriminant",
        Conversion::Pointer => "pointer",
        Conversion::Unsize => "unsize",
        Conversion::FnPointer => "fn pointer",
    };
    format!("{target} ({kind})")
}

pub fn binding(name: &str, is_mutable: bool, by_ref: Option<Mutability>, inner: Option<String>) -> String {
    let mode = by_ref.map_or(String::new(), |mutability| format!("ref {}", mutable(mutability)));
    format!("{}{mode}{name}{}", if is_mutable { "mut " } else { "" }, after(" @ ", inner))
}

pub fn range(start: Option<Code>, end: Option<Code>, inclusive: bool) -> String {
    format!("{}{}{}", after("", start), if inclusive { "..=" } else { ".." }, after("", end))
}

/// `rest` is the pattern that the elements between the others are matched by.
pub fn slice(prefix: Vec<String>, rest: Option<String>, suffix: Vec<String>) -> String {
    let rest = rest.map(|rest| if rest == "_" { "..".into() } else { format!("{rest} @ ..") });
    array(prefix.into_iter().chain(rest).chain(suffix))
}

pub fn alternatives(patterns: Vec<String>) -> String {
    format!("({})", patterns.join(" | "))
}

/// Stands where an error has been reported.
pub const ERROR: &str = "{error}";

/// The parameters that the block of an `async` function or closure takes over: `(name = value, …)`.
pub fn moved_in(bindings: impl Iterator<Item = (String, Code)>) -> String {
    let bindings = list(bindings.map(|(pattern, value)| format!("{pattern} = {value}")));
    if bindings.is_empty() { bindings } else { format!("({bindings})") }
}
