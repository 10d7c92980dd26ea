//! The functions of the module: each generic function for each list of types, built when first needed.

use crate::build;
use crate::data::Data;
use crate::erased::Erased;
use crate::layout::Layouts;
use crate::lir::Function;
use crate::optimise::{self, Summary};
use index_vec::{IndexVec, define_index_type};
use mutarium_abi::{BinaryOp, Scalar};
use mutarium_ir::program::Bodies;
use mutarium_ir::{DefId, DefKind, Diagnostic, Lang, Program, Role, Sources, Span, Ty, Tys, limits, mir};
use mutarium_types::{Instance, Oracle};
use rustc_hash::FxHashMap;
use std::rc::Rc;

define_index_type! { pub struct FunctionId = u32; }

/// A callee is built before its caller is finished, so that it can be inlined, but only to this depth.
const DEEPEST_NESTING: u32 = 32;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Key {
    /// The module's entry, which picks a test.
    Run,
    /// A function or closure, or a constant as a function that returns its value.
    Body(DefId, Tys),
    /// Evaluates a constant or static into its memory.
    Initialise(DefId, Tys),
    /// Initialises a constant or static, unless this test already has.
    Force(DefId, Tys),
    /// Takes a value and drops it.
    Drop(Ty),
    /// A function or closure, as what a function pointer calls.
    Pointee(Ty),
    /// Calls the method of whichever type a `dyn` holds.
    Virtual(DefId, Tys),
    /// Drops whichever type a `dyn` holds.
    VirtualDrop(Ty),
    /// Calls a function pointer with this numbered signature.
    Indirect(usize),
    /// Starts the panic of the arithmetic check that has just failed, in a program that unwinds.
    FailedCheck,
}

enum State {
    Wanted,
    Building,
    Built(Rc<Built>),
}

#[derive(Clone)]
pub struct Built {
    pub function: Function,
    pub summary: Summary,
}

pub struct Instances<'p> {
    pub program: &'p Program,
    pub sources: &'p Sources,
    /// Whether panics unwind. Otherwise the first one ends the test.
    pub unwinds: bool,
    /// Whether the program can see all the bytes of a pointer, and can damage its memory.
    pub uses_unsafe: bool,
    /// Whether any function that has been built catches a panic.
    pub catches: bool,
    /// Whether the code lets threads take turns.
    pub has_threads: bool,
    /// Whether any function that has been built starts a thread.
    pub starts_threads: bool,
    /// Whether any such function asks for the name of the test's thread.
    pub names_tests: bool,
    pub layouts: Layouts<'p>,
    pub data: Data,
    pub erased: Erased,
    /// The snippet's constants and statics that rustc would evaluate. A generic constant is among them only where it
    /// is used.
    pub constants: Vec<(DefId, Tys)>,
    /// Cleared for code that no test reaches, whose callees are not worth building.
    pub builds_callees: bool,
    /// Set for [`crate::inspect`], which wants each of the snippet's functions as a function of the module.
    pub is_inspected: bool,
    pub has_failed: bool,
    /// Some code is left out, so a body, an impl or a part of a type may be missing.
    pub is_partial: bool,
    most_functions: usize,
    /// What allocates, reallocates and frees.
    pub allocator: [DefId; 3],
    /// The functions of [`mutarium_abi::Threads`], in the order of its fields.
    pub coroutine: [DefId; 4],
    mutated: &'p Bodies,
    cleaned: FxHashMap<DefId, Rc<mir::Body>>,
    functions: IndexVec<FunctionId, (Key, State)>,
    ids: FxHashMap<Key, FunctionId>,
    resolved: FxHashMap<(DefId, Tys), Option<Instance>>,
    storage: FxHashMap<(DefId, Tys), u32>,
    nesting: u32,
}

impl Key {
    /// Whether the function chooses among other functions, more of which may be found later.
    pub fn is_dispatcher(&self) -> bool {
        matches!(self, Key::Run | Key::Virtual(..) | Key::VirtualDrop(_) | Key::Indirect(_))
    }

