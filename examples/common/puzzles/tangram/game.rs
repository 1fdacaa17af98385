//! The game in the playground: pieces on a table, which are dragged from a tray onto the figure.

use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use puzzle_io::{Rgb, Style, Svg};
use serde_json::{Value, json};
use tangram::{Budget, Hint, Placement, Point, Pose, Position, Puzzle, Snapper, Solver, draw};

use super::Tangram;
use crate::adapter::Adapter;
use crate::page::{Action, Controls, Game, GameView, Piece, WON};

/// The width of the picture.
const WIDTH: f64 = 600.0;
/// For the solution that the pieces snap by.
const PREPARING: Duration = Duration::from_secs(1);

/// Where a turn left a piece, and whether that counts as on the figure.
type Lying = (Placement, bool);

pub(super) struct Table {
    puzzle: Puzzle,
    snapper: Snapper,
    /// Each piece's place at the start, below the figure.
    tray: Vec<Pose>,
    /// The table's corners, in the figure's coordinates.
    low: Point,
    high: Point,
    turns: Vec<Lying>,
    hinted: Option<Lying>,
}

impl Table {
    pub(super) fn new(puzzle: &Puzzle) -> Self {
        let snapper = Snapper::new(puzzle, Budget::default().time(PREPARING));
        let ((low, high), gap) = (puzzle.silhouette().bounds(), 0.3 * snapper.unit());
        let bodies = puzzle
            .pieces()
            .iter()
            .map(|piece| piece.shape().at(snapper.upright()));
        let boxes: Vec<_> = bodies
            .map(|body| Point::bounds(body.corners().iter().copied()).unwrap_or_default())
            .collect();
        // The tray is filled row by row, and is wide enough for the table to be about square.
        let area: f64 = boxes
            .iter()
            .map(|&(from, to)| (to.x - from.x + gap) * (to.y - from.y + gap))
            .sum();
        let widest = boxes
            .iter()
            .map(|(from, to)| to.x - from.x)
            .fold(high.x - low.x, f64::max);
        let width = widest.max(1.7 * area.sqrt());
        let left = (low.x + high.x - width) / 2.0;
        let (mut at, mut bottom, mut tray) =
            (Point::new(left, high.y + 2.0 * gap), high.y, Vec::new());
        for (from, to) in boxes {
            if at.x + to.x - from.x > left + width {
                at = Point::new(left, bottom + gap);
            }
            tray.push(snapper.upright().moved(at - from));
            bottom = bottom.max(at.y + to.y - from.y);
            at.x += to.x - from.x + gap;
        }
        Self {
            puzzle: puzzle.clone(),
            snapper,
            tray,
            low: Point::new(left - gap, low.y - gap),
            high: Point::new(left + width + gap, bottom + gap),
            turns: Vec::new(),
            hinted: None,
        }
    }

    fn zoom(&self) -> f64 {
        WIDTH / (self.high.x - self.low.x)
    }

    fn in_picture(&self, ring: &[Point]) -> Vec<[f64; 2]> {
        ring.iter()
            .map(|&point| ((point - self.low) * self.zoom()).into())
            .collect()
    }

    fn corners(&self, placement: &Placement) -> Vec<[f64; 2]> {
        (self.puzzle.body(placement)).map_or_else(Vec::new, |body| self.in_picture(body.corners()))
    }

    fn in_tray(&self, piece: usize) -> Lying {
        let pose = self.tray[piece];
        (Placement { piece, pose }, false)
    }

    fn lying(&self, piece: usize) -> Lying {
        let last = self
            .turns
            .iter()
            .rfind(|(placement, _)| placement.piece == piece);
        last.copied().unwrap_or_else(|| self.in_tray(piece))
    }

    /// The pieces on the figure, but for the `lifted` one, in the order in which they were put there.
    fn position(&self, lifted: Option<usize>) -> Position {
        let mut position = Position::new(&self.puzzle);
        for &(placement, is_placed) in &self.turns {
            if is_placed
                && Some(placement.piece) != lifted
                && self.lying(placement.piece) == (placement, true)
            {
                // A piece that was put in the same place twice is refused the second time.
                position.apply(placement).ok();
            }
        }
        position
    }

    fn handle(
        &mut self,
        piece: usize,
        by: [f64; 2],
        turns: i8,
        flips: bool,
    ) -> Result<Option<String>> {
        ensure!(piece < self.tray.len(), "there is no such piece");
        ensure!(
            !flips || self.puzzle.allows_flips(),
            "in this puzzle, pieces are not flipped"
        );
        ensure!(
            turns == 0 || self.puzzle.allows_turns(),
            "in this puzzle, pieces are not turned"
        );
        let mut pose = self
            .lying(piece)
            .0
            .pose
            .turned(f64::from(turns) * self.snapper.turn());
        if flips {
            (pose.flipped, pose.angle) = (
                !pose.flipped,
                2.0 * self.snapper.upright().angle - pose.angle,
            );
        }
        pose = pose.moved(Point::from(by) * self.zoom().recip());
        let dropped = self.on_the_table(Placement { piece, pose });
        let snapped = self.snapper.snap(&self.position(Some(piece)), dropped);
        self.turns
            .push((snapped.unwrap_or(dropped), snapped.is_some()));
        let is_astray = snapped.is_none() && self.puzzle.silhouette().contains(pose.position);
        Ok(is_astray.then(|| {
            "It does not fit there: it lies on another piece, or over the edge.".to_owned()
        }))
    }

