//! Graphs in JSON.

use std::fmt;

use puzzle_io::ParseError;

use crate::Puzzle;

#[derive(serde::Serialize, serde::Deserialize)]
#[serde(expecting = "an object with `colors` and `edges`")]
struct Graph {
    #[serde(alias = "colours", alias = "Colors", alias = "COLORS")]
    colors: Vec<usize>,
    #[serde(alias = "Edges", alias = "EDGES")]
    edges: Vec<[usize; 2]>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[serde(
        alias = "moveLimit",
        alias = "move-limit",
        alias = "Move_limit",
        alias = "Move_Limit",
        alias = "MoveLimit",
        alias = "MOVE_LIMIT"
    )]
    move_limit: Option<u32>,
}

/// Where the JSON begins, if the text has any. What comes before it is a title.
pub(super) fn start(text: &str) -> Option<usize> {
    line_starts(text, 0).find(|&start| {
        let rest = text[start..].trim_start_matches([' ', '\t']);
        let opens = rest
            .strip_prefix('[')
            .map_or(rest, str::trim_start)
            .starts_with('{');
        // A graph whose start is damaged is no title.
        opens
            || rest
                .lines()
                .next()
                .is_some_and(|line| line.contains("\"edges\":"))
    })
}

fn line_starts(text: &str, from: usize) -> impl Iterator<Item = usize> {
    let later = text[from..]
        .match_indices('\n')
        .map(move |(offset, _)| from + offset + 1);
    (from == 0).then_some(0).into_iter().chain(later)
}

pub(super) fn read_all(
    text: &str,
    mut offset: usize,
) -> impl Iterator<Item = Result<Puzzle, ParseError>> {
    let mut place = Place::default();
    let (mut in_array, mut follows_fault) = (false, false);
    std::iter::from_fn(move || {
        loop {
            let rest = text[offset..].trim_start_matches(|c: char| c.is_whitespace() || c == ',');
            offset = text.len() - rest.len();
            place.advance(text, offset);
            match rest.chars().next() {
                None => {
                    let is_cut_short = std::mem::take(&mut in_array) && !follows_fault;
                    let error = ParseError::new("the JSON array is cut short");
                    return is_cut_short.then_some(Err(error.at_line(place.line + 1)));
                }
                Some('#' | '`' | '/') => offset += rest.find('\n').unwrap_or(rest.len()),
                Some(bracket @ ('[' | ']')) if in_array == (bracket == ']') => {
                    in_array = !in_array;
                    offset += 1;
                }
                Some(_) => {
                    let (puzzle, length) = read_one(rest, &place);
                    (offset, follows_fault) = (offset + length, puzzle.is_err());
                    return Some(puzzle);
                }
            }
        }
    })
}

/// The puzzle at the start of `text`, and how much of the text to skip.
fn read_one(text: &str, place: &Place) -> (Result<Puzzle, ParseError>, usize) {
    let mut graphs = serde_json::Deserializer::from_str(text).into_iter::<Graph>();
    let error = match graphs.next() {
        Some(Ok(graph)) => {
            let puzzle = Puzzle::new(graph.colors, graph.edges)
                .map(|puzzle| puzzle.with_move_limit(graph.move_limit))
                .map_err(|error| ParseError::new(error).at_line(place.line + 1));
            return (puzzle, graphs.byte_offset());
        }
        Some(Err(error)) => place.blame(&error),
        None => ParseError::new("expected a JSON object").at_line(place.line + 1),
    };
    // Skip the value if it is well formed, and otherwise go on at the next line that opens one.
    let mut values = serde_json::Deserializer::from_str(text).into_iter::<serde::de::IgnoredAny>();
    let next_opening = || text.find("\n{").unwrap_or(text.len());
    let length = match values.next() {
        Some(Ok(_)) if text.starts_with('{') => values.byte_offset(),
        // A line that is cut short swallows the next. To go back over more would be quadratic.
        Some(Err(fault)) => {
            let reached = line_starts(text, 0).nth(fault.line()).unwrap_or(text.len());
            let recent = text[..reached].rmatch_indices("\n{").nth(2);
            recent.map_or_else(next_opening, |(offset, _)| offset)
        }
        _ => next_opening(),
    };
    (Err(error), length)
}

/// A place in the text, with its line and column counted from 0.
#[derive(Default)]
struct Place {
    offset: usize,
    line: usize,
    column: usize,
}

impl Place {
    fn advance(&mut self, text: &str, offset: usize) {
        for c in text[self.offset..offset].chars() {
            (self.line, self.column) = match c {
                '\n' => (self.line + 1, 0),
                _ => (self.line, self.column + 1),
            };
        }
        self.offset = offset;
    }

    /// `error` counts its lines and columns from here.
    fn blame(&self, error: &serde_json::Error) -> ParseError {
        let message = error.to_string();
        let cause = message
            .rsplit_once(" at line ")
            .map_or(&*message, |(cause, _)| cause);
        let cause = match error.classify() {
            serde_json::error::Category::Eof => "the JSON is cut short".to_owned(),
            serde_json::error::Category::Data => cause
                .replace("expected usize", "expected a whole number from 0")
                .replace("expected u32", "expected a number of moves"),
            _ => format!("this is not valid JSON: {cause}"),
        };
        let column = error.column() + if error.line() <= 1 { self.column } else { 0 };
        ParseError::new(cause)
            .at_line(self.line + error.line().max(1))
            .at_column(column.max(1))
    }
}

pub(super) fn write(f: &mut fmt::Formatter<'_>, puzzle: &Puzzle) -> fmt::Result {
    let graph = Graph {
        colors: puzzle.colors().to_vec(),
        edges: puzzle.edges().collect(),
        move_limit: puzzle.move_limit(),
    };
    writeln!(
        f,
        "{}",
        serde_json::to_string(&graph).map_err(|_| fmt::Error)?
    )
}
