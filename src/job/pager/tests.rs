//! Compares paged ranks with ranks that each have a plain memory.

use super::*;
use crate::program::layout::GLOBAL_BASE;
use crate::testing::{Random, cases};
use std::cell::RefCell;

const BASE: u32 = GLOBAL_BASE as u32;

struct Bytes {
    bytes: RefCell<Vec<u8>>,
    most_frames: usize,
}

impl Memory for Bytes {
    fn size(&self) -> u64 {
        self.bytes.borrow().len() as u64
    }

    fn read(&self, address: u64, into: &mut [u8]) {
        into.copy_from_slice(&self.bytes.borrow()[address as usize..][..into.len()]);
    }

    fn write(&self, address: u64, bytes: &[u8]) {
        self.bytes.borrow_mut()[address as usize..][..bytes.len()].copy_from_slice(bytes);
    }
}

impl Frames for Bytes {
    fn bytes(&self) -> &dyn Memory {
        self
    }

    fn grow(&self) -> bool {
        let has_room = self.size() < self.most_frames as u64 * u64::from(PAGE_BYTES);
        self.bytes.borrow_mut().extend(vec![8; if has_room { PAGE_BYTES as usize } else { 0 }]);
        has_room
    }
}

fn pager(seats: usize, most_frames: usize) -> (Pager, Rc<Bytes>) {
    let frames = Rc::new(Bytes { bytes: RefCell::default(), most_frames });
    (Pager::new(frames.clone(), seats).unwrap(), frames)
}

#[test]
fn each_rank_sees_what_a_memory_of_its_own_would_hold() {
    const SPAN: usize = 6 * PAGE_BYTES as usize;
    for seed in 0..cases(40) {
        let (mut random, (mut pager, frames)) = (Random(seed.into()), pager(2, usize::MAX >> 40));
        let mut plain = [vec![0; SPAN], vec![0; SPAN]];
        for _ in 0..30 {
            let (seat, value, most) = (random.below(2), random.below(3) as u8, random.pick(&[20, SPAN / 2]));
            let length = random.below(most);
            let [to, from] = [(); 2].map(|()| random.below(SPAN - length));
            let [address, source] = [to, from].map(|offset| BASE + offset as u32);
            match random.below(4) {
                0 => {
                    assert_eq!(pager.fill(seat, address, value, length as u32), Ok(true));
                    plain[seat][to..to + length].fill(value);
                }
                1 => {
                    assert_eq!(pager.copy(seat, address, source, length as u32), Ok(true));
                    plain[seat].copy_within(from..from + length, to);
                }
                2 => {
                    plain[seat][to..to + length].fill_with(|| random.below(256) as u8);
                    pager.write(seat, address, &plain[seat][to..to + length]).unwrap();
                }
                _ => {
                    let place = pager.frame(seat, address, false).unwrap() + address % PAGE_BYTES;
                    assert_eq!(frames.bytes.borrow()[place as usize], plain[seat][to]);
                }
            }
            for (seat, plain) in plain.iter().enumerate() {
                let mut seen = vec![9; SPAN];
                pager.read(seat, BASE, &mut seen);
                assert!(seen == *plain, "seed {seed}");
            }
        }
    }
}

#[test]
fn only_pages_with_mixed_bytes_take_frames() {
    let (mut pager, _) = pager(1, 3);
    pager.grow(0, 16_000).unwrap();
    assert_eq!(pager.fill(0, BASE + 5, 0, 900 << 20), Ok(true));
    assert_eq!(pager.fill(0, BASE, 7, 400 << 20), Ok(true));
    assert_eq!(pager.copy(0, BASE + (400 << 20), BASE, 400 << 20), Ok(true));
    assert_eq!(pager.used(), u64::from(PAGE_BYTES));
    assert!(!pager.is_untouched(0, BASE, 1) && pager.is_untouched(0, BASE + (800 << 20), 1 << 20));
    assert_eq!(pager.write(0, BASE + PAGE_BYTES - 1, &[1, 2]), Ok(()));
    assert_eq!(pager.write(0, BASE + (1 << 20), &[3]), Err(Full));
}

#[test]
fn a_store_to_a_page_that_was_read_empties_the_cache_of_loads() {
    let (mut pager, frames) = pager(2, 9);
    let shared = pager.frame(1, BASE, false).unwrap();
    assert_eq!(pager.frame(0, BASE, false), Ok(shared));
    let (cache, entry) = (Pager::cache_of(1) as usize, [BASE, shared].map(u32::to_le_bytes).concat());
    frames.write(cache as u64, &entry);
    assert_ne!(pager.frame(1, BASE, true), Ok(shared));
    assert_eq!(frames.bytes.borrow()[cache..cache + 4], NO_FRAME.to_le_bytes());
}

#[test]
fn nothing_lies_beyond_what_a_rank_has_asked_for() {
    let (mut pager, _) = pager(2, 9);
    let end = pager.size(0) as u32;
    assert_eq!(pager.grow(1, 1), Some(INITIAL_PAGES));
    assert_eq!(pager.grow(1, MAXIMUM_PAGES - INITIAL_PAGES), None);
    assert_ne!(pager.frame(1, end, true), Ok(NO_FRAME));
    assert_eq!(pager.frame(0, end, true), Ok(NO_FRAME));
    assert_eq!(pager.fill(0, end - 1, 1, 2), Ok(false));
    assert_eq!(pager.copy(0, BASE, u32::MAX, 2), Ok(false));
}
