//! What there is to say about one puzzle.

use anyhow::Result;
use puzzle_io::Svg;
use search_core::{Outcome, Status};
use serde_json::{Value, json};

use super::{BAD_INPUT, Options, UNSOLVED, table};
use crate::words::milliseconds;

/// What there is to say about one puzzle, to a person and to a script. Each form is built only if
/// the flags ask for it.
#[derive(Debug, Default)]
#[must_use]
pub struct Report {
    pub(super) exit_status: u8,
    pub(super) fields: Value,
    pub(super) warnings: Vec<String>,
    pub(super) text: String,
    pub(super) csv_rows: Option<Vec<Value>>,
    pub(super) picture: Option<Result<Svg>>,
    /// Lines for standard error, with or without `--json`.
    pub(super) remarks: Vec<String>,
    pub(super) json: bool,
    pub(super) wants_picture: bool,
}

impl Report {
    pub(super) fn new(options: &Options) -> Self {
        Self {
            json: options.json,
            wants_picture: options.out.is_some(),
            ..Self::default()
        }
    }

    /// The report on a puzzle that could not be read, or worked on.
    pub(super) fn of_error(options: &Options, error: &anyhow::Error) -> Self {
        let mut report = Self::new(options).field("status", "error");
        report.fail(error);
        report.remarks.retain(|_| !options.json);
        report.field("error", format!("{error:#}"))
    }

    /// Notes a failure, which does not cost the user the rest of the report.
    pub(super) fn fail(&mut self, error: &anyhow::Error) {
        self.remarks.push(format!("error: {error:#}"));
        self.exit_status = BAD_INPUT;
    }

    /// Sets the status. Any but solved makes the exit status 1.
    pub fn status(mut self, status: Status) -> Self {
        self.exit_status = if status == Status::Solved {
            0
        } else {
            UNSOLVED
        };
        let name = match status {
            Status::Solved => "solved",
            Status::Unsolvable => "unsolvable",
            Status::Stopped(_) => "stopped",
        };
        self.field("status", name)
    }

    /// Makes the exit status 1 whatever the status was set to, if the player's own answer is wrong.
    pub fn fault(mut self, has_fault: bool) -> Self {
        if has_fault {
            self.exit_status = UNSOLVED;
        }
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

    /// Adds a field to the JSON, or replaces it.
    pub fn field(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.fields[name] = value.into();
        self
    }

    /// Adds the fields of an object to the JSON.
    pub fn fields(mut self, fields: impl FnOnce() -> Value) -> Self {
        if self.json {
            self.fields = merged(self.fields, fields());
        }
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

    /// Adds rows that all have the same fields: aligned for a person, as CSV, or as JSON.
    pub(super) fn table(mut self, rows: &[Value], csv: bool) -> Self {
        self.csv_rows = csv.then(|| rows.to_vec());
        self.fields(|| json!({"rows": rows}))
            .text(|| table::aligned(rows))
    }

    /// Sets what `--out` saves.
    pub fn picture(mut self, picture: impl FnOnce() -> Result<Svg>) -> Self {
        if self.wants_picture {
            self.picture = Some(picture());
        }
        self
    }
}

/// The fields of `first`, and then those of `second`.
pub fn merged(mut first: Value, second: Value) -> Value {
    if let Value::Object(fields) = second {
        for (name, value) in fields {
            first[name] = value;
        }
    }
    first
}
