//! The runtime's side of the race checker: the calls that `assets/guest/libc/races/` makes.

use super::Guest;
use super::locate::element_at;
use crate::check::threads::Step;
use crate::mpi::abi::Address;
use crate::mpi::{Result, Role, functions};
use crate::program::races::Record;
use std::rc::Rc;

functions!(
    /// Gives the number of pages whose accesses may be recorded at a time, and from bit 32 the size of the memory
    /// up to which more may be taken. Gives 0 if races are not sought.
    #[is(TellsNothing)]
    async fn mpilab_race_budget(guest: &Rc<Guest>, state: Address) -> Result<i64> {
        let (pages, ceiling) = guest.race_checker.as_ref().map_or((0, 0), |checker| checker.attach(state.0));
        Ok((pages | ceiling << 32) as i64)
    }

    /// Takes a step of synchronisation, after any release that was put off. Gives the thread's moment, plus 1 if accesses can race.
    #[is(TellsNothing)]
    async fn mpilab_race_order(
        guest: &Rc<Guest>,
        racer: Address,
        thread: i32,
        now: i64,
        step: i32,
        object: Address,
        number: i64,
        released: Address,
        releaser: i32,
        epoch: i32,
    ) -> Result<i64> {
        let answer = guest.race_checker.as_ref().and_then(|checker| {
            if released.0 != 0 {
                checker.released(releaser as usize, released.0, epoch as u32);
            }
            let step = Step::read(step, object.0, number as u64)?;
            checker.take(&guest.mpi, racer.0, thread as usize, Record(now as u64), step)
        });
        // The lowest numbers are the gate's own answers.
        Ok(answer.map_or(0, |(moment, is_parallel)| (moment.0 | Record::IS_WRITE | u64::from(is_parallel)) as i64))
    }

    /// Gives the next bytes that the thread's MPI call used, or 0: their start, their number from bit 32, and in bit 63 a write.
    #[is(TellsNothing)]
    async fn mpilab_race_mail(guest: &Rc<Guest>, thread: i32) -> Result<i64> {
        let mail = std::iter::from_fn(|| guest.race_checker.as_ref()?.next_mail(thread as usize));
        let mut usable = mail.filter(|(run, _)| !run.is_empty() && guest.mpi.holds(run.start, run.end - run.start));
        let word = |(run, role): (std::ops::Range<u64>, Role)| {
            run.start | (run.end - run.start) << 32 | u64::from(role == Role::Recv) << 63
        };
        Ok(usable.next().map_or(0, word) as i64)
    }

    /// Judges the records of two accesses that nothing orders. Gives 1 if their sites need not be told of again.
    #[is(TellsNothing)]
    async fn mpilab_race_found(guest: &Rc<Guest>, at: Address, earlier: i64, later: i64) -> Result<i32> {
        let Guest { mpi, reporter, race_checker, .. } = &**guest;
        let records = [earlier, later].map(|record| Record(record as u64));
        let element_of = |object: &_| element_at(&reporter.objects.program, object, at.0);
        let is_settled = race_checker.as_ref().is_none_or(|checker| checker.judge(mpi, at.0, records, element_of));
        // The program may never call the runtime again.
        if is_settled {
            reporter.flush();
        }
        Ok(is_settled.into())
    }
);
