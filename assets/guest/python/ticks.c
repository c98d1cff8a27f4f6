/* Lets the runtime hear from an interpreter that computes for long, as lower/ticks.rs does for compiled code. */
#include <Python.h>

extern int mpilab_site;
extern long long mpilab_work;
void mpilab_tick(void);

enum { TURNS_PER_CHECK = 50, CHECKS_PER_TICK = 32, TICKS_PER_SITE = 128 };

static int current_site(void) {
    PyObject *pending = PyErr_GetRaisedException();
    PyObject *sources = PyDict_GetItemString(PyImport_GetModuleDict(), "mpilab_guest.sources");
    PyObject *site = sources ? PyObject_CallMethod(sources, "current_site", NULL) : NULL;
    int number = site ? PyLong_AsInt(site) : 0;
    Py_XDECREF(site);
    PyErr_SetRaisedException(pending);
    return number;
}

/* Only the program's own files have a relative name; see `sources.adopt`. */
static int is_in_own_code(void) {
    struct _PyInterpreterFrame *frame = PyThreadState_Get()->current_frame;
    if (!frame) return 0;
    PyObject *code = PyUnstable_InterpreterFrame_GetCode(frame);
    PyObject *file = PyCode_Check(code) ? ((PyCodeObject *)code)->co_filename : NULL;
    Py_UCS4 first = file && PyUnicode_GET_LENGTH(file) ? PyUnicode_READ_CHAR(file, 0) : '/';
    Py_DECREF(code);
    return first != '/' && first != '<';
}

/* Stands in for `PyTraceMalloc_Track`, which numpy calls for each new array. To make an element is a turn of work. */
int mpilab_count_array(unsigned domain, uintptr_t address, size_t bytes) {
    mpilab_work += bytes / sizeof(double);
    return PyTraceMalloc_Track(domain, address, bytes);
}

/* CPython asks this for a signal at every fiftieth jump or call, once `Py_EMSCRIPTEN_SIGNAL_HANDLING` is set. */
int _Py_CheckEmscriptenSignals_Helper(void) {
    static unsigned checks;
    if (is_in_own_code()) mpilab_work += TURNS_PER_CHECK;
    if (++checks % CHECKS_PER_TICK) return 0;
    int site = mpilab_site;
    mpilab_site = checks % (CHECKS_PER_TICK * TICKS_PER_SITE) ? 0 : current_site();
    mpilab_tick();
    mpilab_site = site;
    return 0;
}
