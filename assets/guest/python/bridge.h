/* What the other files add to the module `_mpilab`. `bridge.c` describes each. */
#pragma once
#include <Python.h>

/* Before Python hashes its first string. */
void mpilab_record_hashes(void);

PyObject *mpilab_salt_hashes(PyObject *module, PyObject *number);
PyObject *mpilab_watch_sets(PyObject *module, PyObject *listener);
PyObject *mpilab_guard_indices(PyObject *module, PyObject *args);
PyObject *mpilab_wide_index(PyObject *module, PyObject *index);
