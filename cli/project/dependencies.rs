//! Compiles the dependencies of a project and runs its procedural macros, unless the cache has the result.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread;

use anyhow::Context;
use mutarium_lab::{CratePlan, Form, MacroAnswer, MacroCall, MacroFailure, MacroModule};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::ahead::{Ahead, seems_to_name};
use super::cache::{Cache, Digest, digest};
use super::macro_files::{MacroFiles, Sighting};
use super::plans::{Plans, add_from_below};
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

/// The dependencies of a project, each compiled or fetched from the cache when it is first named. Threads can share it.
pub struct Dependencies<'a> {
    /// As they were before any dependency's build script.
    pub crates: Vec<CratePlan>,
    pub activity: &'a Activity,
    pub ahead: Ahead,
    plans: Mutex<Plans<'a>>,
    made: Vec<Made>,
    macro_files: MacroFiles,
    cache: Option<&'a Cache>,
    /// What has kept a dependency from being compiled or run, and was not its fault.
    pub trouble: OnceLock<anyhow::Error>,
}

/// No crate leads back to itself, so threads that wait for each other's products cannot be stuck.
#[derive(Default)]
struct Made {
    image: OnceLock<Outcome>,
    macros: OnceLock<Outcome>,
    module: OnceLock<Result<MacroModule, String>>,
}

impl Outcome {
    fn new(bytes: Result<Arc<[u8]>, String>) -> Self {
        Self { digest: digest(bytes.as_deref().unwrap_or_else(String::as_bytes)), bytes }
    }
}

impl<'a> Dependencies<'a> {
    pub fn new(
        crates: &[CratePlan],
        scripts: Scripts<'a>,
        macro_files: MacroFiles,
        cache: Option<&'a Cache>,
        activity: &'a Activity,
    ) -> Self {
        Self {
            crates: crates.into(),
            activity,
            ahead: Ahead::default(),
            plans: Mutex::new(Plans::new(crates.into(), scripts)),
            made: crates.iter().map(|_| Made::default()).collect(),
            macro_files,
            cache,
            trouble: OnceLock::new(),
        }
    }

    fn plans(&self) -> MutexGuard<'_, Plans<'a>> {
        self.plans.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn outcome(&self, position: usize, product: Product) -> Outcome {
        let slot = match product {
            Product::Image => &self.made[position].image,
            Product::Macros => &self.made[position].macros,
        };
        slot.get_or_init(|| Outcome::new(self.make(position, product))).clone()
    }

    fn make(&self, position: usize, product: Product) -> Result<Arc<[u8]>, String> {
        self.ahead.note_start((position, product));
        let mut plans = self.plans();
        plans.run_scripts(self.ahead.waiting().into_iter().map(|job| job.0).chain([position]), self.activity);
        if let Form::LeftOut(reason) = &plans.crates[position].form {
            return Err(reason.clone());
        }
        let name = digest(format!("{product:?} {}", plans.identity(position)).as_bytes());
        drop(plans);
        self.cached(name, || self.compile(position, product)).1.map(|bytes| bytes.into_vec().into())
    }

    /// Starts on the dependencies that a file of the project seems to name.
    pub fn expect_from(&self, text: &str) {
        let own = self.crates.iter().filter(|plan| matches!(plan.form, Form::Source));
        let direct: BTreeSet<_> = own.flat_map(|plan| &plan.dependencies).collect();
        self.expect(direct.into_iter(), |name| seems_to_name(text, name));
    }

    /// Starts on those of the dependencies whose names are wanted.
    pub fn expect<'n>(
        &self,
        named: impl Iterator<Item = &'n (String, usize)>,
        is_wanted: impl Fn(&str) -> bool,
    ) {
        for &(ref name, position) in named {
            let plan = &self.crates[position];
            if matches!(plan.form, Form::Unloaded)
                && self.made[position].image.get().is_none()
                && is_wanted(name)
            {
                self.ahead
                    .add([(position, if plan.macros.is_some() { Product::Macros } else { Product::Image })]);
            }
        }
    }

