//! Which bytes of a file a process sees, and in which representation (sections 13.3 and 13.5).

use super::{File, FileProblem, not_negative};
use crate::mpi::abi::{Aint, Chars, Given, Handle, In, Offset, Out, Scalar};
use crate::mpi::constants::{DISPLACEMENT_CURRENT, MAX_DATAREP_STRING};
use crate::mpi::datatype::BYTE;
use crate::mpi::datatype::packing::external_size_of;
use crate::mpi::info::Info;
use crate::mpi::{Datatype, Mistake, Mpi, Process, Result, functions};
use std::ops::ControlFlow;
use std::rc::Rc;

/// Separate pieces in one filetype.
const MOST_PIECES: usize = 1 << 22;

/// The filetype, repeated without end. A position counts the bytes that the view shows.
pub struct View {
    displacement: u64,
    etype: Rc<Datatype>,
    filetype: Rc<Datatype>,
    representation: String,
    /// The bytes of an etype in the file.
    pub unit: u64,
    pieces: Vec<Piece>,
    /// Of one filetype in the file.
    size: u64,
    extent: u64,
}

struct Piece {
    position: u64,
    offset: u64,
    length: u64,
}

functions!(
    #![all(OnFile)]

    /// Lets this rank see only the parts of a file that a datatype covers, and resets the file pointers.
    async fn MPI_File_set_view(
        mpi: &Mpi,
        fh: Rc<File>,
        disp: Offset,
        etype: Given<Datatype>,
        filetype: Given<Datatype>,
        datarep: In<Chars>,
        info: Given<Info>,
    ) -> Result {
        info.unless_null(mpi)?;
        fh.check_no_split()?;
        let mut view = View::new(mpi, mpi.committed(etype)?, mpi.committed(filetype)?, datarep.text(mpi)?)?;
        view.displacement = if disp.0 == i64::from(DISPLACEMENT_CURRENT) {
            fh.meet(mpi).await?;
            fh.view().offset_of(fh.advance_shared_pointer(mpi, 0).await?)
        } else {
            not_negative(disp.0)?
        };
        fh.view.replace(Rc::new(view));
        fh.position.set(0);
        fh.once(mpi, fh.set_shared_pointer(mpi, 0)).await
    }

    /// A file's view. Derived datatypes come as new handles.
    async fn MPI_File_get_view(
        mpi: &Mpi,
        fh: Rc<File>,
        disp: Out<Offset>,
        etype: Out<Handle<Datatype>>,
        filetype: Out<Handle<Datatype>>,
        datarep: Out<Chars>,
    ) -> Result {
        let view = fh.view();
        for (handle, datatype) in [(etype, &view.etype), (filetype, &view.filetype)] {
            match datatype.predefined {
                Some(_) => handle.set(mpi, Handle::from_word(datatype.properties.handle.get()))?,
                None => handle.set(mpi, Handle::new(mpi, datatype.clone())?)?,
            }
        }
        datarep.set_text(mpi, &view.representation, MAX_DATAREP_STRING)?;
        disp.set(mpi, Offset(view.displacement as i64))
    }

    /// Where an offset in the view lies in the file.
    async fn MPI_File_get_byte_offset(mpi: &Mpi, fh: Rc<File>, offset: Offset, disp: Out<Offset>) -> Result {
        disp.set(mpi, Offset(fh.view().offset_of(not_negative(offset.0)?) as i64))
    }

    /// A datatype's extent in the file's representation.
    async fn MPI_File_get_type_extent(mpi: &Mpi, fh: Rc<File>, datatype: Rc<Datatype>, extent: Out<Aint>) -> Result {
        extent.set(mpi, Aint(datatype.extent() / fh.view().shrinkage(mpi, &datatype)? as i64))
    }
);

impl View {
    pub fn of_bytes(mpi: &Process) -> Result<View> {
        View::new(mpi, BYTE.object(mpi, "")?, BYTE.object(mpi, "")?, "native".into())
    }

    fn new(mpi: &Process, etype: Rc<Datatype>, filetype: Rc<Datatype>, representation: String) -> Result<View> {
        if !["native", "internal", "external32"].iter().any(|known| representation.eq_ignore_ascii_case(known)) {
            return Err(Mistake::UnknownRepresentation { name: representation }.into());
        }
        if etype.size == 0 || !filetype.size.is_multiple_of(etype.size) {
            return Err(
                FileProblem::FiletypeOfOtherEtypes { filetype: filetype.name(mpi), etype: etype.name(mpi) }.into()
            );
        }
        let mut view =
            View { displacement: 0, etype, filetype, representation, unit: 0, pieces: Vec::new(), size: 0, extent: 0 };
        view.unit = view.size_in_file(&view.etype);
        view.lay_out(mpi, view.shrinkage(mpi, &view.filetype)?)?;
        Ok(view)
    }

