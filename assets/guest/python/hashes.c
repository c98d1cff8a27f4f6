/* On a cluster each process hashes strings with a secret of its own. `mpilab_guest/hashes.py` is the other side.
 *
 * Every rank starts from one image, whose dictionaries are laid out by the hashes that their keys had then. So those
 * keep their hashes, and all other strings get the rank's salt. A string that is wrongly taken for one of the former
 * merely hashes alike on all ranks. */
#include "bridge.h"

enum { KNOWN_BITS = 1 << 20, MOST_SETS_TOLD = 1000 };

static uint8_t known[KNOWN_BITS / 8];
static uint32_t salt;
static Py_hash_t (*plain_hash)(const void *, Py_ssize_t);

static Py_hash_t salted_hash(const void *bytes, Py_ssize_t length) {
    uint32_t hash = plain_hash(bytes, length), bit = hash % KNOWN_BITS;
    if (!salt) known[bit / 8] |= 1 << bit % 8;
    if (known[bit / 8] >> bit % 8 & 1) return hash;
    hash = (hash ^ salt) * 0x9e3779b1;
    hash = (hash ^ hash >> 15) * 0x9e3779b1;
    return hash ^ hash >> 16;
}

void mpilab_record_hashes(void) {
    PyHash_FuncDef *definition = PyHash_GetFuncDef();
    plain_hash = definition->hash;
    *(void **)&definition->hash = salted_hash;
}

PyObject *mpilab_salt_hashes(PyObject *module, PyObject *number) {
    salt = PyLong_AsUnsignedLongMask(number) | 1;
    return PyErr_Occurred() ? NULL : Py_NewRef(Py_None);
}

static PyObject *set_listener;
static getiterfunc plain_iterator;

static PyObject *told_iterator(PyObject *set) {
    static int told, is_telling;
    if (told < MOST_SETS_TOLD && !is_telling && PySet_GET_SIZE(set) > 1) {
        told++, is_telling = 1;
        PyObject *result = PyObject_CallOneArg(set_listener, set);
        is_telling = 0;
        if (!result) return NULL;
        Py_DECREF(result);
    }
    return plain_iterator(set);
}

PyObject *mpilab_watch_sets(PyObject *module, PyObject *listener) {
    set_listener = Py_NewRef(listener);
    plain_iterator = PySet_Type.tp_iter;
    PySet_Type.tp_iter = PyFrozenSet_Type.tp_iter = told_iterator;
    Py_RETURN_NONE;
}
