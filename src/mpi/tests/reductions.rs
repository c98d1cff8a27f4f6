//! The reductions, against a fold over the ranks in order.

use super::{clusters, collective};
use crate::mpi::Role;
use crate::request::Mode;
use crate::testing::{Cluster, Random, TestGuest, constant, seeded};
use crate::trace::Value;
use proptest::prelude::*;
use rustc_apfloat::Float;
use rustc_apfloat::ieee::Quad;

const NAMES: &[&str] = &["Reduce", "Allreduce", "Scan", "Exscan", "Reduce_scatter_block", "Reduce_scatter"];
const ARITHMETIC: &[&str] = &["MPI_MAX", "MPI_MIN", "MPI_SUM", "MPI_PROD"];
const LOGICAL: &[&str] = &["MPI_LAND", "MPI_LOR", "MPI_LXOR"];
const BITWISE: &[&str] = &["MPI_BAND", "MPI_BOR", "MPI_BXOR"];
const LOCATION: &[&str] = &["MPI_MAXLOC", "MPI_MINLOC"];
/// The program's own operation: it composes maps x ↦ ax + b, so the order matters.
const COMPOSE: &str = "compose";

#[derive(Clone, Copy, Debug, PartialEq)]
enum Number {
    Signed(usize),
    Unsigned(usize),
    Real(usize),
}

/// A datatype as one or two numbers at their offsets, its extent, and the operations that it has.
#[derive(Clone, Debug)]
struct Kind(&'static str, Vec<(usize, Number)>, usize, Vec<&'static str>);

fn kinds() -> Vec<Kind> {
    use Number::*;
    let integer = |name, number @ (Signed(size) | Unsigned(size) | Real(size))| {
        Kind(name, vec![(0, number)], size, [ARITHMETIC, LOGICAL, BITWISE].concat())
    };
    let real = |name, size| Kind(name, vec![(0, Real(size))], size, ARITHMETIC.into());
    let complex =
        |name, size| Kind(name, vec![(0, Real(size)), (size, Real(size))], 2 * size, vec!["MPI_SUM", "MPI_PROD"]);
    let pair = |name, value, at: usize| Kind(name, vec![(0, value), (at, Signed(4))], at + at.min(8), LOCATION.into());
    vec![
        integer("MPI_SIGNED_CHAR", Signed(1)),
        integer("MPI_UNSIGNED_CHAR", Unsigned(1)),
        integer("MPI_SHORT", Signed(2)),
        integer("MPI_UNSIGNED_SHORT", Unsigned(2)),
        integer("MPI_INT", Signed(4)),
        integer("MPI_UNSIGNED", Unsigned(4)),
        integer("MPI_LONG", Signed(8)),
        integer("MPI_UNSIGNED_LONG_LONG", Unsigned(8)),
        real("MPI_FLOAT", 4),
        real("MPI_DOUBLE", 8),
        real("MPI_LONG_DOUBLE", 16),
        complex("MPI_C_FLOAT_COMPLEX", 4),
        complex("MPI_C_DOUBLE_COMPLEX", 8),
        complex("MPI_C_LONG_DOUBLE_COMPLEX", 16),
        pair("MPI_SHORT_INT", Signed(2), 4),
        pair("MPI_2INT", Signed(4), 4),
        pair("MPI_LONG_INT", Signed(8), 8),
        pair("MPI_FLOAT_INT", Real(4), 4),
        pair("MPI_DOUBLE_INT", Real(8), 8),
        pair("MPI_LONG_DOUBLE_INT", Real(16), 16),
        Kind("MPI_BYTE", vec![(0, Unsigned(1))], 1, BITWISE.into()),
        Kind("MPI_C_BOOL", vec![(0, Unsigned(1))], 1, LOGICAL.into()),
        Kind("MPI_2INT", vec![(0, Signed(4)), (4, Signed(4))], 8, vec![COMPOSE]),
    ]
}

type Element = [i128; 2];

impl Number {
    fn wrap(self, value: i128) -> i128 {
        match self {
            Number::Signed(size) => value << (128 - 8 * size) >> (128 - 8 * size),
            Number::Unsigned(size) => value & ((1 << (8 * size)) - 1),
            Number::Real(_) => value,
        }
    }

    fn bytes(self, value: i128) -> Vec<u8> {
        match self {
            Number::Signed(size) | Number::Unsigned(size) => value.to_le_bytes()[..size].into(),
            Number::Real(4) => (value as f32).to_le_bytes().into(),
            Number::Real(8) => (value as f64).to_le_bytes().into(),
            Number::Real(_) => Quad::from_i128(value).value.to_bits().to_le_bytes().into(),
        }
    }
}

