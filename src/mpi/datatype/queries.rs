//! Asks about datatypes and addresses (sections 4.1.5 to 4.1.8, and 4.1.13).

use super::predefined::BASICS;
use super::{Datatype, Recipe, Representation};
use crate::mpi::abi::{Aint, Chars, Count, Handle, In, Int, Opaque, Out, Scalar};
use crate::mpi::constants::*;
use crate::mpi::{Mistake, Mpi, Process, Result, functions};
use std::rc::Rc;

functions!(
    #![all(Local)]

    /// The bytes of data in one element, without gaps.
    async fn MPI_Type_size(mpi: &Mpi, datatype: Rc<Datatype>, size: Out<i32>) -> Result {
        size.set(mpi, datatype.size.try_into().unwrap_or(UNDEFINED))
    }

    /// `MPI_Type_size` for large types.
    async fn MPI_Type_size_x(mpi: &Mpi, datatype: Rc<Datatype>, size: Out<Count>) -> Result {
        size.set(mpi, Count(datatype.size as i64))
    }

    /// Where an element starts, and how far it is to the next.
    async fn MPI_Type_get_extent(mpi: &Mpi, datatype: Rc<Datatype>, lb: Out<Aint>, extent: Out<Aint>) -> Result {
        set_range(mpi, datatype.bounds.lower, datatype.bounds.upper, lb, extent)
    }

    /// `MPI_Type_get_extent` for large types.
    async fn MPI_Type_get_extent_x(mpi: &Mpi, datatype: Rc<Datatype>, lb: Out<Count>, extent: Out<Count>) -> Result {
        set_range(mpi, datatype.bounds.lower, datatype.bounds.upper, lb, extent)
    }

    /// Where an element's data really starts, and how far it reaches.
    async fn MPI_Type_get_true_extent(mpi: &Mpi, datatype: Rc<Datatype>, lb: Out<Aint>, extent: Out<Aint>) -> Result {
        set_range(mpi, datatype.bounds.true_lower, datatype.bounds.true_upper, lb, extent)
    }

    /// `MPI_Type_get_true_extent` for large types.
    async fn MPI_Type_get_true_extent_x(
        mpi: &Mpi,
        datatype: Rc<Datatype>,
        lb: Out<Count>,
        extent: Out<Count>,
    ) -> Result {
        set_range(mpi, datatype.bounds.true_lower, datatype.bounds.true_upper, lb, extent)
    }

    /// MPI-1: how far it is from one element to the next.
    async fn MPI_Type_extent(mpi: &Mpi, datatype: Rc<Datatype>, extent: Out<Aint>) -> Result {
        set_removed(mpi, extent, datatype.extent())
    }

    /// MPI-1: where an element starts.
    async fn MPI_Type_lb(mpi: &Mpi, datatype: Rc<Datatype>, displacement: Out<Aint>) -> Result {
        set_removed(mpi, displacement, datatype.bounds.lower)
    }

    /// MPI-1: where an element ends.
    async fn MPI_Type_ub(mpi: &Mpi, datatype: Rc<Datatype>, displacement: Out<Aint>) -> Result {
        set_removed(mpi, displacement, datatype.bounds.upper)
    }

    /// The address of a variable, for displacements.
    #[also(MPI_Address = Removed)]
    #[is(Local)]
    async fn MPI_Get_address(mpi: &Mpi, location: In<Opaque>, address: Out<Aint>) -> Result {
        address.set(mpi, Aint(location.address as i64))
    }

    /// Which constructor made a datatype, and with how many arguments.
    async fn MPI_Type_get_envelope(
        mpi: &Mpi,
        datatype: Rc<Datatype>,
        num_integers: Out<i32>,
        num_addresses: Out<i32>,
        num_datatypes: Out<i32>,
        combiner: Out<i32>,
    ) -> Result {
        let named = Recipe { combiner: COMBINER_NAMED, integers: vec![], addresses: vec![], datatypes: vec![] };
        let recipe = datatype.recipe.as_ref().unwrap_or(&named);
        num_integers.set(mpi, recipe.integers.len() as i32)?;
        num_addresses.set(mpi, recipe.addresses.len() as i32)?;
        num_datatypes.set(mpi, recipe.datatypes.len() as i32)?;
        combiner.set(mpi, recipe.combiner)
    }

    /// The arguments that a datatype was made with.
    async fn MPI_Type_get_contents(
        mpi: &Mpi,
        datatype: Rc<Datatype>,
        max_integers: Int,
        max_addresses: Int,
        max_datatypes: Int,
        integers: Out<i32>,
        addresses: Out<Aint>,
        datatypes: Out<Handle<Datatype>>,
    ) -> Result {
        let recipe = datatype.recipe.as_ref().ok_or(Mistake::NoContents)?;
        max_integers.within(recipe.integers.len() as i64..=i32::MAX.into())?;
        max_addresses.within(recipe.addresses.len() as i64..=i32::MAX.into())?;
        max_datatypes.within(recipe.datatypes.len() as i64..=i32::MAX.into())?;
        integers.write(mpi, recipe.integers.iter().copied())?;
        addresses.write(mpi, recipe.addresses.iter().copied())?;
        datatypes
            .write(mpi, recipe.datatypes.iter().map(|inner| inner.handle_for_program(mpi)).collect::<Result<Vec<_>>>()?)
    }

    /// The predefined datatype of a class and size.
    async fn MPI_Type_match_size(mpi: &Mpi, typeclass: Int, size: Int, datatype: Out<Handle<Datatype>>) -> Result {
        let (representation, family) = match typeclass.value {
            TYPECLASS_INTEGER => (Representation::Signed, "MPI_INTEGER"),
            TYPECLASS_REAL => (Representation::Real, "MPI_REAL"),
            TYPECLASS_COMPLEX => (Representation::Complex, "MPI_COMPLEX"),
            _ => return typeclass.none_of("MPI_TYPECLASS_INTEGER, MPI_TYPECLASS_REAL, MPI_TYPECLASS_COMPLEX"),
        };
        let name = format!("{family}{}", size.value);
        match BASICS.iter().position(|basic| basic.name == name && basic.representation == representation) {
            Some(id) => datatype.set(mpi, Handle::predefined(id + 1)),
            None => size.none_of("1, 2, 4, 8, 16, 32"),
        }
    }

    /// Names a datatype.
    async fn MPI_Type_set_name(mpi: &Mpi, datatype: Rc<Datatype>, name: In<Chars>) -> Result {
        datatype.properties.set_name(mpi, name)
    }

    /// A datatype's name.
    async fn MPI_Type_get_name(mpi: &Mpi, datatype: Rc<Datatype>, name: Out<Chars>, resultlen: Out<i32>) -> Result {
        datatype.properties.get_name(mpi, name, resultlen)
    }
);

