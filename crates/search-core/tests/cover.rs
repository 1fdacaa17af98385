//! Exact cover against brute force and known counts.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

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

/// The options as lists of items, and how often each item is to be covered.
fn brute_force(options: &[Vec<usize>], times: &[(u32, u32)]) -> Vec<Vec<usize>> {
    let subset = |bits: u32| (0..options.len()).filter(move |option| bits >> option & 1 == 1);
    let is_cover = |chosen: &Vec<usize>| {
        times.iter().enumerate().all(|(item, &(least, most))| {
            let uses = chosen.iter().flat_map(|&option| &options[option]);
            (least..=most).contains(&(uses.filter(|&&used| used == item).count() as u32))
        })
    };
    let subsets = (0..1 << options.len()).map(|bits| subset(bits).collect());
    subsets.filter(is_cover).collect()
}

proptest! {
    #[test]
    fn items_take_as_many_options_as_they_are_given(
        options in prop::collection::vec((0..4_usize, prop::collection::vec(0..6_usize, 0..3)), 0..11),
        times in prop::collection::vec((0..3_u32, 0..4_u32), 6),
        fewest_first: bool,
    ) {
        let options: Vec<Vec<usize>> = options.into_iter().map(|(first, rest)| [vec![first], rest].concat()).collect();
        let times: Vec<_> = times.into_iter().map(|(least, most)| (least / 2 + least % 2 * (most / 3) * 2, most)).collect();
        let mut cover = ExactCover::new(4, 2).fewest_first(fewest_first);
        for (item, &(least, most)) in times.iter().enumerate() {
            cover.times(item, least..=most).unwrap();
        }
        for option in &options {
            cover.add(option.iter().copied()).unwrap();
        }
        let (mut due, meter) = (brute_force(&options, &times), &mut Budget::unlimited().start());
        let mut found = Vec::new();
        let keep = |chosen: &[usize]| {
            found.push(chosen.iter().copied().collect::<BTreeSet<_>>().into_iter().collect::<Vec<_>>());
            ControlFlow::Continue(())
        };
        cover.search(meter, |_| true, keep).unwrap();
        found.sort();
        due.sort();
        prop_assert_eq!(&found, &due);
        prop_assert_eq!(cover.count(meter), Ok(due.len() as u64));
        prop_assert_eq!(cover.count_memoized(meter), Ok(due.len().into()));
        prop_assert_eq!(cover.solve(meter).solution().is_some(), !due.is_empty());
    }

    /// With so many items, the fewest choices are taken first for a while.
    #[test]
    fn every_way_to_count_agrees_on_a_long_row(
        bars in prop::collection::vec((4..14_usize, 0..3_u32, 0..5_u32), 2..5),
        length in 55..80_usize,
    ) {
        let mut cover = ExactCover::new(length, bars.len());
        for (kind, &(bar, least, spare)) in bars.iter().enumerate() {
            cover.times(length + kind, least..=least + spare).unwrap();
            for start in 0..=length - bar {
                cover.add((start..start + bar).chain([length + kind])).unwrap();
            }
        }
        let meter = &mut Budget::unlimited().start();
        let due = cover.count(meter).unwrap();
        prop_assert_eq!(cover.count_memoized(meter), Ok(due.into()));
        let cover = cover.fewest_first(true);
        prop_assert_eq!(cover.count(meter), Ok(due));
        prop_assert_eq!(cover.solve(meter).solution().is_some(), due > 0);
    }
}

#[test]
fn a_count_that_cannot_remember_everything_is_still_right() {
    // A row of five seats, for 24 people.
    let mut cover = ExactCover::new(5, 24);
    for (seat, person) in (0..5).flat_map(|seat| (5..29).map(move |person| (seat, person))) {
        cover.add([seat, person]).unwrap();
    }
    let ample = &mut Budget::unlimited().start();
    assert_eq!(cover.count_memoized(ample), Ok(5_100_480_u32.into()));

    let scarce = &mut Budget::unlimited().megabytes(1).start();
    scarce.reserve(600_000).unwrap();
    assert_eq!(cover.count_memoized(scarce), Ok(5_100_480_u32.into()));
    assert!(scarce.expanded() > 2 * ample.expanded());
}
