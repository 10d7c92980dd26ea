//! Chooses a few wasm function types for all the functions to share.
//!
//! wasmtime compiles a trampoline for each distinct type, which costs as much as a function of middling size. Any
//! function can be given any type: a value that the type has no room for travels in a global, and a parameter that is
//! not needed gets a zero. So a type is only added where it saves more instructions than it costs.

use crate::lir::{Class, Function};

/// What a trampoline costs the host, in instructions compiled.
const TYPE_COST: u32 = 120;

/// How many values there are of each class.
pub type Counts = [u32; 4];

/// A wasm function type, whose parameters are sorted by class.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Signature {
    pub parameters: Counts,
    pub result: Option<Class>,
}

/// The type that would suit some functions best, and how often they are defined or called.
pub struct Demand {
    pub natural: Signature,
    pub uses: u32,
}

impl Signature {
    pub fn new(parameters: impl IntoIterator<Item = Class>, result: Option<Class>) -> Signature {
        let mut counts = Counts::default();
        parameters.into_iter().for_each(|class| counts[class as usize] += 1);
        Signature { parameters: counts, result }
    }

    /// The type that needs no global for a parameter, nor for the first result.
    pub fn of(function: &Function) -> Signature {
        let parameters = function.parameters.iter().map(|&parameter| function.registers[parameter]);
        Signature::new(parameters, function.results.first().copied())
    }

    pub fn classes(self) -> impl Iterator<Item = Class> {
        Class::ALL
            .into_iter()
            .flat_map(move |class| std::iter::repeat_n(class, self.parameters[class as usize] as usize))
    }

    /// How many instructions each use of a function needs if the function is given another type than its own.
    fn distance(self, other: Signature) -> u32 {
        let parameters = self.parameters.iter().zip(other.parameters);
        let values: u32 = parameters.map(|(&own, room)| own.abs_diff(room) + own.saturating_sub(room)).sum();
        let results = u32::from(self.result.is_some()) + u32::from(other.result.is_some());
        values + if self.result == other.result { 0 } else { results }
    }

    /// The position of the type that suits a function best.
    pub fn nearest(self, types: &[Signature]) -> usize {
        (0..types.len()).min_by_key(|&position| self.distance(types[position])).unwrap_or(0)
    }
}

/// Keeps adding the type that saves most, for as long as a type saves more than it costs.
pub fn add_worthwhile(types: &mut Vec<Signature>, demands: &[Demand]) {
    let mut distances: Vec<u32> =
        demands.iter().map(|demand| demand.natural.distance(types[demand.natural.nearest(types)])).collect();
    loop {
        let saving = |candidate: Signature| -> u32 {
            let saved = |(demand, so_far): (&Demand, &u32)| {
                demand.uses * so_far.saturating_sub(demand.natural.distance(candidate))
            };
            demands.iter().zip(&distances).map(saved).sum()
        };
        let best =
            demands.iter().map(|demand| (saving(demand.natural), demand.natural)).max_by_key(|best| best.0);
        let Some((TYPE_COST.., chosen)) = best else { return };
        for (demand, so_far) in demands.iter().zip(&mut distances) {
            *so_far = demand.natural.distance(chosen).min(*so_far);
        }
        types.push(chosen);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_much_used_type_is_added() {
        let words = |count| Signature::new(vec![Class::I32; count], None);
        let mut types = vec![words(2)];
        add_worthwhile(
            &mut types,
            &[Demand { natural: words(1), uses: 3 }, Demand { natural: words(6), uses: 90 }],
        );
        assert_eq!(types, [words(2), words(6)]);
        assert_eq!([words(1), words(5)].map(|natural| natural.nearest(&types)), [0, 1]);
    }
}
