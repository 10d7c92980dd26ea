//! The low-level IR after optimisation: an instruction a line, on registers `r0`, slots `s0` and blocks `b0`.

use crate::code::{self, after, braced, list};
use crate::names::Names;
use crate::{Locate, literal, wat};
use mutarium_abi::Scalar;
use mutarium_abi::arithmetic::Operation;
use mutarium_abi::module::global;
use mutarium_codegen::lir::{Block, BlockId, Class, Function, Instruction, Op, Value};
use mutarium_codegen::{Inspection, Key, OwnFunction, runtime_name};
use mutarium_ir::FloatTy;

struct Printer<'a> {
    names: &'a Names<'a>,
    module: &'a Inspection,
    function: &'a Function,
    locate: Locate<'a>,
}

pub fn function(names: &Names, module: &Inspection, own: &OwnFunction, locate: Locate) -> String {
    let function = &own.code;
    let printer = Printer { names, module, function, locate };
    let parameters = function.parameters.iter().map(|&register| printer.declared(Value::Register(register)));
    let results = match function.results[..] {
        [only] => class(only).to_owned(),
        _ => code::tuple(function.results.iter().copied().map(class)),
    };
    let slots = function.slots.iter_enumerated();
    let slots =
        slots.map(|(id, slot)| format!("s{}: {} bytes, aligned to {}", id.index(), slot.size, slot.align));
    let blocks = function.blocks.iter_enumerated().map(|(id, content)| {
        let lines = content.instructions.iter().map(|instruction| printer.instruction(instruction, content));
        format!("{}: {}", block(id), braced(lines))
    });
    let name = names.instance(own.def, &own.args, own.def);
    format!(
        "{} {name}({}) -> {results} {}",
        names.keyword(own.def),
        list(parameters),
        braced(slots.chain(blocks))
    )
}

impl Printer<'_> {
    fn declared(&self, register: Value) -> String {
        format!("{}: {}", value(register), class(self.function.class(register)))
    }

    fn instruction(&self, instruction: &Instruction, within: &Block) -> String {
        let args: Vec<String> = self.function.arguments(instruction).iter().copied().map(value).collect();
        let operation = self.operation(instruction.op, &args, within);
        match list(self.function.results(instruction).iter().map(|&result| self.declared(result))) {
            results if results.is_empty() => operation,
            results => format!("{results} = {operation}"),
        }
    }

    fn operation(&self, op: Op, args: &[String], within: &Block) -> String {
        let on_args = |name: &str| format!("{name} {}", list(args)).trim_end().to_owned();
        let address = |offset: u32| format!("[{}{}]", args[0], after(" + ", (offset > 0).then_some(offset)));
        let at = |location: Option<u32>| after("  // ", location.map(self.locate));
        let targets = || within.targets.iter().copied().map(block);
        match op {
            Op::Move => list(args),
            Op::Load { ty, offset } => format!("load.{} {}", scalar(ty), address(offset)),
            Op::Store { ty, offset, is_final } => {
                let name = if is_final { "store_final" } else { "store" };
                format!("{name}.{} {}, {}", scalar(ty), address(offset), args[1])
            }
            Op::Copy { may_overlap } => on_args(if may_overlap { "copy_overlapping" } else { "copy" }),
            Op::Fill => on_args("fill"),
            Op::Binary(ty, op) => format!("{} {} {} {}", scalar(ty), args[0], op.symbol(), args[1]),
            Op::Wrap => on_args("wrap"),
            Op::Extend { is_signed } => on_args(if is_signed { "extend_signed" } else { "extend_unsigned" }),
            Op::Narrow(ty) => on_args(&format!("narrow.{}", scalar(ty))),
            Op::Select => format!("if {} then {} else {}", args[2], args[0], args[1]),
            Op::Pure(opcode) => on_args(&wat::mnemonic(opcode)),
            Op::Checked { operation, location, .. } => {
                format!("checked {}{}", checked(operation, args), at(location))
            }
            Op::Call { callee, location, .. } => {
                format!("call {}({}){}", self.callee(&self.module.keys[callee]), list(args), at(location))
            }
            Op::Runtime(index) => format!("call runtime {}({})", runtime_name(index), list(args)),
            Op::Panic { location } => on_args("panic") + &at(location),
            Op::Location { location } => on_args("location") + &at(location),
            Op::GetGlobal(index) => format!("global {}", global_name(index)),
            Op::SetGlobal(index) => format!("global {} = {}", global_name(index), list(args)),
            Op::Guard(number) => format!("guard {number}"),
            Op::Unsafe => "unsafe".into(),
            Op::Count(number) => format!("count {number}"),
            Op::Goto => format!("goto -> {}", list(targets())),
            Op::Branch | Op::IfUnwinding => {
                let test = if let Op::Branch = op { on_args("if") } else { "if unwinding".into() };
                let targets =
                    ["true", "false"].iter().zip(targets()).map(|(case, to)| format!("{case}: {to}"));
                format!("{} -> {}", test, code::array(targets))
            }
            Op::Switch => {
                let cases = within.cases.iter().map(i64::to_string).chain(["otherwise".into()]);
                let targets = cases.zip(targets()).map(|(case, to)| format!("{case}: {to}"));
                format!("{} -> {}", on_args("switch"), code::array(targets))
            }
            Op::Return => on_args("return"),
            Op::Unwind => "unwind".into(),
            Op::Unreachable => "unreachable".into(),
        }
    }

    fn callee(&self, key: &Key) -> String {
        let root = mutarium_ir::CrateId::STD.root();
        let (instance, ty) = (|def, args| self.names.instance(def, args, root), |ty| self.names.ty(ty, root));
        match key {
            Key::Run => "run".into(),
            Key::Body(def, args) => instance(*def, args),
            Key::Initialise(def, args) => format!("initialise<{}>", instance(*def, args)),
            Key::Force(def, args) => format!("force<{}>", instance(*def, args)),
            Key::Drop(dropped) => format!("drop<{}>", ty(dropped)),
            Key::Pointee(function) => format!("pointee<{}>", ty(function)),
            Key::Virtual(def, args) => format!("virtual {}", instance(*def, args)),
            Key::VirtualDrop(dropped) => format!("virtual drop<{}>", ty(dropped)),
            Key::Indirect(signature) => format!("indirect#{signature}"),
            Key::FailedCheck => "failed_check".into(),
        }
    }
}

