// ranks: 1
// finding: compile-error
// says: average
double average(int count);

int main(void) {
    // The average of nothing.
    return average(0); // <- here
}
