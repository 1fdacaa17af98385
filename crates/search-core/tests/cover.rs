//! Exact cover against brute force and known counts.

use proptest::prelude::*;
use search_core::constraint::{CoverError, ExactCover};
use search_core::{Budget, Status, Stop};

proptest! {
    #[test]
    fn counts_match_brute_force(
        options in prop::collection::vec((0..5_u32, 0..128_u32, 0..128_u32), 0..12),
        fewest_first: bool,
    ) {
        let options: Vec<u32> = options.iter().map(|(item, a, b)| 1 << item | a & b).collect();
        let mut cover = ExactCover::new(5, 2).fewest_first(fewest_first);
        for option in &options {
            cover.add((0..7).filter(|item| option >> item & 1 == 1)).unwrap();
        }
        let is_cover = |subset: &u32| {
            let mut chosen = (0..options.len()).filter(|place| subset >> place & 1 == 1);
            let union = chosen.try_fold(0, |union, place| {
                (union & options[place] == 0).then_some(union | options[place])
            });
            union.is_some_and(|union| union & 31 == 31)
        };
        let due = (0..1_u32 << options.len()).filter(is_cover).count() as u64;
        let mut meter = Budget::unlimited().start();
        prop_assert_eq!(cover.count(&mut meter), Ok(due));
        prop_assert_eq!(cover.solve(&mut meter).status() == Status::Solved, due > 0);
    }
}

#[test]
fn an_item_may_have_many_options() {
    for fewest_first in [false, true] {
        let mut cover = ExactCover::new(2, 150).fewest_first(fewest_first);
        for seat in 2..152 {
            cover.add([0, seat]).unwrap();
            cover.add([1, seat]).unwrap();
        }
        assert_eq!(cover.count(&mut Budget::unlimited().start()), Ok(150 * 149));
        let mut meter = Budget::unlimited().nodes(10).start();
        assert_eq!(cover.count(&mut meter), Err(Stop::NodeLimit));
    }
}

#[test]
fn bad_options_are_refused() {
    let mut cover = ExactCover::new(2, 1);
    assert_eq!(cover.add([0, 3]), Err(CoverError::NoSuchItem(3)));
    assert_eq!(cover.add([2]), Err(CoverError::NothingRequired));
}
