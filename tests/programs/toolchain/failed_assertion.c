// ranks: 1
// finding: program-error
// says: argc
#include <assert.h>

int main(int argc, char **argv) {
    assert(argc == 2); // <- here
}
