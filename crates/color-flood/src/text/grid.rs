//! A line for each row, under optional headings.

use std::collections::BTreeSet;
use std::fmt;

use puzzle_io::{CharGrid, Line, ParseError, Rgb};

use super::colors::{from_symbols, is_symbol, palette_with};
use super::unknown_format;
use crate::{Color, Puzzle, Start};

/// The side of the boards of Code Golf question 26232, which start in the center.
const CODE_GOLF_SIDE: usize = 19;

pub(super) fn is_heading(line: Line<'_>) -> bool {
    keyword(line).is_some() && words(line).nth(1).is_some()
}

/// Whether the line is neither one word nor all single characters, as a row is.
pub(super) fn is_prose(line: Line<'_>) -> bool {
    line.words().nth(1).is_some() && line.words().any(|word| word.chars().nth(1).is_some())
}

/// Whether the line has, among other words, a row of the shape and the colors of `row`.
pub(super) fn holds_row(line: Line<'_>, row: Line<'_>) -> bool {
    line.holds_row(row, |word| {
        word != "#" && (word.chars().count() == 1 || has_colors_of(word, row))
    })
}

/// Whether `text` could be cells of the board that has `row`, which may itself lack some colors.
pub(super) fn has_colors_of(text: &str, row: Line<'_>) -> bool {
    let colors: BTreeSet<char> = row.cells().map(|(_, color)| color).collect();
    let has_digits = colors.iter().any(char::is_ascii_digit);
    let is_known = |c: &char| colors.contains(c) || has_digits && c.is_ascii_digit();
    let cells = text.chars().filter(|&c| is_symbol(c));
    !text.contains(['-', '.']) && 2 * cells.clone().filter(is_known).count() >= cells.count()
}

/// A heading's words. Its name may have `:` or `=` after it.
fn words(line: Line<'_>) -> impl Iterator<Item = &str> {
    let mut words = line.words();
    let first = words
        .next()
        .into_iter()
        .flat_map(|word| word.splitn(2, [':', '=']));
    (first.chain(words)).filter(|word| !matches!(*word, "" | ":" | "="))
}

