//! The rules as a propagator for clause learning.
//!
//! There is a variable for each spot, "it holds a bulb", and then the same for each run. Clauses
//! learned about runs are far shorter than the same ones about their spots.

use search_core::constraint::{Conflict, Lit, Propagator, Trail};

use super::crowding::Crowding;
use crate::layout::{ClueId, Layout, RunId, Spot};

#[inline]
pub(crate) fn bulb(spot: Spot) -> Lit {
    Lit::new(spot as usize)
}

#[inline]
pub(super) fn filled(layout: &Layout, run: RunId) -> Lit {
    Lit::new((layout.spots().end + run) as usize)
}

/// The reason for an implied literal, which is spelled out only if a conflict depends on it.
#[derive(Clone, Copy)]
enum Why {
    /// The run must hold a bulb, and its other spots cannot; or none can, so it is empty.
    Run(RunId),
    /// This run has one candidate, so the run that crosses it there holds a bulb.
    Crossing(RunId),
    /// The values of these of the clue's spots, one bit each, settle the others.
    Clue(ClueId, u32),
}

impl Why {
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
    /// Their numbers, combined by exclusive or: when one is left, this is it.
    mixed: Spot,
}

#[derive(Clone, Debug)]
pub(super) struct Model {
    layout: Layout,
    candidates: Vec<Candidates>,
    crowding: Crowding,
}

impl Model {
    pub(super) fn new(layout: Layout) -> Self {
        let candidates = |run| Candidates {
            count: layout.members(run).len() as u32,
            mixed: layout
                .members(run)
                .iter()
                .fold(0, |mixed, spot| mixed ^ spot),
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

    fn place_bulb(&self, spot: Spot, trail: &mut Trail) -> Result<(), Conflict> {
        self.read_clues(spot, trail)?;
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

    #[inline]
    fn rule_out(&mut self, spot: Spot, trail: &mut Trail) -> Result<(), Conflict> {
        // Both counts change before anything can fail, as `undo` restores both.
        let counts = self.layout.runs_of(spot).map(|run| {
            let candidates = &mut self.candidates[run as usize];
            candidates.count -= 1;
            candidates.mixed ^= spot;
            (run, candidates.count)
        });
        for (run, count) in counts {
            if count <= 1 {
                self.read_run(run, trail)?;
            }
        }
        self.read_clues(spot, trail)
    }

    fn read_run(&self, run: RunId, trail: &mut Trail) -> Result<(), Conflict> {
        let is_filled = filled(&self.layout, run);
        let Candidates { count, mixed: last } = self.candidates[run as usize];
        match count {
            0 => trail.imply_tagged(!is_filled, Why::Run(run).tag()),
            1 if trail.is_true(is_filled) => trail.imply_tagged(bulb(last), Why::Run(run).tag()),
            // Either the bulb is there, or that spot has to be lit from across.
            1 => {
                let across = filled(&self.layout, self.layout.crossing(run, last));
                trail.imply_tagged(across, Why::Crossing(run).tag())
            }
            _ => Ok(()),
        }
    }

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
    fn read_clues(&self, spot: Spot, trail: &mut Trail) -> Result<(), Conflict> {
        for &clue in self.layout.clues_of(spot) {
            self.read_clue(clue, trail.is_true(bulb(spot)), trail)?;
        }
        Ok(())
    }

    /// If the clue has as many spots with this value as it may, gives the rest the other value.
    fn read_clue(&self, id: ClueId, value: bool, trail: &mut Trail) -> Result<(), Conflict> {
        let clue = self.layout.clue(id);
        let number = usize::from(clue.number);
        let mut room = if value {
            number
        } else {
            clue.spots.len().saturating_sub(number)
        };
        let mut sides = 0;
        for (side, &spot) in clue.spots.iter().enumerate() {
            let counts = room > 0 && trail.value(bulb(spot)) == Some(value);
            sides |= u32::from(counts) << side;
            room -= usize::from(counts);
        }
        if room == 0 {
            for (side, &spot) in clue.spots.iter().enumerate() {
                if sides >> side & 1 == 0 {
                    let implied = Lit::with_value(spot as usize, !value);
                    trail.imply_tagged(implied, Why::Clue(id, sides).tag())?;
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
            (Some(run), true) => self.read_run(run, trail),
        }
    }

    #[inline]
    fn undo(&mut self, literal: Lit) {
        let spot = literal.variable() as Spot;
        if !literal.is_positive() && self.layout.spots().contains(&spot) {
            for run in self.layout.runs_of(spot) {
                let candidates = &mut self.candidates[run as usize];
                candidates.count += 1;
                candidates.mixed ^= spot;
            }
        }
    }

    fn explain(&self, literal: Lit, tag: u32, causes: &mut Vec<Lit>) {
        let layout = &self.layout;
        match Why::from_tag(tag) {
            Why::Run(run) => {
                causes.extend(literal.is_positive().then(|| filled(layout, run)));
                let spots = layout.members(run).iter().map(|&spot| bulb(spot));
                causes.extend(spots.filter(|&other| other != literal).map(|other| !other));
            }
            Why::Crossing(run) => {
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
            Why::Clue(clue, sides) => {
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
