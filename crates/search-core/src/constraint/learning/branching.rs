//! Which literal to decide next: the variable most active in recent conflicts, at its last value.

use super::{Lit, Trail};

/// Each conflict counts this much less than the next.
const DECAY: f32 = 0.95;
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
    phases: Vec<bool>,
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
        }
    }

    pub(super) fn prefer(&mut self, literal: Lit) {
        self.phases[literal.variable()] = literal.is_positive();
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
        Some(Lit::with_value(variable, self.phases[variable]))
    }

    #[inline]
    pub(super) fn unassign(&mut self, literal: Lit) {
        self.prefer(literal);
        let variable = literal.variable();
        self.first_idle = self.first_idle.min(variable);
        if self.places[variable] == ABSENT && self.activity[variable] > 0.0 {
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
