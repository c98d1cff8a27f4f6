// ranks: 1
// finding: compile-error
// says: strtok
#include <stdio.h>

int main(void) {
    char line[] = "a b";
    char *word = strtok(line, " "); // <- here
    puts(word);
}
