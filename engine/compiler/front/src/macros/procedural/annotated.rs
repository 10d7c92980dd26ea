//! Works out which macros the attributes of an item call, and what each of them gets to see.

use super::Use;
use super::configure::{Attribute, Configured};
use crate::Front;
use crate::attributes::{TOOLS, without_prelude};
use crate::cfg::{flattened, is_comma};
use crate::resolve::{Namespace, Route};
use crate::syntax::is_listed;
use crate::tokens::{self, Handle, Position, Token, is_punct};
use mutarium_ir::hir::Resolution;
use mutarium_ir::procedural::MacroKind;
use mutarium_ir::{DefId, Name, Span};
use proc_macro2::{Delimiter, Punct, Spacing, TokenTree};

/// The attributes that no macro can hide, and that hold no others.
const BUILT_IN: &str = "allow automatically_derived cfg cold collapse_debuginfo debugger_visualizer deny deprecated doc \
    expect export_name forbid global_allocator ignore inline instruction_set link link_name link_ordinal link_section \
    macro_export macro_use must_use no_implicit_prelude no_link no_mangle non_exhaustive panic_handler path proc_macro \
    proc_macro_attribute proc_macro_derive repr should_panic target_feature track_caller unsafe used warn";

pub fn is_built_in(name: &str) -> bool {
    is_listed(BUILT_IN, name) || TOOLS.contains(&name)
}

/// An item with a derive, or with an attribute that is not built in.
pub struct Annotated {
    attributes: Vec<Attribute>,
    rest: Vec<TokenTree>,
    pub span: Span,
}

/// The first round of an item's macros: an attribute macro, and the derives before it.
#[derive(Default)]
pub struct Plan {
    /// Each with its input.
    pub derives: Vec<(Use, Vec<TokenTree>)>,
    /// With its arguments and the item.
    pub attribute: Option<(Use, Vec<TokenTree>, Vec<TokenTree>)>,
    /// The attribute with the built-in derives, which goes back on what the attribute macro makes of the item.
    pub built_in_derives: Vec<TokenTree>,
}

/// The path at the start of an attribute or in a list of derives.
struct Path<'t> {
    route: Route,
    position: Position,
    written: &'t [TokenTree],
}

impl Path<'_> {
    fn name(&self) -> Option<Name> {
        let names: Vec<Name> = self.route.words.iter().map(|word| word.name.clone()).collect();
        match without_prelude(&names) {
            [name] => Some(name.clone()),
            _ => None,
        }
    }

    fn using(&self, def: DefId) -> Use {
        Use { def, position: self.position, mark: self.route.words[self.route.words.len() - 1].mark }
    }
}

