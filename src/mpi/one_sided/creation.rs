//! Makes and frees windows (section 11.2).

use super::problem::WindowProblem;
use super::properties::default_hints;
use super::shared::{BLOCK, Mirror};
use super::{Part, Window};
use crate::mpi::abi::{Address, Aint, Given, Handle, In, Int, Opaque, Out, Raw};
use crate::mpi::collective::Collective;
use crate::mpi::constants::*;
use crate::mpi::info::Info;
use crate::mpi::{Communicator, Mpi, Process, Result, Role, attribute, functions};
use std::cell::RefCell;
use std::rc::Rc;

type NewWindow = Out<Handle<Window>>;

functions!(
    /// Opens memory of the program to the other ranks.
    async fn MPI_Win_create(
        mpi: &Mpi,
        base: Out<Opaque>,
        size: Aint,
        disp_unit: i32,
        info: Given<Info>,
        comm: Rc<Communicator>,
        win: NewWindow,
    ) -> Result {
        let part = Part::new(mpi, size, disp_unit, Some(base.argument))?;
        check_memory(mpi, base.argument, part.size)?;
        create(mpi, WIN_FLAVOR_CREATE, Some(base.argument), part, info, &comm, win).await.map(drop)
    }

    /// Allocates memory, and opens it to the other ranks.
    async fn MPI_Win_allocate(
        mpi: &Mpi,
        size: Aint,
        disp_unit: i32,
        info: Given<Info>,
        comm: Rc<Communicator>,
        baseptr: Out<Address>,
        win: NewWindow,
    ) -> Result {
        let part = Part::new(mpi, size, disp_unit, Some(baseptr.argument))?;
        baseptr.set(mpi, Address(create(mpi, WIN_FLAVOR_ALLOCATE, None, part, info, &comm, win).await?))
    }

    /// Allocates memory that all ranks can load from and store to, with each rank's part after the last one's.
    async fn MPI_Win_allocate_shared(
        mpi: &Mpi,
        size: Aint,
        disp_unit: i32,
        info: Given<Info>,
        comm: Rc<Communicator>,
        baseptr: Out<Address>,
        win: NewWindow,
    ) -> Result {
        let part = Part::new(mpi, size, disp_unit, Some(baseptr.argument))?;
        let (first, node_of) = (comm.group[0], |rank| mpi.settings.node_of(rank));
        if let Some(&other) = comm.group.iter().find(|&&member| node_of(member) != node_of(first)) {
            let (node, other_node) = (node_of(first), node_of(other));
            return Err(WindowProblem::SharedAcrossNodes { rank: first.0, node, other: other.0, other_node }.into());
        }
        baseptr.set(mpi, Address(create(mpi, WIN_FLAVOR_SHARED, None, part, info, &comm, win).await?))
    }

    /// Where a rank's part of a shared window lies; for `MPI_PROC_NULL`, the first part that is not empty.
    #[is(Local, SharesMemory)]
    async fn MPI_Win_shared_query(
        mpi: &Mpi,
        win: Rc<Window>,
        rank: Int,
        size: Out<Aint>,
        disp_unit: Out<i32>,
        baseptr: Out<Address>,
    ) -> Result {
        let mirror = win.mirror.as_ref().ok_or(WindowProblem::WrongFlavor { needs: "MPI_Win_allocate_shared" })?;
        let rank = match rank.value {
            PROC_NULL => win.parts.iter().position(|part| part.size > 0).unwrap_or(0),
            _ => rank.rank_in(win.parts.len())?,
        };
        size.set(mpi, Aint(win.parts[rank].size as i64))?;
        disp_unit.set(mpi, win.parts[rank].unit as i32)?;
        baseptr.set(mpi, Address(mirror.start + total_size(&win.parts[..rank])))
    }

    /// A window without memory, to which `MPI_Win_attach` adds some. Its displacements are addresses.
    async fn MPI_Win_create_dynamic(mpi: &Mpi, info: Given<Info>, comm: Rc<Communicator>, win: NewWindow) -> Result {
        create(mpi, WIN_FLAVOR_DYNAMIC, None, Part::new(mpi, Aint(0), 1, None)?, info, &comm, win).await.map(drop)
    }

    /// Adds memory to a dynamic window.
    async fn MPI_Win_attach(mpi: &Mpi, win: Rc<Window>, base: Out<Opaque>, size: Aint) -> Result {
        let (start, size) = (base.address, Part::new(mpi, size, 1, None)?.size);
        win.check_dynamic()?;
        check_memory(mpi, base.argument, size)?;
        let mut attached = win.attached.borrow_mut();
        if size > 0 && attached.range(..start + size).next_back().is_some_and(|(_, &end)| end > start) {
            return Err(WindowProblem::AttachedTwice.into());
        }
        attached.entry(start).and_modify(|end| *end = (start + size).max(*end)).or_insert(start + size);
        Ok(())
    }

    /// Takes attached memory out of a dynamic window.
    async fn MPI_Win_detach(_mpi: &Mpi, win: Rc<Window>, base: In<Opaque>) -> Result {
        win.check_dynamic()?;
        win.attached.borrow_mut().remove(&base.address).map(drop).ok_or(WindowProblem::DetachesUnknown.into())
    }

    /// Frees a window, once all ranks have ended their accesses.
    async fn MPI_Win_free(mpi: &Mpi, win: NewWindow) -> Result {
        let window = win.object(mpi)?;
        window.close(mpi).await.inspect_err(|_| drop(mpi.call.blamed.replace(Some(window.communicator.clone()))))?;
        win.release(mpi)
    }
);

