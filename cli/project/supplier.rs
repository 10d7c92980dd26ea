//! Gives the compiler the files, the compiled dependencies and the answers of macros that it asks for.

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use mutarium_lab::{CratePlan, Lab, MacroAnswer, MacroCall, Snippet, Supplier};
use mutarium_report::Edition;

use super::cache::digest;
use super::dependencies::{Dependencies, Inputs, Product, Services};
use crate::input;

/// Serves one compilation, and notes what went into it.
pub struct Files<'a, 'd> {
    dependencies: &'a mut Dependencies<'d>,
    inputs: Inputs,
    /// The first file that exists but cannot be read.
    trouble: Option<anyhow::Error>,
}

/// Adds the files that a snippet's `mod` items and `include!`s name.
pub fn load_lone(lab: &Lab, snippet: &mut Snippet, edition: Edition) -> Result<()> {
    load(lab, snippet, edition, &mut Dependencies::default())
}

pub fn load_project(lab: &Lab, snippet: &mut Snippet, services: Services) -> Result<()> {
    let mut dependencies = Dependencies::new(snippet.crates().to_vec(), services);
    load(lab, snippet, Edition::default(), &mut dependencies)
}

fn load(lab: &Lab, snippet: &mut Snippet, edition: Edition, dependencies: &mut Dependencies) -> Result<()> {
    let here = dunce::canonicalize(".").map(|here| input::with_slashes(&here) + "/").unwrap_or_default();
    let mut files = Files::new(dependencies);
    lab.complete(snippet, edition, here, &mut files);
    files.trouble.or(dependencies.trouble.take()).map_or(Ok(()), Err)
}

impl<'a, 'd> Files<'a, 'd> {
    pub fn new(dependencies: &'a mut Dependencies<'d>) -> Self {
        Self { dependencies, inputs: Inputs::default(), trouble: None }
    }

    pub fn finish(mut self) -> (Inputs, Option<anyhow::Error>) {
        self.inputs.files.sort();
        self.inputs.files.dedup();
        self.inputs.sightings.sort();
        self.inputs.sightings.dedup();
        self.inputs.products.dedup();
        (self.inputs, self.trouble)
    }

    fn unless_troubled<T>(&mut self, path: &str, result: Result<T>) -> Option<T> {
        let explained = result.map_err(|error| error.context(format!("cannot read {path}")));
        explained.map_err(|error| _ = self.trouble.get_or_insert(error)).ok()
    }
}

impl Supplier for Files<'_, '_> {
    fn announce(&mut self, plan: &CratePlan) {
        self.dependencies.activity().inspect(|activity| activity.show(&format!("Compiling {}", plan.name)));
    }

    fn text(&mut self, path: &str) -> Option<String> {
        let text = input::decode(self.bytes(path)?);
        self.unless_troubled(path, text)
    }

    /// A missing file is for the compiler to report, where it is named.
    fn bytes(&mut self, path: &str) -> Option<Vec<u8>> {
        let read = Path::new(path).is_file().then(|| input::read_bytes(Path::new(path)));
        let bytes = read.and_then(|bytes| self.unless_troubled(path, bytes));
        self.inputs.files.push((path.into(), bytes.as_deref().map(digest)));
        bytes
    }

    fn dependency(&mut self, position: usize) -> Result<Arc<[u8]>, String> {
        let outcome = self.dependencies.outcome(position, Product::Image);
        let key = self.dependencies.crates[position].key.clone();
        self.inputs.products.push((key, Product::Image, outcome.digest));
        outcome.bytes
    }

    fn expand(&mut self, call: &MacroCall) -> MacroAnswer {
        let (Inputs { files, sightings, products }, answer) = self.dependencies.expand(call);
        self.inputs.files.extend(files);
        self.inputs.sightings.extend(sightings);
        self.inputs.products.extend(products);
        answer
    }
}
