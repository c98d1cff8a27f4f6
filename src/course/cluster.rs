//! Exports a program for a real MPI: its files with a Makefile, the `mpirun` line and a Slurm script.

use super::files::free_name;
use crate::finding::Finding;
use crate::language::{Engine, Language};
use crate::request::{DEFAULT_THREADS, Request};
use crate::toolchain::{Project, normal_path, python};
use std::collections::BTreeMap;

/// Everything lies in this folder, so that unpacking overwrites nothing.
pub const FOLDER: &str = "mpi-program";
/// Names that the manual's commands need, or that `make` would prefer to the export's Makefile.
const RESERVED: [&str; 5] = ["Makefile", "makefile", "GNUmakefile", "run.sh", "job.slurm"];
const HEADERS: &str = "# The lab's C++ library has parts of these without an #include. A source that needs one is tried again with them.\n\
    HEADERS = algorithm array atomic chrono climits cmath cstdint cstdio cstdlib cstring iomanip limits memory stdexcept \
    string tuple utility\n";
/// gcc 14 refuses by default what older ones, and the lab, only warn about.
const OLD_C: &str = "-Wno-error=implicit-function-declaration -Wno-error=implicit-int -Wno-error=int-conversion \
    -Wno-error=incompatible-pointer-types";
/// g++ refuses a narrowed constant, where the lab warns.
const OLD_CPP: &str = "-x c++ -Wno-narrowing";
const UNBOUND: &str = "# Open MPI would keep all threads of a rank on one core.\n\
    export OMPI_MCA_hwloc_base_binding_policy=\"${OMPI_MCA_hwloc_base_binding_policy:-none}\"\n\
    export PRTE_MCA_hwloc_default_binding_policy=\"${PRTE_MCA_hwloc_default_binding_policy:-none}\"\n";
const COMPILERS: &str = "\
MPICC ?= mpicc
MPICXX ?= mpicxx
# The lab's standard, or else the newest one that this compiler knows.
newest = $(shell for std in $(2); do $(1) -std=$$std -E /dev/null >/dev/null 2>&1 && echo -std=$$std && break; done)
CSTD ?= $(call newest,$(MPICC) -x c,gnu17 gnu11 gnu99)
CXXSTD ?= $(call newest,$(MPICXX) -x c++,gnu++20 gnu++2a gnu++17 gnu++14 gnu++11)
OPENMP ?= $(shell $(MPICC) -fopenmp -x c -E /dev/null >/dev/null 2>&1 && echo -fopenmp)
";

/// The files of the download, by path. The finding says why there is nothing to build.
/// `left_out` has the sources that the lab did not link. Only a request with `threads` gets more than a core for a rank.
pub fn export(request: &Request, left_out: &[String]) -> Result<BTreeMap<String, Vec<u8>>, Box<Finding>> {
    let names = Names::of(request);
    let mut files: BTreeMap<String, Vec<u8>> =
        request.files.iter().map(|(name, content)| (names.exported(name), content.clone())).collect();
    let binary = names.free("program");
    let (rules, program) = match request.engine() {
        Engine::Python => {
            let main = python::certain_start(request).map(|main| names.word(main)).unwrap_or_else(|| {
                let (finder, open) = (names.free(".start.py"), request.open.as_deref().map(quoted).unwrap_or_default());
                files.insert(finder.clone(), python::START_FINDER.into());
                format!("\"${{MAIN:-$(${{PYTHON:-python3}} {finder} {open})}}\"")
            });
            ("program:\n".into(), format!("${{PYTHON:-python3}} -m mpi4py {main}"))
        }
        Engine::Compiled => {
            let project = Project::new(request)?;
            // gcc reads neither UTF-16 nor lone carriage returns, but keeps the bytes of a legacy code page.
            let sound = project.texts().into_iter().filter(|(_, text)| !text.contains(char::REPLACEMENT_CHARACTER));
            files.extend(sound.map(|(name, text)| (names.exported(&name), text.into_bytes())));
            (build_rules(&project, left_out, &names, &binary), format!("./{binary}"))
        }
    };
    let mut command = with_arguments(program, &request.args);
    if !request.stdin.is_empty() {
        let input = names.free("stdin.txt");
        command += &format!(" < {input}");
        files.insert(input, request.stdin.clone().into_bytes());
    }
    files.insert("Makefile".into(), makefile(&rules, &binary).into_bytes());
    files.insert("run.sh".into(), run_script(request, &command).into_bytes());
    files.insert("job.slurm".into(), slurm_script(request).into_bytes());
    Ok(files.into_iter().map(|(name, content)| (format!("{FOLDER}/{name}"), content)).collect())
}

