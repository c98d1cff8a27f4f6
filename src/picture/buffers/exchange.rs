//! The buffers of one step, and which element went where.

use super::area::{Area, Content, Side};
use crate::mpi::Rank;
use crate::picture::{Recording, Step, values};
use crate::trace::{Buffer, Call, Role, Value};

/// A wait may complete thousands of requests; a picture of them all would help nobody.
const MOST_AREAS: usize = 192;

pub struct Exchange<'a> {
    recording: &'a Recording,
    /// By rank, then in the order of the calls.
    pub areas: Vec<Area<'a>>,
    /// How many more buffers the step has.
    pub left_out: usize,
    /// For each area, the areas that it received from.
    pub suppliers: Vec<Vec<usize>>,
}

/// A recorded element of an area.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Element {
    pub area: usize,
    pub index: usize,
}

/// What a call did to an element.
#[derive(Clone, Debug, PartialEq)]
pub enum Fate {
    /// The value belongs to this rank, or came from it unchanged.
    From(Rank),
    /// Computed from the values of these ranks.
    Combined(Vec<Rank>),
    /// Written, but the sender's side was not recorded.
    Written,
    Untouched,
    /// The call never completed.
    Unknown,
}

impl<'a> Exchange<'a> {
    pub fn new(recording: &'a Recording, step: &Step) -> Exchange<'a> {
        let mut wanted = sides(recording, step);
        let left_out = wanted.len().saturating_sub(MOST_AREAS);
        wanted.truncate(MOST_AREAS);
        wanted.sort_unstable();
        let (mut areas, peers) = (Vec::new(), wanted.len());
        for (id, is_after) in wanted.into_iter().map(|side| (side / 2, side % 2 == 1)) {
            let call = recording.call(id);
            let buffers = call.buffers.iter().filter(|buffer| match buffer.role {
                Role::Send => !is_after,
                Role::Recv => is_after || buffer.parts.iter().any(|part| part.role == Role::Send),
            });
            let side = if is_after { Side::After } else { Side::Before };
            areas.extend(buffers.take(MOST_AREAS).map(|buffer| Area::new(id, call, buffer, side, peers)));
        }
        let mut exchange = Exchange { recording, areas, left_out, suppliers: Vec::new() };
        exchange.suppliers = exchange.areas.iter().map(|area| exchange.find_suppliers(area)).collect();
        exchange
    }

    pub fn value(&self, element: Element) -> Option<&'a Value> {
        self.areas[element.area].values().get(element.index)
    }

    pub fn rank(&self, element: Element) -> Rank {
        self.areas[element.area].rank()
    }

    pub fn element(&self, area: usize, position: u64) -> Option<Element> {
        let Content::Recorded(index) = self.areas.get(area)?.content(position) else { return None };
        Some(Element { area, index })
    }

