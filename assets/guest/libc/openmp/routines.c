// The `omp_` functions, apart from locks and the clock. There is no device, and threads are bound to no place.
#include "openmp.h"
#include <omp.h>
#include <stdio.h>

static int get(enum Control control, int level) { return self(), mpilab_omp_get(control, level); }
static void set(enum Control control, int value, int chunk) { self(), mpilab_omp_set(control, value, chunk); }

#define ANSWER(name, value) \
    int omp_##name(void) { return value; }

ANSWER(get_num_threads, self()->team->size)
ANSWER(get_max_threads, get(THREADS, 0))
ANSWER(get_thread_limit, get(THREAD_LIMIT, 0))
ANSWER(get_num_procs, get(CORES, 0))
ANSWER(in_parallel, self()->team->size > 1 || get(ACTIVE_LEVEL, 0) > 0)
ANSWER(in_final, self()->task->is_final)
ANSWER(get_level, get(LEVEL, 0))
ANSWER(get_active_level, get(ACTIVE_LEVEL, 0))
ANSWER(get_dynamic, get(DYNAMIC, 0))
ANSWER(get_nested, get(ACTIVE_LEVELS, 0) > 1 && get(ACTIVE_LEVELS, 0) > get(ACTIVE_LEVEL, 0))
ANSWER(get_max_active_levels, get(ACTIVE_LEVELS, 0))
ANSWER(get_supported_active_levels, get(SUPPORTED_LEVELS, 0))
ANSWER(get_cancellation, get(CANCELLATION, 0))
ANSWER(get_max_task_priority, get(HIGHEST_PRIORITY, 0))
ANSWER(get_team_num, self()->team->league.number)
ANSWER(get_num_teams, self()->team->league.others + 1)
ANSWER(get_num_places, 0)
ANSWER(get_place_num, -1)
ANSWER(get_partition_num_places, 0)
ANSWER(get_num_devices, 0)
ANSWER(get_device_num, 0)
ANSWER(get_initial_device, 0)
ANSWER(is_initial_device, 1)

int omp_get_thread_num(void) {
    mpilab_race_knows_thread();
    return self()->number;
}

int omp_get_ancestor_thread_num(int level) {
    mpilab_race_knows_thread();
    return get(ANCESTOR, level);
}

int omp_get_team_size(int level) { return get(TEAM_SIZE, level); }
void omp_set_num_threads(int threads) { set(THREADS, threads, 0); }
void omp_set_dynamic(int enabled) { set(DYNAMIC, enabled, 0); }
void omp_set_max_active_levels(int levels) { set(ACTIVE_LEVELS, levels, 0); }
void omp_set_schedule(omp_sched_t kind, int chunk) { set(SCHEDULE, kind, chunk); }
void omp_get_schedule(omp_sched_t *kind, int *chunk) { *kind = get(SCHEDULE, 0), *chunk = get(CHUNK, 0); }

void omp_set_nested(int enabled) {
    if (enabled || get(ACTIVE_LEVELS, 0) > 1) set(ACTIVE_LEVELS, enabled ? get(SUPPORTED_LEVELS, 0) : 1, 0);
}

omp_proc_bind_t omp_get_proc_bind(void) { return omp_proc_bind_false; }
int omp_get_place_num_procs(int) { return 0; }
void omp_get_place_proc_ids(int, int *) {}
void omp_get_partition_place_nums(int *) {}
int omp_pause_resource(omp_pause_resource_t, int device) { return device || omp_get_level() ? -1 : 0; }
int omp_pause_resource_all(omp_pause_resource_t kind) { return omp_pause_resource(kind, 0); }

static int default_device;

int omp_get_default_device(void) { return default_device; }
void omp_set_default_device(int device) { default_device = device > 0 ? device : 0; }
void *omp_target_alloc(size_t bytes, int device) { return device ? NULL : malloc(bytes); }
void omp_target_free(void *memory, int) { free(memory); }
int omp_target_is_present(const void *, int device) { return !device; }

int omp_target_memcpy(void *to, const void *from, size_t bytes, size_t to_offset, size_t from_offset, int to_device,
                      int from_device) {
    if (to_device || from_device) return EINVAL;
    uses(MEMORY, (char *)to + to_offset, bytes, WRITE);
    uses(MEMORY, (const char *)from + from_offset, bytes, READ);
    memcpy((char *)to + to_offset, (const char *)from + from_offset, bytes);
    return 0;
}

// Every allocator is the heap.
void *omp_alloc(size_t bytes, omp_allocator_handle_t) { return bytes ? malloc(bytes) : NULL; }
void *omp_calloc(size_t count, size_t bytes, omp_allocator_handle_t) { return count && bytes ? calloc(count, bytes) : NULL; }
void omp_free(void *memory, omp_allocator_handle_t) { free(memory); }
void *__kmpc_alloc(int, size_t bytes, void *) { return allocated(malloc(bytes)); }
void __kmpc_free(int, void *memory, void *) { free(memory); }

void *omp_aligned_alloc(size_t alignment, size_t bytes, omp_allocator_handle_t) {
    return bytes ? aligned_alloc(alignment, round_up(bytes, alignment)) : NULL;
}

void *__kmpc_aligned_alloc(int, size_t alignment, size_t bytes, void *) {
    return allocated(omp_aligned_alloc(alignment, bytes, omp_default_mem_alloc));
}

void __kmpc_error(Location, int severity, const char *message) {
    enum { FATAL = 2 };
    fprintf(stderr, "%serror directive encountered%s%s\n", severity == FATAL ? "fatal error: " : "", message ? ": " : "",
            message ?: "");
    if (severity == FATAL) exit(EXIT_FAILURE);
}
