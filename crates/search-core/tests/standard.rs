//! The fifteen puzzle and grid maps: on generated cases, and on the published ones.

mod problems;

use problems::grid::{self, Map};
use problems::tiles::{self, Board, Manhattan, Tiles, Trays};
use search_core::heuristic::{Abstraction, Additive, Check, Estimate, Max, check};
use search_core::{Algorithm, Budget, Buffers, Guarantee, Heuristic, Search, Stop};

/// Where some of the tiles are, four bits each. They move as if the others were not there.
struct Pattern(&'static [u8]);

/// The place of each tile, four bits each.
#[derive(Clone, Copy)]
struct Places(u64);

impl Places {
    fn of(board: Board) -> Self {
        Self((0..16).fold(0, |places, place| {
            places | place << (4 * (board >> (4 * place) & 15))
        }))
    }

    /// The same position flipped over its main diagonal, which is as far from the goal.
    fn flipped(self) -> Self {
        let flip = |place: u64| place % 4 * 4 + place / 4;
        Self((0..16).fold(0, |places, tile| {
            places | flip(self.0 >> (4 * tile) & 15) << (4 * flip(tile))
        }))
    }
}

impl Abstraction for Pattern {
    type State = Places;

    fn size(&self) -> usize {
        1 << (4 * self.0.len())
    }

    fn pattern(&self, places: &Places) -> usize {
        self.0.iter().fold(0, |pattern, tile| {
            pattern << 4 | (places.0 >> (4 * tile) & 15) as usize
        })
    }

    fn goals(&self) -> impl IntoIterator<Item = usize> {
        [self.pattern(&Places::of(tiles::GOAL))]
    }

    fn predecessors(&self, pattern: usize, mut emit: impl FnMut(usize, u8)) {
        let places = || (0..self.0.len()).map(|slot| (4 * slot, pattern >> (4 * slot) & 15));
        let taken = places().fold(0_u16, |taken, (_, place)| taken | 1 << place);
        for (shift, place) in places() {
            for &other in tiles::next_to(place as u8)
                .iter()
                .filter(|&&other| taken >> other & 1 == 0)
            {
                emit(pattern ^ (place ^ usize::from(other)) << shift, 1);
            }
        }
    }
}

fn databases(parts: &[&'static [u8]]) -> Additive<Pattern> {
    Additive::build(
        parts.iter().map(|&part| Pattern(part)),
        &mut Budget::unlimited().start(),
    )
    .unwrap()
}

fn heuristic(tables: &Additive<Pattern>) -> impl Heuristic<Board> {
    let guarantee = Heuristic::<Places>::guarantee(tables);
    Max(
        Estimate::new(guarantee, |&board: &Board| {
            tables.estimate(&Places::of(board))
        }),
        Estimate::new(guarantee, |&board: &Board| {
            tables.estimate(&Places::of(board).flipped())
        }),
    )
}

#[test]
fn optimal_algorithms_agree_on_scrambled_tiles() {
    let tables = databases(&[
        &[1, 2, 3],
        &[4, 5, 8, 9],
        &[6, 7, 10, 11],
        &[12, 13, 14, 15],
    ]);
    let (mut plain_work, mut work_with_tables) = (0, 0);
    for seed in 0..12 {
        let board = tiles::scrambled(36, seed);
        let by = |algorithm| {
            Search::new(Tiles(board))
                .heuristic(Manhattan)
                .reversible()
                .algorithm(algorithm)
        };
        let plain = by(Algorithm::IdaStar).run().unwrap();
        let informed = by(Algorithm::IdaStar)
            .heuristic(heuristic(&tables))
            .run()
            .unwrap();
        plain_work += plain.stats().expanded;
        work_with_tables += informed.stats().expanded;
        for algorithm in [
            Algorithm::AStar,
            Algorithm::AnytimeAStar,
            Algorithm::Bidirectional,
        ] {
            let outcome = by(algorithm).run().unwrap();
            assert_eq!((outcome.cost(), outcome.is_optimal()), (plain.cost(), true));
        }
        assert_eq!(
            (informed.cost(), informed.is_optimal()),
            (plain.cost(), true)
        );

        let in_place = Search::new(Trays(board))
            .admissible(|tray| tray.manhattan)
            .in_place();
        let in_place = in_place.algorithm(Algorithm::IdaStar).run().unwrap();
        assert_eq!(
            in_place.solution().unwrap().moves(),
            plain.solution().unwrap().moves()
        );
    }
    assert!(work_with_tables < plain_work);
    let found = check(
        &Tiles(tiles::GOAL),
        &heuristic(&tables),
        &Budget::unlimited().nodes(20_000),
    );
    assert_eq!(found, Ok(Check::Unrefuted(Stop::NodeLimit)));
}

#[test]
fn a_pattern_database_keeps_to_the_memory_limit() {
    let mut meter = Budget::unlimited().megabytes(1).start();
    let parts = [Pattern(&[1, 2, 3]), Pattern(&[4, 5, 6, 7, 8, 9])];
    assert_eq!(
        Additive::build(parts, &mut meter).err(),
        Some(Stop::MemoryLimit)
    );
    assert_eq!(meter.memory_left(), 1 << 20);
}

#[test]
fn a_grid_path_cuts_no_corner() {
    let map = Map::parse("\n\n\n\n.@.\n.@.\n...");
    let [(trip, length)] = grid::trips(&map, "version 1\n0 m 3 3 0 0 2 0 6")[..] else {
        panic!("the scenario has one query");
    };
    assert_eq!(trip.guarantee(), Guarantee::Consistent);
    assert_eq!(check(&trip, &trip, &Budget::unlimited()), Ok(Check::Holds));
    let cost = Search::new(trip).heuristic(trip).run().unwrap().cost();
    assert_eq!(cost, Some(length as u32 * grid::STRAIGHT));
}

fn corpus(name: &str) -> String {
    let folder = std::env::var("PUZZLE_CORPUS").expect("PUZZLE_CORPUS names the corpus");
    std::fs::read_to_string(format!("{folder}/search/{name}")).unwrap()
}

#[test]
#[ignore = "needs PUZZLE_CORPUS"]
fn every_grid_query_has_its_published_length() {
    let (mut buffers, mut count) = (Buffers::default(), 0);
    for name in ["arena", "den312d", "den520d"] {
        let map = Map::parse(&corpus(&format!("{name}.map")));
        for (trip, length) in grid::trips(&map, &corpus(&format!("{name}.map.scen"))) {
            let outcome = Search::new(trip)
                .heuristic(trip)
                .run_in(&mut buffers)
                .unwrap();
            let found = f64::from(outcome.cost().unwrap()) / f64::from(grid::STRAIGHT);
            assert!(
                outcome.is_optimal() && (found - length).abs() < 0.002,
                "{name}: {found} for {length}"
            );
            count += 1;
        }
    }
    assert_eq!(count, 1368);
}

#[test]
#[ignore = "needs PUZZLE_CORPUS"]
fn korfs_hundred_have_their_published_lengths() {
    let tables = databases(&[&[1, 2, 3], &[4, 5, 8, 9, 12, 13], &[6, 7, 10, 11, 14, 15]]);
    let instances = tiles::korf(&corpus("korf100.tsv"));
    assert_eq!(instances.len(), 100);
    for (board, optimum) in instances {
        let search = Search::new(Tiles(board)).heuristic(heuristic(&tables));
        let outcome = search.algorithm(Algorithm::IdaStar).run().unwrap();
        assert_eq!(
            (outcome.cost(), outcome.is_optimal()),
            (Some(optimum), true)
        );
    }
}
