//! A deadlock: who waits for whom.

use super::geometry::{Point, at};
use super::shape::{Font, Shape, arrowhead};
use super::{Picture, values};
use crate::finding::Wait;
use crate::mpi::Rank;
use crate::rank::{RankSet, rank_ranges};
use crate::say;
use crate::wording::Wording;
use std::collections::BTreeMap;
use std::f64::consts::{PI, TAU};

/// With more ranks on the ring there is no room to name each one's call.
const MOST_LABELLED: usize = 12;
const MOST_ARROWS_EACH: usize = 8;
/// With more ranks than one computer runs, those that wait alike are drawn as one. Only so many stay apart.
const MOST_APART: usize = 4;

pub fn draw(all: &[Wait], width: f64, wording: &Wording) -> Picture {
    let (waits, members) = &grouped(all);
    let mut ranks: Vec<Rank> = waits.iter().flat_map(|wait| wait.on.iter().copied().chain([wait.rank])).collect();
    ranks.sort_unstable();
    ranks.dedup();
    let (count, is_labelled) = (ranks.len() as f64, ranks.len() <= MOST_LABELLED);
    let across =
        if is_labelled { (width / 2.0 - 84.0).min(50.0 + 14.0 * count) } else { (width / 2.0 - 14.0).min(260.0) };
    let down = if ranks.len() <= 2 { 0.0 } else { (40.0 + 6.0 * count).min(across).min(170.0) };
    let radius = if is_labelled { 14.0 } else { (PI * down / count).min(11.0) };
    let centre = at(width / 2.0, down + if (3..=4).contains(&ranks.len()) { 28.0 } else { 42.0 });
    let place = |rank: Rank| {
        let turn = TAU * ranks.binary_search(&rank).unwrap_or(0) as f64 / count
            + if ranks.len() == 4 { PI / 4.0 } else { 0.0 };
        centre.moved(-across * turn.cos(), -down * turn.sin())
    };
    let mut picture = Picture::titled(say!(wording, "waits-title"), width);
    picture.height = 2.0 * centre.y;
    let is_mutual = |rank, other| waits.iter().any(|wait| wait.rank == other && wait.on.contains(&rank));
    for wait in waits {
        for &other in wait.on.iter().take(if is_labelled { usize::MAX } else { MOST_ARROWS_EACH }) {
            picture.add(
                Shape::path(bow(place(wait.rank), place(other), radius + 3.0, is_mutual(wait.rank, other)), "link")
                    .of(wait.rank)
                    .marked("strong", is_labelled),
            );
        }
        let state = wait
            .function
            .as_ref()
            .map_or_else(|| say!(wording, "waits-ended"), |name| values::without_prefix(name).to_owned());
        let group = members.get(&wait.rank).filter(|members| members.len() > 1);
        let node = place(wait.rank);
        let (label, class) = match node.x - centre.x {
            ..-20.0 => (node.moved(-radius - 7.0, 0.0), "end bold halo"),
            20.0.. => (node.moved(radius + 7.0, 0.0), "bold halo"),
            _ => (node.moved(0.0, (radius + 12.0).copysign(node.y - centre.y)), "middle bold halo"),
        };
        let to_edge = label.x.min(width - label.x);
        let (font, room) = (Font::Code(12.0), if class.starts_with("middle") { across.min(130.0) } else { to_edge });
        picture.shapes.extend(is_labelled.then(|| Shape::text(label, font, class, font.clip(&state, room))));
        if let Some(members) = group.filter(|_| is_labelled) {
            let below = label.moved(0.0, if label.y < node.y { -14.0 } else { 14.0 });
            picture.add(Shape::text(below, font, class, font.clip(&rank_ranges(members.iter().copied()), room)));
        }
    }
    for wait in all.iter().take(crate::limits::RANKS as usize) {
        picture.description.push(match &wait.function {
            Some(call) => say!(wording, "describe-wait", rank = wait.rank.0, call = call, on = wording.ranks(&wait.on)),
            None => say!(wording, "describe-ended", rank = wait.rank.0),
        });
    }
    picture.shapes.extend(ranks.iter().map(|&rank| Shape::badge(place(rank), radius, rank)));
    picture.facts.push(say!(wording, "waits-key"));
    picture.facts.extend((waits.len() < all.len()).then(|| say!(wording, "waits-grouped")));
    picture
}

/// Among many ranks, a wait for each group in the name of its first rank, and the ranks that each stands for.
fn grouped(all: &[Wait]) -> (Vec<Wait>, BTreeMap<Rank, Vec<Rank>>) {
    if all.len() <= crate::limits::RANKS as usize {
        return (all.to_vec(), BTreeMap::new());
    }
    let mut alike: BTreeMap<_, BTreeMap<&[Rank], Vec<&Wait>>> = BTreeMap::new();
    for wait in all {
        alike.entry(&wait.function).or_default().entry(&wait.on).or_default().push(wait);
    }
    let mut groups: Vec<Vec<&Wait>> = Vec::new();
    for in_one_call in alike.into_values().map(|by_peers| Vec::from_iter(by_peers.into_values())) {
        groups.extend(if in_one_call.len() <= MOST_APART { in_one_call } else { vec![in_one_call.concat()] });
    }
    groups.iter_mut().for_each(|group| group.sort_by_key(|wait| wait.rank));
    let leaders: BTreeMap<Rank, Rank> =
        groups.iter().flat_map(|group| group.iter().map(|wait| (wait.rank, group[0].rank))).collect();
    let joint = |group: &Vec<&Wait>| {
        let peers: RankSet = group.iter().flat_map(|wait| wait.on.iter().copied()).collect();
        let on: RankSet = peers.iter().map(|peer| leaders.get(&peer).copied().unwrap_or(peer)).collect();
        Wait { rank: group[0].rank, function: group[0].function.clone(), on: on.iter().collect() }
    };
    let members = groups.iter().map(|group| (group[0].rank, group.iter().map(|wait| wait.rank).collect()));
    (groups.iter().map(joint).collect(), members.collect())
}

/// Two ranks that wait for each other get two bent arrows. One that waits for itself gets a loop.
fn bow(from: Point, to: Point, clearance: f64, is_bent: bool) -> String {
    if from == to {
        let (start, end, pull) = (from.moved(-8.0, -clearance), from.moved(8.0, -clearance), from.moved(24.0, -46.0));
        return format!("M{start}C{} {pull} {end}{}", from.moved(-24.0, -46.0), arrowhead(pull, end));
    }
    let bend = if is_bent { 0.2 } else { 0.0 };
    let pull = at((from.x + to.x) / 2.0, (from.y + to.y) / 2.0).moved((to.y - from.y) * bend, (from.x - to.x) * bend);
    let (start, end) = (from.towards(pull, clearance), to.towards(pull, clearance));
    format!("M{start}Q{pull} {end}{}", arrowhead(pull, end))
}
