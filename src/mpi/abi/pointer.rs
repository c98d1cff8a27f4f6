//! Arguments that point to integers, handles or text in the guest's memory.

use super::{Argument, CType, Int, Raw, Scalar, Width};
use crate::mpi::{Process, Result, Role};
use bytemuck::pod_read_unaligned;
use std::marker::PhantomData;

pub struct Pointer<T, const WRITABLE: bool> {
    pub argument: Raw,
    pub address: u64,
    pointee: PhantomData<T>,
}

pub type In<T> = Pointer<T, false>;
pub type Out<T> = Pointer<T, true>;

impl<T, const WRITABLE: bool> Copy for Pointer<T, WRITABLE> {}

impl<T, const WRITABLE: bool> Clone for Pointer<T, WRITABLE> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: Scalar, const WRITABLE: bool> Argument for Pointer<T, WRITABLE> {
    const C_TYPE: CType = CType::pointer(T::C_NAME, WRITABLE);

    fn decode(_: &Process, raw: Raw) -> Result<Self> {
        Ok(Pointer::to(raw))
    }
}

impl<T, const WRITABLE: bool> Pointer<T, WRITABLE> {
    pub fn to(argument: Raw) -> Self {
        Pointer { argument, address: argument.address(), pointee: PhantomData }
    }

    #[must_use]
    pub fn offset_by(self, bytes: u64) -> Self {
        Pointer { address: self.address.saturating_add(bytes), ..self }
    }

    pub fn read_bytes(self, mpi: &Process, length: u64) -> Result<Vec<u8>> {
        mpi.announce(self.argument, self.address, length, Role::Send)?;
        mpi.read_bytes(self.argument.name, self.address, length)
    }
}

impl<T> Out<T> {
    pub fn write_bytes(self, mpi: &Process, bytes: &[u8]) -> Result {
        mpi.announce(self.argument, self.address, bytes.len() as u64, Role::Recv)?;
        mpi.write_bytes(self.argument.name, self.address, bytes)
    }
}

impl<T: Scalar, const WRITABLE: bool> Pointer<T, WRITABLE> {
    #[must_use]
    pub fn at(self, mpi: &Process, index: usize) -> Self {
        self.offset_by(index as u64 * mpi.size_of(T::WIDTH))
    }

    pub fn get(self, mpi: &Process) -> Result<T> {
        Ok(T::from_word(word_of(&self.read_bytes(mpi, mpi.size_of(T::WIDTH))?, T::WIDTH)))
    }

    pub fn read(self, mpi: &Process, length: usize) -> Result<Vec<T>> {
        Ok(self.read_lazily(mpi, length)?.collect())
    }

    /// Checks and copies the whole array, but decodes only the values that are asked for.
    pub fn read_lazily(self, mpi: &Process, length: usize) -> Result<impl Iterator<Item = T> + use<T, WRITABLE>> {
        let size = mpi.size_of(T::WIDTH) as usize;
        let bytes = self.read_bytes(mpi, length as u64 * size as u64)?;
        Ok((0..length).map(move |index| T::from_word(word_of(&bytes[index * size..][..size], T::WIDTH))))
    }
}

impl<const WRITABLE: bool> Pointer<i32, WRITABLE> {
    /// For arrays whose values can be wrong.
    pub fn read_ints(self, mpi: &Process, length: usize) -> Result<Vec<Int>> {
        Ok(self.read(mpi, length)?.into_iter().map(|value| Int { value, name: self.argument.name }).collect())
    }

    pub fn read_counts(self, mpi: &Process, length: usize) -> Result<Vec<u64>> {
        self.read_ints(mpi, length)?.into_iter().map(Int::count).collect()
    }
}

impl<T: Scalar> Out<T> {
    pub fn set(self, mpi: &Process, value: T) -> Result {
        self.write_bytes(mpi, &value.word().to_le_bytes()[..mpi.size_of(T::WIDTH) as usize])
    }

    pub fn write(self, mpi: &Process, values: impl IntoIterator<Item = T>) -> Result {
        let size = mpi.size_of(T::WIDTH) as usize;
        let bytes = values.into_iter().flat_map(|value| value.word().to_le_bytes().into_iter().take(size));
        self.write_bytes(mpi, &bytes.collect::<Vec<u8>>())
    }
}

#[inline]
fn word_of(bytes: &[u8], width: Width) -> i64 {
    match (bytes.len(), width) {
        (4, Width::Pointer) => pod_read_unaligned::<u32>(bytes).into(),
        (4, _) => pod_read_unaligned::<i32>(bytes).into(),
        _ => pod_read_unaligned(bytes),
    }
}

impl Process {
    pub fn size_of(&self, width: Width) -> u64 {
        match width {
            Width::Bytes(bytes) => bytes,
            Width::Offset | Width::Pointer => self.settings.pointer_size,
        }
    }

    pub(in crate::mpi) fn announce(&self, argument: Raw, address: u64, length: u64, role: Role) -> Result {
        if length == 0 || !self.holds(address, 1) {
            return Ok(());
        }
        self.observers().try_for_each(|observer| observer.accessing(self, argument, address, length, role))
    }
}

/// A pointer that MPI only keeps or hands out. `Out<Address>` is the standard's `void *` for a `void **`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Address(pub u64);

impl Scalar for Address {
    const C_NAME: &'static str = "void";
    const WIDTH: Width = Width::Pointer;

    fn from_word(word: i64) -> Address {
        Address(word as u64)
    }

    fn word(self) -> i64 {
        self.0 as i64
    }
}

impl Argument for Address {
    const C_TYPE: CType = CType::pointer("void", true);

    fn decode(_: &Process, raw: Raw) -> Result<Address> {
        Ok(Address(raw.address()))
    }
}

/// The pointee of a pointer to bytes.
pub struct Opaque;

/// The pointee of a pointer to text that ends in NUL.
pub struct Chars;

macro_rules! pointees {
    ($($pointee:ty: $c_name:literal),*) => {$(
        impl<const WRITABLE: bool> Argument for Pointer<$pointee, WRITABLE> {
            const C_TYPE: CType = CType::pointer($c_name, WRITABLE);

            fn decode(_: &Process, raw: Raw) -> Result<Self> {
                Ok(Pointer::to(raw))
            }
        }
    )*};
}

pointees!(Opaque: "void", Chars: "char", Vec<Chars>: "char **", [i32; 3]: "mpilab_range", crate::mpi::Status: "MPI_Status");

impl In<Chars> {
    /// Text longer than any that MPI accepts is cut.
    pub fn text(self, mpi: &Process) -> Result<String> {
        const LONGEST: u64 = 4096;
        mpi.check_pointer(self.argument.name, self.address, 1)?;
        let length = LONGEST.min(mpi.memory.size() - self.address);
        let bytes = mpi.read_bytes(self.argument.name, self.address, length)?;
        Ok(String::from_utf8_lossy(bytes.split(|&byte| byte == 0).next().unwrap_or_default()).into_owned())
    }
}

impl Out<Chars> {
    /// Writes at most `room` bytes, the closing NUL included, and returns the text's length.
    pub fn set_text(self, mpi: &Process, text: &str, room: i32) -> Result<i32> {
        let length = text.len().min(room.max(1) as usize - 1);
        self.write_bytes(mpi, &[&text.as_bytes()[..length], &[0]].concat())?;
        Ok(length as i32)
    }
}
