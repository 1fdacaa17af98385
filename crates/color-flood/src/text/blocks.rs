//! Cutting a text into boards: which lines are titles, which are rows, and which are whole boards.

use std::collections::BTreeSet;

use puzzle_io::{Line, ParseError};

use super::{Format, Found, grid, one_line, unknown_format};

/// A title may have this many lines, and is told from as many of the rows below it.
const TITLE_LINES: usize = 3;
const LONGEST_TITLE: usize = 300;

/// Takes out the comments, but for those that may be rows. These stay, to be refused.
pub(super) fn drop_comments(lines: &mut Vec<Line<'_>>) {
    let may_be_row = |place: usize| {
        let line = lines[place];
        let twin_at = |other: usize| {
            lines.get(other).filter(|&&row| {
                !row.is_comment() && is_row(row) && !grid::is_prose(row) && line.resembles(row)
            })
        };
        let is_beside = twin_at(place.wrapping_sub(1))
            .or(twin_at(place + 1))
            .is_some();
        // In double spacing, the rows are a line further off.
        let further = twin_at(place.wrapping_sub(2)).or(twin_at(place + 2));
        is_beside || further.is_some_and(|&row| grid::has_colors_of(&line.text()[1..], row))
    };
    let comments: Vec<usize> = (0..lines.len())
        .filter(|&place| lines[place].is_comment() && !may_be_row(place))
        .map(|place| lines[place].number())
        .collect();
    lines.retain(|line| comments.binary_search(&line.number()).is_err());
}

/// Takes out the titles, which come first or after a blank line.
pub(super) fn drop_titles(lines: &mut Vec<Line<'_>>) {
    let (mut titles, mut allowed, mut follows_row) = (Vec::new(), TITLE_LINES, false);
    for (place, &line) in lines.iter().enumerate() {
        if line.is_blank() {
            follows_row = false;
        } else if !follows_row && allowed > 0 && is_title(line, &lines[place + 1..]) {
            titles.push(line.number());
            allowed -= 1;
        } else {
            (allowed, follows_row) = (TITLE_LINES, true);
        }
    }
    lines.retain(|line| titles.binary_search(&line.number()).is_err());
}

/// A title has letters that the board below it lacks, and neither is nor holds one of its rows.
fn is_title(line: Line<'_>, below: &[Line<'_>]) -> bool {
    let text = line.text();
    if text.len() > LONGEST_TITLE
        || !text.contains(char::is_alphabetic)
        || text.starts_with(['{', '['])
        || line.is_comment()
        || !is_row(line)
    {
        return false;
    }
    let is_board =
        |line: &&Line<'_>| !line.is_blank() && !grid::is_heading(**line) && !grid::is_prose(**line);
    let below_is_blank = below.first().is_some_and(|next| next.is_blank());
    let below = below.iter().take(8 * TITLE_LINES);
    let rows: Vec<Line<'_>> = below
        .clone()
        .filter(is_board)
        .take(TITLE_LINES)
        .copied()
        .collect();
    let is_id = below.clone().any(|&line| one_line::is_tatham(line));
    let cells = rows.iter().flat_map(|row| row.cells().take(LONGEST_TITLE));
    let known: BTreeSet<char> = cells.map(|(_, c)| c.to_ascii_lowercase()).collect();
    let foreign = text
        .chars()
        .filter(|c| c.is_alphabetic() && !known.contains(&c.to_ascii_lowercase()));
    let foreign = foreign.collect::<BTreeSet<_>>().len();
    let is_wordy = if grid::is_prose(line) {
        foreign >= 2
    } else {
        foreign >= 3 && is_word(text)
    };
    let stands_apart = below_is_blank
        && text.starts_with(char::is_uppercase)
        && text.ends_with(char::is_lowercase);
    is_wordy
        && rows.first().map_or(is_id, |&row| {
            (stands_apart || !line.resembles(row)) && !grid::holds_row(line, row)
        })
}

/// Whether some letters without spaces look more like a name than like a row or a board.
fn is_word(text: &str) -> bool {
    let is_capitalized = text.contains(char::is_uppercase) && text.contains(char::is_lowercase);
    let length = text.chars().count();
    is_capitalized
        || text.contains(|c: char| !c.is_alphanumeric())
        || length.isqrt().pow(2) != length
}

