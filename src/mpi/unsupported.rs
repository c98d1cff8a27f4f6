//! Functions of MPI 3.1 that the lab lacks. They compile, and a call ends the run with a finding that names them.

use super::abi::{CType, Declaration, Form, Function, Parameter, Traits};
use super::{Mistake, Process};

/// The whole parameter list stands as one nameless parameter, which the stub does not pass on.
macro_rules! unsupported {
    ($($summary:literal: $($name:ident $parameters:literal),+;)+) => {
        pub const FUNCTIONS: &[Function<Process>] = &[$($(Function {
            declaration: Declaration {
                name: stringify!($name),
                plain_name: stringify!($name),
                summary: $summary,
                parameters: &[Parameter { name: "", c_type: CType::value($parameters) }],
                returns: "int",
                form: Form::Plain,
                traits: Traits::NONE,
                family: None,
                id: 0,
            },
            also: &[],
            start: |_, _| Box::pin(async { Err(Mistake::Unsupported.into()) }),
        }),+),+];
    };
}

unsupported! {
    "Dynamic processes.":
    MPI_Comm_spawn "const char *command, char *argv[], int maxprocs, MPI_Info info, int root, MPI_Comm comm, MPI_Comm *intercomm, int errcodes[]",
    MPI_Comm_spawn_multiple "int count, char *commands[], char **argvs[], const int maxprocs[], const MPI_Info infos[], int root, MPI_Comm comm, MPI_Comm *intercomm, int errcodes[]",
    MPI_Open_port "MPI_Info info, char *port_name",
    MPI_Close_port "const char *port_name",
    MPI_Comm_accept "const char *port_name, MPI_Info info, int root, MPI_Comm comm, MPI_Comm *newcomm",
    MPI_Comm_connect "const char *port_name, MPI_Info info, int root, MPI_Comm comm, MPI_Comm *newcomm",
    MPI_Comm_join "int fd, MPI_Comm *intercomm",
    MPI_Publish_name "const char *service_name, MPI_Info info, const char *port_name",
    MPI_Unpublish_name "const char *service_name, MPI_Info info, const char *port_name",
    MPI_Lookup_name "const char *service_name, MPI_Info info, char *port_name";
    "Data representations of the program's own.":
    MPI_Register_datarep "const char *datarep, MPI_Datarep_conversion_function *read_conversion_fn, MPI_Datarep_conversion_function *write_conversion_fn, MPI_Datarep_extent_function *dtype_file_extent_fn, void *extra_state";
    "Fortran's datatypes.":
    MPI_Type_create_f90_integer "int range, MPI_Datatype *newtype",
    MPI_Type_create_f90_real "int precision, int range, MPI_Datatype *newtype",
    MPI_Type_create_f90_complex "int precision, int range, MPI_Datatype *newtype";
}
