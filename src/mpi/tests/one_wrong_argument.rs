//! Every function, called rightly but for one handle, pointer or count: that always gets a finding.

use super::wrong_arguments::{objects, parameters};
use crate::finding::{Finding, Kind, Severity};
use crate::guest::catalogue::CATALOGUE;
use crate::mpi::abi::{Declaration, KINDS, Parameter, Passing};
use crate::testing::{Cluster, Random, TestGuest, constant};

const SEARCHES: u64 = 150;
const WILD: i64 = 1 << 40;

/// No call of these succeeds on one rank in the state below. `wrong_arguments` still calls them.
const NEED_MORE_STATE: &str = "Init Init_thread Finalize Abort Comm_call_errhandler Win_call_errhandler \
    Add_error_string Info_get_nthkey Buffer_attach Grequest_complete Group_range_incl Group_range_excl \
    Comm_remote_size Comm_remote_group Intercomm_create Intercomm_merge Win_detach Win_complete Win_wait Win_test \
    Win_unlock File_read_at_all_end File_write_at_all_end File_read_all_end File_write_all_end \
    File_read_ordered_end File_write_ordered_end";
/// The guest's own `free` judges the first, and rank 0 has no use for the others.
const UNREAD: &str = "Free_mem.base Exscan.recvbuf Iexscan.recvbuf Graph_map._index Graph_map._edges";

fn is_count(parameter: &Parameter) -> bool {
    let is_counting =
        ["count", "blocklength", "nnodes", "ndims", "degree"].iter().any(|it| parameter.name.contains(it));
    parameter.c_type.name == "int"
        && parameter.c_type.passing != Passing::Pointer
        && (is_counting || parameter.name == "n")
}

/// Brings about what calls need in order to touch all their arguments: data in the file, waiting messages and so on.
async fn prepared_objects(guest: &TestGuest) -> Vec<(&'static str, i64)> {
    let mut objects = objects(guest).await;
    objects.retain(|&(_, handle)| ![constant("MPI_UB"), constant("MPI_MESSAGE_NO_PROC")].contains(&handle));
    let first = |kind| objects.iter().find(|&&(other, _)| other == kind).unwrap().1;
    let (world, int, null_info) = (constant("MPI_COMM_WORLD"), constant("MPI_INT"), constant("MPI_INFO_NULL"));
    let (zeros, ones, text) = (guest.store(&[0i32; 256]), guest.store(&[1i32; 64]), guest.store(b"file\0"));
    guest.call("MPI_Info_set", &[first("MPI_Info"), text, text]).await;
    guest.call("MPI_File_write_at", &[first("MPI_File"), 0, zeros, 256, int, constant("MPI_STATUS_IGNORE")]).await;
    guest.call("MPI_Buffer_attach", &[guest.store(&[0u8; 1024]), 1024]).await;
    guest.get::<i64>("MPI_Irecv", &[guest.store(&[0i32; 8]), 8, int, 0, 1, world]).await;
    guest.call("MPI_Send", &[ones, 1, int, 0, 7, world]).await;
    let message = guest.store(&[0i64]);
    guest.call("MPI_Mprobe", &[0, 7, world, message, constant("MPI_STATUS_IGNORE")]).await;
    objects.push(("MPI_Message", guest.load(message, 1)[0]));
    let graph = [world, 1, zeros, ones, 1, zeros, ones, null_info, 0];
    objects.push(("MPI_Comm", guest.get("MPI_Dist_graph_create_adjacent", &graph).await));
    for kind in ["Comm", "Type", "Win"] {
        let (name, keyval) = (format!("MPI_{kind}_create_keyval"), guest.store(&[0i32]));
        guest.call(&name, &[0, 0, keyval, 0]).await;
        objects.push(("keyval", guest.load::<i32>(keyval, 1)[0].into()));
    }
    objects
}

/// A call that only starts its work may leave the finding to the call that completes it.
async fn complete(guest: &TestGuest, function: &Declaration, arguments: &[i64]) {
    let (last, ignored) = (arguments.last().copied().unwrap_or(0), constant("MPI_STATUS_IGNORE"));
    let starts_by_name = ["MPI_Irecv", "MPI_Imrecv", "MPI_File_i"].iter().any(|start| function.name.starts_with(start));
    let is_persistent = function.name.ends_with("_init");
    if is_persistent {
        guest.call("MPI_Start", &[last]).await;
    }
    if is_persistent || function.takes_request() || starts_by_name {
        guest.call("MPI_Wait", &[last, ignored]).await;
    } else if let Some(split) = function.name.strip_suffix("_begin") {
        guest.call(&format!("{split}_end"), &[arguments[0], 0, ignored]).await;
    } else if function.parameters.iter().any(|parameter| parameter.name == "target_rank") {
        guest.call("MPI_Win_flush", &[0, last]).await;
    }
}

