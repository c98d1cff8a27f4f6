// ranks: 1
#include <math.h>
#include <mpi.h>

const double ROOT = sqrt(2.0);

main(int argc, char *argv[]) {
    register int count = argc + 1;
    char *label = "root";
    float parts[] = {count};
    MPI_Init(&argc, &argv);
    printf("%s %.4f %g\n", label, ROOT, parts[0]);
    MPI_Finalize();
}
