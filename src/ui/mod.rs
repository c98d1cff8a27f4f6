//! The page: Yew components over one reducer.

pub fn start() {
    console_error_panic_hook::set_once();
}
