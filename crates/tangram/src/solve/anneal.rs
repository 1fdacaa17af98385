//! The best IoU with any shape, by annealing a pool of layouts.

use geometry::{Coverage, Point, Pose};
use rand::RngExt;
use search_core::sampling::{Annealer, Random};
use search_core::{Meter, Stop};

use super::figure::{Figure, Laid};
use super::landscape::{Ground, Table};
use super::{Best, DEFAULT_NODE_LIMIT, polish};

/// The temperatures at which a new layout starts, an old one is reheated, and both end.
const HOT: f64 = 0.07;
const WARM: f64 = 0.03;
const COLD: f64 = 0.004;
const FIRST_STEPS: u64 = 8000;
const REHEAT_STEPS: u64 = 5000;
/// The share of the budget that goes to new layouts. The best of them then dwindle to one.
const EXPLORING: f64 = 0.3;
const POOL_SIZE: f64 = 24.0;
/// The chance that one more piece is thrown elsewhere before a reheating.
const KICK: f64 = 0.5;
/// Rows to the yard at which the figure is measured, until the last polish.
const BANDS: f64 = 10.0;
/// The share of the budget after which the best layout is given its last polish.
const LAST_POLISH: f64 = 0.95;
/// The nodes after which the best layout is first made into an answer. Having one judged is dear,
/// so each later draft waits three times as long.
const FIRST_DRAFT: u64 = 100_000;
/// The nodes spent on the closest fit to a figure that the pieces cannot make.
const CLOSEST_NODES: u64 = 200_000;
/// A part narrower than twice this, in yards, is thin.
const THIN: f64 = 0.25;

/// Anneals until the budget is spent, or a classic figure is made.
pub(super) fn search(
    figure: &Figure<'_>,
    detail: f64,
    random: &mut Random,
    meter: &mut Meter,
    best: &mut Best<'_>,
) -> Result<(), Stop> {
    let time = meter.budget().time_limit();
    let nodes = (meter.budget().node_limit()).or(time.is_none().then_some(DEFAULT_NODE_LIMIT));
    let spent = |meter: &Meter| {
        let clock = time.map_or(0.0, |limit| meter.stats().elapsed.div_duration_f64(limit));
        nodes.map_or(clock, |limit| meter.expanded() as f64 / limit as f64)
    };
    let detail = if figure.is_exact() { 0.0 } else { detail };
    run(&ground(figure, detail), spent, random, meter, best)?;
    match (&best.solution, nodes) {
        (Some(_), _) if figure.is_exact() => Ok(()),
        (_, Some(_)) => Err(Stop::NodeLimit),
        (_, None) => Err(Stop::TimeLimit),
    }
}

/// A short search, of a fixed length.
pub(super) fn find_closest(
    figure: &Figure<'_>,
    random: &mut Random,
    meter: &mut Meter,
    best: &mut Best<'_>,
) -> Result<(), Stop> {
    let start = meter.expanded();
    let spent = |meter: &Meter| (meter.expanded() - start) as f64 / CLOSEST_NODES as f64;
    run(&ground(figure, 0.0), spent, random, meter, best)
}

fn ground<'a>(figure: &'a Figure<'a>, detail: f64) -> Ground<'a> {
    let (mask, band) = (figure.mask, figure.pixels(BANDS.recip()));
    let coverage = if detail > 0.0 {
        let (width, height, radius) = (mask.width(), mask.height(), figure.pixels(THIN));
        let margin = 2 * radius + 1;
        let padded = mask.window(
            -(margin as isize),
            -(margin as isize),
            width + 2 * margin,
            height + 2 * margin,
        );
        // Closing the ground swallows what is thin. Pinholes do not make a body thin.
        let thin = padded.closed(radius / 4).complement().closed(radius);
        let weight = |x, y| 1.0 + detail as f32 * f32::from(thin.get(x + margin, y + margin));
        Coverage::weighted(mask, figure.resolution, band, weight)
    } else {
        Coverage::new(mask, figure.resolution, band)
    };
    let spots = mask.pixels().step_by(1 + mask.area() / 2000);
    Ground {
        figure,
        coverage,
        heaviest: 1.0 + detail,
        spots: spots
            .map(|(x, y)| Point::new(x as f64, y as f64) * figure.resolution.recip())
            .collect(),
        can_scale: figure.is_scale_free() && !figure.is_exact(),
    }
}

