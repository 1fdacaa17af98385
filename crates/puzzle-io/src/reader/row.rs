//! One row of a grid, and its cells.

use super::grammar::Frame;
use super::{Grammar, Span};
use crate::line::is_separator;

/// How a row's characters make cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Spelling {
    /// Each that is not a separator is a cell.
    Symbols,
    /// Each word is a cell.
    Words,
    /// Each is a cell, spaces too.
    Verbatim,
}

impl Spelling {
    /// How `row` is spelled, or `None` if it has anything but cells.
    pub(super) fn of(row: Span<'_>, grammar: &Grammar) -> Option<Self> {
        if grammar.frame == Frame::Ragged {
            let mut all = row.line().raw().trim_end().chars();
            return all.all(|c| grammar.is_cell(c)).then_some(Self::Verbatim);
        }
        let are_cells = row.symbols().all(|c| grammar.is_cell(c));
        let is_grouped = row.words().nth(1).is_some() && !row.words().all(Span::is_one_char);
        if !is_grouped {
            return are_cells.then_some(Self::Symbols);
        }
        if row.words().all(|word| is_one_cell(word, grammar)) {
            return Some(Self::Words);
        }
        // Where any letter is a cell, groups are words, unless the board's width says otherwise.
        let fits = |(_, columns)| {
            row.symbols().count() == columns && !row.symbols().all(char::is_alphabetic)
        };
        (are_cells && (!grammar.is_open() || grammar.fixed_size().is_some_and(fits)))
            .then_some(Self::Symbols)
    }

    /// The text of each cell of `row`.
    pub(super) fn cells(self, row: &str) -> Cells<'_> {
        Cells {
            rest: row,
            spelling: self,
        }
    }
}

pub(super) fn is_one_cell(word: Span<'_>, grammar: &Grammar) -> bool {
    if word.is_one_char() {
        word.symbols().all(|c| grammar.is_cell(c))
    } else {
        (grammar.is_named_cell)(word.text())
    }
}

#[derive(Clone)]
pub(super) struct Cells<'a> {
    rest: &'a str,
    spelling: Spelling,
}

impl<'a> Iterator for Cells<'a> {
    type Item = &'a str;

    #[inline]
    fn next(&mut self) -> Option<&'a str> {
        let mut first = self.rest.chars().next()?;
        if self.spelling != Spelling::Verbatim && is_separator(first) {
            self.rest = self.rest.trim_start_matches(is_separator);
            first = self.rest.chars().next()?;
        }
        let mut length = first.len_utf8();
        if self.spelling == Spelling::Words {
            length = self.rest.find(is_separator).unwrap_or(self.rest.len());
        }
        let (cell, rest) = self.rest.split_at(length);
        self.rest = rest;
        Some(cell)
    }
}

/// The numbers of characters and of words, which the rows of one grid share.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Shape {
    pub(super) symbols: u32,
    pub(super) words: u32,
}

impl Shape {
    pub(super) fn of(row: Span<'_>) -> Self {
        let (mut shape, mut is_in_word) = (Self::default(), false);
        for c in row.text().chars() {
            let is_symbol = !is_separator(c);
            shape.symbols += u32::from(is_symbol);
            shape.words += u32::from(is_symbol && !is_in_word);
            is_in_word = is_symbol;
        }
        shape
    }
}
