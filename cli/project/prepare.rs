//! Prepares packages for snippets to use in a browser.

use std::sync::Arc;

use anyhow::{Result, anyhow, bail};
use mutarium_lab::package::{Example, PackageFile, Packing};
use mutarium_lab::{Form, Lab, Role, Snippet, SourceFile};
use mutarium_report::{Edition, Options, Standing, TestReport};

use super::cargo::Cargo;
use super::dependencies::{Dependencies, Product};
use super::metadata::Package;
use super::profile::Profile;
use super::relocation::Relocation;
use super::{Named, Project, Workspace, plan, verified};
use crate::disk::Folder;
use crate::input::{self, Input};
use crate::progress::Activity;
use crate::render;
use crate::settings::Settings;

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// The examples in the library's own comments. The dependencies that none of them names are left out.
    DocTests,
    /// Snippets that may name any dependency.
    Snippets,
}

pub struct Prepared {
    /// That of its library, if it has one.
    pub name: String,
    pub version: String,
    /// The main one first.
    pub files: Vec<PackageFile>,
    /// The library's, by their names in the package. The root comes first.
    pub sources: Vec<SourceFile>,
    pub examples: Vec<Example>,
}

struct Preparation<'a, 'd> {
    lab: &'a Lab,
    workspace: &'a Workspace,
    package: &'a Package,
    settings: &'a Settings,
    profile: &'a Profile,
    dependencies: &'a Dependencies<'d>,
}

impl Workspace {
    /// Each of the chosen packages by itself. Other members are dependencies to it.
    pub fn prepare(
        &self,
        lab: &Lab,
        named: &Named,
        settings: &Settings,
        purpose: Purpose,
    ) -> Result<Vec<Prepared>> {
        let basics = &settings.basics;
        let selected = self.select(named, &basics.cargo)?;
        let cargo = Cargo::new(self.folder(), &selected, basics.cargo.clone());
        let activity = Activity::new("Asking Cargo about the project");
        let (resolved, profile) = (cargo.resolve(&self.metadata, &selected)?, Profile::read(self.folder())?);
        let disk = Arc::new(Folder::new(self.folder()));
        let prepare = |package: &&Package| {
            let plan = plan::for_examples(self, &resolved, package, &profile)?;
            self.with_dependencies(plan, &cargo, basics, &disk, &activity, |dependencies| {
                Preparation { lab, workspace: self, package, settings, profile: &profile, dependencies }
                    .finish(&cargo, purpose)
            })
        };
        let is_wanted =
            |package: &&&Package| purpose == Purpose::Snippets || package.library().is_some_and(|it| it.doc);
        selected.iter().filter(is_wanted).map(prepare).collect()
    }
}

impl Preparation<'_, '_> {
    fn finish(&self, cargo: &Cargo, purpose: Purpose) -> Result<Prepared> {
        let mut crates = self.dependencies.crates.clone();
        let mut user = crates.pop().expect("the plan ends with the documentation");
        user.cfgs.retain(|(name, _)| name != "doc" && name != "doctest");
        let library = self.workspace.read(self.lab, crates, self.profile, self.dependencies)?;
        let library = self.checked(library, cargo)?;

        let (offered, mut examples) = match purpose {
            Purpose::DocTests if self.package.library().is_some_and(|it| it.doctest) => self.doc_tests()?,
            Purpose::DocTests => Default::default(),
            Purpose::Snippets => (user.dependencies.iter().map(|&(_, used)| used).collect(), Vec::new()),
        };
        let relocation = Relocation::new(self.workspace.folder(), &self.dependencies.crates);
        let packing = Packing {
            project: &library,
            user: &user,
            offered,
            image: &|position| self.dependencies.outcome(position, Product::Image).bytes,
            macros: &|position| self.dependencies.outcome(position, Product::Macros).bytes,
            rename: &|name| relocation.file(name),
            relocate: &|text| relocation.text(text),
            std: mutarium_library::IMAGE,
        };
        let files = packing.files(&user.name);
        if let Some(trouble) = self.dependencies.trouble.get() {
            bail!("{trouble:#}");
        }
        for example in &mut examples {
            example.focus.iter_mut().for_each(|lines| lines.file = relocation.file(&lines.file));
        }
        let own = library.crates().iter().filter(|plan| plan.role == Role::Mutated).map(|plan| &plan.root);
        let (mut sources, others): (Vec<_>, Vec<_>) =
            library.files[1..].iter().cloned().partition(|file| own.clone().any(|root| *root == file.name));
        sources.extend(others);
        sources.iter_mut().for_each(|file| file.name = relocation.file(&file.name));
        Ok(Prepared { name: user.name, version: self.package.version.clone(), files, sources, examples })
    }

    /// Nothing checks a package once it is prepared.
    fn checked(&self, snippet: Snippet, cargo: &Cargo) -> Result<Snippet> {
        let project = Project {
            cargo: cargo.clone(),
            workspace: self.workspace.clone(),
            focus: None,
            disks: Vec::new(),
        };
        let input = Input { snippet, edition: Edition::default(), project: Some(project), found: false };
        let report =
            verified(&input, &Options::default(), |options| Ok(self.lab.test(&input.snippet, options)))?;
        match report.standing() {
            Standing::DoesNotCompile | Standing::Bug => Err(self.refusal(&report, &input.snippet)),
            Standing::Passing | Standing::Failing | Standing::Unsupported => Ok(input.snippet),
        }
    }

    /// With the positions of the dependencies that they name. They see no real file, as in a browser.
    fn doc_tests(&self) -> Result<(Vec<usize>, Vec<Example>)> {
        let snippet = self.workspace.read(
            self.lab,
            self.dependencies.crates.clone(),
            self.profile,
            self.dependencies,
        )?;
        self.dependencies.activity.show(&format!("Running the examples of {}", self.package.name));
        let options = Options { is_accepted_by_cargo: true, ..self.settings.options(self.package.edition) };
        let choices: Vec<_> =
            self.settings.operators_of_examples().into_iter().map(str::parse).collect::<Result<_, _>>()?;
        let examples = self.lab.examples(&snippet, &options, &choices);
        let crates = snippet.crates().iter().zip(&self.dependencies.crates).enumerate();
        let named = crates.filter(|(_, (now, before))| {
            matches!(before.form, Form::Unloaded) && !matches!(now.form, Form::Unloaded)
        });
        Ok((
            named.map(|(position, _)| position).collect(),
            examples.map_err(|report| self.refusal(&report, &snippet))?,
        ))
    }

    fn refusal(&self, report: &TestReport, snippet: &Snippet) -> anyhow::Error {
        crate::output::warn(&render::tests::stopped(report, &input::texts_of(snippet).collect()));
        anyhow!("{} cannot be prepared", self.package.name)
    }
}
