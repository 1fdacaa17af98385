//! Game IDs and save files of Simon Tatham's Flood.

use puzzle_io::ParseError;
use puzzle_io::reader::tatham::{GameId, Save};
use puzzle_io::reader::{Parsed, Read};

use super::colors::from_symbols;
use crate::{Position, Puzzle, PuzzleError};

pub(super) fn read_id(id: GameId<'_>) -> Result<Puzzle, ParseError> {
    let GameId {
        width,
        height,
        board,
        ..
    } = id;
    if width.saturating_mul(height) > Puzzle::MAX_CELLS {
        return Err(id.parameters.error(PuzzleError::TooLarge));
    }
    if let Some((symbol, at)) = board.chars().find(|(c, _)| !c.is_ascii_alphanumeric()) {
        return Err(at.error(format_args!(
            "`{}` is not a cell; expected a digit",
            symbol.escape_debug()
        )));
    }
    let found = board.text().len();
    if found == 0 || found != width * height {
        return Err(board.error(format_args!(
            "the game ID has {found} cells, which is not {width} by {height}"
        )));
    }
    let limit = id
        .extra
        .map(|limit| limit.number::<u32>("a move limit"))
        .transpose()?;
    let symbols: Vec<char> = board.text().chars().collect();
    Ok(from_symbols(&symbols, width, board.line())?.with_move_limit(limit))
}

/// The board as the player left it, with the moves that remain.
pub(super) fn read_save(save: &Save<'_>) -> Read<Puzzle> {
    let start = read_id(save.id)?;
    let mut position = Position::new(&start.clone().with_move_limit(None));
    // `M3` floods with color 3. The other kind of move only shows a solution.
    let moves = save
        .moves
        .iter()
        .filter_map(|step| Some(step.part(step.text().strip_prefix('M')?)));
    for color in moves {
        position
            .apply(color.number("a color")?)
            .map_err(|error| color.error(error))?;
    }
    let made = position.moves().len() as u32;
    let left = start.move_limit().map(|limit| limit.saturating_sub(made));
    let doubt = format!("the game is under way, so this is the board after move {made}");
    let puzzle = position.current().clone().with_move_limit(left);
    Ok(Parsed::from(puzzle).warned((made > 0).then(|| save.id.board.line().warning(doubt))))
}
