//! Sums up a simulated run that has ended.

use crate::cluster::Time;
use crate::guest::{Runtime, SimulatedClock};
use crate::mpi::Rank;
use crate::trace::profile::{Leg, LineTimes, Profile, Traffic};
use crate::transport::{Hop, Network};
use std::collections::BTreeMap;

pub fn of(network: &Network, ranks: &[(&Runtime, &SimulatedClock)]) -> Profile {
    let ends = ranks.iter().map(|(_, clock)| clock.time()).enumerate();
    let (last, end) = ends.rev().max_by_key(|&(_, time)| time).unwrap_or_default();
    let ((cluster, nodes), (hops, critical_path_cut)) = (network.machine(), network.path_of(last));
    let traffic =
        network.traffic().into_iter().map(|(from, to, messages, bytes)| Traffic { from, to, messages, bytes });
    Profile {
        cluster,
        nodes,
        end_ms: end.ms(),
        lines: ranks.iter().map(|(runtime, clock)| lines(runtime, clock)).collect(),
        traffic: traffic.collect(),
        critical_path: legs(&hops, (!critical_path_cut).then_some((Rank(last as u32), end))),
        critical_path_cut,
    }
}

fn lines(runtime: &Runtime, clock: &SimulatedClock) -> Vec<LineTimes> {
    let mut lines = BTreeMap::<(String, u32), LineTimes>::new();
    for (site, spent) in clock.take_spent() {
        let place = runtime.place(site);
        let times = lines.entry((place.file, place.line)).or_default();
        times.computing_ms += spent.computing.ms();
        times.transferring_ms += spent.transferring.ms();
        times.waiting_ms += spent.waiting.ms();
    }
    lines.into_iter().map(|((file, line), times)| LineTimes { file, line, ..times }).collect()
}

/// The messages, with the stretches of a rank's own time between them and up to the `end`.
fn legs(hops: &[Hop], end: Option<(Rank, Time)>) -> Vec<Leg> {
    let (mut legs, mut time) = (Vec::<Leg>::new(), Time::ZERO);
    let mut add = |from: Rank, to: Rank, until: Time| {
        let (start_ms, end_ms) = (time.ms(), until.ms());
        match legs.last_mut() {
            // Confirmations take no time, and several in a row are one step from rank to rank.
            Some(last) if until <= time && last.start_ms == last.end_ms => last.to = to,
            _ if until <= time && from == to => {}
            _ => legs.push(Leg { from, to, start_ms, end_ms: end_ms.max(start_ms) }),
        }
        time = time.max(until);
    };
    for &Hop { from, to, sent, arrived } in hops {
        add(from, from, sent);
        add(from, to, arrived);
    }
    end.into_iter().for_each(|(rank, time)| add(rank, rank, time));
    legs
}