/// What the student's files are called in the export. A program opens its data by name, so nearly all keep theirs.
pub struct Names<'a>(BTreeMap<&'a str, String>);

impl<'a> Names<'a> {
    pub fn of(request: &'a Request) -> Names<'a> {
        let mut names = Names(BTreeMap::new());
        for name in request.files.keys() {
            // It must stay inside the folder, and fit on a line.
            let mut wanted = normal_path(&name.replace('\\', "/")).replace(char::is_control, "_");
            if RESERVED.contains(&&*wanted) {
                wanted += ".original";
            }
            let is_anothers = |other: &str| other != name && request.files.contains_key(other);
            names.0.insert(name, free_name(&wanted, |other| is_anothers(other) || names.has(other)));
        }
        names
    }

    /// Each name that changes, with its new form.
    pub fn changes(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, exported)| (*name, exported.as_str())).filter(|(name, exported)| name != exported)
    }

    fn exported(&self, name: &str) -> String {
        self.0[name].clone()
    }

    /// For the shell. A name that starts with `-` must not pass for an option.
    fn word(&self, name: &str) -> String {
        let name = self.exported(name);
        quoted(&if name.starts_with(['-', '@']) { format!("./{name}") } else { name })
    }

    /// For a file of the export's own.
    fn free(&self, wanted: &str) -> String {
        free_name(wanted, |name| self.has(name))
    }

    fn has(&self, file_or_folder: &str) -> bool {
        self.0.values().any(|name| std::path::Path::new(name).starts_with(file_or_folder))
    }
}

/// `mpirun` takes `:` for the start of another program, and Open MPI's looks for its own options among the arguments.
fn with_arguments(program: String, arguments: &[String]) -> String {
    let words: String = arguments.iter().map(|word| format!(" {}", quoted(word))).collect();
    if arguments.iter().any(|word| word == ":" || word.starts_with('-')) {
        format!("sh -c {} sh {program}", quoted(&format!("exec \"$@\"{words}")))
    } else {
        program + &words
    }
}

fn makefile(rules: &str, binary: &str) -> String {
    format!(
        "# `make` builds the program, `make run` runs it here, and `sbatch job.slurm` runs it under Slurm.\n\
         # On a cluster, first load an MPI: `module avail` lists them.\n\
         .PHONY: program run clean\n{rules}\nrun: program\n\tsh run.sh\n\nclean:\n\trm -f {binary} unit-*.o\n"
    )
}

/// Nothing where the machine lacks it.
const LIBPNG: &str = "$(shell pkg-config --libs libpng 2>/dev/null)";

