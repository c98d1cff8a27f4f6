//! Draws real runs of guests written in Rust.

use super::*;
use crate::job::{Report, Status};
use crate::mpi::Algorithm;
use crate::testing::{Cluster, TestGuest, constant, seeded};
use proptest::prelude::*;

const CHARTS: [Chart; 8] = [
    Chart::Buffers,
    Chart::Rounds,
    Chart::Datatype,
    Chart::Requests,
    Chart::Traffic,
    Chart::Load,
    Chart::Timeline(Axis::Steps),
    Chart::Timeline(Axis::Time),
];

fn record(cluster: Cluster, program: impl AsyncFn(&TestGuest)) -> Rc<Recording> {
    let calls = cluster.run(program).calls;
    Rc::new(Recording::new(Report { calls, ..Report::without_run(Status::Finished, cluster.ranks as u32, Vec::new()) }))
}

fn picture(recording: &Rc<Recording>, chart: Chart, focus: Focus) -> Picture {
    draw(&Subject::Run(recording.clone(), chart, focus), 860.0, &Wording::english())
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
    let cluster = Cluster { algorithm: Algorithm::BinomialTree, ..Cluster::of(8) };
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

fn assert_sound(picture: &Picture) {
    fn texts(shape: &Shape) -> Vec<&str> {
        let own = shape.attributes.iter().map(|(_, value)| value.as_str()).chain([shape.text.as_str()]);
        own.chain(shape.children.iter().flat_map(texts)).collect()
    }
    let sentences = picture.facts.iter().chain(&picture.description).chain(&picture.explanation.sentences);
    for text in picture.shapes.iter().flat_map(texts).chain(sentences.map(String::as_str)) {
        assert!(!text.contains("NaN") && !text.contains("{$") && !text.starts_with("explain-"), "{text}");
    }
    for (index, (rect, pick)) in picture.targets.iter().enumerate() {
        assert!(
            rect.x >= 0.0 && rect.right() <= picture.width + 2.0 && rect.bottom() <= picture.height + 1.0,
            "{pick:?} at {rect:?}"
        );
        let covers = |(other, _): &(geometry::Rect, Pick)| {
            let (x, y) = (rect.centre().x, rect.centre().y);
            (other.x..other.right()).contains(&x) && (other.y..other.bottom()).contains(&y)
        };
        assert!(
            !matches!(pick, Pick::Cell { .. }) || !picture.targets[..index].iter().any(covers),
            "{pick:?} overlaps"
        );
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn every_chart_stays_within_its_frame(
        ranks in prop::sample::select(vec![1, 2, 3, 5, 9, 48]),
        count in prop::sample::select(vec![0_usize, 1, 3, 20, 1500]),
        name in prop::sample::select(vec!["MPI_Scatter", "MPI_Gather", "MPI_Allgather", "MPI_Alltoall"]),
        width in 240.0..1100.0,
        zoom in -3..9,
    ) {
        let count = count.min(30_000 / (ranks * ranks));
        let run = record(Cluster::of(ranks), async |guest| {
            let values: Vec<i32> = (0..(ranks * count) as i32).collect();
            let side = || [guest.store(&values), count as i64, constant("MPI_INT")];
            let root = if name.starts_with("MPI_All") { vec![] } else { vec![ranks as i64 / 2] };
            guest.call(name, &[&side()[..], &side(), &root, &[constant("MPI_COMM_WORLD")]].concat()).await;
            reduce(guest, &values, count, "MPI_INT", "MPI_MAX").await;
        });
        let wording = Wording::english();
        for (step, chart) in (0..run.steps.len()).flat_map(|step| CHARTS.map(|chart| (step, chart))) {
            assert_sound(&draw(&Subject::Run(run.clone(), chart, Focus { step, zoom, ..Focus::default() }), width, &wording));
        }
    }
}
