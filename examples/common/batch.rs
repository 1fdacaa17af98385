//! Working through every puzzle of every file, on several threads.

use std::process::ExitCode;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use anyhow::Result;
use indicatif::ProgressBar;
use rayon::prelude::*;
use search_core::{Budget, CancelToken, Progress};

use crate::picture::Destination;
use crate::printer::{Place, Printer};
use crate::report::milliseconds;
use crate::{Options, Report, Source, terminal};

/// Work that ends sooner than this shows no progress.
const PATIENCE: Duration = Duration::from_millis(400);
/// The usual exit status of a program that Ctrl-C ended.
const INTERRUPTED: i32 = 130;

/// The puzzles being worked on at this moment.
static WORKING: AtomicUsize = AtomicUsize::new(0);

/// One puzzle's share of a batch.
#[derive(Debug)]
pub struct Job<'a> {
    options: &'a Options,
    budget: Budget,
}

impl Job<'_> {
    /// The limits that the flags set. It also answers to Ctrl-C and shows progress.
    pub fn budget(&self) -> Budget {
        self.budget.clone()
    }

    /// An empty report.
    pub fn report(&self) -> Report {
        Report::new(self.options)
    }
}

/// Reads each source with `read`, gives each of its puzzles to `work`, and prints the reports in
/// input order. A bad file or puzzle is reported and the rest go on.
///
/// The exit status is 2 if any input was bad, else 1 if any puzzle was left unsolved, else 0.
///
/// # Errors
/// If `--out` or `--threads` cannot be used.
pub fn run<P: Send>(
    options: &Options,
    sources: &[Source],
    read: impl Fn(&[u8]) -> Result<Vec<Result<P>>> + Sync,
    work: impl Fn(&P, &Job<'_>) -> Result<Report> + Sync,
) -> Result<ExitCode> {
    let destination = options
        .out
        .as_deref()
        .map(|path| Destination::new(path, sources));
    let destination = destination.transpose()?;
    let cancel = cancel_on_ctrl_c();
    let spinner = ProgressBar::new_spinner();
    let printer = Mutex::new(Printer::new(sources, options.json, spinner.clone()));
    let submit = |place, report| {
        let mut printer = printer
            .lock()
            .unwrap_or_else(std::sync::PoisonError::into_inner);
        printer.submit(place, report);
    };

    let one_puzzle = |puzzle: P, place: Place, read_time: Duration| -> Result<Report> {
        let (spinner, title) = (spinner.clone(), place.title(sources));
        let budget = (options.budget().cancel_with(&cancel))
            .on_progress(move |progress| show_progress(&spinner, &title, progress));
        WORKING.fetch_add(1, Ordering::Relaxed);
        let report = work(&puzzle, &Job { options, budget });
        let report = report.map(|report| report.field("read_ms", milliseconds(read_time)));
        let report = report.map(|report| save_picture(report, destination.as_ref(), place));
        WORKING.fetch_sub(1, Ordering::Relaxed);
        report
    };
    let one_source = |(number, source): (usize, &Source)| {
        let loaded = source.bytes().and_then(|bytes| {
            let started = Instant::now();
            let puzzles = read(&bytes)?;
            anyhow::ensure!(!puzzles.is_empty(), "the file holds no puzzle");
            Ok((started.elapsed() / puzzles.len() as u32, puzzles))
        });
        let (read_time, puzzles) =
            loaded.unwrap_or_else(|error| (Duration::ZERO, vec![Err(error)]));
        let count = puzzles.len();
        let puzzles = (1..).zip(puzzles).take_while(|_| !cancel.is_canceled());
        // A bridge hands out work in order, so that the output is not held back.
        puzzles.par_bridge().for_each(|(index, puzzle)| {
            let place = Place {
                source: number,
                index,
                count,
            };
            submit(
                place,
                puzzle.and_then(|puzzle| one_puzzle(puzzle, place, read_time)),
            );
        });
    };

    let threads = options.threads.map_or(0, usize::from);
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .build()?;
    let pending = sources
        .iter()
        .enumerate()
        .take_while(|_| !cancel.is_canceled());
    pool.install(|| pending.par_bridge().for_each(one_source));
    Ok(printer
        .into_inner()
        .unwrap_or_else(std::sync::PoisonError::into_inner)
        .finish())
}

/// A picture that cannot be saved does not cost the user the answer.
fn save_picture(mut report: Report, destination: Option<&Destination<'_>>, place: Place) -> Report {
    if let Some(destination) = destination {
        if report.picture.is_none() {
            report
                .warnings
                .push("there is nothing to draw, so --out was not written".into());
        }
        report.saved = (report.picture.take())
            .map(|picture| destination.save(&picture, place.source, place.index, place.count));
    }
    report
}

/// The first Ctrl-C stops the searches, which then give their best answers. A second one, or one
/// that comes while there is no search to stop, ends the program.
fn cancel_on_ctrl_c() -> CancelToken {
    let token = CancelToken::new();
    let handle = token.clone();
    // If this fails, Ctrl-C simply ends the program as usual.
    let _ = ctrlc::set_handler(move || {
        if handle.is_canceled() || WORKING.load(Ordering::Relaxed) == 0 {
            std::process::exit(INTERRUPTED);
        }
        handle.cancel();
    });
    token
}

fn show_progress(spinner: &ProgressBar, title: &str, progress: &Progress) {
    if progress.stats.elapsed < PATIENCE {
        return;
    }
    let best = (progress.best)
        .filter(|&cost| cost > 0.0)
        .map(|cost| (cost * 1e3).round() / 1e3);
    let known = match (best, progress.lower_bound) {
        (Some(best), bound) if bound > 0.0 => format!("best {best}, at least {bound}, "),
        (Some(best), _) => format!("best {best}, "),
        (None, bound) if bound > 0.0 => format!("at least {bound}, "),
        (None, _) => String::new(),
    };
    let (nodes, time) = (
        progress.stats.expanded,
        terminal::duration(progress.stats.elapsed),
    );
    spinner.set_message(format!(
        "{title}: {known}{nodes} nodes, {time} (Ctrl-C stops)"
    ));
    spinner.tick();
}
