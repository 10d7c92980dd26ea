//! Buffers in front of readers and writers, and transfers of several slices.

use std::io::{self, BufReader, BufWriter, Cursor, IoSlice, IoSliceMut, LineWriter, SeekFrom, prelude::*};

/// Prints each write, takes at most four bytes of it, and fails once it has no room.
#[derive(Debug)]
struct Narrow(usize);

impl Write for Narrow {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        println!("{}", bytes.escape_ascii());
        let count = bytes.len().min(4).min(self.0);
        self.0 -= count;
        if count == 0 { Err(io::Error::other(std::fmt::Error)) } else { Ok(count) }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn a_failed_flush_keeps_only_what_is_unwritten() {
    let mut writer = BufWriter::with_capacity(16, Narrow(5));
    writer.write_all(b"abcdefgh").unwrap();
    assert!(writer.flush().unwrap_err().downcast::<std::fmt::Error>().is_ok());
    println!("{writer:?}");
    assert_eq!(writer.into_parts().1.unwrap(), b"fgh");
}

#[test]
fn a_line_writer_holds_back_the_last_line() {
    let mut writer = LineWriter::new(Narrow(99));
    write!(writer, "a{}b\nc\nd", std::hint::black_box(1)).unwrap();
    assert_eq!(writer.write(b"e\nf").unwrap(), 3);
    println!("{writer:?}");
}

#[test]
fn seeking_takes_buffers_and_limits_into_account() {
    let mut reader = BufReader::with_capacity(4, Cursor::new(*b"abcdefgh"));
    reader.read_exact(&mut [0; 3]).and(reader.seek_relative(-2)).unwrap();
    assert_eq!((reader.stream_position().unwrap(), reader.buffer()), (1, &b"bcd"[..]));
    let mut part = (&mut reader as &mut BufReader<dyn Read>).take(4);
    assert_eq!(io::read_to_string(&mut part).unwrap(), "bcde");
    let mut part = reader.take(2);
    assert_eq!((part.seek(SeekFrom::End(-1)).unwrap(), part.seek(SeekFrom::Start(3)).is_err()), (1, true));
    assert_eq!(io::read_to_string(part).unwrap(), "g");
    let mut writer = BufWriter::new(Cursor::new(Vec::new()));
    writer.write_all(b"abc").and(writer.rewind()).and(writer.write_all(b"x")).unwrap();
    assert_eq!(writer.into_inner().unwrap().into_inner(), b"xbc");
}

#[test]
fn only_some_types_transfer_every_slice() {
    let mut slices = [IoSlice::new(b""), IoSlice::new(b"ab"), IoSlice::new(b"cde")];
    let mut bytes = Vec::new();
    assert_eq!((bytes.write_vectored(&slices).unwrap(), Narrow(9).write_vectored(&slices).unwrap()), (5, 2));
    let mut rest = &mut slices[..];
    IoSlice::advance_slices(&mut rest, 3);
    assert_eq!(format!("{rest:?}"), "[[100, 101]]");
    let (mut first, mut second) = ([0; 3], [0; 3]);
    assert_eq!((&bytes[..]).read_vectored(&mut [IoSliceMut::new(&mut first), IoSliceMut::new(&mut second)]).unwrap(), 5);
    assert_eq!((&first, &second), (b"abc", b"de\0"));
}

#[test]
fn the_standard_input_is_empty() {
    assert_eq!(io::stdin().lines().count(), 0);
    println!("{:?} {:?}", io::stdin(), io::stderr().lock());
}
