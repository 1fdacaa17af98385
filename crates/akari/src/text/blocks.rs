//! `# Start` blocks.

use puzzle_io::Line;
use puzzle_io::reader::{Cursor, Read};

use super::grid::{PLAIN, Size, is_numbers};
use crate::Position;

/// Whether the line is `#` and then `word`, in any case, with or without more words.
fn is_marker(line: Line<'_>, word: &str) -> bool {
    let comment = line.text().strip_prefix('#').unwrap_or_default();
    let mut words = comment.split(|c: char| !c.is_alphabetic());
    (words.find(|word| !word.is_empty())).is_some_and(|first| first.eq_ignore_ascii_case(word))
}

/// Whether the line is like `# 12`. Above a block that is a comment, and not a wall and two clues.
fn is_name(line: Line<'_>) -> bool {
    line.text().starts_with("# ") && line.words().count() == 2
}

pub(super) fn take(cursor: &mut Cursor<'_>) -> Option<Read<Position>> {
    let is_start = |line| is_marker(line, "start");
    cursor.take_if(|line| is_name(line) && !is_start(line));
    cursor.take_if(is_start)?;
    let header = cursor.take_past_comments(|line| is_numbers(line, 2))?;
    let is_end = |line| {
        ["end", "start", "solution"]
            .iter()
            .any(|word| is_marker(line, word))
    };
    let position = super::declared(cursor, header, Size::from_line(header), is_end, &PLAIN);
    cursor.take_if(|line| is_marker(line, "end"));
    if cursor.take_if(|line| is_marker(line, "solution")).is_some() {
        // Its rows may be behind `#` too.
        while cursor
            .take_adjacent(|line| !line.is_blank() && PLAIN.spells(line))
            .is_some()
        {}
    }
    Some(position)
}

pub(super) fn write(position: &Position) -> String {
    let (rows, columns) = (position.puzzle().rows(), position.puzzle().columns());
    format!("# Start\n{rows} {columns}\n{position}# End\n")
}
