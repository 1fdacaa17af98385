//! A puzzle that was read, and the doubts about it.

use std::fmt;

use crate::{Line, ParseError};

/// A puzzle of a text, or what is wrong with it.
pub type Read<P> = Result<Parsed<P>, ParseError>;

/// A puzzle that was read from a text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Parsed<P> {
    /// The puzzle.
    pub puzzle: P,
    /// Where the text could also mean another puzzle. Empty if there is no doubt.
    pub warnings: Vec<Warning>,
}

impl<P> From<P> for Parsed<P> {
    fn from(puzzle: P) -> Self {
        let warnings = Vec::new();
        Self { puzzle, warnings }
    }
}

impl<P> Parsed<P> {
    /// Adds a warning, if there is one.
    #[must_use]
    pub fn warned(mut self, warning: impl Into<Option<Warning>>) -> Self {
        self.warnings.extend(warning.into());
        self
    }

    /// Converts the puzzle, and keeps the warnings.
    pub fn map<Q>(self, convert: impl FnOnce(P) -> Q) -> Parsed<Q> {
        Parsed {
            puzzle: convert(self.puzzle),
            warnings: self.warnings,
        }
    }

    /// As [`map`](Self::map), for a conversion that can fail.
    ///
    /// # Errors
    /// Those of `convert`.
    pub fn try_map<Q, E>(self, convert: impl FnOnce(P) -> Result<Q, E>) -> Result<Parsed<Q>, E> {
        Ok(Parsed {
            puzzle: convert(self.puzzle)?,
            warnings: self.warnings,
        })
    }
}

/// The puzzles alone.
pub fn without_warnings<P>(puzzles: Vec<Read<P>>) -> Vec<Result<P, ParseError>> {
    let puzzles = puzzles.into_iter();
    puzzles.map(|read| Ok(read?.puzzle)).collect()
}

/// A doubt about a text that was read all the same. It says how the text was taken.
///
/// ```
/// let line = puzzle_io::lines("*").next().unwrap();
/// assert_eq!(line.warning("`*` was taken as a bulb").to_string(), "line 1: `*` was taken as a bulb");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    line: usize,
    message: String,
}

impl Warning {
    /// The line that it is about, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The doubt, without its place.
    pub fn message(&self) -> &str {
        &self.message
    }

    pub(super) fn moved_to(self, line: usize) -> Self {
        Self { line, ..self }
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.message)
    }
}

impl Line<'_> {
    /// A warning about this line.
    pub fn warning(self, message: impl fmt::Display) -> Warning {
        Warning {
            line: self.number(),
            message: message.to_string(),
        }
    }
}
