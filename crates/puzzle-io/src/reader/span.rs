//! Parts of a line, which know their place.

use std::fmt::Display;
use std::str::FromStr;

use crate::line::is_separator;
use crate::{Line, ParseError};

/// Some characters of a line, which can be blamed by line and column.
///
/// ```
/// let line = puzzle_io::lines("size: 3 x").next().unwrap();
/// let error = line.span().words().last().unwrap().number::<u8>("a width").unwrap_err();
/// assert_eq!(error.to_string(), "line 1, column 9: expected a width, not `x`");
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Span<'a> {
    line: Line<'a>,
    text: &'a str,
}

impl<'a> Line<'a> {
    /// The line without the separators at its ends.
    pub fn span(self) -> Span<'a> {
        Span {
            line: self,
            text: self.text(),
        }
    }
}

impl<'a> Span<'a> {
    /// The line that it is on.
    pub fn line(self) -> Line<'a> {
        self.line
    }

    /// The characters.
    pub fn text(self) -> &'a str {
        self.text
    }

    /// The span of `text`, which should be a slice of the same line. Any other is blamed on the
    /// line's start.
    #[must_use]
    pub fn part(self, text: &'a str) -> Self {
        Self { text, ..self }
    }

    /// The place just after the last character.
    #[must_use]
    pub fn end(self) -> Self {
        self.part(&self.text[self.text.len()..])
    }

    /// Each character, with its own span.
    pub fn chars(self) -> impl Iterator<Item = (char, Self)> + Clone {
        let chars = self.text.char_indices();
        chars.map(move |(at, c)| (c, self.part(&self.text[at..at + c.len_utf8()])))
    }

    /// The words between separators.
    pub fn words(self) -> impl Iterator<Item = Self> + Clone {
        let words = self.text.split(is_separator);
        (words.filter(|word| !word.is_empty())).map(move |word| self.part(word))
    }

    /// An error about the first character.
    pub fn error(self, message: impl Display) -> ParseError {
        self.line
            .error_at(self.before().chars().count() + 1, message)
    }

    /// The number that it spells. `what` names it for the error.
    ///
    /// # Errors
    /// If it spells none.
    pub fn number<N: FromStr>(self, what: &str) -> Result<N, ParseError> {
        (self.text.parse()).map_err(|_| match self.text {
            "" => self.error(format_args!("{what} is missing")),
            text => self.error(format_args!("expected {what}, not `{text:.40}`")),
        })
    }

    /// What comes before it on its line.
    pub(super) fn before(self) -> &'a str {
        let raw = self.line.raw();
        let offset = (self.text.as_ptr().addr()).wrapping_sub(raw.as_ptr().addr());
        raw.get(..offset).unwrap_or_default()
    }

    /// What comes after it on its line.
    pub(super) fn after(self) -> Self {
        let rest = self.line.raw().get(self.before().len() + self.text.len()..);
        self.part(rest.unwrap_or_default())
    }

    /// The characters that are not separators.
    pub(super) fn symbols(self) -> impl Iterator<Item = char> + Clone {
        self.text.chars().filter(|&c| !is_separator(c))
    }

    pub(super) fn is_one_char(self) -> bool {
        self.text.chars().nth(1).is_none()
    }

    pub(super) fn is_digits(self) -> bool {
        !self.text.is_empty() && self.text.bytes().all(|byte| byte.is_ascii_digit())
    }
}
