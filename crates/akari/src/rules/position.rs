//! A game in progress.

use search_core::Play;

use super::{Cell, Puzzle, Tile};

/// What the player put in a white cell. This enum may be matched exhaustively.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Mark {
    /// Nothing.
    #[default]
    Blank,
    /// A bulb.
    Bulb,
    /// A note that no bulb goes here. The rules take no notice of it.
    Cross,
}

search_core::names!(Mark, "mark", { Blank => "blank", Bulb => "bulb", Cross => "cross" });

/// Puts a mark in a white cell, in place of what was there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Move {
    /// Where.
    pub cell: Cell,
    /// What.
    pub mark: Mark,
}

impl Move {
    /// Places a bulb.
    pub const fn bulb(cell: Cell) -> Self {
        let mark = Mark::Bulb;
        Self { cell, mark }
    }

    /// Crosses a cell out.
    pub const fn cross(cell: Cell) -> Self {
        let mark = Mark::Cross;
        Self { cell, mark }
    }

    /// Clears a cell.
    pub const fn erase(cell: Cell) -> Self {
        let mark = Mark::Blank;
        Self { cell, mark }
    }
}

/// Why a move or an answer is refused: a rule that is broken, or not yet met.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The cell is a wall, or off the board.
    #[error("{0} is not a white cell")]
    NotWhite(Cell),
    /// Two bulbs have no wall between them.
    #[error("the bulbs at {0} and {1} shine on each other")]
    BulbsSeeEachOther(Cell, Cell),
    /// A numbered wall touches too many bulbs, or too few.
    #[error("the {number} at {clue} touches {bulbs} bulb{}", if *bulbs == 1 { "" } else { "s" })]
    ClueNotMet {
        /// The wall.
        clue: Cell,
        /// Its number.
        number: u8,
        /// The bulbs that it touches.
        bulbs: u8,
    },
    /// No bulb lights a white cell.
    #[error("{0} is dark")]
    Dark(Cell),
}

/// A puzzle being played. As in the game, bulbs that break a rule may be placed.
///
/// ```
/// use akari::{Cell, Move, Position};
///
/// let mut position = Position::new(&"__1".parse()?);
/// position.apply(Move::bulb(Cell::new(0, 0)))?;
/// assert_eq!(position.violations()[0].to_string(), "the 1 at r1c3 touches 0 bulbs");
/// position.undo();
/// position.apply(Move::bulb(Cell::new(0, 1)))?;
/// assert!(position.is_solved());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(
        try_from = "super::stored::StoredPosition",
        into = "super::stored::StoredPosition"
    )
)]
pub struct Position {
    puzzle: Puzzle,
    marks: Vec<Mark>,
    moves: Vec<Move>,
    /// The mark that each move replaced.
    replaced: Vec<Mark>,
}

impl Play for Position {
    type Puzzle = Puzzle;
    type Move = Move;
    type Error = MoveError;

    fn start(puzzle: &Puzzle) -> Self {
        Self::new(puzzle)
    }

    fn apply(&mut self, step: Move) -> Result<(), MoveError> {
        self.apply(step)
    }

    fn undo(&mut self) -> Option<Move> {
        self.undo()
    }

    fn moves(&self) -> &[Move] {
        self.moves()
    }

    fn is_solved(&self) -> bool {
        self.is_solved()
    }
}

impl Position {
    /// The puzzle before any move.
    pub fn new(puzzle: &Puzzle) -> Self {
        Self {
            puzzle: puzzle.clone(),
            marks: vec![Mark::Blank; puzzle.tiles().len()],
            moves: Vec::new(),
            replaced: Vec::new(),
        }
    }

    /// The puzzle with these moves made.
    ///
    /// # Errors
    /// If a move is not in a white cell.
    pub fn with_moves(
        puzzle: &Puzzle,
        moves: impl IntoIterator<Item = Move>,
    ) -> Result<Self, MoveError> {
        Self::replay(puzzle, moves)
    }

    /// The puzzle being played.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The moves made so far.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The mark in `cell`. Walls, and cells off the board, are blank.
    pub fn mark_at(&self, cell: Cell) -> Mark {
        (self.puzzle.tile_at(cell)).map_or(Mark::Blank, |_| self.marks[self.puzzle.index(cell)])
    }

    /// The bulbs and crosses on the board, row by row.
    pub fn marks(&self) -> impl Iterator<Item = Move> + '_ {
        (self.puzzle.cells().zip(&self.marks))
            .filter(|&(_, &mark)| mark != Mark::Blank)
            .map(|(cell, &mark)| Move { cell, mark })
    }

    /// The bulbs, row by row.
    pub fn bulbs(&self) -> impl Iterator<Item = Cell> + '_ {
        (self.marks().filter(|m| m.mark == Mark::Bulb)).map(|m| m.cell)
    }

    /// Whether `cell` is white, and holds a bulb or has one shining on it.
    pub fn is_lit(&self, cell: Cell) -> bool {
        let is_bulb = |cell| self.mark_at(cell) == Mark::Bulb;
        self.puzzle.tile_at(cell) == Some(Tile::White)
            && (is_bulb(cell) || self.puzzle.rays(cell).into_iter().flatten().any(is_bulb))
    }

    /// Makes a move.
    ///
    /// # Errors
    /// If its cell is a wall, or off the board.
    pub fn apply(&mut self, step: Move) -> Result<(), MoveError> {
        if self.puzzle.tile_at(step.cell) != Some(Tile::White) {
            return Err(MoveError::NotWhite(step.cell));
        }
        let old = std::mem::replace(&mut self.marks[self.puzzle.index(step.cell)], step.mark);
        self.moves.push(step);
        self.replaced.push(old);
        Ok(())
    }

    /// Takes back the last move and returns it, if there is one.
    pub fn undo(&mut self) -> Option<Move> {
        let (step, old) = self.moves.pop().zip(self.replaced.pop())?;
        self.marks[self.puzzle.index(step.cell)] = old;
        Some(step)
    }

    /// Whether every rule is met.
    pub fn is_solved(&self) -> bool {
        self.violations().is_empty()
    }

    /// All that keeps the position from being solved: bulbs, then clues, then dark cells.
    pub fn violations(&self) -> Vec<MoveError> {
        let puzzle = &self.puzzle;
        let is_bulb = |&cell: &Cell| self.mark_at(cell) == Mark::Bulb;
        let mut found = Vec::new();
        let mut dark: Vec<bool> = puzzle.tiles().iter().map(|&t| t == Tile::White).collect();
        for bulb in self.bulbs() {
            dark[puzzle.index(bulb)] = false;
            for ray in puzzle.rays(bulb) {
                for cell in ray {
                    dark[puzzle.index(cell)] = false;
                    if is_bulb(&cell) {
                        found.extend(
                            (bulb < cell).then_some(MoveError::BulbsSeeEachOther(bulb, cell)),
                        );
                        break;
                    }
                }
            }
        }
        for (clue, number) in puzzle.clues() {
            let neighbors = puzzle
                .rays(clue)
                .into_iter()
                .filter_map(|mut ray| ray.next());
            let bulbs = neighbors.filter(is_bulb).count() as u8;
            if bulbs != number {
                found.push(MoveError::ClueNotMet {
                    clue,
                    number,
                    bulbs,
                });
            }
        }
        found
            .extend((puzzle.cells().filter(|&cell| dark[puzzle.index(cell)])).map(MoveError::Dark));
        found
    }
}