impl Kind {
    fn wrap(&self, element: Element) -> Element {
        [0, 1].map(|field| self.1.get(field).map_or(0, |&(_, number)| number.wrap(element[field])))
    }

    fn bytes(&self, elements: &[Element]) -> Vec<u8> {
        let mut bytes = vec![0; elements.len() * self.2];
        for (element, place) in elements.iter().zip(bytes.chunks_mut(self.2)) {
            for (&(offset, number), &value) in self.1.iter().zip(element) {
                place[offset..][..number.bytes(value).len()].copy_from_slice(&number.bytes(value));
            }
        }
        bytes
    }

    fn value(&self, element: Element) -> Value {
        let number = |value: i128| {
            if value.abs() < 1 << 53 { Value::Number(value as f64) } else { Value::Text(value.to_string()) }
        };
        if self.1.len() == 1 { number(element[0]) } else { Value::Fields(element.map(number).into()) }
    }

    fn apply(&self, op: &str, [a, i]: Element, [b, j]: Element) -> Element {
        self.wrap(match op {
            "MPI_MAX" => [a.max(b), 0],
            "MPI_MIN" => [a.min(b), 0],
            "MPI_SUM" => [a + b, i + j],
            "MPI_PROD" => [a.wrapping_mul(b).wrapping_sub(i * j), a * j + i * b],
            "MPI_LAND" => [(a != 0 && b != 0).into(), 0],
            "MPI_LOR" => [(a != 0 || b != 0).into(), 0],
            "MPI_LXOR" => [((a != 0) != (b != 0)).into(), 0],
            "MPI_BAND" => [a & b, 0],
            "MPI_BOR" => [a | b, 0],
            "MPI_BXOR" => [a ^ b, 0],
            "MPI_MAXLOC" => std::cmp::min_by_key([a, i], [b, j], |&[value, index]| (-value, index)),
            "MPI_MINLOC" => [a, i].min([b, j]),
            _ => [a * b, a * j + i],
        })
    }
}

pub(super) fn compose(guest: &TestGuest, arguments: &[i64]) -> i64 {
    let count = guest.load::<i32>(arguments[2], 1)[0] as usize;
    let operands =
        guest.load::<[i32; 2]>(arguments[0], count).into_iter().zip(guest.load::<[i32; 2]>(arguments[1], count));
    let composed: Vec<_> =
        operands.map(|([a, i], [b, j])| [a.wrapping_mul(b), a.wrapping_mul(j).wrapping_add(i)]).collect();
    guest.overwrite(arguments[1], &composed);
    0
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn results_are_the_fold_that_the_model_and_the_trace_give(
        cluster in clusters(),
        name in prop::sample::select(NAMES),
        kind in prop::sample::select(kinds()),
        (root, in_place, nonblocking) in any::<(usize, bool, bool)>(),
        count in 0..12usize,
    ) {
        let (ranks, mut random) = (cluster.ranks, Random(cluster.seed));
        let (root, op) = (root % ranks, random.pick(&kind.3));
        let counts: Vec<usize> = (0..ranks).map(|_| if name == "Reduce_scatter" { random.below(3) } else { count % 3 }).collect();
        let total = if name.starts_with("Reduce_") { counts.iter().sum() } else { count };
        // Real products must stay exact, and must not reach a zero, which has a sign.
        let is_real = matches!(kind.1[0].1, Number::Real(_));
        let mut element = |rank: usize| match (op, kind.0) {
            ("MPI_PROD", _) if is_real => if rank == 0 { [2, 3] } else { [random.pick(&[-1, 1]), i128::from(rank == 1)] },
            (_, "MPI_C_BOOL") => [random.below(2) as i128, 0],
            _ => [random.pick(&[-100, -1, 0, 0, 3, 100]), random.below(5) as i128],
        };
        let inputs: Vec<Vec<Element>> = (0..ranks).map(|rank| (0..total).map(|_| kind.wrap(element(rank))).collect()).collect();
        // The ranks whose values reach a rank, and which of their elements.
        let reaching = |rank: usize| match name {
            "Reduce" if rank != root => (0..0, 0..0),
            "Exscan" if rank == 0 => (0..0, 0..0),
            "Reduce" | "Allreduce" => (0..ranks, 0..total),
            "Scan" | "Exscan" => (0..rank + usize::from(name == "Scan"), 0..total),
            _ => (0..ranks, counts[..rank].iter().sum()..counts[..=rank].iter().sum()),
        };
        let fold = |sources: &mut dyn Iterator<Item = Element>| sources.reduce(|left, right| kind.apply(op, left, right)).unwrap();

        let mut outcome = cluster.run(async |guest| {
            let (mine, in_place) = (guest.store(&kind.bytes(&inputs[guest.rank])), in_place && (name != "Reduce" || guest.rank == root));
            let buffers = if in_place { [constant("MPI_IN_PLACE"), mine] } else { [mine, guest.store(&vec![0u8; total * kind.2])] };
            let amount = match name {
                "Reduce_scatter" => guest.store(&counts.iter().map(|&count| count as i32).collect::<Vec<_>>()),
                "Reduce_scatter_block" => counts[0] as i64,
                _ => count as i64,
            };
            let op = if op == COMPOSE { guest.get("MPI_Op_create", &[guest.function(compose), 0]).await } else { constant(op) };
            let arguments = [buffers[0], buffers[1], amount, constant(kind.0), op, root as i64];
            collective(guest, name, nonblocking, &arguments[..if name == "Reduce" { 6 } else { 5 }]).await;
            guest.load::<u8>(buffers[1], reaching(guest.rank).1.len() * kind.2)
        });

        // These operands are meant to wrap in a sum or product of a signed type, which the checker rightly reports.
        let may_overflow = matches!(kind.1[0].1, Number::Signed(_)) && ["MPI_SUM", "MPI_PROD"].contains(&op);
        outcome.findings.retain(|finding| !(may_overflow && finding.text.id == "reduction-overflows"));
        let calls: Vec<_> = outcome.calls.iter().filter(|call| call.op.is_some()).collect();
        for buffer in calls.iter().flat_map(|call| &call.buffers).filter(|buffer| buffer.role == Role::Recv) {
            let written = buffer.after.iter().zip(&buffer.sources).take(buffer.parts[0].moved as usize);
            prop_assert_eq!(written.len() as u64, buffer.parts[0].moved);
            for (value, sources) in written {
                for &(rank, index) in sources {
                    prop_assert_eq!(&calls[rank.index()].buffers[0].before[index as usize], &kind.value(inputs[rank.index()][index as usize]));
                }
                prop_assert_eq!(value, &kind.value(fold(&mut sources.iter().map(|&(rank, index)| inputs[rank.index()][index as usize]))));
            }
        }
        for (rank, result) in outcome.finished().into_iter().enumerate() {
            let (senders, elements) = reaching(rank);
            let expected: Vec<Element> = elements.map(|index| fold(&mut senders.clone().map(|sender| inputs[sender][index]))).collect();
            prop_assert_eq!(result, kind.bytes(&expected), "{} on rank {}", op, rank);
        }
    }
}

