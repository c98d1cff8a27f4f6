//! Which worker runs which ranks.

use serde::{Deserialize, Serialize};
use std::ops::Range;

/// Each worker has a block of neighbouring ranks. The job counts as one more rank, on one more worker.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Placement {
    pub ranks: usize,
    pub workers: usize,
}

impl Placement {
    pub fn apart(ranks: usize) -> Placement {
        Placement { ranks, workers: ranks }
    }

    /// A worker for each core, unless the fullest would have over a quarter more than its share to compute.
    pub fn on_cores(ranks: usize, cores: usize) -> Placement {
        let together = Placement { ranks, workers: cores.clamp(1, ranks) };
        if 4 * together.most_seats() * together.workers <= 5 * ranks { together } else { Placement::apart(ranks) }
    }

    pub fn shares_workers(self) -> bool {
        self.workers < self.ranks
    }

    /// The ranks of the fullest worker.
    pub fn most_seats(self) -> usize {
        self.ranks.div_ceil(self.workers)
    }

    pub fn worker_of(self, rank: usize) -> usize {
        rank * self.workers / self.ranks
    }

    pub fn ranks_of(self, worker: usize) -> Range<usize> {
        let first = |worker: usize| (worker * self.ranks).div_ceil(self.workers);
        first(worker)..first(worker + 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_rank_has_one_seat_and_the_job_comes_last() {
        for (ranks, cores) in (1..=48).flat_map(|ranks| (0..=64).map(move |cores| (ranks, cores))) {
            let placement = Placement::on_cores(ranks, cores);
            let seats = (0..placement.workers).flat_map(|worker| placement.ranks_of(worker).map(move |r| (r, worker)));
            assert!(seats.eq((0..ranks).map(|rank| (rank, placement.worker_of(rank)))));
            assert_eq!(placement.worker_of(ranks), placement.workers);
            assert_eq!(placement.ranks_of(placement.workers).start, ranks);
        }
    }

    #[test]
    fn ranks_share_workers_only_where_that_is_fair_to_the_cores() {
        let workers = [(2, 2), (3, 2), (4, 2), (5, 2), (4, 8), (9, 8), (15, 8), (48, 8)]
            .map(|(ranks, cores)| Placement::on_cores(ranks, cores).workers);
        assert_eq!(workers, [2, 3, 2, 2, 4, 9, 8, 8]);
    }
}
