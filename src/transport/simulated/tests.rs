use super::*;
use crate::transport::{Mailbox, PostedWire};
use proptest::prelude::*;

const RANKS: usize = 6;
/// In picoseconds: 1,000 or 100 of latency, and 10 or 1 for a byte.
const CLUSTER: Cluster = Cluster {
    cores_per_node: 2,
    latency_us: 1e-3,
    bandwidth_gbs: 100.0,
    local_latency_us: 1e-4,
    local_bandwidth_gbs: 1000.0,
};

/// The arrival of each message, which is given as its time, sender, receiver and bytes, in the order of sending.
fn by_pencil(messages: &[(u64, usize, usize, u64)]) -> Vec<u64> {
    let (mut sender_free, mut receiver_free, mut heads) = ([0; RANKS], [0; RANKS], Vec::new());
    for (index, &(time, from, to, bytes)) in messages.iter().enumerate() {
        let (latency, duration) = if from / 2 == to / 2 { (100, bytes) } else { (1000, 10 * bytes) };
        let start = time.max(sender_free[from]);
        sender_free[from] = start + duration;
        heads.push((start + latency, from, index, to, duration));
    }
    heads.sort_unstable();
    let mut arrivals = vec![0; messages.len()];
    for (head, _, index, to, duration) in heads {
        receiver_free[to] = head.max(receiver_free[to]) + duration;
        arrivals[index] = receiver_free[to];
    }
    arrivals
}

proptest! {
    #![proptest_config(crate::testing::seeded(200))]

    #[test]
    fn messages_arrive_when_the_model_says_and_in_order(
        mut messages in prop::collection::vec((0..3000u64, 0..RANKS, 0..RANKS, 0..200u64), 0..40),
    ) {
        messages.sort_by_key(|&(time, from, ..)| (time, from));
        let wire = PostedWire::new(Vec::<Rc<Mailbox>>::new(), Rc::default(), 1, 0);
        let network = Network::new(Rc::new(wire), CLUSTER, CLUSTER.nodes(1), RANKS);
        messages.iter().for_each(|&(time, from, ..)| network.set_alarm(from, Time(time)));
        let (mut unsent, mut arrivals) = ((0..).zip(&messages), vec![0; messages.len()]);
        let mut latest = [[None; RANKS]; RANKS];
        while let Some(woken) = network.advance() {
            match woken {
                Woken::ByAlarm(rank) => {
                    let (index, &(_, _, to, bytes)) = unsent.next().unwrap();
                    let frame = Frame { head: [index; 4], body: vec![0; bytes as usize].into(), ..Frame::default() };
                    network.link(rank).send(to, frame);
                }
                Woken::ByNetwork(rank) => {
                    let (from, Frame { head: [index, ..], .. }) = network.link(rank).receive().unwrap();
                    prop_assert!(latest[from][rank].replace(index) < Some(index));
                    arrivals[index as usize] = network.now().0;
                }
            }
        }
        prop_assert_eq!(arrivals, by_pencil(&messages));
        let bytes: u64 = network.traffic().iter().map(|&(.., bytes)| bytes).sum();
        prop_assert_eq!(bytes, messages.iter().map(|&(.., bytes)| bytes).sum::<u64>());
    }
}
