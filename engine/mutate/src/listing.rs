//! Shows what a mutant changes, as WAT printed from the module's own bytes.

use crate::Error;
use crate::input::{Body, Input};
use crate::switches::Replacement;
use mutarium_abi::{Description, Mark, Placement};
use std::collections::HashMap;
use wasm_encoder::{
    CodeSection, CustomSection, FuncType, FunctionSection, InstructionSink, Module, TypeSection,
};
use wasmparser::Name;

/// Stretches of code are printed in one go, with this constant between them.
const SEPARATOR: i64 = -0x5e9a_7a70_4c0d_e123;

/// For each mutant its instructions before and after, one to a line. They are empty for a mutant in code that
/// was never emitted, such as a generic function that nothing uses.
pub fn instructions(module: &[u8], description: &Description) -> Result<Vec<(String, String)>, Error> {
    let input = Input::parse(module)?;
    let (mut stretches, mut positions) = (Vec::new(), HashMap::new());
    let mut position_of = |code: Vec<u8>| {
        *positions.entry(code).or_insert_with_key(|code| {
            stretches.push(code.clone());
            stretches.len() - 1
        })
    };
    let mut pairs = vec![None; description.sites.mutants.len()];
    for placement in &description.placements {
        for (mutant, after) in changes(placement, description) {
            if pairs[mutant as usize].is_none() {
                let before = original(input.body(placement.function)?, placement)?;
                pairs[mutant as usize] = Some((position_of(before.to_vec()), position_of(after)));
            }
        }
    }
    let texts: Vec<_> = print(&input, None, &stretches)?.iter().map(|lines| lines.join("\n")).collect();
    let pair = |(before, after): (usize, usize)| (texts[before + 1].clone(), texts[after + 1].clone());
    Ok(pairs.into_iter().map(|positions| positions.map(pair).unwrap_or_default()).collect())
}

/// The first function that holds the mutant. Each line starts with `-`, `+` or a space, as in a diff.
pub fn function_wat(module: &[u8], description: &Description, mutant: u32) -> Result<String, Error> {
    let input = Input::parse(module)?;
    let mut places = description
        .placements
        .iter()
        .filter_map(|placement| {
            changes(placement, description)
                .into_iter()
                .find(|change| change.0 == mutant)
                .map(|change| (placement, change.1))
        })
        .peekable();
    let Some(function) = places.peek().map(|(placement, _)| placement.function) else {
        return Ok(" ;; Nothing uses this code, so it has no instructions.\n".into());
    };
    let body = input.body(function)?;
    let (mut stretches, mut copied) = (Vec::new(), 0);
    for (placement, after) in places.take_while(|(placement, _)| placement.function == function) {
        let unchanged = body.part(copied..placement.range.start as usize)?;
        stretches.extend([unchanged.to_vec(), original(body, placement)?.to_vec(), after]);
        copied = placement.range.end as usize;
    }
    stretches.push(body.part(copied..body.code.len().saturating_sub(1))?.to_vec());
    let printed = print(&input, Some(body), &stretches)?;
    let heading = printed[0].join("\n   ");
    let signature = heading.split_once("(type 0)").map_or("", |(_, signature)| signature);
    let mut text = format!(" (func {}{signature}\n", function_name(&input, function));
    for (lines, sign) in printed[1..].iter().zip([' ', '-', '+'].into_iter().cycle()) {
        lines.iter().for_each(|line| text += &format!("{sign}  {line}\n"));
    }
    Ok(text + " )\n")
}

fn original<'m>(body: &Body<'m>, placement: &Placement) -> Result<&'m [u8], Error> {
    body.part(placement.range.start as usize..placement.range.end as usize)
}

/// The mutants that change a placement, each with what it makes of it.
fn changes(placement: &Placement, description: &Description) -> Vec<(u32, Vec<u8>)> {
    let table = &description.sites;
    match placement.mark {
        Mark::Counter(_) => Vec::new(),
        Mark::Guard(mutant) => {
            let mut woken = Vec::new();
            InstructionSink::new(&mut woken).i32_const(1);
            vec![(mutant, woken)]
        }
        Mark::Site { site, operation, .. } => {
            let replace =
                |mutant: u32| Replacement::of(operation, table.mutants[mutant as usize].switch, description);
            let mutants = table.sites[site as usize].mutants.clone();
            mutants.filter_map(|mutant| Some((mutant, replace(mutant)?.code))).collect()
        }
    }
}

/// Prints the stretches as one function with the type and locals of `like`. Returns the lines of its heading,
/// and then those of each stretch.
fn print(input: &Input, like: Option<&Body>, stretches: &[Vec<u8>]) -> Result<Vec<Vec<String>>, Error> {
    let mut body = like.map_or(&[0][..], |body| body.locals).to_vec();
    for stretch in stretches {
        InstructionSink::new(&mut body).i64_const(SEPARATOR);
        body.extend(stretch);
    }
    InstructionSink::new(&mut body).end();
    let mut types = TypeSection::new();
    types.ty().func_type(&like.map_or_else(|| FuncType::new([], []), |body| body.ty.clone()));
    let mut module = Module::new();
    module.section(&types).section(FunctionSection::new().function(0)).section(CodeSection::new().raw(&body));
    module.section(&CustomSection { name: "name".into(), data: input.name_section.into() });
    let text = wasmprinter::print_bytes(module.finish()).map_err(|error| Error(error.to_string()))?;

    let separator = format!("i64.const {SEPARATOR}");
    let mut printed = vec![Vec::new()];
    let lines =
        text.lines().skip_while(|line| !line.starts_with("  (func")).take_while(|&line| line != "  )");
    for line in lines {
        let line = line.strip_prefix("    ").unwrap_or(line);
        let line = line.split_once(" ;; label").map_or(line, |(instruction, _)| instruction);
        match printed.last_mut() {
            Some(lines) if line.trim_start() != separator => lines.push(line.to_owned()),
            _ => printed.push(Vec::new()),
        }
    }
    Ok(printed)
}

fn function_name(input: &Input, function: u32) -> String {
    let mut names = input.names.clone().into_iter().flatten().flatten();
    let found = names.find_map(|names| match names {
        Name::Function(functions) => functions.into_iter().flatten().find(|naming| naming.index == function),
        _ => None,
    });
    found.map_or_else(|| format!("(;{function};)"), |naming| format!("${}", naming.name))
}
