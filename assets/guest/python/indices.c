/* numpy cuts an index down to 32 bits before it checks the bounds. This looks at it first, at the speed of C. */
#include "bridge.h"

/* The first fields of numpy's own structs, and its numbers for dtypes. */
struct Dtype {
    PyObject_HEAD
    PyTypeObject *scalar;
    char kind, letter, byte_order, unused;
    int number;
};
struct Array {
    PyObject_HEAD
    char *data;
    int dimensions;
    Py_ssize_t *shape, *strides;
    PyObject *base;
    struct Dtype *dtype;
};
enum { UNSIGNED = 6, UNSIGNED_LONG = 8, LONG_LONG = 9, UNSIGNED_LONG_LONG = 10, MOST_DIMENSIONS = 64 };

static PyTypeObject *array_type;
static PyObject *complain;
static PyMappingMethods plain_array, plain_flat;

static int64_t if_wide(int64_t value) { return value == (int32_t)value ? 0 : value; }

static int64_t wide_element(const struct Array *array, const char *at, int axis) {
    if (axis == array->dimensions) {
        uint64_t value = 0;
        int is_long = array->dtype->number >= LONG_LONG;
        if (is_long) memcpy(&value, at, 8);
        else memcpy(&value, at, 4);
        return if_wide(array->dtype->byte_order != '>' ? value : __builtin_bswap64(value) >> (is_long ? 0 : 32));
    }
    int64_t found = 0;
    for (Py_ssize_t step = 0; step < array->shape[axis] && !found; step++) {
        found = wide_element(array, at + step * array->strides[axis], axis + 1);
    }
    return found;
}

/* The first number in an index that needs more than 32 bits, or 0. */
static int64_t wide_number(PyObject *index, int depth) {
    int64_t found = 0;
    int overflow;
    if (PyLong_Check(index)) {
        if (PyUnstable_Long_IsCompact((PyLongObject *)index)) return 0;
        return if_wide(PyLong_AsLongLongAndOverflow(index, &overflow));
    } else if (PyTuple_Check(index) || PyList_Check(index)) {
        for (Py_ssize_t at = 0; at < PySequence_Fast_GET_SIZE(index) && !found && depth < MOST_DIMENSIONS; at++) {
            found = wide_number(PySequence_Fast_GET_ITEM(index, at), depth + 1);
        }
    } else if (PySlice_Check(index)) {
        return 0;
    } else if (PyObject_TypeCheck(index, array_type)) {
        const struct Array *array = (struct Array *)index;
        int number = array->dtype->number;
        int may_be_wide = number == UNSIGNED || (number >= UNSIGNED_LONG && number <= UNSIGNED_LONG_LONG);
        return may_be_wide ? wide_element(array, array->data, 0) : 0;
    } else if (PyIndex_Check(index)) {
        PyObject *number = PyNumber_Index(index);
        if (number) found = wide_number(number, depth);
        else PyErr_Clear();
        Py_XDECREF(number);
    }
    return found;
}

static int is_refused(PyObject *indexed, PyObject *index) {
    if (!wide_number(index, 0)) return 0;
    Py_XDECREF(PyObject_CallFunctionObjArgs(complain, indexed, index, NULL));
    return PyErr_Occurred() != NULL;
}

static PyMappingMethods *plain_for(PyObject *indexed) {
    return PyObject_TypeCheck(indexed, array_type) ? &plain_array : &plain_flat;
}

static PyObject *get_item(PyObject *indexed, PyObject *index) {
    return is_refused(indexed, index) ? NULL : plain_for(indexed)->mp_subscript(indexed, index);
}

static int set_item(PyObject *indexed, PyObject *index, PyObject *value) {
    return is_refused(indexed, index) ? -1 : plain_for(indexed)->mp_ass_subscript(indexed, index, value);
}

static void guard(PyTypeObject *type, PyMappingMethods *plain) {
    *plain = *type->tp_as_mapping;
    type->tp_as_mapping->mp_subscript = get_item;
    type->tp_as_mapping->mp_ass_subscript = set_item;
    // Subclasses take their slots from these.
    ((PyWrapperDescrObject *)PyDict_GetItemString(type->tp_dict, "__getitem__"))->d_wrapped = get_item;
    ((PyWrapperDescrObject *)PyDict_GetItemString(type->tp_dict, "__setitem__"))->d_wrapped = set_item;
    ((PyWrapperDescrObject *)PyDict_GetItemString(type->tp_dict, "__delitem__"))->d_wrapped = set_item;
}

PyObject *mpilab_guard_indices(PyObject *module, PyObject *args) {
    PyTypeObject *flat_type;
    if (!PyArg_ParseTuple(args, "O!O!O", &PyType_Type, &array_type, &PyType_Type, &flat_type, &complain)) return NULL;
    Py_INCREF(complain);
    guard(array_type, &plain_array);
    guard(flat_type, &plain_flat);
    Py_RETURN_NONE;
}

PyObject *mpilab_wide_index(PyObject *module, PyObject *index) { return PyLong_FromLongLong(wide_number(index, 0)); }
