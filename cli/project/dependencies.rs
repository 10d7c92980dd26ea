//! Compiles the dependencies of a project and runs its procedural macros, unless the cache has the result.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;
use std::thread;

use anyhow::Context;
use mutarium_lab::{CratePlan, Form, MacroAnswer, MacroCall, MacroFailure, MacroModule};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::cache::{Cache, Digest, digest};
use super::macro_files::{MacroFiles, Sighting};
use super::scripts::Scripts;
use super::supplier::Files;
use crate::progress::Activity;
use crate::{input, labs};

/// What is made of a crate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Product {
    Image,
    /// The module that runs its procedural macros.
    Macros,
}

/// A product, or the reason why there is none.
#[derive(Clone)]
pub struct Outcome {
    pub bytes: Result<Arc<[u8]>, String>,
    pub digest: Digest,
}

/// All that has gone into an entry of the cache, beside what its name stands for.
#[derive(Default, Serialize, Deserialize)]
pub struct Inputs {
    /// Each file that was asked for, and its digest if it existed.
    pub files: Vec<(String, Option<Digest>)>,
    /// What macros have read.
    pub sightings: Vec<Sighting>,
    /// The key of each crate that was asked for, and the digest of the answer.
    pub products: Vec<(String, Product, Digest)>,
}

pub struct Services<'a> {
    pub scripts: Scripts<'a>,
    pub macro_files: MacroFiles,
    pub cache: Option<&'a Cache>,
    pub activity: &'a Activity,
}

/// The dependencies of a project, each compiled or fetched from the cache when it is first named.
#[derive(Default)]
pub struct Dependencies<'a> {
    pub crates: Vec<CratePlan>,
    /// A lone file has none.
    project: Option<Services<'a>>,
    outcomes: HashMap<(usize, Product), Outcome>,
    identities: HashMap<usize, Digest>,
    modules: HashMap<usize, Result<MacroModule, String>>,
    /// What has kept a dependency from being compiled or run, and was not its fault.
    pub trouble: Option<anyhow::Error>,
}

impl Outcome {
    fn new(bytes: Result<Arc<[u8]>, String>) -> Self {
        Self { digest: digest(bytes.as_ref().map_or_else(String::as_bytes, |bytes| bytes)), bytes }
    }
}

impl<'a> Dependencies<'a> {
    pub fn new(crates: Vec<CratePlan>, project: Services<'a>) -> Self {
        Self { crates, project: Some(project), ..Self::default() }
    }

