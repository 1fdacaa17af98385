//! Searching on another thread, so that the screen never waits.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use amado::{Budget, CancelToken};

/// Work that sends its results as it gets them. Dropping it cancels the work.
pub(super) struct Task<T> {
    results: Receiver<T>,
    cancel: CancelToken,
}

impl<T: Send + 'static> Task<T> {
    /// `work` gets a budget of `seconds` for each search that it runs.
    pub(super) fn start(
        seconds: u64,
        work: impl FnOnce(Budget, &Sender<T>) + Send + 'static,
    ) -> Self {
        let (cancel, (sender, results)) = (CancelToken::new(), channel());
        let budget = Budget::unlimited()
            .time(Duration::from_secs(seconds))
            .megabytes(256)
            .cancel_with(&cancel);
        std::thread::spawn(move || work(budget, &sender));
        Self { results, cancel }
    }

    /// Work that has one result.
    pub(super) fn once(seconds: u64, work: impl FnOnce(Budget) -> T + Send + 'static) -> Self {
        // Sending fails only if the task was dropped, and then no one wants the result.
        Self::start(seconds, |budget, sender| drop(sender.send(work(budget))))
    }

    /// The next result, if one is ready.
    pub(super) fn poll(&self) -> Option<T> {
        self.results.try_recv().ok()
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}

/// The result of a task that has one, if it is ready. The task is then over.
pub(super) fn finish<T: Send + 'static>(task: &mut Option<Task<T>>) -> Option<T> {
    let result = task.as_ref()?.poll()?;
    *task = None;
    Some(result)
}
