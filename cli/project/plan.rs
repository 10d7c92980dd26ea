//! Lists the crates that `cargo test` would build, each with what Cargo would tell rustc.

use std::collections::{BTreeSet, HashMap};

use anyhow::{Context, Result};
use mutarium_lab::{CratePlan, Form, MacroBuild, Role};
use mutarium_report::Edition;

use super::Workspace;
use super::cargo::Resolved;
use super::manifest::Manifest;
use super::metadata::{Edge, Package, Target, TargetKind};
use super::profile::Profile;
use super::scripts::Script;

pub struct Plan {
    pub crates: Vec<CratePlan>,
    /// For each crate, the script whose results it still lacks.
    pub scripts: Vec<Option<Script>>,
}

/// Cargo builds a package once for the tests, and once more if a procedural macro uses it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Build {
    ForTests,
    ForMacros,
}

struct Planner<'a> {
    workspace: &'a Workspace,
    resolved: &'a Resolved,
    selected: &'a [&'a Package],
    profile: &'a Profile,
    /// It replaces the editions of the chosen packages.
    edition: Option<Edition>,
    packages: HashMap<&'a str, &'a Package>,
    edges: HashMap<&'a str, &'a [Edge]>,
    crates: Vec<CratePlan>,
    scripts: Vec<Option<Script>>,
    /// The position of each package's library, as other crates use it.
    libraries: HashMap<(&'a str, Build), usize>,
}

pub fn crates(
    workspace: &Workspace,
    resolved: &Resolved,
    selected: &[&Package],
    profile: &Profile,
    edition: Option<Edition>,
) -> Result<Plan> {
    let mut planner = Planner::new(workspace, resolved, selected, profile, edition);
    selected.iter().try_for_each(|package| planner.add_tested(package))?;
    Ok(Plan { crates: planner.crates, scripts: planner.scripts })
}

/// The package's library, and last the crate that stands for its examples, which can use all that its tests can.
pub fn for_examples(
    workspace: &Workspace,
    resolved: &Resolved,
    package: &Package,
    profile: &Profile,
) -> Result<Plan> {
    let selected = [package];
    let mut planner = Planner::new(workspace, resolved, &selected, profile, None);
    let target = package.library().or(package.targets.first()).context("the package has no target")?;
    planner.add_documentation(package, target);
    Ok(Plan { crates: planner.crates, scripts: planner.scripts })
}

