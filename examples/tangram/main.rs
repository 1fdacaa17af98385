//! Tangrams from the command line: `cargo run --release --example tangram -- --help`.
//!
//! The common verbs use `examples/common/puzzles/tangram`.

use std::ops::ControlFlow;
use std::process::ExitCode;

use anyhow::{Result, anyhow};
use common::cli::terminal::verdict_line;
use common::cli::{self, Files, Report, Session, verbs};
use common::puzzles::tangram::{Tangram, show};
use common::words;
use puzzle_io::Sheet;
use serde_json::Value;
use tangram::solve::{BigCount, Count, NotABoard};
use tangram::{Arrangement, BigUint, Mode, Position, draw};

/// The most tilings on one sheet.
const MOST_DRAWN: usize = 100;

type Job<'a> = cli::Job<'a, Tangram>;

#[derive(clap::Subcommand)]
enum Verb {
    /// Count a board's tilings
    Count(Files),
    /// List a board's tilings
    List {
        #[command(flatten)]
        files: Files,
        /// Also list those that are turned or flipped copies of others
        #[arg(long)]
        all: bool,
        /// Stop after this many
        #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u64).range(1..))]
        limit: u64,
    },
}

fn main() -> ExitCode {
    cli::main_with(|mut session: Session<Tangram>, verb| {
        session.adapter.mode.get_or_insert(Mode::Thirteen);
        match verb {
            Verb::Count(files) => session.each(&files, count),
            Verb::List { files, all, limit } => {
                session.each(&files, |job: &Job<'_>| list(job, all, limit))
            }
        }
    })
}

fn advise_mode(error: NotABoard) -> anyhow::Error {
    anyhow!("{error}: use --mode thirteen")
}

fn count(job: &Job<'_>) -> Result<Report> {
    let puzzle = &job.input.puzzle;
    let outcome = job.solver()?.count_big(puzzle).map_err(advise_mode)?;
    let found = outcome.solution().or(outcome.partial()).cloned();
    let BigCount { all, distinct, .. } = found.unwrap_or(Count::default().into());
    let mut tally = format!("{all} tiling{}", if all == 1_u8.into() { "" } else { "s" });
    if let Some(distinct) = &distinct {
        tally = format!("{tally}, {distinct} distinct");
    }
    let obstacle = tangram::obstacle(puzzle).map(|obstacle| obstacle.to_string());
    let is_whole = outcome.partial().is_none();
    let verdict = match (outcome.stop(), &obstacle) {
        (Some(stop), _) if is_whole => {
            format!("{tally}; the distinct ones were not counted, as {stop}")
        }
        (Some(stop), _) if all == BigUint::ZERO => format!("Stopped: {stop}"),
        (Some(stop), _) => format!("Stopped: {stop}, at {tally}"),
        (None, Some(obstacle)) => format!("No tiling: {obstacle}"),
        (None, None) => tally,
    };
    // Beyond 64 bits, few readers of JSON would keep a number's digits.
    let number = |count: BigUint| {
        u64::try_from(&count).map_or_else(|_| Value::from(count.to_string()), Value::from)
    };
    Ok((job.report().outcome(&outcome))
        .field("all", is_whole.then(|| number(all)))
        .field("distinct", distinct.filter(|_| is_whole).map(number))
        .field("reason", obstacle)
        .text(|| job.input.facts().join(", "))
        .text(|| verdict_line(verdict, outcome.stats().elapsed))
        .picture(|| Ok(draw::board(puzzle))))
}

fn list(job: &Job<'_>, all: bool, limit: u64) -> Result<Report> {
    let (puzzle, solver) = (&job.input.puzzle, job.solver()?);
    let (mut tilings, mut has_more) = (Vec::new(), false);
    let keep = |tiling: Arrangement| {
        has_more = tilings.len() as u64 == limit;
        if has_more {
            return ControlFlow::Break(());
        }
        tilings.push(tiling.placements().to_vec());
        ControlFlow::Continue(())
    };
    let outcome = if all {
        solver.tilings(puzzle, keep)
    } else {
        solver.distinct_tilings(puzzle, keep)
    };
    let outcome = outcome.map_err(advise_mode)?;
    let picture = || {
        let drawn = &tilings[..tilings.len().min(MOST_DRAWN)];
        let found = words::count(tilings.len(), "tiling");
        let mut sheet = Sheet::new(format!("{} of {found}", drawn.len()));
        for tiling in drawn {
            let laid = Position::with_moves(puzzle, tiling.clone())?;
            sheet.step("", draw::position(&laid, None));
        }
        Ok(sheet.to_svg())
    };
    Ok(verbs::list(
        job.report().outcome(&outcome).picture(picture),
        ("tilings", &tilings),
        outcome.stop().map_or(Ok(has_more), Err),
        |tiling| show::pieces_json(puzzle, tiling),
        |tiling| show::figure(puzzle, tiling),
    ))
}
