//! Reads the crates of the plan in turn, and brings in the dependencies that their code names.

use crate::lower::{BodyState, ItemState};
use crate::tokens::{Mark, Word};
use crate::{Front, Scope, examples};
use mutarium_ir::def::{Generics, Module, Visibility};
use mutarium_ir::plan::Form;
use mutarium_ir::procedural::MacroBuild;
use mutarium_ir::{
    CrateId, CratePlan, Def, DefId, DefKind, Diagnostic, Edition, Library, Name, Role, Span, limits,
};
use rustc_hash::{FxHashMap, FxHashSet};

/// The crate being read.
pub struct Reading<'a> {
    pub id: CrateId,
    /// The names that `extern crate` gives at the root, which every module sees.
    pub externs: FxHashMap<Name, DefId>,
    /// The roots of the crates whose macros `#[macro_use]` has brought in.
    pub macro_sources: Vec<DefId>,
    /// The helper attributes of the derives that have been used.
    pub helpers: FxHashSet<Name>,
    pub is_no_std: bool,
    /// Only noted for a doc test.
    pub has_test_code: bool,
    pub macro_depth: u32,
    pub macro_tokens: usize,
    pub errors: usize,
    pub bytes: usize,
    /// The files that are being collected, by their positions among the sources.
    pub open_files: Vec<usize>,
    pub documented: Vec<examples::Documented<'a>>,
}

impl Reading<'_> {
    pub fn new(id: CrateId) -> Self {
        Reading {
            id,
            externs: FxHashMap::default(),
            macro_sources: Vec::new(),
            helpers: FxHashSet::default(),
            is_no_std: false,
            has_test_code: false,
            macro_depth: limits::MACRO_DEPTH,
            macro_tokens: 0,
            errors: 0,
            bytes: 0,
            open_files: Vec::new(),
            documented: Vec::new(),
        }
    }
}

impl<'a> Front<'a> {
    pub(crate) fn plan(&self) -> &CratePlan {
        &self.program.crates[self.reading.id.index()].plan
    }

    pub(crate) fn root(&self) -> DefId {
        self.reading.id.root()
    }

    pub(crate) fn is_in_std(&self) -> bool {
        self.reading.id == CrateId::STD
    }

    /// The edition of the crate in which tokens with this mark were written.
    pub(crate) fn edition(&self, mark: Mark) -> Edition {
        self.program.edition(self.macros.expansion(mark).map_or(self.root(), |expansion| expansion.of))
    }

    /// Whether a rule of edition 2024 applies to tokens with this mark.
    pub(crate) fn follows_2024(&self, mark: Mark) -> bool {
        self.program.follows_2024(self.macros.expansion(mark).map_or(self.root(), |expansion| expansion.of))
    }

    pub(crate) fn read_crates(&mut self) {
        let mut examples = Vec::new();
        for id in self.program.crate_ids() {
            let plan = &self.program.crates[id.index()].plan;
            match &plan.form {
                Form::Source if self.program.has_source(id.root()) => {
                    self.supplier.announce(plan);
                    self.read_crate(id, None, Self::collect_root_file);
                    examples.extend(self.find_examples());
                }
                Form::LeftOut(reason) if plan.role != Role::Dependency => {
                    let (root, cause) = (plan.root.clone(), reason.clone());
                    self.reading = Reading::new(id);
                    let span = self.file(&root).map_or(Span::default(), |file| self.start_of(file));
                    self.omit(self.plan().name.clone(), span, Diagnostic::unsupported(span, cause));
                }
                Form::Source | Form::Unloaded | Form::Image(_) | Form::LeftOut(_) => {}
            }
        }
        // An example may use any crate of the plan.
        examples.into_iter().for_each(|example| self.read_example(example));
        self.mark_unmutated_files();
    }

