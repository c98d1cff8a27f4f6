//! The simulated cluster's defaults, with long buffers and with many ranks.

use super::collective;
use super::reductions::compose;
use crate::mpi::{Method, Role};
use crate::request::Mode;
use crate::testing::{Cluster, TestGuest, constant, seeded};
use crate::trace::Call;
use proptest::prelude::*;

/// Of pairs of ints: just over 64 KiB.
const LONG: usize = 8200;

fn on_nodes(ranks: usize) -> Cluster {
    Cluster { has_nodes: true, ..Cluster::of(ranks) }
}

/// Calls a collective with `count` ints for each rank, and rank 1 as its root.
async fn call(guest: &TestGuest, name: &str, count: usize, ranks: usize) {
    let room = vec![guest.rank as i32; if count > LONG { count } else { count * ranks }];
    let (send, receive, count) = (guest.store(&room), guest.store(&room), count as i64);
    let [int, sum] = ["MPI_INT", "MPI_SUM"].map(constant);
    let arguments = match name {
        "Barrier" => vec![],
        "Bcast" => vec![send, count, int, 1],
        "Scatter" | "Gather" => vec![send, count, int, receive, count, int, 1],
        "Allgather" | "Alltoall" => vec![send, count, int, receive, count, int],
        "Reduce" => vec![send, receive, count, int, sum, 1],
        _ => vec![send, receive, count, int, sum],
    };
    collective(guest, name, false, &arguments).await;
}

fn rounds<'a>(calls: impl Iterator<Item = &'a Call>) -> u32 {
    calls.flat_map(|call| &call.sent).map(|sent| sent.round + 1).max().unwrap_or(0)
}

#[test]
fn every_default_takes_the_rounds_of_the_manual() {
    // With 16 ranks, and with 21.
    let table = [
        ("Barrier", 0, [4, 6]),
        ("Bcast", 1, [4, 5]),
        ("Bcast", 2 * LONG, [8, 9]),
        ("Reduce", 1, [4, 5]),
        ("Reduce", 2 * LONG, [8, 9]),
        ("Allreduce", 1, [4, 6]),
        ("Allreduce", 2 * LONG, [8, 10]),
        ("Reduce_scatter_block", 1, [4, 6]),
        ("Scatter", 1, [4, 5]),
        ("Gather", 1, [4, 5]),
        ("Allgather", 1, [4, 5]),
        ("Scan", 1, [4, 5]),
        ("Alltoall", 64, [4, 5]),
        ("Alltoall", 65, [15, 20]),
    ];
    for (name, count, expected) in table {
        let taken = [16, 21].map(|ranks| {
            let outcome = on_nodes(ranks).run(async |guest| call(guest, name, count, ranks).await);
            assert!(outcome.alarms().is_empty());
            rounds(outcome.calls.iter().filter(|call| call.index == 1))
        });
        assert_eq!(taken, expected, "{name} of {count}");
    }
}

#[test]
fn the_record_of_many_ranks_is_cut_but_never_wrong() {
    const RANKS: usize = 300;
    let outcome = on_nodes(RANKS).run(async |guest| {
        call(guest, "Allreduce", 5, 1).await;
        call(guest, "Allgather", 1, RANKS).await;
    });
    assert!(outcome.alarms().is_empty());
    let received = |index| {
        let calls = outcome.calls.iter().filter(move |call| call.index == index);
        calls.flat_map(|call| &call.buffers).filter(|buffer| buffer.role == Role::Recv)
    };
    let operands = Vec::from_iter(received(1).flat_map(|buffer| &buffer.sources).map(Vec::len));
    assert_eq!(operands, [vec![RANKS; 1000], vec![0; 500]].concat());
    assert!(received(2).all(|buffer| (buffer.length, buffer.after.len()) == (300, 218)));
    assert!(received(2).all(|buffer| (0..).zip(&buffer.sources).all(|(at, sources)| sources[0].0.0 == at)));
}

