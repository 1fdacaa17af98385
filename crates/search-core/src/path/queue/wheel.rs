//! A ring of buckets, one for each key: Dial's queue.

const BUCKETS: usize = 64 * u128::BITS as usize;
/// How far above the floor keys may be. The last word of buckets stays empty, so that the highest
/// keys never share a word with the lowest.
pub(super) const SPAN: u64 = BUCKETS as u64 - 64;
/// The link that a node on no list points to, so that it can be taken off like any other.
const NOWHERE: u32 = BUCKETS as u32;
const FIRST_NODE: u32 = NOWHERE + 1;
/// Links are made for this many nodes at once.
const BATCH: usize = 512;
/// Beyond this, lists miss the cache, and ties are common enough to need breaking by depth.
const MOST_ENTRIES: usize = 8192;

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
    const fn to(place: u32) -> Self {
        Self {
            previous: place,
            next: place,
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
        let suits = self.spans(key) && self.len < MOST_ENTRIES;
        if suits {
            let len = self.links.len().max((FIRST_NODE + node) as usize + BATCH);
            self.links.resize(len, Link::to(NOWHERE));
        }
        suits
    }

    /// Returns whether there was room for the entry.
    #[inline(always)]
    pub(super) fn push(&mut self, key: u64, node: u32) -> bool {
        let place = FIRST_NODE + node;
        if !self.spans(key) || place as usize >= self.links.len() {
            return false;
        }
        let (links, head) = (self.links.as_mut_slice(), key as usize % BUCKETS);
        self.len += usize::from(links[place as usize].next == NOWHERE);
        unlink(links, &mut self.occupied, place);
        let (previous, next) = (head as u32, links[head].next);
        links[place as usize] = Link { previous, next };
        links[next as usize].previous = place;
        links[head].next = place;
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
        let place = links[self.floor as usize % BUCKETS].next;
        unlink(links, &mut self.occupied, place);
        links[place as usize] = Link::to(NOWHERE);
        Some((self.floor, place - FIRST_NODE))
    }

    /// Takes out all the entries, the one to come out last first.
    pub(super) fn take_entries(&mut self) -> Vec<(u64, u32)> {
        let mut entries: Vec<_> = std::iter::from_fn(|| self.pop()).collect();
        entries.reverse();
        entries
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(self.links.as_slice())
    }
}

/// Takes `place` off its list, with no branch to mispredict.
#[inline(always)]
fn unlink(links: &mut [Link], occupied: &mut [u64; BUCKETS / 64 + 1], place: u32) {
    let Link { previous, next } = links[place as usize];
    links[previous as usize].next = next;
    links[next as usize].previous = previous;
    // With the same link on both sides, only the head is left.
    let emptied = std::hint::select_unpredictable(previous == next, previous, NOWHERE) as usize;
    occupied[emptied / 64] &= !(1 << (emptied % 64));
}
