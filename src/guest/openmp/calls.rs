//! The system calls under the guest's OpenMP library. Its header `openmp.h` has the same numbers for their kinds.

use super::problem::OpenMpProblem;
use super::record::Record;
use super::schedule::{Division, Share};
use super::tasks::{Goal, Use};
use super::teams::{Bell, Delay, Teams};
use super::waits::{NewTask, Turn, Wait};
use crate::environment::{ACTIVE_LEVELS, Environment, Schedule, ScheduleKind};
use crate::finding::{Finding, Problem};
use crate::guest::threads::Reason;
use crate::guest::{Guest, Reporter};
use crate::mpi::abi::{In, Opaque, Out};
use crate::mpi::{Error, Rank, Result, Settings, functions};
use crate::rank::rank_ranges;
use crate::trace::teamwork::Activity;
use std::cell::{RefCell, RefMut};
use std::rc::Rc;

/// What `mpilab_omp_wait` adds to the address of a task that is cancelled, and to that of a team.
const CANCELLED: i64 = 1;
const TEAM: i64 = 2;

pub struct OpenMp {
    teams: RefCell<Teams>,
    record: Option<RefCell<Record>>,
    /// As `NAME=value`.
    variables: Vec<String>,
}

impl OpenMp {
    pub fn new(settings: &Settings, threads: u32, variables: Vec<String>, reporter: &Rc<Reporter>) -> OpenMp {
        OpenMp {
            teams: Teams::new(threads.max(1), Environment::of(&variables), settings.nodes.is_some()).into(),
            record: settings.checking.then(|| Record::new(reporter.clone(), settings.ranks).into()),
            variables: [vec![format!("OMP_NUM_THREADS={threads}")], variables].concat(),
        }
    }
}

