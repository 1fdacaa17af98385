//! JSON values in a text, one after another or in an array.

use std::fmt::Display;

use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::error::Category;
use serde_json::{Deserializer, Value};

use super::grid::Block;
use super::kinds::Kind;
use super::sections::Sections;
use super::{Cursor, Parsed, Read, Syntax};
use crate::line::is_separator;
use crate::{Line, ParseError};

/// The fields in which the examples' `--json` has a puzzle's text, and its rows.
const TEXT_FIELDS: [&str; 3] = ["text", "level", "puzzle"];
const ROW_FIELDS: [&str; 3] = ["grid", "puzzle", "solution"];

/// One JSON value of a text. Each object of an array comes by itself.
#[derive(Clone, Copy, Debug)]
pub struct Json<'a> {
    text: &'a str,
    place: Place,
}

impl Json<'_> {
    /// The value as a `T`.
    ///
    /// # Errors
    /// If it is not one. The error has the line and column in the whole text.
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, ParseError> {
        serde_json::from_str(self.text).map_err(|error| self.place.blame(&error))
    }

    /// An error about this value.
    pub fn error(&self, message: impl Display) -> ParseError {
        ParseError::new(message).at_line(self.place.line)
    }

    /// The puzzle that the value holds: as text, in a field `text`, `level` or `puzzle`; or as rows,
    /// by themselves or in a field `grid`, `puzzle` or `solution`. A row is a string, or a list of cells.
    /// `settings` are the lines that would stand above those rows in a text.
    ///
    /// # Errors
    /// If it holds no puzzle, or a bad one.
    pub fn puzzle<S: Syntax + ?Sized>(&self, syntax: &S, settings: &str) -> Read<S::Puzzle> {
        let value: Value = self.parse()?;
        let rows = value
            .as_array()
            .or_else(|| ROW_FIELDS.iter().find_map(|name| value[name].as_array()));
        let read =
            match (
                TEXT_FIELDS.iter().find_map(|name| value[name].as_str()),
                rows,
            ) {
                (Some(text), _) if text.contains('\n') || rows.is_none() => {
                    crate::only(Sections::without_json(syntax, text).take(2).collect())
                }
                (_, Some(rows)) => read_rows(syntax, settings, rows),
                _ => return Err(self.error(
                    "this JSON holds no puzzle: expected rows, or an object with `grid` or `text`",
                )),
            };
        let within =
            |error: ParseError| self.error(format_args!("in this JSON, {}", error.message()));
        let Parsed { puzzle, warnings } = read.map_err(within)?;
        let warnings = warnings
            .into_iter()
            .map(|warning| warning.moved_to(self.place.line));
        Ok(Parsed {
            puzzle,
            warnings: warnings.collect(),
        })
    }
}

fn read_rows<S: Syntax + ?Sized>(syntax: &S, settings: &str, rows: &[Value]) -> Read<S::Puzzle> {
    fn spelled(value: &Value) -> String {
        match value {
            Value::String(text) => text.replace('\n', "\\n"),
            Value::Array(cells) => cells.iter().map(spelled).collect::<Vec<_>>().join(","),
            other => other.to_string(),
        }
    }
    let lines: Vec<String> = rows.iter().map(spelled).collect();
    // The edges of a list are certain, so whatever a text would take for a margin is a missing cell.
    if lines.is_empty()
        || lines.iter().any(|row| {
            row.is_empty() || row.starts_with(is_separator) || row.ends_with(is_separator)
        })
    {
        return Err(ParseError::new(
            "a row or a cell is empty: every cell needs a character",
        ));
    }
    let (text, cursor) = (lines.join("\n"), Cursor::new(syntax, settings));
    let block = Block {
        rows: crate::lines(&text).map(Line::span).collect(),
        size: cursor.grammar.fixed_size(),
        ..Block::default()
    };
    let mut grid = block.into_grid(&cursor.grammar)?;
    let settings = cursor
        .entries
        .iter()
        .filter(|entry| entry.kind == Kind::Setting);
    grid.settings
        .extend(settings.filter_map(|entry| super::Setting::of(entry.line, &cursor.grammar)));
    syntax.grid(&grid)
}

/// Whether JSON starts on this line: an object or an array, and not a label such as `[1]` or `{draft}`.
pub(super) fn starts(line: Line<'_>) -> bool {
    let text = line.raw().trim_start();
    let opens = |rest: &str| rest.is_empty() || rest.starts_with(['{', '[', '"']);
    let is_word = text.contains('}') && text.contains(char::is_alphabetic) && !text.contains(':');
    text.starts_with('{') && !is_word
        || text
            .strip_prefix('[')
            .map(str::trim_start)
            .is_some_and(opens)
}

