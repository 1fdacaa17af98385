//! Formats that do not name themselves: janko, Kanpen, coordinate lists and bare grids.

use puzzle_io::Line;

use super::bare::{self, has_spaces_for_cells};
use super::grid::{Alphabet, PLAIN, Size, is_comment, whole, words};
use super::{Entry, gather};
use crate::{Position, Tile};

const JANKO: Alphabet = Alphabet {
    white: "-_.",
    wall: "xXWw5B#",
    bulb: "oOb*",
    cross: "",
};

const KANPEN: Alphabet = Alphabet {
    white: ".",
    wall: "5",
    bulb: "+",
    cross: "_",
};

/// Whether the line is so many whole numbers, and nothing else.
fn is_numbers(line: Line<'_>, count: usize) -> bool {
    line.words().count() == count && line.cells().all(|(_, c)| c.is_ascii_digit())
}

/// A heading or a remark: it has a word of letters, and is mostly not cells.
fn is_prose(line: Line<'_>) -> bool {
    let is_foreign = |&(_, c): &(usize, char)| c.is_alphabetic() && !"WwXxBboO".contains(c);
    let foreign = line.cells().filter(is_foreign).count();
    foreign >= 3 && 3 * foreign >= line.cells().count()
}

/// Whether a line may be passed over. One that is like a row beside it, or holds such a row under a
/// label, is a damaged row: dropping it would give a different puzzle with no word of warning.
fn is_remark(lines: &[Line<'_>], place: usize) -> bool {
    let line = lines[place];
    let beside = &lines[place.saturating_sub(1)..lines.len().min(place + 2)];
    let is_labelled = |row: Line<'_>| {
        let is_size = is_numbers(row, 1) || is_numbers(row, 2);
        // A lone `#` is a wall only where the cells stand apart.
        let is_plain_comment = line.words().next() == Some("#") && row.words().count() == 1;
        !is_size && !is_plain_comment && PLAIN.holds_row(line, row)
    };
    (is_comment(line) || is_prose(line))
        && !(beside.iter())
            .any(|&row| PLAIN.spells(row) && (line.resembles(row) || is_labelled(row)))
}

pub(super) fn read(lines: &[Line<'_>]) -> Vec<Entry> {
    let lines: Vec<_> = (0..lines.len())
        .filter(|&place| !is_remark(lines, place))
        .map(|place| lines[place])
        .collect();
    let filled: Vec<_> = lines.iter().copied().filter(|l| !l.is_blank()).collect();
    match filled[..] {
        [] => Vec::new(),
        [first, second, ref rest @ ..] if is_two_line_size(first, second, rest) => {
            if rest.iter().all(|&line| is_numbers(line, 3)) && !is_kanpen(first, second, rest) {
                vec![read_coordinates(first, second, rest)]
            } else {
                let size = Size::read(whole(first), whole(second));
                vec![size.and_then(|size| KANPEN.read(size, first, rest))]
            }
        }
        [first, ref rest @ ..] => match bare::refuse_empty_fields(&lines) {
            Err(error) => vec![Err(error)],
            Ok(()) if !rest.is_empty() && is_janko_header(first, rest) => read_jankos(&filled),
            Ok(()) => bare::read(lines),
        },
    }
}

/// Two lines of digits could also begin a bare grid, but its cells have no spaces between them.
fn is_two_line_size(first: Line<'_>, second: Line<'_>, rest: &[Line<'_>]) -> bool {
    let is_spaced = |line: &Line<'_>| line.words().count() > 1 || line.raw().ends_with(". ");
    let is_bare = |line| PLAIN.spells(line) && !line.raw().ends_with(' ');
    let indent = |line: Line<'_>| line.raw().len() - line.raw().trim_start().len();
    if !is_numbers(first, 1) || !is_numbers(second, 1) {
        return false;
    }
    if first.raw().starts_with(' ') {
        let is_in_line = |line: &Line<'_>| indent(*line) == indent(first);
        return is_in_line(&second) && rest.iter().all(is_in_line) && rest.iter().any(is_spaced);
    }
    (rest.iter().any(is_spaced)
        || !is_bare(first)
        || !is_bare(second)
        || is_kanpen(first, second, rest))
        && !has_spaces_for_cells(&[&[first, second], rest].concat())
}

fn is_kanpen(rows: Line<'_>, columns: Line<'_>, rest: &[Line<'_>]) -> bool {
    !rest.is_empty()
        && rows.text().parse() == Ok(rest.len())
        && (rest.iter()).all(|&line| {
            line.raw().ends_with(' ') && columns.text().parse() == Ok(line.words().count())
        })
}

/// Two numbers could also be the first row of a bare grid whose white cells are spaces.
fn is_janko_header(line: Line<'_>, rest: &[Line<'_>]) -> bool {
    is_numbers(line, 2) && !has_spaces_for_cells(&[&[line], rest].concat())
}

fn read_jankos(mut lines: &[Line<'_>]) -> Vec<Entry> {
    gather(std::iter::from_fn(|| {
        let (&header, rest) = lines.split_first()?;
        let size = Size::from_line(header);
        // On a board two wide, a row of two clues looks like the next header.
        let sure_rows = match size {
            Ok(Size { rows, columns: 2 }) => rows.min(rest.len()),
            _ => 0,
        };
        let next = (sure_rows..rest.len()).find(|&place| is_numbers(rest[place], 2));
        let (rows, later) = rest.split_at(next.unwrap_or(rest.len()));
        lines = later;
        Some(size.and_then(|size| JANKO.read(size, header, rows)))
    }))
}

pub(super) fn write_janko(position: &Position) -> String {
    let (rows, columns) = (position.puzzle().rows(), position.puzzle().columns());
    format!("{rows} {columns}\n{}", JANKO.write(position, " ", ""))
}

/// `column row clue` lines, counted from 1 at the top left, with 5 for a wall with no number.
fn read_coordinates(columns: Line<'_>, rows: Line<'_>, walls: &[Line<'_>]) -> Entry {
    let size = Size::read(whole(rows), whole(columns))?;
    let fields = [
        ("a column", 1, size.columns),
        ("a row", 1, size.rows),
        ("a clue", 0, 5),
    ];
    let mut tiles = vec![Tile::White; size.area()];
    for &line in walls {
        let mut values = [0; 3];
        for ((value, word), (what, least, most)) in values.iter_mut().zip(words(line)).zip(fields) {
            *value = word.number(what)?;
            if !(least..=most).contains(value) {
                let message = format!("expected {what} from {least} to {most}, not {value}");
                return Err(word.error(message));
            }
        }
        let [column, row, clue] = values;
        tiles[(row - 1) * size.columns + column - 1] = match clue {
            5 => Tile::Wall,
            _ => Tile::Clue(clue as u8),
        };
    }
    size.board(tiles)
}
