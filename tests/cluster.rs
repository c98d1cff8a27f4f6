//! Builds and runs "Run on a cluster" downloads with real MPICH and Open MPI, which `./x test` sets up.

use mpilab::course::cluster::{FOLDER, Names, export};
use mpilab::course::files::zip::zip;
use mpilab::request::Request;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

const ODD_ARGUMENTS: [&str; 8] = ["two words", "$(touch owned); it's #1", "", "a\nb", ":", "--mca", "a", "b"];

fn request(files: &[(&str, &[u8])]) -> Request {
    Request {
        files: files.iter().map(|(name, content)| (name.to_string(), content.to_vec())).collect(),
        ranks: 3,
        args: ODD_ARGUMENTS.map(String::from).into(),
        stdin: "7\n".into(),
        ..Request::default()
    }
}

fn run(name: &str, mpi: &str, request: &Request) -> String {
    output_of(&mut unpacked(name, mpi, request))
}

fn unpacked(name: &str, mpi: &str, request: &Request) -> Command {
    let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}-{mpi}"));
    fs::remove_dir_all(&root).ok();
    let (files, archive) = (export(request, &[]).unwrap(), root.with_extension("zip"));
    fs::write(&archive, zip(&files, 1_700_000_000).unwrap()).unwrap();
    output_of(Command::new("unzip").arg(archive).arg("-d").arg(&root).env("LC_ALL", "C.UTF-8"));
    for (path, content) in &files {
        assert!(path.starts_with(FOLDER) && !path.contains(".."), "{path}");
        assert_eq!(&fs::read(root.join(path)).expect(path), content);
    }
    // As Slurm does, this starts the script with the shell that its first line names.
    let script = fs::read_to_string(root.join(FOLDER).join("job.slurm")).unwrap();
    let mut shell = Command::new(script.lines().next().unwrap().strip_prefix("#!").unwrap());
    shell.arg("job.slurm").current_dir(root.join(FOLDER)).env("MAKEFLAGS", "--silent");
    for tool in ["mpicc", "mpicxx", "mpirun"] {
        let program = env::var(format!("{mpi}_{tool}").to_uppercase()).unwrap_or(format!("{tool}.{mpi}"));
        shell.env(tool.to_uppercase(), program);
    }
    shell.env("PYTHON", env::var("OPENMPI_PYTHON").unwrap_or("/usr/bin/python3".into()));
    shell.envs(["ALLOW_RUN_AS_ROOT", "ALLOW_RUN_AS_ROOT_CONFIRM"].map(|name| (format!("OMPI_{name}"), "1")));
    shell.env_remove("OMPI_MCA_rmaps_base_oversubscribe").env_remove("PRTE_MCA_rmaps_default_mapping_policy");
    shell
}

fn output_of(command: &mut Command) -> String {
    let ended = command.output().unwrap();
    assert!(ended.status.success(), "{}", String::from_utf8_lossy(&ended.stderr));
    assert!(command.get_current_dir().is_none_or(|folder| !folder.join("owned").exists()));
    String::from_utf8(ended.stdout).unwrap()
}

#[test]
fn c_and_cpp_with_odd_names_build_and_run() {
    let main = br#"#include <mpi.h>
        #include <iostream>
        #include "triple.h"
        int main(int argc, char **argv) {
            int rank, factor = 0, sum;
            MPI_Init(&argc, &argv);
            MPI_Comm_rank(MPI_COMM_WORLD, &rank);
            MPI_Reduce(&rank, &sum, 1, MPI_INT, MPI_SUM, 0, MPI_COMM_WORLD);
            if (rank == 0 && std::cin >> factor) std::cout << triple(sum) * factor << LABEL;
            for (int i = 1; rank == 0 && i < argc; i++) std::cout << '|' << argv[i];
            MPI_Finalize();
        }"#;
    let utf16: Vec<u8> = "\u{feff}triple(x) { return 3 * x; }".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let mut request = request(&[
        ("-it's $(touch owned) #1.CPP", main),
        ("../Άσκηση 3: πρόγραμμα.c", &utf16),
        ("include/triple.h", b"extern \"C\" int triple(int);"),
        ("Makefile", b"$(error the student's own)"),
    ]);
    request.flags = vec!["-DLABEL=\" $HOME\"".into()];
    for mpi in ["mpich", "openmpi"] {
        assert_eq!(run("mixed", mpi, &request), format!("63 $HOME|{}", ODD_ARGUMENTS.join("|")));
    }
}

