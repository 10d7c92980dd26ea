//! Patterns that leave a case out, or that make no sense.

enum Void {}
enum Light { Red, Amber(bool), Green { seconds: u8 } }

fn variant(light: Light) { match light { Light::Red | Light::Amber(true) | Light::Green { .. } => {} } } //~ E0004
fn guarded(flag: bool) { match flag { true => {} false if flag => {} } } //~ E0004
fn gap(byte: u8) { match byte { 0..100 | 101.. => {} } } //~ E0004
fn size(size: usize) { match size { 0..=usize::MAX => {} } } //~ E0004
fn lengths(items: &[u8]) { match items { [] | [_, _, ..] => {} } } //~ E0004
fn ends(items: &[bool]) { match items { [] | [true, ..] | [.., false] => {} } } //~ E0004
fn text(text: &str) { match text { "a" => {} } } //~ E0004
fn nothing(number: u8) { match number {} } //~ E0004
fn behind_reference(result: &Result<u8, Void>) { match result { Ok(_) => {} } } //~ E0004
fn namesake(light: Light) { match light { Red => {} } } //~ E0170
fn binding(option: Option<u8>) { let Some(_) = option; } //~ E0005
fn argument((1, _): (u8, u8)) {} //~ E0005
fn looped(items: Vec<Option<u8>>) { for Some(_) in items {} } //~ E0005
fn reversed(number: u8) { if let 5..=1 = number {} } //~ E0030
fn empty(number: u8) { if let 1..1 = number {} } //~ E0579

fn characters(c: char) { match c { '\0'..='\u{d7ff}' | '\u{e000}'..=char::MAX => {} } }
fn open(size: usize, offset: isize) { match (size, offset) { (0.., ..0) | (_, 0..) => {} } }
fn array(bits: [bool; 2]) { match bits { [true, ..] | [.., true] | [false, false] => {} } }