    pub fn types(&self) -> &[Ty] {
        match self {
            Key::Run | Key::Indirect(_) | Key::FailedCheck => &[],
            Key::Body(_, args) | Key::Initialise(_, args) | Key::Force(_, args) | Key::Virtual(_, args) => {
                args
            }
            Key::Drop(ty) | Key::Pointee(ty) | Key::VirtualDrop(ty) => std::slice::from_ref(ty),
        }
    }

    pub fn def(&self) -> Option<DefId> {
        match self {
            Key::Body(def, _) | Key::Initialise(def, _) | Key::Force(def, _) | Key::Virtual(def, _) => {
                Some(*def)
            }
            Key::Run
            | Key::Indirect(_)
            | Key::Drop(_)
            | Key::Pointee(_)
            | Key::VirtualDrop(_)
            | Key::FailedCheck => None,
        }
    }
}

impl<'p> Instances<'p> {
    pub fn new(program: &'p Program, sources: &'p Sources, mutated: &'p Bodies) -> Instances<'p> {
        let is_constant = |&def: &DefId| {
            program.def(def).generics.count() == 0
                && matches!(
                    program.def(def).kind,
                    DefKind::Const { has_value: true } | DefKind::Static { .. }
                )
                && is_evaluated_first(program, def)
        };
        let is_snippet = program.crates.iter().any(|home| home.plan.role == Role::Snippet);
        // In safe code the functions of `heap` are inlined, which leaves the calls of `classes`.
        let allocator = match program.uses_unsafe.get() {
            true => [Lang::AllocateChecked, Lang::ReallocateChecked, Lang::FreeChecked],
            false => [Lang::Allocate, Lang::Reallocate, Lang::Free],
        };
        Instances {
            program,
            sources,
            unwinds: program.unwinds.get(),
            uses_unsafe: program.uses_unsafe.get(),
            layouts: Layouts::new(Oracle::monomorphic(program), mutated),
            data: Data::default(),
            erased: Erased::default(),
            constants: program.source_defs().filter(is_constant).map(|def| (def, Tys::default())).collect(),
            builds_callees: true,
            is_inspected: false,
            has_failed: false,
            is_partial: program.is_partial(),
            most_functions: limits::INSTANCES * if is_snippet { 1 } else { limits::PROJECT_FACTOR },
            catches: false,
            has_threads: false,
            starts_threads: false,
            names_tests: false,
            allocator: allocator.map(|item| program.lang(item)),
            coroutine: [Lang::ResumeThread, Lang::SuspendThread, Lang::SwapStack, Lang::IsProving]
                .map(|item| program.lang(item)),
            mutated,
            cleaned: FxHashMap::default(),
            functions: IndexVec::new(),
            ids: FxHashMap::default(),
            resolved: FxHashMap::default(),
            storage: FxHashMap::default(),
            nesting: 0,
        }
    }

    pub fn lacks_threads(&self) -> bool {
        self.starts_threads && !self.has_threads && !self.has_failed && self.builds_callees
    }

    /// Forgets all that has been built.
    pub fn restart_with_threads(&mut self) {
        let fresh = Instances::new(self.program, self.sources, self.mutated);
        *self = Instances { has_threads: true, is_inspected: self.is_inspected, ..fresh };
    }

    /// Reports the first reason why no module can be made.
    pub fn refuse(&mut self, def: Option<DefId>, message: impl Into<String>) {
        if !std::mem::replace(&mut self.has_failed, true) {
            let own = def.filter(|&def| self.program.has_source(def));
            let span = own.map_or(Span::default(), |def| self.program.def(def).span);
            self.program.report(Diagnostic::unsupported(span, message));
        }
    }

    pub fn id(&mut self, key: Key) -> FunctionId {
        *self.ids.entry(key).or_insert_with_key(|key| self.functions.push((key.clone(), State::Wanted)))
    }

    /// How many ids have been given out.
    pub fn count(&self) -> usize {
        self.functions.len()
    }

    pub fn key(&self, id: FunctionId) -> &Key {
        &self.functions[id].0
    }

    pub fn built(&self, id: FunctionId) -> Option<&Rc<Built>> {
        if let State::Built(built) = &self.functions[id].1 { Some(built) } else { None }
    }

    pub fn is_being_built(&self, id: FunctionId) -> bool {
        matches!(self.functions[id].1, State::Building)
    }

    pub fn needs_location(&self, id: FunctionId) -> bool {
        let key = self.key(id);
        let has_own_locations = |def| self.program.has_source(def) && !self.program.tracks_caller(def);
        (key.is_dispatcher() || !key.def().is_some_and(has_own_locations))
            && self.built(id).is_none_or(|built| built.summary.needs_location)
    }

    pub fn may_unwind(&self, id: FunctionId) -> bool {
        self.key(id).is_dispatcher() || self.built(id).is_none_or(|built| built.summary.may_unwind)
    }

    /// Takes the code out of a function that has been built and will not be inlined any more.
    pub fn take(&mut self, id: FunctionId) -> Function {
        let State::Built(built) = &mut self.functions[id].1 else {
            panic!("a reached function is not built")
        };
        std::mem::replace(&mut Rc::make_mut(built).function, Function::new())
    }

    /// Builds the function if that is possible now, and returns it if it is finished. A dispatcher is never returned.
    pub fn require(&mut self, id: FunctionId) -> Option<Rc<Built>> {
        let (key, state) = &self.functions[id];
        if matches!(state, State::Wanted)
            && !key.is_dispatcher()
            && self.builds_callees
            && self.nesting < DEEPEST_NESTING
        {
            self.build(id);
        }
        self.built(id).filter(|_| !self.key(id).is_dispatcher()).cloned()
    }

    pub fn build(&mut self, id: FunctionId) {
        let key = self.key(id).clone();
        let depth = |ty: &Ty| nesting_of(ty) > limits::INSTANCE_NESTING;
        if key
            .types()
            .iter()
            .any(|ty| ty.size() > limits::TYPE_SIZE || (ty.size() > limits::INSTANCE_NESTING && depth(ty)))
        {
            self.refuse(key.def(), "a generic function is used with ever larger types");
        }
        if self.functions.len() > self.most_functions {
            self.refuse(
                None,
                format!("more than {} functions after generics are filled in", self.most_functions),
            );
        }
        if self.has_failed {
            return;
        }
        self.functions[id].1 = State::Building;
        self.nesting += 1;
        let mut function = build::function(self, &key);
        self.report_refusals(key.def());
        if !self.has_failed {
            let mut summary = optimise::function(self, &mut function);
            summary.has_marks |= self.is_inspected && self.is_own_function(&key);
            self.finish(id, Built { function, summary });
        }
        self.nesting -= 1;
    }

    fn is_own_function(&self, key: &Key) -> bool {
        matches!(key, Key::Body(def, _) if self.program.has_source(*def)
            && matches!(self.program.def(*def).kind, DefKind::Function(_) | DefKind::Closure))
    }

    pub fn finish(&mut self, id: FunctionId, mut built: Built) {
        built.summary.must_stay = self
            .key(id)
            .def()
            .is_some_and(|def| self.allocator.contains(&def) || self.coroutine.contains(&def));
        self.functions[id].1 = State::Built(Rc::new(built));
    }

    fn report_refusals(&mut self, def: Option<DefId>) {
        if let Some(message) = self.layouts.refusal.take() {
            self.refuse(def, message);
        }
        if self.data.is_too_large {
            self.refuse(
                def,
                format!("constants and statics take more than {} MiB", limits::STATIC_BYTES >> 20),
            );
        }
    }

    pub fn body(&self, def: DefId) -> &'p mir::Body {
        let body = self.mutated.get(&def).or_else(|| self.program.mir(def));
        body.unwrap_or_else(|| panic!("`{}` has no body", self.program.path(def).join("::")))
    }

