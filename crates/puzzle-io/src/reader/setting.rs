//! Lines that start with a keyword.

use std::fmt::Display;

use super::{Grammar, Span};
use crate::{Line, ParseError};

/// A line such as `moves 22`, `Moves: 22` or `moves=22`, which belongs to the puzzle below it.
#[derive(Clone, Copy, Debug)]
pub struct Setting<'a> {
    keyword: &'static str,
    value: Span<'a>,
}

impl<'a> Setting<'a> {
    pub(super) fn of(line: Line<'a>, grammar: &Grammar) -> Option<Self> {
        let span = line.span();
        let starts = |keyword: &&'static str| {
            let (first, rest) = span.text().split_at_checked(keyword.len())?;
            let value =
                rest.trim_start_matches(|c| crate::line::is_separator(c) || ":=".contains(c));
            let ends_there =
                value.len() < rest.len() || rest.is_empty() || rest.starts_with(['(', '[']);
            (ends_there && first.eq_ignore_ascii_case(keyword)).then_some(Self {
                keyword,
                value: span.part(value),
            })
        };
        grammar.keywords.iter().find_map(starts)
    }

    /// The keyword, as the grammar spells it.
    pub fn keyword(self) -> &'static str {
        self.keyword
    }

    /// The rest of the line.
    pub fn value(self) -> Span<'a> {
        self.value
    }

    /// The words of the [value](Self::value).
    pub fn words(self) -> impl Iterator<Item = &'a str> + Clone {
        self.value.words().map(Span::text)
    }

    /// An error about this line.
    pub fn error(self, message: impl Display) -> ParseError {
        self.value.line().error(message)
    }
}
