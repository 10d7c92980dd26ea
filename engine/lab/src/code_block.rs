//! Makes a snippet of a page's code block, and of the library that the page gives it.

use mutarium_ir::plan::{Block, Supplier};
use mutarium_ir::{CratePlan, Role};
use mutarium_report::{BlockLibrary, Options};

use crate::{Lab, Snippet, compiler_edition};

/// Hands out a library's files. Each is known by an address, which need not be a path.
struct LibraryFiles<'a> {
    /// The folder in which the compiler looks for them.
    folder: String,
    /// The start of the root's address, up to its last slash.
    base: &'a str,
    unused: Vec<(&'a str, &'a str)>,
}

/// That of a lone file or a code block, so far without dependencies.
pub(crate) fn plan_of(file: &str, options: &Options) -> CratePlan {
    let block = options.block.as_ref().filter(|block| !block.test_harness);
    let mut plan = CratePlan::snippet(file, compiler_edition(options.edition));
    plan.block = block.map(|block| Block { should_panic: block.should_panic });
    plan.is_fragment = options.fragment;
    plan.test_prefix.take_if(|_| block.is_some_and(|block| block.skip_tests));
    plan
}

impl Lab {
    /// A block that can use the library.
    pub(crate) fn beside_library(
        &self,
        file: &str,
        text: &str,
        library: &BlockLibrary,
        options: &Options,
    ) -> Snippet {
        let (mut snippet, mut plan) = (Snippet::single(file, text), plan_of(file, options));
        let edition = compiler_edition(options.edition);
        let name = library.name.replace('-', "_");
        let (mut files, root) = LibraryFiles::of(library, &name);
        plan.dependencies.push((name.clone(), 0));
        plan.key = format!("block of {name}");
        snippet.crates = vec![CratePlan::new(&name, &root, edition, Role::Mutated), plan];
        self.complete(&mut snippet, options.edition, String::new(), &mut files);
        snippet
    }
}

impl<'a> LibraryFiles<'a> {
    /// The files, and the path of the root among them.
    fn of(library: &'a BlockLibrary, name: &str) -> (Self, String) {
        let files = library.files.iter().map(|(address, text)| (address.trim_start_matches("./"), &**text));
        let unused: Vec<_> = files.collect();
        let root = unused.first().map_or("lib.rs", |(address, _)| address);
        let (base, file) = root.split_at(root.rfind('/').map_or(0, |slash| slash + 1));
        (Self { folder: format!("{name}/"), base, unused }, format!("{name}/{file}"))
    }

    fn at(&self, path: &str) -> Option<usize> {
        self.unused.iter().position(|(address, _)| address.strip_prefix(self.base) == Some(path))
    }

    /// A module that is not where rustc would look is the next file of its name.
    fn elsewhere(&self, path: &str) -> Option<usize> {
        let module = path.strip_suffix(".rs").filter(|module| !module.ends_with("/mod"))?;
        let is_its_file = |(address, _): &(&str, &str)| module_name(address) == module_name(path);
        self.unused.iter().position(is_its_file).filter(|_| self.at(&format!("{module}/mod.rs")).is_none())
    }
}

impl Supplier for LibraryFiles<'_> {
    fn text(&mut self, path: &str) -> Option<String> {
        let path = path.strip_prefix(&self.folder)?;
        let position = self.at(path).or_else(|| self.elsewhere(path))?;
        Some(self.unused.remove(position).1.to_owned())
    }
}

fn module_name(path: &str) -> Option<&str> {
    path.trim_end_matches(".rs").trim_end_matches("/mod").rsplit('/').next()
}
