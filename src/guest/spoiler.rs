//! Overwrites what arrives from other ranks, so that marking can tell whether a program's result depends on it.

use super::pickles::{carries_lengths, is_object_site};
use crate::mpi::{Action, Observer, Operation, Process, Role, Status};
use std::rc::Rc;

pub struct Spoiler {
    pub filler: u8,
    pub is_python: bool,
}

impl Observer for Spoiler {
    fn completed(&self, mpi: &Process, operation: &Rc<Operation>, status: Option<&Status>) {
        let Some(status) = status else { return };
        let holds_pickles = self.is_python && is_object_site(operation.origin.site);
        let arrived = match operation.action {
            Action::Receive { .. } | Action::ReceiveTaken => status.bytes,
            Action::Collective { .. } if !(holds_pickles && carries_lengths(operation)) => u64::MAX,
            _ => return,
        };
        let shares = operation.buffers.iter().flat_map(|transfer| &transfer.shares);
        for share in shares.filter(|share| share.role == Role::Recv && share.peer != Some(mpi.settings.rank)) {
            let mut bytes = vec![self.filler; share.region.size().min(arrived) as usize];
            // An object must still be one, or every program would fail: these are pickles of an integer.
            match &mut bytes[..] {
                [code, _, _, _, _, stop, ..] if holds_pickles => (*code, *stop) = (b'J', b'.'),
                [code, _, stop, ..] if holds_pickles => (*code, *stop) = (b'K', b'.'),
                _ => {}
            }
            share.region.write(mpi, &bytes).ok();
        }
    }
}
