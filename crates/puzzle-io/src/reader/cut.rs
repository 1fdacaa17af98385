//! Cutting rows that nothing declares into boards: the rules for blank lines and one-line boards.

use super::grammar::Frame;
use super::grid::Block;
use super::kinds::{Entry, Kind};
use super::row::{Shape, Spelling};
use super::{Cursor, Grammar, Grid, OneLine, Span, Warning, numbering, spacing};
use crate::ParseError;

/// A line of this many cells is likelier a board of 8 by 8 than a row.
const LIKELY_BOARD: usize = 64;
/// A line of this many is as likely either.
const POSSIBLE_BOARD: usize = 25;
/// No grid is more than this many times as tall as it is wide.
const TALLEST: usize = 4;

type Checked<'a> = Result<Grid<'a>, ParseError>;

/// Takes the rows at the cursor, and gives the boards that they are.
pub(super) fn boards<'a>(cursor: &mut Cursor<'a>) -> Vec<Checked<'a>> {
    let (grammar, settings) = (cursor.grammar, cursor.take_settings());
    let mut block = take_block(cursor);
    block.header = settings.last().map(|setting| setting.value().line());
    let first = block.rows[0];
    let may_be_title = block.rows.len() == 1
        && grammar.fixed_size().is_none()
        && settings.is_empty()
        && !cursor.is_one_line
        && first.symbols().count() < POSSIBLE_BOARD;
    let mut grids = match grammar.fixed_size() {
        Some(size) => of_fixed_size(cursor, block, size),
        None => match are_whole_boards(&block, &grammar) {
            Ok(false) => vec![alone(cursor, block)],
            Ok(true) => one_line_boards(&block, &grammar),
            Err(error) => vec![Err(error)],
        },
    };
    if let Some(Ok(grid)) = grids.first_mut() {
        let doubt = "this line may be a title or a lost row; it was taken as a board by itself";
        grid.warnings
            .extend(may_be_title.then(|| first.line().warning(doubt)));
        grid.settings = settings;
    }
    grids
}

/// The rows that touch, and the comments between them.
fn take_block<'a>(cursor: &mut Cursor<'a>) -> Block<'a> {
    let (grammar, mut start) = (cursor.grammar, cursor.at);
    take_rows(cursor);
    let lines = |range: std::ops::Range<usize>, entries: &[Entry<'a>]| {
        let entries = entries[range]
            .iter()
            .filter(|entry| entry.kind != Kind::Comment);
        entries.map(|entry| entry.line).collect::<Vec<_>>()
    };
    // Where no character shows an empty cell, a line of spaces is a row of them.
    let is_bare = |entry: &Entry<'_>| {
        !entry
            .line
            .raw()
            .contains(|c| grammar.is_empty(c) || spacing::DELIMITERS.contains(&c))
    };
    let is_spaces = |entry: &Entry<'_>| {
        entry.kind == Kind::Blank && !entry.line.raw().is_empty() && is_bare(entry)
    };
    let may_be_verbatim =
        grammar.empty.contains(' ') && cursor.entries[start..cursor.at].iter().all(is_bare);
    if may_be_verbatim {
        start -= cursor.entries[..start]
            .iter()
            .rev()
            .take_while(|entry| is_spaces(entry))
            .count();
        let rest = cursor.entries[cursor.at..].iter();
        cursor.at += rest
            .take_while(|entry| is_spaces(entry) || entry.is_row() && is_bare(entry))
            .count();
    }
    let rows = lines(start..cursor.at, &cursor.entries);
    let is_verbatim = grammar.frame == Frame::Ragged
        || may_be_verbatim && rows.iter().any(|row| row.raw().contains(' '));
    let is_blank = |entry: &&Entry<'_>| entry.kind == Kind::Blank;
    let above = cursor.entries[..start].iter().rev().take_while(is_blank);
    let around = above.chain(cursor.entries[cursor.at..].iter().take_while(is_blank));
    let span = |line: crate::Line<'a>| match grammar.frame {
        Frame::Ragged => line.span().part(line.raw().trim_end()),
        _ if is_verbatim => line.span().part(line.raw()),
        _ => line.span(),
    };
    let mut block = Block {
        rows: rows.into_iter().map(span).collect(),
        around: around.map(|entry| entry.line).collect(),
        is_verbatim,
        ..Block::default()
    };
    block.warnings = doubts(cursor, start);
    block
}

