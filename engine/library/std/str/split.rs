//! Iterators over the matches of a pattern, and over the text between them.

use super::pattern::{CharPattern, Found, Pattern};
use crate::impls::debug_opaque;
use crate::intrinsics::wrapping_add;
use crate::iter::FusedIterator;

/// The progress of a search from both ends. It knows nothing of the pattern, so it is compiled once.
#[derive(Clone)]
struct Cursor<'a> {
    text: &'a str,
    /// Matches are looked for in `front..back`. There are no more matches once these two have crossed.
    front: usize,
    back: usize,
    /// The text that no piece has covered yet.
    start: usize,
    end: usize,
    finished: bool,
    /// Whether an empty last piece is left out.
    terminated: bool,
}

impl<'a> Cursor<'a> {
    fn new(text: &'a str, terminated: bool) -> Self {
        Cursor { text, front: 0, back: text.len(), start: 0, end: text.len(), finished: false, terminated }
    }
    fn unsearched(&self) -> Option<&'a str> {
        if self.front <= self.back { Some(self.text.part(self.front, self.back)) } else { None }
    }
    /// Moves past what was found in the unsearched text, and gives its place in the whole.
    fn pass(&mut self, found: Found, from_back: bool) -> Found {
        let Some((start, end)) = found else {
            self.front = usize::MAX;
            return None;
        };
        let (start, end) = (wrapping_add(self.front, start), wrapping_add(self.front, end));
        // An empty match must not be found twice, so a character is skipped.
        if start == end && self.front == self.back {
            self.front = usize::MAX;
        } else if from_back {
            self.back = if start == end { self.text.floor_char_boundary(start - 1) } else { start };
        } else {
            self.front = if start == end { self.text.ceil_char_boundary(end + 1) } else { end };
        }
        Some((start, end))
    }
    fn last_piece(&mut self) -> Option<&'a str> {
        let skipped = self.finished || (self.terminated && self.start == self.end);
        self.finished = true;
        if skipped { None } else { Some(self.text.part(self.start, self.end)) }
    }
    fn piece_before(&mut self, found: Found, inclusive: bool) -> Option<&'a str> {
        let Some((start, end)) = found else { return self.last_piece() };
        let piece: &str = self.text.part(self.start, if inclusive { end } else { start });
        self.start = end;
        Some(piece)
    }
    fn piece_after(&mut self, found: Found, inclusive: bool) -> Option<&'a str> {
        let Some((start, end)) = found else { return self.last_piece() };
        let piece: &str = self.text.part(end, self.end);
        self.end = if inclusive { end } else { start };
        Some(piece)
    }
    fn matched(&self, found: Found) -> Option<(usize, &'a str)> {
        match found { Some((start, end)) => Some((start, self.text.part(start, end))), None => None }
    }
}

#[derive(Clone)]
struct Search<'a, P> {
    cursor: Cursor<'a>,
    pattern: P,
}

impl<'a, P: Pattern> Search<'a, P> {
    fn next_match(&mut self) -> Found {
        let Some(text) = self.cursor.unsearched() else { return None };
        self.cursor.pass(self.pattern.first_in(text), false)
    }
    fn next_match_back(&mut self) -> Found {
        let Some(text) = self.cursor.unsearched() else { return None };
        self.cursor.pass(self.pattern.last_in(text), true)
    }
    fn next_piece(&mut self, inclusive: bool) -> Option<&'a str> {
        let found = self.next_match();
        self.cursor.piece_before(found, inclusive)
    }
    fn next_piece_back(&mut self, inclusive: bool) -> Option<&'a str> {
        loop {
            let found = self.next_match_back();
            let piece = self.cursor.piece_after(found, inclusive);
            if !crate::mem::replace(&mut self.cursor.terminated, false) || !matches!(piece, Some("")) {
                return piece;
            }
        }
    }
    fn next_text(&mut self) -> Option<(usize, &'a str)> {
        let found = self.next_match();
        self.cursor.matched(found)
    }
    fn next_text_back(&mut self) -> Option<(usize, &'a str)> {
        let found = self.next_match_back();
        self.cursor.matched(found)
    }
}

macro_rules! searches {
    ($($method:ident $name:ident($terminated:literal) -> $item:ty: |$search:ident| $next:expr, $next_back:expr;)*) => {$(
        #[derive(Clone)]
        pub struct $name<'a, P>(Search<'a, P>);

        impl<'a, P: Pattern> Iterator for $name<'a, P> {
            type Item = $item;
            fn next(&mut self) -> Option<$item> { let $search = &mut self.0; $next }
        }

        impl<'a, P: CharPattern> DoubleEndedIterator for $name<'a, P> {
            fn next_back(&mut self) -> Option<$item> { let $search = &mut self.0; $next_back }
        }

        impl<P: Pattern> FusedIterator for $name<'_, P> {}

        debug_opaque!([P] $name<'_, P>;);

        impl str {
            pub fn $method<P: Pattern>(&self, pattern: P) -> $name<'_, P> {
                $name(Search { cursor: Cursor::new(self, $terminated), pattern })
            }
        }
    )*};
}

