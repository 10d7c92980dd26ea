//! Messages about a field, method or associated item that a type does not have.

use crate::infer::Inference;
use crate::infer::lookup::{Fit, Member, Members};
use crate::solve::VariableKind;
use mutarium_ir::cursor::CURSOR;
use mutarium_ir::impls::{ImplGroup, TypeKey};
use mutarium_ir::signature::{Predicate, TraitRef};
use mutarium_ir::typed::ExprId;
use mutarium_ir::{DefId, DefKind, Diagnostic, Lang, Span, Ty, TyKind, hir};

/// Adds "did you mean" if one of the names is close to the wrong one.
pub fn suggest<'n>(diagnostic: Diagnostic, wrong: &str, names: impl Iterator<Item = &'n str>) -> Diagnostic {
    diagnostic.suggest(wrong, most_typing_errors(wrong), &names.collect::<Vec<_>>())
}

fn most_typing_errors(wrong: &str) -> usize {
    wrong.len().div_ceil(3)
}

/// The types of a chain of dereferences, and the slice that an array at its end stands for.
pub(in crate::infer) fn with_slice(chain: &[Ty]) -> Vec<Ty> {
    let slice = chain.last().and_then(|ty| match ty.kind() {
        TyKind::Array(element, _) => Some(Ty::new(TyKind::Slice(element.clone()))),
        _ => None,
    });
    [chain, slice.as_slice()].concat()
}

