//! The calls that read and write a target's window (section 11.3).

use super::Window;
use super::lane::Asked;
use super::problem::WindowProblem;
use super::wire::{self, Access, Caller, Effect, Epoch, Message, Runs, Wanted};
use crate::mpi::abi::{Aint, Form, Given, Int, Source, Target};
use crate::mpi::constants::{PROC_NULL, WIN_FLAVOR_DYNAMIC};
use crate::mpi::datatype::Class;
use crate::mpi::messages::Stream;
use crate::mpi::op::{Op, Predefined};
use crate::mpi::request::NewRequest;
use crate::mpi::{Action, Datatype, Mpi, Operation, Process, Region, Result, Role, Share, Status, Transfer, functions};
use std::rc::Rc;

const ONE: Int = Int { value: 1, name: "count" };

functions!(
    /// Writes a buffer to a target's window.
    #[also(MPI_Rput = Nonblocking)]
    async fn MPI_Put(
        mpi: &Mpi,
        origin_addr: Source,
        origin_count: Int,
        origin_datatype: Given<Datatype>,
        target_rank: Int,
        target_disp: Aint,
        target_count: Int,
        target_datatype: Given<Datatype>,
        win: Rc<Window>,
    ) -> Result {
        let origin = Some(mpi.region(origin_addr, origin_count, origin_datatype)?);
        let plan = Plan::new(mpi, Effect::Put, target_count, target_datatype)?;
        Plan { origin, ..plan }.start(mpi, &win, target_rank, target_disp).await
    }

    /// Reads from a target's window.
    #[also(MPI_Rget = Nonblocking)]
    async fn MPI_Get(
        mpi: &Mpi,
        origin_addr: Target,
        origin_count: Int,
        origin_datatype: Given<Datatype>,
        target_rank: Int,
        target_disp: Aint,
        target_count: Int,
        target_datatype: Given<Datatype>,
        win: Rc<Window>,
    ) -> Result {
        let result = Some(mpi.region(origin_addr, origin_count, origin_datatype)?);
        let plan = Plan::new(mpi, Effect::Get, target_count, target_datatype)?;
        Plan { result, ..plan }.start(mpi, &win, target_rank, target_disp).await
    }

    /// Combines a buffer with a target's window, atomically for each element.
    #[also(MPI_Raccumulate = Nonblocking)]
    async fn MPI_Accumulate(
        mpi: &Mpi,
        origin_addr: Source,
        origin_count: Int,
        origin_datatype: Given<Datatype>,
        target_rank: Int,
        target_disp: Aint,
        target_count: Int,
        target_datatype: Given<Datatype>,
        op: Rc<Op>,
        win: Rc<Window>,
    ) -> Result {
        let origin = Some(mpi.region(origin_addr, origin_count, origin_datatype)?);
        let plan = Plan::accumulating(mpi, op, target_count, target_datatype)?;
        if plan.effect == Effect::AtomicGet {
            return Err(WindowProblem::AccumulatesNothing.into());
        }
        Plan { origin, ..plan }.start(mpi, &win, target_rank, target_disp).await
    }

    /// `MPI_Accumulate` that also fetches the old values.
    #[also(MPI_Rget_accumulate = Nonblocking)]
    async fn MPI_Get_accumulate(
        mpi: &Mpi,
        origin_addr: Source,
        origin_count: Int,
        origin_datatype: Given<Datatype>,
        result_addr: Target,
        result_count: Int,
        result_datatype: Given<Datatype>,
        target_rank: Int,
        target_disp: Aint,
        target_count: Int,
        target_datatype: Given<Datatype>,
        op: Rc<Op>,
        win: Rc<Window>,
    ) -> Result {
        let plan = Plan::accumulating(mpi, op, target_count, target_datatype)?;
        let origin = (plan.effect != Effect::AtomicGet).then(|| mpi.region(origin_addr, origin_count, origin_datatype));
        let result = Some(mpi.region(result_addr, result_count, result_datatype)?);
        Plan { origin: origin.transpose()?, result, ..plan }.start(mpi, &win, target_rank, target_disp).await
    }

    /// `MPI_Get_accumulate` for one element.
    async fn MPI_Fetch_and_op(
        mpi: &Mpi,
        origin_addr: Source,
        result_addr: Target,
        datatype: Given<Datatype>,
        target_rank: Int,
        target_disp: Aint,
        op: Rc<Op>,
        win: Rc<Window>,
    ) -> Result {
        let (element, same) = (datatype.get(mpi)?, datatype);
        element.predefined.ok_or_else(|| WindowProblem::AtomicNeedsPredefined { datatype: element.name(mpi) })?;
        MPI_Get_accumulate(
            mpi,
            origin_addr,
            ONE,
            same,
            result_addr,
            ONE,
            same,
            target_rank,
            target_disp,
            ONE,
            same,
            op,
            win,
        )
        .await
    }

    /// Fetches one element, and replaces it if it equals `compare_addr`, atomically.
    async fn MPI_Compare_and_swap(
        mpi: &Mpi,
        origin_addr: Source,
        compare_addr: Source,
        result_addr: Target,
        datatype: Given<Datatype>,
        target_rank: Int,
        target_disp: Aint,
        win: Rc<Window>,
    ) -> Result {
        let plan = Plan::new(mpi, Effect::CompareAndSwap, ONE, datatype)?;
        let element = &plan.target.datatype;
        if element.basic().is_none_or(|basic| matches!(basic.class, Class::Number | Class::Marker)) {
            return Err(WindowProblem::ComparesNoInteger { datatype: element.name(mpi) }.into());
        }
        let (origin, compare) = (mpi.region(origin_addr, ONE, datatype)?, mpi.region(compare_addr, ONE, datatype)?);
        let result = Some(mpi.region(result_addr, ONE, datatype)?);
        Plan { origin: Some(origin), compare: Some(compare), result, ..plan }
            .start(mpi, &win, target_rank, target_disp)
            .await
    }
);

