//! A send or receive whose arguments are checked, and how it is carried out.

use crate::finding::Problem;
use crate::mpi::abi::{Form, Int, Outcome};
use crate::mpi::constants::{ANY_SOURCE, BSEND_OVERHEAD, ERR_RANK, PROC_NULL, UNDEFINED};
use crate::mpi::datatype::Signature;
use crate::mpi::messages::{Arrival, EAGER_LIMIT, Envelope, Header, Kind, Pattern, Payload, Receive};
use crate::mpi::request::{NewRequest, Request};
use crate::mpi::{
    Action, Communicator, Error, Mistake, Mpi, Operation, Origin, Process, Rank, Region, Result, Role, SendMode,
    Status, Transfer,
};
use std::rc::Rc;

pub struct Plan {
    described_at: Origin,
    communicator: Rc<Communicator>,
    action: Action,
    region: Region,
}

impl Plan {
    pub fn send(
        mpi: &Process,
        region: &Region,
        dest: Int,
        tag: Int,
        comm: &Rc<Communicator>,
        mode: SendMode,
    ) -> Result<Plan> {
        let tag = tag.tag()?;
        let action = match dest.value {
            PROC_NULL => Action::NoPeer(Role::Send),
            ANY_SOURCE => {
                return Err(Mistake::MisplacedWildcard {
                    argument: dest.name,
                    wildcard: "MPI_ANY_SOURCE",
                    class: ERR_RANK,
                }
                .into());
            }
            _ => Action::Send { to: comm.peer(dest)?, tag, mode },
        };
        Ok(Plan { described_at: mpi.call.origin.get(), communicator: comm.clone(), action, region: region.clone() })
    }

    pub fn receive(mpi: &Process, region: &Region, source: Int, tag: Int, comm: &Rc<Communicator>) -> Result<Plan> {
        let action = accepted(source, tag, comm)?
            .map_or(Action::NoPeer(Role::Recv), |(from, tag)| Action::Receive { from, tag });
        Ok(Plan { described_at: mpi.call.origin.get(), communicator: comm.clone(), action, region: region.clone() })
    }

    pub fn start(&self, mpi: &Process) -> Result<Rc<Operation>> {
        let action = match self.action {
            Action::Receive { from, tag } => Action::Receive { from: mpi.narrowed(from), tag },
            _ => self.action.clone(),
        };
        let buffers = match action {
            Action::Send { to, .. } => vec![Transfer::whole(Role::Send, Some(to), &self.region)],
            Action::Receive { from, .. } => vec![Transfer::whole(Role::Recv, from, &self.region)],
            _ => Vec::new(),
        };
        let operation = mpi.begin_described_at(self.described_at, Some(&self.communicator), action, buffers)?;
        match operation.action {
            Action::Send { to, tag, mode } => self.start_send(mpi, &operation, to, tag, mode)?,
            Action::Receive { from, tag } => {
                if mpi.settings.checking {
                    // Only so is a ready send seen that came before this receive.
                    mpi.catch_up();
                }
                let pattern = self.communicator.pattern(from, tag);
                match mpi.take_message(&operation, pattern) {
                    Some(arrival) => mpi.deliver(&operation, &arrival),
                    None => mpi.post_receive(pattern, Receive { operation: operation.clone(), to_task: None }),
                }
            }
            _ => operation.finish(Ok(Status::FROM_NOBODY)),
        }
        Ok(operation)
    }

