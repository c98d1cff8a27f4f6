//! What each page of one rank holds. The table takes room only around the pages that have changed.

use crate::program::paging::PAGE_BITS;

const GROUP: usize = 256;

#[derive(Clone, Copy)]
pub enum Page {
    /// Each byte has this value. The guest's cache may lead to the frame that all such pages share.
    Uniform { value: u8, is_cached: bool },
    /// With the address of its frame.
    Own(u32),
}

const UNTOUCHED: Page = Page::Uniform { value: 0, is_cached: false };

#[derive(Default)]
pub struct Table(Vec<Option<Box<[Page; GROUP]>>>);

impl Table {
    pub fn get(&self, address: u32) -> Page {
        let page = (address >> PAGE_BITS) as usize;
        self.0.get(page / GROUP).and_then(Option::as_ref).map_or(UNTOUCHED, |group| group[page % GROUP])
    }

    /// Gives what it held before.
    pub fn set(&mut self, address: u32, new: Page) -> Page {
        let page = (address >> PAGE_BITS) as usize;
        self.0.resize(self.0.len().max(page / GROUP + 1), None);
        let group = self.0[page / GROUP].get_or_insert_with(|| Box::new([UNTOUCHED; GROUP]));
        std::mem::replace(&mut group[page % GROUP], new)
    }
}
