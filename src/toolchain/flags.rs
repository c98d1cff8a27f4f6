//! Reads the flags that a student would give to `mpicc`.

use super::problem::BuildProblem;
use super::project::Language;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Hash, Serialize, Deserialize)]
pub struct Flags {
    /// For `clang -cc1`, in both languages.
    pub compiler: Vec<String>,
    pub c_standard: Option<String>,
    pub cpp_standard: Option<String>,
    pub openmp: bool,
    /// `-w`. The compiler must still give its warnings, because repairs follow from them.
    pub hides_warnings: bool,
    /// `-fcommon`: several files may define one variable.
    pub common_variables: bool,
    /// The mode decides how the lab optimises and debugs, so these matter only on a cluster.
    pub cluster_only: Vec<String>,
}

/// Libraries that every program is linked with anyway.
const LIBRARIES: [&str; 9] = ["m", "c", "rt", "dl", "pthread", "stdc++", "gomp", "mpi", "mpich"];
const PASSED_ON: [&str; 5] = ["-pedantic", "-pedantic-errors", "-ffast-math", "-fwrapv", "-fno-builtin"];
const CLUSTER_ONLY_PREFIXES: [&str; 15] = [
    "-O",
    "-g",
    "-m",
    "-pthread",
    "-pipe",
    "-fPIC",
    "-fpic",
    "-flto",
    "-funroll",
    "-ftree-",
    "-fpermissive",
    "-fsanitize=",
    "-fno-omit-frame",
    "-fno-strict-aliasing",
    "-fdiagnostics-",
];

impl Flags {
    pub fn parse(words: &[String]) -> Result<Flags, BuildProblem> {
        let mut flags = Flags::default();
        let mut words = words.iter().map(|word| word.trim()).filter(|word| !word.is_empty());
        while let Some(word) = words.next() {
            match word.split_at_checked(2) {
                Some((option @ ("-D" | "-U" | "-I" | "-L" | "-l" | "-o"), joined)) => {
                    let value = if joined.is_empty() { words.next() } else { Some(joined) };
                    flags.add_option(option, value.ok_or(BuildProblem::FlagLacksValue { flag: word.into() })?)?
                }
                _ => flags.add(word)?,
            }
        }
        Ok(flags)
    }

    fn add_option(&mut self, option: &str, value: &str) -> Result<(), BuildProblem> {
        match option {
            "-l" if !LIBRARIES.contains(&value) => return Err(BuildProblem::UnsupportedLibrary { name: value.into() }),
            "-l" | "-L" | "-o" => {}
            _ => self.compiler.push(format!("{option}{value}")),
        }
        Ok(())
    }

    fn add(&mut self, flag: &str) -> Result<(), BuildProblem> {
        let is_warning = flag.starts_with("-W") && !flag.contains(',');
        match flag {
            "-fopenmp" | "-qopenmp" => self.openmp = true,
            "-w" => self.hides_warnings = true,
            "-Wno-format" => self.cluster_only.push(flag.into()),
            "-fcommon" => self.common_variables = true,
            "-ansi" => self.c_standard = Some("-std=c90".into()),
            _ if flag.starts_with("-std=") && flag.contains("++") => self.cpp_standard = Some(flag.into()),
            _ if flag.starts_with("-std=") => self.c_standard = Some(flag.into()),
            _ if is_warning || PASSED_ON.contains(&flag) => self.compiler.push(flag.into()),
            _ if CLUSTER_ONLY_PREFIXES.iter().any(|prefix| flag.starts_with(prefix)) => {
                self.cluster_only.push(flag.into())
            }
            _ => return Err(BuildProblem::UnknownFlag { flag: flag.into() }),
        }
        Ok(())
    }

    pub fn standard(&self, language: Language) -> &str {
        match language {
            Language::C => self.c_standard.as_deref().unwrap_or("-std=gnu17"),
            Language::Cpp => self.cpp_standard.as_deref().unwrap_or("-std=gnu++20"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(line: &str) -> Result<Flags, BuildProblem> {
        Flags::parse(&line.split(' ').map(String::from).collect::<Vec<_>>())
    }

    #[test]
    fn a_usual_command_line_is_understood() {
        let flags = parse("-O3 -Wall -D N=5 -DQUIET -std=c99 -std=c++17 -o prog -lm -fopenmp").unwrap();
        assert_eq!(flags.compiler, ["-Wall", "-DN=5", "-DQUIET"]);
        assert_eq!([Language::C, Language::Cpp].map(|language| flags.standard(language)), ["-std=c99", "-std=c++17"]);
        assert_eq!((flags.openmp, flags.cluster_only), (true, vec!["-O3".into()]));
    }

    #[test]
    fn other_flags_are_refused_by_name() {
        assert_eq!(parse("-lblas"), Err(BuildProblem::UnsupportedLibrary { name: "blas".into() }));
        assert_eq!(parse("-D"), Err(BuildProblem::FlagLacksValue { flag: "-D".into() }));
        for flag in ["-Xclang", "-Wl,-z", "main.c", "é"] {
            assert_eq!(parse(flag), Err(BuildProblem::UnknownFlag { flag: flag.into() }));
        }
    }
}
