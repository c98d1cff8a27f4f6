//! Holds [`Order`] against a reference that keeps, for each strand and object, the set of all accesses in its past.

use super::order::Order;
use super::step::Step;
use crate::program::races::Record;
use crate::testing::{Random, cases};
use std::collections::{BTreeMap, BTreeSet};

type Past = BTreeSet<usize>;

const TEAM: u64 = 100;
const AMPLE: usize = 1 << 20;

/// A run that takes each step in both.
struct Run {
    order: Order,
    random: Random,
    /// Whether the two must also agree on what is not ordered.
    is_exact: bool,
    accesses: Vec<Record>,
    /// By thread: its own past, and those of the tasks that it is running.
    strands: BTreeMap<usize, Vec<Past>>,
    objects: BTreeMap<u64, Past>,
    unordered: usize,
}

impl Run {
    fn new(seed: u32, bytes: usize, is_exact: bool) -> Run {
        let (order, random, strands) = (Order::new(bytes), Random(seed.into()), [(0, vec![Past::new()])].into());
        Run { order, random, is_exact, accesses: Vec::new(), strands, objects: BTreeMap::new(), unordered: 0 }
    }

    fn past(&mut self, thread: usize) -> &mut Past {
        self.strands.get_mut(&thread).unwrap().last_mut().unwrap()
    }

    fn take(&mut self, thread: usize, step: Step) {
        assert_eq!(self.order.take(thread, step), Some(()), "{step:?}");
    }

    /// As the guest judges it.
    fn access(&mut self, thread: usize) {
        let past = self.past(thread).clone();
        let (now, clock) = self.order.view(thread).unwrap();
        for (index, earlier) in self.accesses.iter().enumerate() {
            let seems_ordered = earlier.slot() == now.slot() || earlier.epoch() <= clock.at(earlier.slot());
            assert!(seems_ordered || !past.contains(&index), "a false race");
            assert!(!seems_ordered || past.contains(&index) || !self.is_exact, "a missed race");
            self.unordered += usize::from(!seems_ordered);
        }
        assert_eq!(self.order.scene_of(now).unwrap().thread, thread);
        let index = self.accesses.len();
        self.past(thread).insert(index);
        self.accesses.push(now);
    }

    fn access_or_synchronise(&mut self, thread: usize) {
        let object = self.random.below(4) as u64;
        match self.random.below(8) {
            0 => {
                let released = self.objects.get(&object).cloned().unwrap_or_default();
                self.past(thread).extend(released);
                self.take(thread, Step::Acquire(object));
            }
            way @ (1 | 2) => {
                let past = self.past(thread).clone();
                self.objects.entry(object).or_default().extend(past);
                if way == 1 {
                    return self.take(thread, Step::Release(object));
                }
                // The guest puts this one off, and counts on by itself.
                self.order.publish(thread, object).unwrap();
                let epoch = self.order.view(thread).unwrap().0.epoch();
                self.order.catch_up(thread, Record::LAST_EPOCH.min(epoch + 1)).unwrap();
            }
            _ => self.access(thread),
        }
    }

    fn start(&mut self, parent: usize, thread: usize) {
        let past = self.past(parent).clone();
        self.strands.insert(thread, vec![past]);
        self.take(parent, Step::Start { thread });
    }

    /// Threads start and join each other. Unless `is_exact`, a new one gets the lowest number that is free.
    fn threads(&mut self, steps: usize) {
        for step in 1..=steps {
            let living: Vec<usize> = self.strands.keys().copied().collect();
            let (thread, other) = (self.random.pick(&living), self.random.pick(&living));
            match self.random.below(10) {
                0 if self.is_exact => self.start(thread, step),
                0 => self.start(thread, (0..).find(|number| !living.contains(number)).unwrap()),
                1 if other != thread => {
                    let past = self.strands.remove(&other).unwrap().remove(0);
                    self.past(thread).extend(past);
                    self.take(thread, Step::Join { thread: other });
                }
                _ => self.access_or_synchronise(thread),
            }
            assert_eq!(self.order.is_parallel(), self.strands.len() > 1);
        }
    }

