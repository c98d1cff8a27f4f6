//! What a heap block is known to hold.
//!
//! A block has no type but what the program takes it for, and may be carved into parts of several types: row pointers
//! and then the rows, or a header and then its payload. So a pointer's type speaks for less than a declaration does.

use super::MemoryChecker;
use super::contents::{Misfit, Row, misfit};
use crate::check::memory::Object;
use crate::mpi::{Process, Region};
use crate::program::{Form, ScalarKind, TypeId};

impl MemoryChecker {
    /// `pointee` is what the call's argument points to. If either it or the pointer that got the block agrees with
    /// the datatype, nothing is wrong.
    pub(super) fn heap_misfit(
        &self,
        mpi: &Process,
        region: &Region,
        block: &Object,
        pointee: Option<TypeId>,
    ) -> Option<(Row, Misfit<'_>)> {
        let (program, start) = (&self.objects.program, region.argument.address());
        let is_typed = |id: &TypeId| program.element_type(*id).is_some_and(|it| it.size > 0);
        let pointed = pointee.filter(is_typed).map(|c_type| Row { bytes: start..block.bytes.end, c_type });
        let own = block.c_type.filter(is_typed).map(|c_type| Row { bytes: block.bytes.clone(), c_type });
        let is_pointed = pointed.is_some();
        let misfits = pointed.into_iter().chain(own).map(|row| misfit(program, region, &row).map(|it| (row, it)));
        let (row, misfit) = misfits.collect::<Option<Vec<_>>>()?.into_iter().next()?;

        let element = program.element_type(row.c_type)?;
        let is_record = region.datatype.predefined.is_none() && region.datatype.element().basic().is_none();
        let is_at_start = start == block.bytes.start;
        // The argument may point at a payload if it takes all the rest, or follows one struct.
        let may_be_payload = !is_at_start
            && (region.span().end as u64 == block.bytes.end
                || matches!(element.form, Form::Struct(_)) && start == block.bytes.start + element.size);
        let is_proved = match element.form {
            // A pointer to the first field of a record says nothing about the others.
            Form::Scalar(_) if is_record => false,
            Form::Scalar(ScalarKind::Pointer) => is_at_start || self.holds_pointer(mpi, misfit.address),
            _ if may_be_payload || !(is_at_start || is_pointed) => false,
            // Only a count of whole records says that more of them follow the first.
            Form::Struct(_) => {
                misfit.address < start + element.size || region.count > 1 && region.datatype.basic().is_none()
            }
            _ => true,
        };
        is_proved.then_some((row, misfit))
    }

    fn holds_pointer(&self, mpi: &Process, address: u64) -> bool {
        let bytes = mpi.read_bytes("buf", address, 8).ok().and_then(|bytes| bytes.try_into().ok());
        bytes.is_some_and(|bytes| self.objects.containing(u64::from_le_bytes(bytes)).is_some())
    }
}
