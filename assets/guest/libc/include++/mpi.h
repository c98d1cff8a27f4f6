// In C++, MPICH's header brings these along.
#pragma once
#include <cstdint>
#include <stdio.h>
#include_next <mpi.h>
