// What clang calls for OpenMP's tasks. Each runs as soon as it is made, which satisfies every dependence.
#include "../lab.h"

typedef void *Location;
typedef struct Task Task;
typedef int (*Routine)(int thread, Task *);

// Its private variables follow, and then its shared ones.
struct Task {
    void *shared;
    Routine run;
    int part;
    Routine destroy;
};

// Lies before a task, in the room that its alignment leaves.
typedef struct {
    int flags;
    // An untied task queues itself again for each of its parts.
    int running;
} Header;

enum { ALIGNMENT = 64, HAS_DESTRUCTORS = 8 };

static Header *header_of(Task *task) { return (Header *)((char *)task - ALIGNMENT); }

Task *__kmpc_omp_task_alloc(Location, int, int flags, size_t size, size_t shared_size, Routine run) {
    size = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    char *block = aligned_alloc(ALIGNMENT, ALIGNMENT + size + (shared_size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT);
    if (!block) abort();
    Task *task = (Task *)(block + ALIGNMENT);
    *header_of(task) = (Header){flags};
    *task = (Task){(char *)task + size, run};
    return task;
}

void __kmpc_omp_task_begin_if0(Location, int, Task *task) { header_of(task)->running++; }

void __kmpc_omp_task_complete_if0(Location, int, Task *task) {
    if (--header_of(task)->running) return;
    if (header_of(task)->flags & HAS_DESTRUCTORS) task->destroy(0, task);
    free(header_of(task));
}

int __kmpc_omp_task(Location, int, Task *task) {
    __kmpc_omp_task_begin_if0(NULL, 0, task);
    task->run(0, task);
    __kmpc_omp_task_complete_if0(NULL, 0, task);
    return 0;
}

int __kmpc_omp_task_with_deps(Location, int, Task *task, int, void *, int, void *) {
    return __kmpc_omp_task(NULL, 0, task);
}

// The task's own bounds cover the whole loop. `copy` constructs its private variables and marks it as the last.
void __kmpc_taskloop(Location, int, Task *task, int, void *, void *, int64_t, int, int, uint64_t,
                     void (*copy)(Task *to, Task *from, int is_last)) {
    if (copy) copy(task, task, 1);
    __kmpc_omp_task(NULL, 0, task);
}

int __kmpc_omp_taskwait(Location, int) { return 0; }
int __kmpc_omp_taskyield(Location, int, int) { return 0; }
void __kmpc_omp_taskwait_deps_51(Location, int, int, void *, int, void *, int) {}
void __kmpc_taskgroup(Location, int) {}
void __kmpc_end_taskgroup(Location, int) {}

// Tasks that run in turn can all reduce straight into the shared variable.
void *__kmpc_taskred_init(int, int, void *) { return NULL; }
void *__kmpc_taskred_modifier_init(Location, int, int, int, void *) { return NULL; }
void __kmpc_task_reduction_modifier_fini(Location, int, int) {}
void *__kmpc_task_reduction_get_th_data(int, void *, void *shared) { return shared; }
