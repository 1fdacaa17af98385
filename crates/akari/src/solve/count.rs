//! Exact counting: split the board into independent parts, multiply, and remember each part.

use foldhash::fast::FixedState;
use hashbrown::HashMap;
use num_bigint::BigUint;
use search_core::{Meter, Stop};

use super::Search;
use crate::layout::{Layout, RunId, Spot};
use crate::logic::Logic;
use crate::{Grade, Puzzle};

/// What a remembered part costs beside its key: the table's slot, and the count's digits.
const BYTES_PER_ENTRY: usize = 128;

pub(super) fn count(puzzle: &Puzzle, meter: &mut Meter) -> Result<BigUint, Stop> {
    // Clause learning is much better at showing that there is no solution, or no second.
    let mut search = Search::new(puzzle, &[], meter)?;
    for found in 0..2u32 {
        if search.next(meter)?.is_none() {
            return Ok(found.into());
        }
    }
    drop(search);
    let layout = Layout::within(puzzle, meter)?;
    let mut logic = Logic::new(&layout);
    if logic.propagate_all().is_err() || !logic.probe_all(Grade::Hard, meter)? {
        return Ok(BigUint::ZERO);
    }
    let counter = Counter {
        logic,
        visited: vec![0; layout.runs().len()],
        visit: 0,
        known: HashMap::default(),
        known_bytes: 0,
    };
    counter.run(meter)
}

/// Open spots that bear on one another, and on no others.
struct Part {
    /// In reading order.
    spots: Vec<Spot>,
    /// Equal keys mean equal counts.
    key: Box<[u8]>,
}

/// The independent parts that are left after a choice.
struct Product {
    uncounted: Vec<Part>,
    value: BigUint,
}

/// A part being counted: with a bulb in its first spot, and then with none.
struct Frame {
    part: Part,
    /// The product that this part is a factor of.
    outer: Product,
    checkpoint: usize,
    with_bulb: Option<BigUint>,
}

struct Counter<'a> {
    logic: Logic<'a>,
    /// For each run, the last call of `split` that reached it.
    visited: Vec<u64>,
    visit: u64,
    known: HashMap<Box<[u8]>, BigUint, FixedState>,
    known_bytes: usize,
}

impl Part {
    fn bytes(&self) -> usize {
        size_of_val(&self.spots[..]) + self.key.len() + size_of::<Frame>()
    }
}

