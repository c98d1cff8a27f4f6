//! The collectives that only move data, against a model that says which element goes where.

use super::{clusters, collective};
use crate::mpi::Role;
use crate::request::Algorithm;
use crate::testing::{Cluster, Random, TestGuest, constant, seeded};
use proptest::prelude::*;

const NAMES: &[&str] = &[
    "Bcast",
    "Scatter",
    "Scatterv",
    "Gather",
    "Gatherv",
    "Allgather",
    "Allgatherv",
    "Alltoall",
    "Alltoallv",
    "Alltoallw",
];
const TYPES: &[(&str, usize)] =
    &[("MPI_UNSIGNED_CHAR", 1), ("MPI_SHORT", 2), ("MPI_INT", 4), ("MPI_UINT64_T", 8), ("MPI_2INT", 8)];
const LARGEST_COUNT: usize = 3;

#[derive(Clone, Debug)]
struct Case {
    name: &'static str,
    ranks: usize,
    root: usize,
    datatype: (&'static str, usize),
    in_place: bool,
    nonblocking: bool,
    seed: u64,
}

impl Case {
    fn is_varied(&self) -> bool {
        self.name.ends_with(['v', 'w'])
    }

    fn family(&self) -> &str {
        self.name.trim_end_matches(['v', 'w'])
    }

    /// How many elements `from` gives `to`.
    fn count(&self, from: usize, to: usize) -> usize {
        let key = match self.family() {
            _ if !self.is_varied() => 0,
            "Scatter" => to,
            "Alltoall" if self.in_place => (from + 1) * (to + 1),
            "Alltoall" => from * 64 + to,
            _ => from,
        };
        Random(self.seed ^ key as u64).below(LARGEST_COUNT + 1)
    }

    /// Where a divided buffer has a peer's block. The varied forms leave gaps, and reverse the order.
    fn start(&self, peer: usize) -> usize {
        if self.is_varied() { (self.ranks - 1 - peer) * (LARGEST_COUNT + 1) } else { peer * self.count(0, 0) }
    }

    fn works_in_place(&self, rank: usize) -> bool {
        self.in_place && (self.name.starts_with("All") || rank == self.root) || self.name == "Bcast"
    }

    /// A rank's send (0) or receive (1) buffer before the call.
    fn initial(&self, rank: usize, which: u64) -> Vec<u8> {
        let mut random = Random(self.seed ^ (rank as u64) << 8 ^ which << 16);
        (0..self.ranks * (LARGEST_COUNT + 1) * self.datatype.1).map(|_| random.below(256) as u8).collect()
    }

    fn expected(&self, to: usize) -> Vec<u8> {
        let mut buffer = self.initial(to, 1);
        for from in 0..self.ranks {
            let in_place = self.works_in_place(from);
            let (source, target) = match self.family() {
                "Bcast" if from == self.root => (0, 0),
                "Scatter" if from == self.root && !(in_place && to == from) => (self.start(to), 0),
                "Gather" if to == self.root => (if in_place { self.start(from) } else { 0 }, self.start(from)),
                "Allgather" => (if in_place { self.start(from) } else { 0 }, self.start(from)),
                "Alltoall" => (self.start(to), self.start(from)),
                _ => continue,
            };
            let (sent, size) = (self.initial(from, u64::from(in_place && self.family() != "Scatter")), self.datatype.1);
            let bytes = self.count(from, to) * size;
            buffer[target * size..][..bytes].copy_from_slice(&sent[source * size..][..bytes]);
        }
        buffer
    }