    /// What takes the place of the body, if that lacks the cleanups which this program needs.
    pub fn body_with_cleanups(&mut self, def: DefId) -> Option<Rc<mir::Body>> {
        let (program, body) = (self.program, self.body(def));
        let add = || Rc::new(mutarium_lower::with_cleanups(program, program.body_owner(def), body));
        (self.unwinds && !body.has_cleanups).then(|| self.cleaned.entry(def).or_insert_with(add).clone())
    }

    pub fn is_mutated(&self, def: DefId) -> bool {
        self.mutated.contains_key(&def)
    }

    /// Finds the impl's version of a trait's item. If there is none, that is reported, unless it may be left out.
    pub fn resolve(&mut self, def: DefId, args: &Tys) -> Option<Instance> {
        if !matches!(self.program.def(self.program.parent(def)).kind, DefKind::Trait { .. }) {
            return Some(Instance::Item(def, args.clone()));
        }
        let oracle = &self.layouts.oracle;
        let resolved =
            self.resolved.entry((def, args.clone())).or_insert_with(|| oracle.resolve(def, args)).clone();
        if resolved.is_none() && !self.is_partial {
            let path = self.program.path(def).join("::");
            self.refuse(Some(def), format!("no impl of `{path}` is found once generics are filled in"));
        }
        resolved
    }

