//! Exports a program for a real MPI: its files with a Makefile, the `mpirun` line and a Slurm script.

use crate::check::Finding;
use crate::job::Request;
use crate::toolchain::{Language, Project, normal_path};
use std::collections::BTreeMap;

/// Everything lies in this folder, so that unpacking overwrites nothing.
pub const FOLDER: &str = "mpi-program";
const INPUT: &str = "stdin.txt";
/// Names that the export writes, or that `make` would prefer to its Makefile.
const RESERVED: [&str; 7] = ["Makefile", "makefile", "GNUmakefile", "run.sh", "job.slurm", "program", INPUT];
/// gcc 14 refuses by default what older ones, and the lab, only warn about.
const OLD_C: &str = "-Wno-error=implicit-function-declaration -Wno-error=implicit-int -Wno-error=int-conversion";

/// The files of the download, by path. The finding says why there is nothing to build.
pub fn export(request: &Request) -> Result<BTreeMap<String, Vec<u8>>, Box<Finding>> {
    let mut files: BTreeMap<String, Vec<u8>> =
        request.files.iter().map(|(name, content)| (exported_name(name), content.clone())).collect();
    let (rules, program) = match crate::toolchain::python::main_file(request) {
        Some(main) => (String::new(), format!("${{PYTHON:-python3}} -m mpi4py {}", path(main))),
        None => {
            let project = Project::new(request)?;
            // gcc reads neither UTF-16 nor lone carriage returns, but keeps the bytes of a legacy code page.
            let sound = project.texts.iter().filter(|(_, text)| !text.contains(char::REPLACEMENT_CHARACTER));
            files.extend(sound.map(|(name, text)| (exported_name(name), text.clone().into_bytes())));
            (build_rules(&project), "./program".into())
        }
    };
    let mut command: Vec<String> = [program].into_iter().chain(request.args.iter().map(|word| quoted(word))).collect();
    if !request.stdin.is_empty() {
        files.insert(INPUT.into(), request.stdin.clone().into_bytes());
        command.push(format!("< {INPUT}"));
    }
    files.insert("Makefile".into(), makefile(&rules).into_bytes());
    files.insert("run.sh".into(), run_script(request.ranks, &command.join(" ")).into_bytes());
    files.insert("job.slurm".into(), slurm_script(request.ranks).into_bytes());
    Ok(files.into_iter().map(|(name, content)| (format!("{FOLDER}/{name}"), content)).collect())
}

fn makefile(rules: &str) -> String {
    let rules = if rules.is_empty() { "program:\n" } else { rules };
    format!(
        "# `make` builds the program, `make run` runs it here, and `sbatch job.slurm` runs it under Slurm.\n\
         # On a cluster, first load an MPI: `module avail` lists them.\n\
         .PHONY: program run clean\n{rules}\nrun: program\n\tsh run.sh\n\nclean:\n\trm -f program unit-*.o\n"
    )
}

/// The sources are no prerequisites, because `make` cannot express every file name there.
fn build_rules(project: &Project) -> String {
    let flags = &project.flags;
    let mut common = vec!["-O2".to_owned()];
    common.extend(flags.cluster_only.iter().chain(&flags.compiler).cloned());
    common.extend(project.uses_openmp().then(|| "-fopenmp".into()));
    common.extend(flags.common_variables.then(|| "-fcommon".into()));
    common.extend(project.include_flags());
    let common = common.iter().map(|flag| quoted(flag)).collect::<Vec<_>>().join(" ");
    let compiler = |language| if language == Language::C { "$(MPICC)" } else { "$(MPICXX)" };
    let mut rules = "MPICC ?= mpicc\nMPICXX ?= mpicxx\n\nprogram:\n".to_owned();
    let mut objects = String::new();
    for (index, (name, language)) in project.units.iter().enumerate() {
        let own = if *language == Language::C { OLD_C } else { "-x c++" };
        let standard = quoted(flags.standard(*language));
        let arguments = for_make(&format!("{standard} {common} {own} -c {}", path(name)));
        rules += &format!("\t{} {arguments} -o unit-{index}.o\n", compiler(*language));
        objects += &format!(" unit-{index}.o");
    }
    let linker = compiler(if project.has_cpp() { Language::Cpp } else { Language::C });
    rules + &format!("\t{linker} {}{objects} -lm -o program\n", for_make(&common))
}

fn run_script(ranks: u32, command: &str) -> String {
    format!(
        "#!/bin/sh\n# RANKS=16 sh run.sh changes the number of ranks.\n\
         # Open MPI 4 and 5 would refuse more ranks than cores.\n\
         export OMPI_MCA_rmaps_base_oversubscribe=\"${{OMPI_MCA_rmaps_base_oversubscribe:-1}}\"\n\
         export PRTE_MCA_rmaps_default_mapping_policy=\"${{PRTE_MCA_rmaps_default_mapping_policy:-:oversubscribe}}\"\n\
         ${{MPIRUN:-mpirun}} -n \"${{RANKS:-{ranks}}}\" {command}\n"
    )
}

fn slurm_script(ranks: u32) -> String {
    format!(
        "#!/bin/sh\n#SBATCH --job-name={FOLDER}\n#SBATCH --ntasks={ranks}\n#SBATCH --cpus-per-task=1\n\
         #SBATCH --time=00:10:00\n\
         # Your cluster may also want --account or --partition above, and `module load` lines here.\n\n\
         export OMP_NUM_THREADS=\"${{SLURM_CPUS_PER_TASK:-1}}\"\n\
         RANKS=\"${{SLURM_NTASKS:-{ranks}}}\" make run\n"
    )
}

/// Stays inside the folder, fits on a line, and leaves the export's own names free.
fn exported_name(name: &str) -> String {
    let name = normal_path(&name.replace('\\', "/")).replace(char::is_control, "_");
    if RESERVED.contains(&&*name) { name + ".original" } else { name }
}

/// A name that starts with `-` must not pass for an option.
fn path(name: &str) -> String {
    let name = exported_name(name);
    quoted(&if name.starts_with(['-', '@']) { format!("./{name}") } else { name })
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