functions!(
    /// Writes OpenMP's environment variables, each ended by NUL, if they fit. Returns the room that they need.
    async fn mpilab_omp_variables(guest: &Rc<Guest>, into: Out<Opaque>, room: i64) -> Result<i64> {
        guest.write_words(&guest.openmp.variables, into, room)
    }

    /// Makes this an initial thread. Tells whether what threads do is recorded.
    async fn mpilab_omp_begin(guest: &Rc<Guest>) -> Result<i32> {
        let caller = Caller::of(guest);
        caller.teams().forget(caller.thread);
        Ok(guest.openmp.record.is_some().into())
    }

    /// Makes a team and gives its size, or 0 if one more thread must be hired first. `wanted` is 0 by default.
    async fn mpilab_omp_fork(guest: &Rc<Guest>, team: i64, wanted: i32) -> Result<i32> {
        let caller = Caller::in_turn(guest).await;
        let size = caller.teams().fork(caller.thread, wanted.max(0) as u32, team as u64, caller.site);
        caller.go_on();
        Ok(size.unwrap_or(0) as i32)
    }

    /// This new thread will join the caller's teams.
    async fn mpilab_omp_hire(guest: &Rc<Guest>, thread: i32) -> Result {
        let caller = Caller::of(guest);
        caller.teams().hire(caller.thread, thread as u16 as u32);
        Ok(())
    }

    /// Gives 0 when the wait is over. Else it gives a task to run meanwhile, or a team with a number in its upper half.
    async fn mpilab_omp_wait(guest: &Rc<Guest>, what: i32, dependences: In<i64>, count: i32) -> Result<i64> {
        let caller = Caller::in_turn(guest).await;
        let dependences = caller.dependences(dependences, count)?;
        let waits = [Wait::Barrier, Wait::LastBarrier, Wait::End, Wait::Children, Wait::Group];
        match what {
            0..5 => caller.wait(waits[what as usize])?,
            5 => caller.wait(Wait::Dependences(&dependences))?,
            6 => caller.teams().end_task(caller.thread),
            _ => {}
        }
        Ok(caller.next_turn().await)
    }

    /// Tells whether the caller must run the task at once, and then end it.
    async fn mpilab_omp_spawn(
        guest: &Rc<Guest>,
        task: i64,
        priority: i32,
        is_final: bool,
        is_deferrable: bool,
        dependences: In<i64>,
        count: i32,
    ) -> Result<i32> {
        let caller = Caller::in_turn(guest).await;
        let (address, site, priority) = (task as u64, caller.site, priority.max(0) as u32);
        let dependences = &caller.dependences(dependences, count)?;
        let new = NewTask { address, site, priority, is_final, is_deferrable, dependences };
        let runs_now = caller.until(|teams| teams.spawn(caller.thread, &new)).await;
        caller.go_on();
        Ok(runs_now.into())
    }

    /// Ends a task that ran at once.
    async fn mpilab_omp_end_task(guest: &Rc<Guest>) -> Result {
        let caller = Caller::in_turn(guest).await;
        caller.teams().end_task(caller.thread);
        caller.go_on();
        Ok(())
    }

    /// Begins a `taskgroup`.
    async fn mpilab_omp_group(guest: &Rc<Guest>) -> Result {
        let caller = Caller::of(guest);
        caller.teams().begin_group(caller.thread);
        Ok(())
    }

    /// Whether the caller runs its next `single`.
    async fn mpilab_omp_single(guest: &Rc<Guest>) -> Result<i32> {
        let caller = Caller::in_turn(guest).await;
        let is_first = caller.teams().single(caller.thread);
        if is_first {
            caller.begin(Activity::Single);
        }
        Ok(is_first.into())
    }

    /// Writes the caller's share of a static loop, or of sections: its start, length, stride, and whether it ends the loop.
    async fn mpilab_omp_share(
        guest: &Rc<Guest>,
        iterations: i64,
        chunk: i64,
        are_sections: bool,
        into: Out<i64>,
    ) -> Result {
        let caller = Caller::of(guest);
        let (division, index) = caller.divide(ScheduleKind::Static.with_chunk(chunk), iterations, are_sections);
        let number = caller.teams().member(caller.thread).number;
        let share = division.share(number.into());
        if let Some((record, index)) = caller.record().zip(index).as_mut() {
            record.share(*index, number, division.threads, &share);
            record.total(*index, number, share.total());
        }
        into.write(&guest.mpi, words(&share))
    }

    /// The same for one of so many parts, of `distribute` or `taskloop`.
    async fn mpilab_omp_part(
        guest: &Rc<Guest>,
        iterations: i64,
        chunk: i64,
        parts: i64,
        part: i64,
        into: Out<i64>,
    ) -> Result {
        let (schedule, threads) = (ScheduleKind::Static.with_chunk(chunk), parts.max(1) as u64);
        let share = Division { schedule, iterations: iterations as u64, threads }.share(part as u64 % threads);
        into.write(&guest.mpi, words(&share))
    }

    /// Begins a loop whose chunks are asked for. `kind` is an `omp_sched_t`, or 0 for `runtime`.
    async fn mpilab_omp_loop(guest: &Rc<Guest>, iterations: i64, kind: i32, chunk: i64, is_ordered: bool) -> Result {
        let caller = Caller::of(guest);
        let named = ScheduleKind::ALL.into_iter().find(|&it| it as i32 == kind).map(|kind| kind.with_chunk(chunk));
        let schedule = named.unwrap_or_else(|| caller.teams().task(caller.thread).controls.schedule);
        let (division, index) = caller.divide(schedule, iterations, false);
        caller.teams().begin_loop(caller.thread, division, is_ordered, index);
        Ok(())
    }

    /// Writes the start and the end of the caller's next chunk, and tells whether there is one.
    async fn mpilab_omp_chunk(guest: &Rc<Guest>, into: Out<i64>) -> Result<i32> {
        let caller = Caller::in_turn(guest).await;
        let chunk = caller.until(|teams| teams.next_chunk(caller.thread)).await;
        if let Some(mut record) = caller.record() {
            let mut teams = caller.teams();
            let member = teams.member(caller.thread);
            match (&chunk, member.cursor.as_ref().and_then(|cursor| Some((cursor.record?, cursor.total)))) {
                (Some(chunk), Some((index, _))) => record.chunk(index, member.number, chunk.clone()),
                (None, Some((index, total))) => record.total(index, member.number, total),
                (_, None) => {}
            }
        }
        let Some(chunk) = chunk else {
            caller.begin(Activity::Region);
            return Ok(0);
        };
        caller.go_on();
        into.write(&guest.mpi, [chunk.start as i64, chunk.end as i64])?;
        Ok(1)
    }

    /// Waits for the caller's turn in an ordered loop.
    async fn mpilab_omp_ordered(guest: &Rc<Guest>) -> Result {
        let caller = Caller::in_turn(guest).await;
        caller.until(|teams| teams.await_order(caller.thread)).await;
        caller.go_on();
        Ok(())
    }

    /// Begins a doacross loop, with so many iterations in each dimension.
    async fn mpilab_omp_doacross(guest: &Rc<Guest>, extents: In<i64>, dimensions: i32) -> Result {
        let (caller, extents) = (Caller::of(guest), extents.read(&guest.mpi, dimensions.max(0) as usize)?);
        caller.teams().begin_doacross(caller.thread, extents.into_iter().map(|it| it.max(0) as u64).collect());
        Ok(())
    }

    /// Posts an iteration of that loop, or waits for it. Gives its place among all, or -1 if it lies outside.
    async fn mpilab_omp_cross(guest: &Rc<Guest>, indices: In<i64>, is_source: bool) -> Result<i64> {
        let caller = Caller::in_turn(guest).await;
        let dimensions = caller.teams().member(caller.thread).extents.len();
        let indices = indices.read(&guest.mpi, dimensions)?;
        let Some(position) = caller.teams().position(caller.thread, &indices) else { return Ok(-1) };
        match is_source {
            true => caller.teams().post(caller.thread, position),
            false => caller.until(|teams| teams.await_post(caller.thread, position)).await,
        }
        caller.go_on();
        Ok(position as i64)
    }

    /// Whether the innermost construct of a kind is cancelled, which it first is if `cancels`.
    async fn mpilab_omp_cancel(guest: &Rc<Guest>, kind: i32, cancels: bool) -> Result<i32> {
        let caller = Caller::in_turn(guest).await;
        let is_cancelled = caller.teams().cancel(caller.thread, kind, cancels);
        caller.go_on();
        Ok(is_cancelled.into())
    }

    /// For the record: the caller waits for a lock (0), has got it (1), or is done with its share of a construct.
    async fn mpilab_omp_note(guest: &Rc<Guest>, what: i32) -> Result {
        let caller = Caller::of(guest);
        match what {
            0 => caller.note((Activity::Lock, caller.site)),
            1 => caller.go_on(),
            _ => caller.begin(Activity::Region),
        }
        Ok(())
    }

    /// Answers an `omp_get_` call.
    async fn mpilab_omp_get(guest: &Rc<Guest>, what: i32, level: i32) -> Result<i64> {
        let Caller { thread, .. } = Caller::of(guest);
        let mut teams = guest.openmp.teams.borrow_mut();
        let controls = teams.task(thread).controls;
        Ok(match what {
            0 => controls.threads.into(),
            1 => controls.is_dynamic.into(),
            2 => controls.active_levels.into(),
            3 => controls.thread_limit.into(),
            4 => controls.schedule_kind().into(),
            5 => controls.schedule.chunk as i64,
            6 => teams.team(thread).level.into(),
            7 => teams.team(thread).active_level.into(),
            8 => teams.ancestor(thread, level as u32).map_or(-1, |(size, _)| size as i64),
            9 => teams.ancestor(thread, level as u32).map_or(-1, |(_, number)| number.into()),
            10 => teams.cores.into(),
            11 => teams.environment.cancels.into(),
            12 => teams.environment.highest_priority.into(),
            13 => teams.environment.stack_bytes.unwrap_or(0) as i64,
            _ => ACTIVE_LEVELS.into(),
        })
    }

    /// Carries out an `omp_set_` call.
    async fn mpilab_omp_set(guest: &Rc<Guest>, what: i32, value: i32, chunk: i32) -> Result {
        let caller = Caller::of(guest);
        let mut teams = caller.teams();
        let controls = &mut teams.task(caller.thread).controls;
        match what {
            0 => controls.threads = value.max(1) as u32,
            1 => controls.is_dynamic = value != 0,
            2 if value >= 0 => controls.active_levels = ACTIVE_LEVELS.min(value as u32),
            3 if value > 0 => controls.thread_limit = value as u32,
            4 => controls.set_schedule(value, chunk),
            _ => {}
        }
        Ok(())
    }

    /// Reports the unsetting of a lock that the caller does not hold.
    async fn mpilab_omp_lock_not_held(guest: &Rc<Guest>) -> Result {
        guest.mpi.note(&OpenMpProblem::OpenmpLockNotHeld);
        Ok(())
    }
);