/// `spent` is the share of the allowance that is gone.
fn run(
    ground: &Ground<'_>,
    spent: impl Fn(&Meter) -> f64,
    random: &mut Random,
    meter: &mut Meter,
    best: &mut Best<'_>,
) -> Result<(), Stop> {
    let figure = ground.figure;
    let fine = figure.coverage(figure.mask, 64.0);
    // Each layout with its energy, the lowest first.
    let mut pool: Vec<(f64, Vec<Laid>)> = Vec::new();
    let (mut stop, mut next_draft) = (None, FIRST_DRAFT);
    while stop.is_none() && (pool.is_empty() || spent(meter) < LAST_POLISH) {
        let thinning = (spent(meter) - EXPLORING) / (LAST_POLISH - EXPLORING);
        let parent = (thinning > 0.0 && !pool.is_empty()).then(|| {
            pool.truncate(POOL_SIZE.powf(1.0 - thinning).ceil().max(1.0) as usize);
            random.random_range(0..pool.len())
        });
        let (layout, annealer) = match parent {
            None => (
                scattered(ground, random),
                Annealer::new(HOT, COLD, steps(FIRST_STEPS, meter)),
            ),
            Some(parent) => {
                let heat = WARM * random.random_range(0.4..1.6);
                let mut layout = pool[parent].1.clone();
                while random.random_bool(KICK) {
                    let laid =
                        &mut layout[random.random_range(figure.pinned.len()..pool[parent].1.len())];
                    *laid = figure.lay(laid.piece, ground.thrown(laid.body.pose(), random));
                }
                (
                    layout,
                    Annealer::new(heat, COLD, steps(REHEAT_STEPS, meter)),
                )
            }
        };
        let (cooled, ending) = cool(ground, layout, annealer, random, meter, best);
        stop = ending;
        let is_record = pool.first().is_none_or(|first| cooled.0 < first.0);
        if is_record && figure.is_exact() {
            if let Some(layout) = polish::settle(figure, &fine, &cooled.1, false) {
                best.offer(figure.puzzle, figure.placements(&layout), meter);
            }
            if best.solution.is_some() {
                return Ok(());
            }
        }
        match parent {
            // A cooling that was cut short is not comparable.
            _ if stop.is_some() && !pool.is_empty() => {}
            None => pool.push(cooled),
            Some(parent) if cooled.0 < pool[parent].0 => pool[parent] = cooled,
            Some(_) => {}
        }
        pool.sort_by(|a, b| a.0.total_cmp(&b.0));
        pool.truncate(POOL_SIZE as usize);
        // With detail, the best layout is not that of the best IoU, which is all that `best` knows.
        if meter.expanded() >= next_draft
            && stop.is_none()
            && !figure.is_exact()
            && ground.heaviest <= 1.0
        {
            next_draft = next_draft.saturating_mul(3);
            submit(figure, &pool[0].1, meter, best);
        }
    }
    let sharp = Ground {
        coverage: if ground.heaviest > 1.0 {
            ground.coverage.clone()
        } else {
            fine
        },
        spots: ground.spots.clone(),
        ..*ground
    };
    let mut finest = pool.swap_remove(0).1;
    let mut lowest = f64::INFINITY;
    while stop.is_none() && (lowest.is_infinite() || spent(meter) < 0.985) {
        let annealer = Annealer::new(COLD, COLD / 30.0, steps(REHEAT_STEPS, meter));
        let ((energy, layout), ending) =
            cool(&sharp, finest.clone(), annealer, random, meter, best);
        stop = ending;
        if energy < lowest && stop.is_none() {
            (lowest, finest) = (energy, layout);
        }
    }
    submit(figure, &finest, meter, best);
    stop.map_or(Ok(()), Err)
}

fn submit(figure: &Figure<'_>, layout: &[Laid], meter: &mut Meter, best: &mut Best<'_>) {
    let touching =
        polish::snapped(figure, layout, 0.005).or_else(|| polish::parted(figure, layout));
    if let Some(layout) = touching {
        best.offer(figure.puzzle, figure.placements(&layout), meter);
    }
}

/// Shortens a cooling to fit a small node limit.
fn steps(usual: u64, meter: &Meter) -> u64 {
    usual.min(meter.nodes_left() / 2).max(1)
}

fn scattered(ground: &Ground<'_>, random: &mut Random) -> Vec<Laid> {
    let figure = ground.figure;
    let pose = Pose::at(Point::default()).scaled(figure.scale);
    let thrown = figure
        .free_pieces()
        .map(|piece| figure.lay(piece, ground.thrown(pose, random)));
    figure.pinned.iter().cloned().chain(thrown).collect()
}

fn cool(
    ground: &Ground<'_>,
    layout: Vec<Laid>,
    annealer: Annealer,
    random: &mut Random,
    meter: &mut Meter,
    best: &mut Best<'_>,
) -> ((f64, Vec<Laid>), Option<Stop>) {
    let observer = (best.watch)
        .relay(|table: &Table<'_>, _| ground.figure.shown(&ground.coverage, &table.layout));
    let outcome = annealer.run_observed(
        &mut Table::new(ground, layout.clone()),
        random,
        meter,
        observer,
    );
    let (energy, stop) = (outcome.cost().unwrap_or_default(), outcome.stop());
    let cooled = outcome
        .into_solution()
        .map(|poses| ground.figure.rearranged(&layout, poses));
    ((energy, cooled.unwrap_or(layout)), stop)
}
