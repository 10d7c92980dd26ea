//! Plans the crates of one package from its `Cargo.toml`, where there is no Cargo to ask. What needs Cargo is left out, with the
//! reason. The crates, their order and the names of their tests are those that the command has.

use std::collections::{BTreeMap, BTreeSet};

use mutarium_ir::plan::Form;
use mutarium_ir::{CratePlan, Role};
use mutarium_report::{Edition, MANIFEST};
use semver::{Version, VersionReq};
use toml::{Table, Value};

use crate::shelf::Wish;
use crate::{Snippet, compiler_edition};

const NEEDS_COMMAND: &str = "`mutarium run` in the package's folder can do that";

struct Package<'a> {
    manifest: Value,
    files: &'a BTreeMap<String, String>,
    name: String,
    edition: Edition,
    folder: String,
}

struct Target<'a> {
    name: String,
    root: String,
    /// Its table in the manifest.
    declared: Option<&'a Value>,
}

/// The snippet's first file is the manifest.
// Inlined, it could not be moved to a part that loads on demand.
#[inline(never)]
pub fn plan(snippet: &mut Snippet, files: &BTreeMap<String, String>) {
    match Package::read(&snippet.files[0].text, files, &snippet.machine.folder) {
        Ok(package) => package.plan(snippet),
        Err(reason) => {
            let plan = CratePlan::new(MANIFEST, MANIFEST, Default::default(), Role::Mutated);
            snippet.crates = vec![CratePlan { form: Form::LeftOut(reason), ..plan }];
        }
    }
}

impl<'a> Package<'a> {
    fn read(text: &str, files: &'a BTreeMap<String, String>, folder: &str) -> Result<Self, String> {
        let manifest = Value::Table(text.parse::<Table>().map_err(|error| {
            let line = text[..error.span().unwrap_or_default().start].split('\n').count();
            format!("line {line} is not TOML: {}", error.message())
        })?);
        let mut package =
            Self { manifest, files, name: String::new(), edition: Edition::E2015, folder: folder.into() };
        let has_script = package
            .at("package.build")
            .map_or(files.contains_key("build.rs"), |script| script.as_bool() != Some(false));
        let has_members =
            package.at("workspace.members").and_then(Value::as_array).is_some_and(|all| !all.is_empty());
        let obstacles = [
            (has_members, "run a workspace"),
            (has_script, "run a build script"),
            (package.flag("lib.proc-macro") == Some(true), "test a crate of procedural macros"),
            (
                package.at("package.edition.workspace").is_some(),
                "read the workspace that this package is a member of",
            ),
        ];
        if let Some((_, task)) = obstacles.iter().find(|(is_there, _)| *is_there) {
            return Err(format!("a browser cannot {task}; {NEEDS_COMMAND}"));
        }
        package.name = package.text("package.name").ok_or("it has no `name` under `[package]`")?.into();
        package.edition = package.text("package.edition").map_or(Ok(Edition::E2015), str::parse)?;
        if package.library().is_none()
            && package.targets("bin").is_empty()
            && package.targets("test").is_empty()
        {
            return Err("the package has neither src/lib.rs nor src/main.rs".into());
        }
        Ok(package)
    }

    /// `keys` has dots between them.
    fn at(&self, keys: &str) -> Option<&Value> {
        keys.split('.').try_fold(&self.manifest, |value, key| value.get(key))
    }

    fn text(&self, keys: &str) -> Option<&str> {
        self.at(keys)?.as_str()
    }

    fn flag(&self, keys: &str) -> Option<bool> {
        self.at(keys)?.as_bool()
    }

    /// Tests are built with the profile `test`, which inherits from `dev`.
    fn profile_has(&self, setting: &str) -> bool {
        ["test", "dev"]
            .iter()
            .find_map(|profile| self.flag(&format!("profile.{profile}.{setting}")))
            .unwrap_or(true)
    }

