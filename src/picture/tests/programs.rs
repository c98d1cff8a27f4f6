//! Seeded programs in which no two elements start with the same value, so that a value tells where it came from.

use super::report;
use crate::picture::Recording;
use crate::request::Algorithm;
use crate::testing::{Cluster, Random, TestGuest, constant};
use crate::trace::{Array, Value};
use proptest::prelude::*;
use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Task {
    #[default]
    Broadcast,
    Scatterv,
    Gatherv,
    Allgather,
    Alltoall,
    Reduce,
    Allreduce,
    /// `MPI_Sendrecv` along a line, whose ends have `MPI_PROC_NULL` beyond them.
    Shift,
    /// The same with a vector type.
    ShiftColumn,
    Halo,
    PersistentHalo,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Program {
    pub task: Task,
    pub ranks: usize,
    pub count: usize,
    /// Into how many communicators the ranks are split; 0 for none.
    pub groups: usize,
    pub has_doubles: bool,
    /// Whether some values are very large, very small or endless fractions.
    pub has_long_values: bool,
    /// Whether some variables have several dimensions, and some buffers start inside their variable.
    pub has_shapes: bool,
    pub algorithm: Algorithm,
    pub seed: u64,
}

/// The element that a value stood in at first.
#[derive(Clone, Debug, PartialEq)]
pub struct Home {
    pub rank: usize,
    pub name: String,
    pub shape: Vec<u64>,
    pub index: u64,
}

pub struct Run {
    pub recording: Rc<Recording>,
    /// By the bits of the value.
    homes: HashMap<u64, Home>,
}

struct Rank<'a> {
    program: Program,
    guest: &'a TestGuest,
    homes: &'a RefCell<HashMap<u64, Home>>,
    random: Random,
    variables: usize,
}

impl Home {
    /// Such as "a[1][2][3]".
    pub fn element(&self) -> String {
        let below = |dimension: usize| self.shape[dimension + 1..].iter().product::<u64>();
        let subscript = |dimension: usize| format!("[{}]", self.index / below(dimension) % self.shape[dimension]);
        self.name.clone() + &(0..self.shape.len()).map(subscript).collect::<String>()
    }
}

impl Run {
    pub fn home(&self, value: &Value) -> &Home {
        let Value::Number(number) = value else { panic!("{value:?}") };
        &self.homes[&number.to_bits()]
    }
}

pub fn programs() -> impl Strategy<Value = Program> {
    use Task::*;
    let collectives = [Broadcast, Scatterv, Gatherv, Allgather, Alltoall, Reduce, Allreduce];
    let tasks = [&collectives[..], &[Shift, ShiftColumn, Halo, PersistentHalo]].concat();
    any::<u64>().prop_map(move |seed| {
        let mut random = Random(seed);
        let ranks = random.pick(&[1, 2, 3, 4, 4, 5, 7, 9, 16, 16, 48]);
        Program {
            task: random.pick(&tasks),
            ranks,
            count: random.pick(&[0, 1, 1, 2, 3, 4, 6, 20, 1500]).min(5000 / (ranks * ranks)),
            groups: random.pick(&[0, 0, 0, 1, 2, 4]),
            has_doubles: random.pick(&[false, true]),
            has_long_values: random.pick(&[false, true]),
            has_shapes: random.pick(&[false, true, true]),
            algorithm: random.pick(&[Algorithm::Linear, Algorithm::BinomialTree, Algorithm::Ring]),
            seed,
        }
    })
}

impl Program {
    pub fn run(self) -> Run {
        let homes = RefCell::default();
        let cluster = Cluster { seed: self.seed, algorithm: Some(self.algorithm), ..Cluster::of(self.ranks) };
        let mut report = report(cluster, async |guest| {
            let random = Random(self.seed ^ guest.rank as u64);
            Rank { program: self, guest, homes: &homes, random, variables: 0 }.run().await;
        });
        let homes: HashMap<u64, Home> = homes.into_inner();
        // These guests have no debug information, so the test says what the toolchain would.
        for buffer in report.calls.iter_mut().flat_map(|call| &mut call.buffers) {
            let Some(Value::Number(first)) = buffer.before.first() else { continue };
            let Home { name, shape, index, .. } = homes[&first.to_bits()].clone();
            let start = index - buffer.offsets[0] as u64 / buffer.element_extent;
            (buffer.name, buffer.shape) = (Some(name.clone()), shape);
            buffer.array = Some(Array { name, start, ..Array::default() });
        }
        Run { recording: Rc::new(Recording::new(report)), homes }
    }
}

