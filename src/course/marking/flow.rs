//! Whose data reaches which rank in a run, and with what values.

use super::output::{is_close, numbers_in};
use super::{Failure, Pair};
use crate::job::Report;
use crate::mpi::abi::Trait;
use crate::mpi::{Rank, Role};
use crate::text;
use crate::trace::{Buffer, Call, Part, Value};
use std::collections::BTreeMap;

/// Data on its way. Each rank's time counts its calls.
struct Hop {
    from: usize,
    sent: u64,
    to: usize,
    arrived: u64,
}

/// Whether all data moved in messages that the report shows.
pub fn is_on_record(report: &Report) -> bool {
    let is_indirect = |call: &Call| {
        call.traits.has(Trait::OnFile)
            || call.traits.has(Trait::SharesMemory)
            || call.buffers.iter().any(|buffer| buffer.window_of.is_some())
    };
    !report.calls_cut && !report.calls.iter().any(is_indirect)
}

/// For each rank, the others that it receives data from directly.
pub fn senders(report: &Report) -> Vec<Vec<usize>> {
    let mut senders = vec![Vec::new(); report.ranks.len()];
    for hop in hops(report) {
        if !senders[hop.to].contains(&hop.from) {
            senders[hop.to].push(hop.from);
        }
    }
    senders.iter_mut().for_each(|list| list.sort_unstable());
    senders
}

/// Data of each of a rank's `senders` must be able to reach it, through any other ranks.
pub fn check(senders: &[Vec<usize>], report: &Report) -> Result<(), Failure> {
    let hops = hops(report);
    for origin in 0..senders.len() {
        // The first call in which each rank can pass on what it has heard.
        let mut knows = vec![u64::MAX; report.ranks.len().max(senders.len())];
        knows[origin] = 0;
        while let Some(rank) = (0..senders.len()).find(|&to| knows[to] == u64::MAX && senders[to].contains(&origin)) {
            let before = knows.clone();
            for hop in &hops {
                if knows[hop.from] <= hop.sent {
                    knows[hop.to] = knows[hop.to].min(hop.arrived + 1);
                }
            }
            if knows == before {
                return Err(text!("mark-not-heard", rank = rank, sender = origin).into());
            }
        }
    }
    Ok(())
}

fn hops(report: &Report) -> Vec<Hop> {
    // A message is known by its number, and a collective by its communicator and its number there.
    let tie = |call: &Call, part: &Part| match (part.serial, call.collective) {
        (Some(serial), _) => Some((None, serial)),
        (None, key) => key.map(|key| (Some(key.communicator), key.sequence.into())),
    };
    let (mut sent, mut hops) = (BTreeMap::new(), Vec::new());
    for call in &report.calls {
        let parts = call.buffers.iter().flat_map(|buffer| &buffer.parts).filter(|part| part.role == Role::Send);
        for part in parts {
            sent.insert((call.rank, tie(call, part)), call.index);
        }
    }
    for call in &report.calls {
        for (nth, request) in call.requests.iter().enumerate() {
            let parts = call.buffers.get(call.buffers_of(nth)).into_iter().flatten().flat_map(|buffer| &buffer.parts);
            for part in parts {
                hops.extend(others(call, part).map(|from| Hop {
                    from: from.index(),
                    sent: sent.get(&(from, tie(call, part))).copied().unwrap_or(u64::MAX - 1),
                    to: call.rank.index(),
                    arrived: request.completed_by.unwrap_or(call.index),
                }));
            }
        }
    }
    hops
}

/// The other ranks whose data fills `part`.
fn others(call: &Call, part: &Part) -> impl Iterator<Item = Rank> {
    let is_filled = part.role == Role::Recv && part.moved > 0;
    part.peer.into_iter().chain(part.senders.iter()).filter(move |&rank| is_filled && rank != call.rank)
}

/// For each rank, the numbers in each part that it receives from others.
pub fn receipts(report: &Report) -> Vec<Vec<Vec<f64>>> {
    let mut receipts = vec![Vec::new(); report.ranks.len()];
    for call in &report.calls {
        for buffer in &call.buffers {
            let parts = buffer.parts.iter().filter(|part| others(call, part).next().is_some());
            receipts[call.rank.index()].extend(parts.map(|part| numbers(buffer, part)));
        }
    }
    receipts
}

/// Whether the first thing that the ranks pass on is a partial result of each one's own: an operand of a reduction,
/// or a number or two, that is not zero and not the same as the others'.
pub fn has_own_parts(report: &Report) -> bool {
    let first_of = |rank: usize| {
        let mut calls = report.calls.iter().filter(|call| call.rank.index() == rank);
        calls.find_map(|call| {
            let buffer = call.buffers.iter().find(|buffer| buffer.parts.iter().any(|part| part.role == Role::Send))?;
            let numbers: Vec<f64> = buffer.before.iter().flat_map(leaves).collect();
            (call.op.is_some() || numbers.len() <= 2).then_some(numbers)
        })
    };
    let parts: Vec<Vec<f64>> = (0..report.ranks.len()).filter_map(first_of).collect();
    let is_own = |&(nth, part): &(usize, &Vec<f64>)| part.iter().any(|&it| it != 0.0) && !parts[..nth].contains(part);
    parts.iter().enumerate().filter(is_own).count() >= parts.len().max(report.ranks.len() - 1).clamp(1, 3)
}

/// Where nothing printed shows the result, it is what the ranks receive. Any calls may bring it, in any pieces.
pub fn compare(expected: &[Vec<Vec<f64>>], report: &Report, tolerance: f64) -> Result<(), Failure> {
    for (rank, (wanted, found)) in expected.iter().zip(receipts(report)).enumerate() {
        let found = found.concat();
        let is_same = |left: f64, right: f64| is_close(left, right, if left.fract() == 0.0 { 0.0 } else { tolerance });
        let mut next = 0;
        for values in wanted {
            let mut rest = (next..found.len()).chain(0..next);
            let mut find = |value: &f64| rest.find(|&at| is_same(*value, found[at])).map(|at| next = at + 1);
            let Some(missing) = values.iter().find(|value| find(value).is_none()) else { continue };
            let wanted = wanted.concat();
            let pair = |index: usize| Pair {
                expected: wanted.get(index).map(f64::to_string),
                found: found.get(index).map(f64::to_string),
                differs: !wanted.get(index).zip(found.get(index)).is_some_and(|(left, right)| is_same(*left, *right)),
            };
            let reason = text!("mark-not-received", rank = rank, expected = missing);
            return Err(Failure::showing(reason, false, (0..wanted.len().max(found.len())).map(pair).collect()));
        }
    }
    Ok(())
}

fn leaves(value: &Value) -> Vec<f64> {
    match value {
        Value::Number(number) => vec![*number],
        Value::Text(text) => numbers_in(text),
        Value::Unset => Vec::new(),
        Value::Fields(fields) => fields.iter().flat_map(leaves).collect(),
    }
}

fn numbers(buffer: &Buffer, part: &Part) -> Vec<f64> {
    let elements = part.elements.iter().take(part.moved as usize);
    let values = elements.filter_map(|&index| buffer.after.get(index as usize));
    values.flat_map(leaves).filter(|number| number.is_finite()).collect()
}
