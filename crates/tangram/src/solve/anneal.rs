//! The best IoU with any shape, by annealing a pool of layouts.
//!
//! 1. Explore: anneal random layouts, and keep the best in a pool.
//! 2. Refine: reheat and cool members of the pool, which shrinks until only the best is left.
//! 3. Polish: cool that one further, against a finer measure of the figure.
//!
//! Many short coolings are used because one cooling soon settles which piece goes where.

use std::ops::ControlFlow::{Break, Continue};

use geometry::{Coverage, Point, Pose};
use rand::{RngExt, SeedableRng};
use search_core::sampling::{Annealer, Random};
use search_core::{Meter, Stop, Watch};

use super::figure::{Figure, PlacedPiece};
use super::landscape::{LayoutState, Target};
use super::{Best, DEFAULT_NODE_LIMIT, State, polish};

/// The temperatures at which a new layout starts, an old one is reheated, and both end. Energy is
/// roughly area, of which the classic pieces have 8, so even `HOT` accepts only small losses.
const HOT: f64 = 0.07;
const WARM: f64 = 0.03;
const COLD: f64 = 0.004;
/// The proposals in a new layout's cooling, and in a reheated one's, which has less far to cool.
const FIRST_STEPS: u64 = 8000;
const REHEAT_STEPS: u64 = 5000;
/// So many coolings are planned together, and can be shared among threads. A figure that must be made
/// exactly has one at a time, as any may be the last.
const ROUND: usize = 8;
/// The share of the budget that goes to exploring.
const EXPLORING: f64 = 0.3;
/// The layouts kept from exploring. A first cooling is too short to be sure which is best.
const POOL_SIZE: f64 = 24.0;
/// The chance that one more piece is moved to a random pose before a reheating, which is too mild
/// to move a piece far by itself.
const KICK_CHANCE: f64 = 0.5;
/// Bands of rows per unit length in which the figure is measured, until the last polish. The time
/// to measure a piece grows with the bands that it crosses.
const BANDS: f64 = 10.0;
/// The share of the budget after which the best layout is given its last polish.
const LAST_POLISH: f64 = 0.95;
/// The nodes after which the best layout so far is first offered as an answer, so that an observer
/// sees progress. Checking one by the rules is costly, so each later draft waits three times as
/// long.
const FIRST_DRAFT: u64 = 100_000;
/// Rough layouts are tidied if their pieces cover this share of the figure, and only so many.
const PROMISING: f64 = 0.84;
const MOST_TIDIED: usize = 2;
/// The proposals in the cooling that tidies one.
const TIDYING_STEPS: u64 = 4000;
/// A part of the figure narrower than twice this, half a unit length, counts as thin.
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
    run(&target(figure, detail), spent, random, meter, best)?;
    match (best.solution(), nodes) {
        (Some(_), _) if figure.is_exact() => Ok(()),
        (_, Some(_)) => Err(Stop::NodeLimit),
        (_, None) => Err(Stop::TimeLimit),
    }
}

/// A short search, of a fixed length.
pub(super) fn find_closest(
    figure: &Figure<'_>,
    nodes: u64,
    random: &mut Random,
    meter: &mut Meter,
    best: &mut Best<'_>,
) -> Result<(), Stop> {
    let start = meter.expanded();
    let spent = |meter: &Meter| (meter.expanded() - start) as f64 / nodes as f64;
    run(&target(figure, 0.0), spent, random, meter, best)
}

/// Cools the first of some rough layouts, and offers them as answers.
pub(super) fn tidy(
    figure: &Figure<'_>,
    layouts: Vec<Vec<PlacedPiece>>,
    meter: &mut Meter,
    best: &mut Best<'_>,
) -> Result<(), Stop> {
    // Its own generator makes the result the same, whatever was searched before.
    let random = &mut Random::seed_from_u64(0);
    let target = Target {
        can_scale: figure.is_scale_free(),
        ..target(figure, 0.0)
    };
    let is_promising = |layout: &Vec<PlacedPiece>| {
        let pairs = layout
            .iter()
            .enumerate()
            .flat_map(|(index, a)| layout[..index].iter().map(move |b| (a, b)));
        let overlap: f64 = pairs.map(|(a, b)| a.body.overlap(&b.body)).sum();
        let inside: f64 = layout
            .iter()
            .map(|placed| target.coverage.inside(placed.body.corners()))
            .sum();
        inside - overlap >= PROMISING * target.coverage.area()
    };
    for layout in layouts.into_iter().take(MOST_TIDIED).filter(is_promising) {
        // Annealing would rather throw an overlapping piece far off than ease it out.
        let layout = polish::separated(figure, &layout).unwrap_or(layout);
        let annealer = Annealer::new(2.0 * COLD, COLD / 8.0, steps(TIDYING_STEPS, meter));
        let ((_, layout), ending) = cool(&target, layout, annealer, random, meter, best.watch());
        ending.map_or(Ok(()), Err)?;
        submit(figure, &layout, meter, best);
    }
    Ok(())
}

