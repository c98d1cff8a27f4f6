//! The compiler's worker, and the page's handle on it.

mod client;
mod llvm;
mod worker;

pub use client::{Compiler, prebuilt_name_for};
pub use worker::{compile_ahead, serve};

use super::Compiled;
use super::c::project::Project;
use crate::assets::Bundle;
use crate::progress::Progress;
use serde::{Deserialize, Serialize};

/// From the page to the worker.
#[derive(Serialize, Deserialize)]
struct Order {
    project: Project,
    clang: Bundle,
    /// The headers and libraries that the project needs.
    sysroots: Vec<Bundle>,
}

#[derive(Serialize, Deserialize)]
enum Reply {
    Progress(Progress),
    Built {
        compiled: Box<Compiled>,
        /// The worker has grown large, and only ending it gives the memory back.
        bloated: bool,
    },
    /// The toolchain did not load; the same order may succeed later.
    Failed(Box<crate::finding::Finding>),
}

impl Order {
    fn new(project: Project, bundle: impl Fn(&str) -> Option<Bundle>) -> Order {
        let names = ["c", "lab"].into_iter().chain(project.has_cpp().then_some("cpp"));
        let sysroots = names.filter_map(|name| bundle(&format!("sysroot-{name}"))).collect();
        Order { project, clang: bundle("clang").unwrap_or_default(), sysroots }
    }
}

/// The bundle that holds a project if it was compiled when the site was built.
fn prebuilt_name(project: &Project) -> String {
    format!("program-{:016x}", project.key())
}
