//! The rules as a propagator for clause learning, over the [variables](super::variables).

use search_core::constraint::{Conflict, Lit, Propagator, Trail};

use super::crowding::Crowding;
use super::variables::{bulb, filled};
use crate::layout::{ClueId, Layout, RunId, Spot};

/// The reason for an implied literal, which is spelled out only if a conflict depends on it.
#[derive(Clone, Copy)]
enum Reason {
    /// Either the run must hold a bulb and only one of its spots still can, or none can and so the
    /// run is empty.
    Run(RunId),
    /// This run has one candidate, so the run that crosses it there holds a bulb.
    Crossing(RunId),
    /// Some of the clue's spots have values that force the others. The mask has a bit for each such
    /// spot.
    Clue(ClueId, u32),
}

impl Reason {
    /// Packs the reason into the engine's 32 bits, with the variant in the lowest two.
    #[inline]
    fn tag(self) -> u32 {
        match self {
            Self::Run(run) => run << 2,
            Self::Crossing(run) => run << 2 | 1,
            Self::Clue(clue, sides) => clue << 6 | sides << 2 | 2,
        }
    }

    #[inline]
    fn from_tag(tag: u32) -> Self {
        match tag & 3 {
            0 => Self::Run(tag >> 2),
            1 => Self::Crossing(tag >> 2),
            _ => Self::Clue(tag >> 6, tag >> 2 & 15),
        }
    }
}

/// The spots of a run that are not ruled out.
#[derive(Clone, Copy, Debug)]
struct Candidates {
    count: u32,
    /// The exclusive or of their numbers. When one candidate is left, this is its number.
    xor: Spot,
}

/// A puzzle's constraints, and the counts that make them quick to propagate.
#[derive(Clone, Debug)]
pub(super) struct Model {
    layout: Layout,
    /// For each run.
    candidates: Vec<Candidates>,
    crowding: Crowding,
}

impl Model {
    pub(super) fn new(layout: Layout) -> Self {
        let candidates = |run| Candidates {
            count: layout.members(run).len() as u32,
            xor: layout.members(run).iter().fold(0, |xor, spot| xor ^ spot),
        };
        Self {
            candidates: layout.runs().map(candidates).collect(),
            crowding: Crowding::default(),
            layout,
        }
    }

    pub(super) fn layout(&self) -> &Layout {
        &self.layout
    }

    /// What holds before anything is propagated; `None` if some clue cannot be met.
    pub(super) fn facts(&self) -> Option<Vec<Lit>> {
        let layout = &self.layout;
        let mut facts = Vec::new();
        for clue in &layout.clues {
            let spots = clue.spots.iter().map(|&spot| bulb(spot));
            match usize::from(clue.number) {
                number if number > spots.len() => return None,
                number if number == spots.len() => facts.extend(spots),
                0 => facts.extend(spots.map(|literal| !literal)),
                _ => {}
            }
        }
        for run in layout.runs() {
            if let [only] = *layout.members(run) {
                facts.push(filled(layout, layout.crossing(run, only)));
            }
        }
        Some(facts)
    }

    /// A bulb fills both of its runs, and rules out every other spot in them.
    fn place_bulb(&self, spot: Spot, trail: &mut Trail) -> Result<(), Conflict> {
        self.propagate_clues(spot, trail)?;
        for run in self.layout.runs_of(spot) {
            trail.imply(filled(&self.layout, run), bulb(spot))?;
            for &other in self.layout.members(run) {
                if other != spot {
                    trail.imply(!bulb(other), bulb(spot))?;
                }
            }
        }
        Ok(())
    }

    /// Takes a spot with no bulb out of its two runs' candidates.
    #[inline]
    fn rule_out(&mut self, spot: Spot, trail: &mut Trail) -> Result<(), Conflict> {
        // Both counts change before anything can fail, as `undo` restores both.
        let counts = self.layout.runs_of(spot).map(|run| {
            let candidates = &mut self.candidates[run as usize];
            candidates.count -= 1;
            candidates.xor ^= spot;
            (run, candidates.count)
        });
        for (run, count) in counts {
            if count <= 1 {
                self.propagate_run(run, trail)?;
            }
        }
        self.propagate_clues(spot, trail)
    }

