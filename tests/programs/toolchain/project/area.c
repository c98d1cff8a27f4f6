int area(int side) {
    int result;
    square(side, &result);
    return result * SCALE;
}
