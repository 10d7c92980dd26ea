//! `std::io` over bytes in memory.

use std::io::{self, BufRead, BufReader, BufWriter, Cursor, ErrorKind, Read, Seek, SeekFrom, Write};

#[test]
fn lines_lose_their_endings() -> io::Result<()> {
    let reader = BufReader::with_capacity(2, "one\r\n\ntwo".as_bytes().chain(&b"!"[..]));
    assert_eq!(reader.lines().collect::<io::Result<Vec<_>>>()?, ["one", "", "two!"]);
    Ok(())
}

#[test]
fn a_cursor_overwrites_and_grows() -> io::Result<()> {
    let mut cursor = Cursor::new(Vec::new());
    write!(cursor, "{:03}", 7)?;
    cursor.seek(SeekFrom::End(-1))?;
    cursor.write_all(b"42")?;
    cursor.rewind()?;
    assert_eq!(io::read_to_string(cursor.take(9))?, "0042");
    Ok(())
}

#[test]
fn a_buffer_is_written_when_dropped() {
    let mut bytes = Vec::new();
    writeln!(BufWriter::new(&mut bytes), "a").unwrap();
    assert_eq!(bytes, b"a\n");
}

#[test]
fn errors_say_what_ran_out() {
    assert_eq!((&b"a"[..]).read_exact(&mut [0; 2]).unwrap_err().kind(), ErrorKind::UnexpectedEof);
    assert_eq!((&mut [0u8; 1][..]).write_all(b"ab").unwrap_err().to_string(), "failed to write whole buffer");
    assert_eq!(format!("{:?}", io::Error::other("no")), "Custom { kind: Other, error: \"no\" }");
}

#[test]
fn buffers_keep_their_place() -> io::Result<()> {
    let mut writer = BufWriter::new(std::collections::VecDeque::new());
    writer.write_all(b"ab\ncd")?;
    let lines = writer.into_inner()?.chain(&b"ef"[..]).take(6).lines();
    assert_eq!(lines.collect::<io::Result<Vec<_>>>()?, ["ab", "cde"]);
    let mut reader = BufReader::new(Cursor::new("abc"));
    reader.read_exact(&mut [0])?;
    assert_eq!(reader.stream_position()?, 1);
    Ok(())
}