    /// Implies what follows if a run has one candidate left, or none.
    fn propagate_run(&self, run: RunId, trail: &mut Trail) -> Result<(), Conflict> {
        let is_filled = filled(&self.layout, run);
        let Candidates { count, xor: last } = self.candidates[run as usize];
        match count {
            0 => trail.imply_tagged(!is_filled, Reason::Run(run).tag()),
            1 if trail.is_true(is_filled) => trail.imply_tagged(bulb(last), Reason::Run(run).tag()),
            // Either the bulb is there, or that spot has to be lit from across.
            1 => {
                let across = filled(&self.layout, self.layout.crossing(run, last));
                trail.imply_tagged(across, Reason::Crossing(run).tag())
            }
            _ => Ok(()),
        }
    }

    /// A run with no bulb needs each of its spots lit by the run that crosses it there.
    fn empty_run(&self, run: RunId, trail: &mut Trail) -> Result<(), Conflict> {
        let is_empty = !filled(&self.layout, run);
        for &spot in self.layout.members(run) {
            trail.imply(
                filled(&self.layout, self.layout.crossing(run, spot)),
                is_empty,
            )?;
            trail.imply(!bulb(spot), is_empty)?;
        }
        Ok(())
    }

    #[inline]
    fn propagate_clues(&self, spot: Spot, trail: &mut Trail) -> Result<(), Conflict> {
        for &clue in self.layout.clues_of(spot) {
            self.propagate_clue(clue, trail.is_true(bulb(spot)), trail)?;
        }
        Ok(())
    }

    /// A clue allows only so many of its spots to have `value`. If that many do, gives the rest the
    /// opposite value.
    fn propagate_clue(&self, id: ClueId, value: bool, trail: &mut Trail) -> Result<(), Conflict> {
        let clue = self.layout.clue(id);
        let number = usize::from(clue.number);
        let mut allowed = if value {
            number
        } else {
            clue.spots.len().saturating_sub(number)
        };
        let mut sides = 0;
        for (side, &spot) in clue.spots.iter().enumerate() {
            let counts = allowed > 0 && trail.value(bulb(spot)) == Some(value);
            sides |= u32::from(counts) << side;
            allowed -= usize::from(counts);
        }
        if allowed == 0 {
            for (side, &spot) in clue.spots.iter().enumerate() {
                if sides >> side & 1 == 0 {
                    let implied = Lit::with_value(spot as usize, !value);
                    trail.imply_tagged(implied, Reason::Clue(id, sides).tag())?;
                }
            }
        }
        Ok(())
    }
}

impl Propagator for Model {
    #[inline]
    fn propagate(&mut self, literal: Lit, trail: &mut Trail) -> Result<(), Conflict> {
        let variable = literal.variable() as u32;
        match (
            variable.checked_sub(self.layout.spots().end),
            literal.is_positive(),
        ) {
            (None, false) => self.rule_out(variable, trail),
            (None, true) => self.place_bulb(variable, trail),
            (Some(run), false) => self.empty_run(run, trail),
            (Some(run), true) => self.propagate_run(run, trail),
        }
    }

    #[inline]
    fn undo(&mut self, literal: Lit) {
        let spot = literal.variable() as Spot;
        if !literal.is_positive() && self.layout.spots().contains(&spot) {
            for run in self.layout.runs_of(spot) {
                let candidates = &mut self.candidates[run as usize];
                candidates.count += 1;
                candidates.xor ^= spot;
            }
        }
    }

    fn explain(&self, literal: Lit, tag: u32, causes: &mut Vec<Lit>) {
        let layout = &self.layout;
        match Reason::from_tag(tag) {
            Reason::Run(run) => {
                causes.extend(literal.is_positive().then(|| filled(layout, run)));
                let spots = layout.members(run).iter().map(|&spot| bulb(spot));
                causes.extend(spots.filter(|&other| other != literal).map(|other| !other));
            }
            Reason::Crossing(run) => {
                let is_other =
                    |&&spot: &&Spot| filled(layout, layout.crossing(run, spot)) != literal;
                causes.extend(
                    layout
                        .members(run)
                        .iter()
                        .filter(is_other)
                        .map(|&s| !bulb(s)),
                );
            }
            Reason::Clue(clue, sides) => {
                for (side, &spot) in layout.clue(clue).spots.iter().enumerate() {
                    if sides >> side & 1 == 1 {
                        causes.push(Lit::with_value(spot as usize, !literal.is_positive()));
                    }
                }
            }
        }
    }

    #[inline]
    fn check(&mut self, trail: &Trail) -> Option<Vec<Lit>> {
        self.crowding.check(&self.layout, trail)
    }
}
