//! The loop that plays a game.

use std::time::Duration;

use vision::image::RgbImage;

use super::{Device, PlayError, is_black};
use crate::picture::{Pixel, Reader, Reading};
use crate::{CancelToken, Color, Outcome, Position, Solver, Stop};

/// Captures after a tap, to let an animation end, before the tap is judged.
const LOOKS: u32 = 6;
/// Taps in a row that may change nothing.
const MOST_IGNORED: u32 = 3;
/// Plans in one game.
const MOST_PLANS: u32 = 4;

/// A step of a game, as it happens.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// The board was read and solved: at first, and again whenever it was not as predicted.
    #[non_exhaustive]
    Planned {
        /// What was read.
        reading: &'a Reading,
        /// The answer.
        outcome: &'a Outcome<Vec<Color>>,
    },
    /// A tap was sent.
    #[non_exhaustive]
    Tapped {
        /// The move's place in the game, from 1. It repeats if a tap changed nothing.
        number: u32,
        /// The color, as the last reading numbers them.
        color: Color,
        /// The place in the capture.
        point: Pixel,
    },
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// The board was seen in one color.
    Flooded,
    /// The last move was tapped, and then the screen showed something else, as most games' do.
    ScreenChanged,
    /// Nothing was tapped, as asked.
    DryRun,
}

/// A game that was played to its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Game {
    /// How it ended.
    pub ending: Ending,
    /// The taps that changed the board.
    pub moves: u32,
    /// The times that the board was read and solved.
    pub plans: u32,
}

/// Plays games on a [`Device`]. See the [module's example](super).
///
/// It never taps on a reading that has a warning, nor when the answer is longer than what is left
/// of the reader's [move limit](Reader::move_limit).
#[derive(Clone, Debug)]
#[must_use]
pub struct Player {
    reader: Reader,
    solver: Solver,
    is_dry_run: bool,
    pause: Duration,
    cancel: CancelToken,
}

impl Default for Player {
    fn default() -> Self {
        Self {
            reader: Reader::new(),
            solver: Solver::new(),
            is_dry_run: false,
            pause: Duration::from_millis(250),
            cancel: CancelToken::new(),
        }
    }
}

/// What the screen shows after a tap.
enum Sight {
    Predicted,
    Unchanged,
    Other,
}

impl Player {
    /// A player with the default reader and solver.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the reader, and with it the start and the move limit.
    pub fn reader(mut self, reader: Reader) -> Self {
        self.reader = reader;
        self
    }

    /// Sets the solver. Its budget is for each plan.
    pub fn solver(mut self, solver: Solver) -> Self {
        self.solver = solver;
        self
    }

    /// Sets whether to stop after the plan, and tap nothing.
    pub fn dry_run(mut self, is_dry_run: bool) -> Self {
        self.is_dry_run = is_dry_run;
        self
    }

    /// Sets the wait before looking again at a screen that is not yet as predicted: a quarter of a
    /// second by default. A tap is judged after six looks.
    pub fn pause(mut self, pause: Duration) -> Self {
        self.pause = pause;
        self
    }

    /// Sends no more taps once `token` is canceled.
    pub fn cancel_with(mut self, token: &CancelToken) -> Self {
        self.cancel = token.clone();
        self
    }

    /// Plays the game that is on the screen, and tells `observer` of each step.
    ///
    /// # Errors
    /// If the device fails, the screen cannot be read with confidence, the moves left are too few,
    /// or the game does not answer taps as it should.
    pub fn play(
        &self,
        device: &mut impl Device,
        mut observer: impl FnMut(Event<'_>),
    ) -> Result<Game, PlayError> {
        let (mut moves, mut limit) = (0, None);
        for plans in 1..=MOST_PLANS {
            let reading = self.read(device.capture()?)?;
            let outcome = self.solver.solve(reading.puzzle());
            observer(Event::Planned {
                reading: &reading,
                outcome: &outcome,
            });
            if let Some(warning) = reading.warnings().first() {
                return Err(PlayError::Doubtful(warning.clone()));
            }
            let plan = outcome.solution().ok_or(PlayError::Stopped(
                outcome.stop().unwrap_or(Stop::Incomplete),
            ))?;
            // A later reading may have lost a color, and with it the default limit.
            limit = limit.or(reading.puzzle().move_limit());
            let (needed, left) = (
                plan.len() as u32,
                limit.unwrap_or(u32::MAX).saturating_sub(moves),
            );
            if needed > left {
                return Err(PlayError::OverLimit { needed, left });
            }
            if let Some(ending) = self.follow(device, &reading, plan, &mut moves, &mut observer)? {
                return Ok(Game {
                    ending,
                    moves,
                    plans,
                });
            }
        }
        Err(PlayError::Unpredictable(MOST_PLANS))
    }

    fn read(&self, capture: RgbImage) -> Result<Reading, PlayError> {
        if is_black(&capture) {
            return Err(PlayError::BlackScreen);
        }
        self.reader.read_image(capture).map_err(PlayError::Read)
    }

    /// Taps the plan out. Returns `None` if the board departs from it.
    fn follow(
        &self,
        device: &mut impl Device,
        reading: &Reading,
        plan: &[Color],
        moves: &mut u32,
        observer: &mut impl FnMut(Event<'_>),
    ) -> Result<Option<Ending>, PlayError> {
        if self.is_dry_run {
            return Ok(Some(Ending::DryRun));
        }
        let mut position = Position::new(reading.puzzle());
        for &color in plan {
            let before = position.current().clone();
            let (Some(point), Ok(())) = (reading.tap(&position, color), position.apply(color))
            else {
                return Ok(None);
            };
            let (after, mut ignored) = (position.current(), 0);
            let sight = loop {
                if self.cancel.is_canceled() {
                    return Err(PlayError::Stopped(Stop::Canceled));
                }
                device.tap(point)?;
                observer(Event::Tapped {
                    number: *moves + 1,
                    color,
                    point,
                });
                match self.watch(device, reading, before.colors(), after.colors())? {
                    Sight::Unchanged => ignored += 1,
                    sight => break sight,
                }
                if ignored == MOST_IGNORED {
                    return Err(PlayError::TapsIgnored(ignored));
                }
            };
            *moves += 1;
            if matches!(sight, Sight::Other) {
                // What follows the last move may be a new game, which is not ours to play.
                return Ok(position.is_solved().then_some(Ending::ScreenChanged));
            }
        }
        Ok(Some(Ending::Flooded))
    }

    fn watch(
        &self,
        device: &mut impl Device,
        reading: &Reading,
        before: &[Color],
        after: &[Color],
    ) -> Result<Sight, PlayError> {
        let mut seen = None;
        for look in 0..LOOKS {
            if look > 0 {
                std::thread::sleep(self.pause);
            }
            seen = reading.cells_in(&device.capture()?);
            if seen.as_deref() == Some(after) {
                return Ok(Sight::Predicted);
            }
        }
        Ok(if seen.as_deref() == Some(before) {
            Sight::Unchanged
        } else {
            Sight::Other
        })
    }
}
