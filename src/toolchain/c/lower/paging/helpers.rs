//! The functions that a paged guest gains, for all that is not a load or a store in the same page as before.

use crate::program::paging::{ENTRIES, ENTRY_BYTES, HALF_CACHE, NO_FRAME, PAGE_BITS, PAGE_BYTES, RELAY, Service};
use crate::toolchain::c::lower::emit::UNALIGNED;
use crate::toolchain::c::lower::module::Linked;
use wasm_encoder::BlockType::Empty;
use wasm_encoder::reencode::{Error, Reencode};
use wasm_encoder::{Function, InstructionSink, MemArg, ValType};

/// The imported global.
pub const CACHE: u32 = 0;
/// Where an entry has its frame.
pub const FRAME: u32 = 4;
const IN_PAGE: i32 = PAGE_BYTES as i32 - 1;

#[derive(Clone, Copy, PartialEq)]
pub enum Helper {
    /// Gives the place in the memory of an address.
    Find {
        writes: bool,
    },
    /// The same for an address and a size that an entry does not cover. It renews the entry, or uses the relay.
    Miss {
        writes: bool,
    },
    /// Follows the store after a miss.
    PassOn,
    Copy,
    Fill,
}

impl Helper {
    pub const ALL: [Helper; 7] = [
        Helper::Find { writes: false },
        Helper::Find { writes: true },
        Helper::Miss { writes: false },
        Helper::Miss { writes: true },
        Helper::PassOn,
        Helper::Copy,
        Helper::Fill,
    ];

    /// The numbers of its parameters and results, which are 32-bit integers.
    pub fn arity(self) -> (usize, usize) {
        match self {
            Helper::Find { .. } => (1, 1),
            Helper::Miss { .. } => (3, 1),
            Helper::PassOn => (2, 0),
            Helper::Copy | Helper::Fill => (3, 0),
        }
    }
}

/// The new imports come before the guest's own functions and globals, and the helpers last.
#[derive(Clone, Copy)]
pub struct Indices {
    imported: u32,
    functions: u32,
}

impl Reencode for Indices {
    type Error = std::convert::Infallible;

    fn function_index(&mut self, function: u32) -> Result<u32, Error> {
        Ok(self.function(function))
    }

    fn global_index(&mut self, global: u32) -> Result<u32, Error> {
        Ok(global + 1)
    }
}

impl Indices {
    pub fn of(guest: &Linked) -> Indices {
        Indices { imported: guest.imported_functions(), functions: guest.function_types.len() as u32 }
    }

    pub fn function(self, before: u32) -> u32 {
        if before < self.imported { before } else { before + Service::ALL.len() as u32 }
    }

    pub fn service(self, service: Service) -> u32 {
        self.imported + service as u32
    }

    pub fn helper(self, helper: Helper) -> u32 {
        self.function(self.functions) + Helper::ALL.iter().take_while(|&&it| it != helper).count() as u32
    }

    pub fn body(self, helper: Helper) -> Vec<u8> {
        let mut function = Function::new([(2, ValType::I32)]);
        let code = &mut function.instructions();
        match helper {
            Helper::Find { writes } => self.find(code, writes),
            Helper::Miss { writes } => self.miss(code, writes),
            Helper::PassOn => {
                let (address, size) = (0, 1);
                left_in_page(code, address).local_get(size).i32_lt_u().if_(Empty);
                code.local_get(address).i32_const(RELAY as i32).local_get(size).call(self.helper(Helper::Copy)).end();
            }
            Helper::Copy => self.bulk(code, Service::Copy),
            Helper::Fill => self.bulk(code, Service::Fill),
        }
        code.end();
        function.into_raw_body()
    }

    fn find(self, code: &mut InstructionSink, writes: bool) {
        let (address, page, entry) = (0, 1, 2);
        let first = u32::from(writes) * HALF_CACHE + ENTRIES * ENTRY_BYTES;
        // The higher bits keep apart arrays whose sizes are powers of two.
        code.local_get(address).local_get(address).i32_const(ENTRIES.ilog2() as i32).i32_shr_u().i32_xor();
        code.i32_const(PAGE_BITS as i32).i32_shr_u().i32_const(ENTRIES as i32 - 1).i32_and();
        code.i32_const(ENTRY_BYTES as i32).i32_mul().global_get(CACHE).i32_add().local_tee(entry).i32_load(at(first));
        code.local_get(address).i32_const(!IN_PAGE).i32_and().local_tee(page).i32_ne().if_(Empty);
        code.local_get(entry).global_get(CACHE).local_get(page).i32_const(writes.into());
        code.call(self.service(Service::Frame)).i32_store(at(first + FRAME));
        code.local_get(entry).local_get(page).i32_store(at(first)).end();
        code.local_get(entry).i32_load(at(first + FRAME)).local_get(address).i32_const(IN_PAGE).i32_and().i32_add();
    }

    fn miss(self, code: &mut InstructionSink, writes: bool) {
        let (address, size, entry, place) = (0, 1, 2, 3);
        let find = self.helper(Helper::Find { writes });
        left_in_page(code, address).local_get(size).i32_lt_u().if_(Empty);
        if !writes {
            code.i32_const(RELAY as i32).local_get(address).local_get(size).call(self.helper(Helper::Copy));
        }
        code.i32_const(RELAY as i32).call(find).return_().end();
        code.local_get(address).call(find).local_set(place);
        code.global_get(CACHE).local_get(entry).i32_add().local_set(entry);
        for (local, field) in [(address, 0), (place, FRAME)] {
            code.local_get(entry).local_get(local).i32_const(!IN_PAGE).i32_and().i32_store(at(field));
        }
        code.local_get(place);
    }

    /// Stands for `memory.copy` or `memory.fill`, and leaves to the pager what reaches into a further page.
    fn bulk(self, code: &mut InstructionSink, service: Service) {
        let (to, source, length, copies) = (0, 1, 2, matches!(service, Service::Copy));
        code.local_get(length).i32_eqz().br_if(0);
        left_in_page(code, to).local_get(length).i32_ge_u();
        if copies {
            left_in_page(code, source).local_get(length).i32_ge_u().i32_and();
        }
        // The first store to a page moves it, so the source is looked up second.
        code.if_(Empty).local_get(to).call(self.helper(Helper::Find { writes: true })).local_get(source);
        match copies {
            true => code.call(self.helper(Helper::Find { writes: false })).local_get(length).memory_copy(0, 0),
            false => code.local_get(length).memory_fill(0),
        };
        code.return_().end();
        code.global_get(CACHE).local_get(to).local_get(source).local_get(length).call(self.service(service)).br_if(0);
        code.i32_const(NO_FRAME as i32).i32_const(0).i32_store(UNALIGNED);
    }
}

pub fn at(offset: u32) -> MemArg {
    MemArg { offset: offset.into(), ..UNALIGNED }
}

/// The bytes from the address in this local to the end of its page.
pub fn left_in_page<'a, 'b>(code: &'a mut InstructionSink<'b>, address: u32) -> &'a mut InstructionSink<'b> {
    code.i32_const(PAGE_BYTES as i32).local_get(address).i32_const(IN_PAGE).i32_and().i32_sub()
}
