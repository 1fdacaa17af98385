//! The deductions that a person makes, on a board whose changes can be undone.
//!
//! A spot is *open* until it is known to hold a bulb or not to. There are three *direct rules*:
//!
//! - A clue that has all its bulbs rules out its other spots.
//! - A clue with only as many open spots as it lacks bulbs needs them all.
//! - A dark spot that only one open spot can light needs a bulb there.
//!
//! Hints, grades, the generator, the counter and the textbook searches are all built on this.

mod probing;

pub(crate) use probing::ProbeDepth;

use crate::layout::{ClueId, Layout, RunId, Spot};

/// Why a spot has its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    /// The player put it there, or a search is trying it.
    Given,
    /// This bulb shines on it.
    LitBy(Spot),
    /// This clue has all its bulbs, or needs all its open spots.
    Clue(ClueId),
    /// Nothing else can light this spot.
    Dark(Spot),
}

/// Why the board cannot be finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Contradiction {
    /// This clue has too many bulbs.
    TooManyBulbs(ClueId),
    /// This clue has too few spots left.
    TooFewSpots(ClueId),
    /// Nothing can light this spot.
    Dark(Spot),
}

/// A direct rule that applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Finding {
    /// The clue's open spots all hold bulbs, or none does.
    Clue { clue: ClueId, bulbs: bool },
    /// Only a bulb at `source` can light `dark`.
    Light { dark: Spot, source: Spot },
}

#[derive(Clone, Copy, Debug)]
struct Run {
    /// How many of its spots are open.
    open: u32,
    has_bulb: bool,
}

/// A partly decided board, with the reason for each value.
#[derive(Clone, Debug)]
pub(crate) struct Logic<'a> {
    pub(crate) layout: &'a Layout,
    /// Whether each spot holds a bulb, if known. A lit spot is known at once not to.
    values: Vec<Option<bool>>,
    runs: Vec<Run>,
    /// For each clue, whether the rules may use it. The generator hides clues to see what can be
    /// deduced without them.
    shown: Vec<bool>,
    /// The known spots, in order.
    trail: Vec<(Spot, Cause)>,
    /// How much of the trail the rules have been applied to.
    propagated: usize,
    /// For each spot and value, the last round of probing in which it led to no contradiction.
    harmless_in: Vec<[u64; 2]>,
    /// The number of the current round of probing.
    round: u64,
}

impl<'a> Logic<'a> {
    /// The empty board.
    pub(crate) fn new(layout: &'a Layout) -> Self {
        let run = |run| Run {
            open: layout.members(run).len() as u32,
            has_bulb: false,
        };
        Self {
            layout,
            values: vec![None; layout.spots().len()],
            runs: layout.runs().map(run).collect(),
            shown: vec![true; layout.clues.len()],
            trail: Vec::with_capacity(layout.spots().len()),
            propagated: 0,
            harmless_in: vec![[0; 2]; layout.spots().len()],
            round: 0,
        }
    }

    #[inline]
    pub(crate) fn value(&self, spot: Spot) -> Option<bool> {
        self.values[spot as usize]
    }

    #[inline]
    pub(crate) fn is_open(&self, spot: Spot) -> bool {
        self.value(spot).is_none()
    }

