//! Picks from the libraries the members that a program may need.
//!
//! The linker reads every member of every archive, which takes most of its time for a small program. It still makes
//! the final choice, from an archive of a tenth of the size.

use super::object::Object;
use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

/// By path.
#[derive(Default)]
pub struct Libraries(HashMap<String, Library>);

struct Library {
    members: Vec<Member>,
    /// The members that define each symbol.
    definers: HashMap<String, Vec<usize>>,
}

struct Member {
    name: String,
    object: Object,
}

const MAGIC: &[u8] = b"!<arch>\n";
const HEADER_LENGTH: usize = 60;

impl Libraries {
    pub fn add(&mut self, path: String, archive: &[u8]) {
        self.0.insert(path, Library::read(archive));
    }

    pub fn define(&self, symbol: &str) -> bool {
        self.0.values().any(|library| library.definers.contains_key(symbol))
    }

    /// An archive of all that `needs` can lead to, in the libraries' order.
    pub fn needed_archive<'a>(&'a self, paths: &[String], needs: impl Iterator<Item = &'a String>) -> Vec<u8> {
        let libraries: Vec<&Library> = paths.iter().filter_map(|path| self.0.get(path)).collect();
        let mut wanted: Vec<&String> = needs.collect();
        let mut chosen = BTreeSet::new();
        while let Some(symbol) = wanted.pop() {
            // `--wrap` redirects these two.
            let names = [symbol.strip_prefix("__real_").unwrap_or(symbol), &format!("__wrap_{symbol}")];
            for (index, library) in libraries.iter().enumerate() {
                for &member in names.iter().filter_map(|name| library.definers.get(*name)).flatten() {
                    if chosen.insert((index, member)) {
                        wanted.extend(&library.members[member].object.needs);
                    }
                }
            }
        }
        let mut archive = MAGIC.to_vec();
        for (library, member) in chosen {
            let Member { name, object } = &libraries[library].members[member];
            archive.extend(format!("{:<16}{:<32}{:<10}`\n", format!("m{name:.13}/"), 0, object.bytes.len()).bytes());
            archive.extend_from_slice(&object.bytes);
            archive.resize(archive.len().next_multiple_of(2), b'\n');
        }
        archive
    }
}

impl Library {
    /// Reads an `ar` archive. Its tables of symbols and long names are no objects, and drop out.
    fn read(archive: &[u8]) -> Library {
        let mut library = Library { members: Vec::new(), definers: HashMap::new() };
        let mut rest = archive.strip_prefix(MAGIC).unwrap_or_default();
        while let Some((name, content)) = next_member(&mut rest) {
            let Ok(object) = Object::read(Rc::new(content.to_vec())) else { continue };
            for symbol in &object.provides {
                library.definers.entry(symbol.clone()).or_default().push(library.members.len());
            }
            library.members.push(Member { name, object });
        }
        library
    }
}

fn next_member<'a>(rest: &mut &'a [u8]) -> Option<(String, &'a [u8])> {
    let header = str::from_utf8(rest.split_off(..HEADER_LENGTH)?).ok()?;
    let length: usize = header.get(48..58)?.trim().parse().ok()?;
    Some((header.get(..16)?.replace('/', "").trim().into(), &rest.split_off(..length.next_multiple_of(2))?[..length]))
}

#[cfg(test)]
mod tests {
    use super::super::adapters::Adapters;
    use super::*;
    use proptest::prelude::*;
    use proptest::sample::Index;
    use wasmparser::FuncType;

    /// An archive whose one member defines `mpilab_main` and needs `main`.
    fn archive() -> Vec<u8> {
        let mut adapters = Adapters::default();
        adapters.add_entry("main", FuncType::new([], []), false);
        let object = adapters.object();
        let padding = &b"\n"[..object.len() % 2];
        [MAGIC, format!("{:<48}{:<10}`\n", "ma.o/", object.len()).as_bytes(), &object, padding].concat()
    }

    fn members_for(archive: &[u8], symbol: &str) -> Vec<Member> {
        let mut libraries = Libraries::default();
        libraries.add("lib.a".into(), archive);
        Library::read(&libraries.needed_archive(&["lib.a".into()], [symbol.to_owned()].iter())).members
    }

    #[test]
    fn only_a_needed_member_is_kept() {
        assert_eq!(members_for(&archive(), "mpilab_main")[0].object.needs, ["__linear_memory", "main"]);
        assert!(members_for(&archive(), "other").is_empty());
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(2000))]

        #[test]
        fn a_damaged_archive_gives_a_readable_member_or_none(changes in prop::collection::vec(any::<(Index, u8)>(), 1..3)) {
            let mut archive = archive();
            changes.into_iter().for_each(|(at, byte)| *at.get_mut(&mut archive) = byte);
            for Member { mut object, .. } in members_for(&archive, "mpilab_main") {
                prop_assert!(object.provides.contains(&"mpilab_main".into()));
                if object.redirect(|_, _| Some("other".into())).is_ok() {
                    prop_assert!(wasmparser::Parser::is_core_wasm(&object.bytes));
                }
            }
        }
    }
}
