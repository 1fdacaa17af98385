//! What the page knows of a puzzle, whichever it is. Nothing here knows of HTTP.

mod board;
mod form;
mod game;
mod report;
mod run;
mod search;
mod solvable;
mod verdict;
mod view;

pub(crate) use board::{
    Board, Kind, Loaded, Overlay, PlaceInFile, Sample, drawable, only_text, pick,
};
pub(crate) use form::{Choice, Field, Settings};
pub(crate) use game::{Action, Game, GameView, Standing};
pub(crate) use report::Event;
pub(crate) use run::Run;
pub(crate) use search::Searchable;
pub(crate) use solvable::Solvable;
pub(crate) use verdict::{Proof, Verdict};
pub(crate) use view::{Picture, Step, Swatch, Target};

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Locks `mutex` even after a panic, which must spoil one request at most.
pub(crate) fn lock<T: ?Sized>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
