//! Finds the first and last tokens of a piece of syntax. syn's `Spanned` would print the whole syntax to find them.

use crate::tokens::Handle;
use syn::{Pat, PathArguments, ReturnType, Type, TypeParamBound};

pub type Ends = (Handle, Handle);

fn only(handle: Handle) -> Ends {
    (handle, handle)
}

pub fn of_path(qself: Option<&syn::QSelf>, path: &syn::Path) -> Ends {
    let first_segment = path.segments.first().map_or(Handle::call_site(), |segment| segment.ident.span());
    let first = path.leading_colon.as_ref().map_or(first_segment, |colons| colons.spans[0]);
    (qself.map_or(first, |qself| qself.lt_token.span), path.segments.last().map_or(first, segment_end))
}

pub fn segment_end(segment: &syn::PathSegment) -> Handle {
    match &segment.arguments {
        PathArguments::None => segment.ident.span(),
        PathArguments::AngleBracketed(arguments) => arguments.gt_token.span,
        PathArguments::Parenthesized(sugar) => output_end(&sugar.output, sugar.paren_token.span.join()),
    }
}

fn output_end(output: &ReturnType, parentheses: Handle) -> Handle {
    match output {
        ReturnType::Default => parentheses,
        ReturnType::Type(_, ty) => of_type(ty).1,
    }
}

pub fn of_macro(call: &syn::Macro) -> Ends {
    (of_path(None, &call.path).0, call.delimiter.span().join())
}

fn of_bound(bound: &TypeParamBound) -> Ends {
    match bound {
        TypeParamBound::Trait(bound) => of_path(None, &bound.path),
        TypeParamBound::Lifetime(lifetime) => (lifetime.apostrophe, lifetime.ident.span()),
        TypeParamBound::PreciseCapture(capture) => (capture.use_token.span, capture.gt_token.span),
        TypeParamBound::Verbatim(stream) => of_stream(stream),
        _ => only(Handle::call_site()),
    }
}

pub fn of_stream(stream: &proc_macro2::TokenStream) -> Ends {
    let mut handles = stream.clone().into_iter().map(|tree| tree.span());
    let first = handles.next().unwrap_or(Handle::call_site());
    (first, handles.last().unwrap_or(first))
}

pub fn of_type(ty: &Type) -> Ends {
    let with_bounds = |keyword: Option<Handle>, bounds: &syn::punctuated::Punctuated<_, _>| {
        let first = keyword.or(bounds.first().map(|bound| of_bound(bound).0)).unwrap_or(Handle::call_site());
        (first, bounds.last().map_or(first, |bound| of_bound(bound).1))
    };
    match ty {
        Type::Array(array) => only(array.bracket_token.span.join()),
        Type::FnPtr(function) => {
            (function.fn_token.span, output_end(&function.output, function.paren_token.span.join()))
        }
        Type::Group(group) => only(group.group_token.span),
        Type::ImplTrait(opaque) => with_bounds(Some(opaque.impl_token.span), &opaque.bounds),
        Type::Infer(infer) => only(infer.underscore_token.span),
        Type::Macro(call) => of_macro(&call.mac),
        Type::Never(never) => only(never.bang_token.span),
        Type::Paren(inner) => only(inner.paren_token.span.join()),
        Type::Path(path) => of_path(path.qself.as_ref(), &path.path),
        Type::Ptr(pointer) => (pointer.star_token.span, of_type(&pointer.elem).1),
        Type::Reference(reference) => (reference.and_token.span, of_type(&reference.elem).1),
        Type::Slice(slice) => only(slice.bracket_token.span.join()),
        Type::TraitObject(object) => {
            with_bounds(object.dyn_token.as_ref().map(|token| token.span), &object.bounds)
        }
        Type::Tuple(tuple) => only(tuple.paren_token.span.join()),
        Type::Verbatim(stream) => of_stream(stream),
        _ => only(Handle::call_site()),
    }
}

pub fn range_operator(limits: &syn::RangeLimits) -> &[Handle] {
    match limits {
        syn::RangeLimits::HalfOpen(dots) => &dots.spans,
        syn::RangeLimits::Closed(dots) => &dots.spans,
    }
}

fn of_range_end(end: &syn::Expr) -> Ends {
    match end {
        syn::Expr::Lit(literal) => only(literal.lit.span()),
        syn::Expr::Path(path) => of_path(path.qself.as_ref(), &path.path),
        _ => only(Handle::call_site()),
    }
}

pub fn of_pattern(pattern: &Pat) -> Ends {
    match pattern {
        Pat::Const(block) => (block.const_token.span, block.block.brace_token.span.join()),
        Pat::Guard(guarded) => of_pattern(&guarded.pat),
        Pat::Ident(binding) => {
            let keyword = binding.by_ref.as_ref().map(|token| token.span);
            let keyword = keyword.or(binding.mutability.as_ref().map(|token| token.span));
            let name = binding.ident.span();
            (keyword.unwrap_or(name), binding.subpat.as_ref().map_or(name, |(_, inner)| of_pattern(inner).1))
        }
        Pat::Lit(literal) => only(literal.lit.span()),
        Pat::Macro(call) => of_macro(&call.mac),
        Pat::Or(alternatives) => match (alternatives.cases.first(), alternatives.cases.last()) {
            (Some(only), _) if alternatives.cases.len() == 1 => of_pattern(only),
            (Some(first), Some(last)) => (of_pattern(first).0, of_pattern(last).1),
            _ => only(Handle::call_site()),
        },
        Pat::Paren(inner) => only(inner.paren_token.span.join()),
        Pat::Path(path) => of_path(path.qself.as_ref(), &path.path),
        Pat::Range(range) => {
            let operator = range_operator(&range.limits);
            let first = range.start.as_ref().map_or(operator[0], |start| of_range_end(start).0);
            (first, range.end.as_ref().map_or(operator[operator.len() - 1], |end| of_range_end(end).1))
        }
        Pat::Reference(reference) => (reference.and_token.span, of_pattern(&reference.pat).1),
        Pat::Rest(rest) => rest.dot2_token.spans.into(),
        Pat::Slice(slice) => only(slice.bracket_token.span.join()),
        Pat::Struct(fields) => {
            (of_path(fields.qself.as_ref(), &fields.path).0, fields.brace_token.span.join())
        }
        Pat::Tuple(tuple) => only(tuple.paren_token.span.join()),
        Pat::TupleStruct(fields) => {
            (of_path(fields.qself.as_ref(), &fields.path).0, fields.paren_token.span.join())
        }
        Pat::Type(typed) => of_pattern(&typed.pat),
        Pat::Verbatim(stream) => of_stream(stream),
        Pat::Wild(wild) => only(wild.underscore_token.span),
        _ => only(Handle::call_site()),
    }
}

/// The attributes of an expression. syn puts the attributes of a statement on its leftmost operand, so those count
/// too.
pub fn attributes_of(mut expr: &syn::Expr) -> &[syn::Attribute] {
    use syn::Expr;
    macro_rules! attributes {
        ($($kind:ident)*) => {
            loop {
                expr = match expr {
                    Expr::Assign(assignment) => &assignment.left,
                    Expr::Binary(binary) => &binary.left,
                    Expr::Cast(cast) => &cast.expr,
                    $(Expr::$kind(inner) => return &inner.attrs,)*
                    _ => return &[],
                }
            }
        };
    }
    attributes!(Array Block Break Call Closure Const Continue Field ForLoop Group If Index Lit Loop Macro Match
        MethodCall Paren Path Reference Repeat Return Struct Try Tuple Unary Unsafe While)
}
