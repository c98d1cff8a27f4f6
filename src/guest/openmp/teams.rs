//! A rank's teams, and each thread's place in them. It does no I/O: a step says what the thread does next.

use super::controls::Controls;
use super::patience::Patience;
use super::schedule::Division;
use super::tasks::{Task, TaskId, Tasks, TeamId};
use crate::environment::Environment;
use crate::limits::NESTED_THREADS;
use crate::trace::teamwork::Activity;
use slab::Slab;
use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

pub struct Teams {
    pub environment: Environment,
    /// The cores that the rank is taken to have.
    pub cores: u32,
    /// On the simulated cluster, where the earliest thread goes first anyway, none gives way.
    gives_way: bool,
    pub tasks: Tasks,
    pub teams: Slab<Team>,
    /// By number.
    threads: Vec<Thread>,
    /// The idle threads that nested teams share.
    spare: Vec<u32>,
    /// The threads that are in a team of another's.
    working: u32,
    /// What to wake after this step.
    pub rung: Vec<Bell>,
}

#[derive(Default)]
pub struct Thread {
    /// The innermost last.
    pub members: Vec<Member>,
    /// Who joins its outermost teams. They keep their numbers, and so their `threadprivate` variables.
    crew: Vec<u32>,
    /// It waits or gives way inside OpenMP.
    pub is_waiting: bool,
}

#[derive(Default)]
pub struct Team {
    pub threads: Vec<u32>,
    /// In the guest; 0 for the team of an initial thread.
    pub address: u64,
    pub site: u32,
    /// The team that the master was in, and its number there.
    outer: Option<(TeamId, u32)>,
    pub level: u32,
    pub active_level: u32,
    pub barriers: u64,
    /// The number and site of each member at the barrier, and how many of them are at the region's end.
    pub arrived: Vec<(u32, Option<u32>)>,
    pub finished: usize,
    pub is_ending: bool,
    /// The threads that sleep for want of a task. Away from the barrier, it must descend from the one that waits.
    pub idle: Vec<(u32, Option<TaskId>)>,
    pub unfinished_tasks: usize,
    pub singles: u64,
    /// By their place among the loops that its members have asked for chunk by chunk.
    pub loops: BTreeMap<u64, Progress>,
    /// Which iterations of a doacross loop have passed their `source`, by loop and in words of bits.
    pub posted: HashMap<(u64, u64), u64>,
    pub loops_begun: u64,
    /// By their place among all its loops, those that are recorded, with their index there.
    pub recorded: BTreeMap<u64, u32>,
    pub is_cancelled: bool,
    pub is_loop_cancelled: bool,
}

#[derive(Default)]
pub struct Member {
    pub team: TeamId,
    pub number: u32,
    /// The one that runs now.
    pub task: TaskId,
    /// The thread has yet to hear of this team.
    pub is_new: bool,
    pub patience: Patience,
    /// How many of each it has come to.
    pub singles: u64,
    pub loops: u64,
    pub dispatched_loops: u64,
    pub doacross_loops: u64,
    pub cursor: Option<Cursor>,
    /// The iterations in each dimension of its doacross loop.
    pub extents: Vec<u64>,
}

/// Of a loop whose chunks are asked for one by one.
#[derive(Default)]
pub struct Progress {
    pub taken: u64,
    /// The start of the chunk that may run its `ordered` regions.
    pub turn: u64,
    pub members_done: usize,
}

/// A member's place in such a loop.
pub struct Cursor {
    pub division: Division,
    pub is_ordered: bool,
    pub chunk: Range<u64>,
    pub chunks: u64,
    pub total: u64,
    /// The loop's index in the record.
    pub record: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bell {
    Thread(u32),
    /// An iteration of a team's ordered loop.
    Iteration(TeamId, u64),
}

/// What keeps a thread from going on. Afterwards it asks again.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Delay {
    GiveWay,
    /// With what it is then doing.
    Sleep(Bell, Activity),
}

impl Teams {
    pub fn new(cores: u32, environment: Environment, is_simulated: bool) -> Teams {
        let (tasks, teams, threads, spare, rung) = Default::default();
        Teams { environment, cores, gives_way: !is_simulated, tasks, teams, threads, spare, working: 0, rung }
    }

    pub fn thread(&mut self, thread: u32) -> &mut Thread {
        if self.threads.len() <= thread as usize {
            self.threads.resize_with(thread as usize + 1, Thread::default);
        }
        &mut self.threads[thread as usize]
    }

    /// A thread that is in no team is an initial thread, and gets one to itself.
    pub fn member(&mut self, thread: u32) -> &mut Member {
        if self.thread(thread).members.is_empty() {
            let team = self.teams.insert(Team { threads: vec![thread], ..Team::default() });
            self.enlist(team, 0, Controls::new(self.cores, &self.environment));
        }
        self.threads[thread as usize].members.last_mut().expect("it has just got one")
    }

