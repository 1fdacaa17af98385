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
pub(crate) fn is_separator(c: char) -> bool {
    !c.is_ascii_alphanumeric()
        && (c.is_whitespace() || matches!(c, ',' | ';' | '|' | '"' | '\u{200B}'))
}
