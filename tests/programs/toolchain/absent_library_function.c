// ranks: 1
// finding: unsupported
// says: getgrgid
#include <grp.h>

int main(void) {
    return getgrgid(0) != 0; // <- here
}
