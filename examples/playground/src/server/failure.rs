//! A refusal, sent as plain text.

use std::fmt::Display;

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};

use crate::model::PlaceInFile;

pub(super) struct Failure {
    status: StatusCode,
    message: String,
    puzzles_in_file: Option<usize>,
}

impl Failure {
    pub(super) fn new(status: StatusCode, message: impl Display) -> Self {
        let message = message.to_string();
        Self {
            status,
            message,
            puzzles_in_file: None,
        }
    }
}

/// The libraries' errors are all about what they were given.
impl From<anyhow::Error> for Failure {
    fn from(error: anyhow::Error) -> Self {
        Self {
            puzzles_in_file: error.downcast_ref().map(|place: &PlaceInFile| place.count),
            ..Self::new(StatusCode::UNPROCESSABLE_ENTITY, format_args!("{error:#}"))
        }
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        let header = self
            .puzzles_in_file
            .map(|count| [("puzzles-in-file", count)]);
        (self.status, header, self.message).into_response()
    }
}
