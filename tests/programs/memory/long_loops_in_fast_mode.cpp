// ranks: 1
// with: long_loops_keep_their_meaning.cpp
#include "long_loops_keep_their_meaning.cpp"
