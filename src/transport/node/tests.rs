use super::*;
use crate::transport::{Head, Mailbox, Ports, PostedWire};
use proptest::prelude::*;

impl Ports for Vec<Rc<Mailbox>> {
    fn post(&self, to: usize, parts: [&[u8]; 3]) {
        self[to].deliver(parts.concat());
    }
}

/// The workers' nodes, and then the job's.
fn nodes(placement: Placement) -> Vec<Rc<Node>> {
    let mailboxes: Vec<Rc<Mailbox>> = (0..=placement.workers).map(|_| Rc::default()).collect();
    let wire = |worker: usize| PostedWire::new(mailboxes.clone(), mailboxes[worker].clone(), 1, worker);
    (0..=placement.workers).map(|worker| Node::new(Rc::new(wire(worker)), placement, worker)).collect()
}

fn of_length(length: usize) -> Frame {
    Frame { body: vec![7; length].into(), ..Frame::default() }
}

proptest! {
    #![proptest_config(crate::testing::seeded(100))]

    #[test]
    fn frames_reach_their_rank_in_order_wherever_it_sits(
        (ranks, workers) in (1..=48usize).prop_flat_map(|ranks| (Just(ranks), 1..=ranks)),
        frames in prop::collection::vec(any::<(usize, usize, Head, Vec<u8>, Vec<u8>)>(), 0..60),
    ) {
        let placement = Placement { ranks, workers };
        let nodes = nodes(placement);
        let link = |rank: usize| {
            let worker = placement.worker_of(rank);
            nodes[worker].link(rank - placement.ranks_of(worker).start)
        };
        let mut sent = vec![Vec::new(); ranks];
        for (from, to, head, annex, body) in frames {
            let (from, to, frame) = (from % (ranks + 1), to % ranks, Frame { head, annex, body: body.into() });
            link(from).send(to, frame.clone());
            sent[to].push((from, frame));
        }
        nodes.iter().for_each(|node| node.dispatch());
        nodes.iter().for_each(|node| node.listen());
        for (rank, mut sent) in sent.into_iter().enumerate() {
            let mut arrived: Vec<_> = std::iter::from_fn(|| link(rank).receive()).collect();
            [&mut sent, &mut arrived].into_iter().for_each(|frames| frames.sort_by_key(|&(from, _)| from));
            prop_assert_eq!(arrived, sent);
        }
    }
}

#[test]
fn a_rank_that_fills_its_neighbours_inbox_hears_when_there_is_room() {
    let node = nodes(Placement { ranks: 2, workers: 1 }).remove(0);
    let [sender, receiver] = [0, 1].map(|seat| node.link(seat));
    sender.send(1, of_length(FULL_INBOX / 2));
    assert!(sender.has_flushed(1));
    sender.send(1, of_length(FULL_INBOX / 2));
    assert!(!sender.has_flushed(1));
    assert_eq!([node.take_news(), node.take_news()], [0b10, 0]);
    receiver.receive();
    assert_eq!((node.take_news(), sender.has_flushed(1)), (0b01, true));

    node.close(1);
    sender.send(1, of_length(2 * FULL_INBOX));
    assert_eq!((node.take_news(), sender.has_flushed(1)), (0, true));
}
