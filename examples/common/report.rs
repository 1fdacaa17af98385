//! What there is to say about one puzzle.

use std::path::PathBuf;
use std::time::Duration;

use puzzle_io::Svg;
use search_core::{Outcome, Status};
use serde_json::{Map, Value};

use crate::{Options, Table};

/// What there is to say about one puzzle, to a person and to a script. Each form is built only if
/// the flags ask for it.
#[derive(Debug)]
#[must_use]
pub struct Report {
    pub(crate) status: Option<Status>,
    pub(crate) has_fault: bool,
    pub(crate) fields: Map<String, Value>,
    pub(crate) warnings: Vec<String>,
    pub(crate) text: String,
    pub(crate) csv_header: Option<String>,
    pub(crate) picture: Option<Svg>,
    /// Where the picture went, once it has been saved.
    pub(crate) saved: Option<anyhow::Result<PathBuf>>,
    json: bool,
    wants_picture: bool,
}

impl Report {
    pub(crate) fn new(options: &Options) -> Self {
        Self {
            status: None,
            has_fault: false,
            fields: Map::new(),
            warnings: Vec::new(),
            text: String::new(),
            csv_header: None,
            picture: None,
            saved: None,
            json: options.json,
            wants_picture: options.out.is_some(),
        }
    }

    /// Sets the status, which decides the exit status.
    pub fn status(mut self, status: Status) -> Self {
        self.status = Some(status);
        self
    }

    /// Makes the exit status 1 whatever the status, if the player's own answer is wrong.
    pub fn fault(mut self, has_fault: bool) -> Self {
        self.has_fault = has_fault;
        self
    }

    /// Sets the status, the time and the node counts from a search's outcome.
    pub fn outcome<S, C: Copy + PartialOrd + Default>(self, outcome: &Outcome<S, C>) -> Self {
        let stats = outcome.stats();
        self.status(outcome.status())
            .field("solve_ms", milliseconds(stats.elapsed))
            .field("expanded", stats.expanded)
            .field("generated", stats.generated)
            .field("stopped_by", outcome.stop().map(|stop| stop.to_string()))
    }

    /// As [`outcome`](Self::outcome), with `optimal` and `lower_bound`.
    pub fn shortest<S>(self, outcome: &Outcome<S>) -> Self {
        self.outcome(outcome)
            .field("optimal", outcome.is_optimal())
            .field("lower_bound", outcome.lower_bound())
    }

    /// Adds a field to the JSON, or replaces it.
    pub fn field(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.fields.insert(name.to_owned(), value.into());
        self
    }

    /// Adds doubts about the reading.
    pub fn warnings(mut self, warnings: impl IntoIterator<Item: ToString>) -> Self {
        (self.warnings).extend(warnings.into_iter().map(|warning| warning.to_string()));
        self
    }

    /// Adds lines for a person.
    pub fn text(mut self, text: impl FnOnce() -> String) -> Self {
        if !self.json {
            self.text += &text();
            if !self.text.is_empty() && !self.text.ends_with('\n') {
                self.text.push('\n');
            }
        }
        self
    }

    /// Adds a table: aligned for a person, as CSV, or as the JSON field `rows`. Its
    /// [searches](Table::search) give the status, if none is set.
    pub fn table(mut self, table: &Table, csv: bool) -> Self {
        self.status = self.status.or(table.status);
        if csv {
            self.csv_header = Some(table.csv_header());
        }
        self.field("rows", table.to_json()).text(|| {
            if csv {
                table.csv_rows()
            } else {
                table.aligned()
            }
        })
    }

    /// Sets what `--out` saves.
    pub fn picture(mut self, picture: impl FnOnce() -> Option<Svg>) -> Self {
        if self.wants_picture {
            self.picture = picture();
        }
        self
    }
}

/// A duration in milliseconds, to the microsecond.
pub fn milliseconds(duration: Duration) -> f64 {
    duration.as_micros() as f64 / 1000.0
}

pub(crate) fn status_name(status: Status) -> &'static str {
    match status {
        Status::Solved => "solved",
        Status::Unsolvable => "unsolvable",
        Status::Stopped(_) => "stopped",
    }
}
