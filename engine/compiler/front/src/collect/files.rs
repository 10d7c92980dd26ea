//! The crate's root, its modules and their files.

use super::{Batch, Header};
use crate::Front;
use crate::attributes::Flag;
use mutarium_ir::def::{Generics, Module, Visibility};
use mutarium_ir::{Def, DefKind, Diagnostic, Name, Origin, Span, is_name_character, limits};

/// Each path ends with a slash, unless it is empty.
#[derive(Clone, Default)]
pub(super) struct Folder {
    for_children: String,
    /// Where a `#[path]` starts.
    for_paths: String,
}

fn folder_of(path: &str) -> String {
    path[..path.rfind('/').map_or(0, |slash| slash + 1)].into()
}

fn normalised(path: &str) -> String {
    let mut parts: Vec<&str> = Vec::new();
    for part in path.split('/') {
        match part {
            "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

impl<'a> Front<'a> {
    pub(crate) fn collect_crate(&mut self) -> Batch<'a> {
        let mut batch = Batch::default();
        let path = self.sources.files().first().map_or("", |file| file.path.as_str());
        let stem = path[folder_of(path).len()..]
            .trim_end_matches(".rs")
            .replace(|character| !is_name_character(character), "_");
        let name = if self.program.is_library() {
            Name::new("std")
        } else {
            Name::new(if stem.is_empty() { "snippet" } else { &stem })
        };
        let (kind, generics) = (DefKind::Module(Module::default()), Generics::default());
        let root = self.program.add_def(Def {
            name,
            kind,
            parent: None,
            visibility: Visibility::Public,
            generics,
            span: Span::default(),
        });
        self.collector
            .folders
            .insert(root, Folder { for_children: folder_of(path), for_paths: folder_of(path) });
        if !self.sources.files().is_empty() {
            self.collect_file(0, &mut batch);
        }
        batch
    }

    fn collect_file(&mut self, index: usize, batch: &mut Batch<'a>) {
        let files = self.sources.files();
        let file = &files[index];
        let span = Span { start: file.start, end: file.start, origin: Origin::Written };
        self.collector.loaded_files.push(index);
        let bytes: usize = self.collector.loaded_files.iter().map(|&loaded| files[loaded].text.len()).sum();
        if bytes > limits::SOURCE_BYTES && !self.program.is_library() {
            let message = format!("the snippet is larger than {} MB", limits::SOURCE_BYTES >> 20);
            return self.give_up(Diagnostic::unsupported(span, message));
        }
        let Some(parsed) = self.parse_file(file) else {
            return self.modules.mark_incomplete(self.scope.module);
        };
        let attributes = self.attributes(&parsed.attrs);
        if !attributes.derives.is_empty() || attributes.has(Flag::Test) {
            self.unnumbered(
                span,
                "`#![…]` applies to the whole file; remove the `!` from `derive` or `test`",
            );
        }
        if !attributes.has(Flag::Disabled) {
            self.record_marked_code(&attributes, Span { end: file.start + file.text.len() as u32, ..span });
            self.collect_items(&parsed.items, batch);
        }
    }

    pub(super) fn collect_module(&mut self, item: &'a syn::ItemMod, header: &Header, batch: &mut Batch<'a>) {
        let def = self.define(&item.ident, DefKind::Module(Module::default()), header);
        if !self.descend(|_| header.span) {
            return;
        }
        let name = self.program.def(def).name.clone();
        let outer =
            self.collector.folders.get(&self.named_module(header.parent)).cloned().unwrap_or_default();
        let inner = format!("{}{}/", outer.for_children, header.attributes.path.as_deref().unwrap_or(&name));
        let scope = self.scope;
        self.scope.module = def;
        if let Some((_, items)) = &item.content {
            self.collector.folders.insert(def, Folder { for_children: inner.clone(), for_paths: inner });
            self.collect_items(items, batch);
        } else if let Some(index) = self.module_file(&name, &outer, header) {
            let file = &self.sources.files()[index];
            let for_paths = folder_of(&file.path);
            let for_children = if header.attributes.path.is_some() { for_paths.clone() } else { inner };
            self.collector.folders.insert(def, Folder { for_children, for_paths });
            let span =
                Span { start: file.start, end: file.start + file.text.len() as u32, origin: Origin::Written };
            self.record_marked_code(&header.attributes, span);
            self.collect_file(index, batch);
        } else {
            self.modules.mark_incomplete(def);
        }
        let macros = if header.attributes.has(Flag::MacroUse) { self.scope.macros } else { scope.macros };
        self.scope = crate::Scope { macros, ..scope };
        self.ascend();
    }

    fn module_file(&mut self, name: &str, folder: &Folder, header: &Header) -> Option<usize> {
        let candidates = match &header.attributes.path {
            Some(path) => vec![normalised(&format!("{}{path}", folder.for_paths))],
            None => vec![
                format!("{}{name}.rs", folder.for_children),
                format!("{}{name}/mod.rs", folder.for_children),
            ],
        };
        let files = self.sources.files();
        let found: Vec<usize> =
            (0..files.len()).filter(|&index| candidates.contains(&files[index].path)).collect();
        match found[..] {
            [index] if !self.collector.loaded_files.contains(&index) => return Some(index),
            [_] => self.unsupported(header.span, "one file as two modules"),
            [] => {
                self.program.missing_files.extend(candidates);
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