impl Inference<'_> {
    /// The module around the body, whose traits are in scope.
    pub(in crate::infer) fn nearest_scope(&self) -> DefId {
        let has_traits = |scope: &DefId| self.program.hir.traits_in_scope.contains_key(scope);
        self.program.ancestors(self.owner).find(has_traits).unwrap_or(self.owner.krate().root())
    }

    pub(in crate::infer) fn report_missing_field(
        &mut self,
        chain: &[Ty],
        name: &str,
        span: Span,
        private_in: Option<DefId>,
    ) -> ExprId {
        if name == CURSOR {
            self.offer_fields(chain, span);
            self.offer_members(chain, span, true);
        }
        let (program, shown) = (self.program, self.show(&chain[0]));
        let fields = chain.iter().filter_map(|ty| match ty.kind() {
            TyKind::Adt(def, _) if !def.is_std() && !program.adt(*def).is_enum => {
                Some(&program.variant(program.adt(*def).variants[0]).fields)
            }
            _ => None,
        });
        let is_number = chain[0].is_scalar() || self.solver.variable_kind(&chain[0]).is_some();
        let is_method = self.has_method(chain, name, span);
        let mut missing = if let Some(def) = private_in {
            Diagnostic::error(
                "E0616",
                span,
                format!("field `{name}` of struct `{}` is private", program.def(def).name),
            )
        } else if is_method {
            Diagnostic::error(
                "E0615",
                span,
                format!("attempted to take value of method `{name}` on type `{shown}`"),
            )
        } else if is_number {
            Diagnostic::error(
                "E0610",
                span,
                format!("`{shown}` is a primitive type and therefore doesn't have fields"),
            )
        } else {
            let missing = Diagnostic::error("E0609", span, format!("no field `{name}` on type `{shown}`"));
            suggest(missing, name, fields.flatten().map(|field| field.name.as_str()))
        };
        if is_method {
            missing = missing.help(format!("call the method: `{name}()`"));
        }
        self.refuse(missing)
    }

    fn has_method(&mut self, chain: &[Ty], name: &str, span: Span) -> bool {
        let chain = with_slice(chain);
        let members = self.members(&chain, name, span, self.nearest_scope());
        members
            .groups
            .iter()
            .flatten()
            .any(|member| chain.iter().any(|ty| member.applies(&mut self.solver, Fit::Owner(ty))))
    }

    pub(in crate::infer) fn report_private(&mut self, item: DefId, span: Span) {
        let def = self.program.def(item);
        self.report(
            Diagnostic::error("E0624", span, format!("`{}` is private", def.name))
                .label(def.span, "defined here")
                .help("mark it `pub`"),
        );
    }

    /// Reports the member as unsupported if Rust's own library has it and ours does not.
    fn report_if_lacking(&mut self, types: &[Ty], name: &str, span: Span) -> bool {
        let program = self.program;
        let owners = types.iter().filter_map(|ty| match (ty.kind(), self.solver.variable_kind(ty)) {
            (TyKind::Adt(def, _), _) if def.is_std() => Some(program.def(*def).name.as_str()),
            (TyKind::Int(_), _) | (_, Some(VariableKind::Integer)) => Some("int"),
            (TyKind::Float(_), _) | (_, Some(VariableKind::Float)) => Some("float"),
            (TyKind::Bool, _) => Some("bool"),
            (TyKind::Char, _) => Some("char"),
            (TyKind::Str, _) => Some("str"),
            (TyKind::Slice(_), _) => Some("slice"),
            (TyKind::Array(..), _) => Some("array"),
            (TyKind::Ptr(..), _) => Some("pointer"),
            _ => None,
        });
        let mut lacking = owners.into_iter().find(|owner| program.library_lacks(owner, name));
        let mut traits: Vec<DefId> = program
            .hir
            .traits_in_scope
            .values()
            .flat_map(|traits| traits.iter().copied())
            .filter(|&def| def.is_std())
            .collect();
        traits.sort();
        traits.dedup();
        for def in traits.into_iter().filter(|&def| program.library_lacks(&program.def(def).name, name)) {
            if types.iter().any(|ty| self.may_implement(ty, def)) {
                lacking = lacking.or(Some(&program.def(def).name));
            }
        }
        lacking
            .map(|owner| {
                self.report(Diagnostic::unsupported(
                    span,
                    format!("`{owner}::{name}` is not in mutarium's standard library"),
                ))
            })
            .is_some()
    }

    fn may_implement(&mut self, ty: &Ty, trait_def: DefId) -> bool {
        let args = self.solver.fresh_args(trait_def);
        self.solver.unify(&args[0], ty)
            && self.solver.may_hold(Predicate::Trait(TraitRef { def: trait_def, args }))
    }

    /// The names of the inherent items and variants that the types have. Only the wanted ones are looked up, since a
    /// browser may have to fetch their declarations.
    fn member_names(&self, types: &[Ty], is_wanted: impl Fn(&str) -> bool) -> Vec<&str> {
        let program = self.program;
        let impls = types
            .iter()
            .filter_map(TypeKey::of)
            .flat_map(|key| program.impls(ImplGroup::Inherent(key)))
            .map(|entry| entry.def);
        let owners = impls.chain(types.iter().flat_map(|ty| self.traits_promised_by(ty)));
        let items = owners.flat_map(|owner| program.def(owner).items());
        let items = items.filter(|(name, _)| is_wanted(name)).map(|&(_, item)| item);
        let variants = types
            .iter()
            .flat_map(
                |ty| if let TyKind::Adt(def, _) = ty.kind() { &program.adt(*def).variants[..] } else { &[] },
            )
            .copied();
        let visible = items
            .chain(variants)
            .map(|def| program.def(def))
            .filter(|def| program.is_visible(def.visibility, self.owner));
        visible.map(|def| def.name.as_str()).collect()
    }

    pub(in crate::infer) fn report_missing_item(&mut self, ty: &Ty, name: &str, span: Span) {
        let types = std::slice::from_ref(ty);
        if name == CURSOR {
            self.offer_members(types, span, false);
        }
        if !self.report_if_lacking(types, name, span) {
            let missing = Diagnostic::error(
                "E0599",
                span,
                format!("no variant or associated item named `{name}` found for `{}`", self.show(ty)),
            );
            let missing = self.suggest_member(missing, types, name);
            self.reject(ty, missing);
        }
    }

    /// `without_self` is an inherent item of that name, which is no method.
    pub(in crate::infer) fn report_missing_method(
        &mut self,
        chain: &[Ty],
        call: &hir::MethodCall,
        members: &Members,
        without_self: Option<DefId>,
    ) {
        let (name, span, shown) = (call.name.as_str(), call.name_span, self.show(&chain[0]));
        if let Some(private) = members.private {
            return self.report_private(private, span);
        }
        let number = match self.solver.variable_kind(&chain[chain.len() - 1]) {
            Some(VariableKind::Integer) => Some(Ty::int(mutarium_ir::IntTy::I32)),
            Some(VariableKind::Float) => Some(Ty::new(TyKind::Float(mutarium_ir::FloatTy::F64))),
            Some(VariableKind::General) | None => None,
        };
        let missing =
            Diagnostic::error("E0599", span, format!("no method named `{name}` found for `{shown}`"));
        let missing = if let Some(number) = number.filter(|number| self.any_trait_or_impl_gives(number, name))
        {
            let ambiguous = Diagnostic::error(
                "E0689",
                span,
                format!("can't call method `{name}` on ambiguous numeric type `{shown}`"),
            );
            ambiguous.help(format!("give the number a type, such as `{}`", self.show(&number)))
        } else if self.report_if_lacking(chain, name, span) {
            return;
        } else if let Some(member) = members.groups.iter().flatten().next() {
            let owner = self.program.parent(member.item);
            let mut unmet = Diagnostic::error(
                "E0599",
                span,
                format!(
                    "the method `{name}` cannot be called on `{shown}`: its trait bounds are not satisfied"
                ),
            );
            unmet.help = match self.program.def(owner).kind {
                // It would apply, were it not for the lifetimes.
                DefKind::Trait { .. } if self.may_implement(&chain[0], owner) => Some(
                    "a function or closure inside it takes a reference of one lifetime only; write a closure \
                     where it is used, or give its parameter a type, as in `|x: &i32|`".to_owned(),
                ),
                DefKind::Trait { .. } if self.solver.is_lang(owner, Lang::Iterator) => {
                    Some("call `.iter()` or `.into_iter()` first".to_owned())
                }
                DefKind::Trait { .. } => self.how_to_implement(&chain[chain.len() - 1], owner),
                _ => None,
            };
            unmet
        } else if without_self.is_some() {
            missing.help(format!(
                "it takes no `self`: call it as `{}::{name}(…)`",
                self.show(&chain[chain.len() - 1])
            ))
        } else {
            self.suggest_member(missing, chain, name)
        };
        self.reject(&chain[0], missing);
    }

    fn any_trait_or_impl_gives(&mut self, ty: &Ty, name: &str) -> bool {
        let types = std::slice::from_ref(ty);
        self.member_names(types, |member| member == name).contains(&name)
            || self.trait_giving(types, name).is_some()
    }

    /// A trait, in scope or not, that gives one of the types an item of this name. Returns the module that exports
    /// the trait, and the trait.
    fn trait_giving(&mut self, types: &[Ty], name: &str) -> Option<(DefId, DefId)> {
        let program = self.program;
        let own = program.defs_of(self.owner.krate()).map(|def| (program.parent(def), def));
        own.chain(self.library_exports()).find(|&(_, owner)| {
            let is_trait = program.is_trait(owner);
            let item = program.def(owner).item(name).filter(|_| is_trait);
            item.is_some_and(|item| {
                types.iter().any(|ty| Member::of_trait(item).applies(&mut self.solver, Fit::Owner(ty)))
            })
        })
    }

    /// Points to a trait that is not in scope, or to a similar name.
    fn suggest_member(&mut self, missing: Diagnostic, types: &[Ty], name: &str) -> Diagnostic {
        let program = self.program;
        if let Some((module, owner)) = self.trait_giving(types, name) {
            let mut path = program.path(module);
            path.push(&program.def(owner).name);
            path[0] = if !owner.is_std() { "crate" } else { "std" };
            let path = path.join("::");
            return missing
                .help(format!("it comes from a trait that is not in scope: add `use {path};`"))
                .fix(program.import_fix(self.owner, path));
        }
        let familiar = [
            ("length", "len"),
            ("size", "len"),
            ("add", "push"),
            ("append", "push"),
            ("toString", "to_string"),
            ("includes", "contains"),
        ];
        let familiar = familiar.iter().find(|(elsewhere, _)| *elsewhere == name).map(|&(_, here)| here);
        let names = self.member_names(types, |member| {
            familiar == Some(member)
                || mutarium_ir::typing_errors(name, member, most_typing_errors(name)).is_some()
        });
        match familiar.filter(|here| names.contains(here)) {
            Some(here) => missing.did_you_mean(name, here),
            None => suggest(missing, name, names.into_iter()),
        }
    }

    /// What the library's top modules export, each with its module.
    fn library_exports(&self) -> Vec<(DefId, DefId)> {
        let program = self.program;
        let exports = |module| match &program.def(module).kind {
            DefKind::Module(module) => module
                .types
                .values()
                .filter(|binding| program.is_visible(binding.visibility, self.owner))
                .map(|binding| binding.def)
                .collect(),
            _ => Vec::new(),
        };
        let modules = exports(mutarium_ir::CrateId::STD.root()).into_iter();
        let mut all: Vec<_> =
            modules.flat_map(|module| exports(module).into_iter().map(move |def| (module, def))).collect();
        all.sort();
        all
    }
}
