// ranks: 2
// finding: collective-mismatch
// says: MPI_File_close
#include <mpi.h>

int main(int argc, char **argv) {
    int rank;
    MPI_File file;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_File_open(MPI_COMM_WORLD, "data", MPI_MODE_CREATE | MPI_MODE_WRONLY, MPI_INFO_NULL, &file);
    if (rank == 0) MPI_File_write_all(file, &rank, 1, MPI_INT, MPI_STATUS_IGNORE); // <- here
    MPI_File_close(&file);
    MPI_Finalize();
}
