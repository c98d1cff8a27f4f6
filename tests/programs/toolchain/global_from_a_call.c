// ranks: 1
// finding: unsupported
// says: define
#include <math.h>

double diagonal = sqrt(2.0); // <- here

int main(void) { return diagonal; }
