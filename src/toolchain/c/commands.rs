//! The command lines of `clang -cc1` and `wasm-ld`. Calling them directly saves a run of clang's driver.

use super::lower;
use super::project::Project;
use super::stack_usage;
use crate::language::Language;
use crate::request::Mode;

/// Where the toolchain's files lie. The project's lie at the root.
pub const SYSROOT: &str = "/.toolchain";

/// Without atomics LLVM would make thread-local variables plain ones, and leave local statics unguarded.
const TARGET: &str = "clang -cc1 -triple wasm64-unknown-emscripten -target-cpu generic -mrelocation-model static \
    -mconstructor-aliases -fvisibility=hidden -fgnuc-version=4.2.1 -disable-free -disable-llvm-verifier \
    -fdebug-compilation-dir=/ -nostdsysteminc -nobuiltininc \
    -target-feature +atomics -target-feature +exception-handling -exception-model=wasm -mllvm -wasm-enable-sjlj -mllvm -wasm-use-legacy-eh";

/// Courses build with plain `mpicc`, which does not optimise, so their programs rely on what that forgives.
const LIKE_GCC: &str = "-ffp-contract=off -fno-finite-loops -fno-strict-return -D__linux__ \
    -Wno-error=implicit-function-declaration -Wno-error=implicit-int -Wno-error=int-conversion \
    -Wno-error=incompatible-pointer-types -Wno-error=incompatible-function-pointer-types -Wno-error=return-mismatch \
    -Wno-error=c++11-narrowing -Wno-error=register -Wno-error=reserved-user-defined-literal \
    -Wno-error=non-pod-varargs -Wno-vla-cxx-extension -Wno-unknown-warning-option";

const DIAGNOSTICS: &str = "-fno-caret-diagnostics -fdiagnostics-print-source-range-info -ferror-limit 20";

/// libstdc++ keeps what later standards removed, and old course programs use it.
const CPP: &str = "-fcxx-exceptions -fexceptions -mllvm -wasm-enable-eh -fdeprecated-macro -fskip-odr-check-in-gmf \
    -D_LIBCPP_ENABLE_CXX17_REMOVED_AUTO_PTR -D_LIBCPP_ENABLE_CXX17_REMOVED_BINDERS \
    -D_LIBCPP_ENABLE_CXX17_REMOVED_RANDOM_SHUFFLE -D_LIBCPP_ENABLE_CXX17_REMOVED_UNARY_BINARY_FUNCTION \
    -D_LIBCPP_ENABLE_CXX20_REMOVED_NEGATORS -D_LIBCPP_ENABLE_CXX20_REMOVED_TYPE_TRAITS";

/// For bitcode. ThreadSanitizer then only turns atomic operations into calls, which tell the race checker their memory order.
const ATOMICS_AS_CALLS: &str = "-fsanitize=thread -mllvm -tsan-instrument-func-entry-exit=0";

/// Everything but the action, the input and the output.
pub fn compile(project: &Project, language: Language) -> Vec<String> {
    let mut command = words(&[
        TARGET,
        "-discard-value-names -fopenmp -include __zero.h",
        LIKE_GCC,
        DIAGNOSTICS,
        project.flags.standard(language),
    ]);
    command.extend(lower::compiler_flags(project.mode));
    let mut folders = vec!["lab", "clang", "compat", "c"];
    if language == Language::Cpp {
        command.extend(words(&[CPP]));
        folders.splice(0..0, ["lab++", "c++"]);
    }
    for folder in folders {
        command.extend(["-internal-isystem".into(), format!("{SYSROOT}/include/{folder}")]);
    }
    if project.counts_operations {
        command.extend(words(&["-include __operations.h"]));
    }
    if project.flags.common_variables {
        command.push("-fcommon".into());
    }
    command.extend(project.flags.for_clang());
    command.extend(project.include_flags());
    command
}

/// Optimises or instruments bitcode, and turns it into an object.
pub fn generate_code(mode: Mode, language: Language) -> Vec<String> {
    let exceptions = if language == Language::Cpp { CPP } else { "" };
    let atomics = if mode == Mode::Check { ATOMICS_AS_CALLS } else { "" };
    [
        words(&[TARGET, atomics, exceptions, DIAGNOSTICS, "-stack-usage-file", stack_usage::PATH, "-emit-obj -x ir"]),
        lower::compiler_flags(mode),
    ]
    .concat()
}

/// A name that starts with `-` or `@` must not pass for an option.
pub fn input(name: &str, language: Language) -> Vec<String> {
    let path = if name.starts_with(['-', '@']) { format!("./{name}") } else { name.into() };
    vec!["-x".into(), if language == Language::C { "c" } else { "c++" }.into(), path]
}

pub fn link(mode: Mode, inputs: &[String], output: &str) -> Vec<String> {
    let wrapped = "--wrap=getpid --wrap=__floatscan --wrap=__cxa_allocate_exception";
    [words(&["wasm-ld -mwasm64 -O0", wrapped, "-o", output]), lower::linker_flags(mode), inputs.to_vec()].concat()
}

/// The toolchain's objects that a project is linked with, and then its libraries, in order of precedence.
pub fn runtime(project: &Project) -> [Vec<String>; 2] {
    let (check, cpp) = (project.mode == Mode::Check, project.has_cpp());
    let objects = [("start.o", true), ("sanitizer.o", check), ("exceptions.o", cpp)];
    let libraries = [("liblab.a", true), ("libc++.a", cpp), ("libc.a", true)];
    [objects, libraries].map(|files| {
        files.iter().filter(|(_, is_needed)| *is_needed).map(|(name, _)| format!("{SYSROOT}/lib/{name}")).collect()
    })
}

pub fn words(lines: &[&str]) -> Vec<String> {
    lines.iter().flat_map(|line| line.split_whitespace()).map(String::from).collect()
}
