//! What a setter wants to know of a puzzle, for the command line and the page.

use akari::draw::{self, Svg};
use akari::text::{self, Format};
use akari::{Agreement, Cell, Move, Position, Puzzle, Review, Solver, Stop};

use crate::words::count;

/// A puzzle's review, and what is open in it.
pub struct Study {
    /// No solution, one or several.
    pub review: Review,
    /// What the solutions agree on, if there are several and the budget allowed finding out.
    pub agreement: Option<Agreement>,
    /// Two solutions, if there are several.
    pub solutions: Vec<Position>,
}

impl Study {
    /// Studies `puzzle`. Each of its three questions gets the solver's whole budget.
    pub fn new(puzzle: &Puzzle, solver: &Solver) -> Result<Self, Stop> {
        let review = solver.review(puzzle)?;
        let is_open = matches!(review, Review::Several { .. });
        let lit =
            |bulbs: Vec<Cell>| Position::with_moves(puzzle, bulbs.into_iter().map(Move::bulb)).ok();
        let solutions = is_open.then(|| {
            solver
                .solutions(puzzle)
                .take(2)
                .flatten()
                .filter_map(lit)
                .collect()
        });
        Ok(Self {
            review,
            agreement: is_open.then(|| solver.agreement(puzzle).ok()?).flatten(),
            solutions: solutions.unwrap_or_default(),
        })
    }

    /// The finding, in a sentence or two.
    pub fn words(&self) -> (String, String) {
        let names = |cells: &[Cell]| {
            cells
                .iter()
                .map(Cell::to_string)
                .collect::<Vec<_>>()
                .join(" ")
        };
        match &self.review {
            Review::Unsolvable { conflicting, .. } => (
                "No solution".into(),
                format!("The clues at fault: {}", names(conflicting)),
            ),
            Review::Unique {
                grade, redundant, ..
            } => (
                format!("One solution; the grade is {grade}"),
                match redundant[..] {
                    [] => "Every clue is needed.".into(),
                    _ => format!(
                        "Redundant clues, of which any one may go: {}",
                        names(redundant)
                    ),
                },
            ),
            Review::Several { differs_at, .. } => (
                "Several solutions".into(),
                match &self.agreement {
                    Some(agreement) => format!(
                        "They agree on all but the {} marked ?; two of them differ at {differs_at}.",
                        count(agreement.open.len(), "cell")
                    ),
                    None => format!(
                        "Two of them differ at {differs_at}. The budget ended before all the open cells were known."
                    ),
                },
            ),
        }
    }

    /// The conflicting clues, if there is no solution.
    pub fn conflicting(&self) -> &[Cell] {
        match &self.review {
            Review::Unsolvable { conflicting, .. } => conflicting,
            _ => &[],
        }
    }

    /// The board with its open cells or its conflicting clues marked.
    pub fn draw(&self, puzzle: &Puzzle) -> Svg {
        match &self.agreement {
            Some(agreement) => draw::agreement(puzzle, agreement),
            None => draw::singled_out(&Position::new(puzzle), self.conflicting()),
        }
    }

    /// For each of the two solutions, the bulbs that the other lacks.
    pub fn differences(&self) -> impl Iterator<Item = (&Position, Vec<Cell>)> {
        (self.solutions.iter().zip(self.solutions.iter().rev())).map(|(own, other)| {
            (
                own,
                own.bulbs()
                    .filter(|&cell| other.mark_at(cell) != own.mark_at(cell))
                    .collect(),
            )
        })
    }

    /// The puzzle as a puzz.link address, and as a game ID of Light Up.
    pub fn addresses(puzzle: &Puzzle) -> [String; 2] {
        [Format::Link, Format::Tatham].map(|format| {
            text::write(&Position::new(puzzle), format)
                .trim_end()
                .to_owned()
        })
    }
}
