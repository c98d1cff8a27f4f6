/* Lets the runtime hear from an interpreter that computes for long, as lower/ticks.rs does for compiled code. */
#include <Python.h>

extern int mpilab_site;
void mpilab_tick(void);

enum { CHECKS_PER_TICK = 32, TICKS_PER_SITE = 128 };

static int current_site(void) {
    PyObject *pending = PyErr_GetRaisedException();
    PyObject *sources = PyDict_GetItemString(PyImport_GetModuleDict(), "mpilab_guest.sources");
    PyObject *site = sources ? PyObject_CallMethod(sources, "current_site", NULL) : NULL;
    int number = site ? PyLong_AsInt(site) : 0;
    Py_XDECREF(site);
    PyErr_SetRaisedException(pending);
    return number;
}

/* CPython asks this for a signal at every fiftieth jump or call, once `Py_EMSCRIPTEN_SIGNAL_HANDLING` is set. */
int _Py_CheckEmscriptenSignals_Helper(void) {
    static unsigned checks;
    if (++checks % CHECKS_PER_TICK) return 0;
    int site = mpilab_site;
    mpilab_site = checks % (CHECKS_PER_TICK * TICKS_PER_SITE) ? 0 : current_site();
    mpilab_tick();
    mpilab_site = site;
    return 0;
}
