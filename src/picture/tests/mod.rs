//! Draws real runs of guests written in Rust.

mod fit;
mod marks;
mod programs;
mod scaling;
mod truth;

use super::*;
use crate::job::{Report, Status};
use crate::request::Algorithm;
use crate::testing::{Cluster, TestGuest, constant};
use crate::trace::Event;
use marks::marks;
use programs::{Program, Task};

fn report(cluster: Cluster, program: impl AsyncFn(&TestGuest)) -> Report {
    let outcome = cluster.run(program);
    assert_eq!(outcome.alarms(), [""; 0]);
    let events = outcome.events.into_iter();
    let communicators =
        events.filter_map(|(_, event)| if let Event::Communicator(it) = event { Some(it) } else { None });
    let empty = Report::without_run(Status::Finished, cluster.ranks as u32, Vec::new());
    Report { calls: outcome.calls, communicators: communicators.collect(), ..empty }
}

fn record(cluster: Cluster, program: impl AsyncFn(&TestGuest)) -> Rc<Recording> {
    Rc::new(Recording::new(report(cluster, program)))
}

fn picture(recording: &Rc<Recording>, chart: Chart, focus: Focus) -> Picture {
    draw(&Subject::Run(recording.clone(), chart, focus), Size { width: 860.0, height: 560.0 }, &Wording::english())
}

fn first_picture(recording: &Rc<Recording>) -> Picture {
    picture(recording, Chart::Buffers, Focus::default())
}

fn formulas(picture: &Picture) -> Vec<String> {
    picture.explanation.formulas.iter().map(|tokens| tokens.iter().map(|token| token.text.as_str()).collect()).collect()
}

fn step_names(recording: &Recording) -> Vec<String> {
    let name = |call: &Call| format!("{}{}", values::without_prefix(&call.name), call.rank.0);
    recording.steps.iter().map(|step| recording.calls_of(step).map(name).collect::<Vec<_>>().join(" ")).collect()
}

async fn reduce(guest: &TestGuest, mine: &[i32], count: usize, datatype: &str, op: &str) {
    let (from, into) = (guest.store(mine), guest.store(mine));
    let arguments = [from, into, count as i64, constant(datatype), constant(op), 0, constant("MPI_COMM_WORLD")];
    guest.call("MPI_Reduce", &arguments).await;
}

async fn point_to_point(guest: &TestGuest, name: &str, peer: usize) {
    let last = if name == "MPI_Recv" { constant("MPI_STATUS_IGNORE") } else { 0 };
    let arguments = [guest.store(&[7]), 1, constant("MPI_INT"), peer as i64, 0, constant("MPI_COMM_WORLD"), last];
    guest.call(name, &arguments).await;
}

#[test]
fn a_tie_of_maxloc_goes_to_the_smaller_index_not_the_smaller_rank() {
    let pairs = [[2, 0], [7, 9], [7, 4]];
    let run =
        record(Cluster::of(3), async |guest| reduce(guest, &pairs[guest.rank], 1, "MPI_2INT", "MPI_MAXLOC").await);
    let picture = first_picture(&run);
    assert_eq!(formulas(&picture), ["buffer = MAXLOC( (2, 0), (7, 9), (7, 4) ) = (7, 4)"]);
    assert_eq!(picture.explanation.formulas[0].last().unwrap().rank, Some(crate::mpi::Rank(2)));
    assert_eq!(
        picture.explanation.sentences,
        ["There is a tie at 7 between ranks 1, 2, so the smaller index wins: 4."]
    );
}

#[test]
fn a_bitwise_operation_shows_its_bits() {
    let run =
        record(Cluster::of(2), async |guest| reduce(guest, &[[28, 10][guest.rank]], 1, "MPI_INT", "MPI_BXOR").await);
    let expected = ["buffer = 28 ^ 10 = 22", "  0001 1100  rank 0", "^ 0000 1010  rank 1", "= 0001 0110"];
    assert_eq!(formulas(&first_picture(&run)), expected);
}

