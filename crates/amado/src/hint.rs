//! The next step from any position.

use std::collections::HashSet;
use std::fmt;

use search_core::bits::Boxed;
use search_core::sampling::MonteCarlo;
use search_core::{Budget, Stop};

use crate::solve::space::{Space, WrongTiles};
use crate::solve::{Algorithm, Arena, DEFAULT_NODE_LIMIT};
use crate::{Direction, Obstacle, Position, Puzzle, Solver, obstacle};

/// How a [`Hinter`] scores a step. A lower score is better.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// The length of the best solution found that begins with the step.
    #[default]
    Optimal,
    /// The wrong tiles after the step. When that has led in a circle, or nowhere for long, the hints
    /// follow the quick solver until fewer tiles are wrong than ever before. So following them wins.
    Greedy,
    /// The mean result of 15 random games that begin with the step.
    MonteCarlo,
}

search_core::names!(Method, "hint", { Optimal => "optimal", Greedy => "greedy", MonteCarlo => "monte-carlo" });

/// A step to take, and the score of each. It prints as the reason for the step.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Hint {
    /// The step with the lowest score, unless it [is a way out](Self::is_way_out).
    pub step: Direction,
    /// Each step that can be made, with its score by the [`Method`].
    pub scores: Vec<(Direction, f64)>,
    /// With [`Method::Optimal`], the whole solution that begins with the step; otherwise empty.
    pub plan: Vec<Direction>,
    /// Whether it is proven that a shortest solution begins with the step.
    pub is_optimal: bool,
    /// Whether the [greedy](Method::Greedy) steps are stuck, so that this is the quick solver's. It is
    /// not stored.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub is_way_out: bool,
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.plan.len(), self.is_optimal) {
            _ if self.is_way_out => {
                f.write_str("The greedy steps are going in circles, so this one starts a way out.")
            }
            (0, _) => f.write_str("It looks the best step, though that is not proven."),
            (1, _) => f.write_str("It solves the puzzle."),
            (steps, true) => write!(f, "It starts a shortest solution, of {steps} steps."),
            (steps, false) => write!(f, "It starts the best solution found, of {steps} steps."),
        }
    }
}

/// A new [`Hinter`]'s hint. On a board too large to prove, keep one hinter for the whole game.
///
/// ```
/// let puzzle = "cursor 0 0 \n start \n ry \n goal \n rb".parse()?;
/// let hint = amado::hint(&amado::Position::new(&puzzle))?.unwrap();
/// assert_eq!(hint.step, amado::Direction::Right);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the position cannot be won.
pub fn hint(position: &Position) -> Result<Option<Hint>, HintError> {
    Hinter::new().hint(position)
}

/// Why there is no hint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum HintError {
    /// No steps can win.
    #[error("the puzzle cannot be won: {0}")]
    Unsolvable(Obstacle),
    /// The budget ended before any step was scored.
    #[error("no hint was found: {0}")]
    Stopped(Stop),
}

/// Gives hints for one game.
///
/// Following the default hints always wins. The hinter remembers the solution behind its last
/// hint, so that even on a board too large to prove, each hint is a step nearer than the last.
///
/// ```
/// use amado::{Generator, Hinter, Position};
///
/// let puzzle = Generator::new().size(3, 3).generate()?;
/// let (mut position, mut hinter) = (Position::new(&puzzle), Hinter::new());
/// while let Some(hint) = hinter.hint(&position)? {
///     position.apply(hint.step)?;
/// }
/// assert_eq!(amado::solve(&puzzle).cost(), Some(position.moves().len() as u32));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Hinter {
    method: Method,
    seed: u64,
    budget: Budget,
    /// The board of the last hint, and steps that solve it.
    expected: Option<(Puzzle, Vec<Direction>)>,
}

impl Default for Hinter {
    fn default() -> Self {
        Self {
            method: Method::default(),
            seed: 0,
            budget: Budget::default().or_default_limits(DEFAULT_NODE_LIMIT),
            expected: None,
        }
    }
}

impl Hinter {
    /// Optimal hints, each with the budget of the default [`Solver`].
    pub fn new() -> Self {
        Self::default()
    }

    /// Chooses how steps are scored.
    pub fn method(mut self, method: Method) -> Self {
        self.method = method;
        self
    }

    /// Sets the seed of the Monte Carlo games.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Sets the limits for each hint, as [`Solver::budget`] does.
    pub fn budget(mut self, budget: Budget) -> Self {
        self.budget = budget.or_default_limits(DEFAULT_NODE_LIMIT);
        self
    }

