//! The crates after macro expansion, name resolution and desugaring.
//!
//! `for`, `while`, `?`, ranges, destructuring assignment and format strings are gone. What could not be
//! resolved has been reported, and is an `Error` node that later stages pass over in silence.

use crate::{
    BinaryOp, CrateId, DefId, Diagnostic, FloatTy, FnHeader, IntTy, LogicalOp, Mutability, Name, Region,
    Span, UnaryOp,
};
use index_vec::{IndexVec, define_index_type};
use rustc_hash::FxHashMap;
use std::rc::Rc;

define_index_type! { pub struct ExprId = u32; }
define_index_type! { pub struct PatternId = u32; }
define_index_type! { pub struct LocalId = u32; }
define_index_type! {
    /// A loop or a labelled block, numbered within its body.
    pub struct LabelId = u32;
}

#[derive(Debug, Default)]
pub struct Crates {
    /// An entry for each definition except modules, macros and closures.
    pub items: FxHashMap<DefId, Item>,
    /// The bodies of functions, constants, statics and anonymous constants.
    pub bodies: FxHashMap<DefId, Body>,
    pub tests: Vec<Test>,
    /// The examples that are among the tests.
    pub examples: Vec<Example>,
    /// For each module and block module, the traits whose methods can be called there, prelude included.
    pub traits_in_scope: FxHashMap<DefId, Rc<[DefId]>>,
    /// What could have been items or tests, had it been read.
    pub omissions: Vec<Omission>,
    /// Items that are `#[test]` or under `cfg(test)`, doc tests, and the files that no mutated crate has.
    pub test_code: Vec<Span>,
    /// Items marked `#[mutants::skip]`.
    pub skipped_code: Vec<Span>,
    /// Code under `#[allow]`, `#[warn]` or `#[expect]`, with each lint that is then no error there.
    pub allowed_lints: Vec<(Span, Name)>,
    /// The crates that a snippet names and does not have.
    pub missing_crates: Vec<Name>,
    /// For each module, the place before its first item, where a `use` can go.
    pub module_starts: FxHashMap<DefId, Span>,
    /// Whether there is a `#![recursion_limit]`.
    pub sets_recursion_limit: bool,
    /// The `macro_rules!` definitions and the calls of those macros, each from its name to its last bracket.
    pub macro_definitions: Vec<Span>,
    pub macro_calls: Vec<Span>,
    /// What a crate of procedural macros offers, in the order of its functions.
    pub procedural_macros: Vec<(Name, crate::procedural::MacroKind)>,
}

impl Crates {
    pub fn allows(&self, lint: &str, span: Span) -> bool {
        self.allowed_lints.iter().any(|(code, allowed)| allowed == lint && code.contains(span))
    }
}

/// A crate, a module, a macro call or a function with an unknown attribute, which is left out unseen.
#[derive(Debug)]
pub struct Omission {
    pub name: String,
    pub span: Span,
    /// The crate that it is missing from.
    pub krate: CrateId,
    pub cause: Diagnostic,
    /// It is a dependency, which matters only through the code that needs it.
    pub is_dependency: bool,
}

#[derive(Clone, Debug)]
pub struct Test {
    pub function: DefId,
    /// The whole function without its attributes, or the example.
    pub span: Span,
    /// As rustc's test runner prints it.
    pub name: String,
    pub ignored: bool,
    pub should_panic: bool,
    pub expected_panic: Option<String>,
}

/// A doc test, as its reader meets it.
#[derive(Debug)]
pub struct Example {
    /// The crate that it has become.
    pub krate: CrateId,
    /// What it documents.
    pub item: DefId,
    /// Its lines, of which `# ` hides some.
    pub block: String,
    /// It has a `#[test]` or a `cfg(test)`, which rustdoc leaves out.
    pub has_test_code: bool,
}

