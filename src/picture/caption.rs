//! What several charts say of a step: its title, its facts, and why a call moves nothing.

use super::{Sheet, values};
use crate::cluster::Cluster;
use crate::mpi::Rank;
use crate::say;
use crate::trace::{Call, CommunicatorInfo, Role, Route};
use crate::wording::Wording;

/// More different roots or tags than this are no fact about the whole step.
const MOST_VARIANTS: usize = 4;

/// "MPI_Reduce", or "MPI_Send → MPI_Recv".
pub fn call_names(sheet: &Sheet) -> String {
    let sends = |call: &&Call| call.collective.is_none() && call.received.is_empty() && !call.sent.is_empty();
    let calls = sheet.calls().filter(sends).chain(sheet.calls());
    let between = if sheet.calls().any(|call| sends(&call)) { " → " } else { ", " };
    distinct(calls.map(Call::spelled)).join(between)
}

pub fn line_fact(sheet: &Sheet) -> Option<String> {
    let mut lines = distinct(sheet.calls().map(|call| call.line).filter(|&line| line > 0));
    lines.sort_unstable();
    let list = lines.iter().map(u32::to_string).collect::<Vec<_>>().join(", ");
    (!lines.is_empty()).then(|| say!(sheet.wording, "fact-lines", count = lines.len(), list = list))
}

/// The root as the program names it. In a communicator of its own, that is not the number which its row shows.
pub fn root_fact(sheet: &Sheet) -> Option<String> {
    let named = |call: &Call| {
        let group = sheet.recording.subgroup(call.communicator)?;
        Some((group.name.as_str(), group.local_rank(call.root?)?))
    };
    let fact = |call: &Call| match (call.root, named(call)) {
        (_, Some((name, local))) => {
            let alike = sheet.calls().filter(|other| named(other) == Some((name, local)));
            let ranks = sheet.wording.ranks(&alike.filter_map(|other| other.root).collect::<Vec<_>>());
            Some(say!(sheet.wording, "fact-root-in-group", local = local, name = name, ranks = ranks))
        }
        (root, None) => root.map(|root| say!(sheet.wording, "fact-root", rank = root.0)),
    };
    variants(sheet.calls().filter_map(fact))
}

/// It also says that the times are simulated.
pub fn machine_fact(wording: &Wording, cluster: &Cluster) -> String {
    let latency = values::exact_duration(wording, cluster.latency_us / 1e3);
    let bandwidth = values::rate(wording, cluster.bandwidth_gbs * 1e9);
    say!(wording, "fact-cluster", cores = cluster.cores_per_node, latency = latency, bandwidth = bandwidth)
}

/// One fact from what each call says.
pub fn variants(facts: impl Iterator<Item = String>) -> Option<String> {
    let facts = distinct(facts);
    (1..=MOST_VARIANTS).contains(&facts.len()).then(|| facts.join(" / "))
}

/// Sentences on the ranks that send to `MPI_PROC_NULL`, and on those that receive from it.
pub fn without_peer(sheet: &Sheet) -> Vec<String> {
    let recording = sheet.recording;
    let sentence = |(role, id)| {
        let requests =
            recording.requests_in(sheet.step).filter(|&id| recording.request(id).route == Route::Nobody(role));
        let ranks: Vec<Rank> = requests.map(|id| recording.call(id.call).rank).collect();
        (!ranks.is_empty()).then(|| say!(sheet.wording, id, ranks = sheet.wording.ranks(&ranks)))
    };
    [(Role::Send, "explain-to-nobody"), (Role::Recv, "explain-from-nobody")].into_iter().filter_map(sentence).collect()
}

/// "row: ranks 4–7".
pub fn group_title(wording: &Wording, group: &CommunicatorInfo) -> String {
    let sides = group.members.split_at_checked(group.first_group).unwrap_or((&group.members, &[]));
    let sides = [sides.0, sides.1].into_iter().filter(|side| !side.is_empty()).map(|side| wording.ranks(side));
    say!(wording, "group-title", name = &group.name, ranks = sides.collect::<Vec<_>>().join(" | "))
}

/// In the order of first mention.
pub fn distinct<T: PartialEq>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut distinct = Vec::new();
    for item in items {
        if !distinct.contains(&item) {
            distinct.push(item);
        }
    }
    distinct
}
