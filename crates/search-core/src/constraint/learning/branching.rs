//! Which literal to decide next: the variable most active in recent conflicts (VSIDS), at the value
//! that it had in the longest recent trail, or else the value that it had last.

use super::{Lit, Trail};

/// A conflict counts for this share of the one after it, so the last few dozen decide the order.
const DECAY: f32 = 0.9;
/// Activities are scaled down at this size, well before an `f32` overflows.
const RESCALE_ABOVE: f32 = 1e25;
/// The heap index of a variable that is not in the heap.
const ABSENT: u32 = u32::MAX;

#[derive(Clone, Debug)]
pub(super) struct Branching {
    activity: Vec<f32>,
    /// What a conflict adds to an activity. Raising it has the effect of decaying all the others.
    bump: f32,
    /// A binary max-heap by activity. It holds every open variable whose activity is above zero.
    heap: Vec<u32>,
    /// Each variable's index in the heap.
    heap_index: Vec<u32>,
    /// Variables with no activity are decided in the order of their numbers. None before this one
    /// is open.
    first_inactive: usize,
    /// The value that each variable last had.
    phases: Vec<bool>,
    /// The values in the longest recent trail without a conflict. Steering back to them halves the
    /// work on hard problems that have a solution.
    targets: Vec<Option<bool>>,
    target_length: usize,
}

impl Branching {
    pub(super) fn new(variables: usize) -> Self {
        Self {
            activity: vec![0.0; variables],
            bump: 1.0,
            heap: Vec::new(),
            heap_index: vec![ABSENT; variables],
            first_inactive: 0,
            phases: vec![false; variables],
            targets: vec![None; variables],
            target_length: 0,
        }
    }

    pub(super) fn add_variable(&mut self) {
        self.activity.push(0.0);
        self.heap_index.push(ABSENT);
        self.phases.push(false);
        self.targets.push(None);
    }

    pub(super) fn prefer(&mut self, literal: Lit) {
        self.phases[literal.variable()] = literal.is_positive();
        self.targets[literal.variable()] = None;
    }

    /// `None` when every variable has a value.
    pub(super) fn pick(&mut self, trail: &Trail) -> Option<Lit> {
        let is_open = |&variable: &usize| trail.value(Lit::new(variable)).is_none();
        let variable = std::iter::from_fn(|| self.pop())
            .find(is_open)
            .or_else(|| {
                self.first_inactive = (self.first_inactive..self.phases.len()).find(is_open)?;
                Some(self.first_inactive)
            })?;
        let value = self.targets[variable].unwrap_or(self.phases[variable]);
        Some(Lit::with_value(variable, value))
    }

    /// Makes these conflict-free literals the target values, if they are the longest such trail
    /// yet.
    pub(super) fn offer_target(&mut self, literals: &[Lit]) {
        if literals.len() > self.target_length {
            self.target_length = literals.len();
            for literal in literals {
                self.targets[literal.variable()] = Some(literal.is_positive());
            }
        }
    }

    /// Lets any trail replace the target, which may be a dead end.
    pub(super) fn reset_target_length(&mut self) {
        self.target_length = 0;
    }

    #[inline]
    #[expect(
        clippy::needless_bitwise_bool,
        reason = "each half alone is hard to predict"
    )]
    pub(super) fn unassign(&mut self, literal: Lit) {
        let variable = literal.variable();
        self.phases[variable] = literal.is_positive();
        self.first_inactive = self.first_inactive.min(variable);
        if (self.heap_index[variable] == ABSENT) & (self.activity[variable] > 0.0) {
            self.heap.push(variable as u32);
            self.sift_up(self.heap.len() - 1);
        }
    }

    /// Raises the activity of an assigned variable that is involved in the current conflict.
    #[inline]
    pub(super) fn bump(&mut self, variable: usize) {
        self.activity[variable] += self.bump;
        if self.heap_index[variable] != ABSENT {
            self.sift_up(self.heap_index[variable] as usize);
        }
    }

    pub(super) fn decay(&mut self) {
        self.bump /= DECAY;
        if self.bump > RESCALE_ABOVE {
            for activity in &mut self.activity {
                *activity /= RESCALE_ABOVE;
            }
            self.bump /= RESCALE_ABOVE;
        }
    }

    fn pop(&mut self) -> Option<usize> {
        let last = self.heap.pop()?;
        let top = self.heap.first().copied().unwrap_or(last);
        if top != last {
            self.sift_down(last);
        }
        self.heap_index[top as usize] = ABSENT;
        Some(top as usize)
    }

    fn activity_at(&self, index: usize) -> f32 {
        self.activity[self.heap[index] as usize]
    }

    fn put(&mut self, index: usize, variable: u32) {
        self.heap[index] = variable;
        self.heap_index[variable as usize] = index as u32;
    }

    fn sift_up(&mut self, mut index: usize) {
        let (variable, activity) = (self.heap[index], self.activity_at(index));
        while index > 0 && self.activity_at((index - 1) / 2) < activity {
            self.put(index, self.heap[(index - 1) / 2]);
            index = (index - 1) / 2;
        }
        self.put(index, variable);
    }

    /// Replaces the top of the heap with `variable`.
    fn sift_down(&mut self, variable: u32) {
        let activity = self.activity[variable as usize];
        let mut index = 0;
        while 2 * index + 1 < self.heap.len() {
            let left = 2 * index + 1;
            let right = (left + 1).min(self.heap.len() - 1);
            let child = left + usize::from(self.activity_at(right) > self.activity_at(left));
            if self.activity_at(child) <= activity {
                break;
            }
            self.put(index, self.heap[child]);
            index = child;
        }
        self.put(index, variable);
    }
}
