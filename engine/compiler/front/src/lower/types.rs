//! Types, and the constants inside them.

use super::ImplTrait;
use crate::resolve::{Expected, Namespace};
use crate::{Front, extent};
use mutarium_ir::def::{ConstRole, GenericParam, Visibility};
use mutarium_ir::hir::{Bound, ItemKind, Literal, Predicate, Resolution, Type, TypeKind};
use mutarium_ir::{DefId, DefKind, Diagnostic, Edition, FnHeader, Mutability, Name, Region, Span};
use syn::parse::Parse;

pub fn mutability<T>(keyword: &Option<T>) -> Mutability {
    if keyword.is_some() { Mutability::Mutable } else { Mutability::Shared }
}

pub fn pointer_mutability(keyword: &syn::PointerMutability) -> Mutability {
    match keyword {
        syn::PointerMutability::Const(_) => Mutability::Shared,
        syn::PointerMutability::Mut(_) => Mutability::Mutable,
    }
}

/// The expression inside any braces and invisible groups.
fn unwrapped(expr: &syn::Expr) -> &syn::Expr {
    match expr {
        syn::Expr::Group(group) => unwrapped(&group.expr),
        syn::Expr::Paren(inner) => {
            Some(unwrapped(&inner.expr)).filter(|inner| matches!(inner, syn::Expr::Infer(_))).unwrap_or(expr)
        }
        syn::Expr::Block(syn::ExprBlock { label: None, block, .. }) => match &block.stmts[..] {
            [syn::Stmt::Expr(inner, None)] => unwrapped(inner),
            _ => expr,
        },
        _ => expr,
    }
}

impl<'a> Front<'a> {
    pub(super) fn lower_type(&mut self, ty: &'a syn::Type) -> Type {
        let span = self.tokens.between(extent::of_type(ty)).span;
        if !self.descend(|_| span) {
            return Type { kind: TypeKind::Error, span };
        }
        let lowered = match ty {
            syn::Type::Group(group) => self.lower_type(&group.elem),
            syn::Type::Paren(inner) => self.lower_type(&inner.elem),
            _ => Type { kind: self.type_kind(ty, span), span },
        };
        self.ascend();
        lowered
    }

    pub(super) fn lower_return_type(&mut self, ty: &'a syn::Type) -> Type {
        match ty {
            syn::Type::Never(never) => {
                Type { kind: TypeKind::Never, span: self.tokens.span(never.bang_token.span) }
            }
            syn::Type::Group(group) => self.lower_return_type(&group.elem),
            _ => self.lower_type(ty),
        }
    }

    pub(super) fn boxed_type(&mut self, ty: &'a syn::Type) -> Box<Type> {
        Box::new(self.lower_type(ty))
    }

