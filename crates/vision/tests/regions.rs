//! Region graphs equal those of a plain flood fill.

use std::collections::BTreeMap;

use proptest::prelude::*;
use vision::ndarray::{Array2, array};
use vision::{Rect, RegionGraph, Tiling};

type Place = (usize, usize);

fn touch(a: Place, b: Place, tiling: Tiling) -> bool {
    match (a.0.abs_diff(b.0), a.1.abs_diff(b.1)) {
        (1, 0) => true,
        (0, 1) => tiling == Tiling::Squares || (a.0 + a.1.min(b.1)) % 2 == 1,
        _ => false,
    }
}

fn flood_fill(cells: &Array2<Option<u8>>, tiling: Tiling) -> BTreeMap<Place, usize> {
    let mut numbers = BTreeMap::new();
    let mut count = 0;
    for (first, label) in cells.indexed_iter() {
        if label.is_none() || numbers.contains_key(&first) {
            continue;
        }
        let mut pending = vec![first];
        while let Some(place) = pending.pop() {
            if numbers.insert(place, count).is_none() {
                let alike = cells
                    .indexed_iter()
                    .filter(|&(next, other)| other == label && touch(place, next, tiling));
                pending.extend(alike.map(|(next, _)| next));
            }
        }
        count += 1;
    }
    numbers
}

fn grids() -> impl Strategy<Value = Array2<Option<u8>>> {
    (0..9_usize, 0..9_usize).prop_flat_map(|shape| {
        prop::collection::vec(prop::option::weighted(0.85, 0..2_u8), shape.0 * shape.1)
            .prop_map(move |cells| Array2::from_shape_vec(shape, cells).unwrap())
    })
}

proptest! {
    #[test]
    fn regions_and_borders_are_those_of_a_flood_fill(stored in grids(), triangles: bool, transposed: bool) {
        let cells = if transposed { stored.reversed_axes() } else { stored };
        let tiling = if triangles { Tiling::Triangles } else { Tiling::Squares };
        let (found, due) = (RegionGraph::from_cells(&cells, tiling), flood_fill(&cells, tiling));

        for ((y, x), _) in cells.indexed_iter() {
            prop_assert_eq!(found.region_at(x as u32, y as u32), due.get(&(y, x)).copied());
        }
        for (number, region) in found.graph().node_weights().enumerate() {
            let (x, y) = region.interior();
            prop_assert_eq!(found.region_at(x, y), Some(number));
            prop_assert_eq!(region.area(), due.values().filter(|&&other| other == number).count());
        }
        let mut borders = BTreeMap::new();
        for (&a, &from) in &due {
            for (_, &to) in due.iter().filter(|&(&b, &to)| from < to && touch(a, b, tiling)) {
                *borders.entry((from, to)).or_insert(0) += 1;
            }
        }
        let lengths = found.graph().edge_weights().map(|border| border.length());
        prop_assert!(found.edges().zip(lengths).eq(borders));
    }
}

#[test]
fn a_region_knows_its_bounds_middle_and_color() {
    let labels = Array2::from_shape_fn((7, 9), |(y, x)| (1..6).contains(&y) && (3..8).contains(&x));
    let regions = RegionGraph::from_labels(&labels).with_colors(|x, y| [x as u8, y as u8, 9]);
    let square = regions.region(1).unwrap();
    assert_eq!(
        square.bounds(),
        Rect {
            left: 3,
            top: 1,
            right: 8,
            bottom: 6
        }
    );
    assert_eq!(square.interior(), (5, 3));
    assert_eq!(square.mean_color(), Some([5, 3, 9]));
}

#[test]
fn dot_lists_nodes_and_borders() {
    assert_eq!(
        RegionGraph::from_labels(&array![['a', '"']]).to_dot(),
        "graph regions {\n    0 [label=\"0: a\"];\n    1 [label=\"1: \\\"\"];\n    0 -- 1 [label=1];\n}\n"
    );
}
