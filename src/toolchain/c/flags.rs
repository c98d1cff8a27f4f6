//! Reads the flags that a student would give to `mpicc`.

use super::problem::BuildProblem;
use crate::environment::{self, Environment, VARIABLES};
use crate::language::Language;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Hash, Serialize, Deserialize)]
pub struct Flags {
    /// What the lab obeys, in both languages and in gcc's spelling.
    pub compiler: Vec<String>,
    pub c_standard: Option<String>,
    pub cpp_standard: Option<String>,
    /// `-w`. The compiler must still give its warnings, because second tries follow from them.
    pub hides_warnings: bool,
    /// `-fcommon`: several files may define one variable.
    pub common_variables: bool,
    /// The mode decides how the lab optimises and debugs, so these matter only on a cluster.
    pub cluster_only: Vec<String>,
}

/// Libraries that every program is linked with anyway.
const LIBRARIES: [&str; 11] = ["m", "c", "rt", "dl", "pthread", "stdc++", "gomp", "mpi", "mpich", "png", "z"];
/// Flags that change what a program means, and what `clang -cc1` calls them. Its defaults need no word.
const OBEYED: [(&str, &str); 13] = [
    ("-pedantic", "-pedantic"),
    ("-pedantic-errors", "-pedantic-errors"),
    ("-ffast-math", "-ffast-math"),
    ("-Ofast", "-ffast-math"),
    ("-fwrapv", "-fwrapv"),
    ("-fno-strict-overflow", "-fwrapv"),
    ("-fno-builtin", "-fno-builtin"),
    ("-fno-strict-aliasing", "-relaxed-aliasing"),
    ("-funsigned-char", "-fno-signed-char"),
    ("-fsigned-char", ""),
    ("-fstrict-aliasing", ""),
    ("-ffp-contract=off", ""),
    ("-fno-common", ""),
];
/// Flags that change only how fast a program runs, its rounding, or what the compiler says and accepts.
const CLUSTER_ONLY_PREFIXES: &str = "-O -g -march= -mtune= -mcpu= -mcmodel= -mavx -msse -mssse -mfma -m64 -pthread \
    -pipe -fPIC -fpic -flto -funroll -ftree- -fpermissive -fsanitize= -fno-omit-frame -fdiagnostics-";
/// The lab needs these warnings to tell what it cannot run as a cluster would.
const NEEDED_WARNINGS: [&str; 3] = ["-Wno-format", "-Wno-implicit-function-declaration", "-Wno-implicit"];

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
            "-fopenmp" | "-qopenmp" => {}
            _ if let Some((name, value)) = environment::setting(flag) => check_variable(name, value)?,
            "-w" => self.hides_warnings = true,
            _ if NEEDED_WARNINGS.contains(&flag) => self.cluster_only.push(flag.into()),
            "-fcommon" => self.common_variables = true,
            "-ansi" => (self.c_standard, self.cpp_standard) = (Some("-std=c90".into()), Some("-std=c++98".into())),
            _ if flag.starts_with("-std=") && flag.contains("++") => self.cpp_standard = Some(flag.into()),
            _ if flag.starts_with("-std=") => self.c_standard = Some(flag.into()),
            _ if is_warning || OBEYED.iter().any(|(known, _)| *known == flag) => self.compiler.push(flag.into()),
            _ if CLUSTER_ONLY_PREFIXES.split(' ').any(|prefix| flag.starts_with(prefix)) => {
                self.cluster_only.push(flag.into())
            }
            _ => return Err(BuildProblem::UnknownFlag { flag: flag.into() }),
        }
        Ok(())
    }

    /// Of two opposite flags, the later one counts.
    pub fn for_clang(&self) -> Vec<String> {
        let mut words: Vec<String> = Vec::new();
        for flag in &self.compiler {
            match &**flag {
                "-fsigned-char" => words.retain(|word| word != "-fno-signed-char"),
                "-fstrict-aliasing" => words.retain(|word| word != "-relaxed-aliasing"),
                _ => words.push(OBEYED.iter().find(|(known, _)| known == flag).map_or(&**flag, |it| it.1).into()),
            }
        }
        words.retain(|word| !word.is_empty());
        words
    }

    pub fn standard(&self, language: Language) -> &str {
        match language {
            Language::C => self.c_standard.as_deref().unwrap_or("-std=gnu17"),
            _ => self.cpp_standard.as_deref().unwrap_or("-std=gnu++20"),
        }
    }
}

/// It is for the run, which reads it from the request.
fn check_variable(name: &str, value: &str) -> Result<(), BuildProblem> {
    Environment::default().set(name, value).ok_or_else(|| match VARIABLES.iter().find(|(known, _)| *known == name) {
        Some((_, example)) => BuildProblem::UnfitOpenmpValue { name: name.into(), value: value.into(), example },
        None => BuildProblem::UnknownOpenmpVariable { name: name.into(), known: VARIABLES.map(|it| it.0).into() },
    })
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
        assert_eq!(flags.cluster_only, ["-O3"]);
    }

    #[test]
    fn a_flag_that_changes_meaning_reaches_the_compiler() {
        let for_clang = |line| parse(line).unwrap().for_clang();
        assert_eq!(for_clang("-fno-strict-aliasing -Ofast -march=native"), ["-relaxed-aliasing", "-ffast-math"]);
        assert_eq!(for_clang("-funsigned-char -fsigned-char -fno-common"), [""; 0]);
    }

    #[test]
    fn other_flags_are_refused_by_name() {
        assert_eq!(parse("-lblas"), Err(BuildProblem::UnsupportedLibrary { name: "blas".into() }));
        assert_eq!(parse("-D"), Err(BuildProblem::FlagLacksValue { flag: "-D".into() }));
        for flag in ["-Xclang", "-Wl,-z", "main.c", "é", "-m32", "-mlong-double-64", "-fshort-enums"] {
            assert_eq!(parse(flag), Err(BuildProblem::UnknownFlag { flag: flag.into() }));
        }
    }
}
