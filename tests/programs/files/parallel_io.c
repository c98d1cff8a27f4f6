// ranks: 4
// buffer: {"call": "MPI_File_write_all", "rank": 1, "role": "send", "name": "block", "before": [10, 11, 12, 13]}
// buffer: {"call": "MPI_File_iread_at", "rank": 1, "role": "recv", "name": "row", "after": [2, 3, 12, 13]}
#include <mpi.h>
#include <stdio.h>

static const char *class_of(int code) {
    MPI_Error_class(code, &code);
    return code == MPI_ERR_NO_SUCH_FILE ? "no such file" : code == MPI_ERR_AMODE ? "bad mode" : code ? "?" : "fine";
}

int main(int argc, char **argv) {
    int rank, count, row[4], tail[4] = {0};
    unsigned char bytes[4];
    MPI_Offset size, position, byte;
    MPI_File file;
    MPI_Status status;
    MPI_Request request;
    MPI_Datatype quarter;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    int block[4] = {10 * rank, 10 * rank + 1, 10 * rank + 2, 10 * rank + 3};
    MPI_Type_create_subarray(2, (int[]){4, 4}, (int[]){2, 2}, (int[]){rank / 2 * 2, rank % 2 * 2}, MPI_ORDER_C, MPI_INT, &quarter);
    MPI_Type_commit(&quarter);

    puts(class_of(MPI_File_open(MPI_COMM_WORLD, "grid", MPI_MODE_RDONLY, MPI_INFO_NULL, &file)));
    MPI_File_set_errhandler(MPI_FILE_NULL, MPI_ERRORS_RETURN);
    puts(class_of(MPI_File_open(MPI_COMM_WORLD, "grid", MPI_MODE_RDONLY | MPI_MODE_CREATE, MPI_INFO_NULL, &file)));
    MPI_File_open(MPI_COMM_WORLD, "grid", MPI_MODE_RDWR | MPI_MODE_CREATE, MPI_INFO_NULL, &file);
    MPI_File_set_view(file, 8, MPI_INT, quarter, "native", MPI_INFO_NULL);
    MPI_File_write_all(file, block, 4, MPI_INT, &status);
    MPI_File_seek(file, -1, MPI_SEEK_CUR);
    MPI_File_get_position(file, &position);
    MPI_File_get_byte_offset(file, position, &byte);
    MPI_File_sync(file);
    MPI_Barrier(MPI_COMM_WORLD);
    MPI_File_get_size(file, &size);
    printf("element %lld is at byte %lld of %lld\n", (long long)position, (long long)byte, (long long)size);

    MPI_File_set_view(file, 8, MPI_INT, MPI_INT, "native", MPI_INFO_NULL);
    MPI_File_iread_at(file, 4 * rank, row, 4, MPI_INT, &request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    MPI_File_seek(file, -2, MPI_SEEK_END);
    MPI_File_read(file, tail, 4, MPI_INT, &status);
    MPI_Get_count(&status, MPI_INT, &count);
    printf("row %d %d %d %d, the last %d: %d %d\n", row[0], row[1], row[2], row[3], count, tail[0], tail[1]);
    MPI_File_close(&file);

    MPI_File_open(MPI_COMM_WORLD, "grid", MPI_MODE_RDWR | MPI_MODE_APPEND | MPI_MODE_DELETE_ON_CLOSE, MPI_INFO_NULL, &file);
    MPI_File_write_ordered_begin(file, "abcd" + rank, 4 - rank, MPI_CHAR);
    MPI_File_write_ordered_end(file, "abcd" + rank, &status);
    MPI_File_sync(file);
    MPI_Barrier(MPI_COMM_WORLD);
    MPI_File_get_position_shared(file, &position);
    char text[11] = "";
    MPI_File_iread_at_all(file, size, text, 10, MPI_CHAR, &request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    printf("%s up to %lld\n", text, (long long)position);

    MPI_File_set_size(file, 0);
    MPI_File_set_view(file, 0, MPI_INT, MPI_INT, "external32", MPI_INFO_NULL);
    MPI_File_write_at_all(file, rank, &block[1], 1, MPI_INT, &status);
    MPI_File_read_at(file, rank, &count, 1, MPI_INT, &status);
    MPI_File_set_view(file, 0, MPI_BYTE, MPI_BYTE, "native", MPI_INFO_NULL);
    MPI_File_read_at(file, 4 * rank, bytes, 4, MPI_BYTE, &status);
    printf("%d is %d %d %d %d\n", count, bytes[0], bytes[1], bytes[2], bytes[3]);
    MPI_File_close(&file);
    MPI_Barrier(MPI_COMM_WORLD);
    puts(class_of(MPI_File_delete("grid", MPI_INFO_NULL)));
    MPI_Type_free(&quarter);
    MPI_Finalize();
}
