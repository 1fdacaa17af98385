use anyhow::Result;
use tangram::draw::{self, Svg};
use tangram::generate::Difficulty;
use tangram::{Arrangement, Mode, Puzzle, Solve, Solver, State, picture};

use super::Tangram;
use super::game::Table;
use crate::adapter::{Input, Reading};
use crate::page::{About, Choice, Field, Game, Settings, Tab};

#[rustfmt::skip]
const ALGORITHMS: &[(&str, &str, &str)] = &[
    ("corners", "Corners", "Fills the corner with the fewest choices first."),
    ("exact-cover", "Exact cover", "Covers the cell with the fewest choices first."),
    ("annealing", "Annealing", "Shakes the pieces, less and less. It uses all the time that it is given."),
    ("dfs", "Depth-first", "Takes the pieces in a fixed order, and tries each at every corner."),
    ("beam", "Beam", "Adds one piece at a time, and keeps the layouts that overlap the figure best."),
];

impl Tab for Tangram {
    fn about() -> About {
        let modes = [
            Choice::new(Mode::Classic, "classic: the seven pieces, exactly", ""),
            Choice::new(Mode::Thirteen, "thirteen: tile a grid of cells", ""),
            Choice::new(Mode::Any, "any shape: the closest likeness", ""),
        ];
        let difficulty =
            Field::one_of("difficulty", "Difficulty", Choice::named(Difficulty::NAMES));
        About {
            id: "tangram",
            name: "Tangram",
            rules: "Lay the pieces side by side, so that they make the figure.",
            accepts: "A picture, screenshot or photo of figures, a text grid, or an outline",
            takes_any_picture: true,
            score: "Overlap (IoU)",
            high_scores_win: true,
            controls: Some(
                "Drag a piece onto the figure, and it snaps into place. The buttons turn and flip the piece that you touched last; so do Q, E and M, and the arrow keys move it.",
            ),
            read_fields: vec![
                Field::optional("mode", "Mode", "as the file has it", modes),
                Field::number("area", "Area (pieces' units)"),
            ],
            generate_fields: vec![difficulty.preset(Difficulty::Medium)],
            ..About::default()
        }
    }

    fn algorithms(puzzle: &Puzzle) -> Vec<Choice> {
        let described = |name| ALGORITHMS.iter().find(|(own, ..)| *own == name).copied();
        let suited: Vec<_> = Solver::algorithms_for(puzzle)
            .into_iter()
            .filter_map(described)
            .collect();
        Choice::algorithms(&suited)
    }

    fn score(answer: &Arrangement) -> f64 {
        answer.fit().iou
    }

    fn play(input: &Input<Self>, _: &Settings) -> Result<Box<dyn Game>> {
        Ok(Box::new(Table::new(&input.puzzle)))
    }

    fn draw_state(puzzle: &Puzzle, state: &State) -> Svg {
        draw::state(puzzle, state)
    }
}

impl Reading for picture::Reading {
    fn bounds(&self) -> vision::Rect {
        self.bounds()
    }

    fn draw(&self) -> Svg {
        self.overlay()
    }
}
