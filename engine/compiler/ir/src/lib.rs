//! The data that the compiler's stages hand to each other.
