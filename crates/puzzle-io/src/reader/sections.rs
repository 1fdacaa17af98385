//! The reader's loop: from one puzzle of a text to the next.

use super::kinds::Kind;
use super::{Cursor, Grid, Read, Record, Setting, Syntax, Warning, cut, json, record};
use crate::{Line, ParseError};

/// A line of more words than this is a sentence, and not a setting in another order.
const LONGEST_SETTING: usize = 5;

/// What was cut from the text, and is still to be given to the puzzle. Puzzles are made one at a
/// time, because a short text can stand for more of them than fit in memory.
enum Pending<'a> {
    Nothing,
    Grids(std::vec::IntoIter<Result<Grid<'a>, ParseError>>),
    Records(Box<dyn Iterator<Item = Record<'a>> + 'a>),
    Json(json::Values<'a>),
}

pub(super) struct Sections<'a, S: ?Sized> {
    syntax: &'a S,
    /// `None` where JSON is not looked for.
    text: Option<&'a str>,
    cursor: Cursor<'a>,
    pending: Pending<'a>,
    /// Doubts about lines that were skipped, for the next puzzle.
    pub(super) warnings: Vec<Warning>,
}

impl<'a, S: Syntax + ?Sized> Sections<'a, S> {
    pub(super) fn new(syntax: &'a S, text: &'a str) -> Self {
        Self {
            text: Some(text),
            ..Self::without_json(syntax, text)
        }
    }

    /// For a text that is itself in JSON, so that no nesting overflows the stack.
    pub(super) fn without_json(syntax: &'a S, text: &'a str) -> Self {
        Self {
            syntax,
            text: None,
            cursor: Cursor::new(syntax, text),
            pending: Pending::Nothing,
            warnings: Vec::new(),
        }
    }

    fn next_pending(&mut self) -> Option<Read<S::Puzzle>> {
        let syntax = self.syntax;
        match &mut self.pending {
            Pending::Nothing => None,
            Pending::Grids(grids) => Some(grids.next()?.and_then(|mut grid| {
                let parsed = syntax.grid(&grid);
                self.warnings.append(&mut grid.warnings);
                parsed
            })),
            Pending::Records(records) => records.find_map(|record| syntax.record(record)),
            Pending::Json(values) => {
                let value = values.next();
                let (cursor, last) = (&mut self.cursor, values.line());
                cursor.at += cursor.entries[cursor.at..]
                    .partition_point(|entry| entry.line.number() <= last);
                Some(value?.and_then(|json| syntax.json(&json)))
            }
        }
    }

    /// Reads what starts at the cursor, whose line is not blank. `None` if that is no puzzle, or
    /// is pending.
    fn step(&mut self, line: Line<'a>, kind: Kind) -> Option<Read<S::Puzzle>> {
        if let Some(read) = self.take_named() {
            return Some(read);
        }
        if let Some(text) = self.text.filter(|_| json::starts(line)) {
            self.pending = Pending::Json(json::Values::new(text, line));
            return None;
        }
        if let Some(read) = self.take_record(line, kind) {
            return Some(read);
        }
        match kind {
            Kind::Row => {
                self.take_grids();
                return None;
            }
            Kind::Setting => self.take_setting(line),
            Kind::Title => self.doubt_title(line),
            Kind::Comment => self.doubt_comment(line),
            _ => {}
        }
        self.cursor.at += 1;
        None
    }

    fn take_named(&mut self) -> Option<Read<S::Puzzle>> {
        let start = self.cursor.at;
        let read = self.syntax.named(&mut self.cursor);
        self.cursor.at = if read.is_some() {
            self.cursor.at.max(start + 1)
        } else {
            start
        };
        self.warnings.append(&mut self.cursor.warnings);
        read
    }

    /// The first link or game ID on a line. Any others are left pending.
    fn take_record(&mut self, line: Line<'a>, kind: Kind) -> Option<Read<S::Puzzle>> {
        let may_have_one = kind != Kind::Comment && line.text().contains([':', '#', '?', '/']);
        let mut records = may_have_one.then(|| record::all(line, self.cursor.lines().nth(1)))?;
        let first = records.find_map(|record| self.syntax.record(record))?;
        self.pending = Pending::Records(Box::new(records));
        self.cursor.at += 1;
        Some(first)
    }

