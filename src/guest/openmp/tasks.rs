//! The graph of a rank's tasks: who waits for whom, and which are ready.

use super::controls::Controls;
use crate::trace::teamwork::Activity;
use slab::Slab;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

/// How many ready tasks, and how many generations, a search for descendants covers. A parent runs what it misses.
const FARTHEST_LOOK: usize = 64;

pub type TaskId = usize;
pub type GroupId = usize;
pub type TeamId = usize;

/// A ready task stands in its team's queue, its parent's, and its group's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Queue {
    Team(TeamId),
    Children(TaskId),
    Group(GroupId),
}

/// What a task waits for, while its thread runs others.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Goal {
    /// The team has passed more barriers than this.
    Barrier(u64),
    /// The same at the region's end, where the race checker needs each member to go on once more.
    LastBarrier(u64),
    /// The same, but only the master goes on, and the team is then gone.
    End(u64),
    Children,
    Group,
    /// Nothing blocks this stand-in for a task.
    Dependences(TaskId),
}

/// Tasks that use an address in the same way may run side by side, unless they write it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Use {
    Read,
    Write,
    WriteInSet,
}

pub struct Task {
    /// In the guest; 0 for an implicit task.
    pub address: u64,
    pub team: TeamId,
    pub parent: Option<TaskId>,
    pub controls: Controls,
    pub is_final: bool,
    pub priority: u32,
    /// The innermost `taskgroup` that it is in now. At its end, that is the one in which it was made.
    pub group: Option<GroupId>,
    /// Once it runs: on which thread, and which task of that thread it has suspended.
    pub thread: Option<u32>,
    pub beneath: Option<TaskId>,
    pub goal: Option<Goal>,
    /// With the site of the directive.
    pub doing: (Activity, u32),
    /// Those that have not ended.
    pub children: u32,
    pub blockers: u32,
    /// Its children that have not ended, or have such descendants. They keep it in the graph.
    heirs: u32,
    serial: u64,
    has_ended: bool,
    successors: Vec<TaskId>,
    /// What its children depend on, by address.
    uses: BTreeMap<u64, Users>,
}

pub struct Group {
    pub outer: Option<GroupId>,
    pub owner: TaskId,
    pub unfinished: u32,
    pub is_cancelled: bool,
}

/// The latest tasks that used an address alike, and those before them. Each has its serial, as ids are used again.
struct Users {
    kind: Use,
    latest: Vec<(TaskId, u64)>,
    before: Vec<(TaskId, u64)>,
}

#[derive(Default)]
pub struct Tasks {
    pub all: Slab<Task>,
    pub groups: Slab<Group>,
    ready: BTreeSet<Place>,
    made: u64,
}

/// In a queue: by priority, and then by age.
type Place = (Queue, Reverse<u32>, u64, TaskId);

impl Tasks {
    pub fn add_implicit(&mut self, team: TeamId, controls: Controls) -> TaskId {
        self.made += 1;
        self.all.insert(Task {
            address: 0,
            team,
            parent: None,
            controls,
            is_final: false,
            priority: 0,
            group: None,
            thread: None,
            beneath: None,
            goal: None,
            doing: Default::default(),
            children: 0,
            blockers: 0,
            heirs: 0,
            serial: self.made,
            has_ended: false,
            successors: Vec::new(),
            uses: BTreeMap::new(),
        })
    }

    /// The child is blocked by the earlier ones that its `dependences` conflict with.
    pub fn add_child(&mut self, parent: TaskId, address: u64, dependences: &[(u64, Use)]) -> TaskId {
        let Task { team, controls, is_final, group, .. } = self.all[parent];
        let id = self.add_implicit(team, controls);
        let task = &mut self.all[id];
        (task.address, task.parent, task.is_final, task.group) = (address, Some(parent), is_final, group);
        self.all[parent].children += 1;
        self.all[parent].heirs += 1;
        group.into_iter().for_each(|group| self.groups[group].unfinished += 1);
        let mut uses = std::mem::take(&mut self.all[parent].uses);
        for &(address, kind) in dependences {
            self.depend(
                id,
                uses.entry(address).or_insert(Users { kind, latest: Vec::new(), before: Vec::new() }),
                kind,
            );
        }
        self.all[parent].uses = uses;
        id
    }

