//! The system calls under the guest's C library, and MPI's clock.

use super::Guest;
use super::threads::Reason;
use crate::cluster::{START_SECONDS, Time};
use crate::finding::{Kind, Problem, Severity};
use crate::limits::{MEMORY, MEMORY_PER_RANK};
use crate::mpi::abi::{Chars, In, Opaque, Out};
use crate::mpi::{Error, Mistake, Phase, Result, functions};
use crate::program::layout::{GLOBAL_BASE, STACK_ROOM};
use crate::trace::Event;
use serde::Serialize;
use std::future::poll_fn;
use std::hash::{BuildHasher, RandomState};
use std::rc::Rc;
use std::task::Poll;

/// A rank tells the job of its memory in steps of at least this.
const UNCLAIMED_MEMORY: u64 = 4 << 20;

#[derive(Serialize)]
#[serde(tag = "id", rename_all = "kebab-case")]
enum SystemProblem {
    UnsupportedService { what: String },
    ProgramFault { what: String },
}

impl Problem for SystemProblem {
    fn class(&self) -> (Kind, Severity) {
        match self {
            SystemProblem::UnsupportedService { .. } => (Kind::Unsupported, Severity::Error),
            SystemProblem::ProgramFault { .. } => (Kind::ProgramError, Severity::Error),
        }
    }
}

functions!(
    /// Seconds since the start of the run.
    #[is(Local, ReadsClock)]
    async fn MPI_Wtime(guest: &Rc<Guest>) -> Result<f64> {
        Ok(guest.read_clock_ms() / 1e3)
    }

    /// The resolution of `MPI_Wtime`. Browsers coarsen their clocks to about 0.1 ms.
    #[is(Local, ReadsClock)]
    async fn MPI_Wtick(guest: &Rc<Guest>) -> Result<f64> {
        Ok(if guest.clock.simulated().is_some() { 1e-9 } else { 1e-4 })
    }

    /// Seconds since 1970.
    async fn mpilab_clock(guest: &Rc<Guest>) -> Result<f64> {
        Ok((guest.start_ms() + guest.read_clock_ms()) / 1e3)
    }

    /// The same in nanoseconds, which a `double` cannot hold.
    async fn mpilab_nanoseconds(guest: &Rc<Guest>) -> Result<i64> {
        Ok((guest.start_ms() * 1e3) as i64 * 1000 + (guest.read_clock_ms() * 1e6) as i64)
    }

    /// Sleeps, while messages keep moving.
    #[is(TellsNothing)]
    async fn mpilab_sleep(guest: &Rc<Guest>, seconds: f64) -> Result {
        guest.mpi.files.store.forget_reads();
        if guest.threads.are_several() {
            guest.wait_on(0, Reason::Time, Some(guest.waiting_time() + Time::from_ms(seconds * 1e3))).await;
        } else if let Some(clock) = guest.clock.simulated() {
            clock.compute(guest.mpi.call.origin.get().site, Time::from_ms(seconds * 1e3));
            clock.take_turn().await;
        } else {
            let wake_ms = guest.reporter.host.wall_ms() + seconds * 1e3;
            guest.wake_ms.set(Some(wake_ms));
            poll_fn(|_| if guest.reporter.host.wall_ms() < wake_ms { Poll::Pending } else { Poll::Ready(()) }).await;
            guest.wake_ms.set(None);
        }
        guest.slept_seconds.update(|slept| slept + if guest.threads.current() == 0 { seconds } else { 0.0 });
        Ok(())
    }

    /// Seconds slept so far. In the guest's memory, this count would make each turn of a polling loop look new.
    async fn mpilab_slept(guest: &Rc<Guest>) -> Result<f64> {
        Ok(guest.slept_seconds.get())
    }

    /// Whether the rank's memory may grow to this size. Past the limit for all ranks together, the run ends.
    async fn mpilab_claim_memory(guest: &Rc<Guest>, size: i64) -> Result<i32> {
        let Guest { mpi, reporter, claimed_memory, .. } = &**guest;
        let unused = if reporter.objects.program.stack_top == 0 { 0 } else { GLOBAL_BASE + STACK_ROOM };
        let bytes = (size as u64).saturating_sub(unused + guest.ledger.stack_room.get());
        // The pager counts what such a rank really takes.
        let is_counted = reporter.objects.program.is_paged;
        if !is_counted && (claimed_memory.get() + UNCLAIMED_MEMORY..=MEMORY_PER_RANK).contains(&bytes) {
            claimed_memory.set(bytes);
            reporter.push(Event::Memory(bytes, mpi.surroundings.place(mpi.settings.rank, mpi.call.origin.get().site)));
            // A small claim does not wait for the job's answer, which may take a while.
            match bytes > MEMORY / 4 / u64::from(mpi.settings.ranks) {
                true => mpi.wait_for_job().await?,
                false => reporter.flush(),
            }
        }
        Ok((bytes <= MEMORY_PER_RANK).into())
    }

    /// Ends this rank, which has done so much work.
    async fn mpilab_exit(guest: &Rc<Guest>, code: i32, work: i64) -> Result {
        guest.take_turn().await;
        guest.mpi.confirm_writes().await?;
        if guest.mpi.environment.phase.get() == Phase::Running {
            guest.mpi.note(&Mistake::NoFinalize);
        }
        if guest.mpi.settings.checking {
            guest.reporter.push(Event::Work(work as u64));
        }
        guest.end(Some(code & 0xff));
        Ok(())
    }

    /// Records the variables at a breakpoint. Returns whether that has had all the visits that are recorded.
    #[is(TellsNothing)]
    async fn mpilab_visit(guest: &Rc<Guest>) -> Result<i32> {
        let site = guest.mpi.call.origin.get().site;
        Ok(guest.inspector.as_ref().and_then(|inspector| inspector.visit(&guest.mpi, site)).is_none().into())
    }

    /// Notes the variables, in case that nobody catches this exception. Returns whether it does so no more.
    #[is(TellsNothing)]
    async fn mpilab_throwing(guest: &Rc<Guest>) -> Result<i32> {
        Ok(guest.inspector.as_ref().is_none_or(|inspector| !inspector.throwing(&guest.mpi)).into())
    }

    /// This rank, also before `MPI_Init`.
    async fn mpilab_rank(guest: &Rc<Guest>) -> Result<i32> {
        Ok(guest.mpi.settings.rank.0 as i32)
    }

    /// The name of this rank's machine, also before `MPI_Init`.
    #[is(TellsNothing)]
    async fn mpilab_host_name(guest: &Rc<Guest>, into: Out<Chars>, room: i32) -> Result {
        into.set_text(&guest.mpi, &guest.mpi.settings.host_name(), room).map(drop)
    }

    /// Writes `argv`, each word ended by NUL, if it fits. Returns the room that it needs.
    async fn mpilab_arguments(guest: &Rc<Guest>, into: Out<Opaque>, room: i64) -> Result<i64> {
        guest.write_words(&guest.args, into, room)
    }

    /// Bytes that differ from rank to rank and from run to run; not fit for keys.
    async fn mpilab_random(guest: &Rc<Guest>, into: Out<Opaque>, length: i64) -> Result {
        guest.mpi.check_pointer("into", into.address, length as u64)?;
        guest.mpi.write_bytes("into", into.address, &guest.random_bytes(length as usize))
    }

    /// Ends this rank, because the lab lacks a service.
    async fn mpilab_unsupported(guest: &Rc<Guest>, what: In<Chars>) -> Result {
        Err(Error::fatal(SystemProblem::UnsupportedService { what: what.text(&guest.mpi)? }.at(Vec::new())))
    }

    /// Ends this rank for a fault such as `abort` or a failed `assert`.
    async fn mpilab_fault(guest: &Rc<Guest>, what: In<Chars>) -> Result {
        Err(Error::fatal(SystemProblem::ProgramFault { what: what.text(&guest.mpi)? }.at(Vec::new())))
    }
);