    fn start_send(&self, mpi: &Process, operation: &Rc<Operation>, to: Rank, tag: i32, mode: SendMode) -> Result {
        let mut data = Payload::from(self.region.read(mpi)?);
        let kind = match mode {
            SendMode::Synchronous => Kind::Synchronous,
            SendMode::Standard if data.len() > EAGER_LIMIT => Kind::Synchronous,
            SendMode::Standard | SendMode::Buffered => Kind::Message,
            SendMode::Ready => Kind::Ready,
        };
        let (needed, (_, attached)) =
            (data.len() as u64 + BSEND_OVERHEAD as u64, mpi.environment.attached_buffer.get().unwrap_or_default());
        if mode == SendMode::Buffered && needed > attached {
            return Err(Mistake::NoAttachedRoom { needed, attached }.into());
        }
        if mpi.settings.checking {
            data.annex = postcard::to_stdvec(&self.region.datatype.signature).unwrap_or_default();
        }
        let header = Header { context: self.communicator.context, tag: tag.into(), ..Header::bare(kind, 0) };
        mpi.send_message(operation, to, header, data);
        if mode == SendMode::Buffered {
            operation.sent_to.take();
            operation.departure.take();
        }
        operation.finish(Ok(Status::EMPTY));
        Ok(())
    }
}

/// The source and tag that a receive or probe accepts; `None` for `MPI_PROC_NULL`.
pub fn accepted(source: Int, tag: Int, comm: &Communicator) -> Result<Option<(Option<Rank>, Option<i32>)>> {
    let tag = tag.tag_or_any()?;
    Ok(match source.value {
        PROC_NULL => None,
        ANY_SOURCE => Some((None, tag)),
        _ => Some((Some(comm.peer(source)?), tag)),
    })
}

impl Outcome for Result<Plan> {
    async fn into_word(self, mpi: &Mpi) -> Result<i64> {
        match mpi.call.origin.get().function.form {
            Form::Persistent => NewRequest::added(mpi).create(mpi, Request::persistent(self?)).map(|()| 0),
            _ => self?.start(mpi).into_word(mpi).await,
        }
    }
}

impl Communicator {
    pub fn pattern(&self, from: Option<Rank>, tag: Option<i32>) -> Pattern {
        Pattern { context: self.context, from, tag: tag.map(i64::from) }
    }

    pub(super) fn status_of(&self, envelope: &Envelope) -> Status {
        let source = self.peers().position(envelope.from).map_or(UNDEFINED, |rank| rank as i32);
        Status { source, tag: envelope.header.tag as i32, bytes: envelope.bytes, cancelled: false }
    }
}

impl Process {
    /// The source that a receive or probe really accepts, under the run's schedule.
    pub(super) fn narrowed(&self, from: Option<Rank>) -> Option<Rank> {
        from.or_else(|| self.observers().find_map(|observer| observer.choose_source()))
    }

    /// Writes a matched message to the buffer of its receive.
    pub(in crate::mpi) fn deliver(&self, receive: &Operation, arrival @ Arrival { envelope, payload, .. }: &Arrival) {
        arrival.tell(receive);
        let (Some(communicator), [Transfer { shares, .. }]) = (&receive.communicator, &receive.buffers[..]) else {
            return;
        };
        let (region, sender) = (&shares[0].region, envelope.from.0);
        let both_sides =
            || vec![self.place_of(receive.described_at), self.surroundings.place(envelope.from, envelope.header.site)];

        let signature = postcard::from_bytes::<Signature>(&payload.annex).unwrap_or_default();
        if let Some(difference) = signature.difference(&region.datatype.signature, envelope.bytes) {
            let (sent, expected) = (difference.sent.name, difference.expected.name);
            let mistake = match difference.is_only_in_name() {
                true => Mistake::TypeNamesDiffer { sender, sent, expected },
                false => Mistake::TypesDiffer { sender, sent, expected },
            };
            self.report(mistake.at(both_sides()), receive.described_at);
        }
        let written = region.write(self, payload).map_err(|error| error.at(both_sides()));
        let fits = match envelope.bytes <= region.size() {
            true => Ok(communicator.status_of(envelope)),
            false => Err(Error::from(Mistake::Truncated {
                sender,
                sent: envelope.bytes,
                room: region.size(),
                datatype: region.datatype.name(self),
                elements: envelope.bytes.div_ceil(region.datatype.size.max(1)),
                count: region.count,
            })
            .at(both_sides())),
        };
        receive.finish(written.and(fits));
    }
}