fn is_row(line: Line<'_>) -> bool {
    !grid::is_heading(line) && !one_line::is_tatham(line)
}

/// Takes out the blank lines that part no boards: those under a heading, and those of double
/// spacing. Returns whether there was double spacing.
pub(super) fn close_up(lines: &mut Vec<Line<'_>>) -> bool {
    let mut follows_heading = false;
    lines.retain(|&line| {
        if !line.is_blank() {
            follows_heading = grid::is_heading(line);
        }
        !(line.is_blank() && follows_heading)
    });
    puzzle_io::undo_double_spacing(lines, is_row)
}

pub(super) fn read_all<'a>(
    lines: &[Line<'a>],
    format: Option<Format>,
    was_spaced: bool,
) -> impl Iterator<Item = Found<'a>> {
    let blocks = lines
        .split(|line| line.is_blank())
        .filter(|block| !block.is_empty());
    let stray = (format.is_none())
        .then(|| stray_blank_line(blocks.clone()))
        .flatten();
    let blocks = blocks.take(if stray.is_some() { 0 } else { usize::MAX });
    stray.into_iter().chain(blocks.flat_map(move |block| {
        let format = format.map_or_else(|| format_of(block, was_spaced), Ok);
        let is_one_a_line = matches!(format, Ok(Format::Tatham | Format::Compact));
        let boards = block.chunks(if is_one_a_line { 1 } else { block.len() });
        boards.map(move |lines| {
            let puzzle = format.clone().and_then(|format| match format {
                Format::Tatham => one_line::tatham(lines[0]),
                Format::Compact => one_line::compact(lines[0]),
                _ => grid::read(lines),
            });
            (lines[0], puzzle)
        })
    }))
}

/// Blocks that together make one square are more likely one board than several.
fn stray_blank_line<'a: 'b, 'b>(
    mut blocks: impl Iterator<Item = &'b [Line<'a>]> + Clone,
) -> Option<Found<'a>> {
    let &first = blocks.clone().nth(1)?.first()?;
    let width = first.cells().count();
    let mut rows = blocks
        .by_ref()
        .flatten()
        .skip_while(|&&line| grid::is_heading(line));
    let is_like = |line: &&Line<'_>| is_row(**line) && line.is_shaped_like(first);
    let is_square =
        rows.by_ref().take(width).filter(is_like).count() == width && rows.next().is_none();
    let message = "a blank line cuts a square board in two above this row: take it out, or name \
                   the format if these are separate boards";
    is_square.then(|| (first, Err(first.error(message))))
}

fn format_of(block: &[Line<'_>], was_spaced: bool) -> Result<Format, ParseError> {
    if grid::is_heading(block[0]) {
        return Ok(Format::Grid);
    }
    if block.iter().take(2).any(|&line| one_line::is_tatham(line)) {
        return Ok(Format::Tatham);
    }
    // Lines whose length is a square may be rows, or whole boards.
    let lengths = block.iter().take(2).map(|line| line.cells().count());
    let side = lengths
        .filter(|length| length.isqrt().pow(2) == *length)
        .max()
        .map(usize::isqrt);
    let is_unbroken = block[0].words().count() == 1;
    let is_square = side.is_some_and(|side| side * side == block.len());
    let may_be_either = |side| {
        let lines = block.len();
        Err(block[0].error(format!(
            "this may be one board of {lines} rows, or {lines} boards of {side} by {side}: \
             name the format, `grid` or `compact`"
        )))
    };
    match (side, block.len()) {
        (Some(2..), 1) if !grid::is_prose(block[0]) => Ok(Format::Compact),
        (_, 1) => Err(unknown_format(block[0])),
        (Some(side @ 8..), _) if is_square && is_unbroken => may_be_either(side),
        _ if is_square => Ok(Format::Grid),
        (Some(8..), _) if is_unbroken => Ok(Format::Compact),
        (Some(side @ 4..), lines) if is_unbroken && lines > 4 * side * side => Ok(Format::Compact),
        (Some(side @ 8..), _) => may_be_either(side),
        (Some(side @ 2..), _) if is_unbroken && (side >= 5 || was_spaced) => may_be_either(side),
        _ => Ok(Format::Grid),
    }
}
