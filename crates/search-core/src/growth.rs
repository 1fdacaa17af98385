//! Counting the memory of tables that grow between two checks of the limit.

/// The bytes to charge for a vector or heap of `T`: all of its capacity, and twice that when it is
/// nearly full. A search then stops before a doubling takes it past its limit, and not after.
pub(crate) fn charged_bytes<T>(len: usize, capacity: usize) -> usize {
    let is_nearly_full = len >= capacity - capacity / 8;
    (capacity * size_of::<T>()) << usize::from(is_nearly_full)
}

/// [`charged_bytes`] of a vector.
pub(crate) fn vec_bytes<T>(items: &Vec<T>) -> usize {
    charged_bytes::<T>(items.len(), items.capacity())
}
