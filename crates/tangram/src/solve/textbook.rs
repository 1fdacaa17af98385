//! Depth-first and beam search, which take the pieces in their set's order.

use geometry::{Point, Pose};
use search_core::{Algorithm, Meter, Stop};

use super::classic::{Reading, Tolerances};
use super::corners::{Flush, Wedge, walls};
use super::figure::{Figure, Laid};
use super::{Best, polish};

/// A free shape has no true edges, so they are read coarsely.
const COARSE: Tolerances = Tolerances {
    crack: 0.04,
    stray: 0.1,
    shortest: 0.15,
    slack: 0.018,
};
/// For any shape, depth-first search gives the pieces this share of the figure's area...
const DFS_AREA: f64 = 0.8;
/// ...lets each overhang by this share of its own...
const DFS_OVERHANG: f64 = 0.35;
/// ...and keeps the best of this many fits.
const DFS_FITS: usize = 10;
/// How far pieces may press into each other on a free shape, until they are parted.
const PRESS: f64 = 0.03;
/// The narrow beams cost little, and leave an answer if the budget stops the wide one.
const BEAM_WIDTHS: [usize; 3] = [1, 20, 400];

pub(super) fn depth_first(
    figure: &Figure<'_>,
    meter: &mut Meter,
    best: &mut Best<'_>,
) -> Result<(), Stop> {
    let reading = if figure.is_exact() {
        Reading::new(figure, Tolerances::PLAIN, figure.given_outline(), 1.0)
    } else {
        Reading::new(figure, COARSE, None, DFS_AREA)
    };
    let order: Vec<usize> = figure.free_pieces().collect();
    let mut layout = figure.pinned.clone();
    // The untried places of each piece down to the present one.
    let mut stack = vec![places(&reading, &layout, order[0], meter)];
    let mut fits = 0;
    while let Some(untried) = stack.last_mut() {
        let Some(laid) = untried.next() else {
            stack.pop();
            continue;
        };
        meter.expand()?;
        layout.truncate(figure.pinned.len() + stack.len() - 1);
        layout.push(laid);
        best.watch.expanded(|| reading.shown(&layout));
        if let Some(&piece) = order.get(stack.len()) {
            stack.push(places(&reading, &layout, piece, meter));
            continue;
        }
        if figure.is_exact() {
            reading.submit(&layout, meter, best);
        } else {
            submit_parted(figure, &layout, meter, best);
            fits += 1;
        }
        if fits == DFS_FITS || (figure.is_exact() && best.solution.is_some()) {
            break;
        }
        meter.poll()?;
    }
    Ok(())
}

/// Every way to put `piece` in a corner.
fn places(
    reading: &Reading<'_>,
    layout: &[Laid],
    piece: usize,
    meter: &mut Meter,
) -> std::vec::IntoIter<Laid> {
    let figure = reading.figure;
    let mut places = in_corners(reading, layout, piece);
    places.retain(|laid| {
        if figure.is_exact() {
            reading.error(laid, layout).is_some()
        } else {
            is_clear(laid, layout) && reading.overhang(laid) <= DFS_OVERHANG * figure.area_of(laid)
        }
    });
    // A piece that fills two corners is found from both.
    let mut distinct: Vec<Laid> = Vec::new();
    for laid in places {
        let is_same = |other: &Laid| {
            let is_near = |&a: &Point| {
                other
                    .body
                    .corners()
                    .iter()
                    .any(|&b| (a - b).length() < 0.05)
            };
            laid.body.corners().iter().all(is_near)
        };
        if !distinct.iter().any(is_same) {
            distinct.push(laid);
        }
    }
    meter.generate(distinct.len() as u64);
    distinct.into_iter()
}