    /// Moves a piece back by as much as it hangs over the table's edge.
    fn on_the_table(&self, Placement { piece, pose }: Placement) -> Placement {
        let body = self.puzzle.pieces()[piece].shape().at(pose);
        let (from, to) = Point::bounds(body.corners().iter().copied()).unwrap_or_default();
        let (least, most) = (self.low - from, self.high - to);
        let back = Point::new(
            least.x.max(0.0) + most.x.min(0.0),
            least.y.max(0.0) + most.y.min(0.0),
        );
        let pose = pose.moved(back);
        Placement { piece, pose }
    }

    fn hint(&mut self, budget: Budget) -> Result<String> {
        let hint = Solver::new().budget(budget).hint(&self.position(None))?;
        let (lying, words) = match hint {
            Some(Hint::Place(placement)) => (
                (placement, true),
                Tangram::step(&self.puzzle, &placement).text + ", where the outline shows.",
            ),
            Some(Hint::TakeBack(placement)) => {
                let name = self.puzzle.name_of(&placement).replace('-', " ");
                (
                    self.in_tray(placement.piece),
                    format!("Take back {name}: the rest do not fit around these pieces."),
                )
            }
            _ => bail!(WON),
        };
        self.hinted = Some(lying);
        Ok(words)
    }

    fn picture(&self) -> Svg {
        let mut svg = Svg::new(WIDTH, (self.high.y - self.low.y) * self.zoom());
        let ground = Style::fill(Rgb::hex(0xC4_C4C4));
        if let Some(grid) = self.puzzle.grid() {
            let square = |&(x, y): &(usize, usize)| {
                let corners = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)];
                self.in_picture(
                    &corners.map(|(x, y)| grid.frame().apply(Point::new(x as f64, y as f64))),
                )
            };
            svg.polygons(
                grid.board().cells().iter().map(square),
                ground.outlined(Rgb::WHITE, 1.0),
            );
        } else {
            let outline = self.puzzle.silhouette().outline();
            svg.polygons(
                outline.rings().iter().map(|ring| self.in_picture(ring)),
                ground,
            );
        }
        if let Some((placement, _)) = &self.hinted {
            let pale = Style::fill(draw::rgb(placement.piece)).outlined(Rgb::BLACK, 3.0);
            svg.polygons([self.corners(placement)], pale.opacity(0.5));
        }
        svg
    }
}

impl Game for Table {
    fn controls(&self) -> Controls {
        Controls {
            targets: Vec::new(),
            tools: Vec::new(),
            tools_are_moves: false,
        }
    }

    fn act(&mut self, action: Action, budget: Budget) -> Result<Option<String>> {
        let hinted = self.hinted.take().context("there is no hint to follow");
        let mut message = None;
        match action {
            Action::Undo => drop(self.turns.pop()),
            Action::Restart => self.turns.clear(),
            _ if self.position(None).is_solved() => bail!(WON),
            Action::Handle {
                target,
                by,
                turns,
                flips,
            } => message = self.handle(target, by, turns, flips)?,
            Action::Hint => return self.hint(budget).map(Some),
            Action::Follow => self.turns.push(hinted?),
            _ => bail!("this game has no such move"),
        }
        let position = self.position(None);
        let overlap = || {
            format!(
                "The pieces overlap the figure by {:.1}%.",
                100.0 * position.fit().iou
            )
        };
        Ok(message.or_else(|| (position.moves().len() == self.tray.len()).then(overlap)))
    }

    fn resume(&mut self, saved: Value) -> Result<()> {
        let turns: Vec<(usize, [f64; 4], bool, bool)> = serde_json::from_value(saved)?;
        for (piece, [x, y, angle, scale], flipped, is_placed) in turns {
            ensure!(piece < self.tray.len(), "there is no such piece");
            let pose = Pose {
                position: Point::new(x, y),
                angle,
                scale,
                flipped,
            };
            self.turns.push((Placement { piece, pose }, is_placed));
        }
        Ok(())
    }

    fn view(&self) -> GameView {
        let piece = |piece| {
            let (placement, is_placed) = self.lying(piece);
            let share = if self.puzzle.grid().is_some() {
                1.0
            } else {
                0.5
            };
            Piece {
                swatch: Tangram::step(&self.puzzle, &placement).swatch,
                corners: self.corners(&placement),
                is_placed,
                stride: share * self.snapper.unit() * self.zoom(),
            }
        };
        let save = |&(Placement { piece, pose }, is_placed): &Lying| {
            json!([
                piece,
                [pose.position.x, pose.position.y, pose.angle, pose.scale],
                pose.flipped,
                is_placed
            ])
        };
        let (is_won, saved) = (
            self.position(None).is_solved(),
            self.turns.iter().map(save).collect(),
        );
        GameView {
            planned: self.hinted.iter().len(),
            pieces: (0..self.tray.len()).map(piece).collect(),
            ..GameView::new(self.picture(), is_won, self.turns.len(), saved)
        }
    }
}
