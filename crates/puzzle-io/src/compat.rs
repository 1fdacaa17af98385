//! Released items that the project no longer uses. They stay as they were.
#![allow(deprecated)]

use crate::text::{MAX_LINES, WIDE};
use crate::{Line, MAX_FILE_BYTES, ParseError};

/// Turns a text file's bytes into a string whose lines end in `\n`.
///
/// Reads UTF-8 and UTF-16, with or without a byte-order mark. Other bytes are taken as Latin-1,
/// which keeps a puzzle intact when only its title is in a legacy encoding. Full-width letters,
/// digits and signs become ASCII.
///
/// ```
/// # #![allow(deprecated)]
/// assert_eq!(puzzle_io::decode(b"\xFF\xFEa\0\r\0\n\0b\0")?, "a\nb");
/// # Ok::<(), puzzle_io::ParseError>(())
/// ```
///
/// # Errors
/// If the file is empty, is not text, is larger than [`MAX_FILE_BYTES`], or has over four
/// million lines.
#[deprecated(note = "use `to_text`")]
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

/// No puzzle takes more than 4,096 by 4,096.
const MAX_CELLS: usize = 1 << 24;

/// A rectangle of cells, read from one character each.
#[derive(Clone, Debug, PartialEq, Eq)]
#[deprecated(note = "use `puzzle_io::reader`")]
pub struct CharGrid<T> {
    columns: usize,
    cells: Vec<T>,
}

impl<T> CharGrid<T> {
    /// Reads a row from each line that is not blank. [Separators](Line::cells) between cells are
    /// skipped. `cell` gives a character's meaning, and `expected` lists the characters that have
    /// one, for the error message.
    ///
    /// ```
    /// # #![allow(deprecated)]
    /// use puzzle_io::{CharGrid, lines};
    ///
    /// let error = CharGrid::parse(lines("12\n3x"), |c| c.to_digit(10), "a digit").unwrap_err();
    /// assert_eq!(error.to_string(), "line 2, column 2: `x` is not a cell; expected a digit");
    /// ```
    ///
    /// # Errors
    /// If a character has no meaning, [a field](check_fields) is not one cell, the rows differ in length, or there is no
    /// row or there are over 2²⁴ cells.
    pub fn parse<'a>(
        lines: impl IntoIterator<Item = Line<'a>, IntoIter: Clone>,
        mut cell: impl FnMut(char) -> Option<T>,
        expected: &str,
    ) -> Result<Self, ParseError> {
        let lines = lines.into_iter();
        check_fields(lines.clone())?;
        let mut cells = Vec::new();
        let mut first_row: Option<(usize, usize)> = None;
        for line in lines.filter(|line| !line.is_blank()) {
            let before = cells.len();
            for (column, c) in line.cells() {
                if cells.len() == MAX_CELLS {
                    return Err(
                        line.error(format_args!("the grid has more than {MAX_CELLS} cells"))
                    );
                }
                cells.push(cell(c).ok_or_else(|| {
                    let shown = c.escape_debug();
                    line.error_at(
                        column,
                        format!("`{shown}` is not a cell; expected {expected}"),
                    )
                })?);
            }
            let length = cells.len() - before;
            let (columns, first) = *first_row.get_or_insert((length, line.number()));
            if length != columns {
                let column = match line.cells().nth(columns) {
                    Some((surplus, _)) => surplus,
                    None => line.raw().trim_end().chars().count() + 1,
                };
                let message = format!(
                    "this row has {length} cells, but the row on line {first} has {columns}"
                );
                return Err(line.error_at(column, message));
            }
        }
        let (columns, _) = first_row.ok_or_else(|| ParseError::new("the grid has no rows"))?;
        Ok(Self { columns, cells })
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.cells.len() / self.columns
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// The cells, row by row.
    pub fn cells(&self) -> &[T] {
        &self.cells
    }

    /// The cells, row by row, by value.
    pub fn into_cells(self) -> Vec<T> {
        self.cells
    }
}

const DELIMITERS: [char; 4] = [',', ';', '\t', '|'];

/// Checks that each field in the rows of a spreadsheet holds one cell. Empty columns to the left or
/// right of all the cells mean nothing.
///
/// ```
/// # #![allow(deprecated)]
/// use puzzle_io::{lines, check_fields};
///
/// assert!(check_fields(lines(",a,b,\n,b,a,")).is_ok());
/// assert_eq!(check_fields(lines("a,,b")).unwrap_err().column(), Some(3));
/// ```
///
/// # Errors
/// At the first field that is empty, or has several characters.
#[deprecated(note = "use `puzzle_io::reader`")]
pub fn check_fields<'a>(rows: impl IntoIterator<Item = Line<'a>>) -> Result<(), ParseError> {
    const EMPTY: &str = "a field is empty here: every cell needs a character, empty cells too";
    let mut first: Option<(Line<'a>, usize)> = None;
    for row in rows.into_iter().filter(|row| !row.is_blank()) {
        let (raw, text) = (row.raw(), row.text());
        let margin = &raw[..text.as_ptr().addr() - raw.as_ptr().addr()];
        // Where tabs do not part the cells, they are only indentation.
        let delimiter = text.chars().find(|c| DELIMITERS.contains(c));
        let skipped = delimiter.map_or(0, |delimiter| margin.matches(delimiter).count());
        let (first_row, usual) = *first.get_or_insert((row, skipped));
        if skipped != usual {
            return Err(if skipped > usual { row } else { first_row }.error_at(1, EMPTY));
        }
        let Some(delimiter) = delimiter else { continue };
        let mut column = margin.chars().count() + 1;
        for field in text.split(delimiter) {
            let cell = field.trim_matches(|c: char| c.is_whitespace() || c == '"');
            if cell.is_empty() {
                return Err(row.error_at(column, EMPTY));
            }
            if cell.chars().nth(1).is_some() {
                let message = format!("`{cell:.20}` is not a cell: each field holds one character");
                return Err(row.error_at(column, message));
            }
            column += field.chars().count() + 1;
        }
    }
    Ok(())
}

/// Checks that spaces do no more than indent the rows alike and part their cells evenly. It is for
/// boards with empty cells, which people may draw as spaces.
///
/// ```
/// # #![allow(deprecated)]
/// use puzzle_io::{lines, check_spacing};
///
/// assert!(check_spacing(lines("  # #\n  # #")).is_ok());
/// assert_eq!(check_spacing(lines("##\n ##")).unwrap_err().line(), Some(2));
/// ```
///
/// # Errors
/// At the first cell that is out of step.
#[deprecated(note = "use `puzzle_io::reader`")]
pub fn check_spacing<'a>(rows: impl IntoIterator<Item = Line<'a>>) -> Result<(), ParseError> {
    let (mut start, mut step) = (None, None);
    for row in rows
        .into_iter()
        .filter(|row| !row.text().contains(DELIMITERS))
    {
        let mut previous = None;
        for (column, _) in row.cells() {
            let due = match previous.replace(column) {
                None => *start.get_or_insert(column),
                Some(previous) => previous + *step.get_or_insert(column - previous),
            };
            if column != due {
                let message =
                    "the spaces are uneven here: line the rows up, and write `.` for an empty cell";
                return Err(row.error_at(column.min(due), message));
            }
        }
    }
    Ok(())
}

