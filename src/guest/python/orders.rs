//! Arrays whose memory has another order than their indices. MPI moves the memory, so the elements change places.

use super::arrays::Array;
use super::problem::DataProblem;
use crate::finding::Problem;
use crate::mpi::remarks::{Arrangement, Remark, Says};
use crate::mpi::{Action, Operation, Process, Role, Transfer};
use std::cell::RefCell;
use std::collections::HashMap;

/// By operation, the array that it receives into.
#[derive(Default)]
pub struct Orders(RefCell<HashMap<u64, Arrangement>>);

impl Orders {
    pub fn starting(&self, mpi: &Process, operation: &Operation, transfer: &Transfer, array: &Array) {
        // A derived datatype may put the elements in any order, and a window has no array to compare with.
        let is_plain = transfer.shares.iter().all(|share| share.region.datatype.predefined.is_some());
        if !is_plain || matches!(operation.action, Action::Local | Action::OneSided { .. } | Action::NoPeer(_)) {
            return;
        }
        let arrangement = array.arrangement(operation.described_at.site);
        if arrangement.shape.len() > 1 && transfer.shares.iter().any(|share| share.role == Role::Send) {
            let says = Says::Array(arrangement.clone());
            operation.remarks.borrow_mut().add(Remark { from: mpi.settings.rank, to: None, lane: 0, says });
        }
        if transfer.role == Role::Recv {
            self.0.borrow_mut().insert(operation.id, arrangement);
        }
    }

    pub fn completed(&self, mpi: &Process, operation: &Operation) -> Option<()> {
        let (into, remarks) = (self.0.borrow_mut().remove(&operation.id)?, operation.remarks.borrow());
        let shares = || operation.buffers.iter().flat_map(|it| &it.shares).filter(|share| share.role == Role::Recv);
        let is_source = |remark: &&Remark| match operation.action {
            Action::Collective { .. } => {
                shares().any(|it| it.peer == Some(remark.from) || it.senders.contains(remark.from))
            }
            _ => true,
        };
        let finding = remarks.iter().filter(is_source).find_map(|remark| {
            let Says::Array(from) = &remark.says else { return None };
            let (name, other) = if from.is_by_columns { (&from.name, &into.name) } else { (&into.name, &from.name) };
            let (name, other) = (name.as_deref(), other.as_deref());
            let problem = match is_scrambled(from, &into)? {
                true => DataProblem::ArrayOrdersDiffer { name, other },
                false => DataProblem::ArraySentByColumns { name },
            };
            Some(problem.at(vec![mpi.place_of(operation.described_at), mpi.surroundings.place(remark.from, from.site)]))
        })?;
        mpi.report(finding, operation.described_at);
        Some(())
    }
}

/// `Some(true)` if rows of the same length arrive scrambled, and `Some(false)` if that depends on what the receiver
/// makes of a flat array. An array of the transposed shape is meant to get the columns.
fn is_scrambled(from: &Arrangement, into: &Arrangement) -> Option<bool> {
    if into.shape.len() < 2 {
        return (from.is_by_columns && into.shape.first() > from.shape.first()).then_some(false);
    }
    let inner = from.shape.len().min(into.shape.len()) - 1;
    let differ = match (from.is_by_columns, into.is_by_columns) {
        (true, true) => from.shape[..inner] != into.shape[..inner],
        (one, other) => one != other,
    };
    (differ && from.shape.last() == into.shape.last()).then_some(true)
}
