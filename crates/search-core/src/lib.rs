//! Search algorithms with budgets, statistics and honest answers.

mod budget;
pub mod constraint;
mod meter;
mod names;
mod observer;
mod outcome;

pub use budget::{Budget, CancelToken};
pub use meter::{Meter, Progress};
pub use names::UnknownName;
pub use observer::Observer;
pub use outcome::{Outcome, Stats, Status, Stop};
