//! Finds the student's mistakes. Findings are data; `wording` turns them into sentences.

pub mod memory;
pub mod numbers;
pub mod ranks;
pub mod threads;
