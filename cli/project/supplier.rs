//! Gives the compiler the files and the compiled dependencies that it asks for.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;
use std::thread;

use anyhow::{Context, Result};
use mutarium_lab::{CratePlan, Form, Lab, Snippet, Supplier};
use mutarium_report::Edition;

use super::cache::{Cache, Digest, Entry, digest};
use super::scripts::Scripts;
use crate::progress::Activity;
use crate::{input, labs};

type Outcome = Result<Arc<[u8]>, String>;

/// The dependencies of a project, each compiled or fetched from the cache when it is first named.
struct Dependencies<'a> {
    crates: Vec<CratePlan>,
    /// A lone file has none.
    project: Option<Services<'a>>,
    outcomes: HashMap<usize, Outcome>,
    identities: HashMap<usize, Digest>,
    /// What has kept a dependency from being compiled, and was not its fault.
    trouble: Option<anyhow::Error>,
}

struct Services<'a> {
    scripts: Scripts<'a>,
    cache: Option<&'a Cache>,
    activity: &'a Activity,
}

/// Serves one compilation, and notes what went into it.
struct Files<'a, 'd> {
    dependencies: &'a mut Dependencies<'d>,
    read: Vec<(String, Option<Digest>)>,
    used: Vec<(String, Digest)>,
    /// The first file that exists but cannot be read.
    trouble: Option<anyhow::Error>,
}

/// Adds the files that a snippet's `mod` items and `include!`s name.
pub fn load_lone(lab: &Lab, snippet: &mut Snippet, edition: Edition) -> Result<()> {
    load(lab, snippet, edition, &mut Dependencies::new(Vec::new(), None))
}

pub fn load_project<'a>(
    lab: &Lab,
    snippet: &mut Snippet,
    scripts: Scripts<'a>,
    cache: Option<&'a Cache>,
    activity: &'a Activity,
) -> Result<()> {
    let mut dependencies =
        Dependencies::new(snippet.crates().to_vec(), Some(Services { scripts, cache, activity }));
    load(lab, snippet, Edition::default(), &mut dependencies)
}

fn load(lab: &Lab, snippet: &mut Snippet, edition: Edition, dependencies: &mut Dependencies) -> Result<()> {
    let here = dunce::canonicalize(".").map(|here| input::with_slashes(&here) + "/").unwrap_or_default();
    let mut files = Files::new(dependencies);
    lab.complete(snippet, edition, here, &mut files);
    files.trouble.or(dependencies.trouble.take()).map_or(Ok(()), Err)
}

fn digest_of(outcome: &Outcome) -> Digest {
    outcome.as_ref().map_or_else(|reason| digest(reason.as_bytes()), |image| digest(image))
}

impl<'a> Dependencies<'a> {
    fn new(crates: Vec<CratePlan>, project: Option<Services<'a>>) -> Self {
        Self { crates, project, outcomes: HashMap::new(), identities: HashMap::new(), trouble: None }
    }

    fn cache(&self) -> Option<&'a Cache> {
        self.project.as_ref()?.cache
    }

    fn activity(&self) -> Option<&'a Activity> {
        self.project.as_ref().map(|project| project.activity)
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

    fn outcome(&mut self, position: usize) -> Outcome {
        self.run_scripts(position);
        if let Form::LeftOut(reason) = &self.crates[position].form {
            return Err(reason.clone());
        } else if let Some(known) = self.outcomes.get(&position) {
            return known.clone();
        }
        let identity = self.identity(position);
        let cached = self.cache().and_then(|cache| cache.get(identity));
        let entry = cached.filter(|entry| self.is_current(entry)).unwrap_or_else(|| {
            let entry = self.compile(position);
            self.cache().filter(|_| self.trouble.is_none()).inspect(|cache| cache.put(identity, &entry));
            entry
        });
        let outcome = entry.outcome.map(|image| image.into_vec().into());
        self.outcomes.insert(position, outcome.clone());
        outcome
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

    fn is_current(&mut self, entry: &Entry) -> bool {
        let is_unchanged = |(path, known): &(String, Option<Digest>)| {
            input::read_bytes(Path::new(path)).ok().map(|bytes| digest(&bytes)) == *known
        };
        entry.files.iter().all(is_unchanged)
            && entry.dependencies.iter().all(|(key, known)| {
                let position = self.crates.iter().position(|plan| plan.key == *key);
                position.is_some_and(|position| digest_of(&self.outcome(position)) == *known)
            })
    }

    /// The compiler is in the middle of another crate, so this one gets a thread and a lab of its own.
    fn compile(&mut self, position: usize) -> Entry {
        let crates = self.crates.clone();
        let version = crates[position].variable("CARGO_PKG_VERSION").unwrap_or_default();
        self.activity().inspect(|it| it.log(&format!("Compiling {} {version}", crates[position].name)));
        let mut files = Files::new(self);
        let compiled = thread::scope(|scope| {
            let work = || labs::open().prepare_dependency(crates, position, &mut files);
            thread::Builder::new()
                .stack_size(crate::STACK_BYTES)
                .spawn_scoped(scope, work)
                .map(|it| it.join().ok())
        });
        let compiled = compiled.context("cannot start a thread").unwrap_or_else(|error| {
            files.dependencies.trouble.get_or_insert(error);
            None
        });
        let outcome = match files.trouble {
            Some(trouble) => Err(format!("{trouble:#}")),
            None => compiled.unwrap_or_else(|| Err("compiling it met a bug in mutarium".into())),
        };
        Entry { files: files.read, dependencies: files.used, outcome: outcome.map(Into::into) }
    }
}

impl<'a, 'd> Files<'a, 'd> {
    fn new(dependencies: &'a mut Dependencies<'d>) -> Self {
        Self { dependencies, read: Vec::new(), used: Vec::new(), trouble: None }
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
        self.read.push((path.into(), bytes.as_deref().map(digest)));
        bytes
    }

    fn dependency(&mut self, position: usize) -> Outcome {
        let outcome = self.dependencies.outcome(position);
        self.used.push((self.dependencies.crates[position].key.clone(), digest_of(&outcome)));
        outcome
    }
}
