//! Whether a puzzle can be won, in linear time.

use super::Arena;
use crate::{Cell, Color, Puzzle};

/// Why a puzzle cannot be won. It prints as a sentence for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Obstacle {
    /// A wrong tile is cut off from the cursor.
    #[error("the tile at {0:#} is wrong, and the cursor cannot walk to it")]
    OutOfReach(Cell),
    /// No step changes a board of one color.
    #[error("every tile that the cursor can reach is {0}, so no step changes anything")]
    StartOfOneColor(Color),
    /// A step that changes a tile leaves it unlike the tile just left.
    #[error("the goal is all {0}, but a step that changes a tile always leaves two colors")]
    GoalOfOneColor(Color),
    /// Number the colors 0, 1 and 2. A step from `a` onto `b` writes `-(a + b)` modulo 3, so it does
    /// not change the sum of all the tiles plus the tile under the cursor. That sum fixes the color
    /// on which the cursor must end.
    #[error("every solution would have to end on a {0} tile, and the goal has none within reach")]
    EndColorMissing(Color),
}

/// Why `puzzle` cannot be won, or `None` if it can.
///
/// ```
/// use amado::{Color, Obstacle};
///
/// let puzzle = "cursor 0 0 \n start \n ry \n goal \n bb".parse()?;
/// assert_eq!(amado::obstacle(&puzzle), Some(Obstacle::GoalOfOneColor(Color::Blue)));
/// # Ok::<(), amado::ParseError>(())
/// ```
pub fn obstacle(puzzle: &Puzzle) -> Option<Obstacle> {
    solvable_arena(puzzle).err()
}

pub(super) fn solvable_arena(puzzle: &Puzzle) -> Result<Arena, Obstacle> {
    let arena = Arena::new(puzzle);
    let is_stranded = |cell: &Cell| {
        puzzle.color_at(*cell) != puzzle.goal_at(*cell) && arena.cells.binary_search(cell).is_err()
    };
    if arena.wrong_tiles() as usize != puzzle.wrong_tiles()
        && let Some(cell) = puzzle.cells().find(is_stranded)
    {
        return Err(Obstacle::OutOfReach(cell));
    }
    within(&arena).map_or(Ok(arena), Err)
}

pub(super) fn within(arena: &Arena) -> Option<Obstacle> {
    let color = |number: u8| Color::ALL[usize::from(number)];
    let only_color = |colors: &[u8]| {
        colors
            .iter()
            .all(|&other| other == colors[0])
            .then(|| color(colors[0]))
    };
    if arena.colors == arena.goal {
        return None;
    }
    let end = arena.end_color();
    (only_color(&arena.colors).map(Obstacle::StartOfOneColor))
        .or(only_color(&arena.goal).map(Obstacle::GoalOfOneColor))
        .or((!arena.goal.contains(&end)).then(|| Obstacle::EndColorMissing(color(end))))
}
