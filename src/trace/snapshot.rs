//! Records a buffer: which elements a call covers, and what they hold.

use super::{Block, Buffer, Part, TypeMap, Value, decode};
use crate::mpi::remarks::Hole;
use crate::mpi::{Datatype, Operation, Process, Region, Remote, Role, Share, Transfer};
use std::ops::{ControlFlow, Range};

const SAMPLES: u64 = 256;
const BLOCKS_OF_A_TYPE: usize = 256;
/// Of each part; it matters only for huge structs.
const MOST_BYTES: u64 = 1 << 20;

/// The buffer as the operation finds it, with at most `most` elements of each of the first `parts` in each role.
pub fn before(mpi: &Process, operation: &Operation, transfer: &Transfer, most: usize, parts: usize) -> Buffer {
    let buffer = outline(mpi, operation, transfer, most, parts);
    Buffer {
        before: values(transfer, &buffer, |region, bytes| own_bytes(mpi, region, bytes)).unwrap_or_default(),
        ..buffer
    }
}

/// The target's side of a one-sided access, with as many elements as the target sent.
pub fn remote(
    mpi: &Process,
    operation: &Operation,
    Remote { rank, name, transfer, before, after, holes }: &Remote,
) -> Buffer {
    let element_size = regions(transfer).next().map_or(1, |region| region.datatype.element().size.max(1));
    let mut buffer = outline(mpi, operation, transfer, (after.len() as u64 / element_size) as usize, usize::MAX);
    let holes_of = |packed: &&[u8]| if before.starts_with(packed) { holes.to_vec() } else { Vec::new() };
    [buffer.before, buffer.after] = [before, after]
        .map(|packed| values(transfer, &buffer, |_, _| Some((packed, holes_of(packed)))).unwrap_or_default());
    Buffer { window_of: Some(*rank), name: Some(name.clone()), ..buffer }
}

/// All but the values.
fn outline(mpi: &Process, operation: &Operation, transfer: &Transfer, most: usize, parts: usize) -> Buffer {
    let offsets_of = |region: &Region| {
        let most = most.min((MOST_BYTES / region.datatype.element().size.max(1)) as usize);
        let offsets = region.datatype.element_offsets(region.count, most);
        offsets.into_iter().map(|offset| offset.wrapping_add(region.displacement)).collect::<Vec<i64>>()
    };
    let by_share: Vec<Vec<i64>> = first_shares(transfer, parts).map(|share| offsets_of(&share.region)).collect();
    let mut offsets = by_share.concat();
    offsets.sort_unstable();
    offsets.dedup();

    let part = |(share, own): (&Share, &Vec<i64>)| Part {
        role: share.role,
        peer: share.peer,
        senders: operation.communicator.as_ref().map(|comm| comm.peers().list(&share.senders)).unwrap_or_default(),
        serial: None,
        lane: share.lane,
        count: share.region.count,
        displacement: share.region.displacement,
        moved: length(&share.region),
        elements: own.iter().map(|offset| offsets.partition_point(|other| other < offset) as u32).collect(),
    };
    let parts: Vec<Part> = first_shares(transfer, parts).zip(&by_share).map(part).collect();
    let total = |role| {
        let shares = transfer.shares.iter().filter(|share| share.role == role);
        shares.fold(0, |total: u64, share| total.saturating_add(length(&share.region)))
    };
    let is_cut =
        parts.len() < transfer.shares.len() || parts.iter().any(|part| (part.elements.len() as u64) < part.moved);
    let mut buffer = Buffer {
        role: transfer.role,
        name: mpi.name_of(operation.described_at, transfer.argument),
        length: if is_cut { total(Role::Send).max(total(Role::Recv)) } else { offsets.len() as u64 },
        offsets,
        parts,
        ..Buffer::default()
    };
    if let Some(Region { datatype, .. }) =
        regions(transfer).find(|region| region.count > 0).or(regions(transfer).next())
    {
        let element = datatype.element();
        buffer.datatype = datatype.name(mpi);
        buffer.element_type = element.predefined.map(String::from);
        // A struct is resized to step over what it leaves out of the program's struct.
        let is_lone_struct = element.predefined.is_none() && element.size == datatype.size && datatype.extent() > 0;
        let extent = if is_lone_struct { datatype.extent() } else { element.extent() };
        (buffer.element_size, buffer.element_extent) = (element.size, extent.unsigned_abs());
        buffer.type_map = (datatype.predefined.is_none() && most > 0).then(|| type_map(mpi, datatype, most));
    }
    buffer
}

pub fn after(mpi: &Process, transfer: &Transfer, buffer: &mut Buffer) {
    buffer.after = values(transfer, buffer, |region, bytes| own_bytes(mpi, region, bytes)).unwrap_or_default();
    if (buffer.after.len() as u64) < buffer.length {
        buffer.samples =
            samples(mpi, transfer, buffer.length, SAMPLES.min(buffer.after.len() as u64)).unwrap_or_default();
    }
}

