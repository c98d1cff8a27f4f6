//! Joins the English Fluent files into one, so that a new file needs no entry in the code, and caps the runner's memory.

use std::{env, fs, io, path::Path};

const ENGLISH: &str = "assets/locales/en";

/// A rank's runtime holds the messages that wait for it. This is room for three of the largest.
const RUNNER_MEMORY: u64 = 1600 << 20;

fn main() -> io::Result<()> {
    if env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|architecture| architecture == "wasm32") {
        println!("cargo::rustc-link-arg-bin=runner=--max-memory={RUNNER_MEMORY}");
    }
    println!("cargo::rerun-if-changed={ENGLISH}");
    let mut paths = fs::read_dir(ENGLISH)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "ftl"));
    paths.sort();
    let sources = paths.iter().map(fs::read_to_string).collect::<io::Result<Vec<_>>>()?;
    let folder = env::var_os("OUT_DIR").expect("Cargo sets it for build scripts");
    fs::write(Path::new(&folder).join("en.ftl"), sources.join("\n"))
}
