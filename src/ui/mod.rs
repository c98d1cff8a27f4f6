//! The page: Yew components over one reducer.

#[cfg(target_arch = "wasm32")]
mod app;
#[cfg(target_arch = "wasm32")]
mod browser;
pub mod classroom;
#[cfg(target_arch = "wasm32")]
mod components;
pub mod state;
pub mod transcript;

#[cfg(target_arch = "wasm32")]
pub use app::start;
