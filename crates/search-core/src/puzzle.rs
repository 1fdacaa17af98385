//! What all puzzles and their solvers have in common.

use std::error::Error;

use crate::{Budget, Observer, Outcome, UnknownName};

/// A puzzle being played by its rules. Each puzzle crate's `Position` is one.
///
/// ```
/// use search_core::Play;
///
/// /// Whether `moves` are legal and win, in any puzzle.
/// fn wins<P: Play>(puzzle: &P::Puzzle, moves: Vec<P::Move>) -> bool {
///     P::replay(puzzle, moves).is_ok_and(|position| position.is_solved())
/// }
///
/// /// Take one or two sticks at a time, until none is left.
/// struct Sticks { pile: u32, taken: Vec<u32> }
///
/// #[derive(Debug, thiserror::Error)]
/// #[error("you cannot take that many")]
/// struct TooMany;
///
/// impl Play for Sticks {
///     type Puzzle = u32;
///     type Move = u32;
///     type Error = TooMany;
///
///     fn start(&pile: &u32) -> Self { Self { pile, taken: Vec::new() } }
///     fn apply(&mut self, sticks: u32) -> Result<(), TooMany> {
///         self.pile = self.pile.checked_sub(sticks).filter(|_| sticks <= 2).ok_or(TooMany)?;
///         self.taken.push(sticks);
///         Ok(())
///     }
///     fn undo(&mut self) -> Option<u32> { self.taken.pop().inspect(|sticks| self.pile += sticks) }
///     fn moves(&self) -> &[u32] { &self.taken }
///     fn is_solved(&self) -> bool { self.pile == 0 }
/// }
///
/// assert!(wins::<Sticks>(&3, vec![2, 1]));
/// assert!(!wins::<Sticks>(&3, vec![3]));
/// ```
pub trait Play: Sized {
    /// The puzzle as it is set.
    type Puzzle;
    /// One move.
    type Move: Clone;
    /// Why the rules refuse a move.
    type Error: Error + Send + Sync + 'static;

    /// The position before any move.
    fn start(puzzle: &Self::Puzzle) -> Self;

    /// Makes a move.
    ///
    /// # Errors
    /// If the rules refuse it. Nothing changes then.
    fn apply(&mut self, step: Self::Move) -> Result<(), Self::Error>;

    /// Takes back the last move and returns it, if there is one.
    fn undo(&mut self) -> Option<Self::Move>;

    /// The moves made so far.
    fn moves(&self) -> &[Self::Move];

    /// Whether the moves made solve the puzzle.
    fn is_solved(&self) -> bool;

    /// The position after `moves`. It keeps what is needed to undo each, so to check a long answer
    /// on a huge board, a puzzle's own `check` takes less memory.
    ///
    /// # Errors
    /// If the rules refuse one of them.
    fn replay(
        puzzle: &Self::Puzzle,
        moves: impl IntoIterator<Item = Self::Move>,
    ) -> Result<Self, Self::Error> {
        let mut position = Self::start(puzzle);
        for step in moves {
            position.apply(step)?;
        }
        Ok(position)
    }
}

/// A solver and its settings. Each puzzle crate's `Solver` is one, so a function written for this
/// trait serves them all.
///
/// ```
/// use std::time::Duration;
///
/// use search_core::{Budget, Play, Solve};
///
/// /// The names of the algorithms that solve `puzzle` within a second, as judged by its rules.
/// fn quick_enough<S: Solve>(solver: S, puzzle: &S::Puzzle) -> Vec<&'static str> {
///     let solver = solver.with_budget(Budget::default().time(Duration::from_secs(1)));
///     let solves = |name: &&str| {
///         let outcome = solver.clone().with_algorithm(name).ok()?.solve(puzzle);
///         let position = S::Position::replay(puzzle, S::moves(outcome.solution()?)).ok()?;
///         Some(position.is_solved())
///     };
///     S::algorithms_for(puzzle).into_iter().filter(|name| solves(name) == Some(true)).collect()
/// }
/// ```
///
/// The `sudoku` example implements it for a new puzzle.
pub trait Solve: Clone + Default {
    /// What is solved.
    type Puzzle;
    /// A solution.
    type Answer;
    /// What a better solution has less of; `()` if all are equally good.
    type Cost: Copy + PartialOrd + Default;
    /// What an observer is shown.
    type State;
    /// The rules, by which an answer can be checked.
    type Position: Play<Puzzle = Self::Puzzle>;

    /// The name of every algorithm.
    const ALGORITHMS: &'static [&'static str];

    /// The names of the algorithms that suit `puzzle`, the default first.
    #[expect(unused_variables, reason = "the name documents the argument")]
    fn algorithms_for(puzzle: &Self::Puzzle) -> Vec<&'static str> {
        Self::ALGORITHMS.to_vec()
    }

    /// Chooses the algorithm. For a puzzle that it does not [suit](Self::algorithms_for), the
    /// default one runs.
    ///
    /// # Errors
    /// If `name` is not one of [`ALGORITHMS`](Self::ALGORITHMS).
    fn with_algorithm(self, name: &str) -> Result<Self, UnknownName>;

    /// Sets the limits for each solve. Start from [`Budget::default`] to change only some.
    #[must_use]
    fn with_budget(self, budget: Budget) -> Self;

    /// Solves `puzzle`, or gives the best that the budget allows.
    fn solve(&self, puzzle: &Self::Puzzle) -> Outcome<Self::Answer, Self::Cost> {
        self.solve_observed(puzzle, ())
    }

    /// As [`solve`](Self::solve), and with the same outcome, telling `observer` of each state that
    /// is expanded and of each better answer.
    fn solve_observed(
        &self,
        puzzle: &Self::Puzzle,
        observer: impl Observer<Self::State, Self::Cost>,
    ) -> Outcome<Self::Answer, Self::Cost>;

    /// The answer in a state that an observer was told is [solved](Observer::solved). A solver that
    /// tells of none need not implement this.
    #[expect(unused_variables, reason = "the name documents the argument")]
    fn answer_in(state: &Self::State) -> Option<Self::Answer> {
        None
    }

    /// The moves that make `answer`, from the start.
    fn moves(answer: &Self::Answer) -> Vec<<Self::Position as Play>::Move>;
}