/// The doubts about the rows from entry `start` to the cursor.
fn doubts(cursor: &Cursor<'_>, start: usize) -> Vec<Warning> {
    let (grammar, entries) = (&cursor.grammar, &cursor.entries[start..cursor.at]);
    let comment = entries
        .iter()
        .find(|entry| entry.kind == Kind::Comment && entry.line.is_comment());
    let parts = "this comment may part two boards, as a blank line would; the rows around it were taken as one";
    let mut warnings = Vec::from_iter(comment.map(|comment| comment.line.warning(parts)));

    let (first, is_under_title) = (
        entries[0].line,
        start > 0 && cursor.entries[start - 1].kind == Kind::Title,
    );
    let is_underline = ['-', '#']
        .iter()
        .any(|&sign| first.text().trim_matches(sign).is_empty());
    if is_under_title
        && is_underline
        && matches!(grammar.frame, Frame::Rectangle | Frame::UsuallySquare)
        && !first.is_blank()
    {
        warnings.push(first.warning("this may underline the title; it was taken as a row"));
    }
    warnings
}

/// Takes rows, and the comments and the lines of a frame between them.
fn take_rows<'a>(cursor: &mut Cursor<'a>) -> Vec<Span<'a>> {
    let mut rows = Vec::new();
    while let Some(index) = cursor.next_index(&[Kind::Comment]) {
        let has_comment = cursor.entries[cursor.at..index]
            .iter()
            .any(|entry| entry.line.is_comment());
        if !cursor.entries[index].is_row() || has_comment && !cursor.grammar.has_comments_in_grids {
            break;
        }
        rows.push(cursor.entries[index].line.span());
        cursor.at = index + 1;
    }
    rows
}

/// One grid, whose size is its own.
fn alone<'a>(cursor: &Cursor<'a>, mut block: Block<'a>) -> Checked<'a> {
    let grammar = &cursor.grammar;
    if !block.is_verbatim {
        (block.warnings).extend(numbering::strip(&mut block.rows, None, grammar));
    }
    if let Some((word, is_alone)) = word_at_edge(&block.rows, grammar) {
        let doubt = "this may be a title or a row";
        if is_alone && block.header.is_none() {
            return Err(word.line().error(format!(
                "{doubt}: put `# ` before a title, or a setting above the board"
            )));
        }
        block.warnings.push(
            word.line()
                .warning(format!("{doubt}; it was taken as a row")),
        );
    }
    let (first, last) = (
        block.rows[0].line(),
        block.rows[block.rows.len() - 1].line(),
    );
    let is_double_spaced = is_double_spaced(&block);
    let mut grid = block.into_grid(grammar)?;
    if is_double_spaced && grid.rows() != grid.columns() {
        let doubt = format!(
            "the lines from here to {} were taken as one double-spaced board",
            last.number()
        );
        grid.warnings.push(first.warning(doubt));
    }
    Ok(grid)
}

