//! Hex colours: Parsing with traits, and the errors that nobody tests.

use std::fmt;

#[derive(Debug, Default, PartialEq, Clone, Copy)]
struct Colour {
    r: u8,
    g: u8,
    b: u8,
}

impl TryFrom<&str> for Colour {
    type Error = String;

    fn try_from(s: &str) -> Result<Self, String> {
        let hex = s.strip_prefix('#').ok_or("missing #")?;
        let full: String = match hex.len() {
            3 => hex.chars().flat_map(|c| [c, c]).collect(),
            6 => hex.to_string(),
            n => return Err(format!("{n} digits")),
        };
        u32::from_str_radix(&full, 16).map(Colour::from).map_err(|e| e.to_string())
    }
}

impl From<u32> for Colour {
    fn from(v: u32) -> Self {
        let [_, r, g, b] = v.to_be_bytes();
        Colour { r, g, b }
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:02X}{:02X}{:02X}", self.r, self.g, self.b)
    }
}

impl Colour {
    fn is_dark(self) -> bool {
        0.3 * f32::from(self.r) + 0.59 * f32::from(self.g) + 0.11 * f32::from(self.b) < 128.0
    }
}

#[test]
fn shorthand() {
    let c: Colour = "#f80".try_into().unwrap();
    assert_eq!(c.to_string(), "#FF8800");
    assert!(!c.is_dark());
    assert!(Colour::default().is_dark());
}

#[test]
fn rejects() {
    assert_eq!(Colour::try_from("f80"), Err("missing #".to_owned()));
    assert_eq!(Colour::try_from("#zzz").unwrap_err(), "invalid digit found in string");
}
