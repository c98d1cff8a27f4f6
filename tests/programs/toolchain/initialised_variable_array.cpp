// ranks: 1
// finding: unsupported
// says: vector
int main(int argc, char **) {
    int values[argc + 2] = {1, 2}; // <- here
    return values[1];
}
