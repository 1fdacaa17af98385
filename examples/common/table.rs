//! The tables that `compare` prints.

use search_core::{Outcome, Status, Stop};
use serde_json::Value;

use crate::report::milliseconds;

/// Rows of named cells. Every row must have the same names, in the same order.
#[derive(Debug, Default)]
pub struct Table {
    header: Vec<&'static str>,
    rows: Vec<Vec<Value>>,
    /// That of the first search to settle the question, or else of the last.
    pub(crate) status: Option<Status>,
}

impl Table {
    /// Adds a row.
    pub fn row(&mut self, cells: impl IntoIterator<Item = (&'static str, Value)>) {
        let (header, row) = cells.into_iter().unzip();
        self.header = header;
        self.rows.push(row);
    }

    /// Adds the row of a search for the fewest moves: the labels, then how it ended and its work.
    pub fn search<S>(&mut self, labels: &[(&'static str, &str)], outcome: &Outcome<S>) {
        let stats = outcome.stats();
        let ending = match outcome.status() {
            Status::Solved if outcome.is_optimal() => "optimal",
            Status::Solved => "solved",
            Status::Unsolvable => "unsolvable",
            Status::Stopped(Stop::TimeLimit) => "stopped: time",
            Status::Stopped(Stop::NodeLimit) => "stopped: nodes",
            Status::Stopped(Stop::MemoryLimit) => "stopped: memory",
            Status::Stopped(_) => "stopped",
        };
        if self
            .status
            .is_none_or(|status| matches!(status, Status::Stopped(_)))
        {
            self.status = Some(outcome.status());
        }
        let labels = labels.iter().map(|&(name, label)| (name, label.into()));
        self.row(labels.chain([
            ("outcome", ending.into()),
            ("moves", outcome.cost().into()),
            ("expanded", stats.expanded.into()),
            ("generated", stats.generated.into()),
            ("ms", milliseconds(stats.elapsed).into()),
        ]));
    }

    pub(crate) fn to_json(&self) -> Value {
        let object = |row: &Vec<Value>| -> Value {
            self.header
                .iter()
                .copied()
                .zip(row.iter().cloned())
                .collect()
        };
        self.rows.iter().map(object).collect()
    }

    pub(crate) fn csv_header(&self) -> String {
        self.header.join(",")
    }

    pub(crate) fn csv_rows(&self) -> String {
        let line = |row: &Vec<Value>| {
            let cells: Vec<_> = row.iter().map(|cell| csv_field(&plain(cell, ""))).collect();
            cells.join(",") + "\n"
        };
        self.rows.iter().map(line).collect()
    }

    /// Text to the left of its column, and numbers to the right.
    pub(crate) fn aligned(&self) -> String {
        let mut lines = vec![String::new(); self.rows.len() + 1];
        for (column, &name) in self.header.iter().enumerate() {
            let values = || self.rows.iter().map(|row| &row[column]);
            let cells: Vec<_> = std::iter::once(name.to_owned())
                .chain(values().map(|value| plain(value, "-")))
                .collect();
            let width = cells
                .iter()
                .map(|cell| cell.chars().count())
                .max()
                .unwrap_or(0);
            let is_text = values().any(Value::is_string);
            for (line, cell) in lines.iter_mut().zip(cells) {
                let padded = if is_text {
                    format!("{cell:<width$}  ")
                } else {
                    format!("{cell:>width$}  ")
                };
                line.push_str(&padded);
            }
        }
        lines
            .iter()
            .map(|line| line.trim_end().to_owned() + "\n")
            .collect()
    }
}

fn plain(value: &Value, nothing: &str) -> String {
    match value {
        Value::Null => nothing.to_owned(),
        Value::String(text) => text.clone(),
        Value::Number(number) if number.is_f64() => {
            format!("{:.3}", number.as_f64().unwrap_or(0.0))
        }
        other => other.to_string(),
    }
}

pub(crate) fn csv_field(text: &str) -> String {
    if text.contains([',', '"', '\n', '\r']) {
        format!("\"{}\"", text.replace('"', "\"\""))
    } else {
        text.to_owned()
    }
}
