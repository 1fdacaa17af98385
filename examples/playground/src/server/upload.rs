//! Receiving a request's body. One that stalls holds only the memory of what it has sent.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use axum::body::Body;
use axum::http::StatusCode;
use futures_util::StreamExt;
use playground_api::{Failure, UPLOAD_BYTES};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

/// An upload that sends nothing for this long is given up.
const PATIENCE: Duration = Duration::from_secs(30);

/// The memory for all the uploads together, a permit for each byte.
pub(super) struct Uploads(Arc<Semaphore>);

pub(super) struct Upload {
    bytes: Vec<u8>,
    permits: Vec<OwnedSemaphorePermit>,
}

impl Upload {
    pub(super) fn bytes(&self) -> &[u8] {
        &self.bytes
    }
}

impl Uploads {
    pub(super) fn new() -> Self {
        Self(Arc::new(Semaphore::new(4 * UPLOAD_BYTES)))
    }

    /// The first [`UPLOAD_BYTES`] of `body`.
    pub(super) async fn receive(&self, body: Body) -> Result<Upload, Failure> {
        let stalled = |_| Failure::new(StatusCode::REQUEST_TIMEOUT.into(), "the upload stalled");
        let crowded = |_| {
            Failure::new(
                StatusCode::TOO_MANY_REQUESTS.into(),
                "the playground is busy with other large files: try again",
            )
        };
        let mut chunks = body.into_data_stream();
        let mut upload = Upload {
            bytes: Vec::new(),
            permits: Vec::new(),
        };
        while upload.bytes.len() < UPLOAD_BYTES
            && let Some(chunk) = tokio::time::timeout(PATIENCE, chunks.next())
                .await
                .map_err(stalled)?
        {
            let chunk = chunk.context("the upload broke off")?;
            let chunk = &chunk[..chunk.len().min(UPLOAD_BYTES - upload.bytes.len())];
            let permit = Arc::clone(&self.0).try_acquire_many_owned(chunk.len() as u32);
            upload.permits.push(permit.map_err(crowded)?);
            upload.bytes.extend_from_slice(chunk);
        }
        Ok(upload)
    }
}
