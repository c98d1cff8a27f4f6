//! The languages that the lab runs, and what a file's name says about it.

use crate::limits;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Language {
    C,
    #[serde(rename = "C++")]
    Cpp,
    Python,
}

/// What builds and runs a language. Where a layer treats the engines differently, it has a `c` or `python` module.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Engine {
    /// C and C++, which clang links into one program.
    #[default]
    Compiled,
    Python,
}

impl Language {
    pub const ALL: [(Language, &str); 3] = [(Language::C, "C"), (Language::Cpp, "C++"), (Language::Python, "Python")];

    /// `None` for a header or for data. As for gcc, a capital `.C` is C++.
    pub fn of(file: &str) -> Option<Language> {
        match &*extension(file) {
            _ if file.ends_with(".c") => Some(Language::C),
            "c" | "cc" | "cp" | "cpp" | "cxx" | "c++" => Some(Language::Cpp),
            "py" => Some(Language::Python),
            _ => None,
        }
    }

    pub fn extension(self) -> &'static str {
        match self {
            Language::C => "c",
            Language::Cpp => "cpp",
            Language::Python => "py",
        }
    }

    pub fn engine(self) -> Engine {
        match self {
            Language::C | Language::Cpp => Engine::Compiled,
            Language::Python => Engine::Python,
        }
    }
}

impl Engine {
    pub const ALL: [Engine; 2] = [Engine::Compiled, Engine::Python];

    pub fn of(file: &str) -> Option<Engine> {
        Language::of(file).map(Language::engine)
    }

    /// Whether this is one of its sources.
    pub fn runs(self, file: &str) -> bool {
        Engine::of(file) == Some(self)
    }

    pub fn pointer_size(self) -> u64 {
        match self {
            Engine::Compiled => 8,
            Engine::Python => 4,
        }
    }

    /// On the simulated cluster. Each interpreter needs a memory of its own.
    pub fn most_ranks(self) -> u32 {
        if self == Engine::Compiled { limits::SIMULATED_RANKS } else { limits::SIMULATED_PYTHON_RANKS }
    }

    /// Whether its guests can be made to wait by unwinding their stacks.
    pub fn can_unwind(self) -> bool {
        self == Engine::Compiled
    }
}

pub fn is_source(file: &str) -> bool {
    Language::of(file).is_some()
}

pub fn is_code(file: &str) -> bool {
    is_source(file) || is_header(file)
}

fn extension(file: &str) -> String {
    file.rsplit_once('.').map_or_else(String::new, |(_, extension)| extension.to_lowercase())
}

pub fn is_header(file: &str) -> bool {
    ["h", "hh", "hpp", "hxx", "h++"].contains(&&*extension(file))
}

pub fn foreign_language(file: &str) -> Option<&'static str> {
    match &*extension(file) {
        "f" | "for" | "ftn" | "f77" | "f90" | "f95" | "f03" | "f08" | "f18" => Some("Fortran"),
        "cu" => Some("CUDA"),
        "java" => Some("Java"),
        "jl" => Some("Julia"),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn extensions_give_the_language_as_for_gcc() {
        assert_eq!(Language::of("a b.c"), Some(Language::C));
        for name in ["a.C", "a.cc", "a.CPP", "πρόγραμμα.cxx"] {
            assert_eq!(Language::of(name), Some(Language::Cpp));
        }
        assert_eq!(["a.h", "c", "a.csv"].map(Language::of), [None; 3]);
    }
}
