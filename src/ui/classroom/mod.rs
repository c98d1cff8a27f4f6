//! The course around the lab: lessons, exercises, drafts, links, embedding, languages and offline use.

#[cfg(target_arch = "wasm32")]
pub mod components;
#[cfg(target_arch = "wasm32")]
mod services;
pub mod state;

#[cfg(target_arch = "wasm32")]
pub use services::Services;
