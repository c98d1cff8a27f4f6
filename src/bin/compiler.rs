//! The compiler worker.

fn main() {}
