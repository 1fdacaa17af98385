//! Sorting by keys that are often few.

/// The places of the keys from lowest to highest, equal ones in their own order.
pub(crate) fn sorted_places(keys: &[i64]) -> Vec<u32> {
    let (Some(&lowest), Some(&highest)) = (keys.iter().min(), keys.iter().max()) else {
        return Vec::new();
    };
    let span = highest.abs_diff(lowest);
    if span > 2 * keys.len() as u64 {
        let mut pairs: Vec<(i64, u32)> = keys.iter().copied().zip(0..).collect();
        pairs.sort_unstable();
        return pairs.into_iter().map(|(_, place)| place).collect();
    }
    // Counting is linear, which keeps a large layer from overrunning a deadline.
    let mut starts = vec![0_u32; span as usize + 2];
    for key in keys {
        starts[key.abs_diff(lowest) as usize + 1] += 1;
    }
    for slot in 1..starts.len() {
        starts[slot] += starts[slot - 1];
    }
    let mut places = vec![0; keys.len()];
    for (place, key) in (0..).zip(keys) {
        let start = &mut starts[key.abs_diff(lowest) as usize];
        places[*start as usize] = place;
        *start += 1;
    }
    places
}
