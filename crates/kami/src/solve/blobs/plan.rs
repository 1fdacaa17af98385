//! Turning the steps that built a blob into moves on the board.

use search_core::layered::{Layers, NodeId};
use search_core::{Meter, Stop};

use super::growth::Step;
use crate::Move;
use crate::solve::island::Island;

/// The number of orders that are tried: either blob first, for each of the first six joins. It is a
/// safeguard, as the first order has not been seen to fail.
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

/// The moves that build the blob at `node`. Each join takes one bit of `swaps`, and plays its
/// partner first if that is set. A partner costs at most half of the join, so the recursion is
/// shallow.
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
                let at = if *swaps & 1 == 1 { 0 } else { all.len() };
                *swaps >>= 1;
                all.splice(at..at, moves(layers, partner, swaps));
            }
        }
    }
    all
}
