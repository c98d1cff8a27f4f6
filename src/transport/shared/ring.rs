//! One ring with one writer and one reader, and where the rings lie in the shared memory.
//!
//! A ring carries a stream of frames: a length, the bytes, and padding. Positions count the stream's bytes and wrap.

use super::Shared;
use std::collections::VecDeque;

/// Browsers copy to and from shared memory by words if both sides are aligned to this, and otherwise byte by byte.
const ALIGNMENT: usize = 8;
const CACHE_LINE: usize = 64;
const LARGEST_RING: usize = 16 << 20;
/// Long frames move in pieces, so that the reader copies one out while the writer copies the next in.
const PIECE: usize = 64 << 10;
/// The read position is shared only after this many bytes, since each time its cache line must travel between cores.
const UNTOLD: usize = 4 << 10;
/// In the word of the read position: the writer waits for room.
const WANTS_ROOM: u32 = 1;

#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub workers: usize,
    /// Of each ring; a power of two.
    pub(super) capacity: usize,
}

impl Layout {
    /// The layout that gives `workers` the largest rings in `size` bytes.
    pub fn new(workers: usize, size: usize) -> Layout {
        let room = size - Layout { workers, capacity: 0 }.control_bytes();
        Layout { workers, capacity: LARGEST_RING.min(1 << (room / (workers * workers)).ilog2()) }
    }

    pub fn control_bytes(&self) -> usize {
        self.doorbell(self.workers + 1) + self.workers * self.workers * CACHE_LINE
    }

    /// The write positions of the rings to an endpoint follow its doorbell, so that they reach its core together.
    pub(super) fn doorbell(&self, endpoint: usize) -> usize {
        endpoint * (8 + 8 * self.workers).next_multiple_of(CACHE_LINE)
    }

    pub(super) fn ring(&self, from: usize, to: usize) -> Option<Ring> {
        if from == to || to == self.workers {
            return None;
        }
        // A worker needs no ring to itself, so the job's takes that place.
        let place = if from == self.workers { to } else { from };
        let (written, index) = (self.doorbell(to) + 8 + 8 * place, place * self.workers + to);
        let read = self.doorbell(self.workers + 1) + index * CACHE_LINE;
        let bytes = self.control_bytes() + index * self.capacity;
        Some(Ring { written, origin: written + 4, read, bytes, capacity: self.capacity })
    }
}

/// The addresses of a ring's words and bytes.
pub(super) struct Ring {
    written: usize,
    /// Holds a position that lies at the ring's first byte. It changes only while the ring is empty.
    origin: usize,
    read: usize,
    bytes: usize,
    capacity: usize,
}

impl Ring {
    fn untold(&self) -> usize {
        UNTOLD.min(self.capacity / 4)
    }

    /// The address of `position`, and how many bytes follow it before the ring wraps.
    fn locate(&self, position: u32, origin: u32) -> (usize, usize) {
        let offset = position.wrapping_sub(origin) as usize & (self.capacity - 1);
        (self.bytes + offset, self.capacity - offset)
    }
}

pub(super) struct Writer {
    ring: Ring,
    position: u32,
    origin: u32,
    /// As last seen.
    read: u32,
    /// The stream that did not fit yet, and how much of its first part has gone since.
    queue: VecDeque<Vec<u8>>,
    gone: usize,
    /// A reader without a core of its own would only be woken for each piece, at the writer's cost.
    tells_of_each_piece: bool,
}

impl Writer {
    pub fn new(ring: Ring, tells_of_each_piece: bool) -> Writer {
        Writer { ring, position: 0, origin: 0, read: 0, queue: VecDeque::new(), gone: 0, tells_of_each_piece }
    }

    pub fn has_flushed(&self) -> bool {
        self.queue.is_empty()
    }

    pub fn send(&mut self, shared: &impl Shared, head: &[u8], body: &[u8], scratch: &mut Vec<u8>, tell: impl Fn()) {
        let length = head.len() + body.len();
        let padding = &[0; ALIGNMENT][..length.next_multiple_of(ALIGNMENT) - length];
        let parts = [&(length as u64).to_le_bytes(), head, body, padding];
        let total = ALIGNMENT + length + padding.len();
        self.flush(shared, scratch, &tell);
        let gone = if self.queue.is_empty() { self.write(shared, &parts, 0..total, scratch, &tell) } else { 0 };
        if gone < total {
            let mut rest = Vec::with_capacity(total - gone);
            slices(&parts, gone..total).for_each(|slice| rest.extend_from_slice(slice));
            self.queue.push_back(rest);
        }
    }

