//! Runs small programs on the real runtime under seeded schedules, and hands their events to the job's own logic.

use super::*;
use crate::finding::Severity;
use crate::job::{Command, Outcome, Retrials, Run};
use crate::request::{Mode, Request};
use crate::testing::{Cluster, TestGuest, constant, seeded};
use crate::trace::Event;
use proptest::prelude::*;

#[derive(Clone, Copy, Debug)]
pub(super) enum Act {
    Send(i64, i64),
    Ssend(i64, i64),
    Bsend(i64, i64),
    LargeSend(i64),
    Isend(i64, i64),
    Recv(i64, i64),
    Irecv(i64, i64),
    Waitall,
    Waitany,
    FreeRequest,
    Barrier,
    Bcast {
        count: i64,
        datatype: &'static str,
        root: i64,
    },
    Allreduce(&'static str),
    /// Counts its polls in memory if `counts`.
    Poll {
        from: i64,
        counts: bool,
    },
}
use Act::*;

const ANY: i64 = -1;
pub(super) const BCAST: Act = Bcast { count: 1, datatype: "MPI_INT", root: 0 };
const SEEDS: std::ops::Range<u64> = 0..12;

async fn perform(guest: &TestGuest, acts: &[Act]) {
    let [world, int, ignore] = ["MPI_COMM_WORLD", "MPI_INT", "MPI_STATUS_IGNORE"].map(constant);
    let source = |from| if from == ANY { constant("MPI_ANY_SOURCE") } else { from };
    let mut requests: Vec<i64> = Vec::new();
    guest.call("MPI_Buffer_attach", &[guest.store(&[0u8; 1024]), 1024]).await;
    for &act in acts {
        let data = guest.store(&[0i32; 4]);
        match act {
            Send(to, tag) => _ = guest.call("MPI_Send", &[data, 1, int, to, tag, world]).await,
            Ssend(to, tag) => _ = guest.call("MPI_Ssend", &[data, 1, int, to, tag, world]).await,
            Bsend(to, tag) => _ = guest.call("MPI_Bsend", &[data, 1, int, to, tag, world]).await,
            LargeSend(to) => {
                _ = guest.call("MPI_Send", &[guest.store(&[0i32; 20_000]), 20_000, int, to, 0, world]).await
            }
            Isend(to, tag) => requests.push(guest.get("MPI_Isend", &[data, 1, int, to, tag, world]).await),
            Recv(from, tag) => _ = guest.call("MPI_Recv", &[data, 1, int, source(from), tag, world, ignore]).await,
            Irecv(from, tag) => requests.push(guest.get("MPI_Irecv", &[data, 1, int, source(from), tag, world]).await),
            Waitall => {
                let all = std::mem::take(&mut requests);
                guest
                    .call("MPI_Waitall", &[all.len() as i64, guest.store(&all), constant("MPI_STATUSES_IGNORE")])
                    .await;
            }
            Waitany => {
                guest.call("MPI_Waitany", &[requests.len() as i64, guest.store(&requests), data, ignore]).await;
                requests.remove(guest.load::<i32>(data, 1)[0] as usize);
            }
            FreeRequest => _ = guest.call("MPI_Request_free", &[guest.store(&[requests.remove(0)])]).await,
            Barrier => _ = guest.call("MPI_Barrier", &[world]).await,
            Bcast { count, datatype, root } => {
                _ = guest.call("MPI_Bcast", &[data, count, constant(datatype), root, world]).await
            }
            Allreduce(op) => _ = guest.call("MPI_Allreduce", &[data, data + 8, 1, int, constant(op), world]).await,
            Poll { from, counts } => {
                for poll in 0..200 {
                    guest.overwrite(data + 4, &[if counts { poll } else { 0 }]);
                    guest.call("MPI_Iprobe", &[from, 0, world, data, ignore]).await;
                }
                // As far as the checker can tell, the loop goes on for ever.
                if !counts {
                    std::future::pending().await
                }
            }
        }
    }
}

fn request(ranks: usize) -> Request {
    Request { ranks: ranks as u32, ..Request::default() }
}

fn run(cluster: Cluster, schedule: &[Choice], program: &[&[Act]]) -> Outcome {
    let outcome = cluster.run_under(schedule, async |guest| perform(guest, program[guest.rank]).await);
    // The test cluster ends the ranks that hang, one after another, and the job would have stopped them before.
    let hangs = |rank: Rank| outcome.results[rank.index()].is_none();
    let mut run = Run::new(&Request { schedule: schedule.to_vec(), ..request(cluster.ranks) }, 0.0);
    for (rank, event) in outcome.events.iter().cloned() {
        let is_forced_end = matches!(event, Event::Evidence(Evidence::Left(_)) | Event::Ended { exit_code: Some(_) });
        if !(hangs(rank) && is_forced_end) {
            run.hear(rank, event, 0.0);
            while let Command::Show(_) = run.step(0.0) {}
        }
    }
    run.step(1000.0);
    run.end(1.0)
}

pub(super) fn findings(seed: u64, mode: Mode, program: &[&[Act]]) -> Vec<Finding> {
    let cluster =
        Cluster { seed, mode, has_nodes: program.len() > crate::limits::RANKS as usize, ..Cluster::of(program.len()) };
    let mut retrials = Retrials::after(run(cluster, &[], program), 0.0);
    while let Some(again) = retrials.next(&request(program.len()), 0.0) {
        retrials.judge(&run(cluster, &again.schedule, program));
    }
    retrials.into_report().findings
}

fn ids(findings: &[Finding]) -> Vec<&str> {
    findings.iter().map(|finding| &*finding.text.id).collect()
}

/// Under every seed the findings are exactly `expected`, and the first has a sentence for each of `details`.
#[track_caller]
fn assert_finds(mode: Mode, program: &[&[Act]], expected: &[&str], details: &[&str]) {
    let wording = crate::wording::Wording::english();
    for seed in SEEDS {
        let found = findings(seed, mode, program);
        assert_eq!(ids(&found), expected, "seed {seed}");
        for detail in details {
            assert!(found[0].details.iter().any(|text| text.id == *detail), "seed {seed}: {:?}", found[0].details);
        }
        for text in found.iter().flat_map(|finding| [&finding.text].into_iter().chain(&finding.details)) {
            assert!(wording.has(&text.id) && !wording.text(text).contains('{'), "{}", wording.text(text));
        }
    }
}

#[test]
fn deadlock_is_proved_in_both_modes() {
    for mode in [Mode::Check, Mode::Fast] {
        let circle =
            |program: &[&[Act]], details: &[&str]| assert_finds(mode, program, &["deadlock-in-circle"], details);
        circle(&[&[Recv(1, 0)], &[Recv(0, 0)], &[]], &["waits-to-receive", "waits-in-finalize"]);
        circle(&[&[Ssend(0, 0)]], &["waits-to-send"]);
        circle(&[&[LargeSend(1)], &[LargeSend(0)]], &["too-large-to-buffer"]);
        circle(&[&[Recv(ANY, 0)], &[Barrier], &[Barrier]], &["waits-for-others"]);
        circle(&[&[Irecv(1, 0), Waitall], &[Recv(0, 0)]], &["request-started-at"]);
        circle(&[&[Poll { from: 1, counts: false }], &[Recv(0, 0)]], &["polls-in-vain"]);
    }
}

#[test]
fn a_message_that_nearly_matched_is_pointed_out() {
    let misses = |program: &[&[Act]], detail| assert_finds(Mode::Check, program, &["deadlock-on-absent"], &[detail]);
    misses(&[&[Send(1, 10)], &[Recv(0, 11)]], "near-miss-tag");
    misses(&[&[Send(1, 0)], &[Recv(2, 0)], &[]], "near-miss-source");
    misses(&[&[Send(2, 0)], &[Recv(0, 0)], &[]], "near-miss-destination");
}

#[test]
fn a_deadlock_among_some_ranks_is_found_while_another_is_busy() {
    let busy = [Poll { from: 0, counts: true }];
    let outcome = Cluster::of(3).run(async |guest| {
        perform(guest, [&[Recv(1, 0)][..], &[Irecv(2, 0), Irecv(0, 0), Waitall], &busy][guest.rank]).await;
    });
    let mut checker = Checker::new(3, &[]);
    for (rank, event) in outcome.events {
        match event {
            Event::Evidence(stall @ Evidence::Stall(_)) if rank.0 < 2 => checker.hear(rank, stall),
            _ => {}
        }
    }
    assert_eq!(checker.standstill(), Standstill::Partial);
    let waits: Vec<_> = checker.deadlock().unwrap().waits.into_iter().map(|wait| (wait.rank, wait.on)).collect();
    assert_eq!(waits, [(Rank(0), vec![Rank(1)]), (Rank(1), vec![Rank(0)])]);
}

#[test]
fn waiting_that_can_end_is_no_deadlock() {
    let slow = Poll { from: 0, counts: true };
    assert_finds(Mode::Check, &[&[Recv(1, 0)], &[slow, Send(0, 0)]], &[], &[]);
    let either = [Irecv(1, 0), Irecv(2, 0), Waitany, Send(1, 0), Waitall];
    assert_finds(Mode::Check, &[&either, &[Recv(0, 0), Send(0, 0)], &[slow, Send(0, 0)]], &[], &[]);
}

#[test]
fn collectives_must_agree() {
    let differ = |one, other, id| assert_finds(Mode::Check, &[&[one], &[one], &[other]], &[id], &[]);
    differ(BCAST, Barrier, "collectives-differ");
    differ(BCAST, Bcast { count: 1, datatype: "MPI_INT", root: 2 }, "roots-differ");
    differ(BCAST, Bcast { count: 2, datatype: "MPI_INT", root: 0 }, "amounts-differ");
    differ(BCAST, Bcast { count: 0, datatype: "MPI_INT", root: 0 }, "amounts-differ");
    differ(BCAST, Bcast { count: 1, datatype: "MPI_FLOAT", root: 0 }, "collective-types-differ");
    differ(Allreduce("MPI_SUM"), Allreduce("MPI_MAX"), "ops-differ");
    assert_finds(Mode::Check, &[&[BCAST], &[]], &["collectives-differ"], &[]);
    let pair = |count, datatype| [Bcast { count, datatype, root: 0 }];
    assert_finds(Mode::Check, &[&pair(2, "MPI_INT"), &pair(1, "MPI_2INT")], &[], &[]);
}

#[test]
fn relying_on_buffers_is_found() {
    let needs = |program: &[&[Act]], id| assert_finds(Mode::Check, program, &[id], &["would-wait"]);
    needs(&[&[Send(1, 0), Recv(1, 0)], &[Send(0, 0), Recv(0, 0)]], "needs-send-buffered");
    needs(&[&[Send(0, 0), Recv(0, 0)]], "needs-send-buffered");
    needs(&[&[Send(1, 0), Send(1, 1)], &[Recv(0, 1), Recv(0, 0)]], "needs-send-buffered");
    needs(&[&[Isend(1, 0), Waitall, Barrier], &[Barrier, Recv(0, 0)]], "needs-send-buffered");
    needs(&[&[BCAST, Ssend(1, 0)], &[Recv(0, 0), BCAST]], "needs-loose-collective");
}

#[test]
fn a_receive_whose_request_was_freed_still_takes_its_message() {
    let program: [&[Act]; 2] = [&[Barrier, Send(1, 0), Barrier], &[Irecv(0, 0), FreeRequest, Barrier, Barrier]];
    let is_alarm = |finding: &Finding| finding.kind == crate::finding::Kind::NeedsBuffering;
    assert!(SEEDS.flat_map(|seed| findings(seed, Mode::Check, &program)).all(|finding| !is_alarm(&finding)));
}

#[test]
fn safe_exchanges_need_no_buffers() {
    let safe = |program: &[&[Act]]| assert_finds(Mode::Check, program, &[], &[]);
    safe(&[&[Bsend(1, 0), Recv(1, 0)], &[Bsend(0, 0), Recv(0, 0)]]);
    safe(&[&[Irecv(1, 0), Send(1, 0), Waitall], &[Irecv(0, 0), Send(0, 0), Waitall]]);
    safe(&[&[Isend(1, 0), Irecv(1, 0), Waitany, Waitany], &[Send(0, 0), Recv(0, 0)]]);
}

#[test]
fn a_race_is_a_warning_only_if_its_other_outcome_fails() {
    assert_finds(Mode::Check, &[&[Recv(ANY, 0), Recv(ANY, 0)], &[Send(0, 0)], &[Send(0, 0)]], &["race-harmless"], &[]);
    // Rank 2 sends only after the first wildcard has matched.
    let ordered: [&[Act]; 3] = [&[Recv(ANY, 0), Barrier, Recv(2, 0)], &[Send(0, 0), Barrier], &[Barrier, Send(0, 0)]];
    assert_finds(Mode::Check, &ordered, &[], &[]);
    // With buffers, rank 2's message can overtake; without, the wildcards simply match the other way round.
    let relayed: [&[Act]; 3] = [&[Recv(ANY, 0), Recv(ANY, 0)], &[Send(0, 0), Send(2, 0)], &[Recv(1, 0), Send(0, 0)]];
    assert_finds(Mode::Check, &relayed, &["race-harmless"], &[]);

    let steals: [&[Act]; 3] = [&[Recv(ANY, 0), Recv(2, 0)], &[Send(0, 0)], &[Send(0, 0)]];
    let outcomes: Vec<Vec<Finding>> = SEEDS.map(|seed| findings(seed, Mode::Check, &steals)).collect();
    let warned = outcomes.iter().find(|found| ids(found) == ["race-fails"]).expect("a lucky seed");
    assert_eq!(warned[0].schedule, [Choice { rank: Rank(0), wildcard: 0, source: Rank(2) }]);
    assert!(outcomes.iter().all(|found| matches!(ids(found)[0], "race-fails" | "deadlock-on-absent")));
}

#[test]
fn a_schedule_that_mpi_would_not_allow_proves_nothing() {
    // Rank 1's message is there first, so the earlier wildcard must take it.
    let program: [&[Act]; 3] =
        [&[Irecv(ANY, 0), Recv(ANY, 0), Waitall], &[Ssend(0, 0), Send(2, 0)], &[Recv(1, 0), Send(0, 0)]];
    let mut checker = Checker::new(3, &[Choice { rank: Rank(0), wildcard: 0, source: Rank(2) }]);
    let schedule = [Choice { rank: Rank(0), wildcard: 0, source: Rank(2) }];
    for (rank, event) in
        Cluster::of(3).run_under(&schedule, async |guest| perform(guest, program[guest.rank]).await).events
    {
        if let Event::Evidence(evidence) = event {
            checker.hear(rank, evidence);
        }
    }
    assert!(!checker.has_followed_schedule());
}

proptest! {
    #![proptest_config(seeded(150))]

    /// Each step's send and receive, or collective, come at the same point of one global order: safe on any MPI.
    #[test]
    fn programs_with_one_global_order_raise_no_alarm(
        seed: u64,
        steps in prop::collection::vec((0..4i64, 1..4i64, 0..9u8), 0..25),
    ) {
        let mut program = vec![Vec::new(); 4];
        for (tag, (from, distance, kind)) in (0..).zip(steps) {
            let to = (from + distance) % 4;
            let (send, receive) = match kind {
                0 => (Send(to, tag), Recv(from, tag)),
                1 => (Ssend(to, tag), Recv(ANY, tag)),
                2 => (Isend(to, tag), Recv(from, tag)),
                3 => (Send(to, tag), Irecv(ANY, tag)),
                4 => (Isend(to, tag), Irecv(from, tag)),
                5 => (Waitall, Waitall),
                _ => {
                    let all = [Barrier, Bcast { count: 1, datatype: "MPI_INT", root: from }, Allreduce("MPI_SUM")];
                    program.iter_mut().for_each(|acts| acts.push(all[usize::from(kind) - 6]));
                    continue;
                }
            };
            program[from as usize].push(send);
            program[to as usize].push(receive);
        }
        program.iter_mut().for_each(|acts| acts.push(Waitall));
        let found = findings(seed, Mode::Check, &program.iter().map(Vec::as_slice).collect::<Vec<_>>());
        prop_assert!(found.iter().all(|finding| finding.severity == Severity::Note && finding.text.id != "race-harmless"), "{found:?}");
    }
}
