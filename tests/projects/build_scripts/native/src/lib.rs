pub const LANES: u8 = if cfg!(eight) { 8 } else { 1 };