    pub fn team(&mut self, thread: u32) -> &mut Team {
        let team = self.member(thread).team;
        &mut self.teams[team]
    }

    pub fn task(&mut self, thread: u32) -> &mut Task {
        let task = self.member(thread).task;
        &mut self.tasks.all[task]
    }

    /// Drops what a thread that has ended left under this number.
    pub fn forget(&mut self, thread: u32) {
        self.thread(thread).members.clear();
    }

    /// Gives the size of the new team, or `None` if a thread must first be started and hired. `wanted` is 0 by default.
    pub fn fork(&mut self, master: u32, wanted: u32, address: u64, site: u32) -> Option<u32> {
        let (controls, &mut Member { team: outer, number, .. }) = (self.task(master).controls, self.member(master));
        let Team { level, active_level, .. } = self.teams[outer];
        let mut size = if wanted == 0 { controls.threads } else { wanted }.min(controls.thread_limit);
        if controls.is_dynamic {
            size = size.min(self.cores);
        }
        if active_level >= controls.active_levels {
            size = 1;
        } else if active_level > 0 {
            size = size.min(controls.thread_limit.min(NESTED_THREADS).saturating_sub(self.working).max(1));
        }
        let mut threads = vec![master];
        let others = size as usize - 1;
        match active_level {
            0 => threads.extend(self.thread(master).crew.get(..others)?),
            _ => threads.extend(self.spare.drain(self.spare.len().checked_sub(others)?..)),
        }
        self.working += size - 1;
        let (level, active_level) = (level + 1, active_level + u32::from(size > 1));
        let team =
            Team { threads, address, site, outer: Some((outer, number)), level, active_level, ..Team::default() };
        let team = self.teams.insert(team);
        (0..size).for_each(|number| self.enlist(team, number, controls));
        Some(size)
    }

    pub fn hire(&mut self, master: u32, thread: u32) {
        self.forget(thread);
        match self.team(master).active_level {
            0 => self.thread(master).crew.push(thread),
            _ => self.spare.push(thread),
        }
    }

    fn enlist(&mut self, team: TeamId, number: u32, controls: Controls) {
        let (thread, task) = (self.teams[team].threads[number as usize], self.tasks.add_implicit(team, controls));
        self.tasks.all[task].thread = Some(thread);
        if self.teams[team].level > 0 {
            self.tasks.all[task].doing = (Activity::Region, self.teams[team].site);
        }
        self.thread(thread).members.push(Member { team, number, task, is_new: number > 0, ..Member::default() });
        self.rung.extend((number > 0).then_some(Bell::Thread(thread)));
    }

    /// All members are at the region's end. The others sleep on until they join another team.
    pub fn disband(&mut self, team: TeamId) {
        let Team { threads, active_level, .. } = self.teams.remove(team);
        for &thread in &threads {
            let member = self.thread(thread).members.pop();
            member.into_iter().for_each(|member| drop(self.tasks.end(member.task)));
        }
        self.working -= threads.len() as u32 - 1;
        if active_level > 1 {
            self.spare.extend(&threads[1..]);
        }
    }

    /// The size of the thread's team at a level of nesting, and the number that its ancestor has there.
    pub fn ancestor(&mut self, thread: u32, level: u32) -> Option<(usize, u32)> {
        let &mut Member { team, number, .. } = self.member(thread);
        let mut chain = std::iter::successors(Some((team, number)), |&(team, _)| self.teams[team].outer);
        let (team, number) = chain.find(|&(team, _)| self.teams[team].level == level)?;
        Some((self.teams[team].threads.len(), number))
    }

    /// Before a thread takes a piece of work that another could take as well.
    pub fn be_fair(&mut self, thread: u32) -> Result<(), Delay> {
        let &mut Member { team, mut patience, .. } = self.member(thread);
        let team = &self.teams[team].threads;
        let is_another_busy = || team.iter().any(|&it| it != thread && !self.threads[it as usize].is_waiting);
        let may_take = !self.gives_way || team.len() == 1 || patience.allows(is_another_busy);
        self.member(thread).patience = patience;
        if may_take { Ok(()) } else { Err(Delay::GiveWay) }
    }

    /// Whether the thread is the first to come to its next `single`.
    pub fn single(&mut self, thread: u32) -> bool {
        self.member(thread).singles += 1;
        let (singles, team) = (self.member(thread).singles, self.team(thread));
        let is_first = team.singles < singles;
        team.singles = team.singles.max(singles);
        is_first
    }
}
