//! What a search knows at its end, in words.

use std::fmt::Display;

use common::terminal::count;
use search_core::{Outcome, Status};
use serde::Serialize;

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Proof {
    /// There is an answer, and no better or no other one.
    Proven,
    /// There is an answer.
    Found,
    /// There is no answer, though one may exist.
    Open,
    /// It is proven that there is no answer.
    Impossible,
}

#[derive(Serialize)]
pub(crate) struct Verdict {
    proof: Proof,
    headline: String,
    details: Vec<String>,
}

impl Verdict {
    pub(crate) fn new(proof: Proof, headline: impl Display) -> Self {
        Self {
            proof,
            headline: headline.to_string(),
            details: Vec::new(),
        }
    }

    /// Of a search for the fewest moves.
    pub(crate) fn shortest<S>(outcome: &Outcome<S>) -> Self {
        let at_least = format!("It takes at least {}", count(outcome.lower_bound(), "move"));
        let at_least = (outcome.lower_bound() > 0).then_some(at_least);
        match outcome.cost().map(|moves| count(moves, "move")) {
            Some(moves) if outcome.is_optimal() => {
                Self::new(Proof::Proven, format_args!("{moves}, proven shortest"))
            }
            Some(moves) => Self::new(Proof::Found, format_args!("{moves}, not proven shortest"))
                .adding(at_least)
                .adding(outcome.stop()),
            None if outcome.status() == Status::Unsolvable => Self::unanswered(outcome),
            None => Self::unanswered(outcome).adding(at_least),
        }
    }

    /// Of a search that has no solution to show.
    pub(crate) fn unanswered<S, C: Copy + PartialOrd + Default>(outcome: &Outcome<S, C>) -> Self {
        match outcome.status() {
            Status::Stopped(stop) => Self::new(Proof::Open, "No answer").adding(Some(stop)),
            _ => Self::new(Proof::Impossible, "Proven unsolvable"),
        }
    }

    pub(crate) fn headline(&self) -> &str {
        &self.headline
    }

    pub(crate) fn adding(mut self, detail: Option<impl Display>) -> Self {
        self.details.extend(detail.map(|text| text.to_string()));
        self
    }
}
