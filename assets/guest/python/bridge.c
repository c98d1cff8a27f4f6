/* The interpreter's two entries, and the module `_mpilab`, through which `mpilab_guest` reaches the runtime. */
#include "bridge.h"
#include <marshal.h>
#include <mpilab.h>

/* Copies from the compiled library, which JavaScript keeps outside the heap. */
void mpilab_read_library(void *into, int start, int length);

extern int Py_EMSCRIPTEN_SIGNAL_HANDLING;

/* At build time. The heap that this leaves is where every run starts. */
int mpilab_python_prepare(void) {
    mpilab_record_hashes();
    PyPreConfig early;
    PyPreConfig_InitIsolatedConfig(&early);
    early.utf8_mode = 1;
    PyConfig config;
    PyConfig_InitPythonConfig(&config);
    config.write_bytecode = config.install_signal_handlers = config.user_site_directory = 0;
    config.use_hash_seed = 1;
    if (PyStatus_Exception(Py_PreInitialize(&early))) return -1;
    if (PyStatus_Exception(PyConfig_SetString(&config, &config.home, L"/"))) return -1;
    if (PyStatus_Exception(Py_InitializeFromConfig(&config))) return -1;
    return PyRun_SimpleString("import sys; sys.path.append('/lib'); from mpilab_guest import image; image.prepare()");
}

void mpilab_python_run(void) {
    extern double mpilab_started;
    extern long long mpilab_work;
    mpilab_work = 0;
    mpilab_started = mpilab_clock();
    mpilab_claim_memory((size_t)sbrk(0));
    Py_EMSCRIPTEN_SIGNAL_HANDLING = 1;
    PyObject *module = PyImport_ImportModule("mpilab_guest.run");
    if (module) PyObject_CallMethod(module, "main", NULL);
    PyErr_PrintEx(0);
    mpilab_fault("Python's start-up or clean-up failed");
}

/* The runtime has ended this rank. Any further call of it comes back here, and traps. */
void mpilab_last_words(void) {
    static int is_speaking;
    if (is_speaking++) return;
    /* mpi4py lets go of the interpreter around a call. */
    PyGILState_Ensure();
    Py_EMSCRIPTEN_SIGNAL_HANDLING = 0;
    PyErr_Clear();
    PyObject *variables = PyDict_GetItemString(PyImport_GetModuleDict(), "mpilab_guest.variables");
    if (variables) PyObject_CallMethod(variables, "leave_last_words", NULL);
}

/* The address and length of an object's memory; zeros if it has none in one piece. */
static void locate(PyObject *object, long long found[2]) {
    Py_buffer view;
    if (!object || object == Py_None) return;
    if (PyObject_GetBuffer(object, &view, PyBUF_ANY_CONTIGUOUS) < 0) {
        PyErr_Clear();
        return;
    }
    found[0] = (size_t)view.buf, found[1] = view.len;
    PyBuffer_Release(&view);
}

static PyObject *tell(PyObject *module, PyObject *args) {
    const char *news;
    Py_ssize_t length;
    PyObject *array = NULL, *owner = NULL;
    long long part[2] = {0}, whole[2] = {0};
    if (!PyArg_ParseTuple(args, "s#|OO", &news, &length, &array, &owner)) return NULL;
    locate(array, part);
    locate(owner, whole);
    return PyLong_FromLong(mpilab_python_news(news, length, part[0], part[1], whole[0], whole[1]));
}

static PyObject *script(PyObject *module, PyObject *nothing) {
    PyObject *text = PyBytes_FromStringAndSize(NULL, mpilab_python_script(NULL, 0));
    if (text) mpilab_python_script(PyBytes_AS_STRING(text), PyBytes_GET_SIZE(text));
    return text;
}

static PyObject *sleep_for(PyObject *module, PyObject *seconds) {
    double number = PyFloat_AsDouble(seconds);
    if (PyErr_Occurred()) return NULL;
    if (!(number >= 0)) return PyErr_Format(PyExc_ValueError, "sleep length must be non-negative");
    mpilab_sleep(number);
    Py_RETURN_NONE;
}

static PyObject *slept(PyObject *module, PyObject *nothing) { return PyFloat_FromDouble(mpilab_slept()); }

static PyObject *library_code(PyObject *module, PyObject *args) {
    int start, length;
    if (!PyArg_ParseTuple(args, "ii", &start, &length)) return NULL;
    char *bytes = PyMem_Malloc(length);
    if (!bytes) return PyErr_NoMemory();
    mpilab_read_library(bytes, start, length);
    PyObject *code = PyMarshal_ReadObjectFromString(bytes, length);
    PyMem_Free(bytes);
    return code;
}

static PyObject *make_mutable(PyObject *module, PyObject *type) {
    if (!PyType_Check(type)) return PyErr_Format(PyExc_TypeError, "expected a class");
    ((PyTypeObject *)type)->tp_flags &= ~Py_TPFLAGS_IMMUTABLETYPE;
    Py_RETURN_NONE;
}

static PyObject *allow_frames(PyObject *module, PyObject *count) {
    PyThreadState_Get()->py_recursion_remaining += PyLong_AsInt(count);
    Py_RETURN_NONE;
}

static PyMethodDef functions[] = {
    {"tell", tell, METH_VARARGS, "Gives the runtime one `python::News` as JSON, with an array and its owner."},
    {"script", script, METH_NOARGS, "What to run, as JSON."},
    {"sleep", sleep_for, METH_O, "Sleeps for some seconds, while messages keep moving."},
    {"slept", slept, METH_NOARGS, "The seconds slept so far."},
    {"library_code", library_code, METH_VARARGS, "The code object at a start and length in the library."},
    {"make_mutable", make_mutable, METH_O, "Lets the methods of an extension's class be replaced."},
    {"allow_frames", allow_frames, METH_O, "So many more frames do not count against the recursion limit."},
    {"salt_hashes", mpilab_salt_hashes, METH_O, "From now on, new strings hash in a way that this number decides."},
    {"watch_sets", mpilab_watch_sets, METH_O, "Calls a function with each of the first sets that are iterated over."},
    {"guard_indices", mpilab_guard_indices, METH_VARARGS, "Calls a function for a wide index to `ndarray` or `flatiter`."},
    {"wide_index", mpilab_wide_index, METH_O, "The first number in an index that needs more than 32 bits, or 0."},
    {NULL},
};

PyMODINIT_FUNC PyInit__mpilab(void) {
    static PyModuleDef module = {PyModuleDef_HEAD_INIT, .m_name = "_mpilab", .m_methods = functions};
    return PyModuleDef_Init(&module);
}
