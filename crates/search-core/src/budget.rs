//! Limits on a search.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::{Meter, Progress};

const DEFAULT_MEMORY_LIMIT: usize = 512 << 20;

pub(crate) type ProgressCallback = Arc<dyn Fn(&Progress) + Send + Sync>;

/// What a search may spend. Whichever limit comes first stops it, with the best answer so far.
///
/// A node limit stops a search at the same place on every machine; a time limit does not.
///
/// Start from [`unlimited`](Self::unlimited) to have only the limits that you set, or from
/// [`default`](Self::default) to change some of a solver's own.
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
    pub(crate) bytes: Option<usize>,
    threads: usize,
    /// Whether a limit that is not set is the solver's own, and not absent.
    keeps_defaults: bool,
    pub(crate) cancel: Option<CancelToken>,
    pub(crate) on_progress: Option<ProgressCallback>,
}

impl Default for Budget {
    /// The default limits of whichever solver is given this budget. Set one, and the others stay:
    /// `Budget::default().time(limit)` keeps a puzzle solver's caps on nodes and memory.
    ///
    /// This crate's own searches have no default limits.
    fn default() -> Self {
        Self {
            keeps_defaults: true,
            ..Self::unlimited()
        }
    }
}

impl Budget {
    /// A budget with no limits, not even a solver's [default](Self::default) ones.
    pub fn unlimited() -> Self {
        Self {
            time: None,
            nodes: None,
            bytes: None,
            threads: 1,
            keeps_defaults: false,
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
    /// [`Search::heap_bytes`](crate::Search::heap_bytes) tells of it. Spare capacity and scratch
    /// space may take the allocation up to about a fifth past the limit.
    pub fn megabytes(mut self, limit: usize) -> Self {
        self.bytes = Some(limit.saturating_mul(1 << 20));
        self
    }

    /// Lets a search use up to `limit` threads of the current rayon pool, the calling one included.
    /// The other limits hold for all of them together, and under a node limit the answer is the same
    /// as on one thread. An observer may be shown only the calling thread's states.
    ///
    /// Threads are used by [`Meter::share`], and by the searches that say so. A search waits for its
    /// helpers, even past its deadline. So if long tasks of your own fill the pool, run it in another.
    ///
    /// ```
    /// let cores = std::thread::available_parallelism()?.get();
    /// assert_eq!(search_core::Budget::default().threads(cores).thread_limit(), cores);
    /// # Ok::<(), std::io::Error>(())
    /// ```
    #[cfg(feature = "parallel")]
    pub fn threads(mut self, limit: usize) -> Self {
        self.threads = limit.clamp(1, rayon_core::max_num_threads());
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

    /// For a solver's author: gives a [default](Self::default) budget the limits that it has not set,
    /// which are `nodes` nodes and 512 MB. Any other budget is left as it is.
    ///
    /// ```
    /// use search_core::Budget;
    ///
    /// let budget = Budget::default().megabytes(1).or_default_limits(1000);
    /// assert_eq!((budget.node_limit(), budget.memory_limit()), (Some(1000), Some(1 << 20)));
    /// assert_eq!(Budget::unlimited().or_default_limits(1000).node_limit(), None);
    /// ```
    pub fn or_default_limits(mut self, nodes: u64) -> Self {
        if self.keeps_defaults {
            self.nodes.get_or_insert(nodes);
            self.bytes.get_or_insert(DEFAULT_MEMORY_LIMIT);
        }
        self
    }

    /// The budget for each of `parts` searches that run one after another within this one.
    #[doc(hidden)]
    pub fn divided(&self, parts: u32) -> Self {
        Self {
            time: self.time.map(|time| time / parts.max(1)),
            nodes: self.nodes.map(|nodes| nodes / u64::from(parts.max(1))),
            ..self.clone()
        }
    }

    pub(crate) fn on_one_thread(self) -> Self {
        Self { threads: 1, ..self }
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

    /// The most threads: 1, unless the feature `parallel` is on and more were asked for.
    pub fn thread_limit(&self) -> usize {
        self.threads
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
            .field("threads", &self.threads)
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
