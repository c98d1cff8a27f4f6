//! How the recorder and the checkers watch a process.

use super::abi::Raw;
use super::messages::Envelope;
use super::remarks::Hole;
use super::{Operation, Process, Rank, Result, Role, Status, Transfer};
use crate::finding::Place;
use std::any::Any;
use std::rc::Rc;

/// [`Process::origin`] tells which call is being made. An `Err` fails that call.
#[allow(unused_variables)]
pub trait Observer {
    fn entered(&self, mpi: &Process) {}

    fn returned(&self, mpi: &Process) {}

    /// MPI is about to read (`Send`) or write (`Recv`) through a pointer argument other than a data buffer.
    fn accessing(&self, mpi: &Process, argument: Raw, address: u64, length: u64, role: Role) -> Result {
        Ok(())
    }

    /// A receive or probe with `MPI_ANY_SOURCE` is about to start. A rank narrows it to that source.
    fn choose_source(&self) -> Option<Rank> {
        None
    }

    /// The arguments are valid, and nothing has been read or sent yet.
    fn starting(&self, mpi: &Process, operation: &Rc<Operation>) -> Result {
        Ok(())
    }

    /// A request for `operation` is about to be stored at `address`.
    fn storing_request(&self, mpi: &Process, operation: &Rc<Operation>, address: u64) {}

    /// The current call made a communicator, a datatype or a window.
    fn created(&self, mpi: &Process, object: &dyn Any) {}

    fn sent(&self, mpi: &Process, operation: &Operation, to: Rank, envelope: &Envelope, payload: &[u8]) {}

    /// A message met its receive or probe, during any call. After a matched probe it meets `MPI_Mrecv` too.
    fn matched(&self, mpi: &Process, operation: &Operation, envelope: &Envelope) {}

    /// How many elements of the target's side of a one-sided access it wants to see.
    fn recorded_elements(&self, operation: &Operation) -> usize {
        0
    }

    /// The target has applied such an access.
    fn reached_window(&self, mpi: &Process, operation: &Operation, remote: &Remote) {}

    /// An accumulation that was called at `caller` met a part of this process's window that nothing has set.
    fn accumulated_onto(&self, mpi: &Process, hole: &Hole, caller: Place) {}

    /// Begins or ends passing the program's loads and stores at these addresses to `Windows::touch`, if it can.
    fn watch_window(&self, runs: &[std::ops::Range<u64>], is_watched: bool) -> bool {
        false
    }

    /// The program learnt that the operation is over. Without a status it failed, or its request was freed.
    fn completed(&self, mpi: &Process, operation: &Rc<Operation>, status: Option<&Status>) {}

    /// `MPI_Request_get_status` told the program that the operation is over; `completed` follows later.
    fn seen_complete(&self, mpi: &Process, operation: &Operation) {}

    /// Whether it is proved that the program does nothing but repeat its last poll until a frame arrives.
    fn repeats_one_poll(&self, mpi: &Process) -> bool {
        false
    }

    /// A Test or Iprobe found nothing; [`Process::awaited`] tells what it looked for.
    fn poll_failed(&self, mpi: &Process) {}
}

/// The target's side of a one-sided access. Its addresses count from the base of the target's window.
pub struct Remote<'a> {
    pub rank: Rank,
    pub name: String,
    pub transfer: Transfer,
    /// The first elements, packed.
    pub before: &'a [u8],
    pub after: &'a [u8],
    /// Of `before`.
    pub holes: &'a [Hole],
}