impl Front<'_> {
    /// `None` for an item that is known to call no procedural macro.
    pub(crate) fn annotated(&mut self, attributes: &[syn::Attribute], last: Handle) -> Option<Annotated> {
        let trees = self.macros.written.item(attributes, last)?;
        let span = self.tokens.between((trees[0].span(), last)).span;
        let mut found = Configured::default();
        let rest = self.configure_item(trees, &mut found);
        let mut may_call = false;
        for attribute in found.attributes.iter().filter(|_| !found.is_disabled) {
            let Some(path) = self.path_at(&attribute.inside) else { continue };
            match path.route.text(path.route.words.len()).as_str() {
                "mutants::skip" => self.program.hir.skipped_code.push(span),
                _ if path.name().is_some_and(|name| name == "test") => match self.macro_at(&path) {
                    Some(def) if self.procedural_kind(def).is_some() => may_call = true,
                    _ if self.plan().test_prefix.is_none() => return None,
                    _ => self.program.hir.test_code.push(span),
                },
                _ => may_call |= !is_built_in(&path.route.words[0].name),
            }
        }
        self.program.hir.test_code.extend((may_call && found.is_test_only).then_some(span));
        may_call.then_some(Annotated { attributes: found.attributes, rest, span })
    }

    fn path_at<'t>(&self, trees: &'t [TokenTree]) -> Option<Path<'t>> {
        let is_in_path = |tree: &&TokenTree| matches!(tree, TokenTree::Ident(_)) || is_punct(Some(tree), ':');
        let written = &trees[..trees.iter().take_while(is_in_path).count()];
        let words = written.iter().filter_map(|tree| match tree {
            TokenTree::Ident(ident) => Some(self.tokens.word(ident)),
            _ => None,
        });
        let route = Route { is_global: is_punct(written.first(), ':'), words: words.collect() };
        route.words.first()?;
        let position = self.tokens.between((written[0].span(), written[written.len() - 1].span()));
        Some(Path { route, position, written })
    }

    fn macro_at(&mut self, path: &Path) -> Option<DefId> {
        match self.follow_among_items(&path.route, Namespace::Macro) {
            Ok((Resolution::Def(def), used)) if used == path.route.words.len() => Some(def),
            _ => None,
        }
    }

    /// `None` while a name may still get a meaning. A derive never passes the first try, since an import further
    /// down may hide a built-in one.
    pub(crate) fn plan_macros(
        &mut self,
        item: &Annotated,
        is_first_try: bool,
        is_last_try: bool,
    ) -> Option<Plan> {
        let (mut derives, mut built_in, mut helpers) = (Vec::new(), Vec::new(), Vec::new());
        // The positions of the attributes that have been dealt with.
        let (mut spent, mut attribute) = (Vec::new(), None);
        for (at, Attribute { inside, .. }) in item.attributes.iter().enumerate() {
            let Some(path) = self.path_at(inside) else { continue };
            let (name, arguments) = (path.name().unwrap_or_default(), &inside[path.written.len()..]);
            let arguments = match arguments {
                [TokenTree::Group(group)] => tokens::trees(group.stream()),
                _ => Vec::new(),
            };
            if is_built_in(&path.route.words[0].name) || helpers.contains(&name) {
                continue;
            } else if name == "derive" {
                if is_first_try {
                    return None;
                }
                spent.push(at);
                for listed in flattened(arguments.into_iter().collect()).split(is_comma) {
                    let Some(path) = self.path_at(listed) else { continue };
                    let found = self.macro_at(&path);
                    match found.zip(found.and_then(|def| self.procedural_kind(def))) {
                        Some((def, MacroKind::Derive { helpers: own })) => {
                            helpers.extend(own.iter().cloned());
                            derives.push((path.using(def), spent.clone()));
                        }
                        _ if found.is_none() && !is_last_try => return None,
                        _ => built_in
                            .extend(listed.iter().cloned().chain([Punct::new(',', Spacing::Alone).into()])),
                    }
                }
                continue;
            }
            match self.macro_at(&path) {
                Some(def) if self.procedural_kind(def) == Some(&MacroKind::Attribute) => {
                    attribute = Some((path.using(def), arguments, at));
                    break;
                }
                None if !is_last_try && !self.reading.helpers.contains(&name) => {
                    return None;
                }
                Some(_) | None => {}
            }
        }
        self.reading.helpers.extend(helpers);
        let mut plan = Plan::default();
        let fields = if derives.is_empty() { Vec::new() } else { self.configure_fields(&item.rest) };
        for (used, spent) in derives {
            plan.derives.push((used, self.item_without(item, &spent, &fields)));
        }
        if let Some((used, arguments, at)) = attribute {
            if let Some(&first) = spent.first() {
                plan.built_in_derives = self.derive_attribute(&item.attributes[first], built_in);
            }
            spent.push(at);
            plan.attribute = Some((used, arguments, self.item_without(item, &spent, &item.rest)));
        }
        Some(plan)
    }

    fn item_without(&mut self, item: &Annotated, spent: &[usize], rest: &[TokenTree]) -> Vec<TokenTree> {
        let mut trees = Vec::new();
        for (_, attribute) in item.attributes.iter().enumerate().filter(|(at, _)| !spent.contains(at)) {
            self.push_attribute(attribute, &mut trees);
        }
        trees.extend_from_slice(rest);
        trees
    }

    /// A `#[derive(…)]` like the model, with another list.
    fn derive_attribute(&mut self, model: &Attribute, list: Vec<TokenTree>) -> Vec<TokenTree> {
        let (mut attribute, mut trees) = (model.clone(), Vec::new());
        let token = Token { size: list.len() as u32, ..model.brackets };
        attribute.inside.pop();
        attribute.inside.push(self.tokens.group(Delimiter::Parenthesis, list, token));
        self.push_attribute(&attribute, &mut trees);
        trees
    }
}
