// Reports an exception that nobody catches, on the line that threw it.
#include <cstdio>
#include <cxxabi.h>
#include <exception>
#include <typeinfo>

extern "C" {
#include <mpilab.h>

extern int mpilab_site;
extern unsigned mpilab_frame;
void *__real___cxa_allocate_exception(size_t size);

// By the time of the catch, destructors have moved the site on.
static int throwing_site;

void *__wrap___cxa_allocate_exception(size_t size) {
    static bool has_thrown_enough;
    throwing_site = mpilab_site;
    if (mpilab_frame && !has_thrown_enough) has_thrown_enough = mpilab_throwing();
    return __real___cxa_allocate_exception(size);
}

[[noreturn]] static void report(const char *explanation) {
    char what[512] = "std::terminate";
    if (const std::type_info *type = abi::__cxa_current_exception_type()) {
        const char *name = abi::__cxa_demangle(type->name(), nullptr, nullptr, nullptr);
        snprintf(what, sizeof what, "uncaught %s%s%s", name ? name : type->name(), *explanation ? ": " : "", explanation);
        mpilab_site = throwing_site;
        // The frames of the throw are gone.
        mpilab_frame = 0;
    }
    mpilab_fault(what);
    __builtin_trap();
}

int mpilab_guard(int (*run)(int, char **), int argc, char **argv) {
    std::set_terminate([] { report(""); });
    try {
        return run(argc, argv);
    } catch (const std::exception &exception) {
        report(exception.what());
    } catch (const char *text) {
        report(text);
    } catch (...) {
        report("");
    }
}
}
