// ranks: 1
// note: misunderstanding
// says: matrix.txt
// prints: No such file or directory
#include <stdio.h>

int main(void) {
    if (!fopen("matrix.txt", "r")) perror("matrix.txt"); // <- here
}