    async fn run(&self, guest: &TestGuest) -> Vec<u8> {
        let (me, root, datatype) = (guest.rank, self.root as i64, constant(self.datatype.0));
        let [send, receive] = [0, 1].map(|which| guest.store(&self.initial(me, which)));
        let or_in_place = |buffer| if self.works_in_place(me) { constant("MPI_IN_PLACE") } else { buffer };
        let array =
            |of: &dyn Fn(usize) -> usize| guest.store(&(0..self.ranks).map(|peer| of(peer) as i32).collect::<Vec<_>>());
        let divided = |count: &dyn Fn(usize) -> usize| match self.name {
            "Alltoallw" => vec![
                array(count),
                array(&|peer| self.start(peer) * self.datatype.1),
                guest.store(&vec![datatype; self.ranks]),
            ],
            _ if self.is_varied() => vec![array(count), array(&|peer| self.start(peer)), datatype],
            _ => vec![count(0) as i64, datatype],
        };
        let (out, into) = (divided(&|to| self.count(me, to)), divided(&|from| self.count(from, me)));
        let (own_out, own_in) =
            (vec![self.count(me, self.root) as i64, datatype], vec![self.count(self.root, me) as i64, datatype]);
        let arguments = match self.family() {
            "Bcast" => vec![vec![receive], own_in, vec![root]],
            "Scatter" => vec![vec![send], out, vec![or_in_place(receive)], own_in, vec![root]],
            "Gather" => vec![vec![or_in_place(send)], own_out, vec![receive], into, vec![root]],
            "Allgather" => vec![vec![or_in_place(send)], own_out, vec![receive], into],
            _ => vec![vec![or_in_place(send)], out, vec![receive], into],
        };
        collective(guest, self.name, self.nonblocking, &arguments.concat()).await;
        guest.load(receive, self.initial(me, 1).len())
    }
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn elements_arrive_where_the_model_and_the_trace_say(
        cluster in clusters(),
        name in prop::sample::select(NAMES),
        datatype in prop::sample::select(TYPES),
        (root, in_place, nonblocking) in any::<(usize, bool, bool)>(),
    ) {
        let case = Case { name, ranks: cluster.ranks, root: root % cluster.ranks, datatype, in_place, nonblocking, seed: cluster.seed };
        let outcome = cluster.run(async |guest| case.run(guest).await);
        let calls: Vec<_> = outcome.calls.iter().filter(|call| call.index == 1).collect();
        for buffer in calls.iter().flat_map(|call| &call.buffers).filter(|buffer| buffer.role == Role::Recv) {
            prop_assert_eq!(buffer.sources.len(), buffer.after.len());
            for (value, sources) in buffer.after.iter().zip(&buffer.sources) {
                let traced: Vec<_> = sources.iter().map(|&(rank, index)| &calls[rank.index()].buffers[0].before[index as usize]).collect();
                prop_assert_eq!(traced, [value]);
            }
        }
        prop_assert_eq!(outcome.finished(), (0..case.ranks).map(|rank| case.expected(rank)).collect::<Vec<_>>());
    }

    #[test]
    fn nobody_leaves_a_barrier_before_all_have_come(cluster in clusters(), nonblocking: bool) {
        let arrived = std::cell::Cell::new(0);
        let seen = cluster.run(async |guest| {
            arrived.update(|count| count + 1);
            collective(guest, "Barrier", nonblocking, &[]).await;
            arrived.get()
        });
        prop_assert_eq!(seen.finished(), vec![cluster.ranks; cluster.ranks]);
    }
}

#[test]
fn algorithms_take_their_textbook_messages_and_rounds() {
    let cost = |algorithm, name: &str, count: i64| {
        let outcome = Cluster { algorithm: Some(algorithm), ..Cluster::of(8) }.run(async |guest| {
            let (send, receive, int) = (guest.store(&[1; 8]), guest.store(&[0; 8]), constant("MPI_INT"));
            let arguments = if name == "Bcast" {
                vec![send, count, int, 3]
            } else {
                vec![send, receive, count, int, constant("MPI_SUM")]
            };
            collective(guest, name, false, &arguments).await;
        });
        let rounds: Vec<u32> = outcome
            .calls
            .iter()
            .filter(|call| call.index == 1)
            .flat_map(|call| &call.sent)
            .map(|sent| sent.round)
            .collect();
        (rounds.len(), rounds.iter().max().unwrap() + 1)
    };
    assert_eq!(cost(Algorithm::Linear, "Bcast", 1), (7, 7));
    assert_eq!(cost(Algorithm::BinomialTree, "Bcast", 1), (7, 3));
    assert_eq!(cost(Algorithm::BinomialTree, "Allreduce", 1), (14, 6));
    assert_eq!(cost(Algorithm::RecursiveDoubling, "Allreduce", 1), (24, 3));
    assert_eq!(cost(Algorithm::Ring, "Allreduce", 8), (2 * 7 * 8, 2 * 7));
}