impl Rank<'_> {
    async fn run(&mut self) {
        let (Program { task, count, groups, seed, .. }, guest) = (self.program, self.guest);
        let mut comm = constant("MPI_COMM_WORLD");
        if groups > 0 {
            comm = guest.get("MPI_Comm_split", &[comm, (guest.rank % groups) as i64, -(guest.rank as i64)]).await;
        }
        let rank = i64::from(guest.get::<i32>("MPI_Comm_rank", &[comm]).await);
        let size = i64::from(guest.get::<i32>("MPI_Comm_size", &[comm]).await);
        let (root, all, n) = ((seed % size as u64) as i64, count * size as usize, count as i64);
        let of = constant(if self.program.has_doubles { "MPI_DOUBLE" } else { "MPI_INT" });
        // Uneven parts, from the last rank's to the first's, with a gap after every other one.
        let counts: Vec<i32> = (0..size as i32).map(|peer| count as i32 + peer % 2).collect();
        let starts: Vec<i32> = (0..size as i32).rev().map(|place| place * (count as i32 + 1)).collect();
        let (own, counts, starts) = (counts[rank as usize].into(), guest.store(&counts), guest.store(&starts));
        let (wide, ignored) = (all + size as usize, constant("MPI_STATUS_IGNORE"));
        let (name, arguments) = match task {
            Task::Broadcast => ("MPI_Bcast", vec![self.array(count), n, of, root, comm]),
            Task::Scatterv => {
                ("MPI_Scatterv", vec![self.array(wide), counts, starts, of, self.array(count + 1), own, of, root, comm])
            }
            Task::Gatherv => {
                ("MPI_Gatherv", vec![self.array(count + 1), own, of, self.array(wide), counts, starts, of, root, comm])
            }
            Task::Allgather => ("MPI_Allgather", vec![self.array(count), n, of, self.array(all), n, of, comm]),
            Task::Alltoall => ("MPI_Alltoall", vec![self.array(all), n, of, self.array(all), n, of, comm]),
            Task::Reduce => {
                ("MPI_Reduce", vec![self.array(count), self.array(count), n, of, constant("MPI_MAX"), root, comm])
            }
            Task::Allreduce => {
                ("MPI_Allreduce", vec![self.array(count), self.array(count), n, of, constant("MPI_MIN"), comm])
            }
            Task::Shift | Task::ShiftColumn => {
                let peer = |peer: i64| if (0..size).contains(&peer) { peer } else { constant("MPI_PROC_NULL") };
                let mut sent = [self.array(4 * count), n, of];
                if task == Task::ShiftColumn {
                    let column = guest.store(&[guest.get::<i64>("MPI_Type_vector", &[n, 1, 4, of]).await]);
                    guest.call("MPI_Type_commit", &[column]).await;
                    sent = [sent[0], 1, guest.load(column, 1)[0]];
                }
                let received = [self.array(count), n, of, peer(rank - 1), 5, comm, ignored];
                ("MPI_Sendrecv", [&sent[..], &[peer(rank + 1), 5], &received].concat())
            }
            Task::Halo | Task::PersistentHalo => {
                let (requests, is_persistent) = (guest.store(&[0_i64; 4]), task == Task::PersistentHalo);
                let names = if is_persistent { ["MPI_Recv_init", "MPI_Send_init"] } else { ["MPI_Irecv", "MPI_Isend"] };
                for (nth, way) in [-1, 1, 1, -1].into_iter().enumerate() {
                    let (peer, tag, request) =
                        ((rank + way).rem_euclid(size), nth as i64 / 2, requests + 8 * nth as i64);
                    guest.call(names[nth % 2], &[self.array(count), n, of, peer, tag, comm, request]).await;
                }
                if is_persistent {
                    guest.call("MPI_Startall", &[4, requests]).await;
                }
                ("MPI_Waitall", vec![4, requests, constant("MPI_STATUSES_IGNORE")])
            }
        };
        guest.call(name, &arguments).await;
    }

    /// The address of an element of a new variable, from which on it has at least `length`.
    fn array(&mut self, length: usize) -> i64 {
        let name = ["a", "b", "c", "d"][self.variables];
        self.variables += 1;
        // All ranks declare the same variables, but need not point at the same element.
        let mut shared = Random(self.program.seed + self.variables as u64);
        let has_shapes = self.program.has_shapes;
        let inner: Vec<u64> = if has_shapes { shared.pick(&[&[][..], &[4], &[2, 3]]).into() } else { Vec::new() };
        let start = if has_shapes && shared.below(2) == 0 { self.random.below(3) } else { 0 };
        let row: u64 = inner.iter().product();
        let shape = [&[(length as u64 + 3).div_ceil(row)][..], &inner].concat();
        let home = |index| Home { rank: self.guest.rank, name: name.into(), shape: shape.clone(), index };
        let homes: Vec<Home> = (0..shape[0] * row).map(home).collect();
        let values: Vec<f64> = homes.into_iter().map(|home| self.new_value(home)).collect();
        match self.program.has_doubles {
            true => self.guest.store(&values) + 8 * start as i64,
            false => self.guest.store(&values.iter().map(|&it| it as i32).collect::<Vec<_>>()) + 4 * start as i64,
        }
    }

    fn new_value(&mut self, home: Home) -> f64 {
        let mut homes = self.homes.borrow_mut();
        let factors: &[f64] =
            match (self.program.has_long_values && self.random.below(8) == 0, self.program.has_doubles) {
                (false, _) => &[1.0],
                (true, false) => &[-1.0, 1001.0, -50_001.0],
                (true, true) => &[-0.25, 1.0 / 3.0, -1e-9, 1.234_567e12],
            };
        let (factor, first) = (self.random.pick(factors), homes.len() + 1);
        let mut values = (first..).map(|count| count as f64 * factor);
        let value = values.find(|value| !homes.contains_key(&value.to_bits())).unwrap();
        homes.insert(value.to_bits(), home);
        value
    }
}
