//! The compiler and linker flags that the lowering and the sanitizer rely on.

use crate::program::layout::{GLOBAL_BASE, MAXIMUM_PAGES, PAGE, STACK_ROOM};
use crate::request::Mode;

/// Flags for `clang -cc1`, for the student's sources and for precompiled headers.
pub fn compiler_flags(mode: Mode) -> Vec<String> {
    let own: &[&str] = match mode {
        Mode::Check => &[
            "-O0 -debug-info-kind=constructor",
            // Without a write to the stack pointer, a leaf function could overflow the stack unseen.
            "-disable-red-zone",
            "-fsanitize=address -fsanitize-recover=address -fsanitize-address-use-after-scope",
            "-fsanitize-address-use-after-return=never -fno-sanitize-address-use-odr-indicator",
            "-mllvm -asan-mapping-offset=0 -mllvm -asan-guard-against-version-mismatch=0",
            // Each check is a call, which compiles quickly; the lowering inlines it.
            "-mllvm -asan-instrumentation-with-call-threshold=0",
            // An access that is provably in bounds may still touch a pending buffer.
            "-mllvm -asan-use-stack-safety=0 -mllvm -asan-opt-globals=0",
            // A pending send allows the load of `a[0] += 1`, but not its store.
            "-mllvm -asan-opt-same-temp=0",
        ],
        Mode::Fast => &[
            "-O2 -vectorize-loops -vectorize-slp -target-feature +simd128 -debug-info-kind=line-tables-only",
            // Like gcc -O2 it assumes that an `int *` does not point to a `double`, but all pointers may alias.
            "-no-pointer-tbaa",
            "-Wno-pass-failed",
            // Two calls that are merged into one have no line.
            "-mllvm -simplifycfg-sink-common=false -mllvm -simplifycfg-hoist-common=false",
        ],
    };
    own.iter().chain(&["-dwarf-version=4"]).flat_map(|flags| flags.split(' ')).map(String::from).collect()
}

/// Library functions that `assets/guest/sanitizer/library.c` stands in front of.
const WRAPPED: &str = "strlen strnlen strcpy strncpy strcat strncat fgets fread fwrite vsnprintf";

/// Flags for `wasm-ld`. The module must keep its names and debug sections, and define its own memory.
/// In check mode, the objects of `assets/guest/sanitizer/` must come before the C library.
pub fn linker_flags(mode: Mode) -> Vec<String> {
    let mut flags = vec![
        "--no-stack-first".into(),
        format!("--global-base={GLOBAL_BASE}"),
        format!("--max-memory={}", u64::from(MAXIMUM_PAGES) * PAGE),
        format!("-zstack-size={STACK_ROOM}"),
        format!("--export={}", super::module::SITE_VARIABLE),
        format!("--export={}", super::module::DIGEST_VARIABLE),
        format!("--export={}", super::module::WORK_VARIABLE),
        format!("--export={}", super::ticks::TICK),
        format!("--export={}", super::depth::ON_FRESH_STACK),
    ];
    if mode == Mode::Check {
        flags.extend([super::frames::INNERMOST, super::frames::BREAKPOINT].map(|name| format!("--export={name}")));
        flags.extend(WRAPPED.split(' ').map(|function| format!("--wrap={function}")));
        flags.extend(super::races::EXPORTS.map(|symbol| format!("--export-if-defined={symbol}")));
    }
    flags
}
