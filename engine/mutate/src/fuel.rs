//! Places the charges for fuel in one function.
//!
//! Each round of a loop, and each call, pays ahead for the longest way to the next such charge. Where one way out
//! of a branch is much longer than another, the longer way pays the difference itself. The function is walked
//! backwards, so that the cost of all that follows a branch is known there.
//!
//! ```text
//! loop                 charges 32 + 3 + 21 = 56, and checks that fuel is left
//!   local.get 0
//!   if                 the two ways ahead cost 21 + 1 and 1
//!     20 instructions
//!   end
//!   br 0
//! end
//! ```
//!
//! The round pays `ROUND_FUEL`, the three instructions that always run, and the arm with its `end`, taken
//! or not. With 200 instructions in the arm, the ways would differ by more than `GAP_FUEL`: the round would pay 35, and
//! the arm a charge of its own, of 201. That charge needs no check, since the next round makes one.

use crate::scan::Step;
use mutarium_abi::Placement;

/// What a round costs beside its instructions, so that a tight loop burns fuel about as fast as other code.
const ROUND_FUEL: u64 = 32;
/// A charge is code too, so a way pays for itself only if it is this much longer than another.
const GAP_FUEL: u64 = 64;
/// The same for a way out of a loop, where the charge runs only once.
const EXIT_GAP_FUEL: u64 = 16;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Charge {
    pub offset: usize,
    pub fuel: u64,
    /// Only code that can repeat need look whether the fuel has run out.
    pub is_checked: bool,
}

/// What lies ahead of a point. There is none where the run is sure to end, since that happens only once.
#[derive(Clone, Copy)]
struct Ahead {
    fuel: u64,
    /// How many of the loops around the point it can stay in.
    loops: u32,
}

/// A way out of a branch, and the offset at which it can be charged.
type Way = (Option<Ahead>, usize);

struct Label {
    target: Way,
    /// Where an `if` goes when its condition is false.
    otherwise: Option<Way>,
    /// Around the block's content.
    loops: u32,
}

/// The charges inside the function, and what its entry costs. `owed` is what calling each body costs the caller.
pub fn place(steps: &[(Step, usize)], placements: &[Placement], owed: &[u64]) -> (Vec<Charge>, u64) {
    let mut placer = Placer { placements, charges: Vec::new() };
    let (mut labels, mut ahead): (Vec<Label>, _) = (Vec::new(), Some(Ahead { fuel: 0, loops: 0 }));
    let after = |ahead: Option<Ahead>, work: u64| ahead.map(|it| Ahead { fuel: it.fuel + work, ..it });
    for &(ref step, offset) in steps.iter().rev() {
        let loops = labels.last().map_or(0, |label| label.loops);
        match *step {
            Step::Work(fuel) => ahead = after(ahead, fuel),
            Step::Call(callee) => ahead = after(ahead, owed[callee]),
            Step::Return => ahead = Some(Ahead { fuel: 0, loops: 0 }),
            Step::Trap => ahead = None,
            Step::End { of_loop } => {
                let loops = loops + u32::from(of_loop);
                let target = if of_loop { Some(Ahead { fuel: 0, loops }) } else { ahead };
                labels.push(Label { target: (target, offset), otherwise: None, loops });
            }
            Step::Else => {
                if let Some(label) = labels.last_mut() {
                    label.otherwise = Some((std::mem::replace(&mut ahead, label.target.0), offset));
                }
            }
            Step::Block => _ = labels.pop(),
            Step::Loop => {
                labels.pop();
                let fuel = ROUND_FUEL + ahead.map_or(0, |ahead| ahead.fuel);
                placer.charges.push(Charge { offset, fuel, is_checked: true });
                ahead = Some(Ahead { fuel: 0, loops: loops.saturating_sub(1) });
            }
            Step::If => {
                if let Some(label) = labels.pop() {
                    ahead = placer.fork(&mut [(ahead, offset), label.otherwise.unwrap_or(label.target)]);
                }
            }
            Step::Branch { ref depths, may_go_on } => {
                let mut positions: Vec<usize> =
                    depths.iter().filter_map(|&depth| labels.len().checked_sub(depth as usize + 1)).collect();
                positions.sort();
                positions.dedup();
                let mut ways: Vec<Way> = positions.iter().map(|&position| labels[position].target).collect();
                ways.extend(may_go_on.then_some((ahead, offset)));
                ahead = placer.fork(&mut ways);
                positions.into_iter().zip(ways).for_each(|(position, way)| labels[position].target = way);
            }
        }
    }
    (placer.charges, ahead.map_or(0, |ahead| ahead.fuel))
}

struct Placer<'p> {
    placements: &'p [Placement],
    charges: Vec<Charge>,
}

impl Placer<'_> {
    /// What lies ahead of a branch, once its longer ways have been made to pay for themselves.
    fn fork(&mut self, ways: &mut [Way]) -> Option<Ahead> {
        let shortest = ways.iter().filter_map(|way| way.0).min_by_key(|ahead| (!ahead.loops, ahead.fuel))?;
        let mut longest = shortest;
        for (ahead, offset) in ways {
            let Some(ahead) = ahead else { continue };
            let gap = ahead.fuel.saturating_sub(shortest.fuel);
            if gap > if ahead.loops < shortest.loops { EXIT_GAP_FUEL } else { GAP_FUEL } {
                ahead.fuel -= gap;
                // An operator is replaced as a whole, so its rare slow way is free.
                if !self.is_in_placement(*offset as u32) {
                    self.charges.push(Charge { offset: *offset, fuel: gap, is_checked: false });
                }
            }
            longest.fuel = longest.fuel.max(ahead.fuel);
        }
        Some(longest)
    }

    fn is_in_placement(&self, offset: u32) -> bool {
        let next = self.placements.partition_point(|placement| placement.range.end <= offset);
        self.placements.get(next).is_some_and(|placement| placement.range.start < offset)
    }
}
