//! Finds the places to mutate and their legal replacements.
