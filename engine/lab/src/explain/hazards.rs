//! Tells from a run's coverage marks whether it entered a function that depends on something unspecified.

use mutarium_search::Hazard;

use crate::CompiledSnippet;

#[derive(Default)]
pub struct HazardMarks {
    by_mark: Vec<(usize, Hazard)>,
    /// The gravest hazard of code without counters, such as a static's value. Any run may have met it.
    unmarked: Option<Hazard>,
}

impl HazardMarks {
    /// `hazards` are offsets in the sources of `plain`, and the marks are those of `extended`, a longer build of it.
    pub fn new(plain: &CompiledSnippet, extended: &CompiledSnippet, hazards: &[(u32, Hazard)]) -> Self {
        let line_of = |compiled: &CompiledSnippet, offset: u32| {
            (compiled.locator.file_index(offset), compiled.locator.line(offset))
        };
        let (table, mut marks) = (&extended.description.sites, Self::default());
        for &(name, hazard) in hazards {
            // The counter at a function's start covers the line of its name.
            let (line, known) = (line_of(plain, name), marks.by_mark.len());
            let covering = (table.counters.iter().zip(0..))
                .filter(|(counter, _)| counter.lines.iter().any(|&offset| line_of(extended, offset) == line));
            marks.by_mark.extend(covering.map(|(_, index)| (table.counter_mark(index) as usize, hazard)));
            if marks.by_mark.len() == known {
                marks.unmarked = marks.unmarked.max(Some(hazard));
            }
        }
        marks
    }

    pub fn has_marks(&self) -> bool {
        !self.by_mark.is_empty()
    }

    pub fn reached(&self, marks: &[u8]) -> Option<Hazard> {
        let reached = self.by_mark.iter().filter(|&&(mark, _)| marks[mark] != 0);
        reached.map(|&(_, hazard)| hazard).max().max(self.unmarked)
    }
}
