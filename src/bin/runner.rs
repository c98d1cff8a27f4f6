//! The job worker and the rank workers. The exports here are what a guest imports.

/// A call makes a dozen small allocations, and Rust's own allocator for wasm takes twice as long for them.
#[cfg(target_arch = "wasm32")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

fn main() {
    #[cfg(target_arch = "wasm32")]
    mpilab::job::workers::start();
}

#[cfg(target_arch = "wasm32")]
mod exports {
    use mpilab::job::workers::{gate, paged};

    #[unsafe(no_mangle)]
    #[rustfmt::skip]
    extern "C" fn mpilab_call(
        function: u32, site: u32,
        a: i64, b: i64, c: i64, d: i64, e: i64, f: i64, g: i64, h: i64, i: i64, j: i64, k: i64, l: i64, m: i64,
    ) -> i64 {
        gate::call(function, site, [a, b, c, d, e, f, g, h, i, j, k, l, m])
    }

    #[unsafe(no_mangle)]
    extern "C" fn mpilab_resume(value: i64) -> i64 {
        gate::resume(value)
    }

    #[unsafe(no_mangle)]
    extern "C" fn mpilab_callback_argument(index: u32) -> i64 {
        gate::callback_argument(index)
    }

    #[unsafe(no_mangle)]
    extern "C" fn mpilab_tick(site: u32) -> u32 {
        gate::tick(site).into()
    }

    #[unsafe(no_mangle)]
    extern "C" fn mpilab_count(site: u32, operations: u64, occasion: usize) {
        gate::count(site, operations, occasion);
    }

    #[unsafe(no_mangle)]
    extern "C" fn mpilab_deepen() {
        gate::deepen();
    }

    #[unsafe(no_mangle)]
    extern "C" fn mpilab_wait() {
        gate::wait();
    }

    #[unsafe(no_mangle)]
    extern "C" fn mpilab_page_frame(cache: u32, address: u32, writes: u32) -> u32 {
        paged::serve(cache, |pager, seat| pager.frame(seat, address, writes != 0))
    }

    #[unsafe(no_mangle)]
    extern "C" fn mpilab_page_copy(cache: u32, to: u32, from: u32, length: u32) -> u32 {
        paged::serve(cache, |pager, seat| pager.copy(seat, to, from, length)).into()
    }

    #[unsafe(no_mangle)]
    extern "C" fn mpilab_page_fill(cache: u32, to: u32, value: u32, length: u32) -> u32 {
        paged::serve(cache, |pager, seat| pager.fill(seat, to, value as u8, length)).into()
    }

    #[unsafe(no_mangle)]
    extern "C" fn mpilab_page_grow(cache: u32, more: u32) -> u32 {
        paged::serve(cache, |pager, seat| Ok(pager.grow(seat, more))).unwrap_or(u32::MAX)
    }
}
