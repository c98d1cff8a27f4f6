//! Starting and ending, and questions about the library (chapter 8 and section 12.4).

use super::abi::{Address, Aint, Chars, Given, Int, KINDS, Out, Trait};
use super::collective::Collective;
use super::communicator::SELF;
use super::constants::*;
use super::error_handler::ErrorCodes;
use super::info::Info;
use super::request::Request;
use super::thread_level::ThreadLevel;
use super::{Communicator, Mistake, Mpi, Process, Result, attribute, functions, one_sided};
use crate::finding::Problem;
use std::cell::{Cell, RefCell};

/// What the program has set up for MPI as a whole.
#[derive(Default)]
pub struct Environment {
    pub phase: Cell<Phase>,
    pub threads: ThreadLevel,
    pub(super) attached_buffer: Cell<Option<(u64, u64)>>,
    pub(super) error_codes: RefCell<ErrorCodes>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Phase {
    #[default]
    BeforeInit,
    Running,
    Finalized,
}

functions!(
    /// Starts MPI. It comes before almost every other call.
    #[is(Initialises, AnyTime)]
    async fn MPI_Init(mpi: &Mpi, _argc: Out<i32>, _argv: Out<Vec<Chars>>) -> Result {
        match mpi.environment.phase.get() {
            Phase::BeforeInit => mpi.environment.phase.set(Phase::Running),
            _ => return Err(Mistake::InitTwice.into()),
        }
        mpi.environment.threads.start.set(mpi.call.origin.get());
        Ok(())
    }

    /// Starts MPI for a program with threads. Every level is provided as asked, and enforced.
    #[is(Initialises, AnyTime)]
    async fn MPI_Init_thread(
        mpi: &Mpi,
        argc: Out<i32>,
        argv: Out<Vec<Chars>>,
        required: Int,
        provided: Out<i32>,
    ) -> Result {
        MPI_Init(mpi, argc, argv).await?;
        mpi.environment.threads.level.set(required.within(THREAD_SINGLE.into()..=THREAD_MULTIPLE.into())? as i32);
        // MPICH accepts null here, and programs that ignore the answer pass it.
        if provided.address == 0 { Ok(()) } else { provided.set(mpi, mpi.environment.threads.level.get()) }
    }

    /// Ends MPI. Every rank calls it, after all its communication is complete.
    #[is(Waits)]
    async fn MPI_Finalize(mpi: &Mpi) -> Result {
        mpi.check_finalizing_thread()?;
        attribute::delete_all(mpi, &SELF.object(mpi, "")?.properties).await?;
        attribute::delete_all(mpi, &mpi.world().properties).await?;
        one_sided::report_open_epochs(mpi);
        report_live_objects(mpi);
        mpi.messages.is_finalizing.set(true);
        receive_all_messages(mpi).await?;
        report_unreceived_messages(mpi);
        mpi.environment.phase.set(Phase::Finalized);
        Ok(())
    }

    /// Whether `MPI_Init` has been called.
    #[is(AnyTime)]
    async fn MPI_Initialized(mpi: &Mpi, flag: Out<bool>) -> Result {
        flag.set(mpi, mpi.environment.phase.get() != Phase::BeforeInit)
    }

    /// Whether `MPI_Finalize` has been called.
    #[is(AnyTime)]
    async fn MPI_Finalized(mpi: &Mpi, flag: Out<bool>) -> Result {
        flag.set(mpi, mpi.environment.phase.get() == Phase::Finalized)
    }

    /// Ends all ranks at once.
    #[is(Local, AnyTime)]
    async fn MPI_Abort(_mpi: &Mpi, _comm: Given<Communicator>, errorcode: i32) -> Result {
        Err(Mistake::Aborted { code: errorcode }.into())
    }

    /// The level of thread support in force.
    #[is(Local, AnyThread)]
    async fn MPI_Query_thread(mpi: &Mpi, provided: Out<i32>) -> Result {
        provided.set(mpi, mpi.environment.threads.level.get())
    }

    /// Whether this is the thread that started MPI.
    #[is(Local, AnyThread)]
    async fn MPI_Is_thread_main(mpi: &Mpi, flag: Out<bool>) -> Result {
        flag.set(mpi, mpi.environment.threads.is_main(mpi.call.origin.get()))
    }

    /// The version of the standard: 3.1.
    #[is(AnyTime)]
    async fn MPI_Get_version(mpi: &Mpi, version: Out<i32>, subversion: Out<i32>) -> Result {
        version.set(mpi, VERSION).and_then(|()| subversion.set(mpi, SUBVERSION))
    }

    /// The name and version of this library.
    #[is(AnyTime)]
    async fn MPI_Get_library_version(mpi: &Mpi, version: Out<Chars>, resultlen: Out<i32>) -> Result {
        resultlen.set(
            mpi,
            version.set_text(mpi, concat!("MPI Lab ", env!("CARGO_PKG_VERSION")), MAX_LIBRARY_VERSION_STRING)?,
        )
    }

    /// The name of the machine that this rank runs on.
    #[is(Asks)]
    async fn MPI_Get_processor_name(mpi: &Mpi, name: Out<Chars>, resultlen: Out<i32>) -> Result {
        resultlen.set(mpi, name.set_text(mpi, &mpi.settings.host_name(), MAX_PROCESSOR_NAME)?)
    }

    /// Allocates memory.
    async fn MPI_Alloc_mem(mpi: &Mpi, size: Aint, info: Given<Info>, baseptr: Out<Address>) -> Result {
        info.unless_null(mpi)?;
        let bytes = u64::try_from(size.0).map_err(|_| Mistake::NegativeCount { argument: "size", value: size.0 })?;
        baseptr.set(mpi, Address(mpi.allocate(bytes).await?))
    }

    /// Frees memory from `MPI_Alloc_mem`.
    async fn MPI_Free_mem(mpi: &Mpi, base: Address) -> Result {
        mpi.free(base.0).await;
        Ok(())
    }
);

impl Process {
    /// Fails a call that comes before `MPI_Init` or after `MPI_Finalize`, unless it may.
    pub fn check_phase(&self) -> Result {
        let function = self.call.origin.get().function;
        match self.environment.phase.get() {
            Phase::Running => {}
            _ if function.is(Trait::AnyTime) => {}
            _ if function.is(Trait::ReadsClock) => self.note(&Mistake::ClockOutsideMpi),
            Phase::BeforeInit => return Err(Mistake::BeforeInit.into()),
            _ => return Err(Mistake::AfterFinalize.into()),
        }
        Ok(())
    }
}

fn report_live_objects(mpi: &Process) {
    for (kind, free) in KINDS.iter().filter_map(|kind| Some((kind, kind.free?))) {
        for (made, object) in mpi.handles.alive(kind) {
            let mistake = match object.downcast_ref::<Request>().and_then(Request::operation) {
                Some(operation) => match (operation.described_at.function.name, operation.request_overwritten.get()) {
                    (started, Some(by)) => {
                        Mistake::RequestOverwritten { started, by: by.function.name, line: mpi.place_of(by).line }
                    }
                    (started, None) => Mistake::UnfinishedRequest { started },
                },
                None => Mistake::Leaked { made: made.function.name, free },
            };
            mpi.report(mistake.at(vec![mpi.place_of(made)]), mpi.call.origin.get());
        }
    }
}

/// Synchronises all ranks, and waits for each message that any of them sent to this one.
async fn receive_all_messages(mpi: &Mpi) -> Result {
    let (world, peers) = (mpi.world(), &mpi.messages.peers);
    let due =
        Collective::internal(mpi, &world).sum_for_each(peers.counts(|peer| &peer.messages_sent).collect()).await?;
    let sent_to = || peers.counts(|peer| &peer.frames_sent).map(|(rank, _)| rank).collect();
    let settled = || mpi.messages.program_messages_arrived.get() >= due && mpi.messages.has_flushed(&sent_to());
    mpi.wait_until(&[], false, || settled().then_some(())).await;
    Ok(())
}

fn report_unreceived_messages(mpi: &Process) {
    for envelope in mpi.messages.unexpected().into_iter().filter(|envelope| envelope.header.tag >= 0) {
        let (sender, receiver) = (envelope.from.0, mpi.settings.rank.0);
        let mistake = Mistake::UnreceivedMessage { sender, receiver, tag: envelope.header.tag, bytes: envelope.bytes };
        mpi.report(
            mistake.at(vec![mpi.surroundings.place(envelope.from, envelope.header.site)]),
            mpi.call.origin.get(),
        );
    }
}
