//! Derived datatypes, against the standard's definition: a list of basic elements with their displacements.

use crate::testing::{Cluster, Random, TestGuest, constant, seeded};
use futures::FutureExt;
use futures::future::LocalBoxFuture;
use proptest::prelude::*;

#[derive(Clone, Debug, Default)]
struct Model {
    /// Displacement and size.
    entries: Vec<(i64, i64)>,
    /// The lower and upper bound, once resizing has fixed them.
    markers: Option<(i64, i64)>,
    padding: i64,
}

impl Model {
    fn bounds(&self) -> (i64, i64) {
        let lower = self.entries.iter().map(|&(at, _)| at).min().unwrap_or(0);
        self.markers
            .unwrap_or((lower, self.entries.iter().map(|&(at, size)| at + size).max().unwrap_or(0) + self.padding))
    }

    fn extent(&self) -> i64 {
        self.bounds().1 - self.bounds().0
    }

    /// Blocks of displacement, length and type.
    fn of<'a>(blocks: impl Iterator<Item = (i64, i64, &'a Model)>) -> Model {
        let copies: Vec<_> = blocks
            .flat_map(|(at, length, inner)| (0..length).map(move |copy| (at + copy * inner.extent(), inner)))
            .collect();
        let entries = copies
            .iter()
            .flat_map(|&(shift, inner)| inner.entries.iter().map(move |&(at, size)| (shift + at, size)))
            .collect();
        let marked = copies
            .iter()
            .filter_map(|&(shift, inner)| inner.markers.map(|(lower, upper)| (shift + lower, shift + upper)));
        let model = Model { entries, markers: marked.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))), padding: 0 };
        let upper = copies
            .iter()
            .filter(|(_, inner)| !inner.entries.is_empty())
            .map(|&(shift, inner)| shift + inner.bounds().1)
            .max();
        Model { padding: upper.unwrap_or(0) - model.bounds().1, ..model }
    }
}