    /// Whether building must stop. After a refusal some layouts are only stand-ins, which the builder cannot rely on.
    pub fn must_stop(&self) -> bool {
        self.has_failed || self.layouts.refusal.is_some()
    }

    /// The address of the value of a constant or static.
    pub fn storage(&mut self, def: DefId, args: &Tys) -> u32 {
        if let Some(&address) = self.storage.get(&(def, args.clone())) {
            return address;
        }
        let layout = self.layouts.instantiate(&self.body(def).locals[mir::RETURN].ty, args);
        let address = self.data.reserve(layout.size, layout.align);
        self.storage.insert((def, args.clone()), address);
        if is_evaluated_first(self.program, def) && !args.is_empty() && self.builds_callees {
            self.constants.push((def, args.clone()));
        }
        address
    }

    /// A function of the library's module for arithmetic that wasm lacks.
    pub fn wide_function(&self, ty: Scalar, name: &str) -> DefId {
        let module = |def| match &self.program.def(def).kind {
            DefKind::Module(module) => module,
            _ => panic!("the library's wide arithmetic is not in modules"),
        };
        let by_sign =
            module(self.program.lang(Lang::Wide)).types[if ty.is_signed() { "signed" } else { "unsigned" }];
        module(by_sign.def).values[name].def
    }

    /// The function behind an operator that is not written inline.
    pub fn helper(&mut self, ty: Scalar, op: BinaryOp) -> FunctionId {
        const NAMES: [&str; 16] = [
            "add", "sub", "mul", "div", "rem", "and", "or", "xor", "shl", "shr", "eq", "ne", "lt", "le",
            "gt", "ge",
        ];
        let def = match ty {
            Scalar::F64 => self.program.lang(Lang::FloatRem),
            Scalar::F32 => self.wide_function(ty, "f32_rem"),
            _ if self.program.wraps && matches!(op, BinaryOp::Add | BinaryOp::Sub | BinaryOp::Mul) => {
                self.wide_function(Scalar::U128, &format!("wrapping_{}", NAMES[op as usize]))
            }
            _ => self.wide_function(ty, NAMES[op as usize]),
        };
        self.id(Key::Body(def, Tys::default()))
    }
}

/// Whether a panic in the constant or static is to be reported as rustc's error, before any test runs.
fn is_evaluated_first(program: &Program, def: DefId) -> bool {
    matches!(program.role(def), Role::Snippet | Role::Mutated | Role::Tests)
        && program.gap_cause(def).is_none()
}

fn nesting_of(ty: &Ty) -> u32 {
    1 + ty.kind().children().map(nesting_of).max().unwrap_or(0)
}
