//! Sharing one search's work among threads, with the results that one thread would have had.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex, PoisonError};

use crate::meter::Spent;
use crate::{Meter, Stop};

/// A job's place in its list, from which it can tell that its result is no longer wanted.
#[derive(Clone, Debug)]
pub(crate) struct Ticket {
    index: usize,
    last_wanted: Arc<AtomicUsize>,
}

impl Ticket {
    pub(crate) fn is_void(&self) -> bool {
        self.index > self.last_wanted.load(SeqCst)
    }
}

impl Meter {
    /// Runs jobs `0..count` until one breaks, and returns their results in order, that one's too.
    ///
    /// The jobs are shared among the budget's [threads](crate::Budget::thread_limit), and all spend
    /// this meter. The results and the nodes are those of one thread that takes the jobs in order:
    /// a job that would have met the node limit then, or that lacks memory now, is run again alone.
    /// So a job must depend on nothing but its number, and must break when its meter stops it.
    ///
    /// Each thread has a worker of its own, for scratch space. The calling thread's is `own`, which
    /// may hold what cannot be sent to another, such as a [`Watch`](crate::Watch).
    ///
    /// ```
    /// use std::ops::ControlFlow::{Break, Continue};
    ///
    /// let mut meter = search_core::Budget::unlimited().nodes(3).start();
    /// let squares = meter.share(10, &mut (), || (), |(), number, meter| match meter.expand() {
    ///     Ok(()) => Continue(Some(number * number)),
    ///     Err(_) => Break(None),
    /// });
    /// assert_eq!(squares, [Some(0), Some(1), Some(4), None]);
    /// ```
    pub fn share<W, T: Send>(
        &mut self,
        count: usize,
        own: &mut W,
        new_worker: impl Fn() -> W + Sync,
        job: impl Fn(&mut W, usize, &mut Self) -> ControlFlow<T, T> + Sync,
    ) -> Vec<T> {
        let mut tried = self.try_jobs(count, own, &new_worker, &job).into_iter();
        let mut results = Vec::with_capacity(count);
        for index in 0..count {
            let flow = match tried.next() {
                Some((flow, spent)) if self.accept(spent) => flow,
                _ => job(own, index, self),
            };
            let is_last = flow.is_break();
            let (ControlFlow::Break(result) | ControlFlow::Continue(result)) = flow;
            results.push(result);
            if is_last {
                break;
            }
        }
        results
    }

    /// As [`share`](Self::share), for jobs that end early only when the budget does.
    pub(crate) fn share_all<T: Send>(
        &mut self,
        count: usize,
        job: impl Fn(usize, &mut Self) -> Result<T, Stop> + Sync,
    ) -> Result<Vec<T>, Stop> {
        let job = |(): &mut (), index, meter: &mut Self| match job(index, meter) {
            Ok(result) => ControlFlow::Continue(Ok(result)),
            Err(stop) => ControlFlow::Break(Err(stop)),
        };
        self.share(count, &mut (), || (), job).into_iter().collect()
    }

    /// Runs jobs on the threads until one breaks, and charges this meter nothing. With one thread or
    /// one job, it runs none.
    pub(crate) fn try_jobs<W, T: Send>(
        &mut self,
        count: usize,
        own: &mut W,
        new_worker: &(dyn Fn() -> W + Sync),
        job: &(dyn Fn(&mut W, usize, &mut Self) -> ControlFlow<T, T> + Sync),
    ) -> Vec<(ControlFlow<T, T>, Spent)> {
        if !cfg!(feature = "parallel") || self.budget().thread_limit().min(count) < 2 {
            return Vec::new();
        }
        let slots: Vec<_> = (0..count).map(|_| Mutex::new(None)).collect();
        let run = |worker: &mut W, index: usize, meter: &mut Self| {
            let before = meter.spent();
            let flow = job(worker, index, meter);
            let is_last = flow.is_break();
            *slots[index].lock().unwrap_or_else(PoisonError::into_inner) =
                Some((flow, meter.spent().since(before)));
            is_last
        };
        let last = self.deal(count, &mut |index, meter| run(own, index, meter), &|work| {
            let mut worker = None;
            work(&mut |index, meter| run(worker.get_or_insert_with(new_worker), index, meter));
        });
        let slots = slots.into_iter().take(last.saturating_add(1));
        slots.map_while(|slot| slot.into_inner().ok()?).collect()
    }

    /// Gives the next job to whichever thread is free. Returns the first that said it is the last.
    fn deal(&mut self, count: usize, here: &mut Runner<'_>, elsewhere: &Helper<'_>) -> usize {
        let threads = self.budget().thread_limit().min(count);
        let (next, last_wanted) = (AtomicUsize::new(0), Arc::new(AtomicUsize::new(usize::MAX)));
        let expanded = AtomicU64::new(self.expanded());
        let work = |mut meter: Self, run: &mut Runner<'_>| {
            loop {
                // All that is counted by now was spent by earlier jobs than the one taken next.
                let (before, index) = (expanded.load(SeqCst), next.fetch_add(1, SeqCst));
                let last_wanted = Arc::clone(&last_wanted);
                let ticket = Ticket { index, last_wanted };
                if index >= count || ticket.is_void() {
                    return;
                }
                meter.begin_job(ticket.clone(), before);
                if run(index, &mut meter) {
                    ticket.last_wanted.fetch_min(index, SeqCst);
                }
                expanded.fetch_add(meter.expanded() - before, SeqCst);
            }
        };
        let meter = &*self;
        on_threads(
            threads,
            || work(meter.for_thread(threads, true), here),
            || elsewhere(&|run| work(meter.for_thread(threads, false), run)),
        );
        last_wanted.load(SeqCst)
    }
}

/// Runs a job on one thread's worker, and returns whether no later job is wanted.
type Runner<'a> = dyn FnMut(usize, &mut Meter) -> bool + 'a;
/// Makes a runner on another thread, and lends it to that thread's loop over the jobs.
type Helper<'a> = dyn Fn(&dyn Fn(&mut Runner<'_>)) + Sync + 'a;

#[cfg(feature = "parallel")]
fn on_threads(threads: usize, here: impl FnOnce(), elsewhere: impl Fn() + Sync) {
    /// The helpers of all searches. A scope waits for its helpers to start, so none may be queued behind
    /// another search's.
    static HELPERS: AtomicUsize = AtomicUsize::new(0);

    /// A helper's place among them, which it gives up even if it panics.
    struct Place;
    impl Drop for Place {
        fn drop(&mut self) {
            HELPERS.fetch_sub(1, SeqCst);
        }
    }

    let (pool, elsewhere) = (rayon_core::current_num_threads(), &elsewhere);
    rayon_core::in_place_scope(|scope| {
        for _ in 1..threads.min(pool) {
            let (others, place) = (HELPERS.fetch_add(1, SeqCst), Place);
            if others < pool {
                scope.spawn(move |_| {
                    let _place = place;
                    elsewhere();
                });
            }
        }
        here();
    });
}

#[cfg(not(feature = "parallel"))]
fn on_threads(_: usize, here: impl FnOnce(), _: impl Fn() + Sync) {
    here();
}