/// Undoes double spacing: if no two rows touch, takes out each lone blank line between rows of one
/// shape. Two rows alone are left as two boards.
///
/// ```
/// # #![allow(deprecated)]
/// let mut lines: Vec<_> = puzzle_io::lines("12\n\n34\n\n56").collect();
/// assert!(puzzle_io::undo_double_spacing(&mut lines, |_| true));
/// assert_eq!(lines.len(), 3);
/// ```
///
/// Returns whether any line was taken out.
#[deprecated(note = "use `puzzle_io::reader`")]
pub fn undo_double_spacing<'a>(
    lines: &mut Vec<Line<'a>>,
    is_row: impl Fn(Line<'a>) -> bool,
) -> bool {
    let are_alike = |a: Line<'a>, b: Line<'a>| {
        !a.is_blank() && !b.is_blank() && is_row(a) && is_row(b) && a.is_shaped_like(b)
    };
    if lines.windows(2).any(|pair| are_alike(pair[0], pair[1])) {
        return false;
    }
    let is_gap = |three: &&[Line<'a>]| three[1].is_blank() && are_alike(three[0], three[2]);
    let gaps = lines
        .windows(3)
        .filter(is_gap)
        .map(|three| three[1].number());
    let gaps: Vec<usize> = gaps.collect();
    let is_double_spaced = gaps.len() >= 2;
    if is_double_spaced {
        lines.retain(|line| gaps.binary_search(&line.number()).is_err());
    }
    is_double_spaced
}

impl Line<'_> {
    /// Whether the two lines have as many cells and as many words, as the rows of a grid do.
    #[deprecated(note = "use `puzzle_io::reader`")]
    pub fn is_shaped_like(self, other: Self) -> bool {
        self.cells().count() == other.cells().count()
            && self.words().count() == other.words().count()
    }

    /// Whether this may be a damaged row of the grid that has `row`, and so must not be passed over
    /// as a title: it has the row's shape, or has most of its separate cells.
    #[deprecated(note = "use `puzzle_io::reader`")]
    pub fn resembles(self, row: Self) -> bool {
        let singles = |line: Self| {
            line.words()
                .filter(|word| word.chars().nth(1).is_none())
                .count()
        };
        let width = row.words().count();
        self.is_shaped_like(row)
            || !self.is_comment() && width > 1 && singles(row) == width && 2 * singles(self) > width
    }

    /// Whether this has, beside a label or a remark, a row of the shape of `row`. `is_cells` says
    /// whether a word could be made of the grid's cells.
    #[deprecated(note = "use `puzzle_io::reader`")]
    pub fn holds_row(self, row: Self, is_cells: impl Fn(&str) -> bool) -> bool {
        let length = row.words().next().map_or(0, |word| word.chars().count());
        // `#` is a cell in some formats, and starts a remark in the others.
        let is_break = |c: char| ":=/()[]".contains(c) || c == '#' && !is_cells("#");
        let words = self.words().flat_map(|word| word.split(is_break));
        let fitting = words.filter(|word| word.chars().count() == length && is_cells(word));
        row.cells().count() > 1 && fitting.count() >= row.words().count()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lines;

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

    fn digits(text: &str) -> Result<CharGrid<u32>, ParseError> {
        CharGrid::parse(lines(text), |c| c.to_digit(10), "a digit")
    }

    #[test]
    fn separators_and_blank_lines_mean_nothing() {
        let clean = digits("123\n456").unwrap();
        assert_eq!((clean.rows(), clean.columns()), (2, 3));
        for text in ["1 2 3 \r\n\r\n4\t5\t6", "\"1\",\"2\",\"3\"\n,,\n4;5;6;\n"] {
            assert_eq!(digits(text).unwrap(), clean);
        }
    }

    #[test]
    fn a_ragged_row_is_blamed_where_it_departs() {
        let place = |text| {
            digits(text)
                .map_err(|e| (e.line(), e.column()))
                .unwrap_err()
        };
        assert_eq!(place("12\n\n3 4 5"), (Some(3), Some(5)));
        assert_eq!(place("123\n45"), (Some(2), Some(3)));
        assert_eq!(place(" \n"), (None, None));
    }
}
