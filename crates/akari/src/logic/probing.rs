//! Trying a value to see whether the direct rules refute it.

use search_core::{Meter, Stop};

use super::{Cause, Contradiction, Finding, Logic};
use crate::Grade;
use crate::layout::Spot;

/// How far a probe follows its assumption.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ProbeDepth {
    /// Only to what the direct rules deduce from the assumption itself.
    OneStep,
    /// To everything that they deduce, each deduction feeding the next.
    Chain,
}

impl Logic<'_> {
    /// Assumes a value for an open spot, and fails if that leads to a contradiction. No direct rule
    /// may apply to the board beforehand. The caller must rewind afterward.
    pub(crate) fn probe(
        &mut self,
        spot: Spot,
        bulb: bool,
        depth: ProbeDepth,
    ) -> Result<(), Contradiction> {
        if depth == ProbeDepth::Chain {
            return self.assume(spot, bulb);
        }
        let start = self.checkpoint();
        self.set(spot, bulb, Cause::Given);
        let mut findings = Vec::new();
        self.check_around(start, |finding| findings.push(finding))?;
        let assumed = self.checkpoint();
        for finding in findings {
            // An earlier finding may have decided this one's source.
            if !matches!(finding, Finding::Light { source, .. } if !self.is_open(source)) {
                self.apply(finding);
            }
        }
        self.check_around(assumed, drop)
    }

    /// Passes `found` each direct rule that applies around the spots set since `checkpoint`,
    /// without applying it.
    fn check_around(
        &self,
        checkpoint: usize,
        mut found: impl FnMut(Finding),
    ) -> Result<(), Contradiction> {
        for &(spot, _) in &self.trail[checkpoint..] {
            for &clue in self.layout.clues_of(spot) {
                self.check_clue(clue)?.map(&mut found);
            }
            for run in self.layout.runs_of(spot) {
                if self.open_in(run) <= 1 && !self.has_bulb(run) {
                    for &dark in self.layout.members(run) {
                        self.check_light(dark)?.map(&mut found);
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

    /// As [`probe_all`](Self::probe_all), given a list that includes every open spot. Removes from
    /// the list the spots that are decided.
    pub(crate) fn probe_among(
        &mut self,
        open: &mut Vec<Spot>,
        grade: Grade,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let depth = match grade {
            Grade::Easy => return Ok(true),
            Grade::Medium => ProbeDepth::OneStep,
            Grade::Hard | Grade::Expert => ProbeDepth::Chain,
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
                let is_harmless = self.probe(spot, bulb, depth).is_ok();
                // Each value that this chain implied would lead to no contradiction either, so it
                // need not be probed until the next round.
                if is_harmless && depth == ProbeDepth::Chain {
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
