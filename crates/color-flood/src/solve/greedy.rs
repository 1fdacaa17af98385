//! Playing on the graph with no search.

use search_core::{Meter, Stop, Watch};

use super::{Graph, Setup, State};
use crate::{Color, Puzzle};

/// A game in progress on the graph. Its moves cannot be undone.
struct Flood<'a> {
    graph: &'a Graph,
    is_reached: Vec<bool>,
    /// For each color, its regions that touch the flood, and their area.
    frontier: Vec<(Vec<u32>, u32)>,
    /// For each color, the number of its regions that are not reached.
    unreached: [u32; Puzzle::MAX_COLORS],
    moves: Vec<Color>,
}

impl<'a> Flood<'a> {
    fn new(graph: &'a Graph) -> Self {
        let mut flood = Self {
            graph,
            is_reached: vec![false; graph.len()],
            frontier: vec![(Vec::new(), 0); Puzzle::MAX_COLORS],
            unreached: [0; Puzzle::MAX_COLORS],
            moves: Vec::new(),
        };
        for &color in &graph.colors[1..] {
            flood.unreached[usize::from(color)] += 1;
        }
        flood.is_reached[0] = true;
        flood.absorb(0);
        flood
    }

    /// Floods `region`, which makes its neighbors reached.
    fn absorb(&mut self, region: u32) {
        for &next in self.graph.neighbors(region as usize) {
            if !std::mem::replace(&mut self.is_reached[next as usize], true) {
                let color = usize::from(self.graph.colors[next as usize]);
                self.frontier[color].0.push(next);
                self.frontier[color].1 += self.graph.areas[next as usize];
                self.unreached[color] -= 1;
            }
        }
    }

    /// The cells that playing `color` would add.
    fn gain(&self, color: Color) -> u32 {
        self.frontier[usize::from(color)].1
    }

    fn play(&mut self, color: Color) {
        self.moves.push(color);
        self.frontier[usize::from(color)].1 = 0;
        while let Some(region) = self.frontier[usize::from(color)].0.pop() {
            self.absorb(region);
        }
    }

    /// Plays each color that one move finishes.
    fn play_free_moves(&mut self) {
        while let Some(&color) = (self.graph.palette.iter())
            .find(|&&color| self.unreached[usize::from(color)] == 0 && self.gain(color) > 0)
        {
            self.play(color);
        }
    }
}

/// The solution that always plays the color that gains the most cells. Ties go to the lowest color.
pub(super) fn most_cells(
    graph: &Graph,
    meter: &mut Meter,
    watch: &mut Watch<'_, State>,
) -> Result<Vec<Color>, Stop> {
    let mut setup = Setup::new(graph.cells, meter);
    let mut flood = Flood::new(graph);
    while let Some(&color) = (graph.palette.iter().rev())
        .filter(|&&color| flood.gain(color) > 0)
        .max_by_key(|&&color| flood.gain(color))
    {
        setup.poll()?;
        watch.expanded(|| {
            let state = State::reaching(graph, &|region| flood.is_reached[region]);
            (state, flood.moves.len() as u32)
        });
        flood.play(color);
    }
    Ok(flood.moves)
}

/// The whole solution for these paid moves: the free ones are put back between them.
pub(super) fn with_free_moves(graph: &Graph, paid: &[Color]) -> Vec<Color> {
    let mut flood = Flood::new(graph);
    flood.play_free_moves();
    for &color in paid {
        flood.play(color);
        flood.play_free_moves();
    }
    flood.moves
}