impl Guest {
    /// When the run began by the program's clock, since 1970.
    pub(super) fn start_ms(&self) -> f64 {
        self.clock.simulated().map_or(self.reporter.started_ms, |_| START_SECONDS as f64 * 1e3)
    }

    /// Since then.
    pub(super) fn read_clock_ms(&self) -> f64 {
        let Some(clock) = self.clock.simulated() else {
            return self.clock.read(self.reporter.host.wall_ms()) - self.reporter.started_ms;
        };
        clock.read(self.mpi.call.origin.get().site).ms()
    }

    /// Writes each word with a NUL after it, if they fit. Gives the room that they need.
    pub(super) fn write_words(&self, words: &[String], into: Out<Opaque>, room: i64) -> Result<i64> {
        let bytes: Vec<u8> = words.iter().flat_map(|word| word.bytes().chain([0])).collect();
        if bytes.len() as i64 <= room {
            self.mpi.write_bytes("into", into.address, &bytes)?;
        }
        Ok(bytes.len() as i64)
    }

    pub(super) fn random_bytes(&self, length: usize) -> Vec<u8> {
        let (hasher, seed) = (RandomState::new(), (self.mpi.settings.rank, self.reporter.host.wall_ms().to_bits()));
        (0u64..).flat_map(|word| hasher.hash_one((seed, word)).to_le_bytes()).take(length).collect()
    }
}
