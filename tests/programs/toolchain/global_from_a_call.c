// ranks: 1
// finding: compile-error
// says: define
#include <math.h>

double diagonal = sqrt(2.0); // <- here

int main(void) { return diagonal; }
