//! The lock on one process's window. It is granted in the order of asking, so that no origin starves.

use crate::mpi::messages::Knowledge;
use std::collections::VecDeque;

#[derive(Default)]
pub struct Locks {
    holders: Vec<Claim>,
    queue: VecDeque<Claim>,
    /// What the origins knew as they let go: all of them, and those that had the lock alone.
    all_knew: Knowledge,
    exclusive_knew: Knowledge,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Claim {
    pub origin: usize,
    pub ticket: u64,
    pub is_exclusive: bool,
}

impl Locks {
    /// Gives the last origin that must let go before this one has the lock, if there is any.
    pub fn claim(&mut self, claim: Claim) -> Option<usize> {
        let mut earlier = self.holders.iter().chain(&self.queue);
        let obstacle = earlier.rfind(|other| other.is_exclusive || claim.is_exclusive).map(|other| other.origin);
        self.queue.push_back(claim);
        obstacle
    }

    pub fn release(&mut self, origin: usize, knew: &Knowledge) {
        self.all_knew.join(knew);
        if self.holders.iter().any(|holder| holder.origin == origin && holder.is_exclusive) {
            self.exclusive_knew.join(knew);
        }
        self.holders.retain(|holder| holder.origin != origin);
    }

    /// A shared lock does not wait for other shared ones, so it learns nothing from them.
    pub fn known_before(&self, is_exclusive: bool) -> &Knowledge {
        if is_exclusive { &self.all_knew } else { &self.exclusive_knew }
    }

    /// The next claim that can have the lock now.
    pub fn grant(&mut self) -> Option<Claim> {
        let holder = self.holders.first();
        let claim =
            self.queue.pop_front_if(|next| holder.is_none_or(|holder| !holder.is_exclusive && !next.is_exclusive))?;
        self.holders.push(claim);
        Some(claim)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn readers_share_and_do_not_overtake_a_writer() {
        let mut locks = Locks::default();
        let granted =
            |locks: &mut Locks| std::iter::from_fn(|| locks.grant()).map(|claim| claim.origin).collect::<Vec<_>>();
        let claims = [false, false, true, false, false].into_iter().enumerate();
        let obstacles = claims.map(|(origin, is_exclusive)| locks.claim(Claim { origin, ticket: 0, is_exclusive }));
        assert_eq!(obstacles.collect::<Vec<_>>(), [None, None, Some(1), Some(2), Some(2)]);
        assert_eq!(granted(&mut locks), [0, 1]);
        for (released, next) in [(1, vec![]), (0, vec![2]), (2, vec![3, 4])] {
            locks.release(released, &Knowledge::default());
            assert_eq!(granted(&mut locks), next);
        }
    }
}