#[test]
fn rounding_is_the_same_under_every_schedule_and_on_every_rank() {
    for &algorithm in super::ALGORITHMS {
        let sums = |seed| {
            let outcome = Cluster { seed, algorithm: Some(algorithm), ..Cluster::of(7) }.run(async |guest| {
                let values = guest.store(&[0.1f64.powi(guest.rank as i32) / 3.0; 7]);
                let arguments = [constant("MPI_IN_PLACE"), values, 7, constant("MPI_DOUBLE"), constant("MPI_SUM")];
                collective(guest, "Allreduce", false, &arguments).await;
                guest.load::<u64>(values, 7)
            });
            outcome.finished()
        };
        let first = sums(0).remove(0);
        assert!((0..500).flat_map(sums).all(|bits| bits == first));
        assert!((f64::from_bits(first[0]) - 1.111_111 / 3.0).abs() < 1e-15);
    }
}

#[test]
fn sums_round_pairwise_whether_or_not_ranks_share_workers() {
    fn pairwise(values: &[f64]) -> f64 {
        match values.split_at(values.len().next_power_of_two() / 2) {
            ([], only) => only[0],
            (lower, upper) => pairwise(lower) + pairwise(upper),
        }
    }
    let value = |rank: usize| (rank as f64 + 0.3).tan().powi(5);
    for (ranks, shares_workers) in (1..=48).flat_map(|ranks| [(ranks, false), (ranks, true)]) {
        let outcome = Cluster { shares_workers, mode: Mode::Fast, ..Cluster::of(ranks) }.run(async |guest| {
            let (mine, sums) = (guest.store(&[value(guest.rank)]), guest.store(&[0f64; 2]));
            let (double, sum) = (constant("MPI_DOUBLE"), constant("MPI_SUM"));
            collective(guest, "Allreduce", false, &[mine, sums, 1, double, sum]).await;
            collective(guest, "Reduce", false, &[mine, sums + 8, 1, double, sum, ranks as i64 / 3]).await;
            guest.load::<f64>(sums, 2)
        });
        let expected = pairwise(&Vec::from_iter((0..ranks).map(value)));
        for (rank, sums) in outcome.finished().into_iter().enumerate() {
            assert_eq!(sums, [expected, if rank == ranks / 3 { expected } else { 0.0 }], "{rank} of {ranks}");
        }
    }
}