#[test]
fn hidden_collectives_take_few_rounds_and_no_bytes() {
    const RANKS: usize = 70;
    let outcome = on_nodes(RANKS).run(async |guest| {
        let [world, shared, info] = ["MPI_COMM_WORLD", "MPI_COMM_TYPE_SHARED", "MPI_INFO_NULL"].map(constant);
        let node: i64 = guest.get("MPI_Comm_split_type", &[world, shared, -(guest.rank as i64), info]).await;
        let grid = [world, 2, guest.store(&[7, 10]), guest.store(&[0, 1]), 0];
        let _: i64 = guest.get("MPI_Cart_create", &grid).await;
        let window: i64 = guest.get("MPI_Win_create", &[guest.store(&[0]), 4, 4, info, node]).await;
        guest.call("MPI_Win_fence", &[0, window]).await;
        let (size, rank) =
            (guest.get::<i32>("MPI_Comm_size", &[node]).await, guest.get("MPI_Comm_rank", &[node]).await);
        [size, rank]
    });
    assert!(rounds(outcome.calls.iter()) <= 14);
    assert!(outcome.calls.iter().flat_map(|call| &call.sent).all(|sent| sent.bytes == 0));
    let on_node = |rank: i32| if rank < 64 { [32, 31 - rank % 32] } else { [6, 69 - rank] };
    assert_eq!(outcome.finished(), Vec::from_iter((0..RANKS as i32).map(on_node)));
}

#[test]
fn a_shared_window_cannot_span_nodes() {
    let outcome = Cluster { mode: Mode::Fast, ..on_nodes(33) }.run(async |guest| {
        let arguments = [4, 4, constant("MPI_INFO_NULL"), constant("MPI_COMM_WORLD"), guest.store(&[0i64])];
        guest.get::<i64>("MPI_Win_allocate_shared", &arguments).await
    });
    assert_eq!(outcome.alarms(), ["shared-across-nodes"; 33]);
}

proptest! {
    #![proptest_config(seeded(24))]

    /// Composing maps is not commutative, so the result shows the order.
    #[test]
    fn long_buffers_come_together_in_the_order_of_the_ranks(
        ranks in 4..14usize,
        (seed, root) in any::<(u64, usize)>(),
        extra in 0..9usize,
        name in prop::sample::select(&["Bcast", "Reduce", "Allreduce"][..]),
    ) {
        let (root, count) = (root % ranks, LONG + extra);
        let input = |rank: usize| Vec::from_iter((0..count).map(|at| [rank as i32 % 3 + 1, (at + rank) as i32]));
        let outcome = Cluster { seed, ..on_nodes(ranks) }.run(async |guest| {
            let (mine, result, pair) = (guest.store(&input(guest.rank)), guest.store(&input(guest.rank)), constant("MPI_2INT"));
            let op = guest.get("MPI_Op_create", &[guest.function(compose), 0]).await;
            let arguments = match name {
                "Bcast" => vec![result, count as i64, pair, root as i64],
                "Reduce" => vec![mine, result, count as i64, pair, op, root as i64],
                _ => vec![mine, result, count as i64, pair, op],
            };
            collective(guest, name, seed % 2 == 0, &arguments).await;
            guest.load::<[i32; 2]>(result, count)
        });
        let method = if name == "Bcast" { Method::ScatterAllgather } else { Method::Rabenseifner };
        prop_assert!(outcome.calls.iter().filter(|call| call.index == 2).all(|call| call.method == Some(method)));
        let composed = |left: Vec<[i32; 2]>, right: Vec<[i32; 2]>| {
            left.into_iter().zip(right).map(|([a, i], [b, j])| [a * b, a * j + i]).collect()
        };
        let expected = if name == "Bcast" { input(root) } else { (0..ranks).map(input).reduce(composed).unwrap() };
        for (rank, result) in outcome.finished().into_iter().enumerate() {
            prop_assert!(result == expected || name == "Reduce" && rank != root && result == input(rank), "rank {}", rank);
        }
    }
}
