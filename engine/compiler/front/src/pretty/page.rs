//! Breaks text into lines as rustc's pretty-printer does, which follows Derek Oppen's method.
//!
//! The text is a list of words, of spaces at which a line may end, and of nested groups. A group that fits on the
//! rest of the line stays there. In any other group either every space ends a line, or only a space after which the
//! next piece would not fit. With `[` and `]` for groups, on narrow lines:
//!
//! ```text
//! f([one, two, three])      at some spaces:  f(one, two,      at all spaces:  f(one,
//!                                                three)                           two,
//!                                                                                 three)
//! ```

/// The length of a line.
const MARGIN: isize = 78;
/// However deep a line is indented, it has room for this much.
const LEAST_ROOM: isize = 60;
pub const INDENT: isize = 4;

/// Where a group that does not fit on one line is broken.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Breaks {
    Everywhere,
    AsNeeded,
}

enum Piece {
    /// So many bytes of [`Page::words`].
    Word(usize),
    /// If the line ends here, `mark` ends it, and the next line is indented by `offset` more than its group.
    Space {
        offset: isize,
        mark: &'static str,
    },
    Open {
        indent: isize,
        breaks: Breaks,
    },
    Close,
}

#[derive(Default)]
pub struct Page {
    words: String,
    pieces: Vec<Piece>,
}

impl Page {
    pub fn word(&mut self, word: impl std::fmt::Display) {
        use std::fmt::Write;
        let start = self.words.len();
        write!(self.words, "{word}").expect("a string takes any text");
        self.pieces.push(Piece::Word(self.words.len() - start));
    }

    pub fn space(&mut self) {
        self.pieces.push(Piece::Space { offset: 0, mark: "" });
    }

    /// The space before a closing brace, which gets the indentation of the line that opened it.
    pub fn closing_space(&mut self, mark: &'static str) {
        self.pieces.push(Piece::Space { offset: -INDENT, mark });
    }

    pub fn open(&mut self, indent: isize, breaks: Breaks) {
        self.pieces.push(Piece::Open { indent, breaks });
    }

    pub fn close(&mut self) {
        self.pieces.push(Piece::Close);
    }

    /// For each space and each group, the width up to the next space at its own level or further out.
    fn widths(&self) -> Vec<isize> {
        let (mut widths, mut waiting, mut column) = (vec![0; self.pieces.len()], Vec::new(), 0);
        let mut settle = |waiting: &mut Vec<(usize, isize)>, column: isize| {
            let mut closed = 0;
            while let Some(&(index, start)) = waiting.last() {
                match self.pieces[index] {
                    Piece::Open { .. } if closed == 0 => break,
                    Piece::Open { .. } => closed -= 1,
                    Piece::Close => closed += 1,
                    Piece::Word(_) | Piece::Space { .. } => {}
                }
                widths[index] = column - start;
                waiting.pop();
            }
        };
        for (index, piece) in self.pieces.iter().enumerate() {
            match *piece {
                Piece::Word(length) => column += length as isize,
                Piece::Open { .. } | Piece::Close => waiting.push((index, column)),
                Piece::Space { .. } => {
                    settle(&mut waiting, column);
                    waiting.push((index, column));
                    column += 1;
                }
            }
        }
        settle(&mut waiting, column);
        widths
    }

    pub fn finish(self) -> String {
        let (mut text, mut words, mut room) = (String::new(), self.words.as_str(), MARGIN);
        // The indentation of the innermost group, and its breaks unless it fits.
        let (mut group, mut outer) = ((0, Some(Breaks::AsNeeded)), Vec::new());
        let mut blanks = 0;
        for (piece, width) in self.pieces.iter().zip(self.widths()) {
            match *piece {
                Piece::Word(length) => {
                    text.extend(std::iter::repeat_n(' ', std::mem::take(&mut blanks)));
                    text += &words[..length];
                    (words, room) = (&words[length..], room - length as isize);
                }
                Piece::Open { indent, breaks } => {
                    outer.push(group);
                    group = if width > room { (group.0 + indent, Some(breaks)) } else { (group.0, None) };
                }
                Piece::Close => group = outer.pop().unwrap_or(group),
                Piece::Space { offset, mark } => {
                    if group.1.is_some_and(|breaks| breaks == Breaks::Everywhere || width > room) {
                        let indent = (group.0 + offset).max(0);
                        text.extend([mark, "\n"]);
                        (blanks, room) = (indent as usize, LEAST_ROOM.max(MARGIN - indent));
                    } else {
                        (blanks, room) = (blanks + 1, room - 1);
                    }
                }
            }
        }
        text
    }
}
