//! The selected cell, and the cells that it came from or went to.

use super::area::{Area, Side};
use super::exchange::{Element, Exchange};
use crate::picture::Pick;

pub struct Selection {
    pub area: usize,
    pub position: u64,
    /// `None` for a gap, or an element that was not recorded.
    pub element: Option<Element>,
    pub related: Vec<Element>,
}

impl Selection {
    /// Without a pick of the reader's, selects the cell that teaches most.
    pub fn new(exchange: &Exchange, pick: Option<Pick>) -> Option<Selection> {
        let (area, position) = match pick {
            Some(Pick::Cell { area, position }) if exchange.areas.get(area)?.length > position => (area, position),
            _ => {
                let element = most_telling(exchange)?;
                (element.area, exchange.areas[element.area].position(element.index)?)
            }
        };
        let element = exchange.element(area, position);
        let related = element.map_or_else(Vec::new, |element| match exchange.areas[area].side {
            Side::Before => exchange.destinations(element),
            Side::After => exchange.sources(element),
        });
        Some(Selection { area, position, element, related })
    }

    /// For each area, the position to keep on show: a related one, or else the selected one's counterpart.
    pub fn anchors(&self, exchange: &Exchange) -> Vec<u64> {
        let length = exchange.areas[self.area].length;
        let anchor = |(index, area): (usize, &Area)| {
            let related = self.related.iter().find(|element| element.area == index);
            let counterpart = if area.length == length { self.position } else { 0 };
            related.and_then(|element| area.position(element.index)).unwrap_or(counterpart)
        };
        exchange.areas.iter().enumerate().map(anchor).collect()
    }

    pub fn involves(&self, area: usize) -> bool {
        self.area == area || self.related.iter().any(|element| element.area == area)
    }
}

/// A tie if there is one, else a sum of several, else a value that changed ranks.
fn most_telling(exchange: &Exchange) -> Option<Element> {
    let first_elements = exchange
        .areas
        .iter()
        .enumerate()
        .flat_map(|(area, drawn)| (0..drawn.buffer.before.len().min(8)).map(move |index| Element { area, index }));
    let interest = |&element: &Element| {
        let sources = exchange.sources(element);
        let has_travelled = sources.iter().any(|&source| exchange.rank(source) != exchange.rank(element));
        let is_located = exchange.operation(element.area).is_some_and(|operation| operation.ends_with("LOC"));
        let has_arrived = exchange.areas[element.area].side == Side::After;
        (is_located && exchange.winners(element).len() == 2, sources.len().min(3), has_travelled, has_arrived)
    };
    first_elements.rev().max_by_key(interest)
}