    fn lay_out(&mut self, mpi: &Process, shrinkage: u64) -> Result {
        let View { filetype, pieces, size, .. } = self;
        let walked = filetype.walk(0, 1, &Datatype::is_contiguous, &mut |offset, leaf, count| {
            let Ok(offset) = u64::try_from(offset + leaf.bounds.true_lower) else { return ControlFlow::Break(()) };
            let (offset, length) = (offset / shrinkage, leaf.size * count / shrinkage);
            match pieces.last_mut() {
                Some(last) if offset < last.offset => return ControlFlow::Break(()),
                Some(last) if offset == last.offset + last.length => last.length += length,
                _ => pieces.push(Piece { position: *size, offset, length }),
            }
            *size += length;
            if pieces.len() > MOST_PIECES { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        match (walked, u64::try_from(filetype.extent())) {
            _ if pieces.len() > MOST_PIECES => Err(Mistake::TypeTooLarge.into()),
            (ControlFlow::Continue(()), Ok(extent)) => {
                self.extent = extent / shrinkage;
                Ok(())
            }
            _ => Err(FileProblem::FiletypeGoesBackwards { filetype: filetype.name(mpi) }.into()),
        }
    }

    pub fn is_external(&self) -> bool {
        self.representation.eq_ignore_ascii_case("external32")
    }

    pub fn size_in_file(&self, datatype: &Datatype) -> u64 {
        if self.is_external() { external_size_of(datatype) } else { datatype.size }
    }

    /// How many bytes of a datatype's layout in memory make one in the file: a `long` has 4 bytes in external32.
    fn shrinkage(&self, mpi: &Process, datatype: &Rc<Datatype>) -> Result<u64> {
        match self.size_in_file(datatype) {
            same if same == datatype.size => Ok(1),
            smaller if datatype.element().basic().is_some() && datatype.is_portable() => Ok(datatype.size / smaller),
            _ => Err(FileProblem::ExternalLayout { datatype: datatype.name(mpi) }.into()),
        }
    }

    /// How many etypes `bytes` of the file are.
    pub fn etypes_in(&self, mpi: &Process, bytes: u64) -> Result<u64> {
        match bytes.is_multiple_of(self.unit) {
            true => Ok(bytes / self.unit),
            false => Err(FileProblem::PartialEtype { bytes, etype: self.etype.name(mpi), size: self.unit }.into()),
        }
    }

    /// The offset and length of each run in the file, from an offset in etypes.
    pub fn runs(&self, etypes: u64) -> impl Iterator<Item = (u64, u64)> {
        let mut position = etypes.saturating_mul(self.unit);
        let is_whole = self.pieces.len() == 1 && self.size == self.extent;
        std::iter::from_fn(move || {
            let (tile, inside) = (position.checked_div(self.size)?, position % self.size);
            let piece = self.pieces[..self.pieces.partition_point(|piece| piece.position <= inside)].last()?;
            let skipped = inside - piece.position;
            let offset = tile.saturating_mul(self.extent).saturating_add(self.displacement + piece.offset + skipped);
            let length = if is_whole { u64::MAX } else { piece.length - skipped };
            position = position.saturating_add(length);
            Some((offset, length))
        })
    }

    fn offset_of(&self, etypes: u64) -> u64 {
        self.runs(etypes).next().map_or(self.displacement, |(offset, _)| offset)
    }

    /// The offset of the first etype that starts at or past the end of a file of `size` bytes.
    pub fn end(&self, size: u64) -> u64 {
        let (mut low, mut high) = (0, if self.size == 0 { 0 } else { size });
        while low < high {
            let middle = low.midpoint(high);
            if self.offset_of(middle) < size { low = middle + 1 } else { high = middle }
        }
        low
    }
}

impl Datatype {
    /// Whether all its displacements count in elements, so that they shrink with them (section 2.4).
    fn is_portable(&self) -> bool {
        self.recipe
            .iter()
            .all(|recipe| recipe.addresses.is_empty() && recipe.datatypes.iter().all(|inner| inner.is_portable()))
    }
}
