//! Items whose attributes call procedural macros.

use super::members::{impl_outline, trait_outline};
use super::{Batch, outline};
use crate::Front;
use crate::macros::procedural::{Annotated, Use};
use mutarium_ir::{DefId, Level};
use proc_macro2::TokenTree;

/// An item of a module or a block, of a trait, or of an impl.
#[derive(Clone, Copy)]
pub enum Member<'a> {
    Free(&'a syn::Item),
    OfTrait(&'a syn::TraitItem),
    OfImpl(&'a syn::ImplItem),
}

/// How often an item has been looked at, while names that it needs may still be missing.
#[derive(Clone, Copy, PartialEq)]
pub enum Try {
    First,
    Later,
    Last,
}

impl<'a> Front<'a> {
    /// Returns the macro, if the item is a `macro_rules!`.
    pub(super) fn collect_member(
        &mut self,
        member: Member<'a>,
        parent: DefId,
        batch: &mut Batch<'a>,
    ) -> Option<DefId> {
        let (attributes, _, (_, last)) = match member {
            Member::Free(item) => outline(item),
            Member::OfTrait(item) => trait_outline(item),
            Member::OfImpl(item) => impl_outline(item),
        };
        let Some(item) = self.annotated(attributes, last) else {
            return self.blaming_next(|front| front.define_member(member, parent, batch));
        };
        if !self.expand_annotated(member, &item, parent, Try::First, batch) {
            self.postpone(super::calls::Awaited::Item(member, item), parent, batch);
        }
        None
    }

    fn define_member(&mut self, member: Member<'a>, parent: DefId, batch: &mut Batch<'a>) -> Option<DefId> {
        match member {
            Member::Free(item) => return self.define_item(item, batch),
            Member::OfTrait(item) => self.collect_trait_item(item, parent, batch),
            Member::OfImpl(item) => self.collect_impl_item(item, parent, batch),
        }
        None
    }

    /// Returns false if the item has to wait for a macro's name.
    pub(super) fn expand_annotated(
        &mut self,
        member: Member<'a>,
        item: &Annotated,
        parent: DefId,
        attempt: Try,
        batch: &mut Batch<'a>,
    ) -> bool {
        let Some(plan) = self.plan_macros(item, attempt == Try::First, attempt == Try::Last) else {
            return false;
        };
        let mut made: Vec<(Use, Vec<TokenTree>)> = Vec::new();
        let (mut failure, omitted) = (None, self.program.hir.omissions.len());
        // Where a macro is beyond us, the item stays as it is written, and is a gap for that reason.
        self.blaming_next(|front| {
            for (used, input) in &plan.derives {
                made.extend(front.run_derive(*used, input).map(|output| (*used, output)));
            }
            if let Some((used, arguments, input)) = &plan.attribute {
                match front.run_attribute(*used, arguments, input) {
                    Some(output) => return made.insert(0, (*used, [plan.built_in_derives, output].concat())),
                    None if front.modules.last_cause().level == Level::Error => {
                        return front.omit_expansion(&front.attribute_name(*used), item.span, parent);
                    }
                    None => failure = Some(front.modules.last_cause().clone()),
                }
            }
            front.define_member(member, parent, batch);
        });
        // That says more than the complaint about an unknown attribute.
        if let Some((failure, omission)) = failure.zip(self.program.hir.omissions.get_mut(omitted)) {
            omission.cause = failure;
        }
        let tests = self.program.hir.tests.len();
        for (used, trees) in made {
            let span = used.position.span;
            if !self.may_expand(used.def, span)
                || self.collect_expansion(trees, span, parent, batch).is_none()
            {
                self.omit_expansion(&self.attribute_name(used), item.span, parent);
            }
        }
        // The tests that a macro makes of a function need not have its place.
        if self.program.hir.tests.len() > tests && matches!(member, Member::Free(syn::Item::Fn(_))) {
            self.program.hir.test_code.push(item.span);
        }
        true
    }

    fn attribute_name(&self, used: Use) -> String {
        format!("#[{}]", self.program.def(used.def).name)
    }
}