    pub fn activity(&self) -> Option<&'a Activity> {
        self.project.as_ref().map(|project| project.activity)
    }

    pub fn outcome(&mut self, position: usize, product: Product) -> Outcome {
        if let Some(known) = self.outcomes.get(&(position, product)) {
            return known.clone();
        }
        self.run_scripts(position);
        let outcome = Outcome::new(match &self.crates[position].form {
            Form::LeftOut(reason) => Err(reason.clone()),
            _ => {
                let name = digest(format!("{product:?} {}", self.identity(position)).as_bytes());
                let (_, made) = self.cached(name, |this| this.compile(position, product));
                made.map(|bytes| bytes.into_vec().into())
            }
        });
        self.outcomes.insert((position, product), outcome.clone());
        outcome
    }

    /// The answer of a macro, and all that it follows from.
    pub fn expand(&mut self, call: &MacroCall) -> (Inputs, MacroAnswer) {
        let Outcome { bytes, digest: of_code } = self.outcome(call.position, Product::Macros);
        let (mut inputs, answer) = match bytes {
            Ok(code) => {
                let name = digest(&postcard::to_allocvec(&(of_code, call)).expect("a call is plain data"));
                self.cached(name, |this| this.run_macro(&code, call))
            }
            Err(reason) => (Inputs::default(), Err(MacroFailure::LeftOut(reason))),
        };
        inputs.products.push((self.crates[call.position].key.clone(), Product::Macros, of_code));
        (inputs, answer.map(|bytes| bytes.into_vec().into()))
    }

    fn cached<T: Serialize + DeserializeOwned>(
        &mut self,
        name: Digest,
        make: impl FnOnce(&mut Self) -> (Inputs, T),
    ) -> (Inputs, T) {
        let cache = self.project.as_ref().and_then(|project| project.cache);
        let kept = cache.and_then(|cache| cache.get::<(Inputs, T)>(name));
        kept.filter(|(inputs, _)| self.are_unchanged(inputs)).unwrap_or_else(|| {
            let entry = make(self);
            cache.filter(|_| self.trouble.is_none()).inspect(|cache| cache.put(name, &entry));
            entry
        })
    }

    /// Runs the build scripts of the crate and of those below it, all at once, since Cargo then runs them side by side.
    fn run_scripts(&mut self, position: usize) {
        let Some(Services { scripts, activity, .. }) = &mut self.project else { return };
        let (mut below, mut next) = (vec![position], 0);
        while let Some(&user) = below.get(next) {
            next += 1;
            for &(_, used) in &self.crates[user].dependencies {
                below.extend((!below.contains(&used)).then_some(used));
            }
        }
        for (failed, complaint) in scripts.settle(&below, &mut self.crates, activity) {
            activity.log(&format!("The build script of {} fails", self.crates[failed].name));
            complaint.lines().for_each(|line| activity.log(line));
            self.crates[failed].form = Form::LeftOut("its build script fails".into());
        }
    }

    /// Stands for all that Cargo would tell rustc about the crate and those below it.
    fn identity(&mut self, position: usize) -> Digest {
        if let Some(&known) = self.identities.get(&position) {
            return known;
        }
        let mut plan = self.crates[position].clone();
        let below: Vec<_> =
            plan.dependencies.drain(..).map(|(name, used)| (name, self.identity(used))).collect();
        let identity = digest(format!("{plan:?} {below:?}").as_bytes());
        self.identities.insert(position, identity);
        identity
    }

    fn are_unchanged(&mut self, inputs: &Inputs) -> bool {
        let is_unchanged = |(path, known): &(String, Option<Digest>)| {
            input::read_bytes(Path::new(path)).ok().map(|bytes| digest(&bytes)) == *known
        };
        inputs.files.iter().all(is_unchanged)
            && self
                .project
                .as_mut()
                .is_some_and(|it| inputs.sightings.iter().all(|seen| it.macro_files.is_unchanged(seen)))
            && inputs.products.iter().all(|(key, product, known)| {
                let position = self.crates.iter().position(|plan| plan.key == *key);
                position.is_some_and(|position| self.outcome(position, *product).digest == *known)
            })
    }

    /// The compiler is in the middle of another crate, so this one gets a thread and a lab of its own.
    fn compile(&mut self, position: usize, product: Product) -> (Inputs, Result<ByteBuf, String>) {
        let crates = self.crates.clone();
        let plan = &crates[position];
        if plan.macros.is_none() || product == Product::Macros {
            let version = plan.variable("CARGO_PKG_VERSION").unwrap_or_default();
            self.activity().inspect(|it| it.log(&format!("Compiling {} {version}", plan.name)));
        }
        let mut files = Files::new(self);
        let compiled = thread::scope(|scope| {
            let work = || match product {
                Product::Image => labs::open().prepare_dependency(crates, position, &mut files),
                Product::Macros => labs::open().prepare_macros(crates, position, &mut files),
            };
            let thread = thread::Builder::new().stack_size(crate::STACK_BYTES).spawn_scoped(scope, work);
            thread.map(|thread| thread.join().ok())
        });
        let (inputs, unreadable) = files.finish();
        let made = match (self.unless_troubled(compiled.context("cannot start a thread")), unreadable) {
            (_, Some(trouble)) => Err(format!("{trouble:#}")),
            (compiled, None) => {
                compiled.flatten().unwrap_or_else(|| Err("compiling it met a bug in mutarium".into()))
            }
        };
        (inputs, made.map(Into::into))
    }

    fn run_macro(&mut self, code: &[u8], call: &MacroCall) -> (Inputs, Result<ByteBuf, MacroFailure>) {
        let module = self.modules.entry(call.position).or_insert_with(|| MacroModule::new(code.into()));
        let files = &mut self.project.as_mut().expect("only a project has macros").macro_files;
        let (sightings, ran) = files.watch(&call.variables, |machine| match module {
            Ok(module) => module.expand(call, machine).context("cannot run a procedural macro"),
            Err(reason) => Ok(Err(MacroFailure::LeftOut(reason.clone()))),
        });
        let answer = self.unless_troubled(ran).unwrap_or_else(|| Err(MacroFailure::LeftOut(String::new())));
        (Inputs { sightings, ..Inputs::default() }, answer.map(|bytes| bytes.to_vec().into()))
    }

    fn unless_troubled<T>(&mut self, result: anyhow::Result<T>) -> Option<T> {
        result.map_err(|error| _ = self.trouble.get_or_insert(error)).ok()
    }
}