fn is_double_spaced(block: &Block<'_>) -> bool {
    let are_apart = |pair: &[Span<'_>]| pair[1].line().number() > pair[0].line().number() + 1;
    block.rows.len() > 2 && block.rows.windows(2).all(are_apart)
}

/// A first or last row that is a word of letters that no other row has, and whether the others have
/// no letters at all.
fn word_at_edge<'a>(rows: &[Span<'a>], grammar: &Grammar) -> Option<(Span<'a>, bool)> {
    let (&first, &last) = (rows.first()?, rows.last()?);
    let is_word = |word: Span<'a>, others: &[Span<'a>]| {
        let mut letters: Vec<char> = word
            .text()
            .chars()
            .take(40)
            .filter(|c| c.is_alphabetic())
            .collect();
        letters.retain(|&letter| !others.iter().any(|row| row.text().contains(letter)));
        let is_mostly = 2 * letters.len() > word.text().chars().count();
        letters.sort_unstable();
        letters.dedup();
        let is_alone = || {
            !others
                .iter()
                .any(|row| row.text().contains(char::is_alphabetic))
        };
        (is_mostly && letters.len() >= 3).then(|| (word, is_alone()))
    };
    (grammar.is_open() && rows.len() > 1).then_some(())?;
    is_word(first, &rows[1..]).or_else(|| is_word(last, &rows[..rows.len() - 1]))
}

/// Boards whose size is known, each of so many rows or on one line.
fn of_fixed_size<'a>(
    cursor: &mut Cursor<'a>,
    mut block: Block<'a>,
    size @ (height, width): (usize, usize),
) -> Vec<Checked<'a>> {
    let grammar = cursor.grammar;
    let part = |rows: &[Span<'a>], size| {
        Block {
            rows: rows.to_vec(),
            size: Some(size),
            ..Block::default()
        }
        .into_grid(&grammar)
    };
    let is_board = |line: &Span<'_>| line.symbols().count() == height * width;
    let first = block.rows[0].line();
    loop {
        // Where a board should start, a line as short as `1.` or `Q7` is its title.
        let mut rows = 0_usize;
        block.rows.retain(|line| {
            let is_title = rows.is_multiple_of(height) && 2 * line.symbols().count() <= width;
            rows += usize::from(!is_title && !is_board(line));
            !is_title
        });
        if block.rows.first().is_some_and(is_board) {
            let board = |&line| Ok(part(&[line], (1, height * width))?.folded(height));
            return block.rows.iter().map(board).collect();
        }
        numbering::strip(&mut block.rows, Some(size), &grammar);
        if let Some((word, _)) =
            word_at_edge(&block.rows, &grammar).filter(|_| block.rows.len() % height == 1)
        {
            block.rows.retain(|row| row.line() != word.line());
        }
        let next = cursor.next_index(&[Kind::Blank, Kind::Comment, Kind::Ruled]);
        match next.filter(|&index| cursor.entries[index].is_row()) {
            Some(index) if block.rows.len() < height => cursor.at = index,
            _ => break,
        }
        block.rows.extend(take_rows(cursor));
    }
    let count = block.rows.len();
    if count == 0 && block.header.is_some() {
        return vec![Err(
            first.error("expected a grid here, for the settings above")
        )];
    }
    if !count.is_multiple_of(height) {
        let miscounted = block.rows[0].line().error(format!(
            "the grid that starts here has {count} rows, not {height}"
        ));
        return vec![Err(part(&block.rows, (count, width))
            .err()
            .unwrap_or(miscounted))];
    }
    block
        .rows
        .chunks(height)
        .map(|rows| part(rows, size))
        .collect()
}

/// Whether the lines are whole boards, and not rows.
fn are_whole_boards(block: &Block<'_>, grammar: &Grammar) -> Result<bool, ParseError> {
    let (first, lines) = (block.rows[0], block.rows.len());
    if grammar.one_line != OneLine::IfLikely || block.header.is_some() {
        return Ok(grammar.one_line == OneLine::Always);
    }
    let shapes = block.rows.iter().take(2).map(|&row| Shape::of(row));
    let shapes = shapes.filter(|shape| shape.words == 1 || shape.words == shape.symbols);
    let lengths = shapes.map(|shape| shape.symbols as usize);
    let cells = lengths.filter(|&cells| cells > 1 && is_square(cells)).max();
    let is_unbroken = first.words().nth(1).is_none();
    match cells {
        None if lines == 1 && Spelling::of(first, grammar).is_some() => Err(first.line().error("one line is a board only if it has a square number of cells; put a setting above a board of one row")),
        Some(_) if lines == 1 => Ok(true),
        Some(cells) if lines == cells && (cells < LIKELY_BOARD || !is_unbroken) => Ok(false),
        Some(cells) if is_unbroken && lines != cells && (cells >= LIKELY_BOARD || cells >= 16 && lines > TALLEST * cells) => Ok(true),
        Some(cells) if cells >= LIKELY_BOARD || is_unbroken && (cells >= POSSIBLE_BOARD || is_double_spaced(block)) => {
            let side = cells.isqrt();
            Err(first.line().error(format!("this may be one board of {lines} rows, or {lines} boards of {side} by {side}: name the format, or put a setting above a grid")))
        }
        _ => Ok(false),
    }
}

