//! From bytes to text.

use crate::ParseError;

/// The largest file that is read, text or picture: 64 MiB.
///
/// To guard against a file with no end, read one byte more than this and hand that on: the reader
/// then refuses it by name.
pub const MAX_FILE_BYTES: usize = 64 << 20;
/// The forms of `!` to `~` that East Asian keyboards type.
const WIDE: std::ops::RangeInclusive<char> = '！'..='～';
/// Readers keep a few words for each line, so a file of line breaks alone would be costly.
const MAX_LINES: usize = 4_000_000;

/// Turns a text file's bytes into a string whose lines end in `\n`.
///
/// Reads UTF-8 and UTF-16, with or without a byte-order mark. Other bytes are taken as Latin-1,
/// which keeps a puzzle intact when only its title is in a legacy encoding. Full-width letters,
/// digits and signs become ASCII.
///
/// ```
/// assert_eq!(puzzle_io::decode(b"\xFF\xFEa\0\r\0\n\0b\0")?, "a\nb");
/// # Ok::<(), puzzle_io::ParseError>(())
/// ```
///
/// # Errors
/// If the file is empty, is not text, is larger than [`MAX_FILE_BYTES`], or has over four
/// million lines.
pub fn decode(bytes: &[u8]) -> Result<String, ParseError> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(ParseError::new(format_args!(
            "the file is too large: the limit is {} MiB",
            MAX_FILE_BYTES >> 20
        )));
    }
    let mut text = match bytes {
        [b'P', b'K', 3, 4, ..] | [0xD0, 0xCF, 0x11, 0xE0, ..] => {
            return Err(saved_as("a spreadsheet, a document or an archive"));
        }
        [b'{', b'\\', b'r', b't', b'f', ..] => return Err(saved_as("rich text (RTF)")),
        [b'%', b'P', b'D', b'F', b'-', ..] => return Err(saved_as("a PDF")),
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
    if !text.is_ascii() || text.contains('\u{1A}') {
        text.retain(|c| !matches!(c, '\u{FEFF}' | '\u{1A}'));
    }
    if !text.is_ascii() && text.contains(|c| WIDE.contains(&c)) {
        let narrow = |c| {
            if WIDE.contains(&c) {
                char::from(b'!' + (c as u32 - *WIDE.start() as u32) as u8)
            } else {
                c
            }
        };
        text = text.chars().map(narrow).collect();
    }
    if text
        .bytes()
        .any(|byte| byte.is_ascii_control() && !char::from(byte).is_whitespace())
    {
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
    if text.len() > MAX_LINES && text.lines().nth(MAX_LINES).is_some() {
        return Err(ParseError::new(format_args!(
            "the file is too long: the limit is {} million lines",
            MAX_LINES / 1_000_000
        )));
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

fn saved_as(kind: &str) -> ParseError {
    ParseError::new(format_args!(
        "the file is not text but {kind}: save it as plain text or CSV"
    ))
}

fn not_text() -> ParseError {
    ParseError::new("the file is not text: it holds binary data")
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
        assert!(message(b"\x7FELF\x02").contains("binary"));
        assert!(message(b"PK\x03\x04\0\0").contains("spreadsheet"));
        assert!(message(br"{\rtf1\ansi 123}").contains("RTF"));
        assert!(message(&b"a\n".repeat(MAX_LINES + 1)).contains("million lines"));
        assert!(message(b"\xFF\xFEa\0b").contains("cut short"));
        assert!(message(&vec![b'a'; MAX_FILE_BYTES + 1]).contains("too large"));
    }
}