searches! {
    split Split(false) -> &'a str: |search| search.next_piece(false), search.next_piece_back(false);
    rsplit RSplit(false) -> &'a str: |search| search.next_piece_back(false), search.next_piece(false);
    split_terminator SplitTerminator(true) -> &'a str: |search| search.next_piece(false), search.next_piece_back(false);
    rsplit_terminator RSplitTerminator(true) -> &'a str: |search| search.next_piece_back(false), search.next_piece(false);
    split_inclusive SplitInclusive(true) -> &'a str: |search| search.next_piece(true), search.next_piece_back(true);
    matches Matches(false) -> &'a str: |search| Some(search.next_text()?.1), Some(search.next_text_back()?.1);
    rmatches RMatches(false) -> &'a str: |search| Some(search.next_text_back()?.1), Some(search.next_text()?.1);
    match_indices MatchIndices(false) -> (usize, &'a str): |search| search.next_text(), search.next_text_back();
    rmatch_indices RMatchIndices(false) -> (usize, &'a str): |search| search.next_text_back(), search.next_text();
}

macro_rules! split_at_most {
    ($($method:ident $name:ident $step:ident;)*) => {$(
        #[derive(Clone)]
        pub struct $name<'a, P> {
            search: Search<'a, P>,
            count: usize,
        }

        impl<'a, P: Pattern> Iterator for $name<'a, P> {
            type Item = &'a str;
            fn next(&mut self) -> Option<&'a str> {
                self.count = self.count.checked_sub(1)?;
                if self.count == 0 { self.search.cursor.last_piece() } else { self.search.$step(false) }
            }
        }

        impl<P: Pattern> FusedIterator for $name<'_, P> {}

        debug_opaque!([P] $name<'_, P>;);

        impl str {
            pub fn $method<P: Pattern>(&self, count: usize, pattern: P) -> $name<'_, P> {
                $name { search: Search { cursor: Cursor::new(self, false), pattern }, count }
            }
        }
    )*};
}

split_at_most! {
    splitn SplitN next_piece;
    rsplitn RSplitN next_piece_back;
}

/// Splits at a fixed pattern. `$tidy` may shorten a piece, or pass over it by giving `None`.
macro_rules! fixed_splits {
    ($($method:ident $name:ident: $split:ident $inner:ident<$pattern:ident>($value:expr), $tidy:ident;)*) => {$(
        #[derive(Clone)]
        pub struct $name<'a>($inner<'a, $pattern>);

        impl<'a> Iterator for $name<'a> {
            type Item = &'a str;
            fn next(&mut self) -> Option<&'a str> { self.0.find_map($tidy) }
            fn last(mut self) -> Option<&'a str> { self.next_back() }
        }

        impl<'a> DoubleEndedIterator for $name<'a> {
            fn next_back(&mut self) -> Option<&'a str> { self.0.by_ref().rev().find_map($tidy) }
        }

        impl FusedIterator for $name<'_> {}

        debug_opaque!([] $name<'_>;);

        impl str {
            pub fn $method(&self) -> $name<'_> { $name(self.$split::<$pattern>($value)) }
        }
    )*};
}

type Predicate = fn(char) -> bool;

fixed_splits! {
    lines Lines: split_inclusive SplitInclusive<char>('\n'), without_line_ending;
    split_whitespace SplitWhitespace: split Split<Predicate>(char::is_whitespace), unless_empty;
    split_ascii_whitespace SplitAsciiWhitespace: split Split<Predicate>(is_ascii_whitespace), unless_empty;
}

fn is_ascii_whitespace(character: char) -> bool {
    character.is_ascii_whitespace()
}

fn without_line_ending(line: &str) -> Option<&str> {
    match line.as_bytes() {
        [text @ .., b'\r', b'\n'] | [text @ .., b'\n'] | text => Some(super::from_valid(text)),
    }
}

fn unless_empty(word: &str) -> Option<&str> {
    if word.is_empty() { None } else { Some(word) }
}

#[derive(Clone, Debug)]
pub struct LinesAny<'a> {
    inner: Lines<'a>,
}

crate::impls::wrap_iterator!(reversible ['a] LinesAny<'a>, &'a str, |line| line);

impl str {
    pub fn lines_any(&self) -> LinesAny<'_> { LinesAny { inner: self.lines() } }
}
