//! The standard's behaviour on several ranks, under seeded schedules.

mod datatypes;
mod files;
mod many_ranks;
mod movement;
mod one_sided;
mod one_wrong_argument;
mod point_to_point;
mod reductions;
mod wrong_arguments;

use crate::request::Algorithm;
use crate::testing::{Cluster, TestGuest, constant};
use proptest::prelude::*;

const ALGORITHMS: &[Algorithm] =
    &[Algorithm::Linear, Algorithm::BinomialTree, Algorithm::Ring, Algorithm::RecursiveDoubling];

fn clusters() -> impl Strategy<Value = Cluster> {
    let ranks = prop_oneof![20 => 1..10usize, 1 => 10..49usize];
    let algorithm = prop::option::weighted(0.6, prop::sample::select(ALGORITHMS));
    (ranks, any::<(u64, bool)>(), algorithm).prop_map(|(ranks, (seed, has_nodes), algorithm)| Cluster {
        seed,
        algorithm,
        has_nodes,
        shares_workers: algorithm.is_none(),
        ..Cluster::of(ranks)
    })
}

/// Calls `MPI_{name}` on the world, or its nonblocking twin and then `MPI_Wait`.
async fn collective(guest: &TestGuest, name: &str, nonblocking: bool, arguments: &[i64]) {
    let arguments = [arguments, &[constant("MPI_COMM_WORLD")]].concat();
    if nonblocking {
        let request: i64 = guest.get(&format!("MPI_I{}", name.to_lowercase()), &arguments).await;
        guest.call("MPI_Wait", &[guest.store(&[request]), constant("MPI_STATUS_IGNORE")]).await;
    } else {
        guest.call(&format!("MPI_{name}"), &arguments).await;
    }
}

#[test]
fn the_manual_lists_the_declared_functions() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/calls.md");
    let manual = std::fs::read_to_string(path).unwrap();
    let marker = "<!-- Generated from the declarations: BLESS=1 ./x cargo test the_manual -->\n";
    let wanted = format!("{}{marker}{}", manual.split(marker).next().unwrap(), crate::guest::header::manual());
    if std::env::var_os("BLESS").is_some() {
        return std::fs::write(path, wanted).unwrap();
    }
    assert!(manual == wanted, "docs/calls.md is out of date; the comment in it says how to write it again");
}
