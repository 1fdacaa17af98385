//! `# Start` blocks. Whatever lies outside a block is passed over.

use puzzle_io::Line;

use super::grid::{PLAIN, Size, whole};
use super::{Entry, gather};
use crate::Position;

/// Whether the line is `#` and then `word`, in any case, with or without more words.
fn is_marker(line: Line<'_>, word: &str) -> bool {
    let comment = line.text().strip_prefix('#').unwrap_or_default();
    let mut words = comment.split(|c: char| !c.is_alphabetic());
    (words.find(|word| !word.is_empty())).is_some_and(|first| first.eq_ignore_ascii_case(word))
}

pub(super) fn read(lines: &[Line<'_>]) -> Vec<Entry> {
    let starts = (0..lines.len()).filter(|&place| is_marker(lines[place], "start"));
    gather(starts.map(|place| read_block(lines[place], &lines[place + 1..])))
}

fn read_block(start: Line<'_>, rest: &[Line<'_>]) -> Entry {
    let is_end = |line| {
        ["end", "start", "solution"]
            .iter()
            .any(|word| is_marker(line, word))
    };
    let body: Vec<Line<'_>> = (rest.iter().copied())
        .take_while(|&line| !is_end(line))
        .filter(|line| !line.is_blank() && !line.text().starts_with('#'))
        .collect();
    let (&header, rows) =
        (body.split_first()).ok_or_else(|| whole(start).error("this block has no puzzle"))?;
    PLAIN.read(Size::from_line(header)?, header, rows)
}

pub(super) fn write(position: &Position) -> String {
    let (rows, columns) = (position.puzzle().rows(), position.puzzle().columns());
    format!("# Start\n{rows} {columns}\n{position}# End\n")
}
