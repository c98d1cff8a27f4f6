// ranks: 1
// finding: compile-error
// says: half
int half();

int main(void) {
    return half(4); // <- here
}

int half(double whole) { return whole / 2; }
