//! The formats that have a whole board on a line.

use puzzle_io::{Line, ParseError};

use super::colors::from_symbols;
use crate::{Puzzle, PuzzleError};

pub(super) fn compact(line: Line<'_>) -> Result<Puzzle, ParseError> {
    if let Some((column, symbol)) = line.cells().find(|(_, symbol)| !symbol.is_alphanumeric()) {
        return Err(line.error_at(
            column,
            format!(
                "`{}` is not a cell; expected a digit or a letter",
                symbol.escape_debug()
            ),
        ));
    }
    if line.text().len() > Puzzle::MAX_CELLS && line.cells().nth(Puzzle::MAX_CELLS).is_some() {
        return Err(line.error(PuzzleError::TooLarge));
    }
    puzzle_io::check_fields([line])?;
    let symbols: Vec<char> = line.cells().map(|(_, symbol)| symbol).collect();
    let side = symbols.len().isqrt();
    if side * side != symbols.len() {
        return Err(line.error(format!(
            "a board on one line must be square, and this one has {} cells",
            symbols.len()
        )));
    }
    from_symbols(&symbols, side, line)
}

pub(super) fn is_tatham(line: Line<'_>) -> bool {
    (game_id(line).split_once([':', '#'])).is_some_and(|(parameters, _)| size(parameters).is_some())
}

/// The line, less the address of the game's web page.
fn game_id(line: Line<'_>) -> &str {
    let text = line.text();
    let in_link = text.starts_with("http").then(|| text.split_once(".html#"));
    in_link.flatten().map_or(text, |(_, id)| id)
}

/// The width and height in parameters such as `12x10c6m5`. A lone number is a square.
fn size(parameters: &str) -> Option<(usize, usize)> {
    let (size, options) = parameters.split_at(
        parameters
            .find(['c', 'm', 'C', 'M'])
            .unwrap_or(parameters.len()),
    );
    let (width, height) = size.split_once(['x', 'X']).unwrap_or((size, size));
    let are_known = options
        .chars()
        .all(|c| c.is_ascii_digit() || matches!(c, 'c' | 'm' | 'C' | 'M'));
    Some((width.parse().ok()?, height.parse().ok()?)).filter(|_| are_known)
}

pub(super) fn tatham(line: Line<'_>) -> Result<Puzzle, ParseError> {
    let Some((parameters, description)) = game_id(line).split_once(':') else {
        return Err(line.error(if is_tatham(line) {
            "this is a random seed, which holds no board: copy the game ID from Game, Specific"
        } else {
            "expected a game ID such as 3x2:012120,4"
        }));
    };
    let (width, height) = size(parameters)
        .ok_or_else(|| line.error(format!("`{parameters}` is not a size such as 12x12")))?;
    if width.saturating_mul(height) > Puzzle::MAX_CELLS {
        return Err(line.error(PuzzleError::TooLarge));
    }
    let (cells, limit) = description
        .split_once([',', ';', '\t'])
        .unwrap_or((description, ""));
    let symbols: Vec<char> = cells
        .trim_matches([' ', '"'])
        .chars()
        .take(Puzzle::MAX_CELLS + 1)
        .collect();
    if let Some(symbol) = symbols
        .iter()
        .find(|symbol| !symbol.is_ascii_alphanumeric())
    {
        return Err(line.error(format!(
            "`{}` is not a cell; expected a digit",
            symbol.escape_debug()
        )));
    }
    if symbols.is_empty() || width.checked_mul(height) != Some(symbols.len()) {
        return Err(line.error(format!(
            "the game ID has {} cells, which is not {width} by {height}",
            symbols.len()
        )));
    }
    let limit = Some(limit.trim_matches([' ', '"']))
        .filter(|limit| !limit.is_empty())
        .map(|limit| {
            limit
                .parse::<u32>()
                .map_err(|_| line.error(format!("`{limit}` is not a move limit")))
        });
    Ok(from_symbols(&symbols, width, line)?.with_move_limit(limit.transpose()?))
}
