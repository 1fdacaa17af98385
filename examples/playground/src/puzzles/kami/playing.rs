use anyhow::{Context, Result, bail};
use kami::{Budget, Cell, Move, Position, Puzzle, Solver, draw};

use crate::model::{Action, Game, GameView, Swatch, Target};

/// Half the side of the square in which a click picks a network's region.
const REACH: f64 = 14.0;

pub(super) struct Play {
    start: Puzzle,
    position: Position,
    hinted: Option<Move>,
}

impl Play {
    pub(super) fn new(puzzle: &Puzzle) -> Self {
        Self {
            start: puzzle.clone(),
            position: Position::new(puzzle),
            hinted: None,
        }
    }

    /// Each cell that is not blank, with its region. A network has none.
    fn cells(&self) -> impl Iterator<Item = (Cell, usize)> {
        Cell::all().filter_map(|cell| Some((cell, self.start.region_at(cell)?)))
    }

    fn click(&mut self, target: usize, tool: usize) -> Result<()> {
        let region = self
            .cells()
            .nth(target)
            .map_or(target, |(_, region)| region);
        let color = *self
            .start
            .distinct_colors()
            .get(tool)
            .context("there is no such color")?;
        Ok(self.position.apply(Move { region, color })?)
    }
}

impl Game for Play {
    fn targets(&self) -> Vec<Target> {
        if self.start.grid().is_some() {
            let target = |(cell, _)| Target::new(cell, draw::cell_corners(cell));
            return self.cells().map(target).collect();
        }
        let around = |(region, [x, y]): (usize, [f64; 2])| {
            let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];
            let corners = corners.map(|[dx, dy]| [x + dx * REACH, y + dy * REACH]);
            Target::new(format_args!("region {region}"), corners)
        };
        (draw::region_points(&self.start)
            .into_iter()
            .enumerate()
            .map(around))
        .collect()
    }

    fn tools(&self) -> Vec<Swatch> {
        let colors = self.start.distinct_colors().into_iter();
        colors
            .map(|color| super::swatch(&self.start, color))
            .collect()
    }

    fn tools_are_moves(&self) -> bool {
        false
    }

    fn act(&mut self, action: Action, budget: Budget) -> Result<Option<String>> {
        let hinted = self.hinted.take();
        match action {
            Action::Click { target, tool } => self.click(target, tool)?,
            Action::Undo => drop(self.position.undo()),
            Action::Restart => self.position = Position::new(&self.start),
            Action::Follow => self
                .position
                .apply(hinted.context("there is no hint to follow")?)?,
            Action::Hint => {
                let hint = Solver::new().budget(budget).hint(&self.position);
                let hint = hint.context("the puzzle is solved")?;
                self.hinted = Some(hint.step);
                let color = draw::color_name(&self.start, hint.step.color);
                return Ok(Some(format!("Paint the marked patch {color}. {hint}")));
            }
            _ => bail!("KAMI 2 has no such move"),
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