fn keyword(line: Line<'_>) -> Option<&'static str> {
    let text = line.text();
    let begins = |keyword: &&str| {
        text.get(..keyword.len())
            .is_some_and(|start| start.eq_ignore_ascii_case(keyword))
    };
    let keyword = ["start", "moves", "palette"].into_iter().find(begins)?;
    (words(line).next()?.len() == keyword.len()).then_some(keyword)
}

pub(super) fn read(block: &[Line<'_>]) -> Result<Puzzle, ParseError> {
    let (headings, rows) =
        block.split_at(block.iter().take_while(|&&line| is_heading(line)).count());
    let &first = rows
        .first()
        .ok_or_else(|| block[0].error("no rows follow this heading"))?;
    refuse_remarks(rows)?;
    // In a spreadsheet, the field at fault says more than "unknown format" would.
    if rows.len() > 1
        && !rows[rows.len() - 1].text().contains(' ')
        && !first.text().starts_with('{')
    {
        puzzle_io::check_fields(rows.iter().copied())?;
    }
    if let Some(&line) = rows.iter().find(|&&line| is_prose(line)) {
        return Err(unknown_format(line));
    }
    if !first.cells().all(|(_, symbol)| is_symbol(symbol)) && headings.is_empty() {
        return Err(unknown_format(first));
    }
    if headings.is_empty() {
        refuse_title(rows)?;
    }
    let grid = CharGrid::parse(
        rows.iter().copied(),
        |symbol| is_symbol(symbol).then_some(symbol),
        "a digit or a letter",
    )?;
    let mut puzzle = from_symbols(grid.cells(), grid.columns(), first)?;
    let is_code_golf = [grid.rows(), grid.columns()] == [CODE_GOLF_SIDE; 2]
        && grid.cells().iter().all(char::is_ascii_digit);
    if is_code_golf && headings.is_empty() {
        puzzle = puzzle
            .with_start(Start::Center)
            .map_err(|error| first.error(error))?;
    }
    if let Some(line) = headings.get(3) {
        return Err(line.error("a board has one `start`, `moves` and `palette` line at most"));
    }
    headings
        .iter()
        .try_fold(puzzle, |puzzle, &line| with_heading(puzzle, line))
}

/// Names the fault of a row that starts with `#`, or has a label or a remark on its line.
fn refuse_remarks(rows: &[Line<'_>]) -> Result<(), ParseError> {
    if let Some(line) = rows.iter().find(|line| line.is_comment()) {
        return Err(line.error("this may be a comment or a row: `#` is no color, so mend the row or reword the comment"));
    }
    let is_clean = |line: &&Line<'_>| !is_prose(**line) && line.cells().all(|(_, c)| is_symbol(c));
    if let Some(&line) = rows.iter().find(|line| !is_clean(line))
        && let Some(&row) = rows.iter().find(is_clean)
        && line.cells().count() > row.cells().count()
        && (row.words().count() == 1 || line.words().count() > row.words().count())
        && holds_row(line, row)
    {
        return Err(line.error("this seems to be a row with a label or a remark: leave only its cells, or put `#` before a title"));
    }
    Ok(())
}

/// A word as long as the rows may be a title or a footer, if the other rows have no letter.
fn refuse_title(rows: &[Line<'_>]) -> Result<(), ParseError> {
    let letters = |row: &Line<'_>| row.cells().filter(|(_, c)| c.is_alphabetic()).count();
    let [first, middle @ .., last] = rows else {
        return Ok(());
    };
    for (word, other) in [(first, last), (last, first)] {
        let is_wordy = letters(word) >= 3 && 2 * letters(word) > word.cells().count();
        if is_wordy && middle.iter().chain([other]).all(|row| letters(row) == 0) {
            return Err(word.error(
                "this may be a title or a row: put `#` before a title, or a `start` line above the board",
            ));
        }
    }
    Ok(())
}

fn with_heading(puzzle: Puzzle, line: Line<'_>) -> Result<Puzzle, ParseError> {
    let words: Vec<&str> = words(line).skip(1).collect();
    match keyword(line) {
        Some("start") => {
            let start: Start = words
                .join(",")
                .parse()
                .map_err(|error: ParseError| line.error(error.message()))?;
            puzzle.with_start(start).map_err(|error| line.error(error))
        }
        Some("moves") => match words.join(" ").parse::<u32>() {
            Ok(limit) => Ok(puzzle.with_move_limit(limit)),
            Err(_) => Err(line.error("expected the moves allowed, as in `moves 22`")),
        },
        _ => {
            let (colors, mut entries) = (puzzle.distinct_colors(), Vec::<(Color, Rgb)>::new());
            for word in words {
                let entry = word
                    .split_once('=')
                    .and_then(|(symbol, rgb)| symbol.parse::<char>().ok().zip(rgb.parse().ok()));
                let (symbol, rgb) = entry
                    .ok_or_else(|| line.error(format!("`{word}` is not of the form 1=#rrggbb")))?;
                let color = (colors.iter().copied())
                    .find(|&color| puzzle.symbol(color).eq_ignore_ascii_case(&symbol));
                entries.extend(color.map(|color| (color, rgb)));
            }
            // A palette of other colors leaves those that the board's own letters name.
            if entries.is_empty() {
                return Ok(puzzle);
            }
            Ok(puzzle.with_palette(palette_with(&entries)))
        }
    }
}

pub(super) fn write(f: &mut fmt::Formatter<'_>, puzzle: &Puzzle) -> fmt::Result {
    writeln!(f, "start {} {}", puzzle.start().row, puzzle.start().column)?;
    if let Some(limit) = puzzle.move_limit() {
        writeln!(f, "moves {limit}")?;
    }
    if !puzzle.palette().is_empty() {
        f.write_str("palette")?;
        for color in puzzle.distinct_colors() {
            write!(f, " {}={}", puzzle.symbol(color), puzzle.rgb(color))?;
        }
        writeln!(f)?;
    }
    puzzle
        .colors()
        .chunks(puzzle.columns())
        .try_for_each(|row| writeln!(f, "{}", puzzle.spell(row)))
}
