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
//! Letter case, blank lines, and spaces or commas between cells mean nothing. `#` starts a comment
//! line, and a title may come before a level. A file may hold several, each from its `cursor` line.
//! A comment that has the shape of the rows beside it is refused, as it may be one of them.

use std::fmt::{self, Write};
use std::str::FromStr;

use puzzle_io::{CharGrid, Line};
pub use puzzle_io::{MAX_FILE_BYTES, ParseError, decode};

use crate::{Cell, Color, Direction, Puzzle, PuzzleError};

/// Every level in `text`, or what is wrong with it. A bad level does not spoil the others.
///
/// Use [`decode`] to get the text of a file, in whatever encoding it was saved.
///
/// ```
/// let levels = amado::text::read_all("cursor 0 0\nstart\nrx\ngoal\nrb");
/// assert!(levels[0].as_ref().unwrap_err().to_string().starts_with("line 3, column 2: `x`"));
/// ```
pub fn read_all(text: &str) -> Vec<Result<Puzzle, ParseError>> {
    let all: Vec<Line<'_>> = puzzle_io::lines(text).collect();
    let lines = all.iter().copied().filter(|&line| !is_skipped(line));
    let is_keyword = |line: &Line<'_>| {
        ["cursor", "start", "goal"]
            .iter()
            .any(|word| begins(*line, word))
    };
    let lines: Vec<Line<'_>> = lines.skip_while(|line| !is_keyword(line)).collect();
    if lines.is_empty() {
        return vec![Err(ParseError::new(
            "there is no level here: expected a line such as `cursor 0 0`",
        ))];
    }
    let levels = lines.chunk_by(|_, &next| !begins(next, "cursor"));
    let levels = levels.map(|level| read_level(without_titles(level), &all));
    puzzle_io::gather(levels, |puzzle| 4 * puzzle.rows() * puzzle.columns())
}

fn is_skipped(line: Line<'_>) -> bool {
    line.is_blank() || line.is_comment()
}

/// A level's lines, less the next level's title or a closing remark.
fn without_titles<'a, 'b>(mut level: &'b [Line<'a>]) -> &'b [Line<'a>] {
    let is_prose = |line: Line<'_>| {
        let letters = line
            .cells()
            .filter(|&(_, c)| c.is_alphabetic() && cell(c).is_none());
        letters.count() >= 3 && !begins(line, "start") && !begins(line, "goal")
    };
    while let [rest @ .., last] = level
        && !rest.is_empty()
        && is_prose(*last)
    {
        level = rest;
    }
    level
}

/// Whether `line` is `keyword` and at most some numbers. A title may begin with the same word.
fn begins(line: Line<'_>, keyword: &str) -> bool {
    let mut words = line.words();
    words
        .next()
        .is_some_and(|word| word.trim_end_matches(':').eq_ignore_ascii_case(keyword))
        && (words.next())
            .is_none_or(|word| keyword == "cursor" && !word.starts_with(char::is_alphabetic))
}

/// `all` is every line of the text, the skipped ones too.
fn read_level(lines: &[Line<'_>], all: &[Line<'_>]) -> Result<Puzzle, ParseError> {
    let heading = lines[0];
    let numbers: Result<Vec<usize>, _> = heading.words().skip(1).map(str::parse).collect();
    let (true, Ok(&[row, column])) = (begins(heading, "cursor"), numbers.as_deref()) else {
        return Err(heading.error("expected `cursor ROW COLUMN`, with two numbers counted from 0"));
    };
    if !lines.get(1).is_some_and(|&line| begins(line, "start")) {
        return Err(lines
            .get(1)
            .unwrap_or(&heading)
            .error("expected `start` after the cursor"));
    }
    let Some(divide) = lines.iter().position(|&line| begins(line, "goal")) else {
        return Err(lines[lines.len() - 1].error("the level ends here, with no `goal`"));
    };
    let (start, goal) = (
        read_board(&lines[1..divide], all)?,
        read_board(&lines[divide..], all)?,
    );
    if (start.rows(), start.columns()) != (goal.rows(), goal.columns()) {
        let size = |board: &Board| format!("{} rows of {}", board.rows(), board.columns());
        return Err(lines[divide].error(format!(
            "the goal has {}, but the start has {}",
            size(&goal),
            size(&start)
        )));
    }
    let [start, goal] =
        [&start, &goal].map(|board| board.cells().chunks(board.columns()).collect::<Vec<_>>());
    Puzzle::new(&start, &goal, Cell::new(row, column)).map_err(|error| match error {
        PuzzleError::ShapesDiffer(cell) => {
            let line = lines[divide + 1 + cell.row];
            line.error_at(
                line.cells()
                    .nth(cell.column)
                    .map_or(1, |(column, _)| column),
                error,
            )
        }
        _ => heading.error(error),
    })
}

type Board = CharGrid<Option<Color>>;

/// `lines` are a keyword and the rows under it.
fn read_board(lines: &[Line<'_>], all: &[Line<'_>]) -> Result<Board, ParseError> {
    let skipped = lines.iter().flat_map(|line| {
        all[line.number()..]
            .iter()
            .take_while(|&&next| is_skipped(next))
    });
    if let Some(line) = skipped
        .copied()
        .find(|&line| is_row_under_hash(line, lines.get(1).copied()))
    {
        return Err(line.error(
            "this may be a comment or a row: write `.` for an empty cell, or reword the comment",
        ));
    }
    if lines.len() == 1 {
        return Err(lines[0].error("no rows follow this line"));
    }
    let rows = lines[1..].iter().copied();
    if !rows.clone().any(|row| row.text().contains('.')) {
        puzzle_io::check_spacing(rows.clone())?;
        refuse_empty_edge(lines[0], lines[1], all)?;
    }
    CharGrid::parse(rows, cell, "r, y, b, or . for an empty cell")
}

/// Whether a comment may be a row with `#` for its first cell. `row` is another of the board's.
fn is_row_under_hash(line: Line<'_>, row: Option<Line<'_>>) -> bool {
    let has_only_cells = line.cells().all(|(_, c)| c == '#' || cell(c).is_some());
    let is_as_wide = |row: Line<'_>| row.cells().count() == line.cells().count();
    line.is_comment()
        && (row.is_some_and(|row| line.resembles(row))
            || has_only_cells && row.is_none_or(is_as_wide))
}

/// Empty fields above or to the left of a board may be empty cells, which the cursor counts.
fn refuse_empty_edge(keyword: Line<'_>, row: Line<'_>, all: &[Line<'_>]) -> Result<(), ParseError> {
    let Some(delimiter) = row.text().chars().find(|c| ",;\t|".contains(*c)) else {
        return Ok(());
    };
    let margin = |line: Line<'_>| {
        let before = line.raw().chars().take_while(|c| !c.is_alphanumeric());
        before.filter(|&c| c == delimiter).count()
    };
    let mut above = all[keyword.number()..row.number() - 1].iter().copied();
    let empty_row = above.find(|line| line.is_blank() && line.raw().contains(delimiter));
    // A table's first bar is its border.
    let is_indented = margin(row) > margin(keyword).max(usize::from(delimiter == '|'));
    empty_row.or(is_indented.then_some(row)).map_or(Ok(()), |line| {
        Err(line.error("a field is empty here, and may be a margin or a cell: take it out, or write `.` for an empty cell"))
    })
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
