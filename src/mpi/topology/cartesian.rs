//! Ranks on a grid (sections 7.5.1, 7.5.2 and 7.5.5 to 7.5.8).

use super::Topology;
use crate::mpi::abi::{In, Int, Out};
use crate::mpi::communicator::{NewCommunicator, constructors};
use crate::mpi::constants::{PROC_NULL, UNDEFINED};
use crate::mpi::{Communicator, Mistake, Mpi, Process, Result, functions};
use std::rc::Rc;

/// The size of each dimension, and whether it wraps. The last one varies fastest.
#[derive(Clone, Hash)]
pub struct Grid(Vec<(i64, bool)>);

functions!(
    /// Arranges the ranks on a grid. Ranks that do not fit get `MPI_COMM_NULL`.
    async fn MPI_Cart_create(
        mpi: &Mpi,
        comm_old: Rc<Communicator>,
        ndims: Int,
        dims: In<i32>,
        periods: In<bool>,
        _reorder: bool,
        comm_cart: NewCommunicator,
    ) -> Result {
        let grid = Grid::read(mpi, ndims, dims, periods)?;
        super::create(mpi, &comm_old, grid.cells(), Topology::Cartesian(grid), comm_cart).await
    }

    /// Fills the zeros of `dims` so that the grid is as square as it can be.
    async fn MPI_Dims_create(mpi: &Mpi, nnodes: Int, ndims: Int, dims: Out<i32>) -> Result {
        let (nodes, given) = (nnodes.within(1..=i32::MAX.into())?, dims.read_counts(mpi, ndims.length()?)?);
        let fixed =
            given.iter().filter(|&&size| size > 0).fold(1, |product: i64, &size| product.saturating_mul(size as i64));
        let free = given.iter().filter(|&&size| size == 0).count();
        let sizes = (nodes % fixed == 0).then(|| squarest(nodes / fixed, free, i64::MAX)).flatten();
        let mut sizes = sizes.ok_or(Mistake::GridDoesNotDivide { nodes: nnodes.value, fixed })?.into_iter();
        dims.write(
            mpi,
            given.into_iter().map(|size| if size > 0 { size as i32 } else { sizes.next().unwrap_or(1) as i32 }),
        )
    }

    /// How many dimensions a grid has.
    async fn MPI_Cartdim_get(mpi: &Mpi, comm: Rc<Communicator>, ndims: Out<i32>) -> Result {
        ndims.set(mpi, grid_of(&comm)?.0.len() as i32)
    }

    /// A grid's sizes and periods, and this rank's coordinates.
    async fn MPI_Cart_get(
        mpi: &Mpi,
        comm: Rc<Communicator>,
        maxdims: Int,
        dims: Out<i32>,
        periods: Out<bool>,
        coords: Out<i32>,
    ) -> Result {
        let grid = grid_of(&comm)?;
        MPI_Cart_coords(mpi, comm.clone(), Int { value: comm.rank as i32, name: "rank" }, maxdims, coords).await?;
        dims.write(mpi, grid.0.iter().map(|&(size, _)| size as i32))?;
        periods.write(mpi, grid.0.iter().map(|&(_, wraps)| wraps))
    }

    /// The rank at some coordinates.
    async fn MPI_Cart_rank(mpi: &Mpi, comm: Rc<Communicator>, coords: In<i32>, rank: Out<i32>) -> Result {
        let grid = grid_of(&comm)?;
        let found =
            coords.read_ints(mpi, grid.0.len())?.into_iter().zip(&grid.0).try_fold(0, |rank, (at, &(size, wraps))| {
                Result::Ok(
                    rank * size + if wraps { i64::from(at.value).rem_euclid(size) } else { at.within(0..=size - 1)? },
                )
            });
        rank.set(mpi, found? as i32)
    }

    /// The coordinates of a rank.
    async fn MPI_Cart_coords(mpi: &Mpi, comm: Rc<Communicator>, rank: Int, maxdims: Int, coords: Out<i32>) -> Result {
        let (grid, rank) = (grid_of(&comm)?, rank.rank_in(comm.group.len())?);
        maxdims.within(grid.0.len() as i64..=i32::MAX.into())?;
        coords.write(mpi, (0..grid.0.len()).map(|dimension| grid.coordinate(rank, dimension) as i32))
    }

    /// The neighbours to receive from and send to in a shift; `MPI_PROC_NULL` past an edge.
    async fn MPI_Cart_shift(
        mpi: &Mpi,
        comm: Rc<Communicator>,
        direction: Int,
        disp: i32,
        rank_source: Out<i32>,
        rank_dest: Out<i32>,
    ) -> Result {
        let grid = grid_of(&comm)?;
        let dimension = direction.index_in(grid.0.len())?;
        let shifted = |steps| grid.shifted(comm.rank, dimension, steps).map_or(PROC_NULL, |rank| rank as i32);
        rank_source.set(mpi, shifted(-i64::from(disp)))?;
        rank_dest.set(mpi, shifted(disp.into()))
    }

    /// Splits a grid into the grids of the dimensions that remain, such as its rows.
    async fn MPI_Cart_sub(
        mpi: &Mpi,
        comm: Rc<Communicator>,
        remain_dims: In<bool>,
        newcomm: NewCommunicator,
    ) -> Result {
        let grid = grid_of(&comm)?;
        let (kept, dropped): (Vec<_>, Vec<_>) =
            remain_dims.read(mpi, grid.0.len())?.into_iter().enumerate().partition(|&(_, keep)| keep);
        let colour: i64 =
            dropped.iter().map(|&(dimension, _)| grid.coordinate(comm.rank, dimension) * grid.stride(dimension)).sum();
        let part = Topology::Cartesian(Grid(kept.iter().map(|&(dimension, _)| grid.0[dimension]).collect()));
        newcomm.create_or_null(
            mpi,
            constructors::split(mpi, &comm, colour as i32, 0).await?.map(|child| child.with_topology(part)),
        )
    }

    /// The rank that this process would have on a grid.
    async fn MPI_Cart_map(
        mpi: &Mpi,
        comm: Rc<Communicator>,
        ndims: Int,
        dims: In<i32>,
        periods: In<bool>,
        newrank: Out<i32>,
    ) -> Result {
        newrank.set(
            mpi,
            if (comm.rank as i64) < Grid::read(mpi, ndims, dims, periods)?.cells() {
                comm.rank as i32
            } else {
                UNDEFINED
            },
        )
    }
);

