//! Datatypes for a part of a multidimensional array (sections 4.1.3 and 4.1.4).

use super::constructors::{New, values};
use super::{Datatype, Piece};
use crate::mpi::abi::{In, Int};
use crate::mpi::constants::*;
use crate::mpi::{Mistake, Mpi, Result, functions};
use std::rc::Rc;

const LARGEST: i64 = i32::MAX as i64;

functions!(
    #![all(Local)]

    /// A rectangular block of an array.
    async fn MPI_Type_create_subarray(
        mpi: &Mpi,
        ndims: Int,
        sizes: In<i32>,
        subsizes: In<i32>,
        starts: In<i32>,
        order: Int,
        oldtype: Rc<Datatype>,
        newtype: New,
    ) -> Result {
        let dimensions = ndims.within(1..=LARGEST)? as usize;
        let [sizes, subsizes, starts] = [sizes, subsizes, starts].map(|array| array.read_ints(mpi, dimensions));
        let (sizes, subsizes, starts) = (sizes?, subsizes?, starts?);
        let axis = |index: usize| {
            let size = sizes[index].within(1..=LARGEST)?;
            let block = subsizes[index].within(0..=size)?;
            Ok(Axis { size, start: starts[index].within(0..=size - block)?, block, period: size })
        };
        let datatype = array((0..dimensions).map(axis).collect::<Result<_>>()?, order, &oldtype)?;
        let integers: [&[i32]; _] =
            [&[ndims.value], &values(&sizes), &values(&subsizes), &values(&starts), &[order.value]];
        newtype.create(mpi, datatype.made_by(COMBINER_SUBARRAY, &integers, &[], &[oldtype]))
    }

    /// One process's part of an array that is dealt out in blocks or cyclically.
    async fn MPI_Type_create_darray(
        mpi: &Mpi,
        size: Int,
        rank: Int,
        ndims: Int,
        gsizes: In<i32>,
        distribs: In<i32>,
        dargs: In<i32>,
        psizes: In<i32>,
        order: Int,
        oldtype: Rc<Datatype>,
        newtype: New,
    ) -> Result {
        let dimensions = ndims.within(1..=LARGEST)? as usize;
        let [gsizes, distribs, dargs, psizes] =
            [gsizes, distribs, dargs, psizes].map(|array| array.read_ints(mpi, dimensions));
        let (gsizes, distribs, dargs, psizes) = (gsizes?, distribs?, dargs?, psizes?);
        let mut rest = rank.rank_in(size.length()?)? as i64;
        let mut cells: i64 = 1;
        let mut axes = Vec::new();
        for index in (0..dimensions).rev() {
            let (size, processes) = (gsizes[index].within(1..=LARGEST)?, psizes[index].within(1..=LARGEST)?);
            let fair = (size + processes - 1) / processes;
            let block = match (distribs[index].value, dargs[index].value) {
                (DISTRIBUTE_NONE, _) => psizes[index].within(1..=1)? * size,
                (DISTRIBUTE_BLOCK, DISTRIBUTE_DFLT_DARG) => fair,
                (DISTRIBUTE_BLOCK, _) => dargs[index].within(fair..=LARGEST)?,
                (DISTRIBUTE_CYCLIC, DISTRIBUTE_DFLT_DARG) => 1,
                (DISTRIBUTE_CYCLIC, _) => dargs[index].within(1..=LARGEST)?,
                _ => {
                    return distribs[index].none_of("MPI_DISTRIBUTE_BLOCK, MPI_DISTRIBUTE_CYCLIC, MPI_DISTRIBUTE_NONE");
                }
            };
            axes.push(Axis { size, start: rest % processes * block, block, period: processes * block });
            (rest, cells) = (rest / processes, cells.saturating_mul(processes));
        }
        if cells != i64::from(size.value) {
            return Err(Mistake::GridDoesNotDivide { nodes: size.value, fixed: cells }.into());
        }
        axes.reverse();
        let arrays = [gsizes, distribs, dargs, psizes].map(|array| values(&array)).concat();
        let integers: [&[i32]; _] = [&[size.value, rank.value, ndims.value], &arrays, &[order.value]];
        newtype.create(mpi, array(axes, order, &oldtype)?.made_by(COMBINER_DARRAY, &integers, &[], &[oldtype]))
    }
);

/// Of `size` indices, a block at `start` and then one every `period`; the last may be short.
struct Axis {
    size: i64,
    start: i64,
    block: i64,
    period: i64,
}

fn array(mut axes: Vec<Axis>, order: Int, element: &Rc<Datatype>) -> Result<Datatype> {
    match order.value {
        ORDER_C => axes.reverse(),
        ORDER_FORTRAN => {}
        _ => return order.none_of("MPI_ORDER_C, MPI_ORDER_FORTRAN"),
    }
    let whole = axes.iter().try_fold(element.clone(), |inner, &Axis { size, start, block, period }| {
        let full_blocks = if start + block <= size { (size - start - block) / period + 1 } else { 0 };
        let short_start = start + full_blocks * period;
        let full =
            Datatype::strided(full_blocks as u64, inner.bytes_for(period.min(size)), block.min(size) as u64, &inner)?;
        let short = Piece::new(inner.bytes_for(short_start), (size - short_start).clamp(0, block) as u64, &inner);
        let axis = Datatype::pieces(vec![Piece::new(inner.bytes_for(start.min(size)), 1, &Rc::new(full)), short])?;
        axis.resized(0, inner.bytes_for(size)).map(Rc::new)
    })?;
    Datatype::pieces(vec![Piece::new(0, 1, &whole)])
}
