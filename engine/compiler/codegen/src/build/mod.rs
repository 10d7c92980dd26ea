//! Builds the low-level IR of one function, from its body or from its types.

mod access;
mod body;
mod call;
mod cast;
mod constant;
mod debug_frame;
mod dispatch;
mod drop;
mod foreign;
mod future;
mod gap;
mod intrinsic;
mod location;
mod place;
mod rvalue;
mod turns;
mod unwind;
mod usage;
mod variant;

use crate::instances::{Instances, Key};
use crate::layout::Layout;
use crate::lir::{Function, Op, Value};
use index_vec::IndexVec;
use mutarium_ir::{Lang, Ty, TyKind, Tys, mir};
use place::Storage;
use std::rc::Rc;
use unwind::{Landing, Landings};

struct Builder<'i, 'p> {
    instances: &'i mut Instances<'p>,
    function: Function,
    /// The generic arguments and the locals of the body, if there is one.
    args: Tys,
    locals: IndexVec<mir::Local, Storage>,
    /// Where the current statement is in the snippet.
    location: Option<u32>,
    /// In a `#[track_caller]` function, the register that holds where it was called.
    caller_location: Option<Value>,
    /// Where a panic goes from the code being written.
    landing: Landing,
    landings: Landings,
    /// The register into which the last statement put the index of one of two variants.
    zero_or_one: Option<Value>,
    /// The register into which the last statement put a fact about the whole program, and that fact.
    decided: Option<(Value, bool)>,
    /// The body is not the library's, whose functions check their own arguments.
    checks_pointers: bool,
    /// The body is that of a constant, a static or a `const fn`.
    may_be_constant: bool,
}

pub fn function(instances: &mut Instances, key: &Key) -> Function {
    let function = Function::new();
    let mut builder = Builder {
        instances,
        function,
        args: Tys::default(),
        locals: IndexVec::new(),
        location: None,
        caller_location: None,
        landing: Landing::Caller,
        landings: Landings::default(),
        zero_or_one: None,
        decided: None,
        checks_pointers: false,
        may_be_constant: false,
    };
    match key {
        Key::Run => builder.run(),
        Key::Body(def, args) => builder.body(*def, args, None),
        Key::Initialise(def, args) => {
            let address = builder.instances.storage(*def, args);
            builder.body(*def, args, Some(address));
        }
        Key::Force(def, args) => builder.force(*def, args),
        Key::Drop(ty) => builder.drop_glue(ty),
        Key::Pointee(ty) => builder.pointee(ty),
        Key::Virtual(method, args) => builder.virtual_method(*method, args),
        Key::VirtualDrop(ty) => builder.virtual_drop(ty),
        Key::Indirect(signature) => builder.indirect(*signature),
        Key::FailedCheck => builder.failed_check(),
    }
    builder.function.debug_frame = builder.debug_frame(key);
    builder.function
}

impl Builder<'_, '_> {
    fn layout(&mut self, ty: &Ty) -> Rc<Layout> {
        self.instances.layouts.of(ty)
    }

    fn instantiate(&mut self, ty: &Ty) -> Rc<Layout> {
        self.instances.layouts.instantiate(ty, &self.args)
    }

    fn is_lang(&self, ty: &Ty, item: Lang) -> bool {
        matches!(ty.kind(), TyKind::Adt(def, _) if *def == self.instances.program.lang(item))
    }

    fn return_nothing(&mut self) {
        self.function.end(Op::Return, &[], &[]);
    }

    /// Ends the block as unreachable. Later instructions go into a block that nothing jumps to.
    fn diverge(&mut self) {
        self.function.end(Op::Unreachable, &[], &[]);
        self.function.current = self.function.new_block();
    }
}