    /// `collect` declares the items of the root module, which stands inside `parent` if there is one.
    pub(crate) fn read_crate(
        &mut self,
        id: CrateId,
        parent: Option<DefId>,
        collect: impl FnOnce(&mut Self, &mut crate::collect::Batch<'a>),
    ) {
        let root = self.add_root(id, parent);
        (self.reading, self.has_given_up, self.depth) = (Reading::new(id), false, 0);
        self.scope = Scope { module: root, macros: None, expansions: 0 };
        (self.item, self.body) = (ItemState::new(root), BodyState::new(root));
        self.program.replace_culprit(Some(root));
        let mut batch = Default::default();
        collect(self, &mut batch);
        if self.plan().macros == Some(MacroBuild::Names) {
            self.expand_waiting(&mut batch);
        } else {
            self.resolve_crate(batch);
        }
        self.program.replace_culprit(None);
        self.finish_crate();
    }

    fn resolve_crate(&mut self, batch: crate::collect::Batch<'a>) {
        let items = self.finish_collecting(batch);
        if self.plan().role.is_foreign() {
            self.publish_names();
        }
        if !self.is_in_std() || self.find_lang_items() {
            self.lower_items(items);
            self.record_traits_in_scope();
        }
    }

    fn finish_crate(&mut self) {
        let (id, role) = (self.reading.id, self.plan().role);
        let home = &mut self.program.crates[id.index()];
        (home.is_no_std, home.externs) =
            (self.reading.is_no_std, self.reading.externs.keys().cloned().collect());
        home.is_set_aside = self.has_given_up || role == Role::Documentation;
        let mut root = id.root();
        if self.has_given_up {
            let cause = self.modules.last_cause().clone();
            self.omit(self.plan().name.clone(), cause.span, cause.clone());
            // The tests that were found before that may need any of what was never read.
            for test in self.program.hir.tests.iter().filter(|test| test.function.krate() == id) {
                self.program.add_gap(test.function, cause.clone());
            }
            root = self.stand_in_for(id, &cause.as_reason());
        }
        self.roots.insert(id, root);
    }

    fn add_root(&mut self, id: CrateId, parent: Option<DefId>) -> DefId {
        let name = Name::new(&self.program.crates[id.index()].plan.name);
        let (kind, generics) = (DefKind::Module(Module::default()), Generics::default());
        let root =
            Def { name, kind, parent, visibility: Visibility::Public, generics, span: Span::default() };
        self.program.add_def(id, root)
    }

    /// A root for a crate that cannot be had. Whatever is looked up in it is left out for the same reason.
    fn stand_in_for(&mut self, id: CrateId, reason: &str) -> DefId {
        let root = self.add_root(id, None);
        let home = &mut self.program.crates[id.index()];
        home.is_set_aside = true;
        let message = format!("the crate `{}` is left out: {reason}", home.plan.name);
        self.modules.add_cause(Diagnostic::unsupported(Span::default(), message));
        self.modules.mark_incomplete(root);
        root
    }

    /// The root of the crate that code knows by this name without an `extern crate`.
    pub(crate) fn external_crate(&mut self, word: &Word) -> Option<DefId> {
        match word.name.as_str() {
            name if let Some(&root) = self.reading.externs.get(name) => Some(root),
            "std" if self.reading.is_no_std => None,
            "alloc" if !self.is_in_std() => None,
            "proc_macro" if self.plan().macros.is_none() => None,
            _ => self.crate_named(word),
        }
    }

    /// The root of the crate that an `extern crate` names.
    pub(crate) fn crate_named(&mut self, word: &Word) -> Option<DefId> {
        let Some(&(_, position)) = self.plan().dependencies.iter().find(|(name, _)| *name == word.name)
        else {
            return match word.name.as_str() {
                "std" | "core" | "alloc" => Some(CrateId::STD.root()),
                "proc_macro" => self.library_item(["proc_macro"], word.span),
                _ => None,
            };
        };
        let (user, used) = (self.reading.id, CrateId::of_plan(position));
        let root = self.root_of(used);
        let plan = &self.program.crates[used.index()].plan;
        if let (Form::LeftOut(reason), Role::Dependency) = (&plan.form, plan.role)
            && !self.program.sees(user, used)
        {
            let (name, cause) = (plan.name.clone(), Diagnostic::unsupported(word.span, reason));
            self.omit_dependency(name, cause);
        }
        self.program.use_crate(user, used);
        Some(root)
    }

    /// Brings the crate into the program, unless it is there already.
    fn root_of(&mut self, id: CrateId) -> DefId {
        if let Some(&root) = self.roots.get(&id) {
            return root;
        }
        let position = id.position();
        if let Form::Unloaded = self.sources.crates[position].form {
            let form = self.supplier.dependency(position).map_or_else(Form::LeftOut, Form::Image);
            self.program.crates[id.index()].plan.form = form.clone();
            self.sources.crates[position].form = form;
        }
        let root = match self.sources.crates[position].form.clone() {
            Form::Image(image) => {
                for key in Library::needs(&image) {
                    let needed = self.crate_with_key(&key);
                    self.root_of(needed);
                    self.program.use_crate(id, needed);
                }
                let library = Library::open_dependency(image, |key| self.crate_with_key(key));
                self.program.link(id, library);
                id.root()
            }
            Form::LeftOut(reason) => self.stand_in_for(id, &reason),
            Form::Source | Form::Unloaded => panic!("a crate in source form comes before those that use it"),
        };
        self.roots.insert(id, root);
        root
    }

    fn crate_with_key(&self, key: &str) -> CrateId {
        let position = self.sources.crates.iter().position(|plan| plan.key == key);
        CrateId::of_plan(position.expect("an image is only used with the crates that it was compiled with"))
    }
}