impl<'a> Planner<'a> {
    fn new(
        workspace: &'a Workspace,
        resolved: &'a Resolved,
        selected: &'a [&'a Package],
        profile: &'a Profile,
        edition: Option<Edition>,
    ) -> Self {
        let nodes = resolved.metadata.resolve.iter().flat_map(|resolve| &resolve.nodes);
        Planner {
            workspace,
            resolved,
            selected,
            profile,
            edition,
            packages: resolved.metadata.packages.iter().map(|package| (&*package.id, package)).collect(),
            edges: nodes.map(|node| (&*node.id, &*node.deps)).collect(),
            crates: Vec::new(),
            scripts: Vec::new(),
            libraries: HashMap::new(),
        }
    }

    fn is_selected(&self, package: &Package) -> bool {
        self.selected.iter().any(|chosen| chosen.id == package.id)
    }

    fn features(&self, package: &Package, build: Build) -> Option<&'a BTreeSet<String>> {
        let (features, spec) = (&self.resolved.features, package.spec());
        // `cargo tree` shows a package only once if both builds are alike.
        let own = features.in_macros.get(&spec).filter(|_| build == Build::ForMacros);
        own.or_else(|| features.in_tests.get(&spec))
    }

    fn add(&mut self, plan: CratePlan, package: &'a Package, build: Build) {
        self.crates.push(plan);
        self.scripts.push(package.has(TargetKind::BuildScript).then(|| self.script(package, build)));
    }

    fn script(&self, package: &'a Package, build: Build) -> Script {
        let linked = self.reached(vec![package], |edge, used| edge.applies(false) && used.links.is_some());
        let edges = linked.iter().flat_map(|package| self.edges_of(package));
        let tools = edges.filter(|edge| edge.applies_to_build_script()).map(|edge| self.packages[&*edge.pkg]);
        let tools =
            self.reached(tools.collect(), |edge, _| edge.applies(false) || edge.applies_to_build_script());
        let involved = || linked.iter().chain(&tools);
        let identity = || {
            let ids: Vec<&str> = involved().map(|package| package.id.as_str()).collect();
            format!("{ids:?} {:?}", self.cfgs(package, build))
        };
        let folders = |packages: &[&Package]| packages.iter().map(|it| it.folder().to_owned()).collect();
        Script {
            package: package.id.clone(),
            folder: package.folder().into(),
            is_for_macros: build == Build::ForMacros,
            fixed_identity: involved().all(|package| package.source.is_some()).then(identity),
            linked: folders(&linked[1..]),
            tools: folders(&tools),
        }
    }

    /// The packages, and all that such edges lead to from them.
    fn reached(&self, mut found: Vec<&'a Package>, follows: fn(&Edge, &Package) -> bool) -> Vec<&'a Package> {
        let mut next = 0;
        while let Some(&package) = found.get(next) {
            next += 1;
            for edge in self.edges_of(package) {
                let used = self.packages[&*edge.pkg];
                if follows(edge, used) && found.iter().all(|known| known.id != used.id) {
                    found.push(used);
                }
            }
        }
        found
    }

    /// Adds the package's library and all its targets that have tests.
    fn add_tested(&mut self, package: &'a Package) -> Result<()> {
        let (library, build) = (self.library(package, Build::ForTests), Build::ForTests);
        let manifest = Manifest::in_folder(package.folder())?;
        let mut targets: Vec<&Target> =
            package.targets.iter().filter(|it| self.is_enabled(package, it)).collect();
        targets.sort_by_key(|target| (target.kind(), &target.name));
        for target in targets {
            // A mutant in a macro would change other code while that is compiled, which no switch in a module can do.
            let is_mutated = matches!(target.kind(), TargetKind::Library | TargetKind::Program);
            let role = if is_mutated { Role::Mutated } else { Role::Tests };
            let own = library.filter(|_| !target.is_library());
            if target.test {
                let mut plan = self.plan(package, target, role, true, own, build);
                plan.test_prefix = Some(self.test_prefix(package, target));
                plan.has_harness = manifest.has_harness(target);
                self.add(plan, package, build);
            } else if target.kind() == TargetKind::Program {
                let plan = self.plan(package, target, role, false, own, build);
                self.add(plan, package, build);
            }
            if target.doctest && target.is_library() {
                self.add_documentation(package, target);
            }
        }
        Ok(())
    }

    fn add_documentation(&mut self, package: &'a Package, target: &Target) {
        let library = self.library(package, Build::ForTests);
        let mut plan = self.plan(package, target, Role::Documentation, true, library, Build::ForTests);
        plan.cfgs.extend(["doc", "doctest"].map(|name| (name.to_owned(), None)));
        self.add(plan, package, Build::ForTests);
    }

    fn is_enabled(&self, package: &Package, target: &Target) -> bool {
        let has = |package: &Package, feature: &str| {
            self.features(package, Build::ForTests).is_some_and(|on| on.contains(feature))
        };
        target.required_features.iter().all(|required| match required.split_once('/') {
            None => has(package, required),
            Some((dependency, feature)) => (self.edges_of(package).iter()).any(|edge| {
                edge.name == dependency.replace('-', "_") && has(self.packages[&*edge.pkg], feature)
            }),
        })
    }

    /// The tests of a lone package's library, or else of its `main.rs`, have their bare names.
    fn test_prefix(&self, package: &Package, target: &Target) -> String {
        let programs = package.targets.iter().filter(|target| target.kind() == TargetKind::Program);
        let is_main = package.library().is_none() && (target.name == package.name || programs.count() == 1);
        let kind = match target.kind() {
            TargetKind::Program if !is_main => Some("bin"),
            TargetKind::Test => Some("tests"),
            TargetKind::Example => Some("example"),
            TargetKind::Bench => Some("bench"),
            TargetKind::Library | TargetKind::ProcMacro | TargetKind::Program | TargetKind::BuildScript => {
                None
            }
        };
        let of_package = (self.selected.len() > 1).then(|| package.name.replace('-', "_"));
        let of_target = kind.map(|kind| format!("{kind}_{}", target.crate_name()));
        of_package.into_iter().chain(of_target).map(|name| name + "::").collect()
    }

    fn edges_of(&self, package: &Package) -> &'a [Edge] {
        self.edges.get(&*package.id).copied().unwrap_or_default()
    }

    /// Adds the library as other crates use it, after all that it uses, and gives its position.
    fn library(&mut self, package: &'a Package, build: Build) -> Option<usize> {
        let build = match build {
            _ if package.has(TargetKind::ProcMacro) => Build::ForMacros,
            Build::ForMacros if self.has_one_build(package) => Build::ForTests,
            build => build,
        };
        if let Some(&position) = self.libraries.get(&(&*package.id, build)) {
            return Some(position);
        }
        let role = if self.is_selected(package) && build == Build::ForTests {
            Role::Mutated
        } else {
            Role::Dependency
        };
        let mut plan = self.plan(package, package.library()?, role, false, None, build);
        // A dependency that uses a mutated crate has to be compiled with it.
        let is_in_source = |&(_, used): &(String, usize)| matches!(self.crates[used].form, Form::Source);
        if matches!(plan.form, Form::Source)
            && role == Role::Dependency
            && !plan.dependencies.iter().any(is_in_source)
        {
            plan.form = Form::Unloaded;
        }
        self.add(plan, package, build);
        self.libraries.insert((&package.id, build), self.crates.len() - 1);
        Some(self.crates.len() - 1)
    }

    /// Whether macros can use the image that the tests use.
    fn has_one_build(&self, package: &'a Package) -> bool {
        let is_alike = |package: &&Package| {
            let of = |build| self.features(package, build);
            !self.is_selected(package) && of(Build::ForTests) == of(Build::ForMacros)
        };
        let is_library =
            |edge: &Edge, used: &Package| edge.applies(false) && !used.has(TargetKind::ProcMacro);
        self.reached(vec![package], is_library).iter().all(is_alike)
    }

    /// `own` is the position of the package's library, if the crate can use that.
    fn plan(
        &mut self,
        package: &'a Package,
        target: &Target,
        role: Role,
        in_tests: bool,
        own: Option<usize>,
        build: Build,
    ) -> CratePlan {
        let is_selected = self.is_selected(package) && build == Build::ForTests;
        let root = match is_selected {
            true => self.workspace.name_of(&target.src_path),
            // So that its image does not depend on the current folder.
            false => crate::input::with_slashes(&target.src_path),
        };
        let edition = self.edition.filter(|_| is_selected).unwrap_or(target.edition);
        let mut plan =
            CratePlan::new(&target.crate_name(), &root, mutarium_lab::compiler_edition(edition), role);
        if target.is_library() && !in_tests {
            // Images hold the key, and may be published. Cargo refuses two packages by path that differ only in that path.
            let id = if package.source.is_some() { package.id.clone() } else { package.spec() };
            plan.key = id + if build == Build::ForMacros { " for macros" } else { "" };
        }
        plan.cfgs = self.cfgs(package, build);
        if target.kind() == TargetKind::ProcMacro {
            plan.macros = Some(if in_tests { MacroBuild::Tests } else { MacroBuild::Names });
            plan.cfgs.push(("proc_macro".into(), None));
        }
        plan.variables = package.variables();
        let of_target = [
            Some(("CARGO_CRATE_NAME", target.crate_name())),
            (target.kind() == TargetKind::Program).then(|| ("CARGO_BIN_NAME", target.name.clone())),
            is_selected.then(|| ("CARGO_PRIMARY_PACKAGE", "1".to_owned())),
        ];
        plan.variables.extend(of_target.into_iter().flatten().map(|(name, value)| (name.to_owned(), value)));
        if matches!(target.kind(), TargetKind::Test | TargetKind::Bench) {
            plan.variables.extend(self.workspace.metadata.variables_of_integration_tests(package));
        }
        if let Some(obstacle) = self.obstacle(package).filter(|_| is_selected) {
            return CratePlan { form: Form::LeftOut(obstacle.into()), ..plan };
        }
        plan.dependencies.extend(own.map(|own| (self.crates[own].name.clone(), own)));
        for edge in self.edges_of(package).iter().filter(|edge| edge.applies(in_tests)) {
            let used = self.packages[&*edge.pkg];
            // The others are optional, and only some member that is not chosen switches them on.
            let features =
                self.features(used, if used.has(TargetKind::ProcMacro) { Build::ForMacros } else { build });
            if features.is_some() {
                plan.dependencies
                    .extend(self.library(used, build).map(|position| (edge.name.clone(), position)));
            }
        }
        plan
    }

    fn subject(&self, package: &'a Package) -> Option<(&'a Package, bool)> {
        Some((package, self.workspace.package_in(package.folder()).is_some()))
    }

    fn cfgs(&self, package: &'a Package, build: Build) -> Vec<(String, Option<String>)> {
        let features = self.features(package, build).into_iter().flatten();
        let features = features.map(|feature| ("feature".to_owned(), Some(feature.clone())));
        let assertions = self.profile.debug_assertions(self.subject(package));
        features
            .chain(assertions.then(|| ("debug_assertions".to_owned(), None)))
            .chain(self.profile.cfgs())
            .collect()
    }

    /// Why none of a chosen package's crates can be compiled.
    fn obstacle(&self, package: &'a Package) -> Option<&'static str> {
        let has_own_checks =
            self.profile.overflow_checks(self.subject(package)) != self.profile.overflow_checks(None);
        has_own_checks.then_some("mutarium does not support `overflow-checks` for a single package")
    }
}
