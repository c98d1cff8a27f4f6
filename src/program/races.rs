//! How a guest records an access for the race checker. `assets/guest/libc/races/records.h` has the same layout.

/// One access to a granule: its bytes, its kind, its site, and when it was made.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Record(pub u64);

impl Record {
    pub const IS_WRITE: u64 = 1 << 8;
    pub const IS_ATOMIC: u64 = 1 << 9;
    pub const HOLDS_LOCK: u64 = 1 << 10;
    const SITE_SHIFT: u32 = 12;
    const SLOT_SHIFT: u32 = 30;
    const EPOCH_SHIFT: u32 = 40;
    /// The bits of the slot and the epoch.
    pub const MOMENT: u64 = u64::MAX << Self::SLOT_SHIFT;
    pub const SLOTS: usize = 1 << (Self::EPOCH_SHIFT - Self::SLOT_SHIFT);
    pub const LAST_EPOCH: u32 = (u64::MAX >> Self::EPOCH_SHIFT) as u32;

    pub fn at(slot: usize, epoch: u32) -> Record {
        Record(u64::from(epoch) << Self::EPOCH_SHIFT | (slot as u64) << Self::SLOT_SHIFT)
    }

    pub fn has(self, flag: u64) -> bool {
        self.0 & flag != 0
    }

    pub fn site(self) -> u32 {
        (self.0 & !Self::MOMENT) as u32 >> Self::SITE_SHIFT
    }

    pub fn slot(self) -> usize {
        (self.0 >> Self::SLOT_SHIFT) as usize % Self::SLOTS
    }

    pub fn epoch(self) -> u32 {
        (self.0 >> Self::EPOCH_SHIFT) as u32
    }
}

/// The guest finds records page by page.
pub const PAGE: u64 = 1 << 12;
/// Bytes of records for each byte of the program.
pub const GROWTH: u64 = 4;
