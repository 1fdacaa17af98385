//! Memory limits, measured by a counting allocator.
//!
//! A search's own `peak_bytes` cannot show that a limit holds: the meter refuses before it records,
//! and never hears of memory that a search forgets to count.

mod searches;
mod solvers;

use std::alloc::System;
use std::sync::{Mutex, MutexGuard, PoisonError};

use peakmem_alloc::{PeakMemAlloc, PeakMemAllocTrait};
use search_core::{Budget, Stop};

/// The share by which allocation may pass a limit. It covers the spare capacity of vectors, scratch
/// space, and growth between two checks.
const ALLOWANCE: f64 = 0.2;

/// It counts the capacity that is asked for, touched or not, and a reallocation by its growth.
#[global_allocator]
static ALLOCATOR: PeakMemAlloc<System> = PeakMemAlloc::system();

/// The allocator counts for the whole process, so each test holds this from its first line to its
/// last. Otherwise another's set-up would be counted, or its clean-up subtracted.
struct Heap {
    _turn: MutexGuard<'static, ()>,
}

impl Heap {
    fn lock() -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        Self { _turn: turn }
    }

    /// Runs `work` under a memory limit, and checks the most that it had allocated at once.
    #[track_caller]
    #[expect(clippy::unused_self, reason = "it proves that the lock is held")]
    fn within<T>(&self, name: &str, megabytes: usize, work: impl FnOnce(Budget) -> T) -> T {
        ALLOCATOR.reset_peak_memory();
        let result = work(Budget::unlimited().megabytes(megabytes));
        let share = ALLOCATOR.get_peak_memory() as f64 / (megabytes << 20) as f64;
        let report = format!("{name} allocated {share:.2} times its limit of {megabytes} MB");
        assert!(share <= 1.0 + ALLOWANCE, "{report}");
        result
    }

    /// As [`within`](Self::within), for work that needs more memory and so must be stopped.
    #[track_caller]
    fn stops(&self, name: &str, megabytes: usize, work: impl FnOnce(Budget) -> Option<Stop>) {
        let stop = self.within(name, megabytes, work);
        assert_eq!(stop, Some(Stop::MemoryLimit), "{name}");
    }
}

#[test]
#[should_panic(expected = "times its limit")]
fn memory_that_a_search_does_not_count_is_caught() {
    // Without `heap_bytes`, the search sees 24 bytes of each state's 1,024.
    Heap::lock().within("undeclared states", 1, |budget| {
        let next = |state: &Vec<u64>| [(vec![state[0] + 1; 128], 1)];
        let mut search = search_core::search(vec![0], next, |_| false).budget(budget);
        search.run().unwrap().stop()
    });
}
