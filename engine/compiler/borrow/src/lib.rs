//! Checks moves, initialisation and borrows.
