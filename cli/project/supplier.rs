//! Gives the compiler the files, the compiled dependencies and the answers of macros that it asks for.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, anyhow};
use mutarium_lab::{CratePlan, Form, Lab, MacroAnswer, MacroCall, Role, Snippet, Supplier};
use mutarium_report::Edition;

use super::cache::digest;
use super::dependencies::{Dependencies, Inputs, Product};
use crate::{input, labs};

/// Serves one compilation, and notes what went into it.
pub struct Files<'a, 'd> {
    /// A lone file has none, and never asks for any.
    dependencies: Option<&'a Dependencies<'d>>,
    is_in_dependency: bool,
    inputs: Inputs,
    /// The first file that exists but cannot be read.
    trouble: Option<anyhow::Error>,
}

/// Adds the files that a snippet's `mod` items and `include!`s name.
pub fn load_lone(lab: &Lab, snippet: &mut Snippet, edition: Edition) -> Result<()> {
    let mut files = Files::new(None);
    lab.complete(snippet, edition, current_folder(), &mut files);
    files.trouble.map_or(Ok(()), Err)
}

pub fn load_project(lab: &Lab, snippet: &mut Snippet, dependencies: &Dependencies) -> Result<()> {
    with_supplier(dependencies, |files| lab.complete(snippet, Edition::default(), current_folder(), files))
}

/// Other threads meanwhile compile the dependencies that `read` will probably ask for.
pub fn with_supplier(dependencies: &Dependencies, read: impl FnOnce(&mut Files)) -> Result<()> {
    let has_dependencies = dependencies.crates.iter().any(|plan| matches!(plan.form, Form::Unloaded));
    // The compiler's own thread mostly waits for the others.
    let is_shared = has_dependencies && labs::cores() > 1 && !labs::has_limited_address_space();
    let threads = if is_shared { labs::cores() } else { 0 };
    let work = |(position, product)| _ = dependencies.outcome(position, product);
    dependencies.ahead.beside(threads, work, || {
        let mut files = Files::new(Some(dependencies));
        read(&mut files);
        files.trouble.map_or(Ok(()), Err)
    })?;
    dependencies.trouble.get().map_or(Ok(()), |trouble| Err(anyhow!("{trouble:#}")))
}

fn current_folder() -> String {
    dunce::canonicalize(".").map(|here| input::with_slashes(&here) + "/").unwrap_or_default()
}

impl<'a, 'd> Files<'a, 'd> {
    pub fn new(dependencies: Option<&'a Dependencies<'d>>) -> Self {
        Self { dependencies, is_in_dependency: false, inputs: Inputs::default(), trouble: None }
    }

    pub fn finish(mut self) -> (Inputs, Option<anyhow::Error>) {
        self.inputs.files.sort();
        self.inputs.files.dedup();
        self.inputs.sightings.sort();
        self.inputs.sightings.dedup();
        self.inputs.products.dedup();
        (self.inputs, self.trouble)
    }

    fn project(&self) -> &'a Dependencies<'d> {
        self.dependencies.expect("only a project has dependencies")
    }

    fn unless_troubled<T>(&mut self, path: &str, result: Result<T>) -> Option<T> {
        let explained = result.map_err(|error| error.context(format!("cannot read {path}")));
        explained.map_err(|error| _ = self.trouble.get_or_insert(error)).ok()
    }
}

impl Supplier for Files<'_, '_> {
    fn announce(&mut self, plan: &CratePlan) {
        self.is_in_dependency = plan.role == Role::Dependency;
        self.dependencies.inspect(|it| it.activity.show(&format!("Compiling {}", plan.name)));
    }

    fn text(&mut self, path: &str) -> Option<String> {
        let text = input::decode(self.bytes(path)?);
        let text = self.unless_troubled(path, text)?;
        self.dependencies.filter(|_| !self.is_in_dependency).inspect(|it| it.expect_from(&text));
        Some(text)
    }

    /// A missing file is for the compiler to report, where it is named.
    fn bytes(&mut self, path: &str) -> Option<Vec<u8>> {
        let read = Path::new(path).is_file().then(|| input::read_bytes(Path::new(path)));
        let bytes = read.and_then(|bytes| self.unless_troubled(path, bytes));
        self.inputs.files.push((path.into(), bytes.as_deref().map(digest)));
        bytes
    }

    fn dependency(&mut self, position: usize) -> Result<Arc<[u8]>, String> {
        let outcome = self.project().outcome(position, Product::Image);
        let key = self.project().crates[position].key.clone();
        self.inputs.products.push((key, Product::Image, outcome.digest));
        outcome.bytes
    }

    fn expand(&mut self, call: &MacroCall) -> MacroAnswer {
        let (Inputs { files, sightings, products }, answer) = self.project().expand(call);
        self.inputs.files.extend(files);
        self.inputs.sightings.extend(sightings);
        self.inputs.products.extend(products);
        answer
    }
}
