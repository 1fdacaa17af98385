//! The reader's place in a text, which a puzzle's own formats read from.

use super::grid::Block;
use super::kinds::{Entry, Kind, classify};
use super::{Grammar, Grid, Setting, Syntax, numbering};
use crate::{Line, ParseError};

/// Reads one format, or returns `None` if another starts at the cursor.
type Format<T> = fn(&mut Cursor<'_>) -> Option<T>;

/// The lines of a text that are still to be read. Blank lines are passed over.
///
/// ```
/// use puzzle_io::reader::{Cursor, Grammar, Grid, Read, Syntax, read};
///
/// /// Also reads grids that have their size above them, as in `2 by 3`.
/// struct Area;
///
/// impl Syntax for Area {
///     type Puzzle = usize;
///
///     fn grammar(&self) -> Grammar { Grammar::new(|c| c == 'x', "x") }
///     fn grid(&self, grid: &Grid<'_>) -> Read<usize> { Ok(grid.cells().count().into()) }
///     fn named(&self, cursor: &mut Cursor<'_>) -> Option<Read<usize>> {
///         let (rows, columns) = cursor.peek()?.text().split_once(" by ")?;
///         let size = (rows.parse().ok()?, columns.parse().ok()?);
///         let header = cursor.take()?;
///         Some(cursor.grid(header, Some(size), |_| false).and_then(|grid| self.grid(&grid)))
///     }
/// }
///
/// assert_eq!(read(&Area, "2 by 3\nxxx\n\nxxx"), [Ok(6.into())]);
/// ```
#[derive(Debug)]
pub struct Cursor<'a> {
    pub(super) grammar: Grammar,
    pub(super) entries: Vec<Entry<'a>>,
    /// For each entry, the index of the first from there on that is neither blank nor a comment.
    content: Vec<usize>,
    /// Whether the text has only one line that is not blank.
    pub(super) is_one_line: bool,
    /// The index of the next entry.
    pub(super) at: usize,
    /// Those that wait for a puzzle.
    pub(super) settings: Vec<Setting<'a>>,
    pub(super) warnings: Vec<super::Warning>,
}

impl<'a> Cursor<'a> {
    /// A cursor at the start of `text`, such as a file that was packed into a link.
    pub fn new(syntax: &(impl Syntax + ?Sized), text: &'a str) -> Self {
        let grammar = syntax.grammar();
        let entries = classify(text, &grammar, &|setting| syntax.is_setting(setting));
        let mut content = vec![entries.len(); entries.len() + 1];
        for (index, entry) in entries.iter().enumerate().rev() {
            let is_skipped = matches!(entry.kind, Kind::Blank | Kind::Comment);
            content[index] = if is_skipped {
                content[index + 1]
            } else {
                index
            };
        }
        Self {
            content,
            is_one_line: entries
                .iter()
                .filter(|entry| entry.kind != Kind::Blank)
                .nth(1)
                .is_none(),
            entries,
            grammar,
            at: 0,
            settings: Vec::new(),
            warnings: Vec::new(),
        }
    }

