//! Finds, for each received element, the sent elements that it came from.

use super::{Buffer, Call, CollectiveKey, Part, Role};
use crate::limits;
use crate::mpi::Rank;
use std::collections::HashMap;

/// What ties a sent part to the parts that receive it, together with the sender's rank.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Tie {
    Message(u64),
    Collective { key: CollectiveKey, to: Option<Rank>, lane: u32 },
    SameCall(u64),
}

/// Fills in [`Buffer::sources`] of the calls of all ranks.
pub fn link_sources(calls: &mut [Call]) {
    let mut sent: HashMap<(Rank, Tie), Vec<(&Buffer, &Part)>> = HashMap::new();
    for call in calls.iter() {
        for (buffer, part) in
            call.buffers.iter().flat_map(|buffer| parts(buffer, Role::Send).map(move |part| (buffer, part)))
        {
            sent.entry((call.rank, tie(call, part, part.peer))).or_default().push((buffer, part));
        }
    }
    let mut operands_left = operands_allowed(calls);
    let mut sources_of = |call: &Call, buffer: &Buffer| {
        let mut sources = vec![Vec::new(); if buffer.role == Role::Recv { buffer.after.len() } else { 0 }];
        for part in parts(buffer, Role::Recv) {
            if let Some(suppliers) = call.one_sided_suppliers(buffer) {
                for (from_buffer, from) in suppliers.flat_map(|it| parts(it, Role::Send).map(move |part| (it, part))) {
                    trace_part((part, usize::MAX), buffer.element_size, from, from_buffer.element_size, |to, from| {
                        let source = (from_buffer.window_of.unwrap_or(call.rank), from);
                        sources.get_mut(to as usize).into_iter().for_each(|list| list.push(source));
                    });
                }
                continue;
            }
            let (senders, mut most) = (part.senders.len(), part.elements.len());
            if let Some(left) = call.collective.and_then(|key| operands_left.get_mut(&key)).filter(|_| senders > 0) {
                most = most.min(left.div_ceil(senders));
                *left = left.saturating_sub(most * senders);
            }
            for sender in part.peer.into_iter().chain(part.senders.iter()).take_while(|_| most > 0) {
                let found = [Some(call.rank), None].into_iter().find_map(|to| sent.get(&(sender, tie(call, part, to))));
                for &(from_buffer, from) in found.into_iter().flatten() {
                    trace_part((part, most), buffer.element_size, from, from_buffer.element_size, |to, from| {
                        sources.get_mut(to as usize).into_iter().for_each(|list| list.push((sender, from)));
                    });
                }
            }
            // A sum without some of its operands would be a wrong sum.
            for &element in &part.elements {
                sources.get_mut(element as usize).into_iter().filter(|list| list.len() < senders).for_each(Vec::clear);
            }
        }
        sources.iter_mut().for_each(|list| list.sort_by_key(|&(rank, _)| rank));
        sources
    };
    let buffers = calls.iter().flat_map(|call| call.buffers.iter().map(move |buffer| (call, buffer)));
    let linked: Vec<_> = buffers.map(|(call, buffer)| sources_of(call, buffer)).collect();
    calls
        .iter_mut()
        .flat_map(|call| &mut call.buffers)
        .zip(linked)
        .for_each(|(buffer, sources)| buffer.sources = sources);
}

/// An even share for each reduction over many ranks, which goes to its lowest ranks' first elements.
fn operands_allowed(calls: &[Call]) -> HashMap<CollectiveKey, usize> {
    let has_many = |buffer: &Buffer| buffer.parts.iter().any(|part| part.senders.len() > limits::RANKS as usize);
    let large = calls.iter().filter(|call| call.buffers.iter().any(has_many));
    let mut allowed: HashMap<_, _> = large.filter_map(|call| Some((call.collective?, 0))).collect();
    let each = limits::RECORDED_OPERANDS / allowed.len().max(1);
    allowed.values_mut().for_each(|operands| *operands = each);
    allowed
}

fn parts(buffer: &Buffer, role: Role) -> impl Iterator<Item = &Part> {
    buffer.parts.iter().filter(move |part| part.role == role)
}

fn tie(call: &Call, part: &Part, to: Option<Rank>) -> Tie {
    match (part.serial, call.collective) {
        (Some(serial), _) => Tie::Message(serial),
        (None, Some(key)) => Tie::Collective { key, to, lane: part.lane },
        (None, None) => Tie::SameCall(call.index),
    }
}

/// Pairs the first `most` elements with those that share bytes of the message; the two sides' elements may differ in size.
fn trace_part((to, most): (&Part, usize), to_size: u64, from: &Part, from_size: u64, mut link: impl FnMut(u32, u32)) {
    for (position, &received) in (0..to.moved).zip(&to.elements).take(most).filter(|_| from_size > 0) {
        let (first, end) = (position * to_size / from_size, ((position + 1) * to_size).div_ceil(from_size));
        from.elements
            .iter()
            .skip(first as usize)
            .take((end - first) as usize)
            .for_each(|&source| link(received, source));
    }
}
