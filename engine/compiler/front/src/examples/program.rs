//! What rustdoc makes of an example's code: a program as it stands, or statements inside a `main`.

use crate::Front;
use crate::syntax::many;
use crate::tokens::Mark;
use mutarium_ir::Span;
use syn::parse::discouraged::Speculative;
use syn::parse::{Parse, ParseStream};
use syn::{Expr, Item, Stmt};

const MAIN: &str = "fn main() {}";
/// For an example that ends with `Ok(())`, and may use `?`.
const FALLIBLE_MAIN: &str =
    "fn main() { fn example() -> ::core::result::Result<(), impl ::core::fmt::Debug> {} example().unwrap() }";

/// The attributes at the top of an example, and its statements.
pub type Contents = (Vec<syn::Attribute>, Vec<Stmt>);

pub fn contents(input: ParseStream) -> syn::Result<Contents> {
    Ok((input.call(syn::Attribute::parse_inner)?, input.call(syn::Block::parse_within)?))
}

/// A reader adds tests at the end of a block, even after a last expression without a semicolon, such as `Ok(())`.
pub fn contents_and_added_tests(input: ParseStream) -> syn::Result<Contents> {
    let whole = input.fork();
    let plain = contents(&whole).inspect(|_| input.advance_to(&whole));
    plain.or_else(|error| contents_around_tail(input).map_err(|_| error))
}

fn contents_around_tail(input: ParseStream) -> syn::Result<Contents> {
    let (attributes, mut statements) = (input.call(syn::Attribute::parse_inner)?, Vec::new());
    while let ahead = input.fork()
        && let Ok(statement) = ahead.parse()
    {
        input.advance_to(&ahead);
        statements.push(statement);
    }
    let tail = input.parse()?;
    if matches!(tail, Expr::Let(_)) || !input.peek(syn::Token![#]) {
        return Err(input.error("expected `;`"));
    }
    statements.push(Stmt::Expr(tail, None));
    statements.extend(many(input)?.into_iter().map(Stmt::Item));
    Ok((attributes, statements))
}

/// Whether the expression ends in `(())`, which is all that rustdoc looks at.
fn gives_unit_result(expr: &Expr) -> bool {
    match expr {
        Expr::Call(syn::ExprCall { args, .. }) | Expr::MethodCall(syn::ExprMethodCall { args, .. }) => {
            args.len() == 1 && matches!(&args[0], Expr::Tuple(tuple) if tuple.elems.is_empty())
        }
        Expr::Return(syn::ExprReturn { expr: Some(value), .. }) => gives_unit_result(value),
        _ => false,
    }
}

/// Whether the statements are a whole program, which needs no `main` around it.
pub fn is_program(statements: &[Stmt]) -> bool {
    let is_main = |statement: &Stmt| matches!(statement, Stmt::Item(Item::Fn(it)) if it.sig.ident == "main");
    let is_item = |statement: &Stmt| match statement {
        Stmt::Item(_) | Stmt::Macro(_) => true,
        Stmt::Expr(Expr::Verbatim(nothing), _) => nothing.is_empty(),
        Stmt::Expr(..) | Stmt::Local(_) => false,
    };
    statements.iter().any(is_main) && statements.iter().all(is_item)
}

pub fn as_item(statement: Stmt) -> Option<Item> {
    match statement {
        Stmt::Item(item) => Some(item),
        Stmt::Macro(syn::StmtMacro { attrs, mac, semi_token }) => {
            Some(Item::Macro(syn::ItemMacro { attrs, ident: None, mac, semi_token }))
        }
        Stmt::Expr(..) | Stmt::Local(_) => None,
    }
}

/// Where the statements go in the result of [`Front::empty_main`].
pub fn gap_in(main: &mut syn::ItemFn) -> &mut syn::Block {
    if main.block.stmts.is_empty() {
        return &mut main.block;
    }
    match &mut main.block.stmts[0] {
        Stmt::Item(Item::Fn(inner)) => &mut inner.block,
        _ => unreachable!("the fallible `main` starts with a function"),
    }
}

impl Front<'_> {
    /// The `main` to put around these statements.
    pub(crate) fn empty_main(&mut self, statements: &[Stmt], span: Span) -> Option<syn::ItemFn> {
        let last = statements.iter().rfind(|statement| !matches!(statement, Stmt::Item(_)));
        let is_fallible = matches!(last, Some(Stmt::Expr(tail, None)) if gives_unit_result(tail));
        let text = if is_fallible { FALLIBLE_MAIN } else { MAIN };
        let trees = self.tokens.lex(text, Mark::default(), &|_| span.generated()).ok()?;
        self.parse_owned(trees, span, syn::ItemFn::parse)
    }
}
