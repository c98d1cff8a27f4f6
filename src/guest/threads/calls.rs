//! The system calls from which the guest's libraries build threads.

use super::locks::{Attempt, How, Locks};
use super::scheduler::{Outcome, Reason, Wait};
use crate::cluster::CALL;
use crate::finding::{Kind, Problem, Severity};
use crate::guest::Guest;
use crate::limits::{self, STACK_PER_RANK};
use crate::mpi::abi::Address;
use crate::mpi::{Error, Result, functions};
use serde::Serialize;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

/// As Linux numbers them.
const EPERM: i32 = 1;
const EINTR: i32 = 4;
const EBUSY: i32 = 16;
const EDEADLK: i32 = 35;
const ETIMEDOUT: i32 = 110;

/// What the frames of the C and C++ libraries may take of a stack.
const LIBRARY_STACK: u64 = 128 << 10;
const STACK_ALIGNMENT: u64 = 4096;

/// What the calls keep beside the scheduler.
#[derive(Default)]
pub struct Ledger {
    pub(super) locks: RefCell<Locks>,
    /// The most memory that stacks have taken at once. Hardly any of it is ever touched.
    pub stack_room: Cell<u64>,
    pub has_started_thread: Cell<bool>,
    pub(super) next_listening_ms: Cell<f64>,
    pub(super) has_told_of_overlap: Cell<bool>,
}

#[derive(Serialize)]
#[serde(tag = "id", rename_all = "kebab-case")]
enum Refusal {
    TooManyThreads { most: u32 },
    NoRoomForThread { mebibytes: u64 },
}

impl Problem for Refusal {
    fn class(&self) -> (Kind, Severity) {
        (Kind::Limit, Severity::Error)
    }
}