/// The sources are no prerequisites, because `make` cannot express every file name there.
fn build_rules(project: &Project, left_out: &[String], names: &Names, binary: &str) -> String {
    let flags = &project.flags;
    let mut common = vec!["-O2".to_owned(), "-pthread".to_owned()];
    common.extend(flags.cluster_only.iter().chain(&flags.compiler).cloned());
    common.extend(flags.common_variables.then(|| "-fcommon".into()));
    common.extend(project.include_flags());
    let common = common.iter().map(|flag| quoted(flag)).collect::<Vec<_>>().join(" ");
    let mut rules = format!("{COMPILERS}{}\nprogram:\n", if project.has_cpp() { HEADERS } else { "" });
    let mut objects = String::new();
    let units = project.sources().filter(|(name, _)| !left_out.iter().any(|other| other == name));
    for (index, (name, language)) in units.enumerate() {
        let (compiler, chosen, newest, own) = match language {
            Language::C => ("$(MPICC)", &flags.c_standard, "$(CSTD)", OLD_C),
            _ => ("$(MPICXX)", &flags.cpp_standard, "$(CXXSTD)", OLD_CPP),
        };
        let standard = chosen.as_ref().map_or(newest.into(), |chosen| for_make(&quoted(chosen)));
        let arguments = for_make(&format!("{common} {own} -c {}", names.word(name)));
        let compile = format!("{compiler} {standard} $(OPENMP) {arguments} -o unit-{index}.o");
        rules += &match language {
            Language::C => format!("\t{compile}\n"),
            _ => format!("\t{compile} || \\\n\t{compile} $(HEADERS:%=-include %)\n"),
        };
        objects += &format!(" unit-{index}.o");
    }
    let linker = if project.has_cpp() { "$(MPICXX)" } else { "$(MPICC)" };
    rules + &format!("\t{linker} $(OPENMP) {}{objects} -lm {LIBPNG} -o {binary}\n", for_make(&common))
}

fn run_script(request: &Request, command: &str) -> String {
    let (ranks, threads) = (request.ranks, request.threads.unwrap_or(DEFAULT_THREADS));
    let unbound = match request.threads {
        Some(2..) => UNBOUND,
        _ => "",
    };
    let variables: String = request.variables().iter().map(|it| format!("export {}\n", quoted(it))).collect();
    format!(
        "#!/bin/sh\n# RANKS=16 sh run.sh changes the number of ranks.\n\
         export OMP_NUM_THREADS=\"${{OMP_NUM_THREADS:-{threads}}}\"\n{variables}{unbound}\
         # Open MPI 4 and 5 would refuse more ranks than cores.\n\
         export OMPI_MCA_rmaps_base_oversubscribe=\"${{OMPI_MCA_rmaps_base_oversubscribe:-1}}\"\n\
         export PRTE_MCA_rmaps_default_mapping_policy=\"${{PRTE_MCA_rmaps_default_mapping_policy:-:oversubscribe}}\"\n\
         ${{MPIRUN:-mpirun}} -n \"${{RANKS:-{ranks}}}\" {command}\n"
    )
}

/// It asks for the nodes that the simulated cluster would use.
fn slurm_script(request: &Request) -> String {
    let (ranks, cores) = (request.ranks, request.threads.unwrap_or(1));
    let nodes = request.simulated().map(|cluster| {
        let each = cluster.nodes(cores).ranks_per_node.min(ranks).max(1);
        format!("#SBATCH --nodes={}\n#SBATCH --ntasks-per-node={each}\n", ranks.div_ceil(each))
    });
    let nodes = nodes.unwrap_or_default();
    format!(
        "#!/bin/bash\n#SBATCH --job-name={FOLDER}\n#SBATCH --ntasks={ranks}\n{nodes}#SBATCH --cpus-per-task={cores}\n\
         #SBATCH --time=00:10:00\n\
         # Your cluster may also want --account or --partition above.\n\n\
         for setup in /etc/profile.d/{{modules,lmod}}.sh; do\n  \
           if ! command -v module >/dev/null && [ -r \"$setup\" ]; then . \"$setup\"; fi\n\
         done\n\
         # Put your `module load` lines here.\n\n\
         export OMP_NUM_THREADS=\"${{SLURM_CPUS_PER_TASK:-{cores}}}\"\n\
         RANKS=\"${{SLURM_NTASKS:-{ranks}}}\" make run\n"
    )
}

/// One word for the shell.
fn quoted(word: &str) -> String {
    let is_plain = |character: char| character.is_ascii_alphanumeric() || "+,-./:=_".contains(character);
    if !word.is_empty() && word.chars().all(is_plain) {
        word.into()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}

fn for_make(command: &str) -> String {
    command.replace('$', "$$").replace('\n', " ")
}
