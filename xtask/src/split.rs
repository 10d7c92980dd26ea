//! Moves the engine's rarer code into a second wasm module, which a browser fetches on demand.
//!
//! A function is *late* if it or its Rust module is listed, or if only late functions call it. The second module holds
//! the late functions, and imports the memory, the tables and the other functions from the first. Where the first
//! refers to a late function, it gets a stand-in:
//!
//! ```text
//! fn stand_in(arguments) { link_late_code(number); table[slot](arguments) }
//! ```
//!
//! Linking fills those slots. So the list decides only when the second module is fetched, and never what a run gives.
//! The first module can be split again, and `number` tells the parts apart.

use std::collections::BTreeSet;

use anyhow::{Context, Result, ensure};
use walrus::ir::{Value, Visitor, dfs_in_order};
use walrus::{
    ConstExpr, ElementItems, ElementKind, ExportItem, Function, FunctionBuilder, FunctionId, FunctionKind,
    GlobalKind, ImportedFunction, Module, TableId,
};

/// The engine's export that links the second module, unless that has been done.
const LINK: &str = "link_late_code";
/// Under this name the second module imports from the first. `www/src/workers/supply.ts` has it too.
const ENGINE: &str = "engine";

/// Functions by their position, which is the same in every copy of a module.
type Functions = BTreeSet<usize>;

struct Plan {
    number: i32,
    late: Functions,
    /// The late functions that the first module refers to.
    entries: Functions,
    /// The other functions that late ones call.
    shared: Functions,
}

/// The two modules. `listed` has the paths of Rust modules or functions, such as `mutarium_sandbox::stackless`.
pub fn split(whole: &[u8], number: i32, listed: &[&str]) -> Result<[Vec<u8>; 2]> {
    let (mut first, mut second) = (Module::from_buffer(whole)?, Module::from_buffer(whole)?);
    let plan = Plan::new(&first, number, listed)?;
    let first_slot = reserve_slots(&mut first, &plan)?;
    reserve_slots(&mut second, &plan)?;
    keep_early(&mut first, &plan, first_slot)?;
    keep_late(&mut second, &plan, first_slot)?;
    Ok([first, second].map(|mut module| {
        walrus::passes::gc::run(&mut module);
        module.emit_wasm()
    }))
}

impl Plan {
    fn new(module: &Module, number: i32, listed: &[&str]) -> Result<Plan> {
        let functions: Vec<&Function> = module.funcs.iter().collect();
        let names: Vec<String> = (functions.iter())
            .map(|function| {
                format!("{:#}", rustc_demangle::demangle(function.name.as_deref().unwrap_or_default()))
            })
            .collect();
        let mut chosen = Functions::new();
        for path in listed {
            let (before, prefix) = (chosen.len(), format!("{path}::"));
            chosen.extend((0..names.len()).filter(|&index| {
                names[index] == *path || names[index].trim_start_matches('<').starts_with(&prefix)
            }));
            ensure!(chosen.len() > before, "the engine has no code in `{path}`");
        }

        let (mut early, mut entries, mut pending) = (Functions::new(), Functions::new(), roots(module));
        while let Some(index) = pending.pop() {
            if chosen.contains(&index) {
                entries.insert(index);
            } else if early.insert(index) {
                pending.extend(callees(functions[index]));
            }
        }
        let is_local = |index: &usize| matches!(functions[*index].kind, FunctionKind::Local(_));
        let late: Functions =
            (0..functions.len()).filter(is_local).filter(|index| !early.contains(index)).collect();
        let called: Functions = late.iter().flat_map(|&index| callees(functions[index])).collect();
        Ok(Plan { number, shared: &called - &late, late, entries })
    }
}

/// The functions that can be called from outside, or through a pointer.
fn roots(module: &Module) -> Vec<usize> {
    let exported = module.exports.iter().filter_map(|export| match export.item {
        ExportItem::Function(id) => Some(id),
        _ => None,
    });
    let in_tables = module.elements.iter().flat_map(|element| match &element.items {
        ElementItems::Functions(ids) => &ids[..],
        ElementItems::Expressions(..) => &[],
    });
    exported.chain(in_tables.copied()).chain(module.start).map(|id| id.index()).collect()
}

