//! Lets a snippet use the crates on the shelf. The command compiles them with Cargo's help, and a browser fetches them prepared.

use mutarium_ir::plan::{Form, NoSupplier, SHELF, Supplier};
use mutarium_ir::{CratePlan, is_name_character};
use mutarium_report::Options;

use crate::code_block::plan_of;
use crate::given::Given;
use crate::lab::Build;
use crate::{Lab, Snippet, manifest};

pub trait Shelf {
    /// Calls `read` once, with a supplier of the crates. Those that are `wanted` will be asked for.
    fn lend(&self, wanted: &[&str], read: &mut dyn FnMut(Stock, &mut dyn Supplier)) -> Result<(), String>;
}

pub struct Stock<'a> {
    /// Those on the shelf, and all that they depend on.
    pub crates: &'a [CratePlan],
    /// The name and the position of each that is on the shelf.
    pub offered: &'a [(String, usize)],
}

/// A dependency in a manifest.
#[derive(Clone, Debug)]
pub(crate) struct Wish {
    /// Of the crate that stands in for it, and is left out.
    pub position: usize,
    /// As Cargo writes it, such as `1.2`.
    pub requirement: String,
}

impl Lab {
    /// The crates of the shelf that the snippet needs and does not have yet.
    pub fn wanted_from_shelf(&self, snippet: &Snippet, options: &Options) -> Vec<&'static str> {
        let mut words = snippet.files.iter().flat_map(|file| file.text.split(|it| !is_name_character(it)));
        let named = if snippet.is_project() {
            snippet.wishes.iter().map(|wish| snippet.crates[wish.position].name.as_str().into()).collect()
        } else if !snippet.is_wat() && words.any(|word| SHELF.contains(&word)) {
            // Only the compiler can tell a crate from a method or a module of that name.
            let options = Build::tests(options).for_compiler(snippet);
            mutarium_compiler::complete(&self.library, &mut snippet.sources(), &options, &mut NoSupplier)
        } else {
            Vec::new()
        };
        SHELF.into_iter().filter(|name| named.iter().any(|named| named == name)).collect()
    }

    /// Does not touch the shelf unless the snippet needs it.
    pub fn add_shelf(
        &self,
        snippet: &mut Snippet,
        options: &Options,
        shelf: &dyn Shelf,
    ) -> Result<(), String> {
        let wanted = self.wanted_from_shelf(snippet, options);
        if wanted.is_empty() {
            return Ok(());
        }
        shelf.lend(&wanted, &mut |stock, supplier| {
            if snippet.crates.is_empty() {
                snippet.crates.push(plan_of(&snippet.files[0].name, options));
            }
            snippet.put_after(stock);
            let mut sources = snippet.sources();
            let mut given = Given { files: &options.files, rest: supplier };
            mutarium_compiler::complete(
                &self.library,
                &mut sources,
                &Build::tests(options).for_compiler(snippet),
                &mut given,
            );
            snippet.adopt(sources);
        })
    }
}

impl Snippet {
    /// The shelf's crates keep their positions, by which its supplier knows them.
    fn put_after(&mut self, Stock { crates, offered }: Stock) {
        let mut positions: Vec<usize> = (crates.len()..).take(self.crates.len()).collect();
        for Wish { position, requirement } in std::mem::take(&mut self.wishes) {
            let stand_in = &mut self.crates[position];
            let Some(&(_, shelved)) = offered.iter().find(|(name, _)| *name == stand_in.name) else {
                continue;
            };
            // The key is Cargo's name for the package, which ends with its version.
            let version = crates[shelved].key.rsplit('@').next().unwrap_or_default();
            if manifest::accepts(&requirement, version) {
                positions[position] = shelved;
            } else {
                stand_in.form = Form::LeftOut(format!(
                    "the shelf has version {version}, and not {requirement}; `mutarium run` in the package's folder has any"
                ));
            }
        }
        let is_project = self.is_project();
        for plan in &mut self.crates {
            plan.dependencies.iter_mut().for_each(|(_, used)| *used = positions[*used]);
            if !is_project {
                plan.dependencies.extend_from_slice(offered);
            }
        }
        self.crates.splice(..0, crates.iter().cloned());
    }
}
