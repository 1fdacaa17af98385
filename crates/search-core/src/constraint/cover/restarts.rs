//! Finding one cover where an early choice can doom a long search.
//!
//! Two searches take turns. One goes on to the end, so it can prove that there is no cover. The other
//! starts afresh each time, in another order.

use super::ExactCover;
use super::fewest::{Fewest, Guide};
use crate::{Meter, Stop};

/// Searches until a visit breaks, or there is no cover.
pub(super) fn search(
    problem: &ExactCover,
    guide: &mut dyn Guide,
    meter: &mut Meter,
) -> Result<(), Stop> {
    // A few times the work of going straight down to a cover.
    let options = problem.len() as u64;
    let depth =
        (problem.required as u64).saturating_mul(options) / problem.uses.len().max(1) as u64;
    let first_work = options.saturating_mul(2 * depth + 2).max(10_000);

    let mut whole = Fewest::new(problem, &[]);
    for turn in 0_u64.. {
        let work = (first_work / 4).saturating_mul(4 + turn);
        // Mostly the caller's order is kept, roughly.
        let distance = problem.len() as u32 >> (3 - turn % 4);
        if whole.advance(work, guide, meter)?
            || Fewest::new(problem, &[])
                .shuffled(distance, turn)
                .advance(work, guide, meter)?
        {
            break;
        }
    }
    Ok(())
}
