//! Levels as text.
//!
//! A level is the cursor's row and column, counted from 0, then the start's rows, then the goal's.
//! `r`, `y` and `b` are tiles, and `.` is an empty cell.
//!
//! ```
//! let text = "cursor 0 1\nstart\n.ry\nbby\ngoal\n.yy\nrbr\n";
//! let puzzle: amado::Puzzle = text.parse()?;
//! assert_eq!((puzzle.rows(), puzzle.columns(), puzzle.wrong_tiles()), (2, 3, 3));
//! assert_eq!(puzzle.to_string(), text);
//! # Ok::<(), amado::ParseError>(())
//! ```
//!
//! Letter case and blank lines mean nothing, and a tile may be its color's name. A text may hold
//! several levels, under [the reader's rules](puzzle_io::reader).

use std::fmt::{self, Write};
use std::str::FromStr;

use puzzle_io::reader::{self, Cursor, Grammar, Grid, Read, Setting, Syntax};
pub use puzzle_io::reader::{Parsed, Warning};
#[expect(deprecated)]
pub use puzzle_io::{MAX_FILE_BYTES, ParseError, decode, to_text};

use crate::{Cell, Color, Direction, Puzzle, PuzzleError};

const NO_CURSOR: &str = "expected `cursor ROW COLUMN`, with two numbers counted from 0";

/// Every level in `text` with the doubts about its reading, or what is wrong with it. A bad level
/// does not spoil the others.
///
/// Use [`to_text`] to get the text of a file.
///
/// ```
/// let read = amado::text::read("Level 1\ncursor 0 0\nstart\nred yellow\ngoal\nred blue").remove(0)?;
/// assert_eq!((read.puzzle.wrong_tiles(), read.warnings.len()), (1, 0));
/// # Ok::<(), amado::ParseError>(())
/// ```
pub fn read(text: &str) -> Vec<Result<Parsed<Puzzle>, ParseError>> {
    reader::read(&Levels, text)
}

/// As [`read`], without the warnings.
///
/// ```
/// let levels = amado::text::read_all("cursor 0 0\nstart\nrx\ngoal\nrb");
/// assert!(levels[0].as_ref().unwrap_err().to_string().starts_with("line 3, column 2: `x`"));
/// ```
pub fn read_all(text: &str) -> Vec<Result<Puzzle, ParseError>> {
    reader::without_warnings(read(text))
}

struct Levels;

impl Syntax for Levels {
    type Puzzle = Puzzle;

    fn grammar(&self) -> Grammar {
        Grammar::new(|c| cell(c).is_some(), "r, y, b, or . for an empty cell")
            .named_cells(|word| {
                Color::ALL
                    .iter()
                    .any(|color| word.eq_ignore_ascii_case(color.name()))
            })
            .empty(".")
            .keywords(&["cursor", "start", "goal"])
            .formats("a level, from a line such as `cursor 0 0`")
    }

    fn grid(&self, grid: &Grid<'_>) -> Read<Puzzle> {
        Err(grid
            .line()
            .error("these rows are in no level: put `cursor ROW COLUMN` and `start` above them"))
    }

    fn named(&self, cursor: &mut Cursor<'_>) -> Option<Read<Puzzle>> {
        let heading = cursor.take_setting(&["cursor"]);
        // Both boards are taken before any fault is told, so that the next level is read.
        let [start, goal] = ["start", "goal"].map(|keyword| {
            let line = cursor.take_setting(&[keyword])?.value().line();
            Some((line, cursor.grid(line, None, |_| false)))
        });
        let first = heading.map(|heading| heading.value().line());
        let first = first.or(start.as_ref().or(goal.as_ref()).map(|(line, _)| *line))?;
        let level = || {
            let numbers: Result<Vec<usize>, _> = heading
                .iter()
                .flat_map(|heading| heading.words())
                .map(str::parse)
                .collect();
            let Ok(&[row, column]) = numbers.as_deref() else {
                return Err(first.error(NO_CURSOR));
            };
            let start = start
                .ok_or_else(|| first.error("expected `start` after the cursor"))?
                .1?;
            let last = start.span(start.rows() * start.columns() - 1).line();
            let goal = goal
                .ok_or_else(|| last.error("the level ends here, with no `goal`"))?
                .1?;
            level(&start, &goal, Cell::new(row, column), first)
        };
        Some(level())
    }

    /// A title may begin with a keyword too.
    fn is_setting(&self, setting: Setting<'_>) -> bool {
        let is_place =
            |word: &str| setting.keyword() == "cursor" && !word.starts_with(char::is_alphabetic);
        setting.words().next().is_none_or(is_place)
    }

    fn heap_bytes(puzzle: &Puzzle) -> usize {
        4 * puzzle.rows() * puzzle.columns()
    }
}

fn level(
    start: &Grid<'_>,
    goal: &Grid<'_>,
    cursor: Cell,
    heading: puzzle_io::Line<'_>,
) -> Read<Puzzle> {
    let [start_size, goal_size] =
        [start, goal].map(|board| format!("{} by {}", board.rows(), board.columns()));
    if start_size != goal_size {
        return Err(goal.line().error(format!(
            "the goal is {goal_size} tiles, but the start is {start_size}"
        )));
    }
    let cells = [start, goal].map(|board| board.symbols().filter_map(cell).collect::<Vec<_>>());
    let [from, to] = cells
        .each_ref()
        .map(|cells| cells.chunks(start.columns()).collect::<Vec<_>>());
    let puzzle = Puzzle::new(&from, &to, cursor).map_err(|error| match error {
        PuzzleError::ShapesDiffer(cell) => {
            goal.error_at(cell.row * goal.columns() + cell.column, error)
        }
        _ => heading.error(error),
    });
    Ok(puzzle?.into())
}

#[expect(
    clippy::option_option,
    reason = "a character may be no cell, and a cell no tile"
)]
fn cell(letter: char) -> Option<Option<Color>> {
    match letter.to_ascii_lowercase() {
        '.' => Some(None),
        letter => (Color::ALL.iter().copied())
            .find(|color| color.letter() == letter)
            .map(Some),
    }
}

/// Steps as their letters, such as `"UULR"`.
///
/// ```
/// assert_eq!(amado::text::letters(&[amado::Direction::Up, amado::Direction::Left]), "UL");
/// ```
pub fn letters(moves: &[Direction]) -> String {
    moves.iter().map(|step| step.letter()).collect()
}

impl FromStr for Puzzle {
    type Err = ParseError;

    /// Reads a text that holds exactly one level.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        puzzle_io::only(read_all(text))
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "cursor {} {}", self.cursor().row, self.cursor().column)?;
        for (name, color) in [
            ("start", Self::color_at as fn(&Self, Cell) -> _),
            ("goal", Self::goal_at),
        ] {
            writeln!(f, "{name}")?;
            for row in 0..self.rows() {
                for column in 0..self.columns() {
                    f.write_char(color(self, Cell::new(row, column)).map_or('.', Color::letter))?;
                }
                writeln!(f)?;
            }
        }
        Ok(())
    }
}

impl From<Puzzle> for String {
    fn from(puzzle: Puzzle) -> Self {
        puzzle.to_string()
    }
}

impl TryFrom<String> for Puzzle {
    type Error = ParseError;

    fn try_from(text: String) -> Result<Self, ParseError> {
        text.parse()
    }
}