    /// One region of threads that have been started, with barriers and at most so many tasks.
    fn region(&mut self, size: usize, barriers: usize, mut tasks: u64) {
        let forked = self.past(0).clone();
        self.take(0, Step::Fork(TEAM));
        for thread in 0..size {
            self.past(thread).extend(forked.clone());
            self.take(thread, Step::Enter { team: TEAM, member: thread as u32 });
        }
        // Each thread's count of arrivals and departures, and the past of each barrier.
        let (mut passed, mut gathered) = (vec![0; size], vec![Past::new(); barriers]);
        let (mut waiting, mut phase) = (Vec::<(u64, Past)>::new(), 0);
        while passed.iter().any(|&steps| steps < 2 * barriers) {
            let is_quiet = waiting.is_empty() && self.strands.values().all(|strands| strands.len() == 1);
            phase += usize::from(is_quiet && passed.iter().all(|&steps| steps > 2 * phase));
            let thread = self.random.below(size);
            let (is_in_task, own_phase) = (self.strands[&thread].len() > 1, passed[thread] / 2);
            let can_work = is_in_task || (passed[thread] % 2 == 0 && own_phase < barriers);
            match self.random.below(10) {
                0 | 1 if can_work && tasks > 0 => {
                    tasks -= 1;
                    waiting.push((tasks, self.past(thread).clone()));
                    self.take(thread, Step::CreateTask(tasks));
                }
                2 if !waiting.is_empty() && own_phase == phase => {
                    let (task, past) = waiting.swap_remove(self.random.below(waiting.len()));
                    self.strands.get_mut(&thread).unwrap().push(past);
                    self.take(thread, Step::BeginTask(task));
                }
                3 | 4 if is_in_task => {
                    gathered[phase].extend(self.strands.get_mut(&thread).unwrap().pop().unwrap());
                    self.take(thread, Step::EndTask);
                }
                3 if can_work => {
                    gathered[own_phase].extend(self.past(thread).clone());
                    passed[thread] += 1;
                    self.take(thread, Step::Arrive(TEAM));
                }
                _ if can_work => self.access_or_synchronise(thread),
                _ if own_phase < phase => {
                    self.past(thread).extend(gathered[own_phase].clone());
                    passed[thread] += 1;
                    self.take(thread, Step::Depart);
                }
                _ => {}
            }
        }
        for thread in 0..size {
            self.access(thread);
            let past = self.past(thread).clone();
            self.past(0).extend(past);
            self.take(thread, Step::Leave);
        }
        self.take(0, Step::Rejoin(TEAM));
        assert!(!self.order.is_parallel());
        self.access(0);
    }

    fn regions(&mut self, barriers: usize, tasks: u64) {
        let size = 2 + self.random.below(3);
        (1..size).for_each(|thread| self.start(0, thread));
        self.region(size, barriers, tasks);
        self.region(size, barriers, tasks);
    }
}

/// Also checks that the runs had races to find.
fn each_seed(usual: u32, bytes: usize, is_exact: bool, work: impl Fn(&mut Run)) {
    let unordered = (0..cases(usual)).map(|seed| {
        let mut run = Run::new(seed, bytes, is_exact);
        work(&mut run);
        run.unordered
    });
    assert!(unordered.sum::<usize>() > usual as usize);
}

#[test]
fn threads_and_locks_are_ordered_exactly() {
    each_seed(60, AMPLE, true, |run| run.threads(120));
}

#[test]
fn teams_and_tasks_are_ordered_exactly() {
    each_seed(60, AMPLE, true, |run| run.regions(3, 12));
}

#[test]
fn shared_slots_and_full_tables_make_no_false_race() {
    each_seed(20, 200, false, |run| run.threads(200));
    each_seed(4, 200, false, |run| run.regions(12, 150));
    each_seed(4, AMPLE, false, |run| run.regions(12, 150));
}

#[test]
fn a_slot_whose_epochs_are_used_up_is_replaced() {
    each_seed(20, AMPLE, true, |run| {
        run.order.catch_up(0, Record::LAST_EPOCH - 1);
        run.regions(1, 0);
    });
}

#[test]
fn a_fence_pairs_with_any_release_or_acquire() {
    for steps in [[Step::Fence, Step::Fence], [Step::Release(1), Step::Fence], [Step::Fence, Step::Acquire(1)]] {
        let mut run = Run::new(0, AMPLE, true);
        run.start(0, 1);
        run.access(0);
        run.take(0, steps[0]);
        run.access(0);
        run.take(1, steps[1]);
        run.past(1).insert(0);
        run.access(1);
    }
}

#[test]
fn no_order_of_steps_fails() {
    let (mut order, mut random) = (Order::new(2000), Random(1));
    for _ in 0..cases(20_000) {
        let [thread, step, object, number] = [4, 20, 3, 4].map(|bound| random.below(bound));
        order.take(thread, Step::read(step as i32, object as u64, number as u64).unwrap());
        assert!(order.view(thread).is_none_or(|(now, _)| now.slot() < order.slots()));
    }
}
