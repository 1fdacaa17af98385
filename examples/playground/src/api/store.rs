//! What the page refers to by number.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use web_time::UNIX_EPOCH;

use super::failure::Failure;
use crate::model::lock;

/// Keeps the items that were used most recently, and forgets the rest.
pub struct Store<T: ?Sized> {
    noun: &'static str,
    capacity: usize,
    next_id: AtomicU64,
    items: Mutex<VecDeque<(u64, Arc<T>)>>,
}

impl<T: ?Sized> Store<T> {
    /// An empty store. Its error calls an item a `noun`.
    pub fn new(noun: &'static str, capacity: usize) -> Self {
        // A tab that outlives the server must not meet another item under its old number.
        let first_id = UNIX_EPOCH
            .elapsed()
            .map_or(0, |time| time.as_millis() as u64);
        Self {
            noun,
            capacity,
            next_id: first_id.into(),
            items: Mutex::default(),
        }
    }

    /// Keeps `item`, and gives its number.
    pub fn add(&self, item: Arc<T>) -> u64 {
        let id = self.next_id.fetch_add(1, Ordering::Relaxed);
        let mut items = lock(&self.items);
        items.push_front((id, item));
        items.truncate(self.capacity);
        id
    }

    /// The item with this number, unless it has been forgotten.
    pub fn get(&self, id: u64) -> Result<Arc<T>, Failure> {
        let mut items = lock(&self.items);
        let place = items.iter().position(|(own, _)| *own == id);
        let (_, item) = place.and_then(|place| items.remove(place)).ok_or_else(|| {
            let message = format!(
                "the playground no longer has this {}: reload the page",
                self.noun
            );
            Failure::not_found(message)
        })?;
        items.push_front((id, Arc::clone(&item)));
        Ok(item)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_item_unused_for_longest_is_forgotten() {
        let store = Store::new("letter", 2);
        let [a, b] = ['a', 'b'].map(|letter| store.add(Arc::new(letter)));
        assert!(store.get(a).is_ok());
        let c = store.add(Arc::new('c'));
        let kept = [a, b, c].map(|id| store.get(id).ok().map(|letter| *letter));
        assert_eq!(kept, [Some('a'), None, Some('c')]);
    }
}
