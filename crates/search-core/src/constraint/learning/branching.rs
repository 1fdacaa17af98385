//! Which literal to decide next: the variable most active in recent conflicts, at a value that
//! has served well.

use super::{Lit, Trail};

/// Each conflict counts this much less than the next.
const DECAY: f32 = 0.9;
const RESCALE_ABOVE: f32 = 1e25;
const ABSENT: u32 = u32::MAX;

#[derive(Clone, Debug)]
pub(super) struct Branching {
    activity: Vec<f32>,
    bump: f32,
    /// A binary heap by activity, which holds every open variable that has any.
    heap: Vec<u32>,
    /// Each variable's place in the heap.
    places: Vec<u32>,
    /// Variables with no activity are taken by number. None before this one is open.
    first_idle: usize,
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
            places: vec![ABSENT; variables],
            first_idle: 0,
            phases: vec![false; variables],
            targets: vec![None; variables],
            target_length: 0,
        }
    }

    pub(super) fn add_variable(&mut self) {
        self.activity.push(0.0);
        self.places.push(ABSENT);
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
                self.first_idle = (self.first_idle..self.phases.len()).find(is_open)?;
                Some(self.first_idle)
            })?;
        let value = self.targets[variable].unwrap_or(self.phases[variable]);
        Some(Lit::with_value(variable, value))
    }

    /// Takes literals that led to no conflict as the target, if they are the most yet.
    pub(super) fn offer_target(&mut self, literals: &[Lit]) {
        if literals.len() > self.target_length {
            self.target_length = literals.len();
            for literal in literals {
                self.targets[literal.variable()] = Some(literal.is_positive());
            }
        }
    }

    /// Lets any trail replace the target, which may be a dead end.
    pub(super) fn loosen_target(&mut self) {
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
        self.first_idle = self.first_idle.min(variable);
        if (self.places[variable] == ABSENT) & (self.activity[variable] > 0.0) {
            self.heap.push(variable as u32);
            self.sift_up(self.heap.len() - 1);
        }
    }

    /// Credits a variable, which has a value, with a part in the present conflict.
    #[inline]
    pub(super) fn bump(&mut self, variable: usize) {
        self.activity[variable] += self.bump;
        if self.places[variable] != ABSENT {
            self.sift_up(self.places[variable] as usize);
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
        self.places[top as usize] = ABSENT;
        Some(top as usize)
    }

    fn activity_at(&self, place: usize) -> f32 {
        self.activity[self.heap[place] as usize]
    }

    fn put(&mut self, place: usize, variable: u32) {
        self.heap[place] = variable;
        self.places[variable as usize] = place as u32;
    }

    fn sift_up(&mut self, mut place: usize) {
        let (variable, activity) = (self.heap[place], self.activity_at(place));
        while place > 0 && self.activity_at((place - 1) / 2) < activity {
            self.put(place, self.heap[(place - 1) / 2]);
            place = (place - 1) / 2;
        }
        self.put(place, variable);
    }

    /// Replaces the top of the heap with `variable`.
    fn sift_down(&mut self, variable: u32) {
        let activity = self.activity[variable as usize];
        let mut place = 0;
        while 2 * place + 1 < self.heap.len() {
            let left = 2 * place + 1;
            let right = (left + 1).min(self.heap.len() - 1);
            let child = left + usize::from(self.activity_at(right) > self.activity_at(left));
            if self.activity_at(child) <= activity {
                break;
            }
            self.put(place, self.heap[child]);
            place = child;
        }
        self.put(place, variable);
    }
}