    /// The operation that combines what arrives in `area`.
    pub fn operation(&self, area: usize) -> Option<&'a str> {
        let of = |area: &usize| self.areas[*area].call.op.as_deref();
        of(&area).or_else(|| self.suppliers[area].iter().find_map(of))
    }

    /// The drawn elements that `element` came from, in the order in which they were combined.
    pub fn sources(&self, element: Element) -> Vec<Element> {
        let find = |&(rank, index): &(Rank, u32)| {
            let area = *self.suppliers[element.area].iter().find(|&&area| self.areas[area].rank() == rank)?;
            Some(Element { area, index: index as usize })
        };
        let mut sources: Vec<Element> = self.recorded_sources(element).iter().filter_map(find).collect();
        if let Some(order) =
            self.areas[element.area].parts().map(|part| &part.senders).find(|senders| !senders.is_sorted())
        {
            sources.sort_by_key(|&source| order.iter().position(|&rank| rank == self.rank(source)));
        }
        sources
    }

    pub fn destinations(&self, element: Element) -> Vec<Element> {
        let source = (self.rank(element), element.index as u32);
        let receivers = (0..self.areas.len()).filter(|&area| self.suppliers[area].contains(&element.area));
        let all =
            receivers.flat_map(|area| (0..self.areas[area].values().len()).map(move |index| Element { area, index }));
        all.filter(|&candidate| self.recorded_sources(candidate).contains(&source)).collect()
    }

    pub fn fate(&self, element: Element) -> Fate {
        let area = &self.areas[element.area];
        let is_in = |role: Role| {
            let mut parts = area.buffer.parts.iter().filter(|part| part.role == role);
            parts.find(|part| part.elements.iter().take(part.moved as usize).any(|&at| at as usize == element.index))
        };
        match self.recorded_sources(element) {
            _ if area.side == Side::Before && area.is_in_place() && is_in(Role::Send).is_none() => Fate::Untouched,
            _ if area.side == Side::Before => Fate::From(area.rank()),
            _ if self.value(element).is_none() => Fate::Unknown,
            [] => match (is_in(Role::Recv), is_in(Role::Send)) {
                (Some(part), _) => part.peer.map_or(Fate::Written, Fate::From),
                (None, Some(_)) => Fate::From(area.rank()),
                (None, None) => Fate::Untouched,
            },
            [(rank, _), rest @ ..] if rest.is_empty() || self.operation(element.area).is_none() => Fate::From(*rank),
            several => match self.winners(element).first() {
                Some(&winner) => Fate::From(self.rank(winner)),
                None => Fate::Combined(several.iter().map(|&(rank, _)| rank).collect()),
            },
        }
    }

    /// Where an operation chooses among its operands: the one that it chose, then those that tie with it.
    pub fn winners(&self, element: Element) -> Vec<Element> {
        let chooses = matches!(self.operation(element.area), Some("MPI_MAX" | "MPI_MIN" | "MPI_MAXLOC" | "MPI_MINLOC"));
        let Some(result) = self.value(element).filter(|_| chooses) else { return Vec::new() };
        let buffer = self.areas[element.area].buffer;
        let compared = |value: &'a Value| values::located(buffer, value).map_or(value, |(value, _)| value);
        let mut tied = self.sources(element);
        tied.retain(|&source| self.value(source).map(compared) == Some(compared(result)));
        match tied.iter().position(|&source| self.value(source) == Some(result)) {
            Some(winner) => tied[..=winner].rotate_right(1),
            None => tied.clear(),
        }
        tied
    }

    fn recorded_sources(&self, element: Element) -> &'a [(Rank, u32)] {
        let area = &self.areas[element.area];
        area.buffer.sources.get(element.index).filter(|_| area.side == Side::After).map_or(&[], Vec::as_slice)
    }

    fn find_suppliers(&self, receiver: &Area) -> Vec<usize> {
        if receiver.side == Side::Before {
            return Vec::new();
        }
        if let Some(buffers) = receiver.call.one_sided_suppliers(receiver.buffer) {
            let drawn = |buffer: &Buffer| {
                self.areas.iter().position(|area| area.side == Side::Before && std::ptr::eq(area.buffer, buffer))
            };
            return buffers.filter_map(drawn).collect();
        }
        let mut supplies = vec![false; self.recording.lanes.len()];
        let named = receiver.buffer.sources.iter().flatten().map(|&(rank, _)| rank);
        let senders = &self.recording.ties[receiver.id].senders;
        let peers = receiver.parts().filter(|part| part.moved > 0 || !senders.is_empty()).filter_map(|part| part.peer);
        for rank in named.chain(peers) {
            supplies.get_mut(rank.0 as usize).into_iter().for_each(|supplies| *supplies = true);
        }
        let is_partner = |id: usize, call: &Call| {
            senders.contains(&id)
                || (id == receiver.id && senders.is_empty())
                || (call.collective.is_some() && call.collective == receiver.call.collective)
        };
        let is_supplier = |area: &Area| {
            area.side == Side::Before
                && supplies.get(area.rank().0 as usize) == Some(&true)
                && is_partner(area.id, area.call)
        };
        (0..self.areas.len()).filter(|&area| is_supplier(&self.areas[area])).collect()
    }
}

/// The sides to draw, as twice a call's index plus 1 for its result. Partners stand next to each other.
fn sides(recording: &Recording, step: &Step) -> Vec<usize> {
    let mut is_wanted = std::collections::HashSet::new();
    let mut sides = Vec::new();
    let completed = step.calls.iter().flat_map(|&call| &recording.ties[call].completes);
    for &call in step.calls.iter().chain(completed) {
        let ties = &recording.ties[call];
        let senders = ties.senders.iter().map(|sender| 2 * sender);
        let receivers = ties.receivers.iter().map(|receiver| 2 * receiver + 1);
        let has = |side: &usize| {
            let role = if side % 2 == 1 { Role::Recv } else { Role::Send };
            let mut buffers = recording.call(side / 2).buffers.iter();
            buffers.any(|buffer| buffer.role == role || buffer.parts.iter().any(|part| part.role == role))
        };
        let all = [2 * call, 2 * call + 1].into_iter().chain(senders).chain(receivers);
        sides.extend(all.filter(has).filter(|&side| is_wanted.insert(side)));
    }
    sides
}
