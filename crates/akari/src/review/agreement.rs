//! The cells on which all solutions agree.

use search_core::Stop;

use crate::solve::Search;
use crate::{Cell, Move, Puzzle, Solver, Tile};

/// What all of a puzzle's solutions have in common. See [`Solver::agreement`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Agreement {
    /// Row by row, a bulb where every solution has one, and a cross in each white cell where none has.
    pub settled: Vec<Move>,
    /// The other white cells, which hold a bulb in some solutions only. None, if the solution is unique.
    pub open: Vec<Cell>,
}

impl Solver {
    /// Tells the part of a puzzle that its clues settle from the part that they leave open, which is
    /// where a setter must add one. `None` if there is no solution.
    ///
    /// ```
    /// use akari::{Cell, Move, Solver};
    ///
    /// let agreement = Solver::new().agreement(&"_W__".parse()?)?.unwrap();
    /// assert_eq!(agreement.settled, [Move::bulb(Cell::new(0, 0))]);
    /// assert_eq!(agreement.open, [Cell::new(0, 2), Cell::new(0, 3)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn agreement(&self, puzzle: &Puzzle) -> Result<Option<Agreement>, Stop> {
        let meter = &mut self.meter();
        let mut search = Search::new(puzzle, &[], meter)?;
        let Some(first) = search.next(meter)? else {
            return Ok(None);
        };
        let mark = |bulbs: &[Cell], cell| match bulbs.binary_search(&cell) {
            Ok(_) => Move::bulb(cell),
            Err(_) => Move::cross(cell),
        };
        let white = puzzle
            .cells()
            .filter(|&cell| puzzle.tile_at(cell) == Some(Tile::White));
        let mut settled: Vec<Move> = white.map(|cell| mark(&first, cell)).collect();
        let mut open = Vec::new();
        // Each further solution must depart from the marks that are left, and opens those that it lacks.
        loop {
            search.depart_from(&settled);
            let Some(bulbs) = search.next(meter)? else {
                open.sort_unstable();
                return Ok(Some(Agreement { settled, open }));
            };
            let lacking = settled.extract_if(.., |known| mark(&bulbs, known.cell) != *known);
            open.extend(lacking.map(|known| known.cell));
        }
    }
}
