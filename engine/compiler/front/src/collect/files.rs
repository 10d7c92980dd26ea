//! The crate's root, its modules and their files.

use super::{Batch, Header};
use crate::Front;
use crate::attributes::Flag;
use crate::files::folder_of;
use mutarium_ir::def::Module;
use mutarium_ir::{DefKind, Diagnostic};

/// Each path ends with a slash, unless it is empty.
#[derive(Clone, Default)]
pub(super) struct Folder {
    for_children: String,
    /// Where a `#[path]` starts.
    for_paths: String,
}

impl<'a> Front<'a> {
    pub(crate) fn collect_root_file(&mut self, batch: &mut Batch<'a>) {
        let (path, extension) = (self.plan().root.clone(), self.plan().extension.clone());
        let folder = folder_of(&path).to_owned();
        self.collector
            .folders
            .insert(self.root(), Folder { for_children: folder.clone(), for_paths: folder });
        match self.file(&path) {
            Some(file) if self.plan().block.is_some() => {
                self.has_given_up |= self.collect_code_block(file, batch).is_none()
            }
            Some(file) => _ = self.collect_file(file, batch),
            None => {
                self.give_up(Diagnostic::unnumbered(Default::default(), format!("couldn't read `{path}`")))
            }
        }
        if let Some(file) = extension.and_then(|path| self.file(&path)) {
            self.program.crates[self.reading.id.index()].extension_start = self.start_of(file).start;
            self.collect_file(file, batch);
        }
    }

    /// Returns whether the file has `#![macro_use]`.
    fn collect_file(&mut self, file: usize, batch: &mut Batch<'a>) -> bool {
        let span = self.start_of(file);
        let Some(parsed) = self.parsed_file(file) else {
            self.omit_as_reported(self.sources.files()[file].path.clone(), span);
            self.modules.mark_incomplete(self.scope.module);
            return false;
        };
        let attributes = self.attributes(&parsed.attrs);
        if !attributes.derives.is_empty() || attributes.has(Flag::Test) {
            self.unnumbered(
                span,
                "`#![…]` applies to the whole file; remove the `!` from `derive` or `test`",
            );
        }
        if !attributes.has(Flag::Disabled) {
            self.record_marked_code(&attributes, self.sources.files()[file].span());
            self.note_docs(&attributes, self.scope.module, None);
            self.reading.open_files.push(file);
            self.collect_items(&parsed.items, batch);
            self.reading.open_files.pop();
        }
        attributes.has(Flag::MacroUse)
    }

    pub(super) fn collect_module(
        &mut self,
        item: &'a syn::ItemMod,
        header: &Header<'a>,
        batch: &mut Batch<'a>,
    ) {
        let def = self.define(&item.ident, DefKind::Module(Module::default()), header);
        if !self.descend(|_| header.span) {
            return;
        }
        let name = self.program.def(def).name.clone();
        let outer =
            self.collector.folders.get(&self.named_module(header.parent)).cloned().unwrap_or_default();
        let inner = match &header.attributes.path {
            Some(path) => folder_of(&self.joined(&outer.for_paths, &format!("{path}/mod.rs"))).to_owned(),
            None => format!("{}{name}/", outer.for_children),
        };
        let (scope, mut shares_macros) = (self.scope, header.attributes.has(Flag::MacroUse));
        self.scope.module = def;
        if let Some((_, items)) = &item.content {
            self.collector.folders.insert(def, Folder { for_children: inner.clone(), for_paths: inner });
            self.collect_items(items, batch);
        } else if let Some(index) = self.module_file(&name, &outer, header) {
            let file = self.sources.files()[index].clone();
            let for_paths = folder_of(&file.path).to_owned();
            let for_children = if header.attributes.path.is_some() { for_paths.clone() } else { inner };
            self.collector.folders.insert(def, Folder { for_children, for_paths });
            self.record_marked_code(&header.attributes, file.span());
            self.sources.modules.extend(self.reading.open_files.last().map(|&parent| (parent, index)));
            shares_macros |= self.collect_file(index, batch);
        } else {
            self.omit_as_reported(self.name_within(header.parent, &name), header.span);
            self.modules.mark_incomplete(def);
        }
        let macros = if shares_macros { self.scope.macros } else { scope.macros };
        self.scope = crate::Scope { macros, ..scope };
        self.ascend();
    }

    /// The modules that an included file declares lie in that file's folder.
    pub(super) fn beside_file<T>(&mut self, file: usize, collect: impl FnOnce(&mut Self) -> T) -> T {
        let (module, folder) =
            (self.named_module(self.scope.module), folder_of(&self.sources.files()[file].path));
        let beside = Folder { for_children: folder.into(), for_paths: folder.into() };
        let outer = self.collector.folders.insert(module, beside);
        let result = collect(self);
        self.collector.folders.insert(module, outer.unwrap_or_default());
        result
    }

    fn module_file(&mut self, name: &str, folder: &Folder, header: &Header) -> Option<usize> {
        let candidates = match &header.attributes.path {
            Some(path) => vec![self.joined(&folder.for_paths, path)],
            None => vec![
                format!("{}{name}.rs", folder.for_children),
                format!("{}{name}/mod.rs", folder.for_children),
            ],
        };
        let found: Vec<usize> = candidates.iter().filter_map(|path| self.file(path)).collect();
        match found[..] {
            [index] if !self.reading.open_files.contains(&index) => return Some(index),
            [_] => self.unnumbered(header.span, format!("circular modules: `{name}` holds itself")),
            [] if self.plan().is_fragment => self.report_outside(header.span, &candidates[0]),
            [] => {
                let error =
                    Diagnostic::error("E0583", header.span, format!("file not found for module `{name}`"));
                self.report(error.help(format!("write the module in place, as `mod {name} {{ … }}`")));
            }
            _ => self.error(
                "E0761",
                header.span,
                format!("module `{name}` is in both `{}` and `{}`", candidates[0], candidates[1]),
            ),
        }
        None
    }
}
