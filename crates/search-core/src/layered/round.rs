//! Expanding one round of parents on several threads.
//!
//! The threads only try it. If anything happens that depends on the order of the work, such as a goal
//! or a limit, what they made is thrown away, and the round is run on one thread.

use std::ops::ControlFlow::{Break, Continue};
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::batch::{BATCH, Batch};
use super::candidates::Candidates;
use super::{Layered, Layers, NodeId, Sieve};
use crate::Meter;
use crate::bits::Lanes;
use crate::meter::Spent;

/// Each thread gets about this many pieces of a round, so that none waits long for the last.
const PIECES_PER_THREAD: usize = 8;

/// Some parents of one layer, and what is needed to expand them.
pub(super) struct Round<'a, P: Layered, V> {
    pub(super) problem: &'a P,
    pub(super) sieve: &'a V,
    pub(super) layers: &'a Layers<P::State, P::Step>,
    pub(super) cost: u32,
    pub(super) parents: Range<usize>,
    pub(super) is_beam: bool,
    /// The moves that remain for a child.
    pub(super) left: u32,
    /// The round must make fewer candidates than this.
    pub(super) room: usize,
}

/// The candidates of some parents, and whether the cost limit dropped any of their children.
pub(super) type Piece<P> = (
    Candidates<<P as Layered>::State, <P as Layered>::Step>,
    bool,
);

impl<P, V> Round<'_, P, V>
where
    P: Layered<State: Send + Sync, Step: Send + Sync> + Clone + Sync,
    V: Sieve<P::State> + Sync,
{
    /// The pieces in order, or `None` if the round must be run on one thread.
    pub(super) fn try_on_threads(&self, meter: &mut Meter) -> Option<Vec<Piece<P>>> {
        let pieces = PIECES_PER_THREAD * meter.budget().thread_limit();
        let size = (self.parents.len().div_ceil(pieces)).next_multiple_of(Lanes::COUNT);
        let (count, made) = (self.parents.len().div_ceil(size), AtomicUsize::new(0));
        let new_worker = || (self.problem.clone(), Batch::new(self.is_beam));
        let tried = meter.try_jobs(
            count,
            &mut new_worker(),
            &new_worker,
            &|worker, index, meter| {
                let start = self.parents.start + index * size;
                match self.expand(
                    worker,
                    start..self.parents.end.min(start + size),
                    &made,
                    meter,
                ) {
                    Some(piece) => Continue(Some(piece)),
                    None => Break(None),
                }
            },
        );
        let spent = tried.iter().map(|&(_, spent)| spent).reduce(Spent::and)?;
        let pieces = tried.into_iter().map(|(flow, _)| flow.continue_value()?);
        pieces
            .collect::<Option<_>>()
            .filter(|_| meter.accept(spent))
    }

    fn expand(
        &self,
        (problem, batch): &mut (P, Batch<P>),
        parents: Range<usize>,
        made: &AtomicUsize,
        meter: &mut Meter,
    ) -> Option<Piece<P>> {
        let (mut candidates, mut has_dropped) = (Candidates::new(), false);
        for index in parents.clone() {
            meter.expand().ok()?;
            batch.sink.parent = NodeId::new(self.cost, index);
            problem.expand(self.layers, batch.sink.parent, &mut batch.sink);
            let (children, before) = (&batch.sink.states, candidates.len());
            if children.len() < BATCH && index + 1 < parents.end {
                continue;
            }
            meter.generate(children.len() as u64);
            if children.iter().any(|child| problem.is_goal(child)) || meter.poll().is_err() {
                return None;
            }
            has_dropped |= batch.pass_on((problem, self.sieve), self.left, &mut candidates);
            let more = candidates.len() - before;
            if made.fetch_add(more, Relaxed) + more >= self.room {
                return None;
            }
        }
        Some((candidates, has_dropped))
    }
}
