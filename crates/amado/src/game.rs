//! The game, against the clock.

use std::time::Duration;

use crate::hint::Method;
use crate::solve::Algorithm;
use crate::{Direction, Generator, MoveError, Position, Puzzle};

/// The default time limit, for each row of the board.
pub const TIME_PER_ROW: Duration = Duration::from_secs(20);

/// Which boards a game has, and what help it offers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mode {
    /// 4x4 boards, completed optimally or by weighted A*, with optimal or Monte Carlo hints.
    #[default]
    HighPrecision,
    /// 6x6 boards, completed by the quick solver, with greedy hints.
    LowPrecision,
}

search_core::names!(Mode, "mode", { HighPrecision => "high", LowPrecision => "low" });

impl Mode {
    /// The rows and the columns of the mode's boards.
    pub fn side(self) -> usize {
        match self {
            Self::HighPrecision => 4,
            Self::LowPrecision => 6,
        }
    }

    /// A generator of the mode's boards.
    pub fn generator(self) -> Generator {
        Generator::new().size(self.side(), self.side())
    }

    /// The algorithms that complete a game, the default first.
    pub fn algorithms(self) -> &'static [Algorithm] {
        match self {
            Self::HighPrecision => &[Algorithm::Optimal, Algorithm::WeightedAStar],
            Self::LowPrecision => &[Algorithm::Quick],
        }
    }

    /// The hints on offer, the default first.
    pub fn hints(self) -> &'static [Method] {
        match self {
            Self::HighPrecision => &[Method::Optimal, Method::MonteCarlo],
            Self::LowPrecision => &[Method::Greedy],
        }
    }
}

/// How a game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Phase {
    /// It is not over.
    Playing,
    /// The board matches the goal.
    Won,
    /// The time ran out.
    Lost,
}

/// A puzzle being played against the clock. It reads no clock itself: time is passed in.
///
/// ```
/// use amado::game::{Game, Mode, Phase};
/// use std::time::Duration;
///
/// let mut game = Game::new(&Mode::HighPrecision.generator().generate()?);
/// game.pass_time(Duration::from_secs(30));
/// assert_eq!(game.time_left(), Some(Duration::from_secs(50)));
/// game.pass_time(Duration::from_secs(50));
/// assert_eq!(game.phase(), Phase::Lost);
/// # Ok::<(), amado::GenerateError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    start: Puzzle,
    position: Position,
    time_limit: Option<Duration>,
    elapsed: Duration,
}

impl Game {
    /// A new game, with [`TIME_PER_ROW`] for each row.
    pub fn new(puzzle: &Puzzle) -> Self {
        Self {
            start: puzzle.clone(),
            position: Position::new(puzzle),
            time_limit: Some(TIME_PER_ROW * puzzle.rows() as u32),
            elapsed: Duration::ZERO,
        }
    }

    /// Sets the time limit; `None` is no limit.
    #[must_use]
    pub fn with_time_limit(mut self, limit: impl Into<Option<Duration>>) -> Self {
        self.time_limit = limit.into();
        self
    }

    /// The puzzle as it was at the start.
    pub fn start(&self) -> &Puzzle {
        &self.start
    }

    /// The board now, and the steps made.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Playing, won or lost.
    pub fn phase(&self) -> Phase {
        if self.position.is_solved() {
            Phase::Won
        } else if self.time_left() == Some(Duration::ZERO) {
            Phase::Lost
        } else {
            Phase::Playing
        }
    }

    /// The time played.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    /// The time that is left, if there is a limit.
    pub fn time_left(&self) -> Option<Duration> {
        self.time_limit
            .map(|limit| limit.saturating_sub(self.elapsed))
    }

    /// Runs the clock, unless the game is over.
    pub fn pass_time(&mut self, time: Duration) {
        if self.phase() == Phase::Playing {
            self.elapsed = self
                .elapsed
                .saturating_add(self.time_left().map_or(time, |left| time.min(left)));
        }
    }

    /// Makes a step.
    ///
    /// # Errors
    /// If the game is over, or there is no tile that way.
    pub fn apply(&mut self, direction: Direction) -> Result<(), MoveError> {
        match self.phase() {
            Phase::Playing => self.position.apply(direction),
            _ => Err(MoveError::GameOver),
        }
    }

    /// Takes back the last step and returns it, if there is one and the game is not over.
    pub fn undo(&mut self) -> Option<Direction> {
        (self.phase() == Phase::Playing).then(|| self.position.undo())?
    }

    /// Starts the board and the clock again.
    pub fn reset(&mut self) {
        self.position = Position::new(&self.start);
        self.elapsed = Duration::ZERO;
    }
}