    fn plan(&self, snippet: &mut Snippet) {
        let features = self.features();
        let [usual, of_tests] = ["dependencies", "dev-dependencies"]
            .map(|table| self.add_dependencies(table, &features, snippet));
        let plan = |target: &Target, role: Role| CratePlan {
            dependencies: usual.clone(),
            ..self.plan_of(target, role, &features)
        };
        let library = self.library();
        let own = library.as_ref().map(|library| {
            snippet
                .crates
                .push(CratePlan { key: format!("package {}", self.name), ..plan(library, Role::Mutated) });
            (library.crate_name(), snippet.crates.len() - 1)
        });
        let tested = |target: &Target, role: Role, prefix: String, own: &Option<(String, usize)>| CratePlan {
            test_prefix: Some(prefix),
            has_harness: target.flag("harness"),
            dependencies: own.iter().chain(&usual).chain(&of_tests).cloned().collect(),
            ..plan(target, role)
        };
        if let Some(library) = &library {
            snippet
                .crates
                .extend(library.flag("test").then(|| tested(library, Role::Mutated, String::new(), &None)));
            let mut documentation =
                CratePlan { test_prefix: None, ..tested(library, Role::Documentation, String::new(), &own) };
            documentation.cfgs.extend(["doc", "doctest"].map(|name| (name.to_owned(), None)));
            snippet.crates.extend(library.flag("doctest").then_some(documentation));
        }
        let is_enabled = |target: &&Target| {
            target.flag("test") && strings(target.get("required-features")).all(|it| features.contains(it))
        };
        let programs = self.targets("bin");
        for program in programs.iter().filter(is_enabled) {
            let is_main = library.is_none() && (program.name == self.name || programs.len() == 1);
            let prefix = if is_main { String::new() } else { format!("bin_{}::", program.crate_name()) };
            snippet.crates.push(tested(program, Role::Mutated, prefix, &own));
        }
        for test in self.targets("test").iter().filter(is_enabled) {
            snippet.crates.push(tested(test, Role::Tests, format!("tests_{}::", test.crate_name()), &own));
        }
        snippet.wraps = !self.profile_has("overflow-checks");
    }

    fn plan_of(&self, target: &Target, role: Role, features: &BTreeSet<&str>) -> CratePlan {
        let mut plan =
            CratePlan::new(&target.crate_name(), &target.root, compiler_edition(self.edition), role);
        plan.cfgs.retain(|_| self.profile_has("debug-assertions"));
        plan.cfgs.extend(features.iter().map(|feature| ("feature".to_owned(), Some((*feature).to_owned()))));
        let variables = [
            ("CARGO_MANIFEST_DIR", &*self.folder),
            ("CARGO_PKG_NAME", &self.name),
            ("CARGO_PKG_VERSION", self.text("package.version").unwrap_or("0.0.0")),
            ("CARGO_PKG_DESCRIPTION", self.text("package.description").unwrap_or_default()),
            ("CARGO_CRATE_NAME", &target.crate_name()),
        ];
        plan.variables = variables.map(|(name, value)| (name.to_owned(), value.to_owned())).into();
        plan
    }

    /// What `default` switches on. A dependency is there under its own name too.
    fn features(&self) -> BTreeSet<&str> {
        let of = |feature: &str| self.at("features").and_then(|all| all.get(feature));
        let (mut on, mut pending) = (BTreeSet::new(), Vec::from_iter(of("default").map(|_| "default")));
        while let Some(entry) = pending.pop() {
            // `name?/feature` does not switch the dependency on, and its start matches no name.
            let feature = entry.split('/').next().unwrap_or(entry);
            if on.insert(feature) {
                pending.extend(strings(of(feature)));
            }
        }
        on
    }