/// A place in the text, with its line counted from 1, and its column from 0.
#[derive(Clone, Copy, Debug)]
struct Place {
    line: usize,
    column: usize,
}

impl Place {
    /// `error` counts its lines and columns from here.
    fn blame(self, error: &serde_json::Error) -> ParseError {
        let message = error.to_string();
        let cause = message
            .rsplit_once(" at line ")
            .map_or(&*message, |(cause, _)| cause);
        let cause = match error.classify() {
            Category::Eof => "the JSON is cut short".to_owned(),
            Category::Data => (cause.replace("usize", "a whole number from 0"))
                .replace("u32", "a whole number from 0"),
            _ => format!("this is not valid JSON: {cause}"),
        };
        let column = error.column() + if error.line() <= 1 { self.column } else { 0 };
        let line = self.line + error.line().saturating_sub(1);
        ParseError::new(cause)
            .at_line(line)
            .at_column(column.max(1))
    }
}

/// The JSON values from the start of a line, up to the end of a line that is in none.
pub(super) struct Values<'a> {
    rest: &'a str,
    place: Place,
    is_in_array: bool,
    has_started: bool,
}

impl<'a> Values<'a> {
    /// `line` must be one of `text`'s.
    pub(super) fn new(text: &'a str, line: Line<'a>) -> Self {
        Self {
            rest: &text[line.raw().as_ptr().addr() - text.as_ptr().addr()..],
            place: Place {
                line: line.number(),
                column: 0,
            },
            is_in_array: false,
            has_started: false,
        }
    }

    /// The number of the last line that was read.
    pub(super) fn line(&self) -> usize {
        self.place.line
    }

    fn advance(&mut self, length: usize) {
        let (passed, rest) = self.rest.split_at(length);
        let last = passed.rsplit('\n').next().unwrap_or_default();
        self.place.line += passed.matches('\n').count();
        self.place.column = last.chars().count()
            + if last.len() == length {
                self.place.column
            } else {
                0
            };
        self.rest = rest;
    }

    fn pass_bracket(&mut self) {
        self.is_in_array = !self.is_in_array;
        self.advance(1);
    }

    fn skip_line(&mut self) {
        self.advance(self.rest.find('\n').unwrap_or(self.rest.len()));
    }

    /// Goes to the end of the line before the next value. A line that is cut short swallows the
    /// next one, so that is the last to open an object before the fault, or else the next to do so.
    fn recover(&mut self, fault: &serde_json::Error) {
        let reached = self
            .rest
            .match_indices('\n')
            .nth(fault.line().saturating_sub(1));
        let (read, later) = self
            .rest
            .split_at(reached.map_or(self.rest.len(), |(at, _)| at));
        let next = || {
            (later.match_indices('\n').map(|(at, _)| at))
                .find(|&at| later[at + 1..].starts_with(['{', '\n', '\r']))
        };
        let end = read
            .rfind("\n{")
            .unwrap_or_else(|| next().map_or(self.rest.len(), |at| read.len() + at));
        self.is_in_array = false;
        self.advance(end);
    }
}

impl<'a> Iterator for Values<'a> {
    type Item = Result<Json<'a>, ParseError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let is_between = self.is_in_array || !self.has_started;
            let rest = (self.rest).trim_start_matches(|c: char| {
                c == ',' || c.is_whitespace() && (c != '\n' || is_between)
            });
            self.advance(self.rest.len() - rest.len());
            self.has_started = true;
            match rest.chars().next() {
                None if std::mem::take(&mut self.is_in_array) => {
                    return Some(Err(
                        ParseError::new("the JSON array is cut short").at_line(self.place.line)
                    ));
                }
                None | Some('\n') => return None,
                Some('#' | '/') => self.skip_line(),
                Some(']') if self.is_in_array => self.pass_bracket(),
                Some('[') if !self.is_in_array && rest[1..].trim_start().starts_with('{') => {
                    self.pass_bracket();
                }
                Some(_) => break,
            }
        }
        let (mut values, place) = (
            Deserializer::from_str(self.rest).into_iter::<IgnoredAny>(),
            self.place,
        );
        Some(match values.next()? {
            Ok(_) => {
                let text = &self.rest[..values.byte_offset()];
                self.advance(text.len());
                Ok(Json { text, place })
            }
            Err(fault) => {
                self.recover(&fault);
                Err(place.blame(&fault))
            }
        })
    }
}
