//! What a search knows at its end, in words.

use std::fmt::{self, Display};

use puzzle_io::Cell;
use search_core::{Outcome, Status, Stop};
use serde::Serialize;
use serde_json::{Value, json};

use crate::words::count;

/// How much is known.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Proof {
    /// There is an answer, and no better or no other one.
    Proven,
    /// There is an answer.
    Found,
    /// There is no answer, though one may exist.
    Open,
    /// It is proven that there is no answer.
    Impossible,
}

/// What a search knows at its end. It prints as one line.
#[derive(Debug, Serialize)]
#[must_use]
pub struct Verdict {
    /// How much is known.
    pub proof: Proof,
    /// The verdict in a few words.
    pub headline: String,
    /// More about it, a clause each.
    pub details: Vec<String>,
    /// What the answer suggests is wrong with the reading.
    #[serde(skip)]
    pub warnings: Vec<String>,
    /// What scripts are told, and what decides the exit status.
    #[serde(skip)]
    pub status: Status,
    /// The verdict in a word or two, for a table.
    #[serde(skip)]
    pub brief: &'static str,
    /// The JSON fields that say the same.
    #[serde(skip)]
    pub fields: Value,
}

impl Verdict {
    /// Of a search that has a solution.
    pub fn solved(proof: Proof, headline: impl Display) -> Self {
        Self {
            proof,
            headline: headline.to_string(),
            details: Vec::new(),
            warnings: Vec::new(),
            status: Status::Solved,
            brief: "solved",
            fields: Value::Null,
        }
    }

    /// Of a search that has no solution to show.
    pub fn unanswered(status: Status) -> Self {
        let Status::Stopped(stop) = status else {
            let verdict = Self::solved(Proof::Impossible, "Proven unsolvable");
            return verdict.in_brief(status, "unsolvable");
        };
        let brief = match stop {
            Stop::TimeLimit => "stopped: time",
            Stop::NodeLimit => "stopped: nodes",
            Stop::MemoryLimit => "stopped: memory",
            _ => "stopped",
        };
        let verdict = Self::solved(Proof::Open, "No answer").adding(Some(stop));
        verdict.in_brief(status, brief)
    }

    /// Of a search for the fewest moves.
    pub fn shortest<S>(outcome: &Outcome<S>) -> Self {
        let bound = outcome.lower_bound();
        let at_least = (bound > 0).then(|| format!("it takes at least {}", count(bound, "move")));
        let verdict = match outcome.cost().map(|moves| count(moves, "move")) {
            None => Self::unanswered(outcome.status()).adding(at_least),
            Some(moves) if outcome.is_optimal() => {
                Self::solved(Proof::Proven, format_args!("{moves}, proven shortest"))
                    .in_brief(Status::Solved, "optimal")
            }
            Some(moves) => Self::solved(Proof::Found, format_args!("{moves}, not proven shortest"))
                .adding(at_least)
                .adding(outcome.stop()),
        };
        let fields = json!({"optimal": outcome.is_optimal(), "lower_bound": bound});
        Self { fields, ..verdict }
    }

    /// Of a search for a solution and then for a second one. `differs_at` is where two differ.
    pub fn unique<S>(outcome: &Outcome<S, ()>, is_unique: bool, differs_at: Option<Cell>) -> Self {
        let verdict = match differs_at {
            _ if outcome.solution().is_none() => Self::unanswered(outcome.status()),
            _ if is_unique => Self::solved(Proof::Proven, "Solved, and proven unique"),
            Some(cell) => Self::solved(Proof::Found, "Solved, but not unique")
                .adding(Some(format!("another solution differs at {cell}"))),
            None => Self::solved(Proof::Found, "Solved, not proven unique").adding(outcome.stop()),
        };
        let solutions = match verdict.proof {
            Proof::Impossible => Some("0"),
            Proof::Proven => Some("1"),
            _ => differs_at.map(|_| "2+"),
        };
        let differs_at = differs_at.map(|cell| [cell.row, cell.column]);
        let fields = json!({"solutions": solutions, "differs_at": differs_at});
        Self { fields, ..verdict }
    }

    /// Sets the status and the word for a table.
    pub fn in_brief(mut self, status: Status, brief: &'static str) -> Self {
        (self.status, self.brief) = (status, brief);
        self
    }

    /// Adds a detail, if there is one.
    pub fn adding(mut self, detail: Option<impl Display>) -> Self {
        self.details.extend(detail.map(|text| text.to_string()));
        self
    }

    /// Adds a warning, if there is one.
    pub fn warning(mut self, warning: Option<impl Display>) -> Self {
        self.warnings.extend(warning.map(|text| text.to_string()));
        self
    }
}

impl Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.headline)?;
        if !self.details.is_empty() {
            write!(f, ": {}", self.details.join("; "))?;
        }
        Ok(())
    }
}
