//! The helpers for writing `Debug` impls, on one line or indented.

use super::{Debug, Formatter, Result, Sink};
use crate::intrinsics;

/// Indents every line that passes through it.
struct Indenter<'a> {
    sink: &'a mut (dyn Sink + 'a),
    at_line_start: &'a mut bool,
}

impl Sink for Indenter<'_> {
    fn put(&mut self, text: &str) -> Result {
        let mut line = text as *const str as *const u8;
        let mut left = text.len();
        while left != 0 {
            if *self.at_line_start {
                attempt!(self.sink.put("    "));
            }
            let mut len = 0;
            *self.at_line_start = false;
            while len < left && !*self.at_line_start {
                *self.at_line_start = *intrinsics::offset(line, len) == b'\n';
                len += 1;
            }
            attempt!(self.sink.put(&*(intrinsics::slice_from_parts(line, len) as *const str)));
            line = intrinsics::offset(line, len);
            left -= len;
        }
        Ok(())
    }
}

/// The state that all builders share, for entries with commas between them. After an error nothing more is written.
struct Entries<'a, 'b> {
    f: &'a mut Formatter<'b>,
    result: Result,
    count: usize,
    pretty: bool,
    at_line_start: bool,
}

impl<'a, 'b> Entries<'a, 'b> {
    fn new(f: &'a mut Formatter<'b>, opening: &str) -> Self {
        let (result, pretty) = (f.write_str(opening), f.alternate());
        Entries { f, result, count: 0, pretty, at_line_start: false }
    }

    fn write(&mut self, text: &str) { self.write_inside(text, None, false) }

    /// Writes a text or a value, indented if asked.
    fn write_inside(&mut self, text: &str, value: Option<&dyn Debug>, indented: bool) {
        if let Ok(_) = self.result {
            let options = self.f.options;
            let mut indenter = Indenter { sink: &mut *self.f.sink, at_line_start: &mut self.at_line_start };
            let sink: &mut dyn Sink = if indented { &mut indenter } else { &mut *self.f.sink };
            self.result = match value {
                Some(value) => value.fmt(&mut Formatter { sink, options }),
                None => sink.put(text),
            };
        }
    }

    fn text(&mut self, text: &str) { self.write_inside(text, None, self.pretty) }
    fn value(&mut self, value: &dyn Debug) { self.write_inside("", Some(value), self.pretty) }

    /// Starts an entry. The first follows one of the two openings.
    fn begin(&mut self, opening: &str, pretty_opening: &str) {
        if self.count == 0 {
            self.write(if self.pretty { pretty_opening } else { opening });
        } else if !self.pretty {
            self.write(", ");
        }
        self.count += 1;
        self.at_line_start = true;
    }

    fn end_with(&mut self, value: &dyn Debug) {
        self.value(value);
        if self.pretty {
            self.text(",\n");
        }
    }

    fn close(&mut self, closing: &str) -> Result {
        self.write(closing);
        self.result
    }

    fn close_with_ellipsis(&mut self, opening: &str, pretty_opening: &str, closing: &str) -> Result {
        self.pretty = self.pretty && self.count != 0;
        self.begin(opening, pretty_opening);
        self.text(if self.pretty { "..\n" } else { ".." });
        self.close(closing)
    }
}

pub struct DebugStruct<'a, 'b: 'a>(Entries<'a, 'b>);
pub struct DebugTuple<'a, 'b: 'a> { entries: Entries<'a, 'b>, is_nameless: bool }
pub struct DebugList<'a, 'b: 'a>(Entries<'a, 'b>);
pub struct DebugSet<'a, 'b: 'a>(Entries<'a, 'b>);
pub struct DebugMap<'a, 'b: 'a> { entries: Entries<'a, 'b>, has_key: bool }

