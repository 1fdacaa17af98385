//! A budget while it is being spent.

use std::time::Duration;

use web_time::Instant;

use crate::threads::Ticket;
use crate::{Alarm, Budget, CancelToken, Stats, Stop};

/// The clock is read about this often, however long a node takes. That is far more than a reading
/// costs, and far less than a deadline may be missed by.
const POLL_INTERVAL: Duration = Duration::from_micros(200);
/// The most steps between two readings of the clock. It bounds the delay when steps suddenly become
/// slower.
const LONGEST_STRIDE: u64 = 256;
/// About the time that freeing a megabyte takes. A search that fills memory as fast as it can
/// spends a tenth of its time on freeing it, and must stop that much early to meet its deadline.
const FREEING_PER_MEGABYTE: Duration = Duration::from_micros(120);
/// Often enough for a progress bar to look alive.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

/// A running search's state, as given to [`Budget::on_progress`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// The work done so far.
    pub stats: Stats,
    /// The cost of the best solution so far.
    pub best: Option<f64>,
    /// No solution costs less.
    pub lower_bound: f64,
}

/// Counts a search's work against its [`Budget`].
///
/// The searches of this crate keep their own. A solver with several phases, or with a loop of its
/// own, starts one meter and passes it to each, so that all share the limits and the statistics.
///
/// ```
/// use search_core::{Budget, Stop};
///
/// let mut meter = Budget::unlimited().nodes(100).start();
/// let stop = loop {
///     if let Err(stop) = meter.expand() {
///         break stop;
///     }
/// };
/// assert_eq!((stop, meter.stats().expanded), (Stop::NodeLimit, 100));
/// ```
#[derive(Debug)]
pub struct Meter {
    budget: Budget,
    expanded: u64,
    generated: u64,
    node_limit: u64,
    /// The value of `expanded` at which the limits are next checked.
    next_check: u64,
    node_pacer: Pacer,
    /// The calls of `tick` until the limits are next checked.
    ticks_left: u64,
    tick_pacer: Pacer,
    /// The bytes set aside for tables that outlive a phase.
    reserved: usize,
    peak_bytes: usize,
    /// The reserved bytes, plus those that the current phase last stated.
    held: usize,
    /// Whether the memory is freed before the deadline.
    frees_memory: bool,
    /// When the clock was last started, unless it is paused.
    resumed: Option<Instant>,
    /// The time spent before that.
    elapsed_before: Duration,
    /// The time already spent when the present budget was given.
    time_base: Duration,
    /// The latest bounds, and the statistics as of the last call of the progress callback.
    reported: Progress,
    /// The job in hand, if this meter is one thread's share of another.
    ticket: Option<Ticket>,
    /// How often memory was refused.
    refusals: u64,
}

/// What a job took from its thread's meter.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spent {
    expanded: u64,
    generated: u64,
    refusals: u64,
    /// The most memory that it held, beside what is reserved.
    bytes: usize,
}

impl Spent {
    pub(crate) fn since(self, earlier: Self) -> Self {
        Self {
            expanded: self.expanded - earlier.expanded,
            generated: self.generated - earlier.generated,
            refusals: self.refusals - earlier.refusals,
            ..self
        }
    }

    pub(crate) fn and(self, other: Self) -> Self {
        Self {
            expanded: self.expanded + other.expanded,
            generated: self.generated + other.generated,
            refusals: self.refusals + other.refusals,
            bytes: self.bytes.max(other.bytes),
        }
    }
}

/// Adapts the number of steps between two readings of the clock, the *stride*, so that they come
/// about [`POLL_INTERVAL`] apart.
#[derive(Debug, Default)]
struct Pacer {
    stride: u64,
    last: Duration,
}

impl Pacer {
    fn next_stride(&mut self, now: Duration) -> u64 {
        let quick = now.saturating_sub(self.last) < POLL_INTERVAL;
        let stride = if quick {
            self.stride * 2
        } else {
            self.stride / 4
        };
        self.stride = stride.clamp(1, LONGEST_STRIDE);
        self.last = now;
        self.stride
    }
}

impl Meter {
    pub(crate) fn new(budget: Budget) -> Self {
        Self {
            node_limit: budget.node_limit().unwrap_or(u64::MAX),
            budget,
            expanded: 0,
            generated: 0,
            next_check: 0,
            node_pacer: Pacer::default(),
            ticks_left: 0,
            tick_pacer: Pacer::default(),
            reserved: 0,
            peak_bytes: 0,
            held: 0,
            frees_memory: true,
            resumed: Some(Instant::now()),
            elapsed_before: Duration::ZERO,
            time_base: Duration::ZERO,
            reported: Progress::default(),
            ticket: None,
            refusals: 0,
        }
    }

    /// Counts one node, which the caller is about to expand.
    ///
    /// # Errors
    /// If the nodes or the time are used up, or the search is canceled. The node is not counted.
    #[inline]
    pub fn expand(&mut self) -> Result<(), Stop> {
        if self.expanded >= self.next_check {
            self.check_nodes()?;
        }
        self.expanded += 1;
        Ok(())
    }

