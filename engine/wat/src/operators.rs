//! Which instructions replace which.

use mutarium_abi::operator::Operator;
use wasm_encoder::ValType;

/// Each rule lists `original:replacement` pairs, without the type and the signedness.
const RULES: [(Operator, &str); 7] = [
    (Operator::Boundary, "lt:le le:lt gt:ge ge:gt"),
    (Operator::NegateCondition, "lt:ge le:gt gt:le ge:lt eq:ne ne:eq"),
    (Operator::Arithmetic, "add:sub add:mul sub:add mul:add div:mul div:add div:sub rem:div rem:mul"),
    (Operator::Bitwise, "and:or and:xor or:and or:xor xor:and xor:or shl:shr shr:shl rotl:rotr rotr:rotl"),
    (Operator::RemoveMinus, "neg:nop"),
    (Operator::RemoveNot, "eqz:nop"),
    (Operator::Relational, "lt:gt lt:eq lt:ne le:ge le:eq le:ne gt:lt gt:eq gt:ne ge:le ge:eq ge:ne"),
];
const COMPARISONS: [&str; 6] = ["lt", "le", "gt", "ge", "eq", "ne"];
/// The integer instructions that come in a signed and an unsigned form.
const SIGNED: [&str; 7] = ["lt", "le", "gt", "ge", "div", "rem", "shr"];

/// An instruction that has mutants.
pub struct Mutable {
    pub operands: Vec<ValType>,
    pub result: ValType,
    pub replacements: Vec<(Operator, String)>,
}

pub fn mutable(mnemonic: &str) -> Option<Mutable> {
    let (type_name, operation) = mnemonic.split_once('.')?;
    let (ty, is_integer) = match type_name {
        "i32" => (ValType::I32, true),
        "i64" => (ValType::I64, true),
        "f32" => (ValType::F32, false),
        "f64" => (ValType::F64, false),
        _ => return None,
    };
    let (stem, sign) = operation.split_once('_').unwrap_or((operation, "u"));
    let spell = |stem: &str| match stem {
        "nop" => stem.to_owned(),
        _ if is_integer && SIGNED.contains(&stem) => format!("{type_name}.{stem}_{sign}"),
        _ => format!("{type_name}.{stem}"),
    };
    let pairs = RULES.iter().flat_map(|(operator, pairs)| {
        pairs.split(' ').filter_map(|pair| Some((*operator, pair.split_once(':')?)))
    });
    Some(Mutable {
        operands: vec![ty; if matches!(stem, "neg" | "eqz") { 1 } else { 2 }],
        result: if COMPARISONS.contains(&stem) { ValType::I32 } else { ty },
        replacements: pairs
            .filter(|(_, (from, _))| *from == stem)
            .map(|(operator, (_, to))| (operator, spell(to)))
            .collect(),
    })
    // Without the `i64.eqz`, an `i64` would be left where an `i32` is expected.
    .filter(|_| mnemonic != "i64.eqz")
}

/// The encoding of an instruction that has no immediates and a one-byte opcode, as all replacements do.
pub fn opcode(mnemonic: &str) -> u8 {
    let (binary, _) =
        crate::read::assemble(&format!("(func {mnemonic})")).expect("the rules spell real instructions");
    // The module ends with the function's body, and that with `end`.
    binary[binary.len() - 2]
}
