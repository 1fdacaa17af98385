//! The options of each item, with tables that tell at once which of them still fit.

use std::ops::Range;

use super::ExactCover;
use crate::bits::BitSet;
use crate::{Meter, Stop};

const PAGE_LENGTH: usize = u64::BITS as usize;

/// For each value of one byte of the covered items, the options of a page that avoid them.
type Filter = [u64; 256];

/// Up to 64 options of one item.
pub(super) struct Page {
    /// Where its options start in [`Menu::options`].
    pub(super) first: usize,
    pub(super) is_last: bool,
    all: u64,
    filters: Range<usize>,
}

pub(super) struct Menu<B> {
    /// Each required item's pages; there is always at least one.
    pub(super) pages_of: Vec<Range<usize>>,
    pub(super) pages: Vec<Page>,
    /// An option's number and its items.
    pub(super) options: Vec<(usize, B)>,
    /// A filter, and the byte that it looks at.
    filters: Vec<(usize, Filter)>,
}

impl<B: BitSet> Menu<B> {
    pub(super) fn new(problem: &ExactCover, meter: &mut Meter) -> Result<Self, Stop> {
        meter.hold(problem.items.saturating_mul(size_of::<Page>()))?;
        let mut lists = vec![Vec::new(); problem.required];
        for (option, items) in problem.options.iter().enumerate() {
            // In order, an option can be chosen only for its first item.
            let reach = if problem.fewest_first { items.len() } else { 1 };
            for &item in items[..reach]
                .iter()
                .filter(|&&item| item < problem.required)
            {
                lists[item].push(option);
            }
        }
        let mut menu = Self {
            pages_of: Vec::new(),
            pages: Vec::new(),
            options: Vec::new(),
            filters: Vec::new(),
        };
        for list in &lists {
            let start = menu.pages.len();
            let mut rest = &list[..];
            while menu.pages.len() == start || !rest.is_empty() {
                let page;
                (page, rest) = rest.split_at(rest.len().min(PAGE_LENGTH));
                menu.add_page(problem, page, rest.is_empty());
                let option_bytes = menu.options.len() * (16 + problem.items / 8);
                meter.hold(menu.filters.capacity() * size_of::<Filter>() + option_bytes)?;
                meter.tick()?;
            }
            menu.pages_of.push(start..menu.pages.len());
        }
        Ok(menu)
    }

    fn add_page(&mut self, problem: &ExactCover, options: &[usize], is_last: bool) {
        let (first, first_filter) = (self.options.len(), self.filters.len());
        let mut users = vec![[0_u64; 8]; problem.items.div_ceil(8)];
        let mut all = 0;
        for (place, &option) in options.iter().enumerate() {
            let items = &problem.options[option];
            let set = B::from_members(problem.items, items.iter().copied());
            self.options.push((option, set));
            all |= 1 << place;
            for item in items {
                users[item / 8][item % 8] |= 1 << place;
            }
        }
        for (byte, users) in users
            .iter()
            .enumerate()
            .filter(|(_, bits)| **bits != [0; 8])
        {
            let mut filter = [all; 256];
            for value in 1..filter.len() {
                let lowest = value.trailing_zeros() as usize;
                filter[value] = filter[value & (value - 1)] & !users[lowest];
            }
            self.filters.push((byte, filter));
        }
        self.pages.push(Page {
            first,
            is_last,
            all,
            filters: first_filter..self.filters.len(),
        });
    }

    /// A bit for each option of `page` that avoids the covered items.
    #[inline]
    pub(super) fn fitting(&self, page: usize, covered: &B) -> u64 {
        let (page, words) = (&self.pages[page], covered.words());
        let filters = self.filters[page.filters.clone()].iter();
        filters.fold(page.all, |fitting, (byte, filter)| {
            fitting & filter[usize::from((words[byte / 8] >> (byte % 8 * 8)) as u8)]
        })
    }
}
