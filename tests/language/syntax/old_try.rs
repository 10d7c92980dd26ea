fn parse(text: &str) -> Result<u8, std::num::ParseIntError> {
    Ok(try!(text.parse())) //~ error
}
