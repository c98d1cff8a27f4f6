void square(int side, int *result) { *result = side * side; }
