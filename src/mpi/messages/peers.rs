//! What a process counts for each peer. Of a thousand it talks to few, so the table grows with those.

use crate::mpi::Rank;
use std::cell::{Cell, OnceCell};

const PAGE: usize = 8;

pub struct Peers(Vec<OnceCell<Box<[Peer; PAGE]>>>);

#[derive(Default)]
pub struct Peer {
    /// Frames of every kind. Where all pairs agree, nothing is in flight.
    pub frames_sent: Cell<u64>,
    pub frames_received: Cell<u64>,
    /// The program's own messages.
    pub messages_sent: Cell<u64>,
    /// What collectives have sent since they last waited for it.
    pub unconfirmed_bytes: Cell<usize>,
}

impl Peers {
    pub fn new(ranks: u32) -> Peers {
        Peers((0..(ranks as usize).div_ceil(PAGE)).map(|_| OnceCell::new()).collect())
    }

    pub fn of(&self, rank: Rank) -> &Peer {
        &self.0[rank.index() / PAGE].get_or_init(Box::default)[rank.index() % PAGE]
    }

    /// In the order of the ranks, and without those whose count is 0.
    pub fn counts(&self, count: fn(&Peer) -> &Cell<u64>) -> impl Iterator<Item = (Rank, u64)> {
        let pages = (0..).step_by(PAGE).zip(&self.0).filter_map(|(first, page)| Some((first.., page.get()?)));
        let all = pages.flat_map(|(ranks, page)| ranks.zip(page.iter()));
        all.map(move |(rank, peer)| (Rank(rank), count(peer).get())).filter(|&(_, count)| count > 0)
    }
}
