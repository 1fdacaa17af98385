use anyhow::{Context, Result, bail};
use color_flood::{Budget, Color, Position, Puzzle, Solver, draw};

use crate::model::{Action, Game, GameView, Swatch, Target};

pub(super) struct Play {
    start: Puzzle,
    position: Position,
    hinted: Option<Color>,
}

impl Play {
    pub(super) fn new(puzzle: &Puzzle) -> Self {
        Self {
            start: puzzle.clone(),
            position: Position::new(puzzle),
            hinted: None,
        }
    }

    fn paint(&mut self, color: Option<Color>) -> Result<()> {
        self.position
            .apply(color.context("there is no such color")?)?;
        Ok(())
    }
}

impl Game for Play {
    fn targets(&self) -> Vec<Target> {
        self.start
            .cells()
            .map(|cell| Target::new(cell, draw::cell_corners(cell)))
            .collect()
    }

    fn tools(&self) -> Vec<Swatch> {
        let colors = self.start.distinct_colors().into_iter();
        colors
            .map(|color| super::swatch(&self.start, color))
            .collect()
    }

    fn tools_are_moves(&self) -> bool {
        true
    }

    fn act(&mut self, action: Action, budget: Budget) -> Result<Option<String>> {
        let hinted = self.hinted.take();
        match action {
            Action::Click { target, .. } => {
                self.paint(self.position.current().colors().get(target).copied())?;
            }
            Action::Press { tool } => {
                self.paint(self.start.distinct_colors().get(tool).copied())?;
            }
            Action::Undo => drop(self.position.undo()),
            Action::Restart => self.position = Position::new(&self.start),
            Action::Follow => self.paint(Some(hinted.context("there is no hint to follow")?))?,
            Action::Hint => {
                let hint = Solver::new().budget(budget).hint(&self.position);
                let hint = hint.context("the puzzle is solved")?;
                self.hinted = Some(hint.step);
                let color = super::color_name(&self.start, hint.step);
                return Ok(Some(format!("Play {color}. {hint}")));
            }
            _ => bail!("Color Flood has no such move"),
        }
        Ok(None)
    }

    fn view(&self) -> GameView {
        let picture = draw::position(&self.position, self.hinted);
        GameView {
            move_limit: self.start.move_limit(),
            planned: self.hinted.iter().len(),
            ..GameView::new(
                picture,
                self.position.is_solved(),
                self.position.moves().len(),
            )
        }
    }
}
