//! Tells the job what a rank passes on after it has drawn random numbers. `check::ranks::streams` compares the ranks.

use crate::finding::Place;
use crate::mpi::abi::Trait;
use crate::mpi::datatype::Class;
use crate::mpi::{Action, Operation, Process, Share};
use crate::trace::evidence::{Drawn, Evidence};
use crate::trace::{Value, decode};
use std::cell::Cell;
use std::hash::{DefaultHasher, Hash, Hasher};

/// A mistake shows in the first results, and so does a division of the work.
const MOST_TOLD: u32 = 16;
const MOST_BYTES: u64 = 1 << 20;
const MOST_NUMBERS: usize = 1024;
/// No two ranks get the same fraction by chance.
const SURPRISE_OF_A_FRACTION: f64 = 20.0;
const LONGEST_TIME: f64 = 600.0;

/// All that a rank has drawn so far.
#[derive(Clone, Copy, Default)]
pub struct Stream {
    /// 0 if it has drawn nothing.
    pub digest: u64,
    /// Of the seeding, or else of the first draw.
    pub site: u32,
}

pub struct Draws {
    tell: Box<dyn Fn(Evidence)>,
    /// Where a C guest keeps its stream.
    pub address: Cell<Option<u64>>,
    /// That of a Python guest.
    pub stream: Cell<Stream>,
    told: Cell<u32>,
    has_read_clock: Cell<bool>,
}

impl Draws {
    pub fn new(tell: impl Fn(Evidence) + 'static) -> Draws {
        let (address, stream, told, has_read_clock) = Default::default();
        Draws { tell: Box::new(tell), address, stream, told, has_read_clock }
    }

    pub(super) fn entered(&self, mpi: &Process) {
        self.has_read_clock.update(|has| has || mpi.call.origin.get().function.is(Trait::ReadsClock));
    }

    pub(super) fn starting<'a>(
        &self,
        mpi: &Process,
        operation: &Operation,
        mut sent: impl Iterator<Item = &'a Share>,
    ) -> Option<()> {
        let stream = Some(&self.told).filter(|told| told.get() < MOST_TOLD).and_then(|_| self.current(mpi))?;
        let region = &sent.next().filter(|_| !matches!(operation.action, Action::Local))?.region;
        let element = region.datatype.element();
        let packed = region.read_first(mpi, MOST_BYTES).ok()?;
        // Text and bytes can show that the ranks differ, but not that chance is ruled out.
        let has_numbers = element.basic().is_none_or(|it| !it.is_untyped() && it.class != Class::Character);
        let mut numbers = Vec::new();
        decode::values(element, &packed)
            .take(if has_numbers { MOST_NUMBERS } else { 0 })
            .for_each(|it| leaves(&it, &mut numbers));
        let mut content = DefaultHasher::new();
        packed.hash(&mut content);
        self.pass_on(mpi, stream, mpi.place_of(operation.described_at), content.finish(), &numbers);
        Some(())
    }

    /// `content` is a digest of all that the rank passes on at `call`, which begins with these numbers.
    pub fn pass_on(&self, mpi: &Process, stream: Stream, call: Place, content: u64, numbers: &[f64]) {
        if self.told.replace(self.told.get().saturating_add(1)) >= MOST_TOLD {
            return;
        }
        // Two counts of about n agree by chance once in about √n times.
        let surprise =
            |it: &f64| if it.fract() == 0.0 { it.abs().max(1.0).log2() / 2.0 } else { SURPRISE_OF_A_FRACTION };
        let is_time = |it: f64| it.fract() != 0.0 && (0.0..LONGEST_TIME).contains(&it);
        (self.tell)(Evidence::Drawn(Box::new(Drawn {
            stream: stream.digest,
            seeded: (stream.site != 0).then(|| mpi.surroundings.place(mpi.settings.rank, stream.site)),
            call,
            content,
            surprise: numbers.iter().map(surprise).sum(),
            may_be_time: matches!(numbers, &[number] if is_time(number))
                && (self.has_read_clock.get() || numbers[0] < 0.01),
        })));
    }

    fn current(&self, mpi: &Process) -> Option<Stream> {
        let Some(address) = self.address.get() else { return Some(self.stream.get()).filter(|it| it.digest != 0) };
        let bytes = mpi.read_bytes("draws", address, 12).ok()?;
        let (digest, site) = bytes.split_at(8);
        Some(Stream { digest: bytemuck::pod_read_unaligned(digest), site: bytemuck::pod_read_unaligned(site) })
    }
}

fn leaves(value: &Value, into: &mut Vec<f64>) {
    match value {
        Value::Number(number) => into.push(*number),
        Value::Fields(fields) => fields.iter().for_each(|field| leaves(field, into)),
        _ => {}
    }
}
