//! Exact cover beside xcov, and the default classic solver beside depth-first search.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use search_core::constraint::ExactCover;
use tangram::geometry::{Board, Mask, Polyomino};
use tangram::picture::Reader;
use tangram::solve::Algorithm;
use tangram::{Budget, PieceSet, Solver};
use xcov::{DlxBuilder, ExactCoverProblem, MrvExactCoverSearch};

use crate::harness::{Comparison, Group, corpus_file, race, time};

pub(crate) const GROUPS: &[Group] = &[
    Group {
        name: "pentomino_6x10",
        peer: "xcov",
        run: pentominoes,
    },
    Group {
        name: "tangram_classic",
        peer: "depth-first search",
        run: classic,
    },
];

const ITEMS: usize = 72;
const PEER_TIME_LIMIT: Duration = Duration::from_secs(2);

/// Item 0 is X, which is kept to a quarter of the board; then come the cells and the other pieces.
fn placements() -> Result<Vec<Vec<usize>>> {
    let board = Board::new(&Mask::from_fn(10, 6, |_, _| true)).context("too large")?;
    let mut pieces = PieceSet::thirteen()[..12].to_vec();
    pieces.sort_by_key(|piece| piece.name() != "X");
    let mut options = Vec::new();
    for (number, piece) in pieces.iter().enumerate() {
        let cells = Polyomino::from_shape(piece.shape()).context("not a polyomino")?;
        for set in board.placements(&cells, true) {
            let is_in_quarter = |cell: usize| matches!(board.cells()[cell], (..=5, ..=3));
            if number > 0 || Board::members(set).all(is_in_quarter) {
                let mut items: Vec<usize> = Board::members(set).map(|cell| cell + 1).collect();
                items.push(if number == 0 { 0 } else { 60 + number });
                items.sort_unstable();
                options.push(items);
            }
        }
    }
    Ok(options)
}

fn pentominoes() -> Result<Comparison> {
    let options = placements()?;
    let (ours, peer) = race(
        || -> Result<u64> {
            let mut cover = ExactCover::new(ITEMS, 0);
            for option in &options {
                cover.add(option.iter().copied())?;
            }
            Ok(cover.count(&mut Budget::unlimited().start())?)
        },
        || {
            let mut builder = DlxBuilder::new(ITEMS, 0);
            for option in &options {
                builder.add_option(&option.iter().map(|item| item + 1).collect::<Vec<_>>());
            }
            let mut search = MrvExactCoverSearch::new(builder.build());
            std::iter::from_fn(|| search.search().then_some(())).count()
        },
    );
    ensure!(
        (ours.answer?, peer.answer) == (2339, 2339),
        "a count is wrong"
    );
    Ok(Comparison {
        ours: ours.time,
        peer: peer.time,
        note: format!("2,339 tilings from {} placements", options.len()),
    })
}

/// Only the silhouettes that both solve are timed.
fn classic() -> Result<Comparison> {
    let table = String::from_utf8(corpus_file("tangram/expected.tsv")?)?;
    let files = table
        .lines()
        .filter_map(|row| Some(row.split_once("\tclassic\tyes")?.0));
    let peer = Solver::new()
        .algorithm(Algorithm::Dfs)
        .budget(Budget::unlimited().time(PEER_TIME_LIMIT));
    let (mut total, mut figures, mut finished) = (Comparison::default(), 0, 0);
    for file in files {
        let puzzle = Reader::new()
            .read_bytes(&corpus_file(&format!("tangram/{file}"))?)?
            .into_puzzle();
        let (ours, theirs) = (
            time(|| tangram::solve(&puzzle)),
            time(|| peer.solve(&puzzle)),
        );
        puzzle.check(
            ours.answer
                .solution()
                .context(file.to_owned())?
                .placements(),
        )?;
        figures += 1;
        if let Some(found) = theirs.answer.solution() {
            puzzle.check(found.placements())?;
            finished += 1;
            total.ours += ours.time;
            total.peer += theirs.time;
        }
    }
    total.note = format!("depth-first search solves {finished} of {figures}");
    Ok(total)
}