/// Which element of an array lies at `address`. `None` if the array is not made of the buffer's elements.
pub fn index_in(buffer: &Buffer, shape: &[u64], array: Range<u64>, address: u64) -> Option<u64> {
    let (offset, extent) = (address.checked_sub(array.start)?, buffer.element_extent);
    let fits = !shape.is_empty() && shape.iter().product::<u64>().checked_mul(extent) == Some(array.end - array.start);
    (fits && offset.checked_rem(extent)? == 0).then(|| offset / extent)
}

/// "[1]", "[2]" and "[3]" for the element that is the 23rd from 0 in an array of 2 × 3 × 4. There is at least one.
pub fn subscripts(shape: &[u64], mut index: i64) -> Vec<String> {
    let mut subscripts = Vec::new();
    for length in shape.iter().skip(1).rev().map(|&length| length.max(1) as i64) {
        subscripts.insert(0, format!("[{}]", index.rem_euclid(length)));
        index = index.div_euclid(length);
    }
    subscripts.insert(0, format!("[{index}]"));
    subscripts
}

fn first_shares(transfer: &Transfer, of_each_role: usize) -> impl Iterator<Item = &Share> {
    let mut seen = [0; 2];
    transfer.shares.iter().filter(move |share| {
        seen[share.role as usize] += 1;
        seen[share.role as usize] <= of_each_role
    })
}

fn regions(transfer: &Transfer) -> impl Iterator<Item = &Region> {
    transfer.shares.iter().map(|share| &share.region)
}

fn length(region: &Region) -> u64 {
    region.size().checked_div(region.datatype.element().size).unwrap_or(0)
}

fn own_bytes(mpi: &Process, region: &Region, bytes: u64) -> Option<(Vec<u8>, Vec<Hole>)> {
    Some((region.read_first(mpi, bytes).ok()?, region.holes(mpi, bytes)))
}

/// `read` gives a region's first bytes, or `None` if it is not in the guest's memory.
fn values<Packed: AsRef<[u8]>>(
    transfer: &Transfer,
    buffer: &Buffer,
    read: impl Fn(&Region, u64) -> Option<(Packed, Vec<Hole>)>,
) -> Option<Vec<Value>> {
    let mut values = vec![Value::Number(0.0); buffer.offsets.len()];
    let parts_in = |role| buffer.parts.iter().filter(|part| part.role == role).count();
    let shares = first_shares(transfer, parts_in(Role::Send).max(parts_in(Role::Recv)));
    for (Share { region, .. }, part) in shares.zip(&buffer.parts) {
        let element = region.datatype.element();
        let (packed, holes) = read(region, part.elements.len() as u64 * element.size)?;
        part.elements
            .iter()
            .zip(decode::values_around(element, packed.as_ref(), &holes))
            .for_each(|(&index, value)| values[index as usize] = value);
    }
    Some(values)
}

fn samples(mpi: &Process, transfer: &Transfer, total: u64, wanted: u64) -> Option<Vec<Value>> {
    let mut regions: Vec<&Region> =
        transfer.shares.iter().filter(|share| share.role == transfer.role).map(|share| &share.region).collect();
    regions.sort_by_key(|region| region.displacement);
    let (mut regions, mut passed) = (regions.into_iter().peekable(), 0);
    let sample = |number: u64| {
        let position = (u128::from(total) * u128::from(number) / u128::from(wanted)) as u64;
        while let Some(region) = regions.next_if(|region| position - passed >= length(region)) {
            passed += length(region);
        }
        let (region, index) = (regions.peek()?, position - passed);
        let element = region.datatype.element();
        let offset = region.datatype.offset_of_byte(index * element.size).wrapping_sub(element.offset_of_byte(0));
        let (packed, holes) =
            own_bytes(mpi, &Region::unnamed(region.address().wrapping_add(offset), 1, element.clone()), element.size)?;
        decode::values_around(element, &packed, &holes).pop()
    };
    (0..wanted).map(sample).collect()
}

fn type_map(mpi: &Process, datatype: &Datatype, most: usize) -> TypeMap {
    let (mut blocks, mut cut) = (Vec::new(), false);
    datatype.for_each_basic(1, |offset, basic, count| {
        cut = blocks.len() == most.min(BLOCKS_OF_A_TYPE);
        if cut {
            return ControlFlow::Break(());
        }
        blocks.push(Block { offset, count, bytes: count * u64::from(basic.size), datatype: basic.name.into() });
        ControlFlow::Continue(())
    });
    let construction = datatype.construction(mpi);
    TypeMap {
        construction,
        size: datatype.size,
        lower_bound: datatype.bounds.lower,
        extent: datatype.extent(),
        blocks,
        cut,
        record: None,
    }
}
