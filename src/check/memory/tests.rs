//! The guest can overwrite its shadow and its headers, so the search for objects must survive any contents.

use super::objects::{FREED_BLOCK, LIVE_BLOCK, LIVE_FRAME, STACK_ARRAY};
use super::{Objects, Watch};
use crate::mpi::Memory;
use crate::program::layout::{GLOBAL_BASE, GRANULE, STACK_ROOM};
use crate::program::{CType, Form, Program, TypeId, Variable};
use proptest::prelude::*;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

/// The trials stay around the border between stack and heap, which is also close to the end of the memory.
const STACK_TOP: u64 = GLOBAL_BASE + STACK_ROOM;
const GRANULES: u64 = 32;
const FIRST: u64 = STACK_TOP - GRANULES / 2 * GRANULE;
const END: u64 = FIRST + GRANULES * GRANULE;

#[derive(Default)]
struct Sparse(RefCell<BTreeMap<u64, u8>>);

impl Memory for Sparse {
    fn size(&self) -> u64 {
        END
    }

    fn read(&self, address: u64, into: &mut [u8]) {
        let end = address + into.len() as u64;
        assert!(end <= END);
        into.fill(0);
        self.0.borrow().range(address..end).for_each(|(at, &byte)| into[(at - address) as usize] = byte);
    }

    fn write(&self, address: u64, bytes: &[u8]) {
        assert!(address + bytes.len() as u64 <= END);
        self.0.borrow_mut().extend((address..).zip(bytes.iter().copied()));
    }
}

fn objects(granules: &[(u8, u64)]) -> Objects {
    let memory = Rc::new(Sparse::default());
    // Ends the searches early.
    memory.write(FIRST / GRANULE - 2, &[0, super::shadow::FRAME_LEFT]);
    for (address, &(shadow, word)) in (FIRST..).step_by(GRANULE as usize).zip(granules) {
        memory.write(address / GRANULE, &[shadow]);
        memory.write(address, &word.to_le_bytes());
    }
    let variable = Variable { name: "x".into(), c_type: Some(TypeId(0)), line: 1 };
    let program = Program {
        is_sanitized: true,
        stack_top: STACK_TOP,
        types: vec![CType { name: "T".into(), size: 12, form: Form::Opaque }],
        frames: [(8, vec![(32, variable.clone()), (64, variable)])].into(),
        ..Program::default()
    };
    Objects::new(program, memory)
}

fn granules() -> impl Strategy<Value = Vec<(u8, u64)>> {
    let shadows = [0, 0, 0, 4, 0xca, 0xcb, 0xd0, 0xe4, 0xf1, 0xf3, 0xf8, 0xfa, 0xfb, 0xfd].to_vec();
    let words = [0, 8, 8, 40, u64::MAX, LIVE_FRAME, LIVE_BLOCK.into(), FREED_BLOCK.into(), STACK_ARRAY.into()].to_vec();
    prop::collection::vec((prop::sample::select(shadows), prop::sample::select(words)), GRANULES as usize)
}

proptest! {
    #![proptest_config(crate::testing::seeded(500))]

    #[test]
    fn any_contents_give_the_object_at_an_address_or_none(granules in granules(), length in 1..100u64) {
        let objects = objects(&granules);
        for address in (FIRST..END + 16).step_by(5).chain([0, 1 << 40, u64::MAX]) {
            prop_assert!(objects.containing(address).is_none_or(|object| object.bytes.contains(&address)));
            let range = address..address.saturating_add(length);
            let forbidden = objects.shadow.first_forbidden(range.clone());
            prop_assert_eq!(forbidden, range.clone().find(|&at| objects.shadow.first_forbidden(at..at + 1).is_some()));
            objects.shadow.change(range.clone(), |marks| marks.watch(&range, Watch::All));
            prop_assert_eq!(objects.shadow.first_forbidden(range), forbidden);
        }
    }
}
