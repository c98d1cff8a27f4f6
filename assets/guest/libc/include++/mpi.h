// In C++, MPICH's header brings <stdio.h> along.
#pragma once
#include <stdio.h>
#include_next <mpi.h>