fn plausible(guest: &TestGuest, random: &mut Random, parameter: &Parameter, objects: &[(&str, i64)]) -> i64 {
    let wanted = if parameter.name.ends_with("keyval") { "keyval" } else { parameter.c_type.name };
    let fitting = objects.iter().filter(|&&(kind, _)| kind == wanted).map(|&(_, handle)| handle);
    let value = match (Vec::from_iter(fitting), parameter.name) {
        (handles, _) if !handles.is_empty() => random.pick(&handles),
        _ if is_count(parameter) => 1,
        (_, "datarep") => return guest.store(b"external32\0"),
        (_, "filename" | "key") => return guest.store(b"file\0"),
        (_, "amode") => constant("MPI_MODE_RDWR"),
        (_, "order") => constant("MPI_ORDER_C"),
        (_, "whence") => constant("MPI_SEEK_SET"),
        (_, "lock_type") => constant("MPI_LOCK_SHARED"),
        (_, "split_type") => constant("MPI_COMM_TYPE_SHARED"),
        (_, "typeclass") => constant("MPI_TYPECLASS_INTEGER"),
        (_, "distribs") => constant("MPI_DISTRIBUTE_BLOCK"),
        (_, "source" | "dest" | "rank" | "root" | "target_rank" | "target_disp" | "assert" | "position" | "offset") => {
            0
        }
        (_, "insize" | "outsize" | "buflen") => 64,
        _ if parameter.c_type.name.ends_with("function") => return guest.function(|_, _| 0),
        _ => random.pick(&[0, 0, 1, 1, 4, 64]),
    };
    filled(guest, parameter, value)
}

/// The value itself, or an array of it.
fn filled(guest: &TestGuest, parameter: &Parameter, value: i64) -> i64 {
    match (parameter.c_type.passing, parameter.c_type.name) {
        (Passing::Value, _) => value,
        (_, "int") => guest.store(&[value as i32; 128]),
        _ => guest.store(&[value; 64]),
    }
}

#[derive(Clone, Copy, Debug)]
enum Fault {
    NoHandle,
    WildPointer,
    NullPointer,
    NegativeCount,
}

fn faults(parameter: &Parameter) -> Vec<Fault> {
    let (c_type, is_pointer) = (parameter.c_type, parameter.c_type.passing != Passing::Value);
    let is_handle = KINDS.iter().any(|kind| kind.c_name == c_type.name && kind.c_name != "int");
    let all = [
        (Fault::NoHandle, is_handle && c_type.passing != Passing::Pointer),
        (Fault::WildPointer, is_pointer && !c_type.name.ends_with("function")),
        (Fault::NullPointer, is_pointer && !c_type.name.ends_with("function")),
        (Fault::NegativeCount, is_count(parameter)),
    ];
    let is_only_kept = ["extra_state", "attribute_val", "location"].contains(&parameter.name);
    all.into_iter().filter_map(|(fault, applies)| (applies && !is_only_kept).then_some(fault)).collect()
}

/// `None` if the call waits for ever; otherwise whether it got a finding.
fn is_refused(function: &Declaration, seed: u64, fault: Option<(usize, Fault)>) -> Option<bool> {
    let has_returned = std::cell::Cell::new(false);
    let outcome = Cluster::of(1).run(async |guest| {
        let (mut random, objects, parameters) = (Random(seed), prepared_objects(guest).await, parameters(function));
        let mut arguments = Vec::from_iter(parameters.iter().map(|it| plausible(guest, &mut random, it, &objects)));
        if let Some((position, fault)) = fault {
            arguments[position] = match fault {
                Fault::NoHandle => filled(guest, &parameters[position], 12345),
                Fault::WildPointer => WILD,
                Fault::NullPointer => 0,
                Fault::NegativeCount => filled(guest, &parameters[position], -2),
            };
        }
        guest.call(function.name, &arguments).await;
        complete(guest, function, &arguments).await;
        has_returned.set(true);
        // What is left at `MPI_Finalize` is no finding about this call.
        std::future::pending::<()>().await;
    });
    // The errors of files are returned, which makes notes of some.
    let is_refusal = |finding: &Finding| finding.severity != Severity::Note || finding.kind == Kind::BufferTooSmall;
    let is_refused = outcome.findings.iter().any(is_refusal);
    (is_refused || has_returned.get()).then_some(is_refused)
}

#[test]
fn each_wrong_handle_pointer_and_count_gets_a_finding() {
    let is_listed = |list: &str, name: &str| list.split_whitespace().any(|listed| name == format!("MPI_{listed}"));
    let is_tried = |function: &&Declaration| {
        let is_supported = function.parameters.iter().all(|parameter| !parameter.name.is_empty());
        function.is_mpi() && is_supported && !is_listed(NEED_MORE_STATE, function.name)
    };
    let mut missed = Vec::new();
    for function in CATALOGUE.iter().map(|entry| &entry.declaration).filter(is_tried) {
        let is_right = |&seed: &u64| is_refused(function, seed, None) == Some(false);
        let first = (0..SEARCHES).find(is_right).unwrap_or_else(|| panic!("no right call of {}", function.name));
        for (position, parameter) in parameters(function).iter().enumerate() {
            let name = format!("{}.{}", function.name, parameter.name);
            // Some right calls ignore the argument, such as those with `MPI_NO_OP`.
            let right = || [first].into_iter().chain((first + 1..SEARCHES).filter(is_right));
            let is_found =
                |fault| right().any(|seed| is_refused(function, seed, Some((position, fault))) == Some(true));
            let wrong = faults(parameter).into_iter().filter(|&fault| !is_listed(UNREAD, &name) && !is_found(fault));
            missed.extend(wrong.map(|fault| format!("{name}: {fault:?}")));
        }
    }
    assert!(missed.is_empty(), "{missed:#?}");
}
