//! Ranks that wait for each other: finds their circles, and writes long ones in few words.

use crate::mpi::{Rank, RankSet};

/// Of a long chain, this many links are written at its start.
const FIRST_LINKS: usize = 3;

/// Circles with no rank in common, such that no other is left. `waits_on` is by rank, and each waits for the next.
pub fn disjoint_circles(waits_on: &[RankSet]) -> Vec<Vec<Rank>> {
    let mut left: RankSet = (0..).map(Rank).zip(waits_on).filter(|(_, on)| !on.is_empty()).map(|it| it.0).collect();
    let (mut circles, mut path, mut on_path) = (Vec::new(), Vec::<Rank>::new(), RankSet::default());
    loop {
        let next = path.last().map_or(&left, |last| &waits_on[last.index()]).shared_with(&left).next();
        match next {
            Some(rank) if on_path.insert(rank) => path.push(rank),
            Some(rank) => {
                let circle = path.split_off(path.iter().rposition(|&other| other == rank).unwrap_or(0));
                circle.iter().for_each(|&rank| left.remove(rank));
                circles.push(circle);
            }
            None => match path.pop() {
                Some(dead_end) => left.remove(dead_end),
                None => return circles,
            },
        }
    }
}

/// The ranks that wait, through others, for themselves. `reached` starts as whom each waits for.
pub fn in_circles(mut reached: Vec<(Rank, RankSet)>) -> RankSet {
    // Warshall's algorithm, 64 ranks at a time.
    for index in 0..reached.len() {
        let (through, onward) = reached[index].clone();
        reached.iter_mut().filter(|(_, ranks)| ranks.contains(through)).for_each(|(_, ranks)| ranks.add_all(&onward));
    }
    reached.iter().filter(|(rank, ranks)| ranks.contains(*rank)).map(|&(rank, _)| rank).collect()
}

/// "0 → 1 → 2 → … → 299 → 0"
pub fn ring_in_words(circle: &[Rank]) -> String {
    let names = circle.iter().map(|rank| rank.0.to_string());
    let back = names.clone().next().unwrap_or_default();
    format!("{} → {back}", elided(names.collect(), " → "))
}

/// "1 → 0, 2 → 1, 3 → 2, …, 299 → 298"
pub fn pairs_in_words(pairs: &[(Rank, Rank)]) -> String {
    elided(pairs.iter().map(|(rank, peer)| format!("{} → {}", rank.0, peer.0)).collect(), ", ")
}

fn elided(mut items: Vec<String>, between: &str) -> String {
    if items.len() > FIRST_LINKS + 2 {
        items.splice(FIRST_LINKS..items.len() - 1, ["…".to_owned()]);
    }
    items.join(between)
}
