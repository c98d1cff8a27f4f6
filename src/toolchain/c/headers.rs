//! Says which standard header a C++ program lacks.

use crate::finding::{Finding, Place};
use crate::language::Language;

/// How the warnings of `tools/build/libcxx_includes.mjs` begin.
const NEEDED: &str = "needs header ";
const UNKNOWN_NAME: [&str; 6] = [
    "use of undeclared identifier",
    "unknown type name",
    "no member named",
    "no template named",
    "no type named",
    "implicit instantiation of undefined template",
];

/// The header without which g++ refuses what the lab's library happens to show.
pub fn needed_by(message: &str) -> Option<&str> {
    message.strip_prefix(NEEDED)
}

/// The standard header that has the name which an error of clang's misses, and that name.
pub fn having_name_in(place: Option<&Place>, message: &str) -> Option<(&'static str, &'static str)> {
    place.filter(|place| Language::of(&place.file) == Some(Language::Cpp))?;
    let is_of_a_class = message.contains(" in '") || message.contains("did you mean 'std::");
    let quoted = message.split('\'').nth(1).filter(|_| UNKNOWN_NAME.iter().any(|start| message.starts_with(start)));
    let name = quoted.filter(|_| !is_of_a_class)?.split('<').next()?.trim_start_matches("std::");
    include_str!("../../../assets/guest/standard_headers.txt").lines().find_map(|line| {
        let (header, names) = line.split_once(' ')?;
        Some((header, names.split(' ').find(|known| *known == name)?.trim_start_matches("basic_")))
    })
}

/// A header is named once. After a missing name, clang goes on with one that is spelt alike, and finds fault with that.
pub fn says_all_of(earlier: &Finding, later: &Finding) -> bool {
    match &*earlier.text.id {
        "needs-header" => earlier.text == later.text,
        "name-of-header" => later.text.id == "compiler-error" && earlier.places.first() == later.places.first(),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_missing_standard_name_has_a_header() {
        let place = crate::toolchain::c::problem::place("a.cpp", 1);
        let having_name_in = |message| having_name_in(Some(&place), message);
        assert_eq!(having_name_in("no member named 'sort' in namespace 'std'"), Some(("algorithm", "sort")));
        let incomplete = "implicit instantiation of undefined template 'std::basic_ifstream<char>'";
        assert_eq!(having_name_in(incomplete), Some(("fstream", "ifstream")));
        assert_eq!(having_name_in("no member named 'sort' in 'Grid'"), None);
        assert_eq!(having_name_in("use of undeclared identifier 'srot'"), None);
    }
}
