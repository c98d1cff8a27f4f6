//! Sends the program's calls of the C and C++ libraries to the guards in `assets/guest/libc/guarded/`.

use super::Libraries;
use super::object::Object;
use std::collections::HashSet;

pub const PREFIX: &str = "__lab_";

/// A function that the program defines itself is not the library's, whatever its name.
pub fn guard_calls(objects: &mut [Object], libraries: &Libraries) -> wasmparser::Result<()> {
    let own: HashSet<String> = objects.iter().flat_map(|object| object.provides.clone()).collect();
    for object in objects {
        let mut guards = Vec::new();
        object.redirect(|name, _| {
            let guard = Some(format!("{PREFIX}{name}")).filter(|it| !own.contains(name) && libraries.define(it))?;
            guards.push(guard.clone());
            Some(guard)
        })?;
        object.needs.extend(guards);
    }
    Ok(())
}
