//! Printing reports in input order, whatever order they are finished in.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::ExitCode;
use std::sync::LazyLock;

use anyhow::Result;
use indicatif::ProgressBar;
use serde_json::{Value, json};

use super::output::{TextOutput, UNSOLVED, complain, print};
use super::terminal::{bold, printable};
use super::{Report, merged, table};

/// The line on standard error that shows progress.
pub(super) static SPINNER: LazyLock<ProgressBar> = LazyLock::new(ProgressBar::new_spinner);

/// Puzzle `index` (from 1) of the `count` in source number `source` (from 0).
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place<'a> {
    pub(super) source: usize,
    pub(super) index: usize,
    pub(super) count: usize,
    pub(super) file: &'a Path,
}

impl Place<'_> {
    pub(super) fn title(self) -> String {
        let name = printable(self.file.display());
        match self.count {
            1 => name,
            _ => format!("{name}, puzzle {}", self.index),
        }
    }
}

#[derive(Default)]
pub(super) struct Printer<'a> {
    sources: usize,
    /// Where the puzzles' texts go, if not to standard output.
    text_file: Option<TextOutput<'a>>,
    waiting: BTreeMap<Place<'a>, Report>,
    /// The sources that are printed, and the puzzles of the next one that are.
    printed: (usize, usize),
    has_printed_text: bool,
    exit_status: u8,
}

impl<'a> Printer<'a> {
    pub(super) fn new(sources: usize, text_file: Option<TextOutput<'a>>) -> Self {
        Self {
            sources,
            text_file,
            ..Self::default()
        }
    }

    pub(super) fn submit(&mut self, place: Place<'a>, report: Report) {
        self.waiting.insert(place, report);
        while let Some(entry) = self.waiting.first_entry()
            && (entry.key().source, entry.key().index - 1) == self.printed
        {
            let (place, report) = entry.remove_entry();
            self.printed = if place.index < place.count {
                (place.source, place.index)
            } else {
                (place.source + 1, 0)
            };
            SPINNER.set_message("");
            SPINNER.suspend(|| self.show(place, report));
        }
    }

    pub(super) fn finish(mut self) -> ExitCode {
        SPINNER.finish_and_clear();
        // Ctrl-C leaves gaps, behind which finished reports may still be waiting.
        for (place, report) in std::mem::take(&mut self.waiting) {
            self.show(place, report);
        }
        if self.printed.0 < self.sources {
            complain("interrupted: the other puzzles were not tried");
            self.exit_status = self.exit_status.max(UNSOLVED);
        }
        ExitCode::from(self.exit_status)
    }

    fn show(&mut self, place: Place<'_>, mut report: Report) {
        if let Err(error) = self.put_out(place, &mut report) {
            report.fail(&error);
        }
        let warnings = report
            .warnings
            .iter()
            .map(|text| format!("warning: {text}"));
        for remark in warnings.chain(report.remarks) {
            complain(format_args!("{}: {remark}", place.title()));
        }
        self.exit_status = self.exit_status.max(report.exit_status);
    }

    fn put_out(&mut self, place: Place<'_>, report: &mut Report) -> Result<()> {
        let labeled = |file, fields| merged(json!({"file": file, "index": place.index}), fields);
        if let Some((file, text)) = self.text_file.as_mut().zip(report.fields["text"].as_str()) {
            file.add(text)?;
        }
        if report.json {
            report.fields["warnings"] = std::mem::take(&mut report.warnings).into();
            let object = labeled(place.file.display().to_string(), report.fields.take());
            print(&format!("{object}\n"));
        }
        if report.text.is_empty() || self.text_file.is_some() {
            return Ok(());
        }
        let is_first = !std::mem::replace(&mut self.has_printed_text, true);
        if let Some(rows) = report.csv_rows.take() {
            let labeled = |row| labeled(printable(place.file.display()), row);
            let rows: Vec<Value> = rows.into_iter().map(labeled).collect();
            print(&table::csv(&rows, is_first)?);
            return Ok(());
        }
        if self.sources > 1 || place.count > 1 {
            // As a comment, the title leaves the output of `read` readable as input.
            let gap = if is_first { "" } else { "\n" };
            print(&format!("{gap}{}\n", bold(format!("# {}", place.title()))));
        }
        print(&report.text);
        Ok(())
    }
}