#[derive(Debug)]
pub struct Item {
    pub kind: ItemKind,
    /// One for each of the definition's own generic parameters.
    pub params: Vec<GenericParam>,
    /// Bounds on parameters, where-clauses and supertraits (as bounds on `Self`) alike.
    pub predicates: Vec<Predicate>,
    /// `'a: 'b`
    pub outlives: Vec<(Region, Region)>,
    /// The whole item without its attributes.
    pub span: Span,
}

#[derive(Debug, Default)]
pub struct GenericParam {
    pub default: Option<Type>,
    pub const_type: Option<Type>,
    pub span: Span,
}

#[derive(Debug)]
pub struct Predicate {
    pub subject: Type,
    pub bounds: Vec<Bound>,
}

#[derive(Debug)]
pub enum ItemKind {
    Adt,
    Variant {
        fields: Vec<Type>,
    },
    Trait,
    Impl {
        trait_path: Option<Path>,
        self_type: Type,
    },
    /// A type alias, the type of a constant or static, or an associated type in an impl.
    Type(Type),
    /// An associated type in a trait, or an opaque type. `captures` lists `use<…>`'s lifetimes.
    Bounded {
        bounds: Vec<Bound>,
        captures: Option<Vec<Region>>,
    },
    /// `self` is the first input, with its type written out. A function without a return type has the output `()`.
    Function {
        inputs: Vec<Type>,
        output: Type,
    },
    AnonConst,
}

#[derive(Clone, Debug)]
pub enum Bound {
    Trait(Path),
    MaybeSized,
    Lifetime(Region),
}

#[derive(Clone, Debug)]
pub struct Type {
    pub kind: TypeKind,
    pub span: Span,
}

/// An elided lifetime is [`Region::Erased`] here.
#[derive(Clone, Debug)]
pub enum TypeKind {
    Path(Path),
    Ref(Region, Mutability, Box<Type>),
    Ptr(Mutability, Box<Type>),
    Tuple(Vec<Type>),
    Slice(Box<Type>),
    Array(Box<Type>, Box<Type>),
    FnPtr {
        header: FnHeader,
        inputs: Vec<Type>,
        output: Box<Type>,
    },
    Dyn(Vec<Bound>),
    Opaque(DefId),
    Never,
    Infer,
    /// A const argument or array length that is an unsigned integer, `bool` or `char` literal.
    ConstLiteral(Literal),
    /// Any other const argument, except a lone const parameter or constant, which is a `Path`.
    AnonConst(DefId),
    Error,
}

