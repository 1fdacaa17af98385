//! Sorting by keys that often lie in a narrow range.

/// The indices of `keys`, from the lowest key to the highest. Equal keys keep their order.
pub(crate) fn sorted_places(keys: &[i64]) -> Vec<u32> {
    let widen = |(lowest, highest): (i64, i64), &key: &i64| (lowest.min(key), highest.max(key));
    let (lowest, highest) = keys.iter().fold((i64::MAX, i64::MIN), widen);
    let span = highest.abs_diff(lowest);
    // A counting sort needs a counter for each value of the range, so it suits only a narrow one.
    if span > 2 * keys.len() as u64 {
        let mut pairs: Vec<(i64, u32)> = keys.iter().copied().zip(0..).collect();
        pairs.sort_unstable();
        return pairs.into_iter().map(|(_, index)| index).collect();
    }
    // The counting sort takes linear time, which keeps a large layer from overrunning a deadline.
    let mut starts = vec![0_u32; span as usize + 2];
    for key in keys {
        starts[key.abs_diff(lowest) as usize + 1] += 1;
    }
    for slot in 1..starts.len() {
        starts[slot] += starts[slot - 1];
    }
    let mut indices = vec![0; keys.len()];
    for (index, key) in (0..).zip(keys) {
        let start = &mut starts[key.abs_diff(lowest) as usize];
        indices[*start as usize] = index;
        *start += 1;
    }
    indices
}
