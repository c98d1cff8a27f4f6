// Reading records one by one looks ahead, and must still see what is written in between.
// ranks: 2
#include <mpi.h>
#include <stdio.h>

enum { RECORDS = 3000 };

int main(int argc, char **argv) {
    int rank, value;
    long sum = 0;
    MPI_File file;
    MPI_Status status;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_File_open(MPI_COMM_WORLD, "records", MPI_MODE_CREATE | MPI_MODE_RDWR, MPI_INFO_NULL, &file);
    for (int i = rank; i < RECORDS; i += 2) MPI_File_write_at(file, i * sizeof i, &i, 1, MPI_INT, &status);
    for (int i = 0; i < RECORDS; i++) {
        // Every 1,000 records, one rank changes a record that both have read ahead.
        if (i % 1000 == 0) {
            MPI_File_sync(file), MPI_Barrier(MPI_COMM_WORLD), MPI_File_sync(file);
            if (rank == 1) MPI_File_write_at(file, (i + 1) * sizeof i, &(int){-1}, 1, MPI_INT, &status);
            MPI_File_sync(file), MPI_Barrier(MPI_COMM_WORLD), MPI_File_sync(file);
        }
        MPI_File_read(file, &value, 1, MPI_INT, &status);
        sum += value;
    }
    MPI_File_read(file, &value, 1, MPI_INT, &status);
    MPI_Get_count(&status, MPI_INT, &value);
    printf("sum %ld, then %d more\n", sum, value);
    MPI_File_close(&file);
    return MPI_Finalize();
}
