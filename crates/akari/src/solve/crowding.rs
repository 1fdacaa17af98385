//! Too many bulbs for too few lines.
//!
//! A bulb uses up a row run, a column run, and a share of each clue beside it. Looking at only two
//! of those at a time leaves a matching problem, which is quick to test. A board that fails any such
//! test has no solution, though clause learning alone might take years to show it.

use search_core::constraint::{Lit, Matching, Trail};

use super::model::{bulb, filled};
use crate::layout::{Layout, RunId, Spot};

/// Most boards are done in fewer conflicts, and are spared building the matchings.
const CONFLICTS_BEFORE_START: u64 = 30;
/// Building them costs about as much as a conflict for this many runs, so a large board waits longer.
const RUNS_PER_CONFLICT: u32 = 16;
/// A test costs time for each run of the board. One that keeps passing is made ever more rarely,
/// down to once in this many chances for each run.
const LONGEST_REST_PER_RUN: u32 = 2;

#[derive(Clone, Debug)]
struct Test {
    matching: Matching,
    rest: u32,
    rested: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Crowding {
    tests: Vec<Test>,
}

impl Crowding {
    #[inline]
    pub(super) fn check(&mut self, layout: &Layout, trail: &Trail) -> Option<Vec<Lit>> {
        let patience = CONFLICTS_BEFORE_START + u64::from(layout.runs().end / RUNS_PER_CONFLICT);
        if trail.conflicts() < patience {
            return None;
        }
        if self.tests.is_empty() {
            self.build(layout);
        }
        self.tests.iter_mut().find_map(|test| {
            test.rested += 1;
            if test.rested <= test.rest {
                return None;
            }
            let conflict = test.matching.check(trail);
            test.rested = 0;
            test.rest = match conflict {
                Some(_) => 0,
                None => (4 * test.rest + 1).min(LONGEST_REST_PER_RUN * layout.runs().end),
            };
            conflict
        })
    }

    fn build(&mut self, layout: &Layout) {
        for axis in 0..2 {
            let across = |run, spot| layout.crossing(run, spot) as usize;
            let clue_or_across = |run, spot| match layout.clues_of(spot) {
                [] => across(run, spot),
                [clue, ..] => layout.runs().len() + *clue as usize,
            };
            let matchings = [
                runs_needing_bulbs(layout, axis, across),
                runs_needing_bulbs(layout, axis, clue_or_across),
                clues_needing_runs(layout, axis),
            ];
            self.tests.extend(matchings.map(|matching| Test {
                matching,
                rest: 0,
                rested: 0,
            }));
        }
    }
}

/// Each run along `axis` that holds a bulb needs a `resource`: a run, or after those, a clue.
fn runs_needing_bulbs(
    layout: &Layout,
    axis: usize,
    resource: impl Fn(RunId, Spot) -> usize,
) -> Matching {
    let clues = layout.clues.iter().map(|clue| usize::from(clue.number));
    let mut matching = Matching::new(layout.runs().map(|_| 1).chain(clues));
    for run in layout.runs_by_axis()[axis].clone() {
        let options = (layout.members(run).iter()).map(|&spot| (bulb(spot), resource(run, spot)));
        matching.demand(Some(filled(layout, run)), 1, options);
    }
    matching
}

/// Each clue needs a run along `axis` for each of its bulbs.
fn clues_needing_runs(layout: &Layout, axis: usize) -> Matching {
    // A bulb between two clues serves both with one run, so only the first is charged for it.
    let free = layout.runs().len();
    let mut matching = Matching::new(layout.runs().map(|_| 1).chain([usize::MAX]));
    for (id, clue) in layout.clue_ids().zip(&layout.clues) {
        let options = clue.spots.iter().map(|&spot| {
            let is_charged = layout.clues_of(spot)[0] == id;
            let run = layout.runs_of(spot)[axis] as usize;
            (bulb(spot), if is_charged { run } else { free })
        });
        matching.demand(None, u32::from(clue.number), options);
    }
    matching
}
