//! The lower-case calls: what they are called, and how their pickles become objects in the trace.

use crate::mpi::abi::Declaration;
use crate::mpi::{Action, Operation, Rank, Role};
use crate::rank::RankList;
use crate::trace::{Buffer, Part, Value};
use std::cell::RefCell;
use std::collections::HashMap;

/// Findings name a call on objects like this, and the wording turns `MPI_reduce` into `comm.reduce`.
const CALLS: &str = "MPI_send MPI_bsend MPI_ssend MPI_isend MPI_ibsend MPI_issend MPI_recv MPI_irecv MPI_sendrecv \
    MPI_probe MPI_iprobe MPI_mprobe MPI_improbe MPI_mrecv MPI_imrecv MPI_bcast MPI_gather MPI_scatter MPI_allgather \
    MPI_alltoall MPI_neighbor_allgather MPI_neighbor_alltoall MPI_reduce MPI_allreduce MPI_scan MPI_exscan \
    MPI_wait MPI_waitany MPI_waitall MPI_waitsome MPI_test MPI_testany MPI_testall MPI_testsome";

/// Stands for an object that the program pickled in a way of its own.
const UNSEEN: &str = "…";

pub fn call_name(class: &str, method: &str) -> Option<&'static str> {
    let method = match (class, method) {
        (_, _) if !method.starts_with(char::is_lowercase) => return None,
        ("Message", "probe") => "mprobe",
        ("Message", "iprobe") => "improbe",
        ("Message", "recv") => "mrecv",
        ("Message", "irecv") => "imrecv",
        _ => method,
    };
    CALLS.split_whitespace().find(|name| name["MPI_".len()..] == *method)
}

/// `MPI_Reduce` for `MPI_reduce`.
pub fn standard_name(name: &str) -> String {
    let (prefix, method) = name.split_at("MPI_".len());
    format!("{prefix}{}{}", method[..1].to_uppercase(), &method[1..])
}

/// One of mpi4py's inner calls under the name of the step, so that every checker speaks of the step.
pub fn renamed(inner: &Declaration, name: &'static str) -> &'static Declaration {
    thread_local! {
        static MADE: RefCell<HashMap<(u32, &'static str), &'static Declaration>> = RefCell::default();
    }
    let make = || &*Box::leak(Box::new(Declaration { name, ..*inner }));
    MADE.with_borrow_mut(|made| *made.entry((inner.id, name)).or_insert_with(make))
}

/// The recorded `buffer` of pickles, with one element for each part.
pub fn as_objects(buffer: &Buffer, name: Option<&String>) -> Buffer {
    let part = |(index, part): (u32, &Part)| Part {
        count: 1,
        displacement: index.into(),
        moved: 1,
        elements: vec![index],
        ..part.clone()
    };
    let parts: Vec<Part> = (0..).zip(&buffer.parts).map(part).collect();
    Buffer {
        role: buffer.role,
        name: name.cloned(),
        datatype: "object".into(),
        before: vec![Value::Text(String::new()); parts.len()],
        length: parts.len() as u64,
        offsets: (0..parts.len() as i64).collect(),
        element_size: 1,
        element_extent: 1,
        parts,
        ..Buffer::default()
    }
}

/// One value for each element of `buffer`.
pub fn values(buffer: &Buffer, texts: &mut impl Iterator<Item = String>) -> Vec<Value> {
    buffer.parts.iter().map(|_| Value::Text(texts.next().unwrap_or_else(|| UNSEEN.into()))).collect()
}

/// mpi4py reduces objects by gathering them. These are the buffers of the reduction itself.
pub fn reduction_buffers(name: &str, gather: &Operation, me: Rank) -> Option<Vec<Buffer>> {
    let (Action::Collective { root, .. }, Some(comm)) = (&gather.action, &gather.communicator) else { return None };
    let (peers, position) = (comm.peers().iter().copied(), comm.rank);
    let senders: RankList = match name {
        "MPI_reduce" => peers.filter(|_| *root == Some(me)).collect(),
        "MPI_allreduce" => peers.collect(),
        "MPI_scan" => peers.take(position + 1).collect(),
        "MPI_exscan" => peers.take(position).collect(),
        _ => return None,
    };
    let of =
        |role, senders| Buffer { role, parts: vec![Part { role, senders, ..Part::default() }], ..Buffer::default() };
    let sent =
        gather.buffers.iter().any(|transfer| transfer.role == Role::Send).then(|| of(Role::Send, RankList::default()));
    let received = (!senders.is_empty()).then(|| of(Role::Recv, senders));
    Some(sent.into_iter().chain(received).collect())
}
