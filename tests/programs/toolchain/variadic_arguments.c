// ranks: 1
// Each variadic argument has 8 bytes, whoever passes it and whoever reads it.
#include <arpa/inet.h>
#include <mpi.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <wchar.h>

#define LOG(...) do { printf("[%d] ", sizeof(int)); printf(__VA_ARGS__); } while (0)

typedef struct { double weight; int count; } Load;
enum Colour { RED, GREEN };

static void say(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vprintf(format, arguments);
    va_end(arguments);
}

static double total(int pairs, ...) {
    va_list arguments, again;
    double sum = 0;
    va_start(arguments, pairs);
    va_copy(again, arguments);
    while (pairs--) sum += va_arg(arguments, int), sum += va_arg(arguments, Load).weight;
    sum += va_arg(arguments, long double) + va_arg(again, int);
    va_end(again), va_end(arguments);
    return sum;
}

int main(void) {
    int (*print)(const char *, ...) = printf;
    char text[64], letter = 'x';
    wchar_t wide[32];
    time_t moment = 1234567890;
    Load load = {0.5, 2};
    MPI_Init(NULL, NULL);
    LOG("%d %d %d %s\n", 1, strlen("hello"), 7, "printf(\"%d\", a)");
    say("%d %c %d %f %d %ld\n", 1, letter, strlen("four"), 2.5f, GREEN, 9);
    print("%2$d %1$d %3$*4$d\n", strlen("a"), 2, 3, sizeof load);
    swprintf(wide, 32, L"%d %d %d", 1, strlen("ab"), 3);
    printf("%ls %g\n", wide, total(2, 1, load, 2, load, 4.0L));
    printf("%s%s\n", asctime(gmtime(&moment)), inet_ntop(AF_INET, "\1\2\3\4", text, sizeof text));
    MPI_Finalize();
}