    /// The lines to come, without taking them.
    pub fn lines(&self) -> impl Iterator<Item = Line<'a>> + Clone {
        let entries = self.entries[self.at..].iter();
        (entries.filter(|entry| entry.kind != Kind::Blank)).map(|entry| entry.line)
    }

    /// The next line.
    pub fn peek(&self) -> Option<Line<'a>> {
        self.lines().next()
    }

    /// Takes the next line.
    pub fn take(&mut self) -> Option<Line<'a>> {
        self.take_if(|_| true)
    }

    /// Takes the next line, if `is_wanted` is true of it.
    pub fn take_if(&mut self, is_wanted: impl FnOnce(Line<'a>) -> bool) -> Option<Line<'a>> {
        self.take_past(&[Kind::Blank], is_wanted)
    }

    /// Takes the next line that is not a comment, if `is_wanted` is true of it.
    pub fn take_past_comments(
        &mut self,
        is_wanted: impl FnOnce(Line<'a>) -> bool,
    ) -> Option<Line<'a>> {
        self.take_past(&[Kind::Blank, Kind::Comment], is_wanted)
    }

    /// Takes the very next line, though it be blank, if `is_wanted` is true of it.
    pub fn take_adjacent(&mut self, is_wanted: impl FnOnce(Line<'a>) -> bool) -> Option<Line<'a>> {
        self.take_past(&[], is_wanted)
    }

    fn take_past(
        &mut self,
        skipped: &[Kind],
        is_wanted: impl FnOnce(Line<'a>) -> bool,
    ) -> Option<Line<'a>> {
        let index = self.next_index(skipped)?;
        let line = self.entries[index].line;
        is_wanted(line).then(|| self.at = index + 1)?;
        Some(line)
    }

    /// Takes the next line that is not a comment, if it is a setting with one of these keywords.
    pub fn take_setting(&mut self, keywords: &[&str]) -> Option<Setting<'a>> {
        let index = self.next_index(&[Kind::Blank, Kind::Comment])?;
        let Entry { line, kind, .. } = self.entries[index];
        let setting = Setting::of(line, &self.grammar)?;
        (kind == Kind::Setting && keywords.contains(&setting.keyword()))
            .then(|| self.at = index + 1)?;
        Some(setting)
    }

    /// The lines to come before the next blank one, without the comments and without taking them.
    pub fn paragraph(&self) -> impl Iterator<Item = Line<'a>> + Clone {
        let entries = self.entries[self.at..]
            .iter()
            .take_while(|entry| entry.kind != Kind::Blank);
        (entries.filter(|entry| entry.kind != Kind::Comment)).map(|entry| entry.line)
    }

    /// Takes every line before the next blank one.
    pub fn skip_paragraph(&mut self) {
        while self.take_adjacent(|line| !line.is_blank()).is_some() {}
    }

    /// What the first of `formats` to recognize the text reads. Those that return `None` take nothing.
    pub fn first_of<T>(&mut self, formats: &[Format<T>]) -> Option<T> {
        let start = self.at;
        formats.iter().find_map(|format| {
            self.at = start;
            format(self)
        })
    }

    /// The settings that stand above the cursor.
    pub fn settings(&self) -> &[Setting<'a>] {
        &self.settings
    }

    /// Takes those settings, for the puzzle that is being read.
    pub fn take_settings(&mut self) -> Vec<Setting<'a>> {
        std::mem::take(&mut self.settings)
    }

    /// Takes the grid that `header` declares. Blank lines and comments within it mean nothing. It
    /// ends at a line that is no row or for which `is_next` is true, or at a blank line once it has
    /// its `size`, in rows and columns.
    ///
    /// # Errors
    /// If the rows are not a grid, or not one of that size.
    pub fn grid(
        &mut self,
        header: Line<'a>,
        size: Option<(usize, usize)>,
        mut is_next: impl FnMut(Line<'a>) -> bool,
    ) -> Result<Grid<'a>, ParseError> {
        let mut block = Block {
            header: Some(header),
            size,
            ..Block::default()
        };
        let start = self.at;
        while let Some(index) = self.next_index(&[Kind::Blank, Kind::Comment]) {
            let (entry, between) = (self.entries[index], &self.entries[self.at..index]);
            let is_full = size.is_some_and(|(rows, _)| block.rows.len() >= rows);
            // Nothing else may stand where the first row is due, so a title there is a damaged one.
            let is_due = block.rows.is_empty() && entry.kind == Kind::Title;
            let is_row =
                entry.is_row() || is_due || !is_full && size.is_some() && entry.spelling.is_some();
            if !is_row
                || is_full && !between.is_empty()
                || between.iter().any(|skipped| is_next(skipped.line))
                || is_next(entry.line)
            {
                break;
            }
            block.rows.push(entry.line.span());
            self.at = index + 1;
        }
        if block.rows.is_empty() {
            return Err(header.error("no rows follow this line"));
        }
        let above = self.entries[start..]
            .iter()
            .take_while(|entry| entry.kind == Kind::Blank);
        block.around = above.map(|entry| entry.line).collect();
        (self.warnings).extend(numbering::strip(&mut block.rows, size, &self.grammar));
        block.into_grid(&self.grammar)
    }

    /// The index of the next line whose kind is not among the `skipped`.
    pub(super) fn next_index(&self, skipped: &[Kind]) -> Option<usize> {
        // Formats look past the comments from each of them, which would take quadratic time.
        let jumps = skipped.contains(&Kind::Blank) && skipped.contains(&Kind::Comment);
        let start = if jumps {
            self.content[self.at]
        } else {
            self.at
        };
        (start..self.entries.len()).find(|&index| !skipped.contains(&self.entries[index].kind))
    }
}
