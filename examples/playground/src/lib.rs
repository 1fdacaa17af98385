//! What the playground's page asks for, whether a server or a web worker brings the request.
//!
//! `common` adapts each puzzle, `model` hides their types, and [`Playground`] has the routes.
// Every error is a message for the user, and a puzzle's types need not be `Debug`.
#![expect(clippy::missing_errors_doc, missing_debug_implementations)]

mod api;
mod model;
mod puzzles;

pub use api::{Caller, Effort, Failure, Job, Playground, Reply, Store, UPLOAD_BYTES};
pub use common::page::Settings;
