//! Rewrites a module to hold every mutant, with fuel, stack and coverage counters.