    pub(crate) fn open_spots(&self) -> impl Iterator<Item = Spot> + '_ {
        self.layout.spots().filter(|&spot| self.is_open(spot))
    }

    pub(crate) fn bulbs(&self) -> impl Iterator<Item = Spot> + '_ {
        (self.layout.spots()).filter(|&spot| self.value(spot) == Some(true))
    }

    #[inline]
    pub(crate) fn has_bulb(&self, run: RunId) -> bool {
        self.runs[run as usize].has_bulb
    }

    #[inline]
    pub(crate) fn open_in(&self, run: RunId) -> u32 {
        self.runs[run as usize].open
    }

    pub(crate) fn is_lit(&self, spot: Spot) -> bool {
        (self.layout.runs_of(spot).iter()).any(|&run| self.has_bulb(run))
    }

    /// Whether every spot is known. After propagation without a contradiction, that is a solution.
    pub(crate) fn is_complete(&self) -> bool {
        self.trail.len() == self.values.len()
    }

    pub(crate) fn trail(&self) -> &[(Spot, Cause)] {
        &self.trail
    }

    /// A point to [`rewind`](Self::rewind) to.
    pub(crate) fn checkpoint(&self) -> usize {
        self.trail.len()
    }

    pub(crate) fn show_clue(&mut self, clue: ClueId, shown: bool) {
        self.shown[clue as usize] = shown;
    }

    /// How many of a clue's spots hold bulbs, and how many are open.
    #[inline]
    pub(crate) fn around(&self, clue: ClueId) -> (u8, u8) {
        let (mut bulbs, mut open) = (0, 0);
        for &spot in &*self.layout.clue(clue).spots {
            bulbs += u8::from(self.value(spot) == Some(true));
            open += u8::from(self.is_open(spot));
        }
        (bulbs, open)
    }

    /// Gives an open spot a value. A bulb lights its runs; no other rule is applied.
    pub(crate) fn set(&mut self, spot: Spot, bulb: bool, cause: Cause) {
        self.record(spot, bulb, cause);
        if bulb {
            for run in self.layout.runs_of(spot) {
                self.runs[run as usize].has_bulb = true;
                for &other in self.layout.members(run) {
                    if self.is_open(other) {
                        self.record(other, false, Cause::LitBy(spot));
                    }
                }
            }
        }
    }

    #[inline]
    fn record(&mut self, spot: Spot, bulb: bool, cause: Cause) {
        self.values[spot as usize] = Some(bulb);
        self.trail.push((spot, cause));
        for run in self.layout.runs_of(spot) {
            self.runs[run as usize].open -= 1;
        }
    }

    /// Reopens every spot that was set since `checkpoint`.
    pub(crate) fn rewind(&mut self, checkpoint: usize) {
        for (spot, _) in self.trail.drain(checkpoint..) {
            let was_bulb = self.values[spot as usize].take() == Some(true);
            for run in self.layout.runs_of(spot) {
                let run = &mut self.runs[run as usize];
                run.open += 1;
                run.has_bulb &= !was_bulb;
            }
        }
        self.propagated = self.propagated.min(checkpoint);
    }

    /// What a clue forces, if anything.
    #[inline]
    pub(crate) fn check_clue(&self, clue: ClueId) -> Result<Option<Finding>, Contradiction> {
        if !self.shown[clue as usize] {
            return Ok(None);
        }
        let (number, (bulbs, open)) = (self.layout.clue(clue).number, self.around(clue));
        if bulbs > number {
            return Err(Contradiction::TooManyBulbs(clue));
        }
        if bulbs + open < number {
            return Err(Contradiction::TooFewSpots(clue));
        }
        let is_forced = open > 0 && (bulbs == number || bulbs + open == number);
        let bulbs = bulbs < number;
        Ok(is_forced.then_some(Finding::Clue { clue, bulbs }))
    }

    /// What the need to light a spot forces, if anything.
    #[inline]
    pub(crate) fn check_light(&self, dark: Spot) -> Result<Option<Finding>, Contradiction> {
        let [row, column] = (self.layout.runs_of(dark)).map(|run| self.runs[run as usize]);
        // An open spot is counted in both of its runs.
        let sources = row.open + column.open - u32::from(self.is_open(dark));
        if row.has_bulb || column.has_bulb || sources > 1 {
            return Ok(None);
        }
        let mut candidates = std::iter::once(dark).chain(self.layout.in_sight(dark));
        match candidates.find(|&spot| self.is_open(spot)) {
            Some(source) => Ok(Some(Finding::Light { dark, source })),
            None => Err(Contradiction::Dark(dark)),
        }
    }

    /// Sets the spots that a finding forces.
    pub(crate) fn apply(&mut self, finding: Finding) {
        match finding {
            Finding::Clue { clue, bulbs } => {
                for &spot in &*self.layout.clue(clue).spots {
                    if self.is_open(spot) {
                        self.set(spot, bulbs, Cause::Clue(clue));
                    }
                }
            }
            Finding::Light { dark, source } => self.set(source, true, Cause::Dark(dark)),
        }
    }

    #[inline]
    pub(crate) fn apply_clue_rule(&mut self, clue: ClueId) -> Result<(), Contradiction> {
        if let Some(finding) = self.check_clue(clue)? {
            self.apply(finding);
        }
        Ok(())
    }

    #[inline]
    fn apply_light_rule(&mut self, spot: Spot) -> Result<(), Contradiction> {
        if let Some(finding) = self.check_light(spot)? {
            self.apply(finding);
        }
        Ok(())
    }

    /// Applies the direct rules everywhere, until none is left to apply.
    pub(crate) fn propagate_all(&mut self) -> Result<(), Contradiction> {
        (self.layout.clue_ids()).try_for_each(|clue| self.apply_clue_rule(clue))?;
        (self.layout.spots()).try_for_each(|spot| self.apply_light_rule(spot))?;
        self.propagate()
    }

    /// Applies the direct rules around the spots that were set since they were last applied.
    pub(crate) fn propagate(&mut self) -> Result<(), Contradiction> {
        let layout = self.layout;
        while let Some(&(spot, _)) = self.trail.get(self.propagated) {
            self.propagated += 1;
            for &clue in layout.clues_of(spot) {
                self.apply_clue_rule(clue)?;
            }
            for run in layout.runs_of(spot) {
                if self.open_in(run) <= 1 && !self.has_bulb(run) {
                    (layout.members(run).iter())
                        .try_for_each(|&dark| self.apply_light_rule(dark))?;
                }
            }
        }
        Ok(())
    }

    /// Sets an open spot, and applies the direct rules.
    pub(crate) fn assume(&mut self, spot: Spot, bulb: bool) -> Result<(), Contradiction> {
        self.set(spot, bulb, Cause::Given);
        self.propagate()
    }
}
