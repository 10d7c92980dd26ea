//! Washing machine: A state machine made of an enum and a struct.

#[derive(Debug, Clone, Copy, PartialEq)]
enum Phase {
    Idle,
    Filling { litres: u8 },
    Washing(u8),
    Spinning,
    Done,
}

struct Washer {
    phase: Phase,
    door_open: bool,
}

impl Washer {
    fn new() -> Self {
        Washer { phase: Phase::Idle, door_open: false }
    }

    fn tick(&mut self) {
        self.phase = match self.phase {
            Phase::Idle if self.door_open => Phase::Idle,
            Phase::Idle => Phase::Filling { litres: 0 },
            Phase::Filling { litres } if litres >= 30 => Phase::Washing(3),
            Phase::Filling { litres } => Phase::Filling { litres: litres + 10 },
            Phase::Washing(0) => Phase::Spinning,
            Phase::Washing(left) => Phase::Washing(left - 1),
            Phase::Spinning | Phase::Done => Phase::Done,
        };
    }

    fn run(&mut self) -> u64 {
        let mut ticks = 0;
        while self.phase != Phase::Done {
            self.tick();
            ticks += 1;
        }
        ticks
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finishes() {
        let mut w = Washer::new();
        assert!(w.run() > 5);
        assert_eq!(w.phase, Phase::Done);
    }

    #[test]
    fn waits_for_the_door() {
        let mut w = Washer::new();
        w.door_open = true;
        w.tick();
        assert_eq!(w.phase, Phase::Idle);
    }
}