/// An access whose datatypes and buffers are valid.
struct Plan {
    effect: Effect,
    op: Option<Rc<Op>>,
    origin: Option<Region>,
    compare: Option<Region>,
    result: Option<Region>,
    /// Its addresses count from the base of the target's part.
    target: Region,
}

impl Plan {
    fn new(mpi: &Process, effect: Effect, count: Int, datatype: Given<Datatype>) -> Result<Plan> {
        let target = Region::unnamed(0, count.count()?, mpi.committed(datatype)?);
        Ok(Plan { effect, op: None, origin: None, compare: None, result: None, target })
    }

    fn accumulating(mpi: &Process, op: Rc<Op>, count: Int, datatype: Given<Datatype>) -> Result<Plan> {
        let Op::Predefined(predefined) = *op else {
            return Err(WindowProblem::AccumulatesOwnOp { op: op.name(mpi) }.into());
        };
        let mut plan = Plan { op: Some(op), ..Plan::new(mpi, Effect::AtomicGet, count, datatype)? };
        let datatype = &plan.target.datatype;
        if predefined != Predefined::NoOp {
            let mixed = || WindowProblem::AccumulatesMixedType { datatype: datatype.name(mpi) };
            let element = if datatype.size == 0 { datatype } else { sole_element(datatype).ok_or_else(mixed)? };
            if datatype.size > 0 {
                predefined.kernel(mpi, element)?;
            }
            plan.effect = Effect::Accumulate { op: predefined as usize, element: element.properties.handle.get() };
        }
        Ok(plan)
    }