#[test]
fn a_send_shares_its_step_with_its_receive_in_causal_order() {
    let run = record(Cluster::of(3), async |guest| {
        if guest.rank < 2 {
            point_to_point(guest, "MPI_Recv", guest.rank + 1).await;
        }
        if guest.rank > 0 {
            point_to_point(guest, "MPI_Send", guest.rank - 1).await;
        }
    });
    assert_eq!(step_names(&run), ["Recv1 Send2", "Recv0 Send1", "Finalize0 Finalize1 Finalize2"]);
}

#[test]
fn messages_side_by_side_are_one_step() {
    let run = record(Cluster::of(4), async |guest| {
        point_to_point(guest, if guest.rank % 2 == 0 { "MPI_Send" } else { "MPI_Recv" }, guest.rank ^ 1).await;
    });
    assert_eq!(step_names(&run)[0], "Send0 Recv1 Send2 Recv3");
}

#[test]
fn a_tree_on_eight_ranks_takes_three_rounds() {
    let cluster = Cluster { algorithm: Some(Algorithm::BinomialTree), ..Cluster::of(8) };
    let run = record(cluster, async |guest| reduce(guest, &[1], 1, "MPI_INT", "MPI_SUM").await);
    let last = picture(&run, Chart::Rounds, Focus { pick: Some(Pick::Round(2)), ..Focus::default() });
    assert_eq!(last.facts[..2], ["7 messages", "3 rounds"]);
    assert_eq!(formulas(&last), ["rank 4 → rank 0, 4 B  4"]);
}

#[test]
fn an_element_that_was_not_recorded_is_called_so() {
    let run = record(Cluster::of(2), async |guest| reduce(guest, &[1; 5000], 5000, "MPI_INT", "MPI_SUM").await);
    let focus = Focus { pick: Some(Pick::Cell { area: 0, position: 4000 }), ..Focus::default() };
    let picture = picture(&run, Chart::Buffers, focus);
    assert!(picture.explanation.formulas.is_empty());
    assert_eq!(
        picture.explanation.sentences[0],
        "`buffer[4000]` took part in the call, but its value was not recorded."
    );
}

#[test]
fn arrow_keys_reach_the_neighbouring_cell_and_rank() {
    let run = record(Cluster::of(2), async |guest| reduce(guest, &[1, 2], 2, "MPI_INT", "MPI_SUM").await);
    let picture =
        picture(&run, Chart::Buffers, Focus { pick: Some(Pick::Cell { area: 0, position: 0 }), ..Focus::default() });
    assert_eq!(picture.neighbour(Direction::Right), Some(Pick::Cell { area: 0, position: 1 }));
    assert_eq!(picture.neighbour(Direction::Down), Some(Pick::Cell { area: 2, position: 0 }));
    assert_eq!(picture.neighbour(Direction::Left), None);
}

#[test]
fn the_arrows_of_a_scatter_over_several_lines_leave_beside_their_parts() {
    let run = record(Cluster::of(4), async |guest| {
        let side = || [guest.store(&[1; 40]), 10, constant("MPI_INT")];
        guest.call("MPI_Scatter", &[&side()[..], &side(), &[0, constant("MPI_COMM_WORLD")]].concat()).await;
    });
    let picture = first_picture(&run);
    let arrows = picture.shapes.iter().filter(|shape| shape.attributes[0].1.starts_with("link"));
    let starts = arrows.map(|arrow| arrow.attributes[1].1.split([' ', 'L']).nth(1).unwrap().parse::<f64>().unwrap());
    let cell = |position| picture.targets.iter().find(|(_, pick)| *pick == Pick::Cell { area: 0, position }).unwrap().0;
    let is_beside = (0..).zip(starts).map(|(rank, y)| (cell(10 * rank).y..cell(10 * rank + 9).bottom()).contains(&y));
    assert_eq!(is_beside.collect::<Vec<_>>(), [true; 4]);
}

/// The step of the first call with this name.
fn at_call(recording: &Recording, name: &str) -> Focus {
    let step = recording.steps.iter().position(|step| recording.calls_of(step).any(|call| call.name == name));
    Focus { step: step.expect(name), ..Focus::default() }
}

fn texts(picture: &Picture, class: &str) -> Vec<String> {
    marks(picture).into_iter().filter(|mark| mark.is_text() && mark.has(class)).map(|mark| mark.text).collect()
}

