//! Happens-before among the threads and tasks of one rank. Where it must simplify, it adds order and never takes any away.

use super::clock::{Clock, Slot};
use super::step::{Construct, Scene, Step};
use crate::program::races::Record;
use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

/// The tasks of one thread take so many slots in turn. It is a prime, so that no regular pattern of tasks meets it.
const SLOTS_FOR_TASKS: usize = 31;
/// With so many slots in use, tasks get no more, since each makes every clock longer.
const MANY_SLOTS: usize = 256;
/// What an entry of a table costs beside its clock, in epochs.
const ENTRY: usize = 16;

type Shared = Rc<RefCell<Clock>>;

pub struct Order {
    threads: Vec<Thread>,
    slots: Vec<Slot>,
    objects: HashMap<u64, Clock>,
    /// Those that have not begun.
    tasks: HashMap<u64, Clock>,
    /// How many epochs either of these tables may hold.
    room: usize,
    /// Of those who have come to each barrier, until the first leaves it.
    barriers: HashMap<u64, Shared>,
    /// What each team's master had seen at the fork, and what its members have when they leave.
    teams: HashMap<u64, (Clock, Clock)>,
    /// All that was ever released. A fence acquires it.
    released: Clock,
    /// What every acquire gets: all before a fence, and the objects that the table had no room for.
    fenced: Clock,
    /// The threads that are not `is_idle`.
    busy: usize,
}

#[derive(Default)]
struct Thread {
    /// The thread itself, and then the tasks that it is running.
    strands: Vec<Strand>,
    /// It has been joined, or waits in OpenMP's pool.
    is_idle: bool,
    slots_for_tasks: Vec<usize>,
    tasks_begun: usize,
}

#[derive(Default)]
struct Strand {
    slot: usize,
    clock: Clock,
    scene: Scene,
    /// Where it was when it entered each of its teams.
    outer: Vec<Scene>,
    /// The barrier that it waits at.
    arrival: Option<(u64, Shared)>,
}

impl Order {
    /// With only the main thread. Its tables take about `bytes`.
    pub fn new(bytes: usize) -> Order {
        let (threads, slots, objects, tasks, barriers, teams, released, fenced) = Default::default();
        let room = bytes / 2 / size_of::<u32>();
        let mut order = Order { threads, slots, objects, tasks, room, barriers, teams, released, fenced, busy: 0 };
        order.start(0, None, Clock::default());
        order
    }

    /// Whether an access can now race at all.
    pub fn is_parallel(&self) -> bool {
        self.busy > 1 || !self.teams.is_empty()
    }

    pub fn slots(&self) -> usize {
        self.slots.len()
    }

    pub fn scene_of(&self, access: Record) -> Option<Scene> {
        Some(self.slots.get(access.slot())?.scene_at(access.epoch()))
    }

    /// The moment at which a thread is, and its past.
    pub fn view(&self, thread: usize) -> Option<(Record, &Clock)> {
        let Strand { slot, clock, .. } = self.threads.get(thread)?.strands.last()?;
        Some((Record::at(*slot, clock.at(*slot)), clock))
    }

    /// The guest counts on by itself, and has come to `epoch`.
    pub fn catch_up(&mut self, thread: usize, epoch: u32) -> Option<()> {
        let Strand { slot, clock, .. } = self.threads.get_mut(thread)?.strands.last_mut()?;
        clock.raise(*slot, epoch);
        self.slots[*slot].epoch = self.slots[*slot].epoch.max(epoch);
        Some(())
    }

    /// A release after which the guest begins the next epoch by itself.
    pub fn publish(&mut self, thread: usize, object: u64) -> Option<()> {
        if !self.has_room(&self.objects) {
            self.objects.drain().for_each(|(_, clock)| self.fenced.join(&clock));
        }
        let clock = &self.threads.get(thread)?.strands.last()?.clock;
        self.objects.entry(object).or_default().join(clock);
        self.released.join(clock);
        Some(())
    }