    /// A library names nearly all of its dependencies, but may only pass its macros on.
    fn expect_below(&self, position: usize) {
        let mut below = Vec::new();
        for &(_, used) in &self.crates[position].dependencies {
            add_from_below(&self.crates, used, |plan| plan.macros.is_none(), &mut below);
        }
        self.ahead.add(below.into_iter().map(|used| (used, Product::Image)));
    }

    /// The answer of a macro, and all that it follows from.
    pub fn expand(&self, call: &MacroCall) -> (Inputs, MacroAnswer) {
        let Outcome { bytes, digest: of_code } = self.outcome(call.position, Product::Macros);
        let (mut inputs, answer) = match bytes {
            Ok(code) => {
                let name = digest(&postcard::to_allocvec(&(of_code, call)).expect("a call is plain data"));
                self.cached(name, || self.run_macro(&code, call))
            }
            Err(reason) => (Inputs::default(), Err(MacroFailure::LeftOut(reason))),
        };
        inputs.products.push((self.crates[call.position].key.clone(), Product::Macros, of_code));
        (inputs, answer.map(|bytes| bytes.into_vec().into()))
    }

    fn cached<T: Serialize + DeserializeOwned>(
        &self,
        name: Digest,
        make: impl FnOnce() -> (Inputs, T),
    ) -> (Inputs, T) {
        let kept = self.cache.and_then(|cache| cache.get::<(Inputs, T)>(name));
        kept.filter(|(inputs, _)| self.are_unchanged(inputs)).unwrap_or_else(|| {
            let entry = make();
            self.cache.filter(|_| self.trouble.get().is_none()).inspect(|cache| cache.put(name, &entry));
            entry
        })
    }

    fn are_unchanged(&self, inputs: &Inputs) -> bool {
        let is_unchanged = |(path, known): &(String, Option<Digest>)| {
            input::read_bytes(Path::new(path)).ok().map(|bytes| digest(&bytes)) == *known
        };
        inputs.files.iter().all(is_unchanged)
            && inputs.sightings.iter().all(|seen| self.macro_files.is_unchanged(seen))
            && inputs.products.iter().all(|(key, product, known)| {
                let position = self.crates.iter().position(|plan| plan.key == *key);
                position.is_some_and(|position| self.outcome(position, *product).digest == *known)
            })
    }

    /// The compiler is in the middle of another crate, so this one gets a thread and a lab of its own.
    fn compile(&self, position: usize, product: Product) -> (Inputs, Result<ByteBuf, String>) {
        let crates = self.plans().crates.clone();
        let plan = &crates[position];
        if plan.macros.is_none() || product == Product::Macros {
            let version = plan.variable("CARGO_PKG_VERSION").unwrap_or_default();
            self.activity.log(&format!("Compiling {} {version}", plan.name));
            self.expect_below(position);
        }
        let mut files = Files::new(Some(self));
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

    fn run_macro(&self, code: &[u8], call: &MacroCall) -> (Inputs, Result<ByteBuf, MacroFailure>) {
        let module = self.made[call.position].module.get_or_init(|| MacroModule::new(code.into()));
        let (sightings, ran) = self.macro_files.watch(&call.variables, |machine| match module {
            Ok(module) => module.expand(call, machine).context("cannot run a procedural macro"),
            Err(reason) => Ok(Err(MacroFailure::LeftOut(reason.clone()))),
        });
        let answer = self.unless_troubled(ran).unwrap_or_else(|| Err(MacroFailure::LeftOut(String::new())));
        (Inputs { sightings, ..Inputs::default() }, answer.map(|bytes| bytes.to_vec().into()))
    }

    fn unless_troubled<T>(&self, result: anyhow::Result<T>) -> Option<T> {
        result.map_err(|error| _ = self.trouble.set(error)).ok()
    }
}
