//! The buffers of one step, and which element went where.

use super::area::{Area, Content, Side};
use crate::mpi::Rank;
use crate::picture::recording::RequestId;
use crate::picture::{Recording, Step, values};
use crate::trace::{Buffer, Part, Role, Route, Value};

/// A wait may complete thousands of requests; a picture of them all would help nobody.
const MOST_AREAS: usize = 384;
/// Where only some ranks are in view. It is enough for their halo exchange with four neighbours.
const MOST_AREAS_OF_MANY: usize = 128;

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

pub struct Operand<'a> {
    pub rank: Rank,
    pub drawn: Option<Element>,
    /// `None` if it was not recorded.
    pub value: Option<&'a Value>,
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
        let most = if recording.has_many_ranks() { MOST_AREAS_OF_MANY } else { MOST_AREAS };
        let left_out = wanted.len().saturating_sub(most);
        wanted.truncate(most);
        wanted.sort_unstable();
        let (mut areas, peers) = (Vec::new(), wanted.len());
        for (request, side) in wanted {
            let buffers = recording.buffers(request).iter().filter(|buffer| has_side(buffer, side));
            areas.extend(buffers.map(|buffer| Area::new(recording, request, buffer, side, peers)));
        }
        let mut exchange = Exchange { recording, areas, left_out, suppliers: Vec::new() };
        exchange.suppliers = exchange.areas.iter().map(|area| exchange.find_suppliers(area)).collect();
        exchange
    }

    pub fn on(&self, side: Side) -> impl Iterator<Item = &Area<'a>> + Clone {
        self.areas.iter().filter(move |area| area.side == side)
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
        let recorded = self.recorded_sources(element);
        let find = |(nth, &(rank, index)): (usize, &(Rank, u32))| {
            let mut areas = self.suppliers[element.area].iter().filter(|&&area| self.areas[area].rank() == rank);
            // A rank that accumulates into its own window gives two operands: its buffer, and then that window.
            let area = if nth > 0 && recorded[nth - 1].0 == rank { areas.next_back() } else { areas.next() };
            Some(Element { area: *area?, index: index as usize })
        };
        let mut sources: Vec<Element> = recorded.iter().enumerate().filter_map(find).collect();
        if let Some(order) =
            self.areas[element.area].parts().map(|part| &part.senders).find(|senders| !senders.is_sorted())
        {
            sources.sort_by_cached_key(|&source| order.iter().position(|rank| rank == self.rank(source)));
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
        let Some(result) = self.value(element).filter(|_| chooses(self.operation(element.area))) else {
            return Vec::new();
        };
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

    /// All that went into an element of a collective reduction, drawn or not. A report of many ranks lists the sources
    /// of only some elements, so they are found from the parts.
    pub fn operands(&self, element: Element) -> Vec<Operand<'a>> {
        let (recording, area) = (self.recording, &self.areas[element.area]);
        let place = |part: &'a Part| Some((part, part.elements.iter().position(|&at| at as usize == element.index)?));
        let Some((part, position)) = area.parts().find_map(place) else { return Vec::new() };
        let calls = recording.ties[area.request.call].step.map_or(&[][..], |step| &recording.steps[step].calls);
        let given_by = |rank: Rank| {
            let own = calls[calls.partition_point(|&call| recording.call(call).rank < rank)..].iter();
            let mut own = own.map(|&call| recording.call(call)).take_while(|call| call.rank == rank);
            let buffers = &own.find(|call| call.collective == area.call.collective)?.buffers;
            let buffer =
                buffers.iter().find(|it| has_side(it, Side::Before) && it.element_size == area.buffer.element_size)?;
            let is_its = |sent: &&Part| {
                (sent.role, sent.lane) == (Role::Send, part.lane) && sent.peer.is_none_or(|peer| peer == area.rank())
            };
            Some((buffer, *buffer.parts.iter().find(is_its)?.elements.get(position)? as usize))
        };
        let operand = |rank: Rank| {
            let given = given_by(rank);
            let drawn = self.suppliers[element.area].iter().find(|&&area| self.areas[area].rank() == rank);
            let drawn = drawn.zip(given).map(|(&area, (_, index))| Element { area, index });
            Operand { rank, drawn, value: given.and_then(|(buffer, index)| buffer.before.get(index)) }
        };
        part.senders.iter().map(operand).collect()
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
        let senders = (0..self.areas.len()).filter(|&area| self.areas[area].side == Side::Before);
        if let Route::From { .. } = self.recording.request(receiver.request).route {
            let sender = self.recording.sender(receiver.request);
            return senders.filter(|&area| Some(self.areas[area].request) == sender).collect();
        }
        let mut supplies = vec![false; self.recording.lanes.len()];
        let named = receiver.buffer.sources.iter().flatten().map(|&(rank, _)| rank);
        let combined =
            receiver.parts().filter(|_| self.recording.has_many_ranks()).flat_map(|part| part.senders.iter());
        for rank in
            named.chain(combined).chain(receiver.parts().filter(|part| part.moved > 0).filter_map(|part| part.peer))
        {
            supplies.get_mut(rank.index()).into_iter().for_each(|supplies| *supplies = true);
        }
        let is_partner = |area: &Area| {
            area.request.call == receiver.request.call
                || (area.call.collective.is_some() && area.call.collective == receiver.call.collective)
        };
        let is_supplier = |area: &Area| supplies.get(area.rank().index()) == Some(&true) && is_partner(area);
        senders.filter(|&area| is_supplier(&self.areas[area])).collect()
    }
}

/// Whether its result is one of its operands.
pub fn chooses(operation: Option<&str>) -> bool {
    matches!(operation, Some("MPI_MAX" | "MPI_MIN" | "MPI_MAXLOC" | "MPI_MINLOC"))
}

/// What to draw of each request. Partners stand next to each other.
fn sides(recording: &Recording, step: &Step) -> Vec<(RequestId, Side)> {
    let mut is_wanted = std::collections::HashSet::new();
    let requests =
        recording.requests_in(step).flat_map(|request| [request].into_iter().chain(recording.partner(request)));
    let sides = requests.flat_map(|request| Side::BOTH.map(|side| (request, side)));
    let has = |&(request, side): &(RequestId, Side)| recording.buffers(request).iter().any(|it| has_side(it, side));
    sides.filter(has).filter(|&side| is_wanted.insert(side)).collect()
}

/// A buffer that is used in place has both.
fn has_side(buffer: &Buffer, side: Side) -> bool {
    Side::of(buffer.role) == side || buffer.parts.iter().any(|part| Side::of(part.role) == side)
}
