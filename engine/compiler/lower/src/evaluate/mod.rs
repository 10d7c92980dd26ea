//! Runs MIR while compiling, for the constants that types, patterns and discriminants need.
//!
//! Values are trees rather than bytes, though the sizes and offsets of types are known. An operation on the bytes of a
//! value, such as writing it through a pointer of another type, is refused rather than guessed.

pub mod arithmetic;
mod intrinsics;
mod memory;
mod transmute;

use crate::literal::array_length;
use arithmetic::{binary, convert_number, unary};
use memory::{Data, Pointer};
use mutarium_ir::limits::{CONSTANT_DEPTH, CONSTANT_STEPS};
use mutarium_ir::mir::{
    Body, Constant, ENTRY, Operand, Place, Projection, RETURN, Rvalue, StatementKind, Terminator,
};
use mutarium_ir::ty::{flags, map_all};
use mutarium_ir::typed::Conversion;
use mutarium_ir::value::Value;
use mutarium_ir::{DefId, DefKind, Diagnostic, Program, Span, Ty, TyKind, Tys};
use mutarium_types::{Instance, Oracle};
use rustc_hash::{FxHashMap, FxHashSet};

/// Why a run ended without a value.
enum Stop {
    Panic(String),
    /// Of the constants that depend on each other, the one that is declared first.
    Cycle(DefId),
    NotConst(DefId),
    Unsupported(&'static str),
    /// The cause has been reported.
    Failed,
}

type Outcome<T = Data> = Result<T, Stop>;

const BY_BYTES: Stop = Stop::Unsupported("it depends on how values lie in memory");
const GENERIC: Stop = Stop::Unsupported("it depends on generic parameters");

/// The value of a constant whose arguments are known. If there is no value, reports why.
pub fn evaluate(program: &Program, def: DefId, args: &Tys, span: Span) -> Option<Value> {
    let mut machine = Machine::new(program, CONSTANT_STEPS, span);
    let outcome =
        machine.item(def, args).and_then(|data| data.to_value(&machine.oracle, &machine.item_ty(def, args)));
    program.evaluated.borrow_mut().extend(machine.bodies.iter().filter(|&&def| program.has_source(def)));
    outcome.map_err(|stop| machine.report(stop)).ok()
}

/// Reports a constant or static that panics. One that is generic, or too long to run, is left to run time.
pub fn check_constant(program: &Program, def: DefId) {
    let mut machine = Machine::new(program, CONSTANT_STEPS / 100, program.def(def).span);
    if program.def(def).generics.count() == 0
        && let Err(stop @ (Stop::Panic(_) | Stop::Cycle(_))) = machine.item(def, &[].into())
    {
        machine.report(stop);
    }
}

/// The bits of a constant, if they are quick to find. Reports nothing.
pub fn scalar_constant(program: &Program, def: DefId, args: &Tys) -> Option<u128> {
    let is_generic = args.iter().any(|arg| arg.has(flags::PARAM));
    let mut machine =
        (!is_generic).then(|| Machine::new(program, CONSTANT_STEPS / 10_000, Span::default()))?;
    machine.item(def, args).and_then(|data| data.bits()).ok()
}

struct Machine<'p> {
    program: &'p Program,
    oracle: Oracle<'p>,
    steps_left: u64,
    depth: usize,
    items: FxHashMap<(DefId, Tys), Data>,
    /// The items that are being evaluated, outermost first.
    unfinished: Vec<(DefId, Tys)>,
    bodies: FxHashSet<DefId>,
    /// The statement being run in the innermost of the snippet's constants.
    span: Span,
}

struct Frame<'a> {
    body: &'a Body,
    args: &'a Tys,
    locals: Vec<Pointer>,
}

