//! Limits on a search.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::{Meter, Progress};

pub(crate) type ProgressCallback = Arc<dyn Fn(&Progress) + Send + Sync>;

/// What a search may spend. Whichever limit comes first stops it, with the best answer so far.
///
/// A node limit stops a search at the same place on every machine; a time limit does not.
///
/// ```
/// use search_core::Budget;
/// use std::time::Duration;
///
/// let budget = Budget::unlimited().time(Duration::from_secs(2)).megabytes(512);
/// assert_eq!(budget.node_limit(), None);
/// ```
#[derive(Clone)]
#[must_use]
pub struct Budget {
    time: Option<Duration>,
    nodes: Option<u64>,
    bytes: Option<usize>,
    pub(crate) cancel: Option<CancelToken>,
    pub(crate) on_progress: Option<ProgressCallback>,
}

impl Budget {
    /// A budget with no limits.
    pub fn unlimited() -> Self {
        Self {
            time: None,
            nodes: None,
            bytes: None,
            cancel: None,
            on_progress: None,
        }
    }

    /// Limits the time, set-up included. Time spent paused does not count. A solver that holds much
    /// memory stops a little early, to have freed it by then.
    pub fn time(mut self, limit: Duration) -> Self {
        self.time = Some(limit);
        self
    }

    /// Limits the number of nodes expanded.
    pub fn nodes(mut self, limit: u64) -> Self {
        self.nodes = Some(limit);
        self
    }

    /// Limits the memory in the search's own tables, in units of 2²⁰ bytes. What states hold on the
    /// heap counts only if [`Problem::heap_bytes`](crate::Problem::heap_bytes) or
    /// [`Search::heap_bytes`](crate::Search::heap_bytes) tells of it.
    pub fn megabytes(mut self, limit: usize) -> Self {
        self.bytes = Some(limit.saturating_mul(1 << 20));
        self
    }

    /// Stops the search soon after `token` is canceled.
    pub fn cancel_with(mut self, token: &CancelToken) -> Self {
        self.cancel = Some(token.clone());
        self
    }

    /// Calls `callback` on the searching thread about ten times a second, and whenever a better
    /// solution is found.
    pub fn on_progress(mut self, callback: impl Fn(&Progress) + Send + Sync + 'static) -> Self {
        self.on_progress = Some(Arc::new(callback));
        self
    }

    /// The budget for each of `parts` searches that run one after another within this one.
    pub fn divided(&self, parts: u32) -> Self {
        Self {
            time: self.time.map(|time| time / parts.max(1)),
            nodes: self.nodes.map(|nodes| nodes / u64::from(parts.max(1))),
            ..self.clone()
        }
    }

    /// The time limit, if any.
    pub fn time_limit(&self) -> Option<Duration> {
        self.time
    }

    /// The node limit, if any.
    pub fn node_limit(&self) -> Option<u64> {
        self.nodes
    }

    /// The memory limit in bytes, if any.
    pub fn memory_limit(&self) -> Option<usize> {
        self.bytes
    }

    /// Starts the clock. Only those who write a search loop of their own need this.
    pub fn start(&self) -> Meter {
        Meter::new(self.clone())
    }
}

impl fmt::Debug for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Budget")
            .field("time", &self.time)
            .field("nodes", &self.nodes)
            .field("bytes", &self.bytes)
            .field("cancel", &self.cancel)
            .finish_non_exhaustive()
    }
}

/// Stops searches from another thread. Clones share one flag.
///
/// ```
/// use search_core::{Budget, CancelToken, Stop};
///
/// let token = CancelToken::new();
/// let mut meter = Budget::unlimited().cancel_with(&token).start();
/// std::thread::spawn(move || token.cancel()).join().unwrap();
/// assert_eq!(meter.poll(), Err(Stop::Canceled));
/// ```
#[derive(Clone, Debug, Default)]
pub struct CancelToken(Arc<AtomicBool>);

impl CancelToken {
    /// A token that is not canceled.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops every search whose budget holds this token, now or later.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    pub fn is_canceled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