    fn type_kind(&mut self, ty: &'a syn::Type, span: Span) -> TypeKind {
        match ty {
            syn::Type::Array(array) => TypeKind::Array(
                self.boxed_type(&array.elem),
                Box::new(self.lower_constant(&array.len, ConstRole::ArrayLength)),
            ),
            syn::Type::FnPtr(function) => self.function_pointer(function, span),
            syn::Type::ImplTrait(opaque) => self.impl_trait(opaque, span),
            syn::Type::Infer(_) => TypeKind::Infer,
            syn::Type::Macro(call) => {
                let expansion =
                    self.resolve_call(&call.mac).and_then(|call| self.expand(call, syn::Type::parse));
                expansion.map_or(TypeKind::Error, |ty| self.in_expansion(|front| front.lower_type(ty).kind))
            }
            syn::Type::Never(_) => {
                if !self.is_in_std() {
                    self.unstable(span, "uses of `!` other than as a return type");
                }
                TypeKind::Never
            }
            syn::Type::Path(path) if path.qself.is_none() && self.is_bare_trait(&path.path) => {
                TypeKind::Dyn(vec![Bound::Trait(self.lower_path(None, &path.path, Expected::Trait))])
            }
            syn::Type::Path(path) => {
                let path = self.lower_path(path.qself.as_ref(), &path.path, Expected::Type);
                if matches!(path.resolution, Resolution::Error) {
                    TypeKind::Error
                } else {
                    TypeKind::Path(path)
                }
            }
            syn::Type::Ptr(pointer) => {
                TypeKind::Ptr(pointer_mutability(&pointer.mutability), self.boxed_type(&pointer.elem))
            }
            syn::Type::Reference(reference) => {
                let region =
                    reference.lifetime.as_ref().map_or(Region::Erased, |lifetime| self.region(lifetime));
                TypeKind::Ref(region, mutability(&reference.mutability), self.boxed_type(&reference.elem))
            }
            syn::Type::Slice(slice) => TypeKind::Slice(self.boxed_type(&slice.elem)),
            syn::Type::TraitObject(object)
                if object.dyn_token.is_none() && self.plan().edition >= Edition::E2021 =>
            {
                self.error("E0782", span, "expected a type, found a trait; put `dyn` or `impl` before it");
                TypeKind::Error
            }
            syn::Type::TraitObject(object) => {
                let bounds = self.lower_strict_bounds(&object.bounds, span);
                if bounds.iter().filter(|bound| matches!(bound, Bound::Lifetime(_))).count() > 1 {
                    self.error("E0226", span, "a trait object can have only one lifetime bound");
                }
                let has_failed = |bound: &Bound| matches!(bound, Bound::Trait(path) if matches!(path.resolution, Resolution::Error));
                if bounds.iter().any(has_failed) { TypeKind::Error } else { TypeKind::Dyn(bounds) }
            }
            syn::Type::Tuple(tuple) => {
                TypeKind::Tuple(tuple.elems.iter().map(|element| self.lower_type(element)).collect())
            }
            _ => {
                self.unnumbered(span, "expected a type");
                TypeKind::Error
            }
        }
    }

    /// Before edition 2021, a trait stands for its `dyn` type.
    fn is_bare_trait(&mut self, path: &syn::Path) -> bool {
        let mark = self.tokens.get(path.segments[0].ident.span()).mark;
        self.edition(mark) < Edition::E2021
            && matches!(self.follow_among_items(&self.route(path), Namespace::Type), Ok((Resolution::Def(def), used))
                if used == path.segments.len() && self.program.is_trait(def))
            && self.lexical.find(&self.macros, &self.route(path).words[0], Namespace::Type).is_none()
    }

