//! Ordering, send modes and cancelling.

use crate::testing::{Cluster, TestGuest, constant, seeded};
use crate::trace::Event;
use proptest::prelude::*;

fn message(guest: &TestGuest, values: &[i32], peer: i64, tag: i64) -> [i64; 6] {
    [guest.store(values), values.len() as i64, constant("MPI_INT"), peer, tag, constant("MPI_COMM_WORLD")]
}

/// Its status: the address, and the fields.
async fn wait(guest: &TestGuest, request: i64) -> (i64, [i32; 6]) {
    let status = guest.store(&[0i32; 6]);
    guest.call("MPI_Wait", &[guest.store(&[request]), status]).await;
    (status, guest.load(status, 1)[0])
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn wildcards_take_each_senders_messages_in_order(seed: u64, ranks in 2..6usize, early in 0..8usize) {
        const EACH: usize = 5;
        let outcome = Cluster { seed, ..Cluster::of(ranks) }.run(async |guest| {
            let (mut posted, mut received) = (std::collections::VecDeque::new(), vec![Vec::new(); ranks]);
            if guest.rank > 0 {
                for (number, name) in (0..).zip(["MPI_Send", "MPI_Ssend", "MPI_Send", "MPI_Send", "MPI_Ssend"]) {
                    guest.call(name, &message(guest, &[number], 0, i64::from(9 - number))).await;
                }
                return received;
            }
            for left in (0..EACH * (ranks - 1)).rev() {
                let arguments = message(guest, &[-1], constant("MPI_ANY_SOURCE"), constant("MPI_ANY_TAG"));
                posted.push_back((arguments[0], guest.get::<i64>("MPI_Irecv", &arguments).await));
                while posted.len() > early.min(left) {
                    let (buffer, request) = posted.pop_front().unwrap();
                    let (_, [source, tag, ..]) = wait(guest, request).await;
                    received[source as usize].push((guest.load::<i32>(buffer, 1)[0], tag));
                }
            }
            received
        });
        let in_order: Vec<(i32, i32)> = (0..EACH as i32).map(|number| (number, 9 - number)).collect();
        prop_assert_eq!(&outcome.finished()[0][1..], vec![in_order; ranks - 1]);
    }

    #[test]
    fn a_send_that_nobody_receives_can_be_cancelled(seed: u64, name in prop::sample::select(&["MPI_Isend", "MPI_Issend"])) {
        let outcome = Cluster { seed, ..Cluster::of(2) }.run(async |guest| {
            let request: i64 = guest.get(name, &message(guest, &[7], 1 - guest.rank as i64, 0)).await;
            guest.call("MPI_Cancel", &[guest.store(&[request])]).await;
            guest.get::<i32>("MPI_Test_cancelled", &[wait(guest, request).await.0]).await
        });
        prop_assert_eq!(outcome.finished(), [1, 1]);
    }
}

#[test]
fn only_short_standard_sends_are_buffered() {
    let both_send_first = |name: &str, ints: usize| {
        let outcome = Cluster::of(2).run(async |guest| {
            let arguments = message(guest, &vec![0; ints], 1 - guest.rank as i64, 0);
            guest.call(name, &arguments).await;
            guest.call("MPI_Recv", &[&arguments[..], &[constant("MPI_STATUS_IGNORE")]].concat()).await;
        });
        outcome.results.iter().all(Option::is_some)
    };
    assert!(both_send_first("MPI_Send", 16 << 10));
    assert!(!both_send_first("MPI_Send", (16 << 10) + 1));
    assert!(!both_send_first("MPI_Ssend", 1));
}

#[test]
fn a_message_must_fit_its_receive_in_length_and_type() {
    let alarms = |count: i64, datatype: &str| {
        let outcome = Cluster::of(1).run(async |guest| {
            guest.call("MPI_Send", &message(guest, &[1, 2], 0, 0)).await;
            let arguments = [guest.store(&[0i64; 4]), count, constant(datatype), 0, 0, constant("MPI_COMM_WORLD")];
            guest.get::<[i32; 6]>("MPI_Recv", &arguments).await;
        });
        outcome.alarms().join(" ")
    };
    assert_eq!((alarms(3, "MPI_INT"), alarms(1, "MPI_2INT"), alarms(8, "MPI_BYTE")), Default::default());
    assert_eq!(alarms(1, "MPI_INT"), "truncated");
    assert_eq!(alarms(2, "MPI_FLOAT"), "types-differ");
    assert_eq!(alarms(1, "MPI_FLOAT_INT"), "types-differ");
    assert_eq!(alarms(2, "MPI_INT32_T"), "type-names-differ");
}

#[test]
fn a_rank_that_never_waits_for_a_peer_still_waits_for_the_job() {
    let outcome = Cluster::of(1).run(async |guest| {
        let arguments = message(guest, &[7], 0, 0);
        for _ in 0..10_000 {
            guest.call("MPI_Send", &arguments).await;
            guest.call("MPI_Recv", &[&arguments[..], &[constant("MPI_STATUS_IGNORE")]].concat()).await;
        }
    });
    let stretches = outcome.events.split(|(_, event)| matches!(event, Event::File { ticket: Some(_), .. }));
    assert!(outcome.events.len() > 50_000 && stretches.map(<[_]>::len).all(|told| told < 20_000));
    outcome.finished();
}
