//! The path that a walk is on, and the best that it has been on.

use std::hash::Hash;

use crate::Cost;
use crate::path::tree::hash;

const NONE: u32 = u32::MAX;
const FIRST_BUCKETS: usize = 1 << 10;

/// The states from a start to where the walk is. A lookup takes constant time.
#[derive(Debug)]
pub(super) struct Trail<S> {
    steps: Vec<Step<S>>,
    /// For each bucket of hashes, the deepest step in it.
    deepest: Vec<u32>,
}

#[derive(Debug)]
struct Step<S> {
    state: S,
    bucket: u32,
    /// The step before this one in the same bucket.
    earlier: u32,
}

impl<S: Eq + Hash> Trail<S> {
    pub(super) fn new() -> Self {
        Self {
            steps: Vec::new(),
            deepest: vec![NONE; FIRST_BUCKETS],
        }
    }

    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.steps.len()
    }

    #[inline(always)]
    pub(super) fn get(&self, depth: usize) -> Option<&S> {
        self.steps.get(depth).map(|step| &step.state)
    }

    pub(super) fn states_from(&self, depth: usize) -> impl Iterator<Item = &S> {
        self.steps[depth..].iter().map(|step| &step.state)
    }

    /// Adds `state`, unless `CHECKED` is set and it is on the trail already.
    #[inline(always)]
    pub(super) fn push<const CHECKED: bool>(&mut self, state: S) -> bool {
        let (mut bucket, mut earlier) = (0, NONE);
        if CHECKED {
            if self.steps.len() * 4 > self.deepest.len() {
                self.add_buckets();
            }
            bucket = hash(&state) as usize & (self.deepest.len() - 1);
            earlier = self.deepest[bucket];
            let mut depth = earlier;
            while let Some(step) = self.steps.get(depth as usize) {
                if step.state == state {
                    return false;
                }
                depth = step.earlier;
            }
            self.deepest[bucket] = self.steps.len() as u32;
        }
        self.steps.push(Step {
            state,
            bucket: bucket as u32,
            earlier,
        });
        true
    }

    #[inline(always)]
    pub(super) fn truncate<const CHECKED: bool>(&mut self, len: usize) {
        if CHECKED {
            for step in self.steps.iter().skip(len).rev() {
                self.deepest[step.bucket as usize] = step.earlier;
            }
        }
        self.steps.truncate(len);
    }

    #[cold]
    fn add_buckets(&mut self) {
        self.deepest = vec![NONE; self.deepest.len() * 4];
        for (depth, step) in (0..).zip(&mut self.steps) {
            let bucket = hash(&step.state) as usize & (self.deepest.len() - 1);
            step.bucket = bucket as u32;
            step.earlier = std::mem::replace(&mut self.deepest[bucket], depth);
        }
    }

    /// The memory in use, if each state holds `heap_bytes` outside itself.
    pub(super) fn bytes(&self, heap_bytes: usize) -> usize {
        self.steps.len() * (size_of::<Step<S>>() + heap_bytes)
            + size_of_val(self.deepest.as_slice())
    }
}

/// A copy of the path to the lowest estimate so far.
#[derive(Debug)]
pub(super) struct Nearest<T, C> {
    estimate: Option<C>,
    pub(super) path: Vec<T>,
    /// How much of `path` the walk is still on. Copying only the rest keeps a long descent linear.
    shared: usize,
}

impl<T, C: Cost> Nearest<T, C> {
    pub(super) fn new() -> Self {
        Self {
            estimate: None,
            path: Vec::new(),
            shared: 0,
        }
    }

    /// Notes that the walk has backed up to a path of `len` entries.
    #[inline(always)]
    pub(super) fn back_up_to(&mut self, len: usize) {
        self.shared = self.shared.min(len);
    }

    #[inline(always)]
    pub(super) fn is_beaten_by(&self, estimate: C) -> bool {
        self.estimate.is_none_or(|least| estimate < least)
    }

    /// Takes the walk's path, of which `from` lists the entries from a place on.
    #[cold]
    pub(super) fn save<I: Iterator<Item = T>>(
        &mut self,
        estimate: C,
        from: impl FnOnce(usize) -> I,
    ) {
        self.estimate = Some(estimate);
        self.path.truncate(self.shared);
        self.path.extend(from(self.shared));
        self.shared = self.path.len();
    }
}