fn grid_of(communicator: &Communicator) -> Result<&Grid> {
    match &communicator.topology {
        Some(Topology::Cartesian(grid)) => Ok(grid),
        _ => Err(Mistake::WrongCommunicator { needs: "cartesian" }.into()),
    }
}

impl Grid {
    fn read(mpi: &Process, dimensions: Int, sizes: In<i32>, periods: In<bool>) -> Result<Grid> {
        let axes =
            sizes.read_ints(mpi, dimensions.length()?)?.into_iter().zip(periods.read(mpi, dimensions.length()?)?);
        axes.map(|(size, wraps)| Ok((size.within(1..=i32::MAX.into())?, wraps))).collect::<Result<_>>().map(Grid)
    }

    fn cells(&self) -> i64 {
        self.0.iter().fold(1, |cells, &(size, _)| cells.saturating_mul(size))
    }

    fn stride(&self, dimension: usize) -> i64 {
        self.0[dimension + 1..].iter().map(|&(size, _)| size).product()
    }

    fn coordinate(&self, rank: usize, dimension: usize) -> i64 {
        rank as i64 / self.stride(dimension) % self.0[dimension].0
    }

    fn shifted(&self, rank: usize, dimension: usize, steps: i64) -> Option<usize> {
        let ((size, wraps), from) = (self.0[dimension], self.coordinate(rank, dimension));
        let to = Some(from + steps).filter(|to| wraps || (0..size).contains(to))?.rem_euclid(size);
        Some((rank as i64 + (to - from) * self.stride(dimension)) as usize)
    }

    /// For each dimension, the one below and then the one above.
    pub fn neighbours(&self, rank: usize) -> Vec<Option<usize>> {
        (0..self.0.len()).flat_map(|dimension| [-1, 1].map(|steps| self.shifted(rank, dimension, steps))).collect()
    }
}

/// At most `count` factors of `nodes` above 1, falling and none above `largest`, that differ least.
fn squarest(nodes: i64, count: usize, largest: i64) -> Option<Vec<i64>> {
    if nodes == 1 || count == 0 {
        return (nodes == 1).then(Vec::new);
    }
    let divisors =
        (1..=nodes.isqrt()).filter(|divisor| nodes % divisor == 0).flat_map(|divisor| [divisor, nodes / divisor]);
    let can_lead = |&first: &i64| first > 1 && first <= largest && first.saturating_pow(count.min(64) as u32) >= nodes;
    let candidates = divisors
        .filter(can_lead)
        .filter_map(|first| Some([vec![first], squarest(nodes / first, count - 1, first)?].concat()));
    candidates.min_by_key(|factors| (factors[0] - factors.get(count - 1).unwrap_or(&1), factors.clone()))
}

#[cfg(test)]
mod tests {
    use super::squarest;

    #[test]
    fn dims_follow_the_standards_examples() {
        let dims = |nodes, count| squarest(nodes, count, i64::MAX).unwrap();
        assert_eq!(
            (dims(6, 2), dims(7, 2), dims(72, 2), dims(48, 3)),
            (vec![3, 2], vec![7], vec![9, 8], vec![4, 4, 3])
        );
        assert_eq!(squarest(6, 0, i64::MAX), None);
    }
}
