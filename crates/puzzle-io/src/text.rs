//! From bytes to numbered lines.

use std::fmt::Display;

use crate::ParseError;

/// The largest file that is read, text or picture: 64 MiB.
///
/// To guard against a file with no end, read one byte more than this and hand that on: the reader
/// then refuses it by name.
pub const MAX_FILE_BYTES: usize = 64 << 20;

/// Turns a text file's bytes into a string whose lines end in `\n`.
///
/// Reads UTF-8 and UTF-16, with or without a byte-order mark. Other bytes are taken as Latin-1,
/// which keeps a puzzle intact when only its title is in a legacy encoding.
///
/// ```
/// assert_eq!(puzzle_io::decode(b"\xFF\xFEa\0\r\0\n\0b\0")?, "a\nb");
/// # Ok::<(), puzzle_io::ParseError>(())
/// ```
///
/// # Errors
/// If the file is empty, is not text, or is larger than [`MAX_FILE_BYTES`].
pub fn decode(bytes: &[u8]) -> Result<String, ParseError> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(ParseError::new(format_args!(
            "the file is too large: the limit is {} MiB",
            MAX_FILE_BYTES >> 20
        )));
    }
    let mut text = match bytes {
        [0xFF, 0xFE, ..] | [1..=0x7F, 0, ..] => utf16(bytes, u16::from_le_bytes)?,
        [0xFE, 0xFF, ..] | [0, 1..=0x7F, ..] => utf16(bytes, u16::from_be_bytes)?,
        _ => {
            let bytes = bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes);
            match str::from_utf8(bytes) {
                Ok(text) => text.to_owned(),
                Err(_) => bytes.iter().copied().map(char::from).collect(),
            }
        }
    };
    // Files joined end to end have marks in the middle; DOS editors end a file with Ctrl-Z.
    text.retain(|c| !matches!(c, '\u{FEFF}' | '\u{1A}'));
    if text.contains(|c: char| c.is_ascii_control() && !c.is_whitespace()) {
        return Err(not_text());
    }
    if text.trim().is_empty() {
        return Err(ParseError::new("the file is empty"));
    }
    if text.contains('\r') {
        text = text
            .replace("\r\r\n", "\n")
            .replace("\r\n", "\n")
            .replace('\r', "\n");
    }
    Ok(text)
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, ParseError> {
    let (pairs, odd_byte) = bytes.as_chunks();
    let text: Result<String, _> = char::decode_utf16(pairs.iter().copied().map(unit)).collect();
    match text {
        Ok(text) if odd_byte.is_empty() => Ok(text),
        _ => Err(ParseError::new(
            "the file is not text, or is UTF-16 that was cut short",
        )),
    }
}

fn not_text() -> ParseError {
    ParseError::new("the file is not text: it holds binary data")
}

/// A line of a text, which knows its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line<'a> {
    number: usize,
    text: &'a str,
}

/// The lines of `text`, blank ones too, without a leading byte-order mark.
///
/// ```
/// let last = puzzle_io::lines("3 5\r\n\r\n_x_").last().unwrap();
/// assert_eq!(last.error_at(2, "unknown cell").to_string(), "line 3, column 2: unknown cell");
/// ```
pub fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let lines = text.trim_start_matches('\u{FEFF}').lines().enumerate();
    lines.map(|(index, text)| Line {
        number: index + 1,
        text,
    })
}

impl<'a> Line<'a> {
    /// The line's number, counted from 1.
    pub fn number(self) -> usize {
        self.number
    }

    /// The line as it stands, without its ending.
    pub fn raw(self) -> &'a str {
        self.text
    }

    /// The line without the spaces, and a spreadsheet's empty fields, at its two ends.
    pub fn text(self) -> &'a str {
        self.text.trim_matches(is_separator)
    }

    /// Whether the line has nothing but separators.
    pub fn is_blank(self) -> bool {
        self.text().is_empty()
    }

    /// The characters that are not separators, each with its column, counted from 1. Separators
    /// are white space, commas, semicolons, bars and double quotes.
    pub fn cells(self) -> impl Iterator<Item = (usize, char)> + Clone + 'a {
        (1..)
            .zip(self.text.chars())
            .filter(|&(_, c)| !is_separator(c))
    }

    /// The words between separators.
    pub fn words(self) -> impl Iterator<Item = &'a str> + Clone {
        self.text
            .split(is_separator)
            .filter(|word| !word.is_empty())
    }

    /// An error about this line.
    pub fn error(self, message: impl Display) -> ParseError {
        ParseError::new(message).at_line(self.number)
    }

    /// An error about one character of this line.
    pub fn error_at(self, column: usize, message: impl Display) -> ParseError {
        self.error(message).at_column(column)
    }
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '|' | '"' | '\u{200B}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_gives_the_same_text() {
        let text = "é 1\n2\n";
        let utf16 = |mark: &str, bytes: fn(u16) -> [u8; 2], text: &str| -> Vec<u8> {
            let text = format!("{mark}{text}");
            text.encode_utf16().flat_map(bytes).collect()
        };
        for bytes in [
            "\u{FEFF}é 1\r\n2\r\n".into(),
            "é 1\r2\r".into(),
            b"\xE9 1\n2\n".to_vec(),
            utf16("\u{FEFF}", u16::to_le_bytes, text),
            utf16("\u{FEFF}", u16::to_be_bytes, text),
        ] {
            assert_eq!(decode(&bytes).unwrap(), text);
        }
        assert_eq!(decode(&utf16("", u16::to_le_bytes, "ab")).unwrap(), "ab");
        assert_eq!(decode(&utf16("", u16::to_be_bytes, "ab")).unwrap(), "ab");
    }

    #[test]
    fn what_is_not_text_is_named() {
        let message = |bytes: &[u8]| decode(bytes).unwrap_err().to_string();
        assert!(message(b"").contains("empty"));
        assert!(message(b"\xEF\xBB\xBF \r\n").contains("empty"));
        assert!(message(b"PK\x03\x04\0\0").contains("not text"));
        assert!(message(b"\xFF\xFEa\0b").contains("cut short"));
        assert!(message(&vec![b'a'; MAX_FILE_BYTES + 1]).contains("too large"));
    }
}
