//! Tells what the lab lacks from what the student misspelt.

/// Whether MPI 4 has this function, type or constant.
pub fn has(name: &str) -> bool {
    let name = name.strip_prefix('P').unwrap_or(name);
    let is_listed = |name: &str| {
        include_str!("../../../assets/guest/standard_names.txt").split_whitespace().any(|known| known == name)
    };
    name.starts_with("MPIX_")
        || name.starts_with("MPI_T_")
        || name
            .strip_prefix("MPI_")
            .is_some_and(|name| is_listed(name) || name.strip_suffix("_c").is_some_and(is_listed))
}

/// Whether this header belongs to a library that clusters have, or to another system.
pub fn is_library_header(header: &str) -> bool {
    const PREFIXES: &str = "argp.h boost/ cblas cuda Eigen/ error.h execinfo.h fftw3 gmp gsl/ hdf5 hip/ hwloc lapack \
        linux/ metis mkl mpe.h mpi-ext.h netcdf numa opencv petsc quadmath.h sys/cdefs.h";
    header.ends_with("intrin.h") || PREFIXES.split(' ').any(|prefix| header.starts_with(prefix))
}
