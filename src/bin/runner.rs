//! The runner worker.

fn main() {}
