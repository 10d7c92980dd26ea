//! Signatures, trait solving and type inference.