fn callees(function: &Function) -> Vec<usize> {
    struct Callees(Vec<usize>);
    impl Visitor<'_> for Callees {
        fn visit_function_id(&mut self, id: &FunctionId) {
            self.0.push(id.index());
        }
    }
    let mut found = Callees(Vec::new());
    if let FunctionKind::Local(code) = &function.kind {
        dfs_in_order(&mut found, code, code.entry_block());
    }
    found.0
}

fn function_table(module: &Module) -> Result<TableId> {
    module.tables.main_function_table()?.context("the engine has no table of functions")
}

/// Adds a slot for each entry to the table, and gives the first of them.
fn reserve_slots(module: &mut Module, plan: &Plan) -> Result<i32> {
    let table = module.tables.get_mut(function_table(module)?);
    let first = table.initial;
    table.initial += plan.entries.len() as u64;
    table.maximum = None;
    Ok(first.try_into()?)
}

fn ids(module: &Module, chosen: &Functions) -> Vec<FunctionId> {
    module.funcs.iter().map(Function::id).filter(|id| chosen.contains(&id.index())).collect()
}

/// All that the two modules have in common, in the order of the numbers under which they pass it.
fn in_common(module: &Module, plan: &Plan) -> Vec<ExportItem> {
    (module.memories.iter().map(|memory| memory.id().into()))
        .chain(module.tables.iter().map(|table| table.id().into()))
        .chain(module.globals.iter().map(|global| global.id().into()))
        .chain(ids(module, &plan.shared).into_iter().map(ExportItem::from))
        .collect()
}

fn keep_early(module: &mut Module, plan: &Plan, first_slot: i32) -> Result<()> {
    let (link, table) = (module.exports.get_func(LINK)?, function_table(module)?);
    for (id, slot) in ids(module, &plan.entries).into_iter().zip(first_slot..) {
        let ty = module.funcs.get(id).ty();
        let (params, results) = module.types.params_results(ty);
        let (params, results) = (params.to_vec(), results.to_vec());
        let arguments: Vec<_> = params.iter().map(|&param| module.locals.add(param)).collect();
        let mut builder = FunctionBuilder::new(&mut module.types, &params, &results);
        let mut body = builder.func_body();
        body.i32_const(plan.number).call(link);
        for &argument in &arguments {
            body.local_get(argument);
        }
        body.i32_const(slot).call_indirect(ty, table);
        module.funcs.get_mut(id).kind = FunctionKind::Local(builder.local_func(arguments));
    }
    for (number, item) in in_common(module, plan).into_iter().enumerate() {
        module.exports.add(&format!("{}.{number}", plan.number), item);
    }
    Ok(())
}

fn keep_late(module: &mut Module, plan: &Plan, first_slot: i32) -> Result<()> {
    let common = in_common(module, plan);
    module.start = None;
    module.imports = Default::default();
    module.exports = Default::default();
    module.elements = Default::default();
    module.data = Default::default();
    module.tables.iter_mut().for_each(|table| table.elem_segments.clear());
    module.memories.iter_mut().for_each(|memory| memory.data_segments.clear());
    let others = module.funcs.iter().map(|function| function.id().index()).collect::<Functions>();
    for id in ids(module, &(&(&others - &plan.late) - &plan.shared)) {
        module.funcs.delete(id);
    }
    for (number, item) in common.into_iter().enumerate() {
        let (imports, name) = (&mut module.imports, &format!("{}.{number}", plan.number));
        match item {
            ExportItem::Memory(id) => {
                module.memories.get_mut(id).import = Some(imports.add(ENGINE, name, id))
            }
            ExportItem::Table(id) => module.tables.get_mut(id).import = Some(imports.add(ENGINE, name, id)),
            ExportItem::Global(id) => {
                module.globals.get_mut(id).kind = GlobalKind::Import(imports.add(ENGINE, name, id))
            }
            ExportItem::Function(id) => {
                let function = module.funcs.get_mut(id);
                let import = imports.add(ENGINE, name, id);
                function.kind = FunctionKind::Import(ImportedFunction { import, ty: function.ty() });
            }
            ExportItem::Tag(_) => unreachable!("the modules have no tag in common"),
        }
    }
    let (table, offset) = (function_table(module)?, ConstExpr::Value(Value::I32(first_slot)));
    let entries = ElementItems::Functions(ids(module, &plan.entries));
    let element = module.elements.add(ElementKind::Active { table, offset }, entries);
    module.tables.get_mut(table).elem_segments.insert(element);
    Ok(())
}
