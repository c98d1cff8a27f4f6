//! Packs data into the program's own buffer (sections 4.2 and 4.3).

use super::{BYTE, Basic, Datatype, Region, Representation};
use crate::mpi::abi::{Aint, Buffer, Chars, Given, In, Int, Out, Scalar, Source, Target};
use crate::mpi::{Communicator, Mistake, Mpi, Process, Result, Role, Transfer, functions};
use std::ops::ControlFlow;
use std::rc::Rc;

functions!(
    /// Appends data to a buffer of bytes, and moves `position` past it.
    async fn MPI_Pack(
        mpi: &Mpi,
        inbuf: Source,
        incount: Int,
        datatype: Given<Datatype>,
        outbuf: Target,
        outsize: Int,
        position: Out<i32>,
        _comm: Rc<Communicator>,
    ) -> Result {
        let data = mpi.region(inbuf, incount, datatype)?;
        let packed = advance(mpi, outbuf, outsize.count()?, position, data.size())?;
        copy(mpi, &data, &packed, |bytes| bytes).await
    }

    /// Takes data from a buffer of bytes, and moves `position` past it.
    async fn MPI_Unpack(
        mpi: &Mpi,
        inbuf: Source,
        insize: Int,
        position: Out<i32>,
        outbuf: Target,
        outcount: Int,
        datatype: Given<Datatype>,
        _comm: Rc<Communicator>,
    ) -> Result {
        let data = mpi.region(outbuf, outcount, datatype)?;
        let packed = advance(mpi, inbuf, insize.count()?, position, data.size())?;
        copy(mpi, &packed, &data, |bytes| bytes).await
    }

    /// How many bytes `MPI_Pack` needs.
    async fn MPI_Pack_size(
        mpi: &Mpi,
        incount: Int,
        datatype: Rc<Datatype>,
        _comm: Rc<Communicator>,
        size: Out<i32>,
    ) -> Result {
        size.set(mpi, incount.count()?.saturating_mul(datatype.size).try_into().map_err(|_| Mistake::TypeTooLarge)?)
    }

    /// `MPI_Pack` in the portable format external32.
    async fn MPI_Pack_external(
        mpi: &Mpi,
        datarep: In<Chars>,
        inbuf: Source,
        incount: Int,
        datatype: Given<Datatype>,
        outbuf: Target,
        outsize: Aint,
        position: Out<Aint>,
    ) -> Result {
        let data = mpi.region(inbuf, incount, datatype)?;
        let size = external_size(mpi, datarep, &data.datatype, data.count)?;
        let packed = advance(mpi, outbuf, outsize.0.max(0) as u64, position, size)?;
        copy(mpi, &data, &packed, |bytes| to_external(&data, &bytes)).await
    }

    /// `MPI_Unpack` from the portable format external32.
    async fn MPI_Unpack_external(
        mpi: &Mpi,
        datarep: In<Chars>,
        inbuf: Source,
        insize: Aint,
        position: Out<Aint>,
        outbuf: Target,
        outcount: Int,
        datatype: Given<Datatype>,
    ) -> Result {
        let data = mpi.region(outbuf, outcount, datatype)?;
        let size = external_size(mpi, datarep, &data.datatype, data.count)?;
        let packed = advance(mpi, inbuf, insize.0.max(0) as u64, position, size)?;
        copy(mpi, &packed, &data, |bytes| from_external(&data, &bytes)).await
    }

    /// How many bytes `MPI_Pack_external` needs.
    async fn MPI_Pack_external_size(
        mpi: &Mpi,
        datarep: In<Chars>,
        incount: Int,
        datatype: Rc<Datatype>,
        size: Out<Aint>,
    ) -> Result {
        size.set(mpi, Aint(external_size(mpi, datarep, &datatype, incount.count()?)? as i64))
    }
);

/// The next `needed` bytes of a buffer of `size` bytes.
fn advance<T: Scalar, const W: bool>(
    mpi: &Process,
    buffer: Buffer<W>,
    size: u64,
    position: Out<T>,
    needed: u64,
) -> Result<Region> {
    let start = position.get(mpi)?.word();
    let left = u64::try_from(start).ok().and_then(|start| size.checked_sub(start));
    let left = left.ok_or(Mistake::OutOfRange { argument: "position", value: start, low: 0, high: size as i64 })?;
    if needed > left {
        return Err(Mistake::PackOverrun { argument: buffer.0.name, needed, left }.into());
    }
    position.set(mpi, T::from_word(start + needed as i64))?;
    Region::new(buffer, start, needed, BYTE.object(mpi, "")?)
}

async fn copy(mpi: &Process, from: &Region, to: &Region, convert: impl FnOnce(Vec<u8>) -> Vec<u8>) -> Result {
    let me = Some(mpi.settings.rank);
    let buffers = vec![Transfer::whole(Role::Send, me, from), Transfer::whole(Role::Recv, me, to)];
    mpi.locally(buffers, async { to.write(mpi, &convert(from.read(mpi)?)) }).await
}

fn external_size(mpi: &Process, datarep: In<Chars>, datatype: &Datatype, count: u64) -> Result<u64> {
    match datarep.text(mpi)? {
        name if name == "external32" => Ok(external_size_of(datatype).saturating_mul(count)),
        name => Err(Mistake::UnknownRepresentation { name }.into()),
    }
}

/// The bytes of one instance in external32.
pub fn external_size_of(datatype: &Datatype) -> u64 {
    let pieces = datatype.shape.pieces();
    let copies = datatype.size.checked_div(pieces.iter().map(|piece| piece.size()).sum()).unwrap_or(0);
    match datatype.basic() {
        Some(basic) => (external_width(basic) * usize::from(basic.size) / basic.scalar_size().max(1)) as u64,
        None if copies == 0 => 0,
        None => copies * pieces.iter().map(|piece| piece.count * external_size_of(&piece.inner)).sum::<u64>(),
    }
}

/// The bytes that external32 gives one number (table 13.2).
fn external_width(basic: &Basic) -> usize {
    match basic.name {
        "MPI_LONG" | "MPI_UNSIGNED_LONG" => 4,
        "MPI_WCHAR" => 2,
        _ => basic.scalar_size(),
    }
}

pub fn to_external(data: &Region, mut native: &[u8]) -> Vec<u8> {
    let mut external = Vec::with_capacity(native.len());
    for_each_number(data, |basic| {
        let number = native.split_off(..basic.scalar_size()).unwrap_or_default();
        external.extend(number.iter().take(external_width(basic)).rev());
    });
    external
}

pub fn from_external(data: &Region, mut external: &[u8]) -> Vec<u8> {
    let mut native = Vec::with_capacity(external.len());
    for_each_number(data, |basic| {
        let number = external.split_off(..external_width(basic)).unwrap_or_default();
        let is_signed = basic.representation == Representation::Signed && basic.name != "MPI_WCHAR";
        let sign = if is_signed && number.first().is_some_and(|&top| top >= 0x80) { 0xff } else { 0 };
        native.extend(number.iter().rev().copied().chain(std::iter::repeat(sign)).take(basic.scalar_size()));
    });
    native
}

fn for_each_number(data: &Region, mut visit: impl FnMut(&Basic)) {
    data.datatype.for_each_basic(data.count, |_, basic, count| {
        (0..count * u64::from(basic.size) / basic.scalar_size() as u64).for_each(|_| visit(basic));
        ControlFlow::Continue(())
    });
}