    /// `None` for a step that makes no sense, as after a wild store of the guest's.
    pub fn take(&mut self, thread: usize, step: Step) -> Option<()> {
        let has_room_for_task = self.has_room(&self.tasks);
        let strand = self.threads.get_mut(thread)?.strands.last_mut()?;
        match step {
            Step::Look | Step::Return | Step::End => return Some(()),
            Step::Forget(object) => return self.objects.remove(&object).map(drop).or(Some(())),
            Step::Acquire(object) => {
                self.objects.get(&object).into_iter().chain([&self.fenced]).for_each(|past| strand.clock.join(past));
                return Some(());
            }
            Step::Release(object) => self.publish(thread, object)?,
            Step::Fence => {
                strand.clock.join(&self.released);
                self.released.join(&strand.clock);
                self.fenced.join(&strand.clock);
            }
            Step::Start { thread: child } => {
                let past = strand.clock.clone();
                self.start(child, Some(thread), past);
            }
            Step::Join { thread: child } => {
                let past = self.threads.get(child)?.strands.first()?.clock.clone();
                self.threads[thread].strands.last_mut()?.clock.join(&past);
                self.set_idle(child, true);
            }
            Step::Arrive(barrier) => {
                let gathered = self.barriers.entry(barrier).or_default();
                gathered.borrow_mut().join(&strand.clock);
                strand.arrival = Some((barrier, gathered.clone()));
            }
            Step::Depart => {
                let (barrier, gathered) = strand.arrival.take()?;
                strand.clock.join(&gathered.borrow());
                if self.barriers.get(&barrier).is_some_and(|open| Rc::ptr_eq(open, &gathered)) {
                    self.barriers.remove(&barrier);
                }
            }
            Step::Fork(team) => drop(self.teams.insert(team, (strand.clock.clone(), Clock::default()))),
            Step::Enter { team, member } => {
                strand.clock.join(&self.teams.get(&team)?.0);
                strand.outer.push(strand.scene);
                let (member, construct) = (Some((team, member)), Construct::Region);
                strand.scene = Scene { member, construct, shares: 0, ..strand.scene };
                self.set_idle(thread, false);
            }
            Step::Leave => {
                let (team, member) = strand.scene.member?;
                self.teams.get_mut(&team)?.1.join(&strand.clock);
                strand.scene = strand.outer.pop()?;
                self.set_idle(thread, member != 0);
            }
            Step::Rejoin(team) => {
                strand.clock.join(&self.teams.remove(&team)?.1);
                self.barriers.remove(&team).inspect(|tasks| strand.clock.join(&tasks.borrow()));
            }
            Step::Work(construct) => {
                strand.scene.shares += u32::from(matches!(construct, Construct::Loop | Construct::Sections));
                strand.scene.construct = construct;
            }
            Step::WorkDone if strand.scene.member.is_some() => strand.scene.construct = Construct::Region,
            Step::WorkDone => strand.scene.construct = Construct::Thread,
            Step::CreateTask(task) if has_room_for_task => drop(self.tasks.insert(task, strand.clock.clone())),
            Step::CreateTask(task) => {
                self.tasks.remove(&task);
                self.released.join(&strand.clock);
            }
            Step::BeginTask(task) => self.begin_task(thread, task)?,
            Step::EndTask => self.end_task(thread)?,
        }
        self.next_epoch(thread)
    }

    fn has_room(&self, table: &HashMap<u64, Clock>) -> bool {
        table.len() * (self.slots.len() + ENTRY) < self.room
    }

    fn start(&mut self, thread: usize, parent: Option<usize>, clock: Clock) {
        if self.threads.len() <= thread {
            self.threads.resize_with(thread + 1, || Thread { is_idle: true, ..Thread::default() });
        }
        let earlier = self.threads[thread].strands.first().map(|strand| strand.slot);
        let slot = earlier.or_else(|| self.new_slot(Record::SLOTS)).unwrap_or(thread % Record::SLOTS);
        let scene = Scene { thread, parent, ..Scene::default() };
        self.threads[thread].strands = vec![Strand { slot, clock, scene, ..Strand::default() }];
        self.set_idle(thread, false);
        self.next_epoch(thread);
    }

    fn set_idle(&mut self, thread: usize, is_idle: bool) {
        let was_idle = std::mem::replace(&mut self.threads[thread].is_idle, is_idle);
        self.busy = self.busy + usize::from(was_idle) - usize::from(is_idle);
    }

    fn new_slot(&mut self, most: usize) -> Option<usize> {
        let slot = Some(self.slots.len()).filter(|&slot| slot < most)?;
        self.slots.push(Slot::default());
        Some(slot)
    }

    fn next_epoch(&mut self, thread: usize) -> Option<()> {
        let slot = self.threads[thread].strands.last()?.slot;
        let is_used_up = self.slots[slot].epoch == Record::LAST_EPOCH;
        let fresh = is_used_up.then(|| self.new_slot(Record::SLOTS)).flatten().unwrap_or(slot);
        let Thread { strands, slots_for_tasks, .. } = &mut self.threads[thread];
        slots_for_tasks.iter_mut().filter(|it| **it == slot).for_each(|it| *it = fresh);
        let strand = strands.last_mut()?;
        strand.slot = fresh;
        strand.clock.raise(fresh, self.slots[fresh].next_epoch(strand.scene));
        Some(())
    }

    fn begin_task(&mut self, thread: usize, task: u64) -> Option<()> {
        let clock = self.tasks.remove(&task).unwrap_or_else(|| self.released.clone());
        if self.threads[thread].slots_for_tasks.len() < SLOTS_FOR_TASKS {
            let slot = self.new_slot(MANY_SLOTS);
            self.threads[thread].slots_for_tasks.extend(slot);
        }
        let Thread { strands, slots_for_tasks, tasks_begun, .. } = &mut self.threads[thread];
        let outer = strands.last()?;
        let slot = tasks_begun.checked_rem(slots_for_tasks.len()).map_or(outer.slot, |turn| slots_for_tasks[turn]);
        *tasks_begun += 1;
        let scene = Scene { construct: Construct::Task, ..outer.scene };
        strands.push(Strand { slot, clock, scene, ..Strand::default() });
        Some(())
    }

    /// A task comes before the end of its team's next barrier.
    fn end_task(&mut self, thread: usize) -> Option<()> {
        let strands = &mut self.threads[thread].strands;
        let task = (strands.len() > 1).then(|| strands.pop())??;
        let (team, _) = task.scene.member?;
        let mut arrivals = strands.iter().filter_map(|strand| strand.arrival.as_ref());
        let awaited = arrivals.rfind(|(barrier, _)| *barrier == team).map(|(_, gathered)| gathered);
        awaited.unwrap_or_else(|| self.barriers.entry(team).or_default()).borrow_mut().join(&task.clock);
        Some(())
    }
}