    /// How many nodes, at least one, a loop that counts for itself may expand before it asks again.
    pub(crate) fn allow_nodes(&mut self) -> Result<u64, Stop> {
        if self.expanded >= self.next_check {
            self.check_nodes()?;
        }
        Ok((self.next_check - self.expanded).min(LONGEST_STRIDE))
    }

    /// Counts the nodes that such a loop has expanded.
    pub(crate) fn count_nodes(&mut self, nodes: u64) {
        self.expanded += nodes;
    }

    #[cold]
    fn check_nodes(&mut self) -> Result<(), Stop> {
        if self.expanded >= self.node_limit {
            return Err(Stop::NodeLimit);
        }
        let stride = match self.check_limits()? {
            Some(now) => self.node_pacer.next_stride(now),
            None => u64::MAX,
        };
        self.next_check = self.node_limit.min(self.expanded.saturating_add(stride));
        Ok(())
    }

    /// Counts successors, for the statistics alone.
    #[inline]
    pub fn generate(&mut self, count: u64) {
        self.generated += count;
    }

    /// Marks a small step of work that is not a node, such as one entry of a table. Cheap enough
    /// for an inner loop: it reads the clock only now and then.
    ///
    /// # Errors
    /// If the time is used up, or the search is canceled.
    #[inline]
    pub fn tick(&mut self) -> Result<(), Stop> {
        if self.ticks_left == 0 {
            self.ticks_left = match self.check_limits()? {
                Some(now) => self.tick_pacer.next_stride(now),
                None => LONGEST_STRIDE,
            };
        }
        self.ticks_left -= 1;
        Ok(())
    }

    /// Reads the clock now. Call it between large steps of work that are not nodes.
    ///
    /// # Errors
    /// If the time is used up, or the search is canceled.
    pub fn poll(&mut self) -> Result<(), Stop> {
        self.check_limits().map(drop)
    }

    /// Checks the cancel flag and the deadline, and reports progress if that is due. Returns the
    /// elapsed time, or `None` if the budget has no need of a clock.
    fn check_limits(&mut self) -> Result<Option<Duration>, Stop> {
        let budget = &self.budget;
        if budget.cancel.as_ref().is_some_and(CancelToken::is_canceled)
            || self.ticket.as_ref().is_some_and(Ticket::is_void)
        {
            return Err(Stop::Canceled);
        }
        let can_be_canceled = budget.cancel.is_some() || self.ticket.is_some();
        if budget.time_limit().is_none() && !can_be_canceled && budget.on_progress.is_none() {
            return Ok(None);
        }
        let now = self.elapsed();
        let megabytes = if self.frees_memory {
            self.held >> 20
        } else {
            0
        };
        let freeing = (FREEING_PER_MEGABYTE * megabytes as u32).min(now / 4);
        let spent = now.saturating_sub(self.time_base) + freeing;
        if budget.time_limit().is_some_and(|limit| spent >= limit) {
            return Err(Stop::TimeLimit);
        }
        if now >= self.reported.stats.elapsed + PROGRESS_INTERVAL {
            self.send_progress();
        }
        Ok(Some(now))
    }

    /// States how much memory the present phase holds, or is about to, beside what is
    /// [reserved](Self::reserve). Each call replaces the last.
    ///
    /// # Errors
    /// If that is more than the budget allows.
    pub fn hold(&mut self, bytes: usize) -> Result<(), Stop> {
        if bytes > self.memory_left() {
            self.refusals += 1;
            return Err(Stop::MemoryLimit);
        }
        self.held = self.reserved.saturating_add(bytes);
        self.peak_bytes = self.peak_bytes.max(self.held);
        Ok(())
    }

    /// Sets memory aside for a table that outlives the present phase.
    ///
    /// # Errors
    /// If that is more than the budget allows. Nothing is then set aside.
    pub fn reserve(&mut self, bytes: usize) -> Result<(), Stop> {
        self.hold(bytes)?;
        self.reserved += bytes;
        Ok(())
    }

    /// Gives back memory that was [reserved](Self::reserve).
    pub fn release(&mut self, bytes: usize) {
        self.reserved = self.reserved.saturating_sub(bytes);
    }

    /// The bytes that are not reserved.
    pub fn memory_left(&self) -> usize {
        let limit = self.budget.memory_limit().unwrap_or(usize::MAX);
        limit.saturating_sub(self.reserved)
    }

    /// The nodes that may still be expanded.
    pub fn nodes_left(&self) -> u64 {
        self.node_limit.saturating_sub(self.expanded)
    }

    /// Runs a phase that may expand at most `nodes` nodes. It sees [`Stop::NodeLimit`] when they
    /// are used up; [`nodes_left`](Self::nodes_left) then tells whether the whole budget is too.
    pub fn at_most<T>(&mut self, nodes: u64, phase: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.node_limit;
        self.node_limit = outer.min(self.expanded.saturating_add(nodes));
        self.next_check = self.next_check.min(self.node_limit);
        let result = phase(self);
        self.node_limit = outer;
        result
    }