#[test]
fn cpp_builds_without_the_headers_that_the_lab_does_without() {
    let main = b"#include <iostream>\nint main() { int a[] = {1, 3}; std::cout << *std::max_element(a, a + 2) << strlen(\"a\"); }";
    assert_eq!(
        run("headers", "mpich", &Request { ranks: 1, stdin: String::new(), ..request(&[("a.cpp", main)]) }),
        "31"
    );
}

#[test]
fn python_runs() {
    let main = b"import sys, a_helper\nfrom mpi4py import MPI\ntotal = MPI.COMM_WORLD.reduce(MPI.COMM_WORLD.rank)\n\
        if total: print(a_helper.TRIPLE * total * int(input()), *sys.argv[1:], sep='|', end='')\n";
    let request = request(&[("my program.py", main), ("a_helper.py", b"TRIPLE = 3")]);
    assert_eq!(run("python", "openmpi", &request), format!("63|{}", ODD_ARGUMENTS.join("|")));
}

#[test]
fn data_keeps_its_name_on_a_cluster_with_modules_and_an_old_compiler() {
    let main = br#"#include <fstream>
        #include <iostream>
        #include <mpi.h>
        int main() {
            int typed;
            MPI_Init(0, 0);
            std::cin >> typed;
            std::cout << typed << std::ifstream("stdin.txt").rdbuf() << std::ifstream("program/a:b").rdbuf() << __cplusplus;
            MPI_Finalize();
        }"#;
    let compiler = br#"case "$*" in *-std=gnu++2*) exit 1 ;; esac; exec "$@""#;
    let files: [(&str, &[u8]); 5] =
        [("a.cpp", main), ("stdin.txt", b" own "), ("program/a:b", b"data "), ("old", compiler), ("run.sh", b"")];
    let request = Request { ranks: 1, args: Vec::new(), ..request(&files) };
    assert_eq!(Names::of(&request).changes().collect::<Vec<_>>(), [("run.sh", "run.sh.original")]);
    let mut job = unpacked("old", "mpich", &request);
    let real = job.get_envs().find(|(name, _)| *name == "MPICXX").unwrap().1.unwrap().to_str().unwrap().to_owned();
    let script = job.get_current_dir().unwrap().join("job.slurm");
    fs::write(&script, fs::read_to_string(&script).unwrap().replace("# Put your", "module load mpi\n#")).unwrap();
    // `sbatch` hands on the environment, in which `module` is a function of bash.
    job.env("MPICXX", format!("sh old {real}")).env("BASH_FUNC_module%%", "() { echo \"$2\"; }");
    assert_eq!(output_of(&mut job), "mpi\n7 own data 201703");
}

#[test]
fn the_job_asks_for_the_nodes_and_cores_of_the_simulated_run_and_gets_its_threads() {
    let source = b"#include <mpi.h>\n#include <omp.h>\n#include <stdio.h>\nint main(void) { MPI_Init(0, 0); \
        printf(\"%d\\n\", omp_get_max_threads()); MPI_Finalize(); }";
    let hybrid = Request { ranks: 1, threads: Some(3), ..request(&[("a.c", source)]) };
    assert_eq!(output_of(unpacked("threads", "mpich", &hybrid).env_remove("OMP_NUM_THREADS")), "3\n");
    let files = export(&Request { ranks: 100, ..hybrid }, &[]).unwrap();
    let script = String::from_utf8_lossy(&files[&format!("{FOLDER}/job.slurm")]);
    assert!(script.contains("--nodes=10\n#SBATCH --ntasks-per-node=10\n#SBATCH --cpus-per-task=3\n"), "{script}");
}
