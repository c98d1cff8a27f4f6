//! The choice of machine, and studies.

use super::classroom::Address;
use super::classroom::tests::arrive_at;
use super::study::{Channel, Field, table};
use super::tests::{arrived, end};
use super::*;
use crate::cluster::Cluster;
use crate::picture::study::Kind;

fn type_in(state: &mut State, field: Field, text: &str) {
    state.apply(Action::Study(StudyAction::Type(field, text.into())));
}

/// Runs a study in which each run takes 1 ms, and gives its requests.
fn requests(state: &mut State) -> Vec<Request> {
    let (mut effect, mut requests) = (state.apply(Action::Run(RunAction::StartStudy { cores: 2 })), Vec::new());
    while let Some(Effect::Run { request, .. }) = &effect {
        requests.push(request.clone());
        effect = end(state, effect, 1.0);
    }
    requests
}

#[test]
fn a_bad_figure_is_named_and_nothing_runs_until_it_is_mended() {
    let (mut state, first) = arrived();
    end(&mut state, first, 1.0);
    for (nth, text) in [(0, "2.5"), (1, "-1"), (2, "0"), (3, "nan"), (4, "")] {
        state.apply(Action::Machine(MachineAction::TypeFigure(nth, text.into())));
        assert_eq!(state.apply(Action::Run(RunAction::Start)), None);
        assert!(state.notice.is_some() && state.notice == state.machine.figure(nth).1, "{text}");
        state.apply(Action::Machine(MachineAction::TypeFigure(nth, if nth == 0 { "2" } else { "0,5" }.into())));
        assert_eq!(state.notice, None);
    }
    state.apply(Action::Machine(MachineAction::Simulate(false)));
    assert_eq!(state.request().unwrap().cluster, None);
    state.apply(Action::Machine(MachineAction::Simulate(true)));
    assert_eq!(state.request().unwrap().cluster.unwrap().figures().map(|figure| figure.1), [2.0, 0.5, 0.5, 0.5, 0.5]);
}

#[test]
fn an_address_sets_the_machine_and_many_ranks_imply_one() {
    let arrive = |cluster: &str, ranks: &str| {
        let (cluster, ranks, threads) = (Some(cluster.into()), Some(ranks.into()), Some("3".into()));
        arrive_at(Address { cluster, ranks, threads, ..Address::default() }).0
    };
    let state = arrive("ethernet", "4");
    assert_eq!((state.work().cluster, state.request().unwrap().threads), (Cluster::named("ethernet"), Some(3)));
    assert_eq!(state.machine_in_address(), (Some("ethernet".into()), Some(3)));
    let mut state = arrive("cray", "1024");
    assert!(matches!(state.notice, Some(Notice::BadCluster { .. })));
    state.apply(Action::Machine(MachineAction::Simulate(false)));
    assert_eq!(state.notice, Some(Notice::TooManyForThisComputer { most: 48 }));
    assert_eq!(
        (state.simulated(), state.setup_for_study().unwrap().settings.cluster),
        (Some(Cluster::DEFAULT), Some(Cluster::DEFAULT))
    );
}

#[test]
fn on_this_computer_a_study_keeps_the_best_time_of_each_rank_count_and_stop_keeps_what_it_has() {
    let (mut state, _) = arrived();
    let mut effect = state.apply(Action::Run(RunAction::StartStudy { cores: 2 }));
    for time in [90.0, 80.0, 40.0, 45.0, 50.0, 50.0] {
        effect = end(&mut state, effect, time);
    }
    assert_eq!(state.run.studies.progress(), Some((3, 4)));
    state.apply(Action::Run(RunAction::Stop));
    assert_eq!(end(&mut state, effect, 1.0), None);
    let rows = [
        (1, "0.080000000000,1.000000,1.000000"),
        (2, "0.040000000000,2.000000,1.000000"),
        (3, "0.050000000000,1.600000,0.533333"),
    ];
    let rows = rows.map(|(ranks, numbers)| format!("A,\"reduce.c\",this computer,,,,,,,{ranks},,,{numbers},"));
    assert_eq!(table(&state.run.studies.shown()).lines().skip(1).collect::<Vec<_>>(), rows);
}

#[test]
fn a_study_gives_each_run_its_size_and_its_threads() {
    let (mut state, _) = arrived();
    state.apply(Action::Machine(MachineAction::Simulate(true)));
    for action in [StudyAction::Choose(Kind::Weak), StudyAction::SetGrowth(1), StudyAction::SetChannel(Channel::Flags)]
    {
        state.apply(Action::Study(action));
    }
    for (field, text) in [(Field::Counts, "64, 4"), (Field::Threads, "1 16"), (Field::Sizes, "1e2")] {
        type_in(&mut state, field, text);
    }
    let runs: Vec<_> =
        requests(&mut state).into_iter().map(|it| (it.ranks, it.threads.unwrap(), it.flags.concat())).collect();
    assert_eq!(runs, [(4, 1, "-DN=200".into()), (64, 1, "-DN=800".into()), (4, 16, "-DN=800".into())]);

    state.apply(Action::Study(StudyAction::ToggleKept));
    state.apply(Action::Study(StudyAction::SetChannel(Channel::Arguments)));
    type_in(&mut state, Field::Pattern, "-n {n} 'two words'");
    assert_eq!(requests(&mut state)[0].args, ["-n", "200", "two words"]);
    requests(&mut state);
    assert_eq!(state.run.studies.shown().len(), 2);
}

#[test]
fn a_faulty_form_says_why_and_runs_nothing() {
    let faults = [
        (Field::Counts, "1 two", "study-bad-number"),
        (Field::Counts, "1 64", "study-needs-cluster"),
        (Field::Counts, "2000", "bad-ranks"),
        (Field::Threads, "7", "study-no-runs"),
        (Field::Sizes, "1 2 3 4 5 6 7 8 9", "study-too-many-curves"),
        (Field::Pattern, "n", "study-no-placeholder"),
    ];
    for (field, text, id) in faults {
        let (mut state, _) = arrived();
        type_in(&mut state, Field::Sizes, "5");
        type_in(&mut state, field, text);
        assert_eq!(requests(&mut state), []);
        assert_eq!(state.run.studies.fault.unwrap().id, id);
    }
}
