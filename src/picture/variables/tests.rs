use super::*;
use crate::mpi::Rank;
use crate::picture::recording::visits;
use crate::trace::variables::{Content, Frame, Inspection, Occasion, Stack, Variable};
use crate::wording::Wording;

/// `calls` has the innermost function first, and each has a variable `x`.
fn stack(rank: u32, calls: &[(&str, u32, f64)]) -> Stack {
    let frame = |&(function, line, x): &(&str, u32, f64)| Frame {
        function: function.into(),
        line,
        variables: vec![Variable { name: "x".into(), type_name: "int".into(), content: Content::Number(x) }],
        ..Frame::default()
    };
    let frames = calls.iter().map(frame).collect();
    Stack { rank: Rank(rank), thread: 0, occasion: Occasion::Breakpoint, frames, globals: Vec::new(), is_cut: false }
}

#[test]
fn ranks_in_different_functions_still_share_those_around() {
    let stacks = [stack(0, &[("main", 9, 1.0)]), stack(1, &[("work", 3, 5.0), ("main", 11, 1.0)])];
    let table = Table::new(&Vec::from_iter(&stacks), &Wording::english());
    let outline =
        |section: &Section| (section.heading.name.to_string(), section.heading.differs(), section.rows[0].differs());
    assert_eq!(
        table.sections.iter().map(outline).collect::<Vec<_>>(),
        [("work".into(), false, false), ("main".into(), true, false)]
    );
    assert_eq!(table.find("x").unwrap().0.heading.name, "work");
}

#[test]
fn the_value_of_most_ranks_gets_a_group_after_many_others() {
    let stacks = Vec::from_iter((0..100).map(|rank| stack(rank, &[("main", 1, rank.min(20).into())])));
    let table = Table::new(&Vec::from_iter(&stacks), &Wording::english());
    let (groups, others) = table.sections[0].rows[0].groups(&table.ranks);
    assert_eq!(groups.iter().map(|group| group.ranks.len()).collect::<Vec<_>>(), [1, 1, 1, 1, 1, 1, 80]);
    assert_eq!(others, Vec::from_iter((6..20).map(Rank)));
}

#[test]
fn a_line_after_a_loop_comes_after_the_longest_rank_s_visits() {
    let stops =
        [(0, 5), (0, 8), (1, 5), (1, 5), (1, 5), (1, 8)].map(|(rank, line)| stack(rank, &[("main", line, 0.0)]));
    let visits = visits(&Inspection { stops: stops.into(), ..Inspection::default() });
    assert_eq!(Vec::from_iter(visits.into_iter().map(|visit| visit.stops)), [vec![0, 2], vec![3], vec![4], vec![1, 5]]);
}

#[test]
fn a_text_says_what_is_unset_rounded_or_left_out() {
    let list = |items: &[Content], length| Content::List(items.to_vec(), length);
    let (third, seven) = (Content::Number(1.0 / 3.0), Content::Number(7.0));
    let cases = [
        (list(&[seven.clone(), Content::Unset], 2), "[7, ?]"),
        (list(&[Content::Unset, Content::Unset], 2), "unset"),
        (list(&[Content::Unset], 9), "[?, …]"),
        (list(&[third.clone(), third.clone(), third.clone()], 3), "[≈0.3333, ≈0.3333, …]"),
        (third, "0.3333333333333333"),
        (Content::Single(0.1), "0.1"),
        (Content::Map(vec![(Content::Text("a\n".into(), true), seven)], 1), r#"{"a\n…": 7}"#),
    ];
    for (content, text) in cases {
        assert_eq!(spelled(&content, 20, &Wording::english()), text);
    }
}
