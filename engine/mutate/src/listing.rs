//! Shows what a mutant changes, as WAT printed from the module's own bytes.

use crate::Error;
use crate::input::{Body, Input};
use crate::switches::Replacement;
use crate::text::{self, Line};
use indexmap::IndexSet;
use mutarium_abi::{Description, Mark, Placement};
use wasm_encoder::InstructionSink;

/// For each mutant its instructions before and after, one to a line. They are empty for a mutant in code that
/// was never emitted, such as a generic function that nothing uses.
pub fn instructions(module: &[u8], description: &Description) -> Result<Vec<(String, String)>, Error> {
    let input = Input::parse(module)?;
    // Most mutants share their instructions with others, so each distinct piece is printed once.
    let mut pieces = IndexSet::from([Vec::new()]);
    let mut pairs = vec![None; description.sites.mutants.len()];
    for placement in &description.placements {
        for (mutant, after) in changes(placement, description) {
            if pairs[mutant as usize].is_none() {
                let before = original(input.body(placement.function)?, placement)?.to_vec();
                pairs[mutant as usize] = Some([before, after].map(|piece| pieces.insert_full(piece).0));
            }
        }
    }
    let join = |lines: &Vec<Line>| lines.iter().map(Line::indented).collect::<Vec<_>>().join("\n");
    let texts: Vec<String> =
        text::lines(&input, pieces.iter().map(Vec::as_slice))?.iter().map(join).collect();
    Ok(pairs.iter().map(|pair| pair.unwrap_or([0; 2]).map(|piece| texts[piece].clone()).into()).collect())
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
    let mut text: String =
        text::heading(&input, function, body).iter().map(|line| format!(" {line}\n")).collect();
    let mut print = |sign: char, line: Line| text += &format!("{sign}  {}\n", line.indented());
    let places: Vec<_> = places.take_while(|(placement, _)| placement.function == function).collect();
    let whole = body.part(0..body.code.len().saturating_sub(1))?;
    let pieces = std::iter::once(whole).chain(places.iter().map(|(_, after)| after.as_slice()));
    let mut printed = text::lines(&input, pieces)?.into_iter();
    let mut lines = printed.next().into_iter().flatten().peekable();
    for ((placement, _), after) in places.iter().zip(printed) {
        let mut depth = 0;
        while let Some(line) = lines.next_if(|line| line.offset < placement.range.end as usize) {
            depth = line.depth;
            print(if line.offset < placement.range.start as usize { ' ' } else { '-' }, line);
        }
        for line in after {
            print('+', Line { depth: depth + line.depth, ..line });
        }
    }
    lines.for_each(|line| print(' ', line));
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