impl<'b> Formatter<'b> {
    pub fn debug_struct<'a>(&'a mut self, name: &str) -> DebugStruct<'a, 'b> { DebugStruct(Entries::new(self, name)) }
    pub fn debug_list<'a>(&'a mut self) -> DebugList<'a, 'b> { DebugList(Entries::new(self, "[")) }
    pub fn debug_set<'a>(&'a mut self) -> DebugSet<'a, 'b> { DebugSet(Entries::new(self, "{")) }

    pub fn debug_map<'a>(&'a mut self) -> DebugMap<'a, 'b> {
        DebugMap { entries: Entries::new(self, "{"), has_key: false }
    }

    pub fn debug_tuple<'a>(&'a mut self, name: &str) -> DebugTuple<'a, 'b> {
        DebugTuple { entries: Entries::new(self, name), is_nameless: name.len() == 0 }
    }
}

impl<'a, 'b: 'a> DebugStruct<'a, 'b> {
    pub fn field(&mut self, name: &str, value: &dyn Debug) -> &mut Self {
        self.0.begin(" { ", " {\n");
        self.0.text(name);
        self.0.text(": ");
        self.0.end_with(value);
        self
    }

    pub fn finish(&mut self) -> Result {
        self.0.close(if self.0.count == 0 { "" } else if self.0.pretty { "}" } else { " }" })
    }

    pub fn finish_non_exhaustive(&mut self) -> Result {
        self.0.close_with_ellipsis(" { ", " {\n", if self.0.pretty && self.0.count != 0 { "}" } else { " }" })
    }
}

impl<'a, 'b: 'a> DebugTuple<'a, 'b> {
    pub fn field(&mut self, value: &dyn Debug) -> &mut Self {
        self.entries.begin("(", "(\n");
        self.entries.end_with(value);
        self
    }

    pub fn finish(&mut self) -> Result {
        let closing = match self.entries.count {
            0 => "",
            1 if self.is_nameless && !self.entries.pretty => ",)",
            _ => ")",
        };
        self.entries.close(closing)
    }

    pub fn finish_non_exhaustive(&mut self) -> Result { self.entries.close_with_ellipsis("(", "(\n", ")") }
}

macro_rules! sequences {
    ($($builder:ident $closing:literal)*) => {$(
        impl<'a, 'b: 'a> $builder<'a, 'b> {
            pub fn entry(&mut self, entry: &dyn Debug) -> &mut Self {
                self.0.begin("", "\n");
                self.0.end_with(entry);
                self
            }

            pub fn entries<D: Debug, I: IntoIterator<Item = D>>(&mut self, entries: I) -> &mut Self {
                for entry in entries {
                    self.entry(&entry);
                }
                self
            }

            pub fn finish(&mut self) -> Result { self.0.close($closing) }
            pub fn finish_non_exhaustive(&mut self) -> Result { self.0.close_with_ellipsis("", "\n", $closing) }
        }
    )*};
}

sequences!(DebugList "]" DebugSet "}");

impl<'a, 'b: 'a> DebugMap<'a, 'b> {
    pub fn key(&mut self, key: &dyn Debug) -> &mut Self {
        if self.has_key {
            intrinsics::panic("attempted to begin a new map entry without completing the previous one")
        }
        self.has_key = true;
        self.entries.begin("", "\n");
        self.entries.value(key);
        self.entries.text(": ");
        self
    }

    pub fn value(&mut self, value: &dyn Debug) -> &mut Self {
        if !self.has_key {
            intrinsics::panic("attempted to format a map value before its key")
        }
        self.has_key = false;
        self.entries.end_with(value);
        self
    }

    pub fn entry(&mut self, key: &dyn Debug, value: &dyn Debug) -> &mut Self { self.key(key).value(value) }

    pub fn entries<K: Debug, V: Debug, I: IntoIterator<Item = (K, V)>>(&mut self, entries: I) -> &mut Self {
        for (key, value) in entries {
            self.entry(&key, &value);
        }
        self
    }

    pub fn finish(&mut self) -> Result { self.whole_entries().close("}") }
    pub fn finish_non_exhaustive(&mut self) -> Result { self.whole_entries().close_with_ellipsis("", "\n", "}") }

    fn whole_entries(&mut self) -> &mut Entries<'a, 'b> {
        if self.has_key {
            intrinsics::panic("attempted to finish a map with a partial entry")
        }
        &mut self.entries
    }
}
