#include "sides.inc"

static const char *unit = UNIT;
extern "C" int area(int side);
