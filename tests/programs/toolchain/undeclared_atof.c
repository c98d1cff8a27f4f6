// ranks: 1
// finding: compile-error
// says: atof
#include <stdio.h>

int main(void) {
    double step = 1;
    step = atof("0.5"); // <- here
    printf("%g\n", step);
}