fn is_square(number: usize) -> bool {
    number.isqrt().pow(2) == number
}

fn one_line_boards<'a>(block: &Block<'a>, grammar: &Grammar) -> Vec<Checked<'a>> {
    let (first, lines) = (block.rows[0], block.rows.len());
    let width = first.symbols().count();
    let could_be_rows = grammar.one_line == OneLine::IfLikely
        && (2..=TALLEST * width).contains(&lines)
        && block.rows.iter().all(|row| row.symbols().count() == width);
    let board = |&line: &Span<'a>| {
        let mut grid = Block {
            rows: vec![line],
            ..Block::default()
        }
        .into_grid(grammar)?;
        let (cells, side) = (grid.columns(), grid.columns().isqrt());
        if !is_square(cells) {
            return Err(line.line().error(format!(
                "a board on one line must be square, and this one has {cells} cells"
            )));
        }
        grid.warnings.extend((could_be_rows && line.line() == first.line()).then(|| {
            first.line().warning(format!("these {lines} lines were taken as boards of {side} by {side}, and not as the rows of one board; name the format to be sure"))
        }));
        Ok(grid.folded(side))
    };
    block.rows.iter().map(board).collect()
}

/// The rule for `grids` that have nothing but blank lines between them, and so may be one board.
pub(super) fn doubt_the_gaps(grids: &mut Vec<Checked<'_>>, grammar: &Grammar) {
    let is_part = |grid: &Checked<'_>| grid.as_ref().is_ok_and(|grid| !grid.is_one_line());
    if grids.len() < 2 || grammar.fixed_size().is_some() || grammar.frame == Frame::Ragged {
        return;
    }
    let are_parts = |one: &Checked<'_>, other: &Checked<'_>| match (one, other) {
        (Ok(a), Ok(b)) if is_part(one) && is_part(other) => {
            a.columns() == b.columns() || a.is_verbatim() && b.is_verbatim()
        }
        _ => false,
    };
    let mut doubted = Vec::new();
    for parts in grids.chunk_by(are_parts) {
        let sizes: Vec<_> = parts
            .iter()
            .flatten()
            .map(|grid| (grid.rows(), grid.columns()))
            .collect();
        let Some(Ok(second)) = parts
            .get(1)
            .filter(|_| sizes.iter().any(|(rows, columns)| rows != columns))
        else {
            doubted.extend_from_slice(parts);
            continue;
        };
        let heights = || sizes.iter().map(|&(rows, _)| rows);
        let is_square = heights().sum::<usize>() == sizes[0].1;
        let is_uneven =
            heights().min() != heights().max() && (is_square || heights().min() == Some(1));
        if second.is_verbatim() {
            doubted.push(Err(
                spacing::blank_or_row(grammar).at_line(second.line().number() - 1)
            ));
        } else if grammar.frame == Frame::UsuallySquare && is_uneven {
            doubted.push(Err(second.line().error("the blank line above seems to cut a board in two: take it out, or put a title above each board")));
        } else {
            let doubt = second.line().warning("the blank line above may cut one board in two; it was taken to part two boards, as a title would");
            for mut grid in parts.iter().flatten().cloned() {
                grid.warnings.push(doubt.clone());
                doubted.push(Ok(grid));
            }
        }
    }
    *grids = doubted;
}
