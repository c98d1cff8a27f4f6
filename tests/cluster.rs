//! Builds and runs "Run on a cluster" downloads with real MPICH and Open MPI, which `./x test` sets up.

use mpilab::course::cluster::{FOLDER, export};
use mpilab::job::Request;
use std::process::Command;
use std::{env, fs, path::Path};

const ODD_ARGUMENTS: [&str; 4] = ["two words", "$(touch owned); it's #1", "", "a\nb"];

fn request(files: &[(&str, &[u8])]) -> Request {
    Request {
        files: files.iter().map(|(name, content)| (name.to_string(), content.to_vec())).collect(),
        ranks: 3,
        args: ODD_ARGUMENTS.map(String::from).into(),
        stdin: "7\n".into(),
        ..Request::default()
    }
}

/// Runs the Slurm script as a plain shell script, which is what Slurm does.
fn run(name: &str, mpi: &str, request: &Request) -> String {
    let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}-{mpi}"));
    fs::remove_dir_all(&root).ok();
    for (path, content) in export(request).unwrap() {
        assert!(path.starts_with(FOLDER) && !path.contains(".."), "{path}");
        fs::create_dir_all(root.join(&path).parent().unwrap()).unwrap();
        fs::write(root.join(path), content).unwrap();
    }
    let mut shell = Command::new("sh");
    shell.arg("job.slurm").current_dir(root.join(FOLDER)).env("MAKEFLAGS", "--silent");
    for tool in ["mpicc", "mpicxx", "mpirun"] {
        let program = env::var(format!("{mpi}_{tool}").to_uppercase()).unwrap_or(format!("{tool}.{mpi}"));
        shell.env(tool.to_uppercase(), program);
    }
    shell.env("PYTHON", env::var("OPENMPI_PYTHON").unwrap_or("/usr/bin/python3".into()));
    shell.envs(["ALLOW_RUN_AS_ROOT", "ALLOW_RUN_AS_ROOT_CONFIRM"].map(|name| (format!("OMPI_{name}"), "1")));
    shell.env_remove("OMPI_MCA_rmaps_base_oversubscribe").env_remove("PRTE_MCA_rmaps_default_mapping_policy");
    let ended = shell.output().unwrap();
    assert!(ended.status.success(), "{}", String::from_utf8_lossy(&ended.stderr));
    assert!(!root.join(FOLDER).join("owned").exists());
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
        ("../πρόγραμμα.c", &utf16),
        ("include/triple.h", b"extern \"C\" int triple(int);"),
        ("Makefile", b"$(error the student's own)"),
    ]);
    request.flags = vec!["-DLABEL=\" $HOME\"".into()];
    for mpi in ["mpich", "openmpi"] {
        assert_eq!(run("mixed", mpi, &request), format!("63 $HOME|{}", ODD_ARGUMENTS.join("|")));
    }
}

#[test]
fn python_runs() {
    let main = b"import sys, a_helper\nfrom mpi4py import MPI\ntotal = MPI.COMM_WORLD.reduce(MPI.COMM_WORLD.rank)\n\
        if total: print(a_helper.TRIPLE * total * int(input()), *sys.argv[1:], sep='|', end='')\n";
    let request = request(&[("my program.py", main), ("a_helper.py", b"TRIPLE = 3")]);
    assert_eq!(run("python", "openmpi", &request), format!("63|{}", ODD_ARGUMENTS.join("|")));
}
