//! The pages of janko.at, and the short form that has only their size and rows.

use puzzle_io::reader::{Cursor, Read, Span};
use puzzle_io::{Line, ParseError};

use super::declared;
use super::grid::{Alphabet, PLAIN, Size, is_numbers};
use crate::Position;

const JANKO: Alphabet = Alphabet {
    white: "-_.",
    wall: "xXWw5B#",
    bulb: "oOb*",
    cross: "",
};

/// `ROWS COLUMNS`, and then the rows.
pub(super) fn take_short(cursor: &mut Cursor<'_>) -> Option<Read<Position>> {
    let header = cursor.take_if(|line| is_numbers(line, 2))?;
    let size = Size::from_line(header);
    let (rows, columns) = size.clone().map_or((0, 0), Into::into);
    // Two clues with a space between them may also be a row whose white cells are spaces.
    let is_plain = |row: Line<'_>| {
        row.raw().contains(['_', '-', '.']) || row.text().split(' ').count() == columns
    };
    if PLAIN.spells(header) && !cursor.lines().take(rows.clamp(1, 3)).any(is_plain) {
        return None;
    }
    // On a board two wide, a row of two clues looks like the next size.
    let last_row = cursor.lines().take(rows).last().filter(|_| columns == 2);
    let is_next = |line: Line<'_>| {
        is_numbers(line, 2) && last_row.is_none_or(|last| line.number() > last.number())
    };
    Some(declared(cursor, header, size, is_next, &JANKO))
}

/// Whether the line is `name`, with or without square brackets.
fn is_tag(line: Line<'_>, name: &str) -> bool {
    line.text()
        .trim_matches(['[', ']'])
        .eq_ignore_ascii_case(name)
}

/// `[begin]`, lines of a key and its value, `[problem]` and its rows, other sections, and `[end]`.
pub(super) fn take_page(cursor: &mut Cursor<'_>) -> Option<Read<Position>> {
    let is_begin = |line| is_tag(line, "begin") || is_tag(line, "setup");
    let begin = cursor.take_if(is_begin)?;
    let page = || cursor.lines().take_while(|&line| !is_begin(line));
    let problem = page().find(|&line| is_tag(line, "problem"))?;
    let end = page().find(|&line| is_tag(line, "end"));
    let keys: Vec<_> = std::iter::from_fn(|| cursor.take_if(|line| line != problem)).collect();
    cursor.take();
    let position = declared(
        cursor,
        problem,
        size_of_page(begin, &keys),
        |_| false,
        &JANKO,
    );
    if let Some(end) = end {
        while cursor
            .take_if(|line| line.number() <= end.number())
            .is_some()
        {}
    } else if cursor.take_if(|line| is_tag(line, "solution")).is_some() {
        cursor.skip_paragraph();
    }
    Some(position)
}

fn size_of_page<'a>(begin: Line<'a>, keys: &[Line<'a>]) -> Result<Size, ParseError> {
    let value = |key: &str| -> Option<Span<'a>> {
        let has_key = |line: &&Line<'_>| {
            line.words()
                .next()
                .is_some_and(|word| word.eq_ignore_ascii_case(key))
        };
        keys.iter().find(has_key)?.span().words().nth(1)
    };
    if let Some(name) = value("puzzle").filter(|name| !super::is_our_name(name.text())) {
        return Err(name.error(format_args!(
            "this is a page of `{}`, not of Akari",
            name.text()
        )));
    }
    let side = |key| value(key).or_else(|| value("size"));
    let (rows, columns) = (side("rows").zip(side("cols")))
        .ok_or_else(|| begin.error("this page has no `size`, nor `rows` and `cols`"))?;
    Size::read(rows, columns)
}

pub(super) fn write(position: &Position) -> String {
    let (rows, columns) = (position.puzzle().rows(), position.puzzle().columns());
    format!("{rows} {columns}\n{}", JANKO.write(position, " ", ""))
}
