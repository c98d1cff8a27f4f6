//! The page: Yew components over one reducer.

#[cfg(target_arch = "wasm32")]
mod app;
#[cfg(target_arch = "wasm32")]
mod browser;
#[cfg(target_arch = "wasm32")]
mod components;
#[cfg(target_arch = "wasm32")]
mod services;
pub mod state;
pub mod transcript;

#[cfg(target_arch = "wasm32")]
pub use app::start;