    async fn start(mut self, mpi: &Process, win: &Window, rank: Int, displacement: Aint) -> Result {
        let has_request = mpi.call.origin.get().function.form == Form::Nonblocking;
        let operation = if rank.value == PROC_NULL {
            let role = if self.result.is_some() { Role::Recv } else { Role::Send };
            mpi.begin(None, Action::NoPeer(role), Vec::new()).inspect(|nothing| nothing.finish(Ok(Status::EMPTY)))?
        } else {
            let target = rank.rank_in(win.parts.len())?;
            win.make_room(mpi, target).await?;
            let epoch = win.epoch_for(mpi, target)?;
            if has_request && epoch != Epoch::Lock {
                mpi.note(&WindowProblem::RequestOutsideLock);
            }
            self.origin.iter().try_for_each(|origin| self.check_match(mpi, origin, Role::Send))?;
            self.result.iter().try_for_each(|result| self.check_match(mpi, result, Role::Recv))?;
            self.aim(mpi, win, target, displacement.0)?;
            win.await_post(mpi, target).await;
            self.send(mpi, win, target, epoch, has_request)?
        };
        match has_request {
            true => NewRequest::added(mpi).track(mpi, operation),
            false if rank.value == PROC_NULL => mpi.conclude(&operation).map(drop),
            false => Ok(()),
        }
    }

    /// The two sides must agree as a send and its receive do.
    fn check_match(&self, mpi: &Process, own: &Region, role: Role) -> Result {
        let (from, to) = if role == Role::Send { (own, &self.target) } else { (&self.target, own) };
        let (signature, bytes) = (&own.datatype.signature, from.size().min(to.size()));
        if let Some(difference) = signature.difference(&self.target.datatype.signature, bytes) {
            let (origin, target) = (difference.sent.name, difference.expected.name);
            mpi.note(&match difference.is_only_in_name() {
                true => WindowProblem::AccessTypeNamesDiffer { origin, target },
                false => WindowProblem::AccessTypesDiffer { origin, target },
            });
        }
        if from.size() > to.size() {
            let (sent_type, room_type) = (from.datatype.name(mpi), to.datatype.name(mpi));
            return Err(
                WindowProblem::AccessTruncated { sent: from.count, sent_type, room: to.count, room_type }.into()
            );
        }
        Ok(())
    }

    /// Only the target knows the bounds of a dynamic window.
    fn aim(&mut self, mpi: &Process, win: &Window, target: usize, displacement: i64) -> Result {
        let (size, unit) = (win.parts[target].size, win.parts[target].unit);
        self.target.displacement = displacement.saturating_mul(unit as i64);
        let std::ops::Range { start, end } = self.target.span();
        let last = if win.flavor == WIN_FLAVOR_DYNAMIC { u32::MAX.into() } else { size as i64 };
        if self.target.size() > 0 && (start < 0 || end > last || self.target.size() > crate::limits::MEMORY_PER_RANK) {
            let window = win.name(mpi);
            return Err(match win.flavor {
                WIN_FLAVOR_DYNAMIC => {
                    WindowProblem::NotAttached { access: mpi.call.origin.get().function.name, window, target }
                }
                _ => WindowProblem::OutsideWindow { window, target, start, end: end - 1, size, displacement, unit },
            }
            .into());
        }
        Ok(())
    }