/// A path, resolved as far as names alone allow.
///
/// - `a::b::Item::<T>` is `Def(Item)` with `args`.
/// - `Vec::<T>::new`, `T::Item`, `Self::Variant` and `Alias::Variant` are a `Relative` to the type before.
/// - `Trait::<A>::item`, `<T as Trait<A>>::item` and `Enum::<T>::Variant` are `Def(item)` with `parent_args`.
#[derive(Clone, Debug)]
pub struct Path {
    pub resolution: Resolution,
    /// The arguments of the last segment.
    pub args: GenericArgs,
    /// The arguments of the trait or enum before the last segment.
    pub parent_args: GenericArgs,
    /// The `T` of `<T as Trait>::item`.
    pub self_type: Option<Box<Type>>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum Resolution {
    /// A struct is its `Adt` in the type namespace and its `Variant` in the value namespace.
    Def(DefId),
    Local(LocalId),
    /// A type or const parameter by number, `Self` in a trait included.
    Param(u32),
    /// `Self` in this impl or ADT, as a type or as a constructor.
    SelfType(DefId),
    Primitive(Primitive),
    /// `scope` is the innermost module or block module.
    Relative {
        base: Box<Type>,
        name: Name,
        name_span: Span,
        scope: DefId,
    },
    Error,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Primitive {
    Bool,
    Char,
    Str,
    Int(IntTy),
    Float(FloatTy),
}

/// `Fn(A, B) -> C` is written out as `Fn<(A, B), Output = C>`, with `is_sugar` set.
#[derive(Clone, Debug, Default)]
pub struct GenericArgs {
    pub lifetimes: Box<[Region]>,
    /// Type and const arguments.
    pub types: Box<[Type]>,
    pub bindings: Box<[AssocBinding]>,
    pub is_sugar: bool,
    /// In `<Type>::name` and `<Type as Trait>::name`, omitted arguments take their defaults and are not inferred.
    pub is_complete: bool,
}

#[derive(Clone, Debug)]
pub struct AssocBinding {
    pub name: Name,
    /// `Name<Arguments>`, without its lifetimes.
    pub args: GenericArgs,
    /// `Name = Type`
    pub ty: Option<Type>,
    /// `Name: Bounds`
    pub bounds: Vec<Bound>,
    pub span: Span,
}

/// Closures live in the body that holds them, and share its locals.
#[derive(Debug)]
pub struct Body {
    pub params: Vec<PatternId>,
    pub value: ExprId,
    pub exprs: IndexVec<ExprId, Expr>,
    pub patterns: IndexVec<PatternId, Pattern>,
    pub locals: IndexVec<LocalId, Local>,
}

/// The alternatives of an or-pattern bind the same local.
#[derive(Clone, Debug)]
pub struct Local {
    pub name: Name,
    pub is_mutable: bool,
    pub span: Span,
}

#[derive(Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
    /// The text that stands for the expression among its neighbours, where that is not `span`: with its
    /// parentheses, the `$fragment` that it was substituted for, or the macro call that it came from.
    pub outer: Option<Span>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Literal {
    Bool(bool),
    Char(char),
    /// A byte literal has the suffix `u8`.
    Int(u128, Option<IntTy>),
    /// The digits, since `f32` must be rounded from them and not from an `f64`.
    Float(Name, Option<FloatTy>),
    Str(Rc<str>),
    ByteStr(Rc<[u8]>),
    /// With the final zero.
    CStr(Rc<[u8]>),
}

#[derive(Debug)]
pub enum ExprKind {
    Literal(Literal),
    Path(Box<Path>),
    Tuple(Vec<ExprId>),
    Array(Vec<ExprId>),
    Repeat {
        value: ExprId,
        count: Box<Type>,
    },
    Struct {
        path: Box<Path>,
        fields: Vec<NamedField<ExprId>>,
        base: Option<ExprId>,
    },
    Field {
        base: ExprId,
        name: Name,
        name_span: Span,
    },
    Index {
        base: ExprId,
        index: ExprId,
        brackets: Span,
    },
    Deref(ExprId),
    Borrow(Mutability, ExprId),
    /// `&raw const` and `&raw mut`.
    RawBorrow(Mutability, ExprId),
    Call {
        callee: ExprId,
        args: Vec<ExprId>,
    },
    MethodCall(Box<MethodCall>),
    Unary {
        op: UnaryOp,
        op_span: Span,
        operand: ExprId,
    },
    Binary {
        op: BinaryOp,
        op_span: Span,
        left: ExprId,
        right: ExprId,
    },
    Logical {
        op: LogicalOp,
        op_span: Span,
        left: ExprId,
        right: ExprId,
    },
    Assign {
        place: ExprId,
        value: ExprId,
    },
    AssignOp {
        op: BinaryOp,
        op_span: Span,
        place: ExprId,
        value: ExprId,
    },
    Cast(ExprId, Box<Type>),
    Closure(Box<Closure>),
    Await {
        future: ExprId,
        keyword: Span,
    },
    Block(Block),
    /// `const { … }`
    ConstBlock(ExprId),
    /// The condition may hold `Let`s, joined by `&&`.
    If {
        condition: ExprId,
        then: ExprId,
        otherwise: Option<ExprId>,
    },
    Let {
        pattern: PatternId,
        value: ExprId,
    },
    Match {
        scrutinee: ExprId,
        arms: Vec<Arm>,
        source: MatchSource,
    },
    /// `while c { b }` is `loop { if c { b } else { break } }`.
    Loop {
        label: LabelId,
        body: ExprId,
        source: LoopSource,
    },
    Break {
        target: LabelId,
        value: Option<ExprId>,
    },
    Continue {
        target: LabelId,
    },
    Return(Option<ExprId>),
    Error,
}

/// `for p in e { b }` is a `For` match on `IntoIterator::into_iter(e)` whose arm loops over a `ForNext` match.
/// Unlike that of a written match, a `For` scrutinee's temporaries end with the match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MatchSource {
    Match,
    For,
    ForNext,
    Try,
    FormatArgs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LoopSource {
    Loop,
    While,
    For,
}

#[derive(Debug)]
pub struct NamedField<T> {
    pub name: Name,
    pub name_span: Span,
    pub value: T,
}

#[derive(Debug)]
pub struct MethodCall {
    pub receiver: ExprId,
    pub name: Name,
    pub name_span: Span,
    pub generic_args: GenericArgs,
    pub args: Vec<ExprId>,
    /// The innermost module or block module.
    pub scope: DefId,
}

#[derive(Debug)]
pub struct Closure {
    pub def: DefId,
    pub flavor: ClosureFlavor,
    pub is_move: bool,
    pub params: Vec<(PatternId, Option<Type>)>,
    /// For the block of an `async` function or closure, the variable that it moves into each of its `params`.
    pub arguments: Vec<ExprId>,
    pub output: Option<Type>,
    pub body: ExprId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum ClosureFlavor {
    Plain,
    /// Its body is an `async` block, which may borrow from the closure itself.
    AsyncClosure,
    /// It captures as a closure that is called once does, but is polled and not called.
    AsyncBlock,
}

#[derive(Debug)]
pub struct Block {
    pub is_unsafe: bool,
    pub label: Option<LabelId>,
    pub statements: Vec<Statement>,
    pub tail: Option<ExprId>,
}

#[derive(Debug)]
pub struct Statement {
    pub kind: StatementKind,
    /// With the semicolon.
    pub span: Span,
}

#[derive(Debug)]
pub enum StatementKind {
    Let {
        pattern: PatternId,
        ty: Option<Box<Type>>,
        value: Option<ExprId>,
        otherwise: Option<ExprId>,
    },
    /// Without a semicolon, the expression's type must be `()`.
    Expr {
        expr: ExprId,
        has_semicolon: bool,
    },
}

#[derive(Debug)]
pub struct Arm {
    pub pattern: PatternId,
    pub guard: Option<ExprId>,
    pub body: ExprId,
    /// With the comma.
    pub span: Span,
}

#[derive(Debug)]
pub struct Pattern {
    pub kind: PatternKind,
    pub span: Span,
}

/// `rest` is the position of a `..` among the listed patterns.
#[derive(Debug)]
pub enum PatternKind {
    Wild,
    /// `by_ref` is for a written `ref` or `ref mut`; a written `mut` is on the local.
    Binding {
        local: LocalId,
        by_ref: Option<Mutability>,
        subpattern: Option<PatternId>,
    },
    /// A constant, or a unit struct or variant.
    Path(Box<Path>),
    /// A literal, perhaps negated.
    Literal(ExprId),
    /// Each end is a literal, perhaps negated, or the path of a constant.
    Range {
        start: Option<ExprId>,
        end: Option<ExprId>,
        inclusive: bool,
    },
    Tuple {
        fields: Vec<PatternId>,
        rest: Option<usize>,
    },
    TupleStruct {
        path: Box<Path>,
        fields: Vec<PatternId>,
        rest: Option<usize>,
    },
    Struct {
        path: Box<Path>,
        fields: Vec<NamedField<PatternId>>,
        has_rest: bool,
    },
    Ref(Mutability, PatternId),
    /// `rest` is `Wild` for `..`, and a binding without a subpattern for `name @ ..`.
    Slice {
        prefix: Vec<PatternId>,
        rest: Option<PatternId>,
        suffix: Vec<PatternId>,
    },
    Or(Vec<PatternId>),
    Error,
}
