use akari::{Budget, Cell, Hint, Mark, Move, MoveError, Position, Solver, Tile, draw};
use anyhow::{Context, Result, bail};

use crate::model::{Action, Game, GameView, Swatch, Target};

pub(super) struct Play {
    position: Position,
    /// The moves that were on the board before each turn; a hint may hold several.
    turns: Vec<usize>,
    hinted: Option<Hint>,
}

impl Play {
    pub(super) fn new(position: &Position) -> Self {
        Self {
            position: position.clone(),
            turns: Vec::new(),
            hinted: None,
        }
    }

    fn white_cells(&self) -> impl Iterator<Item = Cell> {
        let puzzle = self.position.puzzle();
        puzzle
            .cells()
            .filter(|&cell| puzzle.tile_at(cell) == Some(Tile::White))
    }

    fn toggle(&mut self, target: usize, tool: usize) -> Result<()> {
        let cell = self
            .white_cells()
            .nth(target)
            .context("there is no such cell")?;
        let mark = *[Mark::Bulb, Mark::Cross]
            .get(tool)
            .context("there is no such mark")?;
        let mark = if self.position.mark_at(cell) == mark {
            Mark::Blank
        } else {
            mark
        };
        self.take_turn(&[Move { cell, mark }])
    }

    fn take_turn(&mut self, moves: &[Move]) -> Result<()> {
        self.turns.push(self.position.moves().len());
        Ok(moves
            .iter()
            .try_for_each(|&step| self.position.apply(step))?)
    }

    fn undo(&mut self) {
        if let Some(before) = self.turns.pop() {
            while self.position.moves().len() > before {
                self.position.undo();
            }
        }
    }

    /// The broken rules that more bulbs cannot mend, each with its cells.
    fn conflicts(&self) -> impl Iterator<Item = (MoveError, Vec<Cell>)> {
        self.position
            .violations()
            .into_iter()
            .filter_map(|violation| {
                let cells = match violation {
                    MoveError::BulbsSeeEachOther(one, other) => vec![one, other],
                    MoveError::ClueNotMet {
                        clue,
                        number,
                        bulbs,
                    } if bulbs > number => vec![clue],
                    _ => return None,
                };
                Some((violation, cells))
            })
    }
}

impl Game for Play {
    fn targets(&self) -> Vec<Target> {
        (self
            .white_cells()
            .map(|cell| Target::new(cell, draw::cell_corners(cell))))
        .collect()
    }

    fn tools(&self) -> Vec<Swatch> {
        vec![super::bulb(), super::cross()]
    }

    fn tools_are_moves(&self) -> bool {
        false
    }

    fn act(&mut self, action: Action, budget: Budget) -> Result<Option<String>> {
        let hinted = self.hinted.take();
        match action {
            Action::Click { target, tool } => self.toggle(target, tool)?,
            Action::Undo => self.undo(),
            Action::Restart => *self = Self::new(&Position::new(self.position.puzzle())),
            Action::Follow => {
                let hint = hinted.context("there is no hint to follow")?;
                self.take_turn(hint.moves())?;
            }
            Action::Hint => {
                let hint = Solver::new().budget(budget).hint(&self.position)?;
                let hint = hint.context("the puzzle is solved")?;
                return Ok(Some(self.hinted.insert(hint).to_string()));
            }
            _ => bail!("Akari has no such move"),
        }
        Ok(self
            .conflicts()
            .next()
            .map(|(violation, _)| violation.to_string()))
    }

    fn view(&self) -> GameView {
        let picture = if self.hinted.is_some() {
            draw::position(&self.position, self.hinted.as_ref())
        } else {
            let cells: Vec<Cell> = self.conflicts().flat_map(|(_, cells)| cells).collect();
            draw::singled_out(&self.position, &cells)
        };
        GameView {
            planned: self.hinted.iter().len(),
            ..GameView::new(picture, self.position.is_solved(), self.turns.len())
        }
    }
}