fn words(share: &Share) -> [i64; 4] {
    [share.first, share.length, share.stride, share.ends_loop().into()].map(|word| word as i64)
}

/// The thread that makes a call, and where.
#[derive(Clone, Copy)]
struct Caller<'a> {
    guest: &'a Guest,
    thread: u32,
    site: u32,
}

impl<'a> Caller<'a> {
    fn of(guest: &'a Guest) -> Caller<'a> {
        Caller { guest, thread: guest.threads.current(), site: guest.mpi.call.origin.get().site }
    }

    /// For what other threads can see, which on the simulated cluster must happen in order of time.
    async fn in_turn(guest: &'a Guest) -> Caller<'a> {
        let caller = Caller::of(guest);
        guest.take_turn().await;
        caller
    }

    fn teams(self) -> RefMut<'a, Teams> {
        self.guest.openmp.teams.borrow_mut()
    }

    fn record(self) -> Option<RefMut<'a, Record>> {
        self.guest.openmp.record.as_ref().map(RefCell::borrow_mut)
    }

    /// Each is three words: an address, a length, and clang's flags in the lowest byte.
    fn dependences(self, list: In<i64>, count: i32) -> Result<Vec<(u64, Use)>> {
        let words = if count > 0 { list.read(&self.guest.mpi, 3 * count as usize)? } else { Vec::new() };
        let kind = |flags: i64| match flags as u8 {
            1 => Use::Read,
            8 => Use::WriteInSet,
            // Tasks that only exclude each other may also run in the order in which they were made.
            _ => Use::Write,
        };
        Ok(words.chunks_exact(3).map(|words| (words[0] as u64, kind(words[2]))).collect())
    }

