//! MIR, written much as rustc writes its own: numbered locals, then numbered blocks.

use crate::code::{self, Code, after, braced, list};
use crate::literal;
use crate::names::Names;
use mutarium_ir::mir::{
    Block, BlockId, Body, Constant, Local, Operand, Place, Projection, RETURN, Rvalue, StatementKind,
    Terminator, Unwind,
};
use mutarium_ir::{DefId, Ty, TyKind};

struct Printer<'a> {
    names: &'a Names<'a>,
    def: DefId,
    body: &'a Body,
}

/// A function, a closure, a constant or a static.
pub fn body(names: &Names, def: DefId, body: &Body) -> String {
    let (printer, variables) = (Printer { names, def, body }, names.variables(def));
    let declared = |id: Local| format!("{}: {}", local(id), printer.ty(&body.locals[id].ty));
    let (arguments, others): (Vec<Local>, Vec<Local>) =
        body.locals.indices().skip(1).partition(|id| id.raw() <= body.argument_count);
    let output = printer.ty(&body.locals[RETURN].ty);
    let signature = match names.is_function(def) {
        true => format!("({}) -> {output}", list(arguments.into_iter().map(declared))),
        false => format!(": {output} ="),
    };
    let named = body.locals.iter_enumerated().filter_map(|(id, declaration)| {
        Some(format!("debug {} => {};", variables.name(declaration.variable?), local(id)))
    });
    let others = others.into_iter().map(|id| {
        format!("{} {};", if body.locals[id].is_promoted { "promoted" } else { "let" }, declared(id))
    });
    let declarations: Vec<String> = named.chain(others).collect();
    let blocks = body
        .blocks
        .iter_enumerated()
        .map(|(id, content)| format!("{}: {}", block(id), printer.block(content)));
    let parts = (!declarations.is_empty()).then(|| declarations.join("\n")).into_iter().chain(blocks);
    format!("{}{signature} {}", names.heading(def), braced([code::joined(parts, "\n\n")]))
}

fn local(id: Local) -> String {
    format!("_{}", id.index())
}

fn block(id: BlockId) -> String {
    format!("bb{}", id.index())
}

fn unwind(unwind: Unwind) -> String {
    match unwind {
        Unwind::Continue => String::new(),
        Unwind::Cleanup(cleanup) => format!(" -> [unwind: {}]", block(cleanup)),
        Unwind::Abort => " -> [unwind: abort]".into(),
    }
}