fn checked(operation: Operation, args: &[String]) -> String {
    // An operand of 128 bits is two values.
    let operand = |values: &[String]| if let [only] = values { only.clone() } else { code::tuple(values) };
    match operation {
        Operation::Unary { op, ty } => format!("{} {}{}", scalar(ty), op.symbol(), operand(args)),
        Operation::Binary { op, left: ty, .. } => {
            let (left, right) = args.split_at(ty.values().len());
            format!("{} {} {} {}", scalar(ty), operand(left), op.symbol(), operand(right))
        }
    }
}

fn value(value: Value) -> String {
    match value {
        Value::Register(register) => format!("r{}", register.index()),
        Value::Constant(Class::I32 | Class::I64, bits) => bits.to_string(),
        Value::Constant(Class::F32, bits) => literal::float(bits as u64, FloatTy::F32),
        Value::Constant(Class::F64, bits) => literal::float(bits as u64, FloatTy::F64),
        Value::Slot(slot, offset) => {
            format!("&s{}{}", slot.index(), after("+", (offset > 0).then_some(offset)))
        }
        Value::Undefined(_) => "undefined".into(),
    }
}

fn block(id: BlockId) -> String {
    format!("b{}", id.index())
}

fn global_name(index: u32) -> String {
    match index {
        global::STACK_POINTER => "stack_pointer".into(),
        global::HEAP_TOP => "heap_top".into(),
        global::LOCATION => "location".into(),
        global::EPOCH => "epoch".into(),
        global::UNWINDING => "unwinding".into(),
        other => other.to_string(),
    }
}

fn class(class: Class) -> &'static str {
    match class {
        Class::I32 => "i32",
        Class::I64 => "i64",
        Class::F32 => "f32",
        Class::F64 => "f64",
    }
}

fn scalar(ty: Scalar) -> String {
    match ty {
        Scalar::Bool => "bool".into(),
        ty if ty.is_float() => format!("f{}", ty.bits()),
        ty => format!("{}{}", if ty.is_signed() { 'i' } else { 'u' }, ty.bits()),
    }
}
