//! Builds derived datatypes (sections 4.1.2 to 4.1.10).

use super::{Class, Datatype, Piece, Recipe};
use crate::mpi::abi::{Aint, Handle, In, Int, Out};
use crate::mpi::constants::*;
use crate::mpi::{Mistake, Mpi, Result, attribute, functions};
use std::rc::Rc;

pub(super) type New = Out<Handle<Datatype>>;

functions!(
    #![all(Local)]

    /// A row of `count` elements.
    async fn MPI_Type_contiguous(mpi: &Mpi, count: Int, oldtype: Rc<Datatype>, newtype: New) -> Result {
        let datatype = Datatype::pieces(vec![Piece::new(0, count.count()?, &oldtype)])?;
        newtype.create(mpi, datatype.made_by(COMBINER_CONTIGUOUS, &[&[count.value]], &[], &[oldtype]))
    }

    /// Equal blocks whose starts are `stride` elements apart.
    async fn MPI_Type_vector(
        mpi: &Mpi,
        count: Int,
        blocklength: Int,
        stride: i32,
        oldtype: Rc<Datatype>,
        newtype: New,
    ) -> Result {
        let datatype = Datatype::strided(count.count()?, oldtype.bytes_for(stride), blocklength.count()?, &oldtype)?;
        newtype.create(
            mpi,
            datatype.made_by(COMBINER_VECTOR, &[&[count.value, blocklength.value, stride]], &[], &[oldtype]),
        )
    }

    /// Equal blocks whose starts are `stride` bytes apart.
    #[also(MPI_Type_hvector = Removed)]
    async fn MPI_Type_create_hvector(
        mpi: &Mpi,
        count: Int,
        blocklength: Int,
        stride: Aint,
        oldtype: Rc<Datatype>,
        newtype: New,
    ) -> Result {
        let datatype = Datatype::strided(count.count()?, stride.0, blocklength.count()?, &oldtype)?;
        newtype.create(
            mpi,
            datatype.made_by(COMBINER_HVECTOR, &[&[count.value, blocklength.value]], &[stride], &[oldtype]),
        )
    }

    /// Blocks of any lengths, at displacements counted in elements.
    async fn MPI_Type_indexed(
        mpi: &Mpi,
        count: Int,
        blocklengths: In<i32>,
        displacements: In<i32>,
        oldtype: Rc<Datatype>,
        newtype: New,
    ) -> Result {
        let (lengths, starts) =
            (blocklengths.read_ints(mpi, count.length()?)?, displacements.read(mpi, count.length()?)?);
        let datatype = blocks(&lengths, starts.iter().map(|&start| oldtype.bytes_for(start)), &oldtype)?;
        newtype.create(
            mpi,
            datatype.made_by(COMBINER_INDEXED, &[&[count.value], &values(&lengths), &starts], &[], &[oldtype]),
        )
    }

    /// Blocks of any lengths, at displacements counted in bytes.
    #[also(MPI_Type_hindexed = Removed)]
    async fn MPI_Type_create_hindexed(
        mpi: &Mpi,
        count: Int,
        blocklengths: In<i32>,
        displacements: In<Aint>,
        oldtype: Rc<Datatype>,
        newtype: New,
    ) -> Result {
        let (lengths, starts) =
            (blocklengths.read_ints(mpi, count.length()?)?, displacements.read(mpi, count.length()?)?);
        let datatype = blocks(&lengths, starts.iter().map(|start| start.0), &oldtype)?;
        newtype
            .create(mpi, datatype.made_by(COMBINER_HINDEXED, &[&[count.value], &values(&lengths)], &starts, &[oldtype]))
    }

    /// Blocks of one length, at displacements counted in elements.
    async fn MPI_Type_create_indexed_block(
        mpi: &Mpi,
        count: Int,
        blocklength: Int,
        displacements: In<i32>,
        oldtype: Rc<Datatype>,
        newtype: New,
    ) -> Result {
        let starts = displacements.read(mpi, count.length()?)?;
        let datatype = blocks(&[blocklength], starts.iter().map(|&start| oldtype.bytes_for(start)), &oldtype)?;
        newtype.create(
            mpi,
            datatype.made_by(COMBINER_INDEXED_BLOCK, &[&[count.value, blocklength.value], &starts], &[], &[oldtype]),
        )
    }

    /// Blocks of one length, at displacements counted in bytes.
    async fn MPI_Type_create_hindexed_block(
        mpi: &Mpi,
        count: Int,
        blocklength: Int,
        displacements: In<Aint>,
        oldtype: Rc<Datatype>,
        newtype: New,
    ) -> Result {
        let starts = displacements.read(mpi, count.length()?)?;
        let datatype = blocks(&[blocklength], starts.iter().map(|start| start.0), &oldtype)?;
        newtype.create(
            mpi,
            datatype.made_by(COMBINER_HINDEXED_BLOCK, &[&[count.value, blocklength.value]], &starts, &[oldtype]),
        )
    }

    /// Blocks of different types, at displacements counted in bytes.
    #[also(MPI_Type_struct = Removed)]
    async fn MPI_Type_create_struct(
        mpi: &Mpi,
        count: Int,
        blocklengths: In<i32>,
        displacements: In<Aint>,
        types: In<Handle<Datatype>>,
        newtype: New,
    ) -> Result {
        let (lengths, starts) =
            (blocklengths.read_ints(mpi, count.length()?)?, displacements.read(mpi, count.length()?)?);
        let types = types.read(mpi, count.length()?)?.into_iter().map(|handle| handle.object(mpi, "types"));
        let types = types.collect::<Result<Vec<_>>>()?;
        if types.iter().any(|field| field.basic().is_some_and(|basic| basic.class == Class::Marker)) {
            mpi.note(&Mistake::OldBoundMarker);
        }
        let fields = lengths.iter().zip(&starts).zip(&types);
        let fields = fields.map(|((length, start), inner)| Ok(Piece::new(start.0, length.count()?, inner)));
        let datatype = Datatype::record(fields.collect::<Result<_>>()?)?;
        newtype.create(mpi, datatype.made_by(COMBINER_STRUCT, &[&[count.value], &values(&lengths)], &starts, &types))
    }

    /// The same data with another lower bound and extent, which decides where the next element starts.
    async fn MPI_Type_create_resized(mpi: &Mpi, oldtype: Rc<Datatype>, lb: Aint, extent: Aint, newtype: New) -> Result {
        let datatype = Datatype::pieces(vec![Piece::new(0, 1, &oldtype)])?.resized(lb.0, extent.0)?;
        newtype.create(mpi, datatype.made_by(COMBINER_RESIZED, &[], &[lb, extent], &[oldtype]))
    }

    /// A copy of a datatype, with its attributes.
    async fn MPI_Type_dup(mpi: &Mpi, oldtype: Rc<Datatype>, newtype: New) -> Result {
        let copy = Datatype::pieces(vec![Piece::new(0, 1, &oldtype)])?;
        copy.committed.set(oldtype.committed.get());
        attribute::copy_all(mpi, &oldtype.properties, &copy.properties).await?;
        newtype.create(mpi, copy.made_by(COMBINER_DUP, &[], &[], &[oldtype]))
    }

    /// Makes a datatype ready for communication.
    async fn MPI_Type_commit(mpi: &Mpi, datatype: New) -> Result {
        datatype.object(mpi).map(|datatype| datatype.committed.set(true))
    }

    /// Frees a datatype. Types built from it, and calls under way, are not affected.
    async fn MPI_Type_free(mpi: &Mpi, datatype: New) -> Result {
        let freed = datatype.freeable(mpi)?;
        // A handle from MPI_Type_get_contents shares its object, and its attributes, with the original.
        if datatype.get(mpi)?.0 == freed.properties.handle.get() {
            attribute::delete_all(mpi, &freed.properties).await?;
        }
        datatype.release(mpi)
    }
);

/// One of `lengths` for each start, or the same one for all.
fn blocks(lengths: &[Int], starts: impl Iterator<Item = i64>, inner: &Rc<Datatype>) -> Result<Datatype> {
    let lengths = lengths.iter().map(|length| length.count()).collect::<Result<Vec<_>>>()?;
    Datatype::pieces(
        starts.zip(lengths.into_iter().cycle()).map(|(start, length)| Piece::new(start, length, inner)).collect(),
    )
}

pub(super) fn values(ints: &[Int]) -> Vec<i32> {
    ints.iter().map(|int| int.value).collect()
}

impl Datatype {
    pub(super) fn made_by(
        self,
        combiner: i32,
        integers: &[&[i32]],
        addresses: &[Aint],
        datatypes: &[Rc<Datatype>],
    ) -> Datatype {
        let recipe =
            Recipe { combiner, integers: integers.concat(), addresses: addresses.into(), datatypes: datatypes.into() };
        Datatype { recipe: Some(recipe), ..self }
    }

    pub fn bytes_for(&self, instances: impl Into<i64>) -> i64 {
        instances.into().saturating_mul(self.extent())
    }
}