/// What the annealing is to cover. Thin parts count `1 + detail` times.
fn target<'a>(figure: &'a Figure<'a>, detail: f64) -> Target<'a> {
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
        // Closing the background fills in the figure's thin parts. Pinholes are closed first, so
        // that they do not make a solid part look thin.
        let thin = padded.closed(radius / 4).complement().closed(radius);
        let weight = |x, y| 1.0 + detail as f32 * f32::from(thin.get(x + margin, y + margin));
        Coverage::weighted(mask, figure.resolution, band, weight)
    } else {
        Coverage::new(mask, figure.resolution, band)
    };
    let sample_points = mask.pixels().step_by(1 + mask.area() / 2000);
    Target {
        figure,
        coverage,
        max_weight: 1.0 + detail,
        sample_points: sample_points
            .map(|(x, y)| Point::new(x as f64, y as f64) * figure.resolution.recip())
            .collect(),
        can_scale: figure.is_scale_free() && !figure.is_exact(),
    }
}

/// The three phases. `spent` gives the share of this search's budget that is used, from 0 to 1.
fn run(
    target: &Target<'_>,
    spent: impl Fn(&Meter) -> f64,
    random: &mut Random,
    meter: &mut Meter,
    best: &mut Best<'_>,
) -> Result<(), Stop> {
    let figure = target.figure;
    let fine = figure.coverage(figure.mask, 64.0);
    // Each layout with its energy, the lowest first.
    let mut pool: Vec<Cooled> = Vec::new();
    let (mut stop, mut next_draft) = (None, FIRST_DRAFT);
    while stop.is_none() && (pool.is_empty() || spent(meter) < LAST_POLISH) {
        let progress = (spent(meter) - EXPLORING) / (LAST_POLISH - EXPLORING);
        let is_refining = progress > 0.0 && !pool.is_empty();
        if is_refining {
            pool.truncate(libm::pow(POOL_SIZE, 1.0 - progress).ceil().max(1.0) as usize);
        }
        // In a short search, a whole round would run far into the next phase.
        let is_early = meter.expanded() < 5 * ROUND as u64 * FIRST_STEPS;
        let count = if figure.is_exact() || is_early {
            1
        } else {
            ROUND
        };
        let parents = if is_refining { &pool[..] } else { &[] };
        let plans: Vec<Plan> = (0..count)
            .map(|_| Plan::new(target, parents, random, meter))
            .collect();
        for (plan, (cooled, ending)) in plans
            .iter()
            .zip(cool_all(target, &plans, random, meter, best))
        {
            stop = ending;
            let is_record = pool.first().is_none_or(|first| cooled.0 < first.0);
            if is_record && figure.is_exact() {
                if let Some(layout) = polish::settle(figure, &fine, &cooled.1, false) {
                    best.offer(figure.puzzle, figure.placements(&layout), meter);
                }
                if best.solution().is_some() {
                    return Ok(());
                }
            }
            match plan.parent {
                // A cooling that was cut short is not comparable.
                _ if stop.is_some() && !pool.is_empty() => {}
                None => pool.push(cooled),
                Some(parent) if cooled.0 < pool[parent].0 => pool[parent] = cooled,
                Some(_) => {}
            }
        }
        pool.sort_by(|a, b| a.0.total_cmp(&b.0));
        pool.truncate(POOL_SIZE as usize);
        // No drafts with `detail`: `best` compares plain IoU, and might keep a draft over the final
        // layout.
        if meter.expanded() >= next_draft
            && stop.is_none()
            && !figure.is_exact()
            && target.max_weight <= 1.0
        {
            next_draft = next_draft.saturating_mul(3);
            submit(figure, &pool[0].1, meter, best);
        }
    }
    let fine_target = Target {
        coverage: if target.max_weight > 1.0 {
            target.coverage.clone()
        } else {
            fine
        },
        sample_points: target.sample_points.clone(),
        ..*target
    };
    let mut finest = pool.swap_remove(0).1;
    let mut lowest = f64::INFINITY;
    while stop.is_none() && (lowest.is_infinite() || spent(meter) < 0.985) {
        let annealer = Annealer::new(COLD, COLD / 30.0, steps(REHEAT_STEPS, meter));
        let ((energy, layout), ending) = cool(
            &fine_target,
            finest.clone(),
            annealer,
            random,
            meter,
            best.watch(),
        );
        stop = ending;
        if energy < lowest && stop.is_none() {
            (lowest, finest) = (energy, layout);
        }
    }
    submit(figure, &finest, meter, best);
    stop.map_or(Ok(()), Err)
}