impl<'p> Machine<'p> {
    fn new(program: &'p Program, steps_left: u64, span: Span) -> Machine<'p> {
        let oracle = Oracle::monomorphic(program);
        Machine {
            program,
            oracle,
            steps_left,
            depth: 0,
            items: FxHashMap::default(),
            unfinished: Vec::new(),
            bodies: FxHashSet::default(),
            span,
        }
    }

    fn report(&self, stop: Stop) {
        let span = self.span;
        self.program.report(match stop {
            Stop::Panic(why) => {
                Diagnostic::error("E0080", span, format!("evaluating this constant fails: {why}"))
            }
            Stop::Cycle(def) => Diagnostic::error(
                "E0391",
                self.program.def(def).span,
                "cycle detected: this constant depends on itself",
            ),
            Stop::NotConst(def) => {
                let name = &self.program.def(def).name;
                Diagnostic::error(
                    "E0015",
                    span,
                    format!("cannot call non-const function `{name}` in constants"),
                )
            }
            Stop::Unsupported(why) => Diagnostic::unsupported(
                span,
                format!("this constant cannot be evaluated while compiling: {why}"),
            ),
            Stop::Failed => return,
        });
    }

    fn spend(&mut self, steps: u64) -> Outcome<()> {
        self.steps_left =
            self.steps_left.checked_sub(steps).ok_or(Stop::Unsupported("it takes too many steps"))?;
        Ok(())
    }

    fn item_ty(&self, def: DefId, args: &Tys) -> Ty {
        match self.program.def(def).kind {
            DefKind::AnonConst(_) => {
                self.program.mir(def).map_or_else(Ty::error, |body| body.locals[RETURN].ty.clone())
            }
            _ => self.oracle.instantiate(&self.program.signature(def).ty(), args),
        }
    }

    fn resolve(&self, def: DefId, args: &Tys) -> Outcome<(DefId, Tys)> {
        match self.oracle.resolve(def, args).ok_or(GENERIC)? {
            Instance::Item(def, args) => Ok((def, args)),
            Instance::Virtual(..) | Instance::Call(..) | Instance::Clone(_) => Err(Stop::NotConst(def)),
        }
    }

    fn item(&mut self, def: DefId, args: &Tys) -> Outcome {
        let key = self.resolve(def, args)?;
        let data = match self.items.get(&key) {
            Some(known) => known.clone(),
            None if let Some(start) = self.unfinished.iter().position(|item| *item == key) => {
                let circle = self.unfinished[start..].iter().map(|&(def, _)| def);
                return Err(Stop::Cycle(circle.fold(key.0, DefId::min)));
            }
            None => {
                let user = self.span;
                self.unfinished.push(key.clone());
                let data = self.run(key.0, &key.1, Vec::new())?;
                self.unfinished.pop();
                self.span = user;
                self.items.insert(key, data.clone());
                data
            }
        };
        self.spend(data.size())?;
        Ok(data)
    }

    fn run(&mut self, def: DefId, args: &Tys, inputs: Vec<Data>) -> Outcome {
        if self.depth == CONSTANT_DEPTH {
            return Err(Stop::Unsupported("its calls are nested too deeply"));
        }
        let body = self.program.mir(def).ok_or(Stop::Failed)?;
        self.bodies.insert(def);
        self.depth += 1;
        let is_blamed =
            self.program.has_source(def) && !matches!(self.program.def(def).kind, DefKind::Function(_));
        let values = [Data::UNIT].into_iter().chain(inputs).chain(std::iter::repeat(Data::UNIT));
        let frame =
            Frame { body, args, locals: values.take(body.locals.len()).map(Pointer::to_new).collect() };
        let mut next = ENTRY;
        loop {
            let block = &body.blocks[next];
            self.spend(block.statements.len() as u64 + 1)?;
            for statement in &block.statements {
                if is_blamed {
                    self.span = statement.span;
                }
                self.statement(&frame, &statement.kind)?;
            }
            next = match &block.terminator {
                Terminator::Goto(target) => *target,
                Terminator::If { condition, then, otherwise } => {
                    if self.operand(&frame, condition)?.bits()? != 0 { *then } else { *otherwise }
                }
                Terminator::Switch { value, cases, otherwise } => {
                    let bits = self.operand(&frame, value)?.bits()?;
                    cases.iter().find(|(case, _)| *case == bits).map_or(*otherwise, |&(_, target)| target)
                }
                Terminator::Return => break,
                Terminator::Suspend(_) | Terminator::Unreachable | Terminator::Resume => {
                    return Err(Stop::Panic("entered unreachable code".into()));
                }
            };
        }
        self.depth -= 1;
        frame.locals[RETURN.index()].read()
    }

    fn statement(&mut self, frame: &Frame, statement: &StatementKind) -> Outcome<()> {
        let (target, data) = match statement {
            StatementKind::Assign(target, rvalue) => (target, self.rvalue(frame, target, rvalue)?),
            StatementKind::Call { callee, args, result, .. } => {
                let inputs = args.iter().map(|arg| self.operand(frame, arg)).collect::<Outcome<_>>()?;
                let diverges = frame.body.place_ty(result).is_never();
                (result, self.call(&self.operand_ty(frame, callee), inputs, diverges)?)
            }
            StatementKind::BoundsCheck { index, len } => {
                let (index, len) = (self.operand(frame, index)?.bits()?, self.operand(frame, len)?.bits()?);
                return arithmetic::check_bounds(index, len).map_err(Stop::Panic);
            }
            StatementKind::Drop(_)
            | StatementKind::FreeBox(_)
            | StatementKind::Count(_)
            | StatementKind::StorageDead(_)
            | StatementKind::Inspect(_)
            | StatementKind::Ascribe(..) => return Ok(()),
        };
        self.locate(frame, target)?.write(data)
    }

    fn call(&mut self, callee: &Ty, inputs: Vec<Data>, diverges: bool) -> Outcome {
        let TyKind::FnDef(def, args) = callee.kind() else {
            return Err(Stop::Unsupported("it calls a function pointer"));
        };
        let (def, args) = self.resolve(*def, args)?;
        let definition = self.program.def(def);
        match &definition.kind {
            DefKind::Variant(variant) => Ok(Data::Aggregate { variant: variant.index, fields: inputs }),
            DefKind::Function(_) if diverges && def.is_std() => Err(Stop::Panic(
                inputs.first().and_then(Data::message).unwrap_or_else(|| "it panicked".into()),
            )),
            DefKind::Function(function) if function.is_intrinsic => {
                self.intrinsic(&definition.name, &args, inputs)
            }
            DefKind::Function(function) if function.is_const || def.is_std() => self.run(def, &args, inputs),
            _ => Err(Stop::NotConst(def)),
        }
    }

    fn operand_ty(&self, frame: &Frame, operand: &Operand) -> Ty {
        self.oracle.instantiate(&frame.body.operand_ty(operand), frame.args)
    }

    fn operand(&mut self, frame: &Frame, operand: &Operand) -> Outcome {
        let (constant, ty) = match operand {
            Operand::Copy(place) | Operand::Move(place) => {
                let data = self.locate(frame, place)?.read()?;
                self.spend(data.size())?;
                return Ok(data);
            }
            Operand::Constant(constant, ty) => (constant, ty),
        };
        Ok(match constant {
            Constant::Scalar(bits) => Data::Scalar(*bits),
            Constant::ZeroSized => Data::UNIT,
            Constant::Bytes(bytes) => {
                let array = Pointer::to_new(Data::list(bytes.iter().map(|&byte| Data::Scalar(byte.into()))));
                let is_array = ty.kind().children().any(|target| matches!(target.kind(), TyKind::Array(..)));
                Data::Pointer(if is_array { array } else { array.into_slice()? })
            }
            Constant::Item(def, args) => {
                let args = map_all(args, &mut |arg| self.oracle.instantiate(arg, frame.args));
                self.item(*def, &args)?
            }
            Constant::Param(index) => match frame.args.get(*index as usize).map(Ty::kind) {
                Some(TyKind::Const(bits)) => Data::Scalar((*bits).into()),
                _ => return Err(GENERIC),
            },
            Constant::Static(def) => match self.item(*def, &[].into()) {
                Err(Stop::Cycle(_)) => return Err(Stop::Unsupported("a static refers to itself")),
                data => Data::Pointer(Pointer::to_new(data?)),
            },
        })
    }

    fn rvalue(&mut self, frame: &Frame, target: &Place, rvalue: &Rvalue) -> Outcome {
        let target_ty = |this: &Self| this.oracle.instantiate(&frame.body.place_ty(target), frame.args);
        Ok(match rvalue {
            Rvalue::Use(operand) => self.operand(frame, operand)?,
            Rvalue::Repeat(operand) => {
                let (item, count) =
                    (self.operand(frame, operand)?, array_length(&target_ty(self)).ok_or(Stop::Failed)?);
                self.spend(count.saturating_mul(item.size() + 1))?;
                Data::list(std::iter::repeat_n(item, count as usize))
            }
            Rvalue::Aggregate { variant, fields } => {
                let fields = fields.iter().map(|field| self.operand(frame, field)).collect::<Outcome<_>>()?;
                Data::Aggregate { variant: *variant, fields }
            }
            Rvalue::RawBorrow(_, place)
                if let [Projection::Deref, fields @ ..] = &place.projection[..]
                    && let Data::Scalar(start) = frame.locals[place.local.index()].read()? =>
            {
                let pointer = self.oracle.instantiate(&frame.body.locals[place.local].ty, frame.args);
                Data::Scalar(start + self.offset_of(Projection::Deref.ty(&pointer), fields)?)
            }
            Rvalue::Borrow { place, .. } | Rvalue::RawBorrow(_, place) => {
                Data::Pointer(self.locate(frame, place)?)
            }
            Rvalue::Unary { op, operand, .. } => {
                let bits = self.operand(frame, operand)?.bits()?;
                Data::Scalar(unary(*op, bits, &self.operand_ty(frame, operand)).map_err(Stop::Panic)?)
            }
            Rvalue::Binary { op, left, right, .. } => {
                let (first, second) =
                    (self.operand(frame, left)?.bits()?, self.operand(frame, right)?.bits()?);
                Data::Scalar(binary(*op, first, second, &self.operand_ty(frame, left)).map_err(Stop::Panic)?)
            }
            Rvalue::Convert(conversion, operand) => {
                let data = self.operand(frame, operand)?;
                self.convert(*conversion, data, &self.operand_ty(frame, operand), &target_ty(self))?
            }
            Rvalue::VariantIndex(place) => Data::Scalar(self.locate(frame, place)?.variant()?.into()),
            Rvalue::Len(place) => Data::Scalar(self.locate(frame, place)?.length()? as u128),
            Rvalue::Guard(_) => Data::Scalar(0),
        })
    }

    /// How far into its container a field lies, which may be a field of a field.
    fn offset_of(&self, mut container: Ty, fields: &[Projection]) -> Outcome<u128> {
        fields.iter().try_fold(0, |outer, step| {
            let &Projection::Field { index, .. } = step else { return Err(BY_BYTES) };
            let offset = self.measure(&container)?.offsets[index as usize];
            container = self.oracle.fields(&container, 0).swap_remove(index as usize);
            Ok(outer + u128::from(offset))
        })
    }

    fn convert(&self, conversion: Conversion, data: Data, from: &Ty, to: &Ty) -> Outcome {
        Ok(match (conversion, data) {
            (Conversion::Identity, data) | (Conversion::Pointer, data @ Data::Punned(..)) => data,
            (Conversion::Numeric, data) | (Conversion::Pointer, data @ Data::Scalar(_)) => {
                Data::Scalar(convert_number(data.bits()?, from, to))
            }
            (Conversion::Discriminant, Data::Aggregate { variant, .. }) => {
                self.discriminant(from, variant, to)
            }
            (Conversion::Pointer | Conversion::Unsize, Data::Pointer(pointer)) => {
                pointer.cast(from, to, matches!(conversion, Conversion::Unsize))?
            }
            _ => Data::Opaque,
        })
    }

    fn discriminant(&self, ty: &Ty, variant: u32, to: &Ty) -> Data {
        match (ty.kind(), to.kind()) {
            (TyKind::Adt(def, _), TyKind::Int(int)) if self.program.adt(*def).is_enum => {
                Data::Scalar(int.truncate(
                    self.oracle.discriminant(self.program.adt(*def).variants[variant as usize]) as u128,
                ))
            }
            _ => Data::Scalar(0),
        }
    }

    fn locate(&mut self, frame: &Frame, place: &Place) -> Outcome<Pointer> {
        let mut ty = frame.body.locals[place.local].ty.clone();
        let mut pointer = frame.locals[place.local.index()].clone();
        for step in &place.projection {
            pointer = match *step {
                Projection::Field { index, .. } if self.is_union(&ty) => {
                    self.union_field(pointer, &self.oracle.instantiate(&ty, frame.args), index)?
                }
                Projection::Deref if let punned @ Data::Punned(..) = pointer.read()? => {
                    self.dereference(punned, &self.oracle.instantiate(&step.ty(&ty), frame.args))?
                }
                _ => frame.project(pointer, step)?,
            };
            ty = step.ty(&ty);
        }
        Ok(pointer)
    }
}

impl Frame<'_> {
    fn project(&self, pointer: Pointer, step: &Projection) -> Outcome<Pointer> {
        match step {
            Projection::Deref => pointer.read()?.pointer(),
            Projection::Field { index, .. } => Ok(pointer.part(*index as usize)),
            Projection::Index(index) => Ok(pointer.part(self.locals[index.index()].read()?.bits()? as usize)),
            Projection::ConstantIndex { offset, from_end: false } => Ok(pointer.part(*offset as usize)),
            Projection::ConstantIndex { offset, from_end: true } => {
                let index = pointer.length()? - *offset as usize;
                Ok(pointer.part(index))
            }
            Projection::Subslice { skip_start, skip_end, .. } => {
                let length = pointer.length()? - (skip_start + skip_end) as usize;
                Ok(pointer.part(*skip_start as usize).with_length(length))
            }
        }
    }
}
