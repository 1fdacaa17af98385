//! Timing our code and a peer's on the same work.

use std::hint::black_box;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

/// Short cases are repeated until both sides together have run this long.
const ENOUGH: Duration = Duration::from_secs(3);
const MOST_ROUNDS: usize = 31;

/// One row of the table.
pub(crate) struct Group {
    pub(crate) name: &'static str,
    pub(crate) peer: &'static str,
    /// Fails if the two sides disagree, or if the group's input is missing.
    pub(crate) run: fn() -> Result<Comparison>,
}

/// What a group measured.
#[derive(Default)]
pub(crate) struct Comparison {
    pub(crate) ours: Duration,
    pub(crate) peer: Duration,
    /// What the work was, and any figure besides time.
    pub(crate) note: String,
}

/// One side's median time, and its answer.
pub(crate) struct Timed<T> {
    pub(crate) time: Duration,
    pub(crate) answer: T,
}

/// Runs the two sides in turn, so that a busy spell of the machine falls on both.
pub(crate) fn race<A, B>(
    mut ours: impl FnMut() -> A,
    mut peer: impl FnMut() -> B,
) -> (Timed<A>, Timed<B>) {
    let started = Instant::now();
    let (mut our_runs, mut peer_runs) = (Vec::new(), Vec::new());
    while our_runs.is_empty() || (started.elapsed() < ENOUGH && our_runs.len() < MOST_ROUNDS) {
        our_runs.push(time(&mut ours));
        peer_runs.push(time(&mut peer));
    }
    (median(our_runs), median(peer_runs))
}

/// Runs `work` once.
pub(crate) fn time<T>(work: impl FnOnce() -> T) -> Timed<T> {
    let started = Instant::now();
    let answer = black_box(work());
    Timed {
        time: started.elapsed(),
        answer,
    }
}

fn median<T>(mut runs: Vec<Timed<T>>) -> Timed<T> {
    runs.sort_by_key(|run| run.time);
    runs.swap_remove(runs.len() / 2)
}

/// The error of a group that was skipped for want of the corpus.
#[derive(Debug)]
pub(crate) struct NoCorpus;

impl std::fmt::Display for NoCorpus {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("skipped: set PUZZLE_CORPUS to the corpus folder")
    }
}

/// The bytes of a file in the outside corpus.
pub(crate) fn corpus_file(name: &str) -> Result<Vec<u8>> {
    let folder = std::env::var_os("PUZZLE_CORPUS").context(NoCorpus)?;
    // Cargo runs benchmarks in their package's folder; a relative path means from the workspace.
    let path = PathBuf::from(env!("CARGO_MANIFEST_DIR"))
        .join("..")
        .join(folder)
        .join(name);
    std::fs::read(&path).with_context(|| format!("cannot read {}", path.display()))
}
