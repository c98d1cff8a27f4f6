//! Making tasks, and the points at which a thread runs them while it waits: barriers, `taskwait` and `taskgroup`.

use super::tasks::{Goal, Group, Queue, Task, TaskId, TeamId, Use};
use super::teams::{Bell, Delay, Member, Team, Teams};
use crate::trace::teamwork::Activity;

/// With more unfinished tasks than this for each thread, a new one runs at once, as in gcc's runtime.
const TASKS_PER_THREAD: usize = 64;

/// What a thread that waits does next.
#[derive(Debug, PartialEq)]
pub enum Turn {
    GoOn,
    /// The task at this address, of which a cancelled one is only destroyed.
    Run {
        task: u64,
        is_cancelled: bool,
    },
    /// The region of the team at this address.
    Join {
        team: u64,
        number: u32,
    },
}

/// What a task asks to wait for.
#[derive(Clone, Copy)]
pub enum Wait<'a> {
    Barrier,
    LastBarrier,
    End,
    Children,
    Group,
    /// The children that a task with these would follow.
    Dependences(&'a [(u64, Use)]),
}

pub struct NewTask<'a> {
    pub address: u64,
    pub site: u32,
    pub priority: u32,
    pub is_final: bool,
    /// It may be put off.
    pub is_deferrable: bool,
    pub dependences: &'a [(u64, Use)],
}

impl Teams {
    /// Tells whether the thread must run the task at once.
    pub fn spawn(&mut self, thread: u32, new: &NewTask) -> Result<bool, Delay> {
        let Team { unfinished_tasks, ref threads, level, .. } = *self.team(thread);
        let is_crowded = unfinished_tasks > TASKS_PER_THREAD * threads.len();
        let is_deferrable = new.is_deferrable && level > 0 && !self.task(thread).is_final;
        if is_deferrable && is_crowded {
            self.be_fair(thread)?;
        }
        let parent = self.member(thread).task;
        let id = self.tasks.add_child(parent, new.address, new.dependences);
        self.team(thread).unfinished_tasks += 1;
        let task = &mut self.tasks.all[id];
        task.is_final |= new.is_final;
        task.priority = new.priority.min(self.environment.highest_priority);
        task.doing = (Activity::Task, new.site);
        match task.blockers {
            0 if !is_deferrable || is_crowded => {
                self.begin(thread, id);
                return Ok(true);
            }
            0 => self.offer(id),
            _ => {}
        }
        Ok(false)
    }

    fn offer(&mut self, id: TaskId) {
        self.tasks.make_ready(id);
        let idle = &mut self.teams[self.tasks.all[id].team].idle;
        let may_run = |&(_, waiting): &(u32, Option<TaskId>)| waiting.is_none_or(|it| self.tasks.descends(id, it));
        let longest_idle = idle.iter().position(may_run).map(|at| idle.remove(at).0);
        self.rung.extend(longest_idle.into_iter().chain(self.tasks.watchers(id)).map(Bell::Thread));
    }

    fn begin(&mut self, thread: u32, id: TaskId) {
        let beneath = std::mem::replace(&mut self.member(thread).task, id);
        let task = &mut self.tasks.all[id];
        (task.thread, task.beneath) = (Some(thread), Some(beneath));
    }

    /// The thread goes back to the task that this one suspended.
    pub fn end_task(&mut self, thread: u32) {
        let Some(beneath) = self.task(thread).beneath else { return };
        let id = std::mem::replace(&mut self.member(thread).task, beneath);
        self.rung.extend(self.tasks.watchers(id).filter(|&other| other != thread).map(Bell::Thread));
        for freed in self.tasks.end(id) {
            // A stand-in has no address, and its parent has just been woken.
            if self.tasks.all[freed].address != 0 {
                self.offer(freed);
            }
        }
        self.team(thread).unfinished_tasks -= 1;
        let team = self.member(thread).team;
        self.open_barrier(team);
    }

    pub fn begin_group(&mut self, thread: u32) {
        let (owner, outer) = (self.member(thread).task, self.task(thread).group);
        let group = self.tasks.groups.insert(Group { outer, owner, unfinished: 0, is_cancelled: false });
        self.task(thread).group = Some(group);
    }

    /// The thread's task begins to wait at this site.
    pub fn wait(&mut self, thread: u32, wait: Wait, site: u32) {
        let (task, passed) = (self.member(thread).task, self.team(thread).barriers);
        self.task(thread).goal = Some(match wait {
            Wait::Barrier => Goal::Barrier(passed),
            Wait::LastBarrier => Goal::LastBarrier(passed),
            Wait::End => Goal::End(passed),
            Wait::Children => Goal::Children,
            Wait::Group => Goal::Group,
            Wait::Dependences(dependences) => Goal::Dependences(self.tasks.add_child(task, 0, dependences)),
        });
        self.team(thread).is_ending |= matches!(wait, Wait::End);
        match wait {
            Wait::Barrier if !self.team(thread).is_cancelled => self.arrive(thread, Some(site)),
            Wait::LastBarrier | Wait::End => self.arrive(thread, None),
            _ => {}
        }
    }

    /// At a barrier with this site, or else at the region's end.
    fn arrive(&mut self, thread: u32, site: Option<u32>) {
        let member = self.member(thread);
        member.patience = Default::default();
        let (id, number) = (member.team, member.number);
        self.teams[id].arrived.push((number, site));
        self.teams[id].finished += usize::from(site.is_none());
        self.open_barrier(id);
    }

