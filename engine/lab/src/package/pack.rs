//! Makes the files of a prepared package.

use std::sync::Arc;

use mutarium_ir::plan::Form;
use mutarium_ir::{CratePlan, Image, Library};

use super::pieces::Piece;
use super::{Expansion, Package, PackageFile};
use crate::{Snippet, SourceFile};

type Product = Result<Arc<[u8]>, String>;

pub struct Packing<'a> {
    /// A complete project without tests: the package's library, and all that `user` may need.
    pub project: &'a Snippet,
    /// The plan of a crate that uses the package.
    pub user: &'a CratePlan,
    /// The positions of the dependencies that snippets can name, beside those that the library does.
    pub offered: Vec<usize>,
    pub image: &'a dyn Fn(usize) -> Product,
    pub macros: &'a dyn Fn(usize) -> Product,
    /// Gives a file the name that it has in the package.
    pub rename: &'a dyn Fn(&str) -> String,
    /// Replaces each folder of this machine that a text mentions.
    pub relocate: &'a dyn Fn(&str) -> String,
    pub std: Image,
}

impl Packing<'_> {
    /// The main file comes first.
    pub fn files(&self, name: &str) -> Vec<PackageFile> {
        let (project, rename, relocate) = (self.project, self.rename, self.relocate);
        let (mut files, mut pieces) = (Vec::new(), Vec::new());
        let mut add = |position: usize, is_macros: bool, product: Product| {
            let image = product.as_ref().ok().filter(|_| !is_macros);
            let needs = image.map(|image| self.needs_of(image)).unwrap_or_default();
            let file = product.map(|content| PackageFile::new(&project.crates[position].name, &content));
            let name = file.as_ref().map(|file| file.name.clone()).map_err(|reason| relocate(reason));
            pieces.push(Piece { position, is_macros, needs, file: name });
            files.extend(file);
        };
        let mut crates: Vec<CratePlan> = project.crates.iter().map(|plan| self.published(plan)).collect();
        let needed = self.needed();
        for (position, plan) in crates.iter_mut().enumerate() {
            match plan.form {
                Form::Unloaded if needed.contains(&position) => add(position, false, (self.image)(position)),
                Form::Unloaded => {
                    plan.form = Form::LeftOut("it was not prepared, since no example names it".into())
                }
                Form::Source | Form::Image(_) | Form::LeftOut(_) => {}
            }
            if plan.macros.is_some() && matches!(plan.form, Form::Unloaded | Form::Image(_)) {
                add(position, true, (self.macros)(position));
            }
        }
        let source = |file: &SourceFile| SourceFile { name: rename(&file.name), text: file.text.clone() };
        let package = Package {
            files: project.files[1..].iter().map(source).collect(),
            assets: project.assets.iter().map(|(path, bytes)| (rename(path), bytes.clone())).collect(),
            wraps: project.wraps,
            crates,
            user: self.published(self.user),
            expansions: self.expansions(),
            pieces,
            kept: Default::default(),
        };
        files.insert(0, PackageFile::new(name, &package.content(self.std)));
        files
    }

    /// The offered crates, and those that their images mention.
    fn needed(&self) -> Vec<usize> {
        let crates = &self.project.crates;
        let is_unloaded = |position: &usize| matches!(crates[*position].form, Form::Unloaded);
        let (mut needed, mut pending) = (Vec::new(), self.offered.clone());
        while let Some(position) = pending.pop() {
            if is_unloaded(&position) && !needed.contains(&position) {
                needed.push(position);
                pending.extend((self.image)(position).map(|image| self.needs_of(&image)).unwrap_or_default());
            }
        }
        needed
    }

    fn needs_of(&self, image: &Arc<[u8]>) -> Vec<usize> {
        let position = |key: &String| self.project.crates.iter().position(|plan| plan.key == *key);
        Library::needs(image).iter().filter_map(position).collect()
    }

    fn published(&self, plan: &CratePlan) -> CratePlan {
        let mut plan = CratePlan { is_prepared: true, root: (self.rename)(&plan.root), ..plan.clone() };
        plan.variables.iter_mut().for_each(|(_, value)| *value = (self.relocate)(value));
        if !matches!(plan.form, Form::Source) {
            (plan.root, plan.cfgs, plan.variables) = Default::default();
        }
        plan
    }

    /// In a fixed order, so that the same package gives the same file.
    fn expansions(&self) -> Vec<Expansion> {
        let mut expansions = Vec::new();
        for (call, answer) in self.project.expansions.iter() {
            let (position, entry) = (call.position, call.entry);
            let caller = self.project.crates.iter().position(|plan| plan.variables == call.variables);
            let (input, answer) = (call.input.clone(), answer.clone());
            expansions.extend(caller.map(|caller| Expansion { caller, position, entry, input, answer }));
        }
        expansions.sort_by_cached_key(|it| (it.caller, it.position, it.entry, it.input.clone()));
        expansions
    }
}
