// ranks: 1
// finding: limit
// says: static
double field[100000][100000];

int main(void) { return field[1][1]; }
