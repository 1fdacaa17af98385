//! The puzzles with their types hidden, so that one server serves them all.

mod board;
mod report;
mod run;
mod search;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub(crate) use board::{Kind, PlaceInFile};
pub(crate) use report::Event;
pub(crate) use run::Run;
pub(crate) use search::Board;

/// Locks `mutex` even after a panic, which must spoil one request at most.
pub(crate) fn lock<T: ?Sized>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