    pub fn flush(&mut self, shared: &impl Shared, scratch: &mut Vec<u8>, tell: impl Fn()) {
        while let Some(rest) = self.queue.pop_front() {
            self.gone = self.write(shared, &[&rest], self.gone..rest.len(), scratch, &tell);
            if self.gone < rest.len() {
                return self.queue.push_front(rest);
            }
            self.gone = 0;
        }
    }

    /// Writes what fits of `range` of the joined `parts`, and gives how far it came.
    fn write(
        &mut self,
        shared: &impl Shared,
        parts: &[&[u8]],
        mut range: std::ops::Range<usize>,
        scratch: &mut Vec<u8>,
        tell: &impl Fn(),
    ) -> usize {
        let mut is_untold = false;
        while !range.is_empty() {
            let room = self.room(shared, range.len());
            if room == 0 {
                break;
            }
            let (address, before_wrap) = self.ring.locate(self.position, self.origin);
            let length = range.len().min(room).min(before_wrap).min(PIECE);
            shared.write(address, aligned(parts, range.start..range.start + length, scratch));
            range.start += length;
            self.position = self.position.wrapping_add(length as u32);
            shared.store(self.ring.written, self.position);
            is_untold = !self.tells_of_each_piece;
            if self.tells_of_each_piece {
                tell();
            }
        }
        if is_untold {
            tell();
        }
        range.start
    }

    /// If there is none, the reader will ring once there is.
    fn room(&mut self, shared: &impl Shared, wanted: usize) -> usize {
        let room_after = |read: u32| self.ring.capacity - self.position.wrapping_sub(read) as usize;
        if self.ring.capacity - room_after(self.read) + wanted >= self.ring.untold() {
            self.read = shared.load(self.ring.read) & !WANTS_ROOM;
        }
        if room_after(self.read) == 0 {
            self.read = shared.or(self.ring.read, WANTS_ROOM) & !WANTS_ROOM;
        }
        let room = room_after(self.read);
        // Starting again at the first byte keeps the ring in the cache, and its other pages untouched.
        if room == self.ring.capacity && self.origin != self.position {
            self.origin = self.position;
            shared.store(self.ring.origin, self.origin);
        }
        room
    }
}

fn slices<'a>(parts: &[&'a [u8]], range: std::ops::Range<usize>) -> impl Iterator<Item = &'a [u8]> {
    let slices = parts.iter().scan(0, move |start, part| {
        let within = |offset: usize| offset.saturating_sub(*start).min(part.len());
        let slice = &part[within(range.start)..within(range.end)];
        *start += part.len();
        Some(slice)
    });
    slices.filter(|slice| !slice.is_empty())
}

fn aligned<'a>(parts: &[&'a [u8]], range: std::ops::Range<usize>, scratch: &'a mut Vec<u8>) -> &'a [u8] {
    scratch.clear();
    for slice in slices(parts, range.clone()) {
        if slice.len() == range.len() && slice.as_ptr().addr().is_multiple_of(ALIGNMENT) {
            return slice;
        }
        scratch.extend_from_slice(slice);
    }
    scratch
}

pub(super) struct Reader {
    ring: Ring,
    position: u32,
    told: u32,
    /// The length of the frame that is arriving, and its bytes so far.
    partial: Option<(usize, Vec<u8>)>,
}

impl Reader {
    pub fn new(ring: Ring) -> Reader {
        Reader { ring, position: 0, told: 0, partial: None }
    }

    /// Empties the ring of what is in it now.
    pub fn read(&mut self, shared: &impl Shared, mut arrive: impl FnMut(Vec<u8>), made_room: impl Fn()) {
        let written = shared.load(self.ring.written);
        if written == self.position {
            return;
        }
        let origin = shared.load(self.ring.origin);
        while self.position != written {
            let (length, mut frame) = self.partial.take().unwrap_or_else(|| {
                let length = shared.load(self.ring.locate(self.position, origin).0) as usize;
                self.position = self.position.wrapping_add(ALIGNMENT as u32);
                (length, Vec::with_capacity(length.next_multiple_of(ALIGNMENT)))
            });
            let (address, before_wrap) = self.ring.locate(self.position, origin);
            let missing = length.next_multiple_of(ALIGNMENT) - frame.len();
            let piece = missing.min(written.wrapping_sub(self.position) as usize).min(before_wrap);
            shared.append(address, piece, &mut frame);
            self.position = self.position.wrapping_add(piece as u32);
            if piece == missing {
                frame.truncate(length);
                arrive(frame);
            } else {
                self.partial = Some((length, frame));
            }
        }
        if self.position.wrapping_sub(self.told) as usize >= self.ring.untold() {
            self.told = self.position;
            if shared.swap(self.ring.read, self.told) & WANTS_ROOM != 0 {
                made_room();
            }
        }
    }
}