    fn depend(&mut self, id: TaskId, users: &mut Users, kind: Use) {
        if kind != users.kind || kind == Use::Write {
            (users.kind, users.before) = (kind, std::mem::take(&mut users.latest));
        }
        let is_unfinished =
            |&(id, serial): &(TaskId, u64)| self.all.get(id).is_some_and(|it| it.serial == serial && !it.has_ended);
        users.before.retain(is_unfinished);
        if users.latest.len() == users.latest.capacity() {
            users.latest.retain(is_unfinished);
            users.latest.reserve(users.latest.len());
        }
        for &(earlier, _) in users.before.iter().filter(|(earlier, _)| *earlier != id) {
            self.all[earlier].successors.push(id);
            self.all[id].blockers += 1;
        }
        users.latest.push((id, self.all[id].serial));
    }

    pub fn make_ready(&mut self, id: TaskId) {
        self.ready.extend(self.places(id));
    }

    /// As in gcc's runtime, a barrier takes the oldest task, and a task that waits takes the youngest.
    pub fn first_in(&self, queue: Queue) -> Option<TaskId> {
        let &(_, priority, _, oldest) =
            self.ready.range((queue, Reverse(u32::MAX), 0, 0)..).next().filter(|it| it.0 == queue)?;
        match queue {
            Queue::Team(_) => Some(oldest),
            _ => self.ready.range(..(queue, priority, u64::MAX, 0)).next_back().map(|place| place.3),
        }
    }

    /// The oldest ready descendant. A task that waits runs no others, as they might need a lock that it holds.
    pub fn first_below(&self, ancestor: TaskId) -> Option<TaskId> {
        let queue = Queue::Team(self.all[ancestor].team);
        let ready = self.ready.range((queue, Reverse(u32::MAX), 0, 0)..).take_while(|place| place.0 == queue);
        ready.take(FARTHEST_LOOK).map(|place| place.3).find(|&id| self.descends(id, ancestor))
    }

    pub fn descends(&self, id: TaskId, ancestor: TaskId) -> bool {
        std::iter::successors(self.all[id].parent, |&it| self.all[it].parent)
            .take(FARTHEST_LOOK)
            .any(|it| it == ancestor)
    }

    pub fn take(&mut self, id: TaskId) {
        self.places(id).for_each(|place| _ = self.ready.remove(&place));
    }

    fn places(&self, id: TaskId) -> impl Iterator<Item = Place> + use<> {
        let Task { team, parent, group, priority, serial, .. } = self.all[id];
        let queues = [Some(Queue::Team(team)), parent.map(Queue::Children), group.map(Queue::Group)];
        queues.into_iter().flatten().map(move |queue| (queue, Reverse(priority), serial, id))
    }

    /// The threads of those who may be waiting for this task, or to run it.
    pub fn watchers(&self, id: TaskId) -> impl Iterator<Item = u32> + use<> {
        let Task { parent, group, .. } = self.all[id];
        let tasks = [parent, group.map(|group| self.groups[group].owner)];
        tasks.map(|task| task.map(|task| &self.all[task]).filter(|it| it.goal.is_some())?.thread).into_iter().flatten()
    }

    pub fn is_cancelled(&self, id: TaskId) -> bool {
        let mut groups = std::iter::successors(self.all[id].group, |&group| self.groups[group].outer);
        groups.any(|group| self.groups[group].is_cancelled)
    }

    /// Gives the tasks that nothing blocks any more.
    pub fn end(&mut self, id: TaskId) -> Vec<TaskId> {
        let task = &mut self.all[id];
        let (parent, group, mut freed) = (task.parent, task.group, std::mem::take(&mut task.successors));
        task.has_ended = true;
        freed.retain(|&successor| {
            self.all[successor].blockers -= 1;
            self.all[successor].blockers == 0
        });
        group.into_iter().for_each(|group| self.groups[group].unfinished -= 1);
        if let Some(parent) = parent.map(|parent| &mut self.all[parent]) {
            parent.children -= 1;
            if parent.children == 0 {
                parent.uses.clear();
            }
        }
        let mut next = Some(id);
        while let Some(id) = next.filter(|&id| self.all[id].has_ended && self.all[id].heirs == 0) {
            next = self.all.remove(id).parent;
            next.into_iter().for_each(|parent| self.all[parent].heirs -= 1);
        }
        freed
    }
}
