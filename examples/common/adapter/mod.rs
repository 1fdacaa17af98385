//! What the command line and the playground both need of a puzzle.

mod advice;
mod input;
mod scene;
mod verdict;
mod view;

use std::fmt::Display;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use puzzle_io::{Sheet, Svg};
use search_core::{Budget, Play, Solve};
use vision::Rect;

pub use advice::{Advice, Turn};
pub use input::{Input, Overlay, Reading, read};
pub use scene::GridReading;
pub use verdict::{Proof, Verdict};
pub use view::{Axes, Picture, Step, Swatch, Target};

/// An adapter's puzzle.
pub type Puzzle<A> = <<A as Adapter>::Solver as Solve>::Puzzle;
/// A solution of it.
pub type Answer<A> = <<A as Adapter>::Solver as Solve>::Answer;
/// What an observer of its search is shown.
pub type State<A> = <<A as Adapter>::Solver as Solve>::State;
/// How a search of it ended.
pub type Outcome<A> = search_core::Outcome<Answer<A>, <<A as Adapter>::Solver as Solve>::Cost>;
/// The puzzle being played.
pub type Position<A> = <<A as Adapter>::Solver as Solve>::Position;
/// A move in it.
pub type Move<A> = <Position<A> as Play>::Move;

/// The time for a search, unless the puzzle or the user says otherwise.
pub const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(10);

/// What is chosen for a search of any puzzle.
#[derive(Clone, Debug, Default)]
pub struct Setup<'a> {
    /// One of the solver's [algorithms](Solve::ALGORITHMS), if not its default.
    pub algorithm: Option<&'a str>,
    /// For random choices.
    pub seed: u64,
    /// The limits.
    pub budget: Budget,
}

impl Setup<'_> {
    /// Gives `solver` the algorithm and the budget.
    pub fn apply<S: Solve>(&self, solver: S) -> Result<S> {
        let solver = solver.with_budget(self.budget.clone());
        Ok(self
            .algorithm
            .into_iter()
            .try_fold(solver, S::with_algorithm)?)
    }
}

/// Reads, solves, explains and draws one kind of puzzle. Its fields are the user's settings: the
/// command line's flags, which the playground's forms set too. Its documentation starts `--help`.
///
/// The provided methods suit a puzzle whose moves may be made in any order, such as Sudoku.
#[expect(unused_variables, reason = "the names document the arguments")]
pub trait Adapter: clap::Args + Default + Send + Sync + 'static {
    /// The solver, which names the puzzle's other types.
    type Solver: Solve<
            Puzzle: Clone + Display + Send + Sync,
            Answer: Clone + Send + Sync,
            Cost: Send,
            State: Clone + Send + Sync,
            Position: Play<Move: PartialEq + Send + Sync> + Clone + Send + Sync,
        > + Send;
    /// What is kept of a picture that was read; `Infallible` if none is.
    type Reading: Reading;
    /// The settings for a new puzzle; `()` if there is no generator.
    type Recipe: clap::Args;

    /// Whether an SVG file is drawn, and given to [`read_picture`](Self::read_picture).
    const READS_SVG: bool = false;

    /// The files that are built in, each with a name. The first is shown at the start.
    fn samples() -> Vec<(&'static str, &'static [u8])>;

    /// Every puzzle in a text.
    fn read_text(&self, text: &str) -> Vec<Result<Input<Self>>>;

    /// Every puzzle in a picture file, or in the part of it that `crop` names, in reading order.
    fn read_picture(&self, bytes: &[u8], crop: Option<Rect>) -> Result<Vec<Input<Self>>> {
        bail!("this puzzle is read from text, and not from a picture")
    }

    /// The input as text that [`read_text`](Self::read_text) takes.
    fn text(&self, input: &Input<Self>) -> Result<String> {
        Ok(input.puzzle.to_string())
    }

    /// Makes a new puzzle.
    fn generate(&self, recipe: &Self::Recipe, seed: u64, budget: Budget) -> Result<Puzzle<Self>> {
        bail!("this puzzle has no generator")
    }

    /// A few words each about the puzzle, such as its size.
    fn facts(puzzle: &Puzzle<Self>) -> Vec<String>;

    /// The moves that the game allows.
    fn move_limit(puzzle: &Puzzle<Self>) -> Option<u32> {
        None
    }

    /// The time that suits a search.
    fn time_limit(puzzle: &Puzzle<Self>) -> Duration {
        DEFAULT_TIME_LIMIT
    }

    /// The solver, with these settings.
    fn solver(&self, setup: &Setup<'_>) -> Result<Self::Solver> {
        setup.apply(Self::Solver::default())
    }

    /// Whether the rules accept `moves` as a solution.
    fn wins(puzzle: &Puzzle<Self>, moves: &[Move<Self>]) -> bool {
        Position::<Self>::replay(puzzle, moves.to_vec()).is_ok_and(|end| end.is_solved())
    }

    /// What the search knows, in words.
    fn verdict(&self, input: &Input<Self>, outcome: &Outcome<Self>) -> Verdict;

    /// What to show of an outcome.
    fn shown(outcome: &Outcome<Self>) -> Option<&Answer<Self>> {
        outcome.solution()
    }

    /// A move, in brief and in a sentence.
    fn step(puzzle: &Puzzle<Self>, step: &Move<Self>) -> Step;

    /// What to do after the input's moves.
    fn hint(&self, input: &Input<Self>, setup: &Setup<'_>) -> Result<Advice<Self>> {
        let outcome = self.solver(setup)?.solve(&input.puzzle);
        let Some(moves) = outcome.solution().map(Self::Solver::moves) else {
            return Ok(Advice::failed(outcome.stop(), "there is no solution"));
        };
        let next = moves.into_iter().find(|step| !input.moves.contains(step));
        let advise = |step| Advice::make(input, step, "A solution has this move.");
        Ok(next.map_or_else(Advice::solved, advise))
    }

    /// The number of things that a drawing of the puzzle has, such as cells.
    fn cells(puzzle: &Puzzle<Self>) -> usize;

    /// Draws a position, with the `next` move marked.
    fn draw(position: &Position<Self>, next: Option<&Move<Self>>) -> Svg;

    /// Draws the input as it was read.
    fn draw_input(input: &Input<Self>) -> Result<Svg> {
        Ok(Self::draw(&input.position()?, None))
    }

    /// Draws an answer on a sheet.
    fn draw_answer(puzzle: &Puzzle<Self>, answer: &Answer<Self>, title: &str) -> Result<Svg> {
        let end = Position::<Self>::replay(puzzle, Self::Solver::moves(answer))?;
        let mut sheet = Sheet::new(title);
        sheet.panel("the puzzle", Self::draw(&Play::start(puzzle), None));
        sheet.panel("solved", Self::draw(&end, None));
        Ok(sheet.to_svg())
    }
}

/// The verdict on `outcome`, once the rules have accepted its solution.
pub fn judge<A: Adapter>(adapter: &A, input: &Input<A>, outcome: &Outcome<A>) -> Result<Verdict> {
    let is_right = |answer| A::wins(&input.puzzle, &A::Solver::moves(answer));
    ensure!(
        outcome.solution().is_none_or(is_right),
        "the solver's answer is wrong"
    );
    Ok(adapter.verdict(input, outcome))
}