    /// Repeats a step until nothing delays it.
    async fn until<T>(self, mut step: impl FnMut(&mut Teams) -> std::result::Result<T, Delay>) -> T {
        loop {
            let outcome = step(&mut self.teams());
            let delay = match outcome {
                Ok(result) => return result,
                Err(delay) => delay,
            };
            self.ring();
            self.teams().thread(self.thread).is_waiting = true;
            match delay {
                Delay::GiveWay => self.guest.give_way().await,
                Delay::Sleep(bell, activity) => {
                    self.note((activity, if activity == Activity::Outside { 0 } else { self.site }));
                    self.guest.wait_on(address_of(bell), self.reason(activity), None).await;
                }
            }
            self.teams().thread(self.thread).is_waiting = false;
        }
    }

    fn reason(self, activity: Activity) -> Reason {
        let mut teams = self.teams();
        match activity {
            Activity::Ordered => Reason::Ordered,
            Activity::Taskwait => Reason::Tasks,
            Activity::Outside => Reason::Work,
            // Only the master wakes at the region's end.
            _ if teams.member(self.thread).number > 0 && matches!(teams.task(self.thread).goal, Some(Goal::End(_))) => {
                Reason::Work
            }
            _ => Reason::Barrier,
        }
    }

    fn ring(self) {
        for bell in self.teams().rung.drain(..).filter(|&bell| bell != Bell::Thread(self.thread)) {
            self.guest.wake(address_of(bell), u32::MAX);
        }
    }