    /// The best step from `position`, or `None` if it is solved.
    ///
    /// # Errors
    /// If the position cannot be won, or the budget ends almost at once.
    pub fn hint(&mut self, position: &Position) -> Result<Option<Hint>, HintError> {
        if position.is_solved() {
            return Ok(None);
        }
        obstacle(position.current()).map_or(Ok(()), |why| Err(HintError::Unsolvable(why)))?;
        let (scores, bound) = match self.method {
            Method::Optimal => self.solve_each(position.current()),
            Method::Greedy => {
                let score = |(step, next): (Direction, Puzzle)| (step, next.wrong_tiles() as f64);
                Ok((children(position.current()).map(score).collect(), None))
            }
            Method::MonteCarlo => self.play_each(position).map(|scores| (scores, None)),
        }
        .map_err(HintError::Stopped)?;
        let best = scores.iter().copied().min_by(|a, b| a.1.total_cmp(&b.1));

        let is_way_out = self.method == Method::Greedy && is_stuck(position);
        let way_out = is_way_out
            .then(|| self.way_out(position.current()))
            .transpose()
            .map_err(HintError::Stopped)?;
        let plan = self
            .expected
            .as_ref()
            .filter(|_| self.method == Method::Optimal);
        Ok(best.map(|(step, score)| Hint {
            step: way_out.unwrap_or(step),
            is_way_out,
            plan: plan.map(|(_, plan)| plan.clone()).unwrap_or_default(),
            scores,
            is_optimal: bound.is_some_and(|bound| score <= f64::from(bound)),
        }))
    }

    /// The scores, and a lower bound on all of them.
    fn solve_each(&mut self, puzzle: &Puzzle) -> Result<(Scores, Option<u32>), Stop> {
        let remembered = self.recall(puzzle).and_then(<[_]>::split_first);
        let children: Vec<_> = children(puzzle).collect();
        let solver = Solver::new().budget(self.budget.divided(children.len() as u32));

        let (mut plans, mut bound) = (Vec::new(), u32::MAX);
        for (step, next) in children {
            let outcome = solver.solve(&next);
            bound = bound.min(1 + outcome.lower_bound());
            let stop = outcome.stop().unwrap_or(Stop::Incomplete);
            let known = remembered
                .filter(|(first, _)| **first == step)
                .map(|(_, rest)| rest.to_vec());
            let plan = known
                .into_iter()
                .chain(outcome.into_solution())
                .min_by_key(Vec::len);
            plans.push((step, plan.ok_or(stop)?));
        }
        let scores = plans
            .iter()
            .map(|(step, plan)| (*step, (1 + plan.len()) as f64))
            .collect();
        self.expected = plans
            .into_iter()
            .min_by_key(|(_, plan)| plan.len())
            .map(|(step, rest)| (puzzle.clone(), [vec![step], rest].concat()));
        Ok((scores, Some(bound)))
    }

    /// The next step of the remembered solution, or else of a new one by the quick solver.
    fn way_out(&mut self, puzzle: &Puzzle) -> Result<Direction, Stop> {
        let plan = if let Some(rest) = self.recall(puzzle) {
            rest.to_vec()
        } else {
            let solver = Solver::new().algorithm(Algorithm::Quick);
            let outcome = solver.budget(self.budget.clone()).solve(puzzle);
            let stop = outcome.stop().unwrap_or(Stop::Incomplete);
            outcome.into_solution().ok_or(stop)?
        };
        // Only the rest is kept, since the whole may come to one board twice.
        let (_, plan) = self.expected.insert((puzzle.clone(), plan));
        plan.first().copied().ok_or(Stop::Incomplete)
    }

    /// The remembered steps that solve `puzzle`, if it is the last hint's board or on the way from it.
    fn recall(&self, puzzle: &Puzzle) -> Option<&[Direction]> {
        let (board, plan) = self.expected.as_ref()?;
        let mut position = Position::new(board);
        while position.current() != puzzle {
            position.apply(*plan.get(position.moves().len())?).ok()?;
        }
        Some(&plan[position.moves().len()..])
    }

    fn play_each(&self, position: &Position) -> Result<Scores, Stop> {
        let arena = Arena::new(position.current());
        let space = Space::<Boxed>::new(&arena);
        // A position that comes round again gets other games, which breaks the circle.
        let games = MonteCarlo::new().seed(self.seed.wrapping_add(position.moves().len() as u64));
        // A wrong tile takes several steps to fix, so it must count for more than one.
        games.weight(6.0).scores(
            &space,
            &WrongTiles,
            &space.start(),
            &mut self.budget.start(),
        )
    }
}

/// Whether, since the game last had fewer wrong tiles than ever before, it has come to the same board
/// twice, or has made more steps than there are tiles.
fn is_stuck(position: &Position) -> bool {
    let (mut past, mut wrong) = (position.clone(), vec![position.current().wrong_tiles()]);
    while past.undo().is_some() {
        wrong.push(past.current().wrong_tiles());
    }
    // These run from now back to the start, so the last of the least is when the record was set.
    let least = wrong.iter().min();
    let steps_since = wrong
        .iter()
        .rposition(|count| Some(count) == least)
        .unwrap_or(0);
    if steps_since > position.current().cells().count() {
        return true;
    }
    let (mut past, mut boards) = (position.clone(), HashSet::new());
    (0..=steps_since).any(|_| {
        let is_new = boards.insert(past.current().to_string());
        past.undo();
        !is_new
    })
}

type Scores = Vec<(Direction, f64)>;

/// Each step that can be made, and the board after it.
fn children(puzzle: &Puzzle) -> impl Iterator<Item = (Direction, Puzzle)> {
    Direction::ALL.iter().filter_map(|&step| {
        let mut position = Position::new(puzzle);
        position
            .apply(step)
            .ok()
            .map(|()| (step, position.current().clone()))
    })
}
