//! Every function, with arguments from plausible to absurd: a finding or a result, never a panic or a hang.

use crate::guest::catalogue::CATALOGUE;
use crate::mpi::abi::{CType, Declaration, Parameter, Passing};
use crate::request::Mode;
use crate::testing::{Cluster, Random, TestGuest, cases, constant};
use crate::wording::Wording;

const SEEDS_PER_FUNCTION: u32 = 60;
const NUMBERS: &[i64] = &[
    -1,
    2,
    3,
    7,
    1 << 20,
    i32::MAX as i64,
    i32::MIN as i64,
    i64::MAX,
    i64::MIN,
    1 << 40,
    -1001,
    -1002,
    -1003,
    -1004,
    -32766,
];

/// One valid handle of each kind, and more where they differ in nature.
pub(super) async fn objects(guest: &TestGuest) -> Vec<(&'static str, i64)> {
    let (world, int, null_info) = (constant("MPI_COMM_WORLD"), constant("MPI_INT"), constant("MPI_INFO_NULL"));
    let (ones, zeros) = (guest.store(&[1i32; 64]), guest.store(&[0i32; 64]));
    let vector: i64 = guest.get("MPI_Type_vector", &[2, 1, 3, int]).await;
    guest.call("MPI_Type_commit", &[guest.store(&[vector])]).await;
    let windows: [i64; 3] = [
        guest.get("MPI_Win_create", &[zeros, 256, 4, null_info, world]).await,
        guest.get("MPI_Win_allocate_shared", &[64, 1, null_info, world, guest.store(&[0i64])]).await,
        guest.get("MPI_Win_create_dynamic", &[null_info, world]).await,
    ];
    guest.call("MPI_Win_fence", &[0, windows[0]]).await;
    for &window in &windows[1..] {
        guest.call("MPI_Win_lock_all", &[0, window]).await;
    }
    let opening = [world, guest.store(b"file\0"), constant("MPI_MODE_CREATE") | constant("MPI_MODE_RDWR"), null_info];
    let files: [i64; 2] = [guest.get("MPI_File_open", &opening).await, guest.get("MPI_File_open", &opening).await];
    guest.call("MPI_File_set_view", &[files[1], 3, int, vector, guest.store(b"external32\0"), null_info]).await;
    let made = [
        ("MPI_Win", windows[0]),
        ("MPI_Win", windows[1]),
        ("MPI_Win", windows[2]),
        ("MPI_File", files[0]),
        ("MPI_File", files[1]),
        ("MPI_Comm", guest.get("MPI_Cart_create", &[world, 2, ones, ones, 0]).await),
        ("MPI_Comm", guest.get("MPI_Graph_create", &[world, 1, ones, zeros, 0]).await),
        ("MPI_Group", guest.get("MPI_Comm_group", &[world]).await),
        ("MPI_Datatype", vector),
        ("MPI_Datatype", guest.get("MPI_Type_create_resized", &[int, -4, 1 << 40]).await),
        ("MPI_Op", guest.get("MPI_Op_create", &[guest.function(|_, _| 0), 0]).await),
        ("MPI_Info", guest.get("MPI_Info_create", &[]).await),
        ("MPI_Info", null_info),
        ("MPI_Request", guest.get("MPI_Isend", &[ones, 1, int, 0, 0, world]).await),
        ("MPI_Request", guest.get("MPI_Recv_init", &[zeros, 1, int, 0, 0, world]).await),
    ];
    let predefined = [
        ("MPI_Comm", "MPI_COMM_WORLD"),
        ("MPI_Datatype", "MPI_INT"),
        ("MPI_Datatype", "MPI_DOUBLE_INT"),
        ("MPI_Datatype", "MPI_UB"),
        ("MPI_Op", "MPI_SUM"),
        ("MPI_Errhandler", "MPI_ERRORS_RETURN"),
        ("MPI_Message", "MPI_MESSAGE_NO_PROC"),
    ];
    made.into_iter().chain(predefined.map(|(kind, name)| (kind, constant(name)))).collect()
}

fn argument(guest: &TestGuest, random: &mut Random, c_type: CType, objects: &[(&str, i64)]) -> i64 {
    let is_wrong = random.below(6) == 0;
    let fitting: Vec<i64> =
        objects.iter().filter(|&&(kind, _)| kind == c_type.name).map(|&(_, handle)| handle).collect();
    match (c_type.passing, is_wrong) {
        (_, true) if random.below(4) == 0 => random.pick(objects).1,
        (_, true) if random.below(4) == 0 => random.below(2) as i64,
        (_, true) => random.pick(NUMBERS),
        (Passing::Value, false) => random.pick(if fitting.is_empty() { &[0, 1] } else { &fitting }),
        _ => {
            let words = (0..64).map(|_| argument(guest, random, CType::value(c_type.name), objects));
            let words: Vec<i64> = words.collect();
            if c_type.name == "int" {
                guest.store(&words.iter().map(|&word| word as i32).collect::<Vec<_>>())
            } else {
                guest.store(&words)
            }
        }
    }
}

pub(super) fn parameters(function: &Declaration) -> Vec<Parameter> {
    let request = Parameter { name: "request", c_type: CType::pointer("MPI_Request", true) };
    function.parameters.iter().copied().chain(function.takes_request().then_some(request)).collect()
}

fn try_function(function: &Declaration, seed: u64, wording: &Wording) {
    let outcome = Cluster { mode: [Mode::Check, Mode::Fast][seed as usize % 2], ..Cluster::of(1) }.run(async |guest| {
        let (mut random, objects) = (Random(seed << 16 | u64::from(function.id)), objects(guest).await);
        let types = parameters(function).into_iter().map(|parameter| parameter.c_type);
        let arguments: Vec<i64> = types.map(|c_type| argument(guest, &mut random, c_type, &objects)).collect();
        guest.call(function.name, &arguments).await;
    });
    for finding in &outcome.findings {
        let message = wording.text(&finding.text);
        assert!(wording.has(&finding.text.id) && !message.contains("{$"), "{}: {message}", function.name);
    }
    // A call that is valid may wait for a message that never comes; the job reports that as a deadlock.
    let may_wait = ["end", "ecv", "robe", "Wait", "Intercomm"].iter().any(|part| function.name.contains(part));
    assert!(
        outcome.results[0].is_some() || !outcome.alarms().is_empty() || may_wait,
        "{} hangs with seed {seed}",
        function.name
    );
}

#[test]
fn no_arguments_make_a_function_panic_or_end_without_a_worded_finding() {
    let wording = Wording::english();
    for function in CATALOGUE.iter().map(|entry| &entry.declaration).filter(|function| function.is_mpi()) {
        for seed in 0..cases(SEEDS_PER_FUNCTION).into() {
            let tried =
                std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| try_function(function, seed, &wording)));
            assert!(tried.is_ok(), "{} with seed {seed}", function.name);
        }
    }
}