functions!(
    /// The cores that this rank has.
    #[is(TellsNothing)]
    async fn mpilab_cores(guest: &Rc<Guest>) -> Result<i32> {
        Ok(guest.cores as i32)
    }

    /// The bytes of a thread's own variables.
    async fn mpilab_thread_locals(guest: &Rc<Guest>) -> Result<i64> {
        Ok(guest.reporter.objects.program.threads.as_ref().map_or(0, |layout| layout.locals_size as i64))
    }

    /// The stack for a new thread that asks for so many bytes, or with 0 for the usual.
    async fn mpilab_thread_stack(guest: &Rc<Guest>, wanted: i64) -> Result<i64> {
        let objects = &guest.reporter.objects;
        let deepest = objects.program.threads.as_ref().and_then(|layout| layout.deepest_stack);
        let wanted = match wanted as u64 {
            0 if guest.threads.living() > limits::FULL_STACKS && deepest.is_none() => limits::SMALL_STACK,
            0 => STACK_PER_RANK,
            wanted => wanted.min(limits::MEMORY),
        };
        let own = match deepest {
            Some(deepest) => deepest.min(wanted),
            // The sanitizer makes each frame larger, which adds up in a recursion.
            None if objects.program.is_sanitized => 2 * wanted,
            None => wanted,
        };
        let size = (own + LIBRARY_STACK).next_multiple_of(STACK_ALIGNMENT);
        let taken: u64 = objects.thread_stacks.borrow().iter().map(|(start, end)| end - start).sum();
        guest.ledger.stack_room.update(|room| room.max(taken + size));
        Ok(size as i64)
    }

    /// Readies a thread with this stack, fills its own variables above that, and gives its number.
    async fn mpilab_new_thread(guest: &Rc<Guest>, stack: Address, size: i64) -> Result<i32> {
        let (objects, top) = (&guest.reporter.objects, stack.0.saturating_add(size as u64));
        let most = limits::THREADS_PER_RANK.min(limits::THREADS_OF_ALL_RANKS / guest.mpi.settings.ranks);
        if guest.threads.living() >= most {
            return Err(Error::fatal(Refusal::TooManyThreads { most }.at(Vec::new())));
        } else if stack.0 == 0 {
            let mebibytes = limits::MEMORY_PER_RANK >> 20;
            return Err(Error::fatal(Refusal::NoRoomForThread { mebibytes }.at(Vec::new())));
        }
        guest.mpi.write_bytes("stack", top, objects.program.threads.as_ref().map_or(&[], |layout| &layout.locals))?;
        objects.thread_stacks.borrow_mut().insert(stack.0, top);
        guest.ledger.has_started_thread.set(true);
        Ok(guest.threads.start(guest.thread_time()) as i32)
    }

    /// Ends the calling thread, and gives the number of the one that the guest must now run.
    async fn mpilab_end_thread(guest: &Rc<Guest>, stack: Address, keeps_number: i32) -> Result<i32> {
        let (threads, number) = (&guest.threads, guest.threads.current());
        guest.reporter.objects.thread_stacks.borrow_mut().remove(&stack.0);
        guest.ledger.locks.borrow_mut().orphan(number);
        threads.end(guest.thread_time());
        if keeps_number == 0 {
            threads.forget(number);
        }
        std::future::pending().await
    }

    /// Frees the number of a thread that has ended.
    async fn mpilab_forget_thread(guest: &Rc<Guest>, number: i32) -> Result {
        guest.threads.forget(number as u32);
        Ok(())
    }

    /// Lets the other threads run.
    #[is(TellsNothing)]
    async fn mpilab_yield(guest: &Rc<Guest>) -> Result {
        guest.clock.simulated().inspect(|clock| clock.wait(guest.mpi.call.origin.get().site, CALL));
        guest.give_way().await;
        Ok(())
    }

    /// The same at a tick, which takes no simulated time.
    #[is(TellsNothing)]
    async fn mpilab_share_worker(guest: &Rc<Guest>) -> Result {
        guest.give_way().await;
        Ok(())
    }

    /// On the cluster, lets each thread whose clock is earlier run first.
    #[is(TellsNothing)]
    async fn mpilab_take_turn(guest: &Rc<Guest>) -> Result {
        guest.take_turn().await;
        Ok(())
    }

    /// Waits for a wake at an address, or fails with EINTR, or with ETIMEDOUT at a time of `mpilab_clock`.
    async fn mpilab_wait_on(guest: &Rc<Guest>, address: Address, reason: i32, until: f64) -> Result<i32> {
        Ok(match guest.wait_on(address.0, Reason::numbered(reason), guest.deadline(until)).await {
            Outcome::Woken => 0,
            Outcome::TimedOut => ETIMEDOUT,
            Outcome::Cancelled => EINTR,
        })
    }

    /// Wakes up to `count` of the threads that wait at an address, and gives how many.
    async fn mpilab_wake(guest: &Rc<Guest>, address: Address, count: i32) -> Result<i32> {
        Ok(guest.wake(address.0, count as u32) as i32)
    }

    /// Wakes a thread, if it waits at a place where it can be cancelled.
    async fn mpilab_interrupt(guest: &Rc<Guest>, number: i32) -> Result {
        let reason = guest.threads.wait_of(number as u32).map(|wait| wait.reason);
        if matches!(reason, Some(Reason::Thread | Reason::Condition | Reason::Semaphore | Reason::Time)) {
            guest.threads.end_wait(number as u32, Outcome::Cancelled, guest.thread_time());
        }
        Ok(())
    }

    /// Takes the lock at an address, or fails with EDEADLK, or with ETIMEDOUT at a time of `mpilab_clock`.
    async fn mpilab_lock(guest: &Rc<Guest>, address: Address, reason: i32, how: i32, until: f64) -> Result<i32> {
        let (site, thread) = (guest.mpi.call.origin.get().site, guest.threads.current());
        let (reason, deadline) = (Reason::numbered(reason), guest.deadline(until));
        let mut wait = Wait { address: address.0, reason, until: deadline, site, is_repeated: false };
        guest.take_turn().await;
        loop {
            let attempt = guest.ledger.locks.borrow_mut().take(address.0, How::numbered(how), thread, site);
            match attempt {
                Attempt::Taken => return Ok(0),
                Attempt::Own => return Ok(EDEADLK),
                Attempt::Busy if until == f64::NEG_INFINITY || guest.wait(wait).await == Outcome::TimedOut => {
                    return Ok(ETIMEDOUT);
                }
                Attempt::Busy => wait.is_repeated = true,
            }
        }
    }

    /// Gives a lock back, or fails with EPERM.
    async fn mpilab_unlock(guest: &Rc<Guest>, address: Address) -> Result<i32> {
        guest.take_turn().await;
        let locks = &mut *guest.ledger.locks.borrow_mut();
        let Some(is_free) = locks.give_back(address.0, guest.threads.current()) else { return Ok(EPERM) };
        // Handing each lock straight on would make threads that once met at it switch at every use from then on.
        if is_free && let Some((thread, wait)) = guest.threads.wake_one(address.0, guest.thread_time()) {
            if wait.is_repeated {
                locks.promise(address.0, thread);
            }
            if wait.reason == Reason::Rwlock {
                guest.wake(address.0, u32::MAX);
            }
        }
        Ok(0)
    }

    /// Makes a lock new. Fails with EBUSY if it was held.
    async fn mpilab_forget_lock(guest: &Rc<Guest>, address: Address) -> Result<i32> {
        Ok(if guest.ledger.locks.borrow_mut().forget(address.0) { EBUSY } else { 0 })
    }
);
