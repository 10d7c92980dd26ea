//! Lowers typed trees to the control-flow IR.