    pub(super) fn without_impl_trait<T>(&mut self, lower: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.item.impl_trait, ImplTrait::Forbidden);
        let lowered = lower(self);
        self.item.impl_trait = outer;
        lowered
    }

    fn function_pointer(&mut self, function: &'a syn::TypeFnPtr, span: Span) -> TypeKind {
        let header = FnHeader {
            is_unsafe: function.unsafety.is_some(),
            abi: self.abi(function.abi.as_ref()),
            is_variadic: function.variadic.is_some(),
        };
        self.with_bound_lifetimes(function.lifetimes.as_ref(), |front| {
            front.without_impl_trait(|front| TypeKind::FnPtr {
                header,
                inputs: function.inputs.iter().map(|input| front.lower_type(&input.ty)).collect(),
                output: Box::new(front.lower_output(&function.output, span)),
            })
        })
    }

    fn impl_trait(&mut self, written: &'a syn::TypeImplTrait, span: Span) -> TypeKind {
        let name = Name::new(if span.is_written() { self.sources.text(span) } else { "impl Trait" });
        let nests_directly = |bound: &syn::TypeParamBound| {
            let syn::TypeParamBound::Trait(bound) = bound else { return false };
            matches!(bound.path.segments.last().map(|segment| &segment.arguments), Some(syn::PathArguments::AngleBracketed(arguments))
                if arguments.args.iter().any(|argument| matches!(argument, syn::GenericArgument::Type(syn::Type::ImplTrait(_)))))
        };
        if written.bounds.iter().any(nests_directly) {
            self.error("E0666", span, "nested `impl Trait` is not allowed");
        }
        match self.item.impl_trait {
            ImplTrait::Parameter => {
                let index = self.add_param(GenericParam { name, is_const: false, is_synthetic: true }, span);
                let subject = super::path_type(Resolution::Param(index), span);
                let bounds = self.lower_bounds(&written.bounds);
                self.item.predicates.push(Predicate { subject: subject.clone(), bounds });
                subject.kind
            }
            ImplTrait::Opaque => {
                let def = self.add_def(name, DefKind::Opaque, self.item.def, Visibility::Public, span);
                self.inherit_generics(def);
                let bounds = self.lower_bounds(&written.bounds);
                let captures = written.bounds.iter().find_map(|bound| {
                    let syn::TypeParamBound::PreciseCapture(capture) = bound else { return None };
                    let lifetimes = capture.params.iter().filter_map(|param| match param {
                        syn::CapturedParam::Lifetime(lifetime) => Some(self.region(lifetime)),
                        _ => None,
                    });
                    Some(lifetimes.collect())
                });
                self.add_inner_item(def, ItemKind::Bounded { bounds, captures }, span);
                TypeKind::Opaque(def)
            }
            ImplTrait::Forbidden => {
                let error = Diagnostic::error("E0562", span, "`impl Trait` is not allowed here");
                self.report(error.help("it may only stand in a function's parameters and return type"));
                TypeKind::Error
            }
        }
    }

    /// An array's length or a const argument.
    pub(super) fn lower_constant(&mut self, written: &'a syn::Expr, role: ConstRole) -> Type {
        match unwrapped(written) {
            syn::Expr::Infer(infer) => {
                return Type { kind: TypeKind::Infer, span: self.tokens.span(infer.underscore_token.span) };
            }
            // The macro may stand for a const parameter.
            syn::Expr::Macro(call) if self.find_macro(&call.mac.path).is_ok_and(|def| !def.is_std()) => {
                return match self.resolve_call(&call.mac).and_then(|call| self.expand(call, syn::Expr::parse))
                {
                    Some(expansion) => self.in_expansion(|front| front.lower_constant(expansion, role)),
                    None => Type {
                        kind: TypeKind::Error,
                        span: self.tokens.between(extent::of_macro(&call.mac)).span,
                    },
                };
            }
            syn::Expr::Lit(literal) => {
                let span = self.tokens.span(literal.lit.span());
                match self.literal(&literal.lit) {
                    Some((value @ (Literal::Int(..) | Literal::Bool(_) | Literal::Char(_)), false)) => {
                        return Type { kind: TypeKind::ConstLiteral(value), span };
                    }
                    Some(_) => {}
                    None => return Type { kind: TypeKind::Error, span },
                }
            }
            syn::Expr::Path(path) if path.qself.is_none() && self.names_constant(&path.path) => {
                return self.constant_path(&path.path);
            }
            _ => {}
        }
        let (def, span) = self.anonymous_constant(written, role, self.item.def);
        Type { kind: TypeKind::AnonConst(def), span }
    }

    /// Whether the path is a const parameter or a free constant.
    pub(super) fn names_constant(&mut self, path: &syn::Path) -> bool {
        let route = self.route(path);
        let is_local = self
            .lexical
            .find(&self.macros, &route.words[0], Namespace::Value)
            .is_some_and(|declared| matches!(declared.meaning, crate::resolve::Meaning::Local(_)));
        !is_local
            && match self.follow(&route, Namespace::Value) {
                Ok((Resolution::Param(_), used)) => used == route.words.len(),
                Ok((Resolution::Def(def), used)) => {
                    used == route.words.len() && matches!(self.program.def(def).kind, DefKind::Const { .. })
                }
                _ => false,
            }
    }

    pub(super) fn constant_path(&mut self, path: &'a syn::Path) -> Type {
        let path = self.lower_path(None, path, Expected::Value);
        Type { span: path.span, kind: TypeKind::Path(path) }
    }

    pub(super) fn anonymous_constant(
        &mut self,
        value: &'a syn::Expr,
        role: ConstRole,
        parent: DefId,
    ) -> (DefId, Span) {
        let def = self.add_def(
            Name::new_static("_"),
            DefKind::AnonConst(role),
            parent,
            Visibility::Public,
            Span::default(),
        );
        let mut span = Span::default();
        self.lower_body(def, false, |front| {
            front.lexical.floors.anonymous = front.lexical.floors.body;
            let value = front.lower_expr(value);
            span = front.position_of(value).span;
            (Vec::new(), value)
        });
        self.program.def_mut(def).span = span;
        self.add_inner_item(def, ItemKind::AnonConst, span);
        (def, span)
    }
}