    fn send(
        &self,
        mpi: &Process,
        win: &Window,
        target: usize,
        epoch: Epoch,
        has_request: bool,
    ) -> Result<Rc<Operation>> {
        let action = Action::OneSided { op: self.op.clone() };
        let operation = mpi.begin(Some(&win.communicator), action, self.own_buffers(win, target))?;
        let mut data = self.origin.as_ref().map_or(Ok(Vec::new()), |origin| origin.read(mpi))?;
        let bytes = if self.result.is_some() { self.target.size() } else { data.len() as u64 };
        if let Some(compare) = &self.compare {
            data.extend(compare.read(mpi)?);
        }

        let elements = mpi.observers().map(|observer| observer.recorded_elements(&operation)).max().unwrap_or(0);
        let after = bytes.min((elements as u64).saturating_mul(self.target.datatype.element().size));
        let is_answered = self.result.is_some() || after > 0 || win.flavor == WIN_FLAVOR_DYNAMIC;
        let before = if self.result.is_some() { bytes } else { after };
        if is_answered {
            let shown = (after > 0).then(|| self.target_buffer(mpi, win, target, bytes));
            let asked = Asked { operation: operation.clone(), result: self.result.clone(), shown };
            win.asked.borrow_mut().insert(operation.id, asked);
        } else {
            operation.finish(Ok(Status::EMPTY));
        }
        let (origin, fetches) = (mpi.call.origin.get(), self.result.is_some());
        // A Wait can complete a fetch alone, so that counts as complete from its start.
        let stream = Stream { window: win.communicator.context, target: win.member(target), fetches };
        let stamp = mpi.messages.order.borrow().next(Some(stream).filter(|_| !(fetches && has_request)));
        let caller = Caller { function: origin.function.name, site: origin.site, call: origin.index, stamp, fetches };
        let access = Access {
            effect: self.effect,
            epoch,
            runs: self.runs(bytes),
            data: &data,
            holes: self.origin.as_ref().map(|origin| origin.holes(mpi, bytes)).unwrap_or_default(),
            wanted: is_answered.then_some(Wanted { ticket: operation.id, before, after, fetches }),
            caller: mpi.settings.checking.then_some(caller),
        };
        win.send(mpi, target, &Message::Access(access));
        if mpi.settings.checking {
            mpi.messages.order.borrow_mut().tick(stamp.stream);
        }
        // On the simulated cluster an answer that takes no time must not spare the flush that does.
        win.add_pending(target, &operation, bytes, is_answered && (fetches || mpi.settings.nodes.is_none()));
        Ok(operation)
    }

    fn runs(&self, bytes: u64) -> Runs {
        let (mut runs, Region { displacement, count, datatype, .. }) = (Runs::new(), &self.target);
        datatype.for_each_run(*count, bytes, |offset, length| {
            wire::extend(&mut runs, displacement.wrapping_add(offset) as u64, length)
        });
        runs
    }

    fn own_buffers(&self, win: &Window, target: usize) -> Vec<Transfer> {
        // The standard lets the result replace the value to compare with.
        let is_apart = |compare: &&Region| self.result.iter().all(|result| result.address() != compare.address());
        let sent = self.origin.iter().chain(self.compare.iter().filter(is_apart)).map(|region| (Role::Send, region));
        let all = sent.chain(self.result.iter().map(|region| (Role::Recv, region)));
        all.map(|(role, region)| Transfer::whole(role, Some(win.member(target)), region)).collect()
    }

    /// What the access does to the first `bytes` of the target's side.
    fn target_buffer(&self, mpi: &Process, win: &Window, target: usize, bytes: u64) -> Transfer {
        let (me, mut region) = (mpi.settings.rank, self.target.part(0, bytes.div_ceil(self.target.datatype.size)));
        if win.flavor == WIN_FLAVOR_DYNAMIC {
            region.displacement = 0;
        }
        let role = if self.origin.is_some() { Role::Recv } else { Role::Send };
        let mut transfer = Transfer::whole(role, Some(me), &region);
        let combines = matches!(self.effect, Effect::Accumulate { op, .. } if op != Predefined::Replace as usize);
        if combines {
            let written = &mut transfer.shares[0];
            (written.peer, written.senders) = (None, [me, win.member(target)].into_iter().collect());
        }
        if role == Role::Recv && (combines || self.result.is_some()) {
            transfer.shares.push(Share::new(Role::Send, Some(me), region));
        }
        transfer
    }
}

/// The one predefined datatype that all its data has.
fn sole_element(datatype: &Rc<Datatype>) -> Option<&Rc<Datatype>> {
    let element = datatype.element();
    if element.predefined.is_some() {
        return Some(element);
    }
    let mut inner =
        element.shape.pieces().iter().filter(|piece| piece.size() > 0).map(|piece| sole_element(&piece.inner));
    inner.next()?.filter(|first| inner.all(|other| other.is_some_and(|other| Rc::ptr_eq(first, other))))
}
