//! Slow work: off the server's thread, a few pieces at a time, and no longer than someone waits.

use std::sync::Arc;
use std::time::Duration;

use axum::http::StatusCode;
use playground_api::Failure;
use search_core::CancelToken;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

pub(super) struct Workers {
    count: usize,
    free: Arc<Semaphore>,
    patience: Duration,
}

impl Workers {
    /// Further work waits its turn.
    pub(super) fn patient(count: usize) -> Self {
        Self {
            count,
            free: Arc::new(Semaphore::new(count)),
            patience: Duration::from_secs(120),
        }
    }

    /// Further work is refused, after just long enough for a canceled search to end.
    pub(super) fn impatient(count: usize) -> Self {
        Self {
            patience: Duration::from_secs(1),
            ..Self::patient(count)
        }
    }

    pub(super) fn busy(&self) -> usize {
        self.count - self.free.available_permits()
    }

    pub(super) async fn hire(&self) -> Result<Worker, Failure> {
        match tokio::time::timeout(self.patience, Arc::clone(&self.free).acquire_owned()).await {
            Ok(Ok(permit)) => Ok(Worker(permit)),
            _ => Err(Failure::new(
                StatusCode::TOO_MANY_REQUESTS.into(),
                format_args!(
                    "the playground is busy with {} other jobs: cancel one, or wait",
                    self.count
                ),
            )),
        }
    }
}

pub(super) struct Worker(OwnedSemaphorePermit);

impl Worker {
    /// Starts `work`, which goes on whether or not anyone waits for it.
    pub(super) fn run<T: Send + 'static, F: FnOnce() -> anyhow::Result<T> + Send + 'static>(
        self,
        work: F,
    ) -> impl Future<Output = Result<T, Failure>> + use<T, F> {
        let task = tokio::task::spawn_blocking(move || {
            let _permit = self.0;
            work()
        });
        async {
            let failed = "the playground failed at this; the terminal says why";
            Ok(task
                .await
                .map_err(|_| Failure::new(StatusCode::INTERNAL_SERVER_ERROR.into(), failed))??)
        }
    }
}

/// Cancels searches when it is dropped, as a request and its reply are when the browser hangs up.
#[derive(Default)]
pub(super) struct Leash(pub(super) CancelToken);

impl Drop for Leash {
    fn drop(&mut self) {
        self.0.cancel();
    }
}
