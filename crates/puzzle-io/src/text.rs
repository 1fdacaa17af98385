//! From bytes to text.

use crate::ParseError;

/// The largest file that is read, text or picture: 64 MiB.
///
/// To guard against a file with no end, read one byte more than this and hand that on: the reader
/// then refuses it by name.
pub const MAX_FILE_BYTES: usize = 64 << 20;
/// The forms of `!` to `~` that East Asian keyboards type.
pub(crate) const WIDE: std::ops::RangeInclusive<char> = '！'..='～';
/// Readers keep a few words for each line, so a file of line breaks alone would be costly.
pub(crate) const MAX_LINES: usize = 4_000_000;

/// Files that people take for text, by their first bytes.
const DOCUMENTS: [(&[u8], &str); 4] = [
    (b"PK\x03\x04", "a spreadsheet, a document or an archive"),
    (b"\xD0\xCF\x11\xE0", "a spreadsheet or a document"),
    (br"{\rtf", "rich text (RTF)"),
    (b"%PDF-", "a PDF"),
];

/// Turns a text file's bytes into a string whose lines end in `\n`.
///
/// The bytes are UTF-8, or what their byte-order mark says. NUL is padding, so UTF-16 needs no mark
/// either. What is not understood, such as a title in a legacy encoding, becomes U+FFFD, which the
/// [reader](crate::reader) never takes for a cell. Full-width letters, digits and signs become ASCII.
///
/// ```
/// assert_eq!(puzzle_io::to_text(b"\xFF\xFEa\0\r\0\n\0b\0")?, "a\nb");
/// assert_eq!(puzzle_io::to_text(b"R\xE4tsel")?, "R\u{FFFD}tsel");
/// # Ok::<(), puzzle_io::ParseError>(())
/// ```
///
/// # Errors
/// If the file is empty, is not text, is larger than [`MAX_FILE_BYTES`], or has over four
/// million lines.
pub fn to_text(bytes: &[u8]) -> Result<String, ParseError> {
    let refuse = |message: String| Err(ParseError::new(message));
    if bytes.len() > MAX_FILE_BYTES {
        return refuse(format!(
            "the file is too large: the limit is {} MiB",
            MAX_FILE_BYTES >> 20
        ));
    }
    if let Some((_, kind)) = DOCUMENTS.iter().find(|(start, _)| bytes.starts_with(start)) {
        return refuse(format!(
            "the file is not text but {kind}: save it as plain text or CSV"
        ));
    }
    let (decoded, ..) = encoding_rs::UTF_8.decode(bytes);
    let mut controls = 0;
    let plain = decoded.chars().filter_map(|c| match c {
        // Files joined end to end have marks in the middle; DOS editors end a file with Ctrl-Z.
        '\0' | '\u{FEFF}' | '\u{1A}' => None,
        _ if WIDE.contains(&c) => char::from_u32(c as u32 - *WIDE.start() as u32 + '!' as u32),
        _ if c.is_control() && !c.is_whitespace() => {
            controls += 1;
            Some(char::REPLACEMENT_CHARACTER)
        }
        _ => Some(c),
    });
    let mut text: String = plain.collect();
    // A title in UTF-16 with no mark has a few.
    if controls > bytes.len() / 20 {
        return refuse("the file is not text: it holds binary data".into());
    }
    if text.contains('\r') {
        text = (text.replace("\r\r\n", "\n").replace("\r\n", "\n")).replace('\r', "\n");
    }
    if text.trim().is_empty() {
        return refuse("the file is empty".into());
    }
    if text.len() > MAX_LINES && text.lines().nth(MAX_LINES).is_some() {
        return refuse(format!(
            "the file is too long: the limit is {} million lines",
            MAX_LINES / 1_000_000
        ));
    }
    Ok(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_gives_the_same_text() {
        for mark in ["", "\u{FEFF}"] {
            let text = format!("{mark}a 1\r\n2\r");
            assert_eq!(to_text(text.as_bytes()).unwrap(), "a 1\n2\n");
            for order in [u16::to_le_bytes, u16::to_be_bytes] {
                let bytes: Vec<u8> = text.encode_utf16().flat_map(order).collect();
                assert_eq!(to_text(&bytes).unwrap(), "a 1\n2\n");
            }
        }
        assert_eq!(to_text("１，ａ".as_bytes()).unwrap(), "1,a");
    }

    #[test]
    fn what_is_not_text_is_named() {
        let message = |bytes: &[u8]| to_text(bytes).unwrap_err().to_string();
        assert!(message(b"\xEF\xBB\xBF \r\n").contains("empty"));
        assert!(message(b"\x7FELF\x02").contains("binary"));
        assert!(message(&(0..=255).collect::<Vec<u8>>()).contains("binary"));
        assert!(message(b"PK\x03\x04\0\0").contains("spreadsheet"));
        assert!(message(br"{\rtf1\ansi 123}").contains("RTF"));
        assert!(message(&b"a\n".repeat(MAX_LINES + 1)).contains("million lines"));
        assert!(message(&vec![b'a'; MAX_FILE_BYTES + 1]).contains("too large"));
    }
}
