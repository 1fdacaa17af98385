//! The pigeonhole argument: more bulbs are needed than there are runs to hold them.
//!
//! A bulb uses up a row run, a column run, and a share of each clue beside it. Looking at only two
//! of those at a time leaves a bipartite matching problem, which is quick to test. A board that
//! fails any such test has no solution, though clause learning alone takes exponential time to show
//! it.

use search_core::constraint::{Lit, Matching, Trail};

use super::variables::{bulb, filled};
use crate::layout::{Layout, RunId, Spot};

/// Most boards are solved in fewer conflicts than this, and never pay for building the matchings.
const CONFLICTS_BEFORE_START: u64 = 30;
/// Building the matchings costs about one conflict for every this many runs, so a large board waits
/// longer before it builds them.
const RUNS_PER_CONFLICT: u32 = 16;
/// A test that keeps passing is skipped more and more often, up to this many times in a row for
/// each run of the board. A test's time grows with the runs, so its average cost is then constant.
const MAX_SKIPS_PER_RUN: u32 = 2;

/// One matching problem, and how often it is checked.
#[derive(Clone, Debug)]
struct Test {
    matching: Matching,
    /// How many calls of `check` to skip between two tests.
    skips: u32,
    /// How many have been skipped since the last test.
    skipped: u32,
}

/// The matching tests of one puzzle. Empty until the search has met enough conflicts.
#[derive(Clone, Debug, Default)]
pub(super) struct Crowding {
    tests: Vec<Test>,
}

impl Crowding {
    /// True literals that cannot all hold, if a test that is due finds any.
    #[inline]
    pub(super) fn check(&mut self, layout: &Layout, trail: &Trail) -> Option<Vec<Lit>> {
        let first_conflict =
            CONFLICTS_BEFORE_START + u64::from(layout.runs().end / RUNS_PER_CONFLICT);
        if trail.conflicts() < first_conflict {
            return None;
        }
        if self.tests.is_empty() {
            self.build(layout);
        }
        self.tests.iter_mut().find_map(|test| {
            test.skipped += 1;
            if test.skipped <= test.skips {
                return None;
            }
            let conflict = test.matching.check(trail);
            test.skipped = 0;
            test.skips = match conflict {
                Some(_) => 0,
                None => (4 * test.skips + 1).min(MAX_SKIPS_PER_RUN * layout.runs().end),
            };
            conflict
        })
    }

    /// Three tests for the row runs, and three for the column runs.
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
                skips: 0,
                skipped: 0,
            }));
        }
    }
}

/// Each filled run along `axis` needs one unit of the `resource` of the spot where its bulb is. The
/// resources are the runs, with one unit each, and then the clues, with their numbers.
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