#[test]
fn large_values_far_into_a_matrix_keep_their_digits() {
    let mut grid = [0; 36];
    grid[24..28].copy_from_slice(&[1500, 2500, -250, 1499]);
    let run = record(Cluster::of(3), async |guest| {
        let side = || [guest.store(&grid), 12, constant("MPI_INT")];
        guest.call("MPI_Scatter", &[&side()[..], &side(), &[0, constant("MPI_COMM_WORLD")]].concat()).await;
    });
    let mut shown = texts(&first_picture(&run), "value");
    shown.retain(|text| text != "0");
    assert_eq!(shown, ["1500", "2500", "-250", "1499"].repeat(2));
}

#[test]
fn each_persistent_request_is_listed_with_its_peer_its_tag_and_its_elements() {
    let run = Program { ranks: 3, count: 1, task: Task::PersistentHalo, has_shapes: true, ..Program::default() }.run();
    let picture = picture(&run.recording, Chart::Requests, Focus::default());
    assert_eq!(picture.facts, ["12 of 12"]);
    for (nth, end) in
        ["from rank 2, tag 0", "to rank 1, tag 0", "from rank 1, tag 1", "to rank 2, tag 1"].iter().enumerate()
    {
        let buffer = &run.recording.call(run.recording.steps[0].calls[0]).buffers[nth];
        let (element, verbs) = (run.home(&buffer.before[0]).element(), ["read or write", "write"][nth % 2]);
        let expected = format!("{end}; do not {verbs} `{element}` (1 × MPI_INT).");
        assert!(picture.description[nth].contains(&expected), "{}", picture.description[nth]);
    }
    let arrows = marks(&first_picture(&run.recording)).into_iter().filter(|mark| mark.has("link"));
    assert_eq!(arrows.count(), 6);
}

#[test]
fn a_split_shows_its_groups_and_a_root_is_named_as_the_program_names_it() {
    let run = Program { ranks: 4, count: 1, task: Task::Broadcast, groups: 2, ..Program::default() }.run().recording;
    let split = picture(&run, Chart::Buffers, at_call(&run, "MPI_Comm_split"));
    // The keys fall as the ranks rise.
    assert_eq!(texts(&split, "badge"), ["2", "0", "3", "1"]);
    assert_eq!(split.description[0], "comm: ranks 0, 2 (rank 2 = local 0, rank 0 = local 1)");
    for chart in [Chart::Buffers, Chart::Rounds] {
        let broadcast = picture(&run, chart, at_call(&run, "MPI_Bcast"));
        assert!(broadcast.facts.contains(&"root 0 in comm = ranks 2, 3".into()), "{:?}", broadcast.facts);
        assert!(texts(&broadcast, "bold").contains(&"comm: ranks 1, 3".into()));
    }
}

#[test]
fn a_call_with_no_peer_says_why_it_moves_nothing() {
    let nobody = constant("MPI_PROC_NULL") as usize;
    let alone = record(Cluster::of(1), async |guest| point_to_point(guest, "MPI_Send", nobody).await);
    let nothing_sent = |rank| format!("A send on rank {rank} has the destination MPI_PROC_NULL, so it moves nothing.");
    assert_eq!(first_picture(&alone).explanation.sentences, [nothing_sent(0)]);
    let shift = Program { ranks: 3, count: 1, task: Task::Shift, ..Program::default() }.run().recording;
    let sentences = first_picture(&shift).explanation.sentences;
    assert_eq!(sentences[1], nothing_sent(2));
    assert!(sentences[2].starts_with("A receive on rank 0 has the source MPI_PROC_NULL"));
}

#[test]
fn a_slide_has_the_arithmetic_and_no_character_that_xml_forbids() {
    let run =
        record(Cluster::of(2), async |guest| reduce(guest, &[3 + guest.rank as i32], 1, "MPI_INT", "MPI_SUM").await);
    let lines = texts(&slide(&Picture { title: "a\u{1}\u{ffff}".into(), ..first_picture(&run) }), "");
    assert_eq!(lines[0], r"a\x01\uffff");
    assert!(lines.contains(&"buffer = 3 + 4 = 7".into()), "{lines:?}");
}
