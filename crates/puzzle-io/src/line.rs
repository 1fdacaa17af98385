//! Numbered lines, and their cells and words.

use std::fmt::Display;

use crate::ParseError;

/// A line of a text, which knows its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line<'a> {
    number: usize,
    text: &'a str,
}

/// The lines of `text`, blank ones too, without a leading byte-order mark. A spreadsheet's `sep=;`
/// line and the fences of a Markdown code block come as blank lines.
///
/// ```
/// let last = puzzle_io::lines("3 5\r\n\r\n_x_").last().unwrap();
/// assert_eq!(last.error_at(2, "unknown cell").to_string(), "line 3, column 2: unknown cell");
/// ```
pub fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let lines = text.trim_start_matches('\u{FEFF}').lines().enumerate();
    lines.map(|(index, text)| Line {
        number: index + 1,
        text: if is_wrapping(text) { "" } else { text },
    })
}

fn is_wrapping(line: &str) -> bool {
    let line = line.trim_start_matches('"');
    line.starts_with("```") || line.starts_with("sep=") && line.trim_end().len() <= "sep=;\"".len()
}

/// Undoes double spacing: if no two rows touch, takes out each lone blank line between rows of one
/// shape. Two rows alone are left as two boards.
///
/// ```
/// let mut lines: Vec<_> = puzzle_io::lines("12\n\n34\n\n56").collect();
/// assert!(puzzle_io::undo_double_spacing(&mut lines, |_| true));
/// assert_eq!(lines.len(), 3);
/// ```
///
/// Returns whether any line was taken out.
#[doc(hidden)]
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
    let gaps = lines.windows(3).filter(is_gap).map(|three| three[1].number);
    let gaps: Vec<usize> = gaps.collect();
    let is_double_spaced = gaps.len() >= 2;
    if is_double_spaced {
        lines.retain(|line| gaps.binary_search(&line.number).is_err());
    }
    is_double_spaced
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

    /// Whether the two lines have as many cells and as many words, as the rows of a grid do.
    #[doc(hidden)]
    pub fn is_shaped_like(self, other: Self) -> bool {
        self.cells().count() == other.cells().count()
            && self.words().count() == other.words().count()
    }

    /// Whether this may be a damaged row of the grid that has `row`, and so must not be passed over
    /// as a title: it has the row's shape, or has most of its separate cells.
    #[doc(hidden)]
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
    #[doc(hidden)]
    pub fn holds_row(self, row: Self, is_cells: impl Fn(&str) -> bool) -> bool {
        let length = row.words().next().map_or(0, |word| word.chars().count());
        // `#` is a cell in some formats, and starts a remark in the others.
        let is_break = |c: char| ":=/()[]".contains(c) || c == '#' && !is_cells("#");
        let words = self.words().flat_map(|word| word.split(is_break));
        let fitting = words.filter(|word| word.chars().count() == length && is_cells(word));
        row.cells().count() > 1 && fitting.count() >= row.words().count()
    }

    /// Whether the line starts with `#`, and not with a spreadsheet's error such as `#N/A`.
    pub fn is_comment(self) -> bool {
        let is_error = |word: &str| {
            word == "#N/A" || word.ends_with(['!', '?']) && !word.contains(char::is_lowercase)
        };
        self.text().starts_with('#') && !self.words().next().is_some_and(is_error)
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

#[inline]
fn is_separator(c: char) -> bool {
    !c.is_ascii_alphanumeric()
        && (c.is_whitespace() || matches!(c, ',' | ';' | '|' | '"' | '\u{200B}'))
}