    fn note(self, doing: (Activity, u32)) {
        self.record().iter_mut().for_each(|record| record.moment(self.thread, doing));
    }

    /// Back to the caller's task.
    fn go_on(self) {
        self.ring();
        if let Some(mut record) = self.record() {
            record.moment(self.thread, self.teams().task(self.thread).doing);
        }
    }

    /// Outside a region, a construct is only code like any other.
    fn begin(self, activity: Activity) {
        let (level, region) = {
            let mut teams = self.teams();
            let team = teams.team(self.thread);
            (team.level, team.site)
        };
        if level > 0 {
            let site = if activity == Activity::Region { region } else { self.site };
            self.teams().task(self.thread).doing = (activity, site);
        }
        self.go_on();
    }

    /// The caller comes to a loop. Gives its index in the record too, if it has one.
    fn divide(self, schedule: Schedule, iterations: i64, are_sections: bool) -> (Division, Option<u32>) {
        self.begin(if are_sections { Activity::Sections } else { Activity::Loop });
        let mut teams = self.teams();
        teams.member(self.thread).loops += 1;
        let (loops, team) = (teams.member(self.thread).loops, teams.team(self.thread));
        let division = Division { schedule, iterations: iterations as u64, threads: team.threads.len() as u64 };
        if team.loops_begun < loops && team.level > 0 {
            team.loops_begun = loops;
            let index = self.record().and_then(|mut record| record.begin_loop(&division, are_sections, self.site));
            team.recorded.extend(index.map(|index| (loops, index)));
        }
        (division, team.recorded.get(&loops).copied())
    }

    fn wait(self, wait: Wait) -> Result {
        self.teams().wait(self.thread, wait, self.site);
        let is_split = self.teams().team(self.thread).is_split();
        if is_split { Err(Error::fatal(self.split_team())) } else { Ok(()) }
    }

    async fn next_turn(self) -> i64 {
        let leaving = self.record().map(|_| self.teams().dismissed_by(self.thread)).unwrap_or_default();
        let turn = self.until(|teams| teams.turn(self.thread)).await;
        if let (Turn::GoOn, Some(mut record)) = (&turn, self.record()) {
            leaving.into_iter().for_each(|thread| record.moment(thread, Default::default()));
        }
        self.go_on();
        match turn {
            Turn::GoOn => 0,
            Turn::Run { task, is_cancelled } => task as i64 | if is_cancelled { CANCELLED } else { 0 },
            Turn::Join { team, number } => team as i64 | TEAM | i64::from(number) << 32,
        }
    }

    fn split_team(self) -> Finding {
        let mut teams = self.teams();
        let team = teams.team(self.thread);
        team.arrived.sort();
        let list = |are_waiting| {
            let members = team.arrived.iter().filter(|(_, site)| site.is_some() == are_waiting);
            rank_ranges(members.map(|&(number, _)| Rank(number)))
        };
        let place = |site| self.guest.reporter.objects.program.place(self.guest.mpi.settings.rank, site);
        let mut places = Vec::new();
        for place in team.arrived.iter().filter_map(|&(_, site)| site).chain([team.site]).map(place) {
            places.extend(Some(place).filter(|place| !places.contains(place)));
        }
        let (count, absent_count) = (team.arrived.len() - team.finished, team.finished);
        let line = place(team.site).line;
        OpenMpProblem::BarrierNotReached { waiting: list(true), count, absent: list(false), absent_count, line }
            .at(places)
    }
}

/// Beyond the guest's own addresses. Two iterations that share one only wake each other's threads in vain.
fn address_of(bell: Bell) -> u64 {
    match bell {
        Bell::Thread(thread) => 1 << 32 | u64::from(thread),
        Bell::Iteration(team, iteration) => (team as u64 + 2) << 32 | u64::from(iteration as u32),
    }
}
