//! Printing reports in input order, whatever order they are finished in.

use std::collections::BTreeMap;
use std::process::ExitCode;

use anyhow::Result;
use indicatif::ProgressBar;
use search_core::Status;
use serde_json::{Map, Value};

use crate::output::{BAD_INPUT, complain, print};
use crate::report::status_name;
use crate::table::csv_field;
use crate::{Report, Source, terminal};

const UNSOLVED: u8 = 1;

/// Puzzle `index` (from 1) of the `count` in source number `source` (from 0).
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Place {
    pub(crate) source: usize,
    pub(crate) index: usize,
    pub(crate) count: usize,
}

impl Place {
    pub(crate) fn title(self, sources: &[Source]) -> String {
        let name = sources[self.source].name().display();
        match self.count {
            1 => name.to_string(),
            _ => format!("{name}, puzzle {}", self.index),
        }
    }
}

pub(crate) struct Printer<'a> {
    sources: &'a [Source],
    json: bool,
    spinner: ProgressBar,
    waiting: BTreeMap<Place, Result<Report>>,
    /// The source and the index of the report that is due next.
    due: (usize, usize),
    has_printed: bool,
    exit_status: u8,
}

impl<'a> Printer<'a> {
    pub(crate) fn new(sources: &'a [Source], json: bool, spinner: ProgressBar) -> Self {
        Self {
            sources,
            json,
            spinner,
            waiting: BTreeMap::new(),
            due: (0, 1),
            has_printed: false,
            exit_status: 0,
        }
    }

    pub(crate) fn submit(&mut self, place: Place, report: Result<Report>) {
        self.waiting.insert(place, report);
        while let Some(entry) = self.waiting.first_entry()
            && (entry.key().source, entry.key().index) == self.due
        {
            let (place, report) = entry.remove_entry();
            self.due = if place.index < place.count {
                (place.source, place.index + 1)
            } else {
                (place.source + 1, 1)
            };
            self.show(place, report);
        }
    }

    pub(crate) fn finish(mut self) -> ExitCode {
        self.spinner.finish_and_clear();
        // Ctrl-C leaves gaps, behind which finished reports may still be waiting.
        for (place, report) in std::mem::take(&mut self.waiting) {
            self.show(place, report);
        }
        if self.due.0 < self.sources.len() {
            complain("interrupted: the other puzzles were not tried");
            self.exit_status = self.exit_status.max(UNSOLVED);
        }
        ExitCode::from(self.exit_status)
    }

    fn show(&mut self, place: Place, report: Result<Report>) {
        self.exit_status = self.exit_status.max(match &report {
            Err(_)
            | Ok(Report {
                saved: Some(Err(_)),
                ..
            }) => BAD_INPUT,
            Ok(Report {
                status: None | Some(Status::Solved),
                has_fault: false,
                ..
            }) => 0,
            Ok(_) => UNSOLVED,
        });
        self.spinner.set_message("");
        self.spinner.clone().suspend(|| match report {
            _ if self.json => print(&format!("{}\n", self.to_json(place, report))),
            Ok(report) => self.show_to_person(place, &report),
            Err(error) => complain(&format!("{}: error: {error:#}", place.title(self.sources))),
        });
    }

    fn to_json(&self, place: Place, report: Result<Report>) -> Value {
        let mut object = Map::new();
        let mut set = |name: &str, value: Value| object.insert(name.to_owned(), value);
        set(
            "file",
            self.sources[place.source].name().to_string_lossy().into(),
        );
        set("index", place.index.into());
        match report {
            Ok(report) => {
                if let Some(status) = report.status {
                    set("status", status_name(status).into());
                }
                set("warnings", report.warnings.into());
                match report.saved {
                    Some(Ok(path)) => drop(set("out", path.to_string_lossy().into())),
                    Some(Err(error)) => complain(&format!("error: {error:#}")),
                    None => {}
                }
                object.extend(report.fields);
            }
            Err(error) => {
                set("status", "error".into());
                set("error", format!("{error:#}").into());
            }
        }
        object.into()
    }

    fn show_to_person(&mut self, place: Place, report: &Report) {
        let title = place.title(self.sources);
        let is_first = !std::mem::replace(&mut self.has_printed, true);
        if let Some(header) = &report.csv_header {
            if is_first {
                print(&format!("file,index,{header}\n"));
            }
            let file = csv_field(&self.sources[place.source].name().to_string_lossy());
            for row in report.text.lines() {
                print(&format!("{file},{},{row}\n", place.index));
            }
        } else if self.sources.len() > 1 || place.count > 1 {
            // As a comment, the title leaves the output of `read` and `convert` readable as input.
            let gap = if is_first { "" } else { "\n" };
            print(&format!(
                "{gap}{}\n{}",
                terminal::bold(format!("# {title}")),
                report.text
            ));
        } else {
            print(&report.text);
        }
        for warning in &report.warnings {
            complain(&format!("{title}: warning: {warning}"));
        }
        match &report.saved {
            Some(Ok(path)) => complain(&format!("saved {}", path.display())),
            Some(Err(error)) => complain(&format!("{title}: error: {error:#}")),
            None => {}
        }
    }
}
