//! A refusal.

use std::fmt::Display;

use crate::model::PlaceInFile;

/// Why a request was refused.
pub struct Failure {
    /// As in HTTP.
    pub status: u16,
    /// For the user.
    pub message: String,
    /// If one puzzle of a file was refused, how many the file has.
    pub puzzles_in_file: Option<usize>,
}

impl Failure {
    /// A refusal with this HTTP status.
    pub fn new(status: u16, message: impl Display) -> Self {
        Self {
            status,
            message: message.to_string(),
            puzzles_in_file: None,
        }
    }

    pub(super) fn not_found(message: impl Display) -> Self {
        Self::new(404, message)
    }
}

/// The libraries' errors are all about what they were given, which HTTP calls unprocessable.
impl From<anyhow::Error> for Failure {
    fn from(error: anyhow::Error) -> Self {
        Self {
            puzzles_in_file: error.downcast_ref().map(|place: &PlaceInFile| place.count),
            ..Self::new(422, format_args!("{error:#}"))
        }
    }
}