fn set_range<T: Scalar>(mpi: &Process, lower: i64, upper: i64, lb: Out<T>, extent: Out<T>) -> Result {
    lb.set(mpi, T::from_word(lower))?;
    extent.set(mpi, T::from_word(upper - lower))
}

fn set_removed(mpi: &Process, out: Out<Aint>, value: i64) -> Result {
    mpi.note(&Mistake::OldName { modern: "MPI_Type_get_extent" });
    out.set(mpi, Aint(value))
}

impl Datatype {
    /// A predefined type's own handle, or a new one that the program must free.
    pub fn handle_for_program(self: &Rc<Self>, mpi: &Process) -> Result<Handle<Datatype>> {
        if self.predefined.is_some() {
            Ok(Handle::from_word(self.properties.handle.get()))
        } else {
            Handle::new(mpi, self.clone())
        }
    }

    /// The call that made it, such as `MPI_Type_vector(4, 1, 8, MPI_DOUBLE)`.
    pub fn construction(&self, mpi: &Process) -> String {
        let (Some(recipe), Some((made, _))) = (&self.recipe, self.properties.made.get()) else { return String::new() };
        let numbers =
            recipe.integers.iter().map(|&int| int.into()).chain(recipe.addresses.iter().map(|address| address.0));
        let numbers = numbers.map(|number: i64| number.to_string());
        let types = recipe.datatypes.iter().map(|inner| inner.name(mpi));
        let arguments: Vec<String> = match recipe.combiner {
            COMBINER_CONTIGUOUS | COMBINER_VECTOR | COMBINER_HVECTOR => numbers.chain(types).collect(),
            COMBINER_RESIZED | COMBINER_DUP => types.chain(numbers).collect(),
            COMBINER_STRUCT => numbers.take(1).chain(["…".into()]).collect(),
            _ => numbers.take(1).chain(["…".into()]).chain(types).collect(),
        };
        format!("{}({})", made.function.name, arguments.join(", "))
    }
}
