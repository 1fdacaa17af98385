//! A budget's deadline, for code that cannot hold the meter.

use web_time::Instant;

use crate::{CancelToken, Stop};

/// Tells when a [`Meter`](crate::Meter)'s time is up or its search is canceled, through a shared
/// reference. It is for a heuristic or a list of successors that can be too slow to wait for.
///
/// Once it fails it always fails, so a check after the search shows whether any work within may
/// have been cut short.
///
/// ```
/// use search_core::{Budget, CancelToken, Stop};
///
/// let token = CancelToken::new();
/// let alarm = Budget::unlimited().cancel_with(&token).start().alarm();
/// assert_eq!(alarm.check(), Ok(()));
/// token.cancel();
/// assert_eq!(alarm.check(), Err(Stop::Canceled));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Alarm {
    pub(crate) deadline: Option<Instant>,
    pub(crate) cancel: Option<CancelToken>,
}

impl Alarm {
    /// Looks at the cancel flag, and reads the clock if there is a time limit.
    ///
    /// # Errors
    /// If the time is used up, or the search is canceled.
    #[inline]
    pub fn check(&self) -> Result<(), Stop> {
        if self.cancel.as_ref().is_some_and(CancelToken::is_canceled) {
            return Err(Stop::Canceled);
        }
        match self.deadline {
            Some(deadline) if Instant::now() >= deadline => Err(Stop::TimeLimit),
            _ => Ok(()),
        }
    }
}