/// A layout's energy, and the layout.
type Cooled = (f64, Vec<PlacedPiece>);

/// A cooling that is still to be run.
struct Plan {
    /// The layout of the pool that it reheats.
    parent: Option<usize>,
    layout: Vec<PlacedPiece>,
    annealer: Annealer,
}

impl Plan {
    /// Reheats one of the `parents`, or starts afresh if there is none.
    fn new(target: &Target<'_>, parents: &[Cooled], random: &mut Random, meter: &Meter) -> Self {
        if parents.is_empty() {
            return Self {
                parent: None,
                layout: scattered(target, random),
                annealer: Annealer::new(HOT, COLD, steps(FIRST_STEPS, meter)),
            };
        }
        let (figure, parent) = (target.figure, random.random_range(0..parents.len()));
        let heat = WARM * random.random_range(0.4..1.6);
        let mut layout = parents[parent].1.clone();
        while random.random_bool(KICK_CHANCE) {
            let kicked = random.random_range(figure.pinned.len()..layout.len());
            let pose = target.random_pose(layout[kicked].body.pose(), random);
            layout[kicked] = figure.place_piece(layout[kicked].piece, pose);
        }
        Self {
            parent: Some(parent),
            layout,
            annealer: Annealer::new(heat, COLD, steps(REHEAT_STEPS, meter)),
        }
    }
}

/// Runs the plans, up to one that is cut short. Several get a generator each, and share the threads.
fn cool_all(
    target: &Target<'_>,
    plans: &[Plan],
    random: &mut Random,
    meter: &mut Meter,
    best: &mut Best<'_>,
) -> Vec<(Cooled, Option<Stop>)> {
    if let [
        Plan {
            layout, annealer, ..
        },
    ] = plans
    {
        return vec![cool(
            target,
            layout.clone(),
            *annealer,
            random,
            meter,
            best.watch(),
        )];
    }
    let seeds: Vec<u64> = plans.iter().map(|_| random.random()).collect();
    meter.share(
        plans.len(),
        best.watch(),
        Watch::none,
        |watch, index, meter| {
            let (plan, random) = (&plans[index], &mut Random::seed_from_u64(seeds[index]));
            match cool(
                target,
                plan.layout.clone(),
                plan.annealer,
                random,
                meter,
                watch,
            ) {
                whole @ (_, None) => Continue(whole),
                cut_short => Break(cut_short),
            }
        },
    )
}

/// Removes a layout's overlaps, and offers it as an answer.
fn submit(figure: &Figure<'_>, layout: &[PlacedPiece], meter: &mut Meter, best: &mut Best<'_>) {
    let touching =
        polish::snapped(figure, layout, 0.005).or_else(|| polish::separated(figure, layout));
    if let Some(layout) = touching {
        best.offer(figure.puzzle, figure.placements(&layout), meter);
    }
}

/// Shortens a cooling to fit a small node limit.
fn steps(usual: u64, meter: &Meter) -> u64 {
    usual.min(meter.nodes_left() / 2).max(1)
}

/// A layout with every free piece in a random pose.
fn scattered(target: &Target<'_>, random: &mut Random) -> Vec<PlacedPiece> {
    let figure = target.figure;
    let pose = Pose::at(Point::default()).scaled(figure.scale);
    let free = figure
        .free_pieces()
        .map(|piece| figure.place_piece(piece, target.random_pose(pose, random)));
    figure.pinned.iter().cloned().chain(free).collect()
}

/// One cooling. Returns the energy and layout that it reached, and the reason if it was cut short.
fn cool(
    target: &Target<'_>,
    layout: Vec<PlacedPiece>,
    annealer: Annealer,
    random: &mut Random,
    meter: &mut Meter,
    watch: &mut Watch<'_, State, f64>,
) -> (Cooled, Option<Stop>) {
    let observer = watch.relay(|state: &LayoutState<'_>, _| {
        target
            .figure
            .observed_state(&target.coverage, &state.layout)
    });
    let outcome = annealer.run_observed(
        &mut LayoutState::new(target, layout.clone()),
        random,
        meter,
        observer,
    );
    let (energy, stop) = (outcome.cost().unwrap_or_default(), outcome.stop());
    let cooled = outcome
        .into_solution()
        .map(|poses| target.figure.rearranged(&layout, poses));
    ((energy, cooled.unwrap_or(layout)), stop)
}