    fn open_barrier(&mut self, id: TeamId) {
        let team = &mut self.teams[id];
        if team.arrived.len() < team.threads.len() || team.unfinished_tasks > 0 || team.is_split() {
            return;
        }
        let going_on = if team.is_ending { &team.threads[..1] } else { &team.threads };
        self.rung.extend(going_on.iter().copied().map(Bell::Thread));
        team.barriers += 1;
        (team.finished, team.is_loop_cancelled) = (0, false);
        team.arrived.clear();
        team.idle.clear();
        team.loops.clear();
        team.posted.clear();
    }

    /// Whether the innermost construct of a kind is cancelled, which it first is if `cancels`. The kinds are clang's.
    pub fn cancel(&mut self, thread: u32, kind: i32, cancels: bool) -> bool {
        const REGION: i32 = 1;
        const TASKGROUP: i32 = 4;
        let (cancels, &mut Member { team, task, .. }) = (cancels && self.environment.cancels, self.member(thread));
        let team = &mut self.teams[team];
        match kind {
            REGION if cancels => {
                team.is_cancelled = true;
                team.arrived.retain(|(_, site)| site.is_none());
                self.rung.extend(team.threads.iter().copied().map(Bell::Thread));
                true
            }
            REGION => team.is_cancelled,
            TASKGROUP => {
                self.tasks.all[task].group.into_iter().for_each(|it| self.tasks.groups[it].is_cancelled |= cancels);
                team.is_cancelled || self.tasks.is_cancelled(task)
            }
            _ => {
                team.is_loop_cancelled |= cancels;
                team.is_loop_cancelled
            }
        }
    }

    /// The threads that become idle when this one is done waiting.
    pub fn dismissed_by(&mut self, thread: u32) -> Vec<u32> {
        let is_master = self.thread(thread).members.last().is_some_and(|member| member.number == 0);
        let ends = is_master && matches!(self.task(thread).goal, Some(Goal::End(_)));
        if ends { self.team(thread).threads[1..].to_vec() } else { Vec::new() }
    }

    /// Works towards the goal of the thread's task, or for a thread without a team, towards its next one.
    pub fn turn(&mut self, thread: u32) -> Result<Turn, Delay> {
        let bell = Bell::Thread(thread);
        let Some(member) = self.thread(thread).members.last_mut() else {
            return Err(Delay::Sleep(bell, Activity::Outside));
        };
        let (is_new, Member { team: id, number, task, .. }) = (std::mem::take(&mut member.is_new), &*member);
        let (id, number, task) = (*id, *number, *task);
        let (team, Task { goal, group, children, .. }) = (&mut self.teams[id], &self.tasks.all[task]);
        if is_new {
            return Ok(Turn::Join { team: team.address, number });
        }
        team.idle.retain(|&(other, _)| other != thread);
        let (goal, group) = (goal.unwrap_or(Goal::Children), *group);
        let (is_reached, queues) = match goal {
            Goal::Barrier(passed) => (team.barriers > passed || team.is_cancelled, [Some(Queue::Team(id)), None]),
            Goal::LastBarrier(passed) => (team.barriers > passed, [Some(Queue::Team(id)), None]),
            Goal::End(passed) => (team.barriers > passed && number == 0, [Some(Queue::Team(id)), None]),
            Goal::Children => (*children == 0, [Some(Queue::Children(task)), None]),
            Goal::Dependences(it) => (self.tasks.all[it].blockers == 0, [Some(Queue::Children(task)), None]),
            // A task of the group may depend on a child from before the group.
            Goal::Group => (
                group.is_none_or(|group| self.tasks.groups[group].unfinished == 0),
                [group.map(Queue::Group), Some(Queue::Children(task))],
            ),
        };
        if is_reached {
            self.reach(thread, goal);
            return Ok(Turn::GoOn);
        }
        let is_barrier = matches!(goal, Goal::Barrier(_) | Goal::LastBarrier(_) | Goal::End(_));
        let ready = queues.into_iter().flatten().find_map(|queue| self.tasks.first_in(queue));
        let Some(ready) = ready.or_else(|| self.tasks.first_below(task)) else {
            team.idle.push((thread, (!is_barrier).then_some(task)));
            return Err(Delay::Sleep(bell, if is_barrier { Activity::Barrier } else { Activity::Taskwait }));
        };
        self.be_fair(thread)?;
        self.tasks.take(ready);
        self.begin(thread, ready);
        let is_cancelled = self.environment.cancels && (self.teams[id].is_cancelled || self.tasks.is_cancelled(ready));
        Ok(Turn::Run { task: self.tasks.all[ready].address, is_cancelled })
    }

    fn reach(&mut self, thread: u32, goal: Goal) {
        let &mut Task { team, group, .. } = self.task(thread);
        self.task(thread).goal = None;
        match (goal, group) {
            (Goal::End(_), _) => self.disband(team),
            (Goal::Group, Some(group)) => self.task(thread).group = self.tasks.groups.remove(group).outer,
            (Goal::Dependences(stand_in), _) => drop(self.tasks.end(stand_in)),
            _ => {}
        }
    }
}

impl Team {
    /// Some members wait at a barrier, and all the others have come to the region's end.
    pub fn is_split(&self) -> bool {
        self.arrived.len() == self.threads.len() && (1..self.threads.len()).contains(&self.finished)
    }
}
