//! Trying a value to see whether the direct rules refute it.

use search_core::{Meter, Stop};

use super::{Cause, Contradiction, Finding, Logic};
use crate::Grade;
use crate::layout::Spot;

/// How far a probe follows its assumption.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reach {
    /// Through what the direct rules give from the assumption itself.
    OneStep,
    /// Through all that they give, one thing from another.
    Chain,
}

impl Logic<'_> {
    /// Sets an open spot and follows it, on a board to which no direct rule applies. The caller
    /// then rewinds.
    pub(crate) fn probe(
        &mut self,
        spot: Spot,
        bulb: bool,
        reach: Reach,
    ) -> Result<(), Contradiction> {
        if reach == Reach::Chain {
            return self.assume(spot, bulb);
        }
        let start = self.checkpoint();
        self.set(spot, bulb, Cause::Given);
        let mut findings = Vec::new();
        self.read_around(start, |finding| findings.push(finding))?;
        let assumed = self.checkpoint();
        for finding in findings {
            if !matches!(finding, Finding::Light { source, .. } if !self.is_open(source)) {
                self.apply(finding);
            }
        }
        self.read_around(assumed, drop)
    }

    /// Reads the rules that bear on the spots set since `checkpoint`, and applies none.
    fn read_around(
        &self,
        checkpoint: usize,
        mut found: impl FnMut(Finding),
    ) -> Result<(), Contradiction> {
        for &(spot, _) in &self.trail[checkpoint..] {
            for &clue in self.layout.clues_of(spot) {
                self.read_clue(clue)?.map(&mut found);
            }
            for run in self.layout.runs_of(spot) {
                if self.open_in(run) <= 1 && !self.has_bulb(run) {
                    for &dark in self.layout.members(run) {
                        self.read_light(dark)?.map(&mut found);
                    }
                }
            }
        }
        Ok(())
    }

    /// Deduces all that the probes of a grade can, from a board to which no direct rule applies.
    /// Returns `false` if the board cannot be finished.
    pub(crate) fn probe_all(&mut self, grade: Grade, meter: &mut Meter) -> Result<bool, Stop> {
        self.probe_among(&mut self.open_spots().collect(), grade, meter)
    }

    /// [`probe_all`](Self::probe_all), given a list that holds every open spot. Drops from it those
    /// that are known.
    pub(crate) fn probe_among(
        &mut self,
        open: &mut Vec<Spot>,
        grade: Grade,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let reach = match grade {
            Grade::Easy => return Ok(true),
            Grade::Medium => Reach::OneStep,
            Grade::Hard | Grade::Expert => Reach::Chain,
        };
        loop {
            open.retain(|&spot| self.is_open(spot));
            self.round += 1;
            let (round, start) = (self.round, self.checkpoint());
            for (spot, bulb) in open.iter().flat_map(|&spot| [(spot, true), (spot, false)]) {
                if !self.is_open(spot)
                    || self.harmless_in[spot as usize][usize::from(bulb)] == round
                {
                    continue;
                }
                meter.tick()?;
                let known = self.checkpoint();
                let is_harmless = self.probe(spot, bulb, reach).is_ok();
                // A value in a harmless chain is harmless too, so it can wait for the next round.
                if is_harmless && reach == Reach::Chain {
                    for &(implied, _) in &self.trail[known..] {
                        let value = usize::from(self.value(implied) == Some(true));
                        self.harmless_in[implied as usize][value] = round;
                    }
                }
                self.rewind(known);
                if !is_harmless && self.assume(spot, !bulb).is_err() {
                    return Ok(false);
                }
            }
            if self.checkpoint() == start {
                return Ok(true);
            }
        }
    }
}
