//! From the way that a blob was built to moves on the board.

use search_core::layered::{Layers, NodeId};
use search_core::{Meter, Stop};

use super::growth::Step;
use crate::Move;
use crate::solve::island::Island;

/// The orders that are tried: every choice for the first six joins.
const ORDERS: u64 = 1 << 6;

/// Moves that build the blob at `node` and that the rules accept, and their final color.
///
/// The two blobs of a join are played one after the other. If they overlap, the first might
/// disturb the second, so other orders are tried too.
pub(super) fn play<S>(
    island: &Island,
    layers: &Layers<S, Step>,
    node: NodeId,
    meter: &mut Meter,
) -> Result<Option<(Vec<Move>, usize)>, Stop> {
    for mut swaps in 0..ORDERS {
        let played = island.replay(&moves(layers, node, &mut swaps), meter)?;
        if played.is_some() {
            return Ok(played);
        }
    }
    Ok(None)
}

/// Each join takes a bit of `swaps`. The partner costs at most half, so the recursion is shallow.
fn moves<S>(layers: &Layers<S, Step>, node: NodeId, swaps: &mut u64) -> Vec<Move> {
    let (region, steps) = layers.trace(node);
    let mut all = Vec::new();
    for step in steps {
        match step {
            Step::Paint(color) => all.push(Move {
                region,
                color: color.into(),
            }),
            Step::Join(partner) => {
                let place = if *swaps & 1 == 1 { 0 } else { all.len() };
                *swaps >>= 1;
                all.splice(place..place, moves(layers, partner, swaps));
            }
        }
    }
    all
}