fn in_corners(reading: &Reading<'_>, layout: &[Laid], piece: usize) -> Vec<Laid> {
    let (figure, mut places) = (reading.figure, Vec::new());
    for wedge in reading.wedges(layout) {
        let grips = reading.grips[piece].iter();
        for grip in grips.filter(|grip| !figure.is_exact() || grip.is_narrow_enough(&wedge)) {
            let sides = [Flush::Opening, Flush::Closing].into_iter();
            let sides = sides.filter(|&side| !grip.fills(&wedge) || side == wedge.surer_side());
            places.extend(sides.map(|side| figure.lay(piece, grip.pose_in(&wedge, side))));
        }
    }
    places
}

fn is_clear(laid: &Laid, layout: &[Laid]) -> bool {
    layout
        .iter()
        .all(|other| laid.body.penetration(&other.body) <= PRESS)
}

fn submit_parted(figure: &Figure<'_>, layout: &[Laid], meter: &mut Meter, best: &mut Best<'_>) {
    if let Some(layout) = polish::parted(figure, layout) {
        best.offer(figure.puzzle, figure.placements(&layout), meter);
    }
}

/// A pose that can be hashed.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Spot([u64; 4], bool);

impl From<Pose> for Spot {
    fn from(pose: Pose) -> Self {
        Self(
            [pose.position.x, pose.position.y, pose.angle, pose.scale].map(f64::to_bits),
            pose.flipped,
        )
    }
}

impl From<Spot> for Pose {
    fn from(Spot(bits, flipped): Spot) -> Self {
        let [x, y, angle, scale] = bits.map(f64::from_bits);
        Self {
            position: Point::new(x, y),
            angle,
            scale,
            flipped,
        }
    }
}

/// Layouts of the same pieces have the best IoU when they overhang least, so that is the cost.
pub(super) fn beam(
    figure: &Figure<'_>,
    meter: &mut Meter,
    best: &mut Best<'_>,
) -> Result<(), Stop> {
    let reading = Reading::new(figure, COARSE, None, 0.95);
    let order: Vec<usize> = figure.free_pieces().collect();
    let layout_of = |spots: &[Spot]| -> Vec<Laid> {
        let laid = order
            .iter()
            .zip(spots)
            .map(|(&piece, &spot)| figure.lay(piece, spot.into()));
        figure.pinned.iter().cloned().chain(laid).collect()
    };
    let successors = |spots: &Vec<Spot>| {
        let Some(&piece) = order.get(spots.len()) else {
            return Vec::new();
        };
        let layout = layout_of(spots);
        let mut places = in_corners(&reading, &layout, piece);
        for (edge, _) in walls(&reading.outline, &layout) {
            for (apex, side) in [(edge.from, Flush::Opening), (edge.to, Flush::Closing)] {
                let (grips, wedge) = (reading.grips[piece].iter(), Wedge::along(edge, apex));
                places.extend(grips.map(|grip| figure.lay(piece, grip.pose_in(&wedge, side))));
            }
        }
        let extended = |laid: &Laid| {
            let spots = spots.iter().copied().chain([laid.body.pose().into()]);
            (
                spots.collect::<Vec<Spot>>(),
                reading.overhang(laid).max(0.0),
            )
        };
        places
            .iter()
            .filter(|laid| is_clear(laid, &layout))
            .map(extended)
            .collect()
    };
    for width in BEAM_WIDTHS {
        let found = search_core::search(Vec::new(), successors, |spots| spots.len() == order.len())
            .heap_bytes(|spots| size_of::<Spot>() * spots.capacity() + 2 * size_of::<usize>())
            .algorithm(Algorithm::Beam)
            .width(width)
            .observe((best.watch).relay(|spots: &Vec<Spot>, _| reading.shown(&layout_of(spots))))
            .run_metered(meter)
            .map_err(|_| Stop::Incomplete)?;
        if let Some(spots) = found.solution().and_then(|path| path.states().last()) {
            submit_parted(figure, &layout_of(spots), meter, best);
        }
        if let Some(stop) = found.stop().filter(|&stop| stop != Stop::Incomplete) {
            return Err(stop);
        }
    }
    Ok(())
}
