//! What many ranks do alike is one finding, in few sentences.

use super::tests::Act::{self, *};
use super::tests::{BCAST, findings};
use crate::request::Mode;
use crate::wording::Wording;

const RANKS: i64 = 60;

/// The lines of the one finding, and how many places it has.
fn told(mode: Mode, acts: impl Fn(i64) -> Vec<Act>) -> (Vec<String>, usize) {
    let program = Vec::from_iter((0..RANKS).map(acts));
    let found = findings(1, mode, &Vec::from_iter(program.iter().map(Vec::as_slice)));
    assert_eq!(found.len(), 1, "{found:?}");
    (Wording::english().finding(&found[0]).message.lines().map(String::from).collect(), found[0].places.len())
}

#[test]
fn a_ring_is_one_sentence() {
    let (lines, places) = told(Mode::Fast, |rank| vec![Recv((rank + RANKS - 1) % RANKS, 0)]);
    let ring = "Ranks 0–59 wait in MPI_Recv on line 0, each for the next in a ring: 0 → 59 → 58 → … → 1 → 0.";
    assert_eq!((lines, places), (vec!["Deadlock: ranks 0–59 wait for each other".into(), ring.into()], 60));

    let (lines, _) = told(Mode::Check, |rank| vec![Send((rank + 1) % RANKS, 0), Recv((rank + RANKS - 1) % RANKS, 0)]);
    let ring = "Ranks 0–59 would wait in MPI_Send on line 0, each for the next in a ring: 0 → 1 → 2 → … → 59 → 0.";
    assert_eq!(lines[1..], [ring]);
}

#[test]
fn ranks_that_wait_alike_are_a_group() {
    let (lines, _) = told(Mode::Fast, |rank| if rank == 0 { vec![] } else { vec![Recv(0, 7)] });
    assert_eq!(lines[0], "Deadlock: ranks 1–59 wait in MPI_Recv for rank 0, which has finished");
    assert_eq!(lines[1], "Ranks 1–59 wait in MPI_Recv on line 0 for a message from rank 0 with tag 7.");

    let (lines, _) = told(Mode::Fast, |rank| if rank == 0 { vec![] } else { vec![Recv(rank - 1, 0)] });
    assert!(lines[1].ends_with("each for one rank: 1 → 0, 2 → 1, 3 → 2, …, 59 → 58."), "{lines:?}");

    let (lines, _) = told(Mode::Fast, |rank| vec![if rank == 5 { Recv(0, 0) } else { Barrier }]);
    assert_eq!(lines[0], "Deadlock: ranks 0–59 wait for each other");
    assert!(lines.contains(&"Ranks 0–4, 6–59 wait in MPI_Barrier on line 0 for rank 5.".into()), "{lines:?}");
}

#[test]
fn a_mismatch_names_all_on_each_side() {
    let (lines, places) = told(Mode::Check, |rank| vec![Allreduce(if rank == 41 { "MPI_MAX" } else { "MPI_SUM" })]);
    assert!(lines[0].contains("MPI_MAX on rank 41") && lines[1].contains("make the same call as rank"), "{lines:?}");
    assert_eq!((lines.len(), places), (2, 60));

    let short = Bcast { count: 0, datatype: "MPI_INT", root: 0 };
    let (lines, _) = told(Mode::Check, |rank| vec![if rank == 59 { short } else { BCAST }]);
    assert!(lines[0].contains("to rank 59, which expects 0"), "{lines:?}");
}
