//! The work that a request asks for, and who waits for it.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::Result;
use search_core::{Budget, CancelToken};
use serde::Serialize;
use web_time::Instant;

use crate::model::{Event, lock};

/// The least time between two reports of progress.
const PULSE: Duration = Duration::from_millis(80);

/// What a job takes, so that a server can limit how many run at once.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    /// Milliseconds, as a rule.
    Drawing,
    /// Up to a second, and the memory of a decoded picture.
    Reading,
    /// Seconds, and all the memory that it is allowed.
    Searching,
    /// The same, and the page wants to be told how it goes.
    Solving,
}

type Work = Box<dyn FnOnce(&[u8], &Caller) -> Result<Reply> + Send>;

/// A request that has been accepted, and not yet done.
pub struct Job {
    /// What it takes.
    pub effort: Effort,
    work: Work,
}

impl Job {
    pub(super) fn new(
        effort: Effort,
        work: impl FnOnce(&[u8], &Caller) -> Result<Reply> + Send + 'static,
    ) -> Self {
        Self {
            effort,
            work: Box::new(work),
        }
    }

    /// Does the work, given the request's body.
    pub fn run(self, body: &[u8], caller: &Caller) -> Result<Reply> {
        (self.work)(body, caller)
    }
}

/// What a job gives.
pub struct Reply {
    /// As in HTTP.
    pub media_type: &'static str,
    /// The content.
    pub bytes: Vec<u8>,
}

impl Reply {
    pub(super) fn new(media_type: &'static str, bytes: impl Into<Vec<u8>>) -> Self {
        Self {
            media_type,
            bytes: bytes.into(),
        }
    }

    pub(super) fn json(value: &impl Serialize) -> Result<Self> {
        Ok(Self::new("application/json", serde_json::to_vec(value)?))
    }
}

/// Whoever waits for a job.
pub struct Caller {
    /// Stops the job's searches.
    pub token: CancelToken,
    /// The memory for a search.
    pub megabytes: usize,
    /// Is given a line of JSON about ten times a second, while a search runs.
    pub listen: Arc<dyn Fn(String) + Send + Sync>,
}

impl Caller {
    pub(super) fn budget(&self, time: Duration) -> Budget {
        self.untimed_budget().time(time)
    }

    pub(super) fn untimed_budget(&self) -> Budget {
        let budget = Budget::unlimited()
            .megabytes(self.megabytes)
            .threads(std::thread::available_parallelism().map_or(1, usize::from))
            .cancel_with(&self.token);
        self.reporting(budget, || None)
    }

    /// Has `budget` report its progress, each time with whatever other `news` there is.
    pub(crate) fn reporting(
        &self,
        budget: Budget,
        news: impl Fn() -> Option<Event> + Send + Sync + 'static,
    ) -> Budget {
        let (listen, started) = (Arc::clone(&self.listen), Instant::now());
        let due = Mutex::new(PULSE);
        budget.on_progress(move |progress| {
            let mut stats = progress.stats;
            stats.elapsed = started.elapsed();
            if stats.elapsed < *lock(&due) {
                return;
            }
            *lock(&due) = stats.elapsed + PULSE;
            let progress = Event::Progress {
                work: stats.into(),
                lower_bound: progress.lower_bound,
            };
            for event in [progress].into_iter().chain(news()) {
                listen(serde_json::to_string(&event).unwrap_or_default());
            }
        })
    }
}