    /// Takes grids for as long as only blank lines part them, to see if they are parts of one.
    fn take_grids(&mut self) {
        let mut grids = cut::boards(&mut self.cursor);
        while let Some(index) = self.cursor.next_index(&[Kind::Blank]) {
            self.cursor.at = index;
            if !self.is_at_bare_grid() {
                break;
            }
            grids.extend(cut::boards(&mut self.cursor));
        }
        cut::doubt_the_gaps(&mut grids, &self.cursor.grammar);
        self.pending = Pending::Grids(grids.into_iter());
    }

    /// Whether a row comes next that starts no other format.
    fn is_at_bare_grid(&mut self) -> bool {
        let (at, entry) = (self.cursor.at, self.cursor.entries[self.cursor.at]);
        let is_bare = entry.is_row()
            && self.syntax.named(&mut self.cursor).is_none()
            && self.take_record(entry.line, entry.kind).is_none();
        self.cursor.at = at;
        self.cursor.warnings.clear();
        is_bare
    }

    fn take_setting(&mut self, line: Line<'a>) {
        let (at, cursor) = (self.cursor.at, &mut self.cursor);
        let kind_at = |index: usize| cursor.entries.get(index).map(|entry| entry.kind);
        if kind_at(at.wrapping_sub(1)) == Some(Kind::Row) && kind_at(at + 1) == Some(Kind::Blank) {
            (self.warnings).push(line.warning(
                "this line touches the grid above, but was taken as a setting of the one below",
            ));
        }
        cursor.settings.extend(Setting::of(line, &cursor.grammar));
    }

    /// Warns of a title that may be a setting in other words, or a row with a new color in it.
    fn doubt_title(&mut self, line: Line<'a>) {
        let (grammar, at) = (&self.cursor.grammar, self.cursor.at);
        let words = || {
            line.text()
                .split(|c: char| !c.is_alphabetic())
                .filter(|word| !word.is_empty())
        };
        let is_named = |keyword: &&&str| {
            words().any(|word| {
                word.eq_ignore_ascii_case(keyword)
                    || word.eq_ignore_ascii_case(keyword.trim_end_matches('s'))
            })
        };
        let is_brief =
            words().nth(LONGEST_SETTING).is_none() && Setting::of(line, grammar).is_none();
        if let Some(keyword) = grammar.keywords.iter().find(is_named).filter(|_| is_brief) {
            let doubt = format!(
                "`{:.60}` was taken as a title; a setting must start with `{keyword}`",
                line.text()
            );
            self.warnings.push(line.warning(doubt));
        }
        let mut beside = [at.wrapping_sub(1), at + 1]
            .into_iter()
            .filter_map(|index| self.cursor.entries.get(index));
        if grammar.is_open()
            && grammar.fixed_size().is_none()
            && beside.any(|row| row.could_be_beside(line))
        {
            self.warnings
                .push(line.warning("this may be a row; it was taken as a title"));
        }
    }

    /// Warns of a comment that holds a puzzle, as `#1 LINK` and a Markdown heading may.
    fn doubt_comment(&mut self, line: Line<'a>) {
        if record::all(line, None)
            .any(|record| self.syntax.record(record).is_some_and(|read| read.is_ok()))
        {
            self.warnings.push(
                line.warning("the puzzle on this line was skipped, as the line is a comment"),
            );
        }
    }

    /// The error about settings that no grid took.
    fn stray_settings(&mut self) -> Option<ParseError> {
        let first = self.cursor.take_settings().into_iter().next()?;
        Some(first.error("no grid follows this line; put it before its grid"))
    }
}

impl<S: Syntax + ?Sized> Iterator for Sections<'_, S> {
    type Item = Read<S::Puzzle>;

    fn next(&mut self) -> Option<Self::Item> {
        let read = loop {
            if let Some(read) = self.next_pending() {
                break read;
            }
            self.pending = Pending::Nothing;
            let Some(index) = self.cursor.next_index(&[Kind::Blank]) else {
                return self.stray_settings().map(Err);
            };
            self.cursor.at = index;
            let entry = self.cursor.entries[index];
            if let Some(read) = self.step(entry.line, entry.kind) {
                break read;
            }
        };
        let (stray, warnings) = (
            self.cursor.take_settings(),
            std::mem::take(&mut self.warnings),
        );
        let unused = stray.iter().map(|setting| {
            setting
                .value()
                .line()
                .warning("this setting was not used, as the puzzle below it is not a grid")
        });
        Some(read.map(|mut parsed| {
            parsed
                .warnings
                .splice(..0, warnings.into_iter().chain(unused));
            parsed
        }))
    }
}
