//! The next move from any position.

use std::collections::BTreeSet;
use std::fmt;

use search_core::Distances;

use crate::{Move, Position, Puzzle, Solver};

/// A move to make, and what is known of it. It prints as the reason for the move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Hint {
    /// The move.
    pub step: Move,
    /// The number of other patches that the move fuses with.
    pub fuses: usize,
    /// The length of the best solution found from here, if the move is its first.
    pub moves_left: Option<u32>,
    /// Whether it is proven that no solution from here is shorter.
    pub is_optimal: bool,
}

/// The default [`Solver`]'s [hint](Solver::hint).
///
/// ```
/// use kami::{Position, Puzzle};
///
/// let mut position = Position::new(&Puzzle::new([0, 1, 2, 1], [[0, 1], [1, 2], [2, 3]])?);
/// while let Some(hint) = kami::hint(&position) {
///     position.apply(hint.step)?;
/// }
/// assert_eq!(position.moves().len(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn hint(position: &Position) -> Option<Hint> {
    Solver::new().hint(position)
}

impl Solver {
    /// The next move, or `None` if the position is solved.
    ///
    /// Following hints always wins, however small the budget: a hint that is not proven optimal
    /// fuses patches, or else gives an island the color of region 0.
    pub fn hint(&self, position: &Position) -> Option<Hint> {
        let puzzle = position.current();
        let outcome = self.solve(puzzle);
        let plan = outcome.solution().map_or(&[][..], Vec::as_slice);
        let colors = puzzle.colors();
        let walk = &mut Distances::new(colors.len());
        let step = plan
            .first()
            .copied()
            .filter(|_| outcome.is_optimal())
            .or_else(|| {
                let into_neighbors = puzzle.edges().map(|[region, other]| Move {
                    region,
                    color: colors[other],
                });
                let mut moves = plan.iter().copied().chain(into_neighbors);
                let stray = colors.iter().position(|&color| color != colors[0]);
                (moves.find(|&step| {
                    colors[step.region] != step.color && fused_by(puzzle, step, walk) > 0
                }))
                .or(stray.map(|region| Move {
                    region,
                    color: colors[0],
                }))
            })?;
        Some(Hint {
            step,
            fuses: fused_by(puzzle, step, walk),
            moves_left: outcome.cost().filter(|_| plan.first() == Some(&step)),
            is_optimal: outcome.is_optimal(),
        })
    }
}

/// Takes time in proportion to the patches concerned, not to the board.
fn fused_by(puzzle: &Puzzle, step: Move, walk: &mut Distances) -> usize {
    let colors = puzzle.colors();
    let around = |region: usize| puzzle.neighbors(region).iter().copied();
    let alike = |region: usize| around(region).filter(move |&next| colors[next] == colors[region]);
    walk.measure([step.region], alike);
    let shore = walk.nearest_first().flat_map(|(region, _)| around(region));
    let mut shore: BTreeSet<usize> = shore.filter(|&next| colors[next] == step.color).collect();
    let mut count = 0;
    while let Some(first) = shore.pop_first() {
        count += 1;
        walk.measure([first], alike);
        for (region, _) in walk.nearest_first() {
            shore.remove(&region);
        }
    }
    count
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.fuses {
            0 => f.write_str("It fuses with nothing yet")?,
            1 => f.write_str("It fuses with 1 patch")?,
            count => write!(f, "It fuses with {count} patches")?,
        }
        match (self.moves_left, self.is_optimal) {
            (Some(1), _) => f.write_str(", and solves the puzzle."),
            (Some(moves), true) => write!(f, ", and starts a shortest solution, of {moves} moves."),
            (Some(moves), false) => {
                write!(f, ", and starts the best solution found, of {moves} moves.")
            }
            (None, _) => f.write_str("."),
        }
    }
}