/// Builds the same random type in the guest and as a model.
fn build<'a>(guest: &'a TestGuest, random: &'a mut Random, depth: u32) -> LocalBoxFuture<'a, (i64, Model)> {
    async move {
        if depth == 0 {
            let (name, size) = random.pick(&[("MPI_CHAR", 1), ("MPI_SHORT", 2), ("MPI_INT", 4), ("MPI_DOUBLE", 8)]);
            return (constant(name), Model { entries: vec![(0, size)], ..Model::default() });
        }
        let (old, inner) = build(guest, random, depth - 1).await;
        let mut numbers = |low: i64, high: i64| [0; 3].map(|_| low + random.below((high - low + 1) as usize) as i64);
        let ([count, length, choice], lengths, starts) =
            (numbers(0, 6).map(|number| number % 4), numbers(0, 2), numbers(-4, 9));
        let (ints, extent) = (|values: [i64; 3]| guest.store(&values.map(|value| value as i32)), inner.extent());
        let blocks = |start: &dyn Fn(usize) -> i64, length: &dyn Fn(usize) -> i64| {
            Model::of((0..count as usize).map(|block| (start(block), length(block), &inner)))
        };
        let (name, arguments, model) = match choice * 2 + starts[2].rem_euclid(2) {
            0 => ("contiguous", vec![count, old], blocks(&|block| block as i64 * extent, &|_| 1)),
            1 => (
                "vector",
                vec![count, length, starts[0], old],
                blocks(&|block| block as i64 * starts[0] * extent, &|_| length),
            ),
            2 => (
                "create_hvector",
                vec![count, length, starts[0], old],
                blocks(&|block| block as i64 * starts[0], &|_| length),
            ),
            3 => (
                "indexed",
                vec![count, ints(lengths), ints(starts), old],
                blocks(&|block| starts[block] * extent, &|block| lengths[block]),
            ),
            4 => (
                "create_hindexed_block",
                vec![count, length, guest.store(&starts), old],
                blocks(&|block| starts[block], &|_| length),
            ),
            5 => (
                "create_resized",
                vec![old, starts[0], starts[1]],
                Model { markers: Some((starts[0], starts[0] + starts[1])), ..inner.clone() },
            ),
            6 => {
                let (sizes, corner) = (lengths.map(|length| length + 2), starts.map(|start| start.rem_euclid(2)));
                let cells = (0..=lengths[0]).flat_map(|row| {
                    (0..=lengths[1]).map(move |column| (corner[0] + row) * sizes[1] + corner[1] + column)
                });
                let model = Model {
                    markers: Some((0, sizes[0] * sizes[1] * extent)),
                    ..Model::of(cells.map(|cell| (cell * extent, 1, &inner)))
                };
                (
                    "create_subarray",
                    vec![
                        2,
                        ints(sizes),
                        ints(lengths.map(|length| length + 1)),
                        ints(corner),
                        constant("MPI_ORDER_C"),
                        old,
                    ],
                    model,
                )
            }
            _ => {
                let (second, other) = build(guest, random, depth - 1).await;
                let mut model =
                    Model::of([(starts[0], lengths[0], &inner), (starts[1], lengths[1], &other)].into_iter());
                model.padding +=
                    (-model.extent()).rem_euclid(model.entries.iter().map(|&(_, size)| size).max().unwrap_or(1));
                ("create_struct", vec![2, ints(lengths), guest.store(&starts), guest.store(&[old, second])], model)
            }
        };
        (guest.get(&format!("MPI_Type_{name}"), &arguments).await, model)
    }
    .boxed_local()
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn sizes_bounds_and_packing_follow_the_type_map(seed: u64, depth in 1..4u32, count in 0..3i64) {
        let outcome = Cluster::of(1).run(async |guest| {
            let mut random = Random(seed);
            let (datatype, model) = build(guest, &mut random, depth).await;
            guest.call("MPI_Type_commit", &[guest.store(&[datatype])]).await;
            let (lower, size) = (guest.store(&[0i64]), model.entries.iter().map(|&(_, size)| size).sum::<i64>());
            assert_eq!(guest.get::<i64>("MPI_Type_size_x", &[datatype]).await, size);
            assert_eq!(guest.get::<i64>("MPI_Type_get_extent", &[datatype, lower]).await, model.extent(), "{model:?}");
            assert_eq!(guest.load::<i64>(lower, 1), [model.bounds().0]);

            let whole = Model::of([(0, count, &model)].into_iter());
            let reach = whole.entries.iter().map(|&(at, size)| at.abs() + size).max().unwrap_or(0);
            let places: Vec<usize> = whole.entries.iter().flat_map(|&(at, size)| at..at + size).map(|at| (at + reach) as usize).collect();
            let original: Vec<u8> = (0..2 * reach).map(|_| 1 + random.below(255) as u8).collect();
            let (source, target, packed) = (guest.store(&original), guest.store(&vec![0u8; original.len()]), guest.store(&vec![0u8; places.len()]));
            let world = constant("MPI_COMM_WORLD");
            guest.call("MPI_Pack", &[source + reach, count, datatype, packed, count * size, guest.store(&[0]), world]).await;
            assert_eq!(guest.load::<u8>(packed, places.len()), places.iter().map(|&at| original[at]).collect::<Vec<_>>());

            guest.call("MPI_Unpack", &[packed, count * size, guest.store(&[0]), target + reach, count, datatype, world]).await;
            let mut expected = vec![0; original.len()];
            places.iter().for_each(|&at| expected[at] = original[at]);
            assert_eq!(guest.load::<u8>(target, original.len()), expected);
        });
        prop_assert_eq!(outcome.results, [Some(())]);
    }
}

#[test]
fn a_type_costs_only_its_description() {
    let outcome = Cluster::of(1).run(async |guest| {
        let row: i64 = guest.get("MPI_Type_vector", &[1 << 28, 1, 2, constant("MPI_DOUBLE")]).await;
        let plane = guest.get("MPI_Type_vector", &[1 << 24, 1, 3, row]).await;
        (guest.get::<i64>("MPI_Type_size_x", &[plane]).await, guest.get::<i32>("MPI_Type_size", &[plane]).await)
    });
    assert_eq!(outcome.finished(), [(1 << 55, constant("MPI_UNDEFINED") as i32)]);
}
