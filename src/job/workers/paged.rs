//! Hosts the ranks of a large run in the memory of one seat, and serves their imports.

use super::executable::ExecutableHost;
use crate::job::channel::property;
use crate::job::pager::{Full, Pager};
use crate::mpi::Memory;
use crate::program::paging::{CACHE_IMPORT, Service};
use js_sys::{Error, Reflect};
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen::prelude::*;

/// Zeroing more than this takes longer than starting a worker does, and keeps memory from other programs.
const RETIRE_AT_BYTES: u64 = 128 << 20;

/// Where a rank was when it found the memory full.
pub enum Whereabouts {
    /// In its own code, with this stack trace.
    Computing(String),
    /// In the call at this site.
    Calling(u32),
}

/// Ends the run. It is told the seat, and the bytes that all ranks have.
pub type OnFull = Box<dyn Fn(usize, Whereabouts, u64)>;

struct Shared {
    host: Rc<ExecutableHost>,
    pager: RefCell<Pager>,
    /// By seat, where the guest keeps the site of its latest call.
    site_addresses: RefCell<Vec<u32>>,
    on_full: OnFull,
}

thread_local! {
    static CURRENT: RefCell<Option<Rc<Shared>>> = const { RefCell::new(None) };
}

#[derive(Clone)]
pub struct PagedHost {
    shared: Rc<Shared>,
    seat: usize,
}

impl PagedHost {
    pub fn seats(host: Rc<ExecutableHost>, seats: usize, on_full: OnFull) -> impl Iterator<Item = PagedHost> {
        let pager = Pager::new(host.clone(), seats).expect("a new memory has room for the caches").into();
        let shared = Rc::new(Shared { host, pager, site_addresses: vec![0; seats].into(), on_full });
        CURRENT.set(Some(shared.clone()));
        (0..seats).map(move |seat| PagedHost { shared: shared.clone(), seat })
    }

    /// An `Err` is what the guest threw.
    pub async fn run(&self, module: &JsValue, suspends: bool) -> Result<JsValue, JsValue> {
        let guest = self.shared.host.instantiate(module, self.seat, suspends, |imports| {
            let exports = wasm_bindgen::exports();
            for (name, _) in Service::ALL {
                Reflect::set(imports, &name.into(), &property(&exports, &format!("mpilab_{name}")))?;
            }
            Reflect::set(imports, &CACHE_IMPORT.into(), &Pager::cache_of(self.seat).into()).map(drop)
        })?;
        let address = property(&property(&guest.exports(), "mpilab_site"), "value");
        self.shared.site_addresses.borrow_mut()[self.seat] = u64::try_from(address)? as u32;
        guest.run().await
    }

    pub fn is_reusable(&self) -> bool {
        self.shared.pager.borrow().used() <= RETIRE_AT_BYTES
    }

    /// The first seat to be asked does it for all.
    pub fn reset(&self) {
        if let Some(shared) = CURRENT.take() {
            shared.host.clear(shared.pager.borrow().used());
        }
    }
}

impl Shared {
    /// No rank may go on after a store that was lost, so the exception jams the runtime if the job is slow to act.
    fn give_up(&self, seat: usize, whereabouts: Whereabouts) -> ! {
        (self.on_full)(seat, whereabouts, self.pager.borrow().used());
        wasm_bindgen::throw_str("out of memory")
    }
}

impl Memory for PagedHost {
    fn size(&self) -> u64 {
        self.shared.pager.borrow().size(self.seat)
    }

    fn read(&self, address: u64, into: &mut [u8]) {
        self.shared.pager.borrow().read(self.seat, address as u32, into);
    }

    fn write(&self, address: u64, bytes: &[u8]) {
        let written = self.shared.pager.borrow_mut().write(self.seat, address as u32, bytes);
        if written.is_err() {
            let mut site = [0; 4];
            self.read(self.shared.site_addresses.borrow()[self.seat].into(), &mut site);
            self.shared.give_up(self.seat, Whereabouts::Calling(u32::from_le_bytes(site)));
        }
    }

    fn is_untouched(&self, address: u64, length: u64) -> bool {
        self.shared.pager.borrow().is_untouched(self.seat, address as u32, length as u32)
    }
}

/// Serves the guest with this cache. `src/bin/runner.rs` exports what it imports.
pub fn serve<T>(cache: u32, service: impl FnOnce(&mut Pager, usize) -> Result<T, Full>) -> T {
    CURRENT.with_borrow(|shared| {
        let (shared, seat) = (shared.as_ref().expect("a paged guest has a pager"), Pager::seat_of(cache));
        let served = service(&mut shared.pager.borrow_mut(), seat);
        served.unwrap_or_else(|Full| {
            let stack = property(&Error::new(""), "stack").as_string().unwrap_or_default();
            shared.give_up(seat, Whereabouts::Computing(stack))
        })
    })
}