/// Gives the base of this process's part. Without `given` memory it allocates what the flavor needs.
async fn create(
    mpi: &Mpi,
    flavor: i32,
    given: Option<Raw>,
    own: Part,
    info: Given<Info>,
    comm: &Rc<Communicator>,
    handle: NewWindow,
) -> Result<u64> {
    let hints = default_hints();
    hints.update_from(info.unless_null(mpi)?.as_deref());
    let parts = Collective::internal(mpi, comm.intra()?).share(own.clone()).await?;
    let communicator = comm.child(mpi, comm.group.clone(), None).unwrap_or_else(|| unreachable!("it is a member"));
    communicator.properties.error_handler.take();

    let mut allocations = Vec::new();
    let mut allocate = async |bytes| mpi.allocate(bytes).await.inspect(|&address| allocations.push(address));
    let (base, mirror) = match flavor {
        WIN_FLAVOR_ALLOCATE => (allocate(own.size).await?, None),
        WIN_FLAVOR_SHARED => {
            let start = allocate(total_size(&parts).saturating_add(BLOCK as u64)).await?;
            (start + total_size(&parts[..comm.rank]), Some(Mirror::new(mpi, start, total_size(&parts))))
        }
        _ => (given.map_or(0, Raw::address), None),
    };
    // All predefined attributes but the base are pointers to their values.
    let values = [own.size, own.unit, flavor as u64, WIN_UNIFIED as u64];
    let at = allocate(size_of_val(&values) as u64).await?;
    mpi.memory.write(at, bytemuck::bytes_of(&values));
    attribute::predefine(mpi, &communicator.properties, [base, at, at + 8, at + 16, at + 24])?;

    let window = Rc::new(Window {
        communicator: Rc::new(communicator),
        flavor,
        base,
        holder: given.filter(|_| own.size > 0).and_then(|_| mpi.surroundings.object_at(base)),
        holder_seen: None.into(),
        lanes: RefCell::new(parts.iter().map(|_| Default::default()).collect()),
        parts,
        allocations,
        hints,
        epochs: RefCell::default(),
        asked: RefCell::default(),
        attached: RefCell::default(),
        locks: RefCell::default(),
        conflicts: RefCell::default(),
        mirror,
    });
    handle.create(mpi, window.clone())?;
    mpi.windows.0.borrow_mut().insert(window.communicator.context, window.clone());
    window.follow_owner(mpi);
    // No rank may reach for a window that its owner does not know yet.
    mpi.wait(&Collective::internal(mpi, &window.communicator).barrier()?).await?;
    window.look_for_stores(mpi, true);
    Ok(base)
}

impl Window {
    async fn close(&self, mpi: &Mpi) -> Result {
        self.check_all_closed(mpi)?;
        if self.has_lost_memory(mpi) {
            let (window, memory) = (self.name(mpi), self.memory_name(mpi, self.communicator.rank));
            mpi.note(&WindowProblem::WindowMemoryGone { window, memory });
        }
        attribute::delete_all(mpi, &self.communicator.properties).await?;
        mpi.wait(&Collective::internal(mpi, &self.communicator).barrier()?).await?;
        self.report_suspects(mpi);
        self.leave_owner(mpi);
        mpi.windows.0.borrow_mut().remove(&self.communicator.context);
        for &address in &self.allocations {
            mpi.free(address).await;
        }
        Ok(())
    }

    /// Whether the variable or allocation that the window was made from has ended. Only between calls can that change.
    pub(super) fn has_lost_memory(&self, mpi: &Process) -> bool {
        let call = Some(mpi.call.origin.get().index);
        self.holder.is_some()
            && self.holder_seen.replace(call) != call
            && self.holder != mpi.surroundings.object_at(self.base)
    }

    fn check_dynamic(&self) -> Result {
        match self.flavor {
            WIN_FLAVOR_DYNAMIC => Ok(()),
            _ => Err(WindowProblem::WrongFlavor { needs: "MPI_Win_create_dynamic" }.into()),
        }
    }
}

impl Part {
    fn new(mpi: &Process, Aint(size): Aint, unit: i32, named_by: Option<Raw>) -> Result<Part> {
        Ok(Part {
            size: size.try_into().map_err(|_| WindowProblem::BadWindowSize { value: size })?,
            unit: unit
                .try_into()
                .ok()
                .filter(|&unit| unit > 0)
                .ok_or(WindowProblem::BadDisplacementUnit { value: unit })?,
            name: named_by.and_then(|argument| mpi.name_of(mpi.call.origin.get(), argument)),
        })
    }
}

fn check_memory(mpi: &Process, base: Raw, size: u64) -> Result {
    if size == 0 {
        return Ok(());
    }
    mpi.announce(base, base.address(), size, Role::Send)?;
    mpi.check_pointer(base.name, base.address(), size)
}

fn total_size(parts: &[Part]) -> u64 {
    parts.iter().fold(0, |total, part| total.saturating_add(part.size))
}