    /// Sets the best cost and the lower bound that the budget's progress callback is told of. A
    /// bound below an earlier one is ignored.
    pub fn report(&mut self, best: Option<f64>, lower_bound: f64) {
        self.reported.lower_bound = lower_bound.max(self.reported.lower_bound);
        if best != self.reported.best {
            self.reported.best = best;
            self.send_progress();
        }
    }

    fn send_progress(&mut self) {
        if let Some(callback) = &self.budget.on_progress {
            self.reported.stats = self.stats();
            callback(&self.reported);
        }
    }

    /// The deadline and the cancel flag, for code that runs while a search holds this meter. An
    /// alarm does not [pause](Self::pause), so take a new one after resuming.
    pub fn alarm(&self) -> Alarm {
        let due = |limit: Duration| {
            let left = limit
                .checked_add(self.time_base)?
                .saturating_sub(self.elapsed_before);
            self.resumed.unwrap_or_else(Instant::now).checked_add(left)
        };
        Alarm {
            deadline: self.budget.time_limit().and_then(due),
            cancel: self.budget.cancel.clone(),
        }
    }

    /// The budget being spent.
    pub fn budget(&self) -> &Budget {
        &self.budget
    }

    /// The nodes expanded so far. Unlike [`stats`](Self::stats), this reads no clock.
    #[inline]
    pub fn expanded(&self) -> u64 {
        self.expanded
    }

    /// The work done so far.
    pub fn stats(&self) -> Stats {
        Stats {
            expanded: self.expanded,
            generated: self.generated,
            peak_bytes: self.peak_bytes,
            elapsed: self.elapsed(),
        }
    }

    /// A meter for one of so many `threads`, with the same deadline and an equal share of the memory.
    pub(crate) fn for_thread(&self, threads: usize, reports_progress: bool) -> Self {
        let mut budget = self.budget.clone().on_one_thread();
        budget.bytes = budget
            .bytes
            .map(|_| self.reserved + self.memory_left() / threads);
        budget.on_progress.take_if(|_| !reports_progress);
        Self {
            budget,
            node_pacer: Pacer::default(),
            tick_pacer: Pacer::default(),
            peak_bytes: 0,
            ticket: None,
            ..*self
        }
    }

    /// Prepares such a meter for a job, before which so many nodes were `expanded`.
    pub(crate) fn begin_job(&mut self, ticket: Ticket, expanded: u64) {
        (self.ticket, self.expanded, self.next_check) = (Some(ticket), expanded, 0);
    }

    pub(crate) fn spent(&self) -> Spent {
        Spent {
            expanded: self.expanded,
            generated: self.generated,
            refusals: self.refusals,
            bytes: self.peak_bytes.saturating_sub(self.reserved),
        }
    }

    /// Counts work that was done on another thread's meter, unless a limit would have cut it short on
    /// this one, or its share of the memory did.
    pub(crate) fn accept(&mut self, spent: Spent) -> bool {
        let fits = spent.refusals == 0 && spent.expanded < self.nodes_left();
        if fits {
            self.expanded += spent.expanded;
            self.generated += spent.generated;
            let bytes = spent.bytes.saturating_mul(self.budget.thread_limit());
            self.peak_bytes = self
                .peak_bytes
                .max(self.reserved + bytes.min(self.memory_left()));
        }
        fits
    }

    /// For a search that can be resumed, and so frees nothing when its time is up.
    pub(crate) fn keeping_memory(mut self) -> Self {
        self.frees_memory = false;
        self
    }

    /// Stops the clock until [`resume`](Self::resume), for a solver that works a little in each frame,
    /// or gives one answer at a time. Pausing twice is the same as once.
    ///
    /// ```
    /// let mut meter = search_core::Budget::unlimited().start();
    /// meter.pause();
    /// let spent = meter.stats().elapsed;
    /// std::thread::sleep(std::time::Duration::from_millis(2));
    /// assert_eq!(meter.stats().elapsed, spent);
    /// meter.resume();
    /// ```
    pub fn pause(&mut self) {
        (self.elapsed_before, self.resumed) = (self.elapsed(), None);
    }

    /// Starts the clock where [`pause`](Self::pause) left it, unless it is running.
    pub fn resume(&mut self) {
        self.resumed.get_or_insert_with(Instant::now);
        // The search may have been canceled meanwhile.
        self.next_check = self.expanded;
    }

    /// Gives a paused meter a new budget, whose time and nodes count from here.
    pub(crate) fn renew(&mut self, budget: Budget) {
        self.node_limit = self
            .expanded
            .saturating_add(budget.node_limit().unwrap_or(u64::MAX));
        self.time_base = self.elapsed_before;
        self.budget = budget;
    }

    fn elapsed(&self) -> Duration {
        self.elapsed_before + self.resumed.map_or(Duration::ZERO, |start| start.elapsed())
    }
}