impl Counter<'_> {
    /// The meter reads the clock by the pace of past nodes, but a large part's takes far longer.
    fn poll_before(part: &Part, meter: &mut Meter) -> Result<(), Stop> {
        if part.spots.len() > 500 {
            meter.poll()
        } else {
            Ok(())
        }
    }

    fn run(mut self, meter: &mut Meter) -> Result<BigUint, Stop> {
        let open: Vec<Spot> = self.logic.open_spots().collect();
        let mut product = self.split(&open);
        let mut stack: Vec<Frame> = Vec::new();
        let mut stack_bytes = self.logic.layout.bytes();
        loop {
            let is_zero = product.value == BigUint::ZERO;
            if let Some(part) = product.uncounted.pop().filter(|_| !is_zero) {
                meter.expand()?;
                Self::poll_before(&part, meter)?;
                meter.generate(2);
                stack_bytes += part.bytes();
                self.make_room(stack_bytes, meter)?;
                let checkpoint = self.logic.checkpoint();
                let inner = self.branch(&part, true);
                stack.push(Frame {
                    part,
                    outer: std::mem::replace(&mut product, inner),
                    checkpoint,
                    with_bulb: None,
                });
                continue;
            }
            let Some(mut frame) = stack.pop() else {
                return Ok(product.value);
            };
            self.logic.rewind(frame.checkpoint);
            if let Some(with_bulb) = frame.with_bulb {
                let total = with_bulb + product.value;
                product = frame.outer;
                product.value *= &total;
                stack_bytes -= frame.part.bytes();
                self.known_bytes += frame.part.key.len() + BYTES_PER_ENTRY;
                self.known.insert(frame.part.key, total);
            } else {
                Self::poll_before(&frame.part, meter)?;
                frame.with_bulb = Some(product.value);
                product = self.branch(&frame.part, false);
                stack.push(frame);
            }
        }
    }

    /// Forgetting the known parts costs time, and never the answer.
    fn make_room(&mut self, stack_bytes: usize, meter: &mut Meter) -> Result<(), Stop> {
        meter.hold(stack_bytes + self.known_bytes).or_else(|_| {
            self.known.clear();
            self.known_bytes = 0;
            meter.hold(stack_bytes)
        })
    }

    fn branch(&mut self, part: &Part, bulb: bool) -> Product {
        match self.logic.assume(part.spots[0], bulb) {
            Ok(()) => self.split(&part.spots),
            Err(_) => Product {
                uncounted: Vec::new(),
                value: BigUint::ZERO,
            },
        }
    }

    /// Sorts those of `spots` that are open into parts, and multiplies the ones already known.
    fn split(&mut self, spots: &[Spot]) -> Product {
        self.visit += 1;
        let mut product = Product {
            uncounted: Vec::new(),
            value: 1u32.into(),
        };
        for &spot in spots {
            let [row, _] = self.logic.layout.runs_of(spot);
            if self.logic.is_open(spot) && self.visited[row as usize] != self.visit {
                let part = self.part_from(row);
                match self.known.get(&part.key) {
                    Some(count) => product.value *= count,
                    None => product.uncounted.push(part),
                }
            }
        }
        product
    }

    /// Gathers a part. Its key lists its open spots, and all that the rest of the board asks of them.
    fn part_from(&mut self, first: RunId) -> Part {
        let (logic, layout) = (&self.logic, self.logic.layout);
        let mut reach = |run: RunId, pending: &mut Vec<RunId>| {
            if std::mem::replace(&mut self.visited[run as usize], self.visit) != self.visit {
                pending.push(run);
            }
        };
        let (mut pending, mut spots, mut demands) = (Vec::new(), Vec::new(), Vec::new());
        reach(first, &mut pending);
        while let Some(run) = pending.pop() {
            for &spot in layout.members(run) {
                let across = layout.crossing(run, spot);
                let is_first_visit = run < across;
                if logic.has_bulb(across) {
                    continue;
                }
                if logic.open_in(across) == 0 {
                    demands.push(Demand::BulbIn.code(run));
                    continue;
                }
                reach(across, &mut pending);
                if is_first_visit && !logic.is_open(spot) {
                    demands.push(Demand::LightOn.code(spot));
                } else if is_first_visit {
                    spots.push(spot);
                    for &clue in layout.clues_of(spot) {
                        demands
                            .push(Demand::RestOf.code(4 * clue + u32::from(logic.around(clue).0)));
                        for &other in layout
                            .clue(clue)
                            .spots
                            .iter()
                            .filter(|&&s| logic.is_open(s))
                        {
                            reach(layout.runs_of(other)[0], &mut pending);
                        }
                    }
                }
            }
        }
        spots.sort_unstable();
        demands.sort_unstable();
        demands.dedup();
        let mut key = Vec::with_capacity(spots.len() + 2 * demands.len() + 8);
        for list in [&[spots.len() as u32], &spots[..], &demands[..]] {
            pack_ascending(list, &mut key);
        }
        let key = key.into();
        Part { spots, key }
    }
}

/// What the rest of the board can ask of a part.
#[derive(Clone, Copy)]
enum Demand {
    /// A bulb in a run.
    BulbIn,
    /// Light on a spot that cannot hold a bulb, along either of its runs.
    LightOn,
    /// The rest of the bulbs for a clue that has some number of them.
    RestOf,
}

impl Demand {
    fn code(self, subject: u32) -> u32 {
        (self as u32) << 24 | subject
    }
}

/// Writes the gaps between the numbers, seven bits to a byte.
fn pack_ascending(numbers: &[u32], bytes: &mut Vec<u8>) {
    let mut previous = 0;
    for &number in numbers {
        let mut gap = number - std::mem::replace(&mut previous, number);
        while gap >= 0x80 {
            bytes.push(gap as u8 | 0x80);
            gap >>= 7;
        }
        bytes.push(gap as u8);
    }
}
