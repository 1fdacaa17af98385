//! Working through every puzzle of every file, on several threads.

use std::path::Path;
use std::process::ExitCode;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use rayon::ThreadPoolBuilder;
use rayon::prelude::*;
use search_core::{Budget, Progress, Solve};

use super::interrupt::{Working, cancel_on_interrupt};
use super::output::TextOutput;
use super::picture::{Destination, check_drawable};
use super::printer::{Place, Printer, SPINNER};
use super::{BAD_INPUT, Command, Options, Report, Session, Source, complain};
use crate::adapter::{Input, Setup, read};
use crate::words::{duration, milliseconds};

/// Work that ends sooner than this shows no progress.
const PATIENCE: Duration = Duration::from_millis(400);

/// What a verb does with one puzzle.
pub trait Work<C: Command>: Fn(&Job<'_, C>) -> Result<Report> + Sync {}

impl<C: Command, F: Fn(&Job<'_, C>) -> Result<Report> + Sync> Work<C> for F {}

/// One puzzle's share of a batch.
pub struct Job<'a, C: Command> {
    /// The puzzle's own flags.
    pub adapter: &'a C,
    /// The puzzle.
    pub input: &'a Input<C>,
    pub(super) options: &'a Options,
    /// The limits that the flags set. It also answers to Ctrl-C, and shows progress.
    pub budget: Budget,
}

impl<C: Command> Job<'_, C> {
    /// The seed and the limits that the flags set, for the chosen algorithm or for `another`.
    pub(super) fn setup(&self, another: Option<&'static str>) -> Result<Setup<'static>> {
        let algorithm = another.unwrap_or(self.algorithms()?[0]);
        let nodes = self.budget.node_limit().or(C::node_limit(algorithm));
        Ok(Setup {
            algorithm: Some(algorithm),
            seed: self.options.seed,
            budget: nodes.into_iter().fold(self.budget.clone(), Budget::nodes),
        })
    }

    /// The algorithms that suit the puzzle, the default first, or only the chosen one.
    pub(super) fn algorithms(&self) -> Result<Vec<&'static str>> {
        let mut names = C::Solver::algorithms_for(&self.input.puzzle);
        if let Some(chosen) = &self.options.algorithm {
            let suited = names.join(", ");
            names.retain(|name| name == chosen);
            ensure!(
                !names.is_empty(),
                "{chosen} does not suit this puzzle; choose one of {suited}"
            );
        }
        Ok(names)
    }

    /// The solver, with all that the flags set.
    pub fn solver(&self) -> Result<C::Solver> {
        self.adapter.solver(&self.setup(None)?)
    }

    /// A report that has the puzzle, and the doubts about it.
    pub fn report(&self) -> Report {
        let mut report = Report::new(self.options);
        report.wants_picture &= check_drawable(C::cells(&self.input.puzzle)).is_ok();
        if let Some(bounds) = self.input.bounds {
            report = report
                .field(
                    "box",
                    [bounds.left, bounds.top, bounds.right, bounds.bottom],
                )
                .fields(|| C::played_fields(self.input));
        }
        (report.warnings(&self.input.warnings)).fields(|| C::puzzle_fields(&self.input.puzzle))
    }
}

/// If there is a `text_file`, the puzzles' texts go there, and `--out` saves no pictures.
pub(super) fn run<C: Command>(
    session: &Session<C>,
    sources: &[Source],
    text_file: Option<&Path>,
    work: impl Work<C>,
) -> Result<ExitCode> {
    let (adapter, mut options) = (&session.adapter, session.options.clone());
    let inputs = [sources, &adapter.other_inputs()].concat();
    let text_file = text_file
        .map(|path| TextOutput::file(path, &inputs))
        .transpose()?;
    options.out.take_if(|_| text_file.is_some());
    let destination = (options.out.as_deref()).map(|path| Destination::new(path, sources, &inputs));
    let destination = destination.transpose()?;
    let cancel = cancel_on_interrupt();
    let printer = Mutex::new(Printer::new(sources.len(), text_file));

    let one_puzzle = |input: &Input<C>, place: Place<'_>, read_time: Duration| -> Result<Report> {
        let (_working, title, options) = (Working::start(), place.title(), &options);
        let budget = options
            .budget(C::time_limit(&input.puzzle))
            .cancel_with(&cancel);
        // In a batch, each puzzle has a thread, and one that waited for helpers would start another.
        let is_alone = sources.len() == 1 && place.count == 1;
        let budget = budget.threads(if is_alone { options.threads() } else { 1 });
        let budget = budget.on_progress(move |progress| show_progress(&title, progress));
        let job = Job {
            adapter,
            input,
            options,
            budget,
        };
        // A picture is refused before the search, which goes on all the same.
        let cells = C::cells(&input.puzzle);
        let refusal = destination.as_ref().and(check_drawable(cells).err());
        if let Some(error) = &refusal {
            complain(format_args!("{}: error: {error}", place.title()));
        }
        let mut report = work(&job)?.field("read_ms", milliseconds(read_time));
        if let Some(error) = refusal {
            report = report.warnings(options.json.then_some(error));
            report.exit_status = BAD_INPUT;
        } else if let Some(to) = &destination {
            (to.save(&mut report, place)).unwrap_or_else(|error| report.fail(&error));
        }
        Ok(report)
    };
    let one_source = |source: usize| {
        let loaded = sources[source].bytes().and_then(|bytes| {
            let started = Instant::now();
            let inputs = read(adapter, &bytes, options.crop)?;
            ensure!(!inputs.is_empty(), "the file holds no puzzle");
            Ok((started.elapsed() / inputs.len() as u32, inputs))
        });
        let (read_time, inputs) = loaded.unwrap_or_else(|error| (Duration::ZERO, vec![Err(error)]));
        let (count, file) = (inputs.len(), sources[source].name());
        let inputs = (1..).zip(inputs).take_while(|_| !cancel.is_canceled());
        // A bridge hands out work in order, so that the output is not held back.
        inputs.par_bridge().for_each(|(index, input)| {
            let place = Place {
                source,
                index,
                count,
                file,
            };
            let report = input.and_then(|input| one_puzzle(&input, place, read_time));
            let report = report.unwrap_or_else(|error| Report::of_error(&options, &error));
            (printer.lock().unwrap_or_else(PoisonError::into_inner)).submit(place, report);
        });
    };

    let pool = ThreadPoolBuilder::new()
        .num_threads(options.threads())
        .build()?;
    let pending = (0..sources.len()).take_while(|_| !cancel.is_canceled());
    pool.install(|| pending.par_bridge().for_each(one_source));
    let printer = printer.into_inner().unwrap_or_else(PoisonError::into_inner);
    Ok(printer.finish())
}

fn show_progress(title: &str, progress: &Progress) {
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
    let (nodes, time) = (progress.stats.expanded, duration(progress.stats.elapsed));
    SPINNER.set_message(format!(
        "{title}: {known}{nodes} nodes, {time} (Ctrl-C stops)"
    ));
    SPINNER.tick();
}
