//! Sorts the areas into rows, each with a rank's before and after, and the rows into groups that talk to each other.

use super::area::Side;
use super::exchange::Exchange;
use crate::mpi::Rank;
use crate::picture::Sheet;
use crate::trace::{Call, CollectiveKey, CommunicatorInfo};

/// The ranks of one collective, or those that send each other messages in one communicator.
pub struct Group<'a> {
    pub collective: Option<CollectiveKey>,
    /// A one-sided call that combines has a before and an after of its own, as others change the same window.
    accumulation: Option<usize>,
    /// Only where it is not the world.
    pub communicator: Option<&'a CommunicatorInfo>,
    pub rows: Vec<Row>,
}

#[derive(Clone, Copy)]
pub struct Row {
    pub rank: Rank,
    pub is_root: bool,
    /// By side.
    areas: [Option<usize>; 2],
}

impl Row {
    pub fn area(&self, side: Side) -> Option<usize> {
        self.areas[side as usize]
    }
}

impl Group<'_> {
    /// From the top.
    pub fn areas(&self, side: Side) -> impl Iterator<Item = usize> + Clone {
        self.rows.iter().filter_map(move |row| row.area(side))
    }

    fn add(&mut self, rank: Rank, is_root: bool, area: Option<(usize, Side)>) {
        let members = self.communicator.map_or(&[][..], |communicator| &communicator.members);
        let order = |rank: Rank| (members.iter().position(|&member| member == rank), rank);
        let has_room = |row: &Row| area.is_none_or(|(_, side)| row.area(side).is_none());
        let place = self.rows.iter().position(|row| row.rank == rank && has_room(row)).unwrap_or_else(|| {
            let place = self.rows.partition_point(|row| order(row.rank) <= order(rank));
            self.rows.insert(place, Row { rank, is_root, areas: [None; 2] });
            place
        });
        if let Some((area, side)) = area {
            self.rows[place].areas[side as usize] = Some(area);
        }
    }
}

pub fn groups<'a>(sheet: &Sheet<'a>, exchange: &Exchange<'a>) -> Vec<Group<'a>> {
    let recording = sheet.recording;
    let is_drawn = |call: &&Call| {
        call.collective.is_some() && exchange.areas.iter().any(|area| area.call.collective == call.collective)
    };
    let bystanders = sheet.calls().filter(is_drawn).map(|call| (call, None));
    let mut groups: Vec<Group> = Vec::new();
    for (call, index) in bystanders.chain(exchange.areas.iter().zip(0..).map(|(area, index)| (area.call, Some(index))))
    {
        let area = index.map(|index: usize| &exchange.areas[index]);
        let id = area.map_or(call.communicator, |area| recording.request(area.request).communicator);
        let (collective, communicator) = (call.collective, recording.subgroup(id));
        let accumulation = area.map(|area| area.request.call).filter(|_| call.op.is_some() && collective.is_none());
        let is_it = |group: &Group| {
            (group.collective, group.accumulation) == (collective, accumulation)
                && group.communicator.map(|it| it.id) == communicator.map(|it| it.id)
        };
        let known = groups.iter().position(is_it).unwrap_or_else(|| {
            groups.push(Group { collective, accumulation, communicator, rows: Vec::new() });
            groups.len() - 1
        });
        let rank = area.map_or(call.rank, |area| area.rank());
        groups[known].add(rank, call.root == Some(rank), index.zip(area.map(|area| area.side)));
    }
    groups
}
