//! The lock on one process's window. It is granted in the order of asking, so that no origin starves.

use std::collections::VecDeque;

#[derive(Default)]
pub struct Locks {
    holders: Vec<Claim>,
    queue: VecDeque<Claim>,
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

    pub fn release(&mut self, origin: usize) {
        self.holders.retain(|holder| holder.origin != origin);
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
            locks.release(released);
            assert_eq!(granted(&mut locks), next);
        }
    }
}
