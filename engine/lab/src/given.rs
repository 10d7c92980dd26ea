//! Makes a snippet of files that are given as text, where there is no disk to read them from.

use std::collections::BTreeMap;
use std::sync::Arc;

use mutarium_ir::plan::{NoSupplier, Supplier};
use mutarium_ir::procedural::{MacroAnswer, MacroCall};
use mutarium_report::{MANIFEST, Options};
use mutarium_sandbox::{Disk, Entry, Mount};

use crate::code_block::plan_of;
use crate::{Lab, Snippet, manifest};

/// Hands out the files, and leaves all else to another supplier.
pub(crate) struct Given<'a> {
    pub files: &'a BTreeMap<String, String>,
    pub rest: &'a mut dyn Supplier,
}

/// The same files, as tests read them.
#[derive(Debug)]
struct Files(BTreeMap<String, String>);

impl Lab {
    /// A lone file, a code block or a package, with the other files of the options. It may still need [`Lab::add_shelf`].
    pub fn snippet(&self, file: &str, text: &str, options: &Options) -> Snippet {
        if let Some(library) = options.block.as_ref().and_then(|block| block.library.as_ref()) {
            return self.beside_library(file, text, library, options);
        }
        let mut snippet = Snippet::single(file, text);
        if options.block.is_some() || options.fragment {
            snippet.crates = vec![plan_of(file, options)];
        }
        if !options.files.is_empty() {
            let mut files = options.files.clone();
            files.insert(file.into(), text.into());
            if let Some(manifest) = files.get(MANIFEST) {
                snippet = Snippet::single(MANIFEST, manifest);
                manifest::plan(&mut snippet, &files);
            }
            let path = snippet.machine.folder.clone();
            self.complete(
                &mut snippet,
                options.edition,
                format!("{path}/"),
                &mut Given { files: &files, rest: &mut NoSupplier },
            );
            snippet.machine.mounts.push(Mount { path, disk: Some(Arc::new(Files(files))) });
        }
        snippet
    }
}

impl Supplier for Given<'_> {
    fn announce(&mut self, plan: &mutarium_ir::CratePlan) {
        self.rest.announce(plan);
    }

    fn text(&mut self, path: &str) -> Option<String> {
        self.files.get(path).cloned().or_else(|| self.rest.text(path))
    }

    fn bytes(&mut self, path: &str) -> Option<Vec<u8>> {
        self.files.get(path).map(|text| text.clone().into_bytes()).or_else(|| self.rest.bytes(path))
    }

    fn dependency(&mut self, position: usize) -> Result<Arc<[u8]>, String> {
        self.rest.dependency(position)
    }

    fn expand(&mut self, call: &MacroCall) -> MacroAnswer {
        self.rest.expand(call)
    }
}

impl Disk for Files {
    fn entry(&self, path: &str) -> Option<Entry> {
        let file =
            self.0.get(path).map(|text| Entry::File { bytes: text.len() as u64, is_executable: false });
        file.or_else(|| self.names(path).map(|_| Entry::Folder))
    }

    fn names(&self, folder: &str) -> Option<Vec<String>> {
        let start = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        let inside = self.0.keys().filter_map(|path| path.strip_prefix(&start)?.split('/').next());
        let mut names: Vec<String> = inside.map(str::to_owned).collect();
        names.dedup();
        (!names.is_empty()).then_some(names)
    }

    fn content(&self, file: &str) -> Option<Arc<[u8]>> {
        self.0.get(file).map(|text| text.as_bytes().into())
    }
}