impl Printer<'_> {
    fn ty(&self, ty: &Ty) -> String {
        self.names.ty(ty, self.def)
    }

    fn block(&self, block: &Block) -> String {
        let statements = block
            .statements
            .iter()
            .map(|statement| self.statement(&statement.kind) + &unwind(statement.unwind));
        braced(statements.chain([self.terminator(&block.terminator)]).map(|line| line + ";"))
    }

    fn statement(&self, statement: &StatementKind) -> String {
        let operand = |operand| self.operand(operand);
        match statement {
            StatementKind::Assign(target, value) => {
                format!("{} = {}", self.place(target), self.rvalue(value, &self.body.place_ty(target)))
            }
            StatementKind::Call { callee, args, result, .. } => {
                let callee = match callee {
                    Operand::Constant(Constant::ZeroSized, ty) => self.names.sole_value(ty, self.def),
                    Operand::Constant(..) | Operand::Copy(_) | Operand::Move(_) => {
                        format!("({})", operand(callee))
                    }
                };
                format!("{} = {callee}({})", self.place(result), list(args.iter().map(operand)))
            }
            StatementKind::Drop(place) => format!("drop({})", self.place(place)),
            StatementKind::FreeBox(place) => format!("free_box({})", self.place(place)),
            StatementKind::BoundsCheck { index, len } => {
                format!("check_bounds({} < {})", operand(index), operand(len))
            }
            StatementKind::Count(counter) => format!("count({})", counter.index()),
            StatementKind::StorageDead(id) => format!("storage_dead({})", local(*id)),
            StatementKind::Inspect(place) => format!("inspect({})", self.place(place)),
            StatementKind::Ascribe(place, ty) => format!("ascribe({}: {})", self.place(place), self.ty(ty)),
        }
    }

    fn terminator(&self, terminator: &Terminator) -> String {
        match terminator {
            Terminator::Goto(target) => format!("goto -> {}", block(*target)),
            Terminator::If { condition, then, otherwise } => {
                format!(
                    "if {} -> [true: {}, false: {}]",
                    self.operand(condition),
                    block(*then),
                    block(*otherwise)
                )
            }
            Terminator::Switch { value, cases, otherwise } => {
                let ty = self.body.operand_ty(value);
                let cases = cases
                    .iter()
                    .map(|&(bits, target)| format!("{}: {}", self.scalar(bits, &ty), block(target)));
                let targets = cases.chain([format!("otherwise: {}", block(*otherwise))]);
                format!("switch {} -> {}", self.operand(value), code::array(targets))
            }
            Terminator::Suspend(target) => format!("suspend -> {}", block(*target)),
            Terminator::Return => "return".into(),
            Terminator::Unreachable => "unreachable".into(),
            Terminator::Resume => "resume".into(),
        }
    }

    /// `ty` is the type of the value.
    fn rvalue(&self, rvalue: &Rvalue, ty: &Ty) -> String {
        let operand = |operand| self.operand(operand);
        match rvalue {
            Rvalue::Use(value) => operand(value),
            Rvalue::Repeat(value) => {
                let count = ty.kind().children().last().map(|count| self.ty(count));
                format!("[{}{}]", operand(value), after("; ", count))
            }
            Rvalue::Aggregate { variant, fields } => {
                let fields = fields.iter().map(operand);
                match (self.names.variant(ty, *variant), ty.kind()) {
                    (Some(variant), _) => self.names.construct(variant, (0..).zip(fields).collect(), None),
                    (None, TyKind::Array(..)) => code::array(fields),
                    (None, TyKind::Tuple(_)) => code::tuple(fields),
                    (None, _) => code::record(&self.ty(ty), fields.enumerate(), None),
                }
            }
            Rvalue::Borrow { mutability, two_phase, place } => {
                self.place(place).prefixed(code::borrow(*mutability, *two_phase)).to_string()
            }
            Rvalue::RawBorrow(mutability, place) => {
                self.place(place).prefixed(code::raw_borrow(*mutability)).to_string()
            }
            Rvalue::Unary { op, operand: value, .. } => format!("{}{}", op.symbol(), operand(value)),
            Rvalue::Binary { op, left, right, .. } => {
                format!("{} {} {}", operand(left), op.symbol(), operand(right))
            }
            Rvalue::Convert(conversion, value) => {
                format!("{} as {}", operand(value), code::converted(&self.ty(ty), *conversion))
            }
            Rvalue::VariantIndex(place) => format!("variant_index({})", self.place(place)),
            Rvalue::Len(place) => format!("len({})", self.place(place)),
            Rvalue::Guard(guard) => format!("guard({})", guard.index()),
        }
    }

    fn operand(&self, operand: &Operand) -> String {
        match operand {
            Operand::Copy(place) => format!("copy {}", self.place(place)),
            Operand::Move(place) => format!("move {}", self.place(place)),
            Operand::Constant(constant, ty) => format!("const {}", self.constant(constant, ty)),
        }
    }

    fn constant(&self, constant: &Constant, ty: &Ty) -> String {
        match constant {
            Constant::Scalar(bits) => self.scalar(*bits, ty),
            Constant::Bytes(bytes) => literal::bytes(bytes, ty),
            Constant::ZeroSized => self.names.sole_value(ty, self.def),
            Constant::Item(def, args) => self.names.instance(*def, args, self.def),
            Constant::Param(index) => self.names.param(*index, self.def),
            Constant::Static(def) => format!("&{}", self.names.path(*def)),
        }
    }

    fn scalar(&self, bits: u128, ty: &Ty) -> String {
        literal::scalar(bits, ty).unwrap_or_else(|| format!("{bits} as {}", self.ty(ty)))
    }

    fn place(&self, place: &Place) -> Code {
        let (mut code, mut ty) = (Code::atom(local(place.local)), self.body.locals[place.local].ty.clone());
        for step in &place.projection {
            code = match step {
                Projection::Deref => code.prefixed("*"),
                Projection::Field { variant, index, .. } => self
                    .downcast(code, &ty, *variant)
                    .then(format!(".{}", self.names.field(&ty, *variant, *index))),
                Projection::Index(index) => code.then(format!("[{}]", local(*index))),
                Projection::ConstantIndex { offset, from_end: false } => code.then(format!("[{offset}]")),
                Projection::ConstantIndex { offset, from_end: true } => {
                    code.then(format!("[len - {offset}]"))
                }
                Projection::Subslice { skip_start, skip_end, .. } => {
                    code.then(format!("[{skip_start}..len - {skip_end}]"))
                }
            };
            ty = step.ty(&ty);
        }
        code
    }

    /// An enum's field is reached through its variant, as in `(_1 as Some).0`.
    fn downcast(&self, place: Code, ty: &Ty, variant: u32) -> Code {
        let program = self.names.program;
        match self.names.variant(ty, variant).filter(|&variant| program.adt(program.parent(variant)).is_enum)
        {
            Some(variant) => place.cast(&program.def(variant).name),
            None => place,
        }
    }
}
