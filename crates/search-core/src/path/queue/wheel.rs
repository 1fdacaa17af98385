//! A ring of buckets, one for each key: Dial's queue.

use crate::growth::vec_bytes;

/// As many as two levels of bit masks can index: a `u128` of `u64` words.
const BUCKETS: usize = 64 * u128::BITS as usize;
/// How far above the floor keys may be. The last word of buckets stays empty, so that the highest
/// keys never share a word with the lowest.
pub(super) const SPAN: u64 = BUCKETS as u64 - 64;
/// A dummy link that every node on no list points to, so that unlinking needs no special case.
const NOWHERE: u32 = BUCKETS as u32;
/// The index in `links` of node 0.
const FIRST_NODE: u32 = NOWHERE + 1;
/// Links are made for this many nodes at once.
const BATCH: usize = 512;
/// With more entries than this the radix heap takes over: the lists miss the cache, and ties are
/// common enough to need breaking by depth.
const MAX_ENTRIES: usize = 8192;

/// For a frontier of few nodes with many keys, as on a map. Each bucket is a circular list that
/// runs through its nodes, so a node that is pushed again moves, and leaves no stale entry. Of
/// equal keys, the newest comes out first.
#[derive(Debug)]
pub(super) struct Wheel {
    floor: u64,
    len: usize,
    /// The heads of the lists, then [`NOWHERE`], then one for each node.
    links: Vec<Link>,
    /// A bit for each list that is not empty, and a last word for [`NOWHERE`].
    occupied: [u64; BUCKETS / 64 + 1],
    /// A bit for each word of `occupied` that may not be empty.
    words: u128,
}

#[derive(Clone, Copy, Debug)]
struct Link {
    previous: u32,
    next: u32,
}

impl Link {
    const fn to(index: u32) -> Self {
        Self {
            previous: index,
            next: index,
        }
    }
}

impl Default for Wheel {
    fn default() -> Self {
        Self {
            floor: 0,
            len: 0,
            links: (0..FIRST_NODE).map(Link::to).collect(),
            occupied: [0; _],
            words: 0,
        }
    }
}

impl Wheel {
    /// Empties the wheel, and keeps its memory.
    pub(super) fn start_at(&mut self, floor: u64) {
        for (first, word) in (0..).step_by(64).zip(&mut self.occupied) {
            while *word != 0 {
                let head = first + word.trailing_zeros();
                self.links[head as usize] = Link::to(head);
                *word &= *word - 1;
            }
        }
        self.links.truncate(FIRST_NODE as usize);
        (self.floor, self.len, self.words) = (floor, 0, 0);
    }

    pub(super) fn floor(&self) -> u64 {
        self.floor
    }

    #[inline(always)]
    fn spans(&self, key: u64) -> bool {
        key.checked_sub(self.floor).is_some_and(|rise| rise < SPAN)
    }

    /// Makes sure that [`push`](Self::push) takes this entry, unless a wheel no longer suits.
    pub(super) fn make_room(&mut self, key: u64, node: u32) -> bool {
        let suits = self.spans(key) && self.len < MAX_ENTRIES;
        if suits {
            let len = self.links.len().max((FIRST_NODE + node) as usize + BATCH);
            self.links.resize(len, Link::to(NOWHERE));
        }
        suits
    }

    /// Returns whether there was room for the entry.
    #[inline(always)]
    pub(super) fn push(&mut self, key: u64, node: u32) -> bool {
        let index = FIRST_NODE + node;
        if !self.spans(key) || index as usize >= self.links.len() {
            return false;
        }
        let (links, head) = (self.links.as_mut_slice(), key as usize % BUCKETS);
        self.len += usize::from(links[index as usize].next == NOWHERE);
        unlink(links, &mut self.occupied, index);
        let (previous, next) = (head as u32, links[head].next);
        links[index as usize] = Link { previous, next };
        links[next as usize].previous = index;
        links[head].next = index;
        self.occupied[head / 64] |= 1 << (head % 64);
        self.words |= 1 << (head / 64);
        true
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<(u64, u32)> {
        self.len = self.len.checked_sub(1)?;
        let mut word = self.floor as usize % BUCKETS / 64;
        while self.occupied[word] == 0 {
            self.words &= !(1 << word);
            let skipped = self.words.rotate_right(word as u32).trailing_zeros();
            self.floor += 64 * u64::from(skipped);
            word = self.floor as usize % BUCKETS / 64;
        }
        self.floor = self.floor & !63 | u64::from(self.occupied[word].trailing_zeros());
        let links = self.links.as_mut_slice();
        let index = links[self.floor as usize % BUCKETS].next;
        unlink(links, &mut self.occupied, index);
        links[index as usize] = Link::to(NOWHERE);
        Some((self.floor, index - FIRST_NODE))
    }

    /// Takes out all the entries, the one to come out last first.
    pub(super) fn take_entries(&mut self) -> Vec<(u64, u32)> {
        let mut entries: Vec<_> = std::iter::from_fn(|| self.pop()).collect();
        entries.reverse();
        entries
    }

    pub(super) fn bytes(&self) -> usize {
        vec_bytes(&self.links)
    }
}

/// Takes `index` off its list, with no branch to mispredict.
#[inline(always)]
fn unlink(links: &mut [Link], occupied: &mut [u64; BUCKETS / 64 + 1], index: u32) {
    let Link { previous, next } = links[index as usize];
    links[previous as usize].next = next;
    links[next as usize].previous = previous;
    // With the same link on both sides, only the head is left.
    let emptied = std::hint::select_unpredictable(previous == next, previous, NOWHERE) as usize;
    occupied[emptied / 64] &= !(1 << (emptied % 64));
}