    /// Adds a crate for each that is left out, unless the shelf can replace it. Gives their names and positions.
    fn add_dependencies(
        &self,
        table: &str,
        features: &BTreeSet<&str>,
        snippet: &mut Snippet,
    ) -> Vec<(String, usize)> {
        let platforms = self.at("target").and_then(Value::as_table).into_iter().flat_map(Table::values);
        let tables = [&self.manifest].into_iter().chain(platforms).filter_map(|it| it.get(table)?.as_table());
        let mut added = Vec::new();
        for (name, wanted) in tables.flatten() {
            let is_on = features.contains(&**name) || features.contains(&*format!("dep:{name}"));
            if wanted.get("optional").and_then(Value::as_bool) == Some(true) && !is_on {
                continue;
            }
            let (package, position) =
                (wanted.get("package").and_then(Value::as_str).unwrap_or(name), snippet.crates.len());
            let plan = CratePlan::new(&package.replace('-', "_"), "", Default::default(), Role::Dependency);
            let form = Form::LeftOut(
                "it is not on the shelf; `mutarium run` in the package's folder can use any crate".into(),
            );
            snippet.crates.push(CratePlan { key: format!("{table} {name}"), form, ..plan });
            let is_published = ["path", "git"].iter().all(|source| wanted.get(source).is_none());
            if let Some(requirement) =
                wanted.get("version").unwrap_or(wanted).as_str().filter(|_| is_published)
            {
                snippet.wishes.push(Wish { position, requirement: requirement.into() });
            }
            added.push((name.replace('-', "_"), position));
        }
        added
    }

    fn library(&self) -> Option<Target<'_>> {
        let root = self.text("lib.path").unwrap_or("src/lib.rs").trim_start_matches("./");
        let name = self.text("lib.name").unwrap_or(&self.name).into();
        self.files.contains_key(root).then(|| Target { name, root: root.into(), declared: self.at("lib") })
    }

    /// Those of the kind `bin` or `test`, by name: the declared ones, and those that Cargo finds by itself.
    fn targets(&self, kind: &str) -> Vec<Target<'_>> {
        let folder = if kind == "bin" { "src/bin/" } else { "tests/" };
        let found = self.files.keys().filter_map(|path| {
            let name = match path.strip_prefix(folder) {
                None => (kind == "bin" && path == "src/main.rs").then_some(&*self.name)?,
                Some(rest) => rest.strip_suffix("/main.rs").or(rest.strip_suffix(".rs"))?,
            };
            (!name.contains('/')).then(|| Target { name: name.into(), root: path.clone(), declared: None })
        });
        let found: Vec<Target> = found.collect();
        let declared = self.at(kind).and_then(Value::as_array).into_iter().flatten().filter_map(|table| {
            let name = table.get("name")?.as_str()?;
            let usual = || found.iter().find(|target| target.name == name).map(|target| &*target.root);
            let root = table.get("path").and_then(Value::as_str).or_else(usual)?.trim_start_matches("./");
            Some(Target { name: name.into(), root: root.into(), declared: Some(table) })
        });
        let mut targets: Vec<Target> = declared.collect();
        if self
            .flag(&format!("package.auto{kind}s"))
            .unwrap_or(targets.is_empty() || self.edition != Edition::E2015)
        {
            let is_new = |target: &Target| {
                targets.iter().all(|known| known.name != target.name && known.root != target.root)
            };
            targets.extend(found.into_iter().filter(is_new).collect::<Vec<_>>());
        }
        targets.sort_by(|one, other| one.name.cmp(&other.name));
        targets
    }
}

impl Target<'_> {
    fn crate_name(&self) -> String {
        self.name.replace('-', "_")
    }

    fn get(&self, key: &str) -> Option<&Value> {
        self.declared?.get(key)
    }

    /// For a setting that is on by default.
    fn flag(&self, key: &str) -> bool {
        self.get(key).and_then(Value::as_bool) != Some(false)
    }
}

fn strings(list: Option<&Value>) -> impl Iterator<Item = &str> {
    list.and_then(Value::as_array).into_iter().flatten().filter_map(Value::as_str)
}

pub fn accepts(requirement: &str, version: &str) -> bool {
    VersionReq::parse(requirement)
        .ok()
        .zip(Version::parse(version).ok())
        .is_some_and(|(wanted, version)| wanted.matches(&version))
}
