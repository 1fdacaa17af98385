//! Exact counting by component caching: split the open spots into independent components, multiply
//! their counts, and cache each component's count.

use foldhash::fast::FixedState;
use hashbrown::HashMap;
use num_bigint::BigUint;
use search_core::{Meter, Stop};

use super::Search;
use crate::layout::{Layout, RunId, Spot};
use crate::logic::Logic;
use crate::{Grade, Puzzle};

/// What a remembered component costs beside its key: the table's slot, and the count's digits.
const BYTES_PER_ENTRY: usize = 128;

/// A component of more spots than this takes so long to split that the clock is read before each
/// time. The meter would otherwise pace its readings by the much shorter nodes before it.
const LARGE_COMPONENT: usize = 500;

/// The number of solutions.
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
        cache: HashMap::default(),
        cache_bytes: 0,
    };
    counter.run(meter)
}

/// Open spots that constrain one another, and no others.
struct Component {
    /// In reading order.
    spots: Vec<Spot>,
    /// Equal keys mean equal counts.
    key: Box<[u8]>,
}

/// The independent components that are left after a choice.
struct Product {
    uncounted: Vec<Component>,
    /// The product of the counts of the components that are counted already.
    value: BigUint,
}

/// A component being counted: with a bulb in its first spot, and then with none.
struct Frame {
    component: Component,
    /// The product that this component is a factor of.
    outer: Product,
    checkpoint: usize,
    /// The count with a bulb in the first spot, once that branch is finished.
    with_bulb: Option<BigUint>,
}

struct Counter<'a> {
    logic: Logic<'a>,
    /// For each run, the last call of `split` that reached it.
    visited: Vec<u64>,
    /// The number of the current call of `split`.
    visit: u64,
    /// The count of each component seen so far, by its key.
    cache: HashMap<Box<[u8]>, BigUint, FixedState>,
    cache_bytes: usize,
}

impl Component {
    fn bytes(&self) -> usize {
        size_of_val(&self.spots[..]) + self.key.len() + size_of::<Frame>()
    }
}

impl Counter<'_> {
    fn poll_if_large(component: &Component, meter: &mut Meter) -> Result<(), Stop> {
        if component.spots.len() > LARGE_COMPONENT {
            meter.poll()
        } else {
            Ok(())
        }
    }

    /// A depth-first search with its own stack, as a large board is too deep for recursion.
    fn run(mut self, meter: &mut Meter) -> Result<BigUint, Stop> {
        let open: Vec<Spot> = self.logic.open_spots().collect();
        let mut product = self.split(&open);
        let mut stack: Vec<Frame> = Vec::new();
        let mut stack_bytes = self.logic.layout.bytes();
        loop {
            let is_zero = product.value == BigUint::ZERO;
            if let Some(component) = product.uncounted.pop().filter(|_| !is_zero) {
                meter.expand()?;
                Self::poll_if_large(&component, meter)?;
                meter.generate(2);
                stack_bytes += component.bytes();
                self.make_room(stack_bytes, meter)?;
                let checkpoint = self.logic.checkpoint();
                let inner = self.branch(&component, true);
                stack.push(Frame {
                    component,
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
                stack_bytes -= frame.component.bytes();
                self.cache_bytes += frame.component.key.len() + BYTES_PER_ENTRY;
                self.cache.insert(frame.component.key, total);
            } else {
                Self::poll_if_large(&frame.component, meter)?;
                frame.with_bulb = Some(product.value);
                product = self.branch(&frame.component, false);
                stack.push(frame);
            }
        }
    }

    /// Empties the cache if memory is short. That costs time, but cannot change the count.
    fn make_room(&mut self, stack_bytes: usize, meter: &mut Meter) -> Result<(), Stop> {
        meter.hold(stack_bytes + self.cache_bytes).or_else(|_| {
            self.cache.clear();
            self.cache_bytes = 0;
            meter.hold(stack_bytes)
        })
    }

    /// The components that are left after deciding the first spot of `component`.
    fn branch(&mut self, component: &Component, bulb: bool) -> Product {
        match self.logic.assume(component.spots[0], bulb) {
            Ok(()) => self.split(&component.spots),
            Err(_) => Product {
                uncounted: Vec::new(),
                value: BigUint::ZERO,
            },
        }
    }

    /// Splits the open spots among `spots` into components, and multiplies the cached counts.
    fn split(&mut self, spots: &[Spot]) -> Product {
        self.visit += 1;
        let mut product = Product {
            uncounted: Vec::new(),
            value: 1u32.into(),
        };
        for &spot in spots {
            let [row, _] = self.logic.layout.runs_of(spot);
            if self.logic.is_open(spot) && self.visited[row as usize] != self.visit {
                let component = self.component_from(row);
                match self.cache.get(&component.key) {
                    Some(count) => product.value *= count,
                    None => product.uncounted.push(component),
                }
            }
        }
        product
    }

    /// Collects the component that holds the run `first`, by a flood fill over runs. Its key lists
    /// its open spots, and everything that the rest of the board demands of them.
    fn component_from(&mut self, first: RunId) -> Component {
        let (logic, layout) = (&self.logic, self.logic.layout);
        let mut enqueue = |run: RunId, pending: &mut Vec<RunId>| {
            if std::mem::replace(&mut self.visited[run as usize], self.visit) != self.visit {
                pending.push(run);
            }
        };
        let (mut pending, mut spots, mut demands) = (Vec::new(), Vec::new(), Vec::new());
        enqueue(first, &mut pending);
        while let Some(run) = pending.pop() {
            for &spot in layout.members(run) {
                let across = layout.crossing(run, spot);
                // A spot is met from both of its runs, and must be recorded once.
                let is_first_visit = run < across;
                if logic.has_bulb(across) {
                    continue;
                }
                if logic.open_in(across) == 0 {
                    demands.push(Demand::BulbIn.code(run));
                    continue;
                }
                enqueue(across, &mut pending);
                if is_first_visit && !logic.is_open(spot) {
                    demands.push(Demand::LightOn.code(spot));
                } else if is_first_visit {
                    spots.push(spot);
                    for &clue in layout.clues_of(spot) {
                        demands.push(
                            Demand::RestOfClue.code(4 * clue + u32::from(logic.around(clue).0)),
                        );
                        for &other in layout
                            .clue(clue)
                            .spots
                            .iter()
                            .filter(|&&s| logic.is_open(s))
                        {
                            enqueue(layout.runs_of(other)[0], &mut pending);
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
        Component { spots, key }
    }
}

/// What the rest of the board can ask of a component.
#[derive(Clone, Copy)]
enum Demand {
    /// A bulb in a run.
    BulbIn,
    /// Light on a spot that cannot hold a bulb, along either of its runs.
    LightOn,
    /// The bulbs that a clue still lacks. The subject is `4 * clue + bulbs so far`.
    RestOfClue,
}

impl Demand {
    /// One number for the demand and the run, spot or clue that it is about.
    fn code(self, subject: u32) -> u32 {
        (self as u32) << 24 | subject
    }
}

/// Writes the gaps between ascending numbers as variable-length integers, seven bits to a byte.
/// Short keys let the cache hold more components.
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
