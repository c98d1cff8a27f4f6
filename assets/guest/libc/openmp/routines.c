// The `omp_` functions, as with `OMP_NUM_THREADS=1`.
#include "../lab.h"
#include <omp.h>

int mpilab_parallel_level;
static int dynamic, active_levels = 1, schedule_chunk = 1;
static omp_sched_t schedule = omp_sched_dynamic;

#define ALWAYS(name, value) \
    int omp_##name(void) { return value; }

ALWAYS(get_thread_num, 0)
ALWAYS(get_num_threads, 1)
ALWAYS(get_max_threads, 1)
ALWAYS(get_thread_limit, INT32_MAX)
ALWAYS(get_num_procs, 1)
// A region with one thread is not active.
ALWAYS(in_parallel, 0)
ALWAYS(get_active_level, 0)
ALWAYS(in_final, 0)
ALWAYS(get_cancellation, 0)
ALWAYS(get_max_task_priority, 0)
ALWAYS(get_num_places, 0)
ALWAYS(get_place_num, -1)
ALWAYS(get_num_teams, 1)
ALWAYS(get_team_num, 0)
ALWAYS(get_num_devices, 0)
ALWAYS(get_default_device, 0)
ALWAYS(get_initial_device, 0)
ALWAYS(is_initial_device, 1)

void omp_set_num_threads(int threads) {
    if (threads > 1) mpilab_more_threads();
}

omp_proc_bind_t omp_get_proc_bind(void) { return omp_proc_bind_false; }
int omp_get_level(void) { return mpilab_parallel_level; }
int omp_get_team_size(int level) { return level >= 0 && level <= mpilab_parallel_level ? 1 : -1; }
int omp_get_ancestor_thread_num(int level) { return omp_get_team_size(level) == 1 ? 0 : -1; }

void omp_set_dynamic(int enabled) { dynamic = !!enabled; }
int omp_get_dynamic(void) { return dynamic; }
void omp_set_nested(int enabled) { active_levels = enabled ? 255 : 1; }
int omp_get_nested(void) { return active_levels > 1; }
void omp_set_max_active_levels(int levels) { active_levels = levels; }
int omp_get_max_active_levels(void) { return active_levels; }
void omp_set_schedule(omp_sched_t kind, int chunk) { schedule = kind, schedule_chunk = chunk; }
void omp_get_schedule(omp_sched_t *kind, int *chunk) { *kind = schedule, *chunk = schedule_chunk; }

void omp_init_lock(omp_lock_t *lock) { lock->depth = 0; }
void omp_destroy_lock(omp_lock_t *lock) {}
void omp_unset_lock(omp_lock_t *lock) { lock->depth = 0; }
int omp_test_lock(omp_lock_t *lock) { return lock->depth ? 0 : ++lock->depth; }
void omp_set_lock(omp_lock_t *lock) {
    if (!omp_test_lock(lock)) mpilab_fault("omp_set_lock on a lock that the only thread holds");
}

void omp_init_nest_lock(omp_nest_lock_t *lock) { lock->depth = 0; }
void omp_destroy_nest_lock(omp_nest_lock_t *lock) {}
void omp_set_nest_lock(omp_nest_lock_t *lock) { lock->depth++; }
void omp_unset_nest_lock(omp_nest_lock_t *lock) { lock->depth--; }
int omp_test_nest_lock(omp_nest_lock_t *lock) { return ++lock->depth; }

double omp_get_wtime(void) { return mpilab_clock(); }
double omp_get_wtick(void) { return 1e-6; }
