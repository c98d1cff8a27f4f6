/* OpenMP's types and functions. */
#pragma once
#ifdef __cplusplus
extern "C" {
#endif

typedef struct omp_lock_t { int __unused_word; } omp_lock_t;
typedef struct omp_nest_lock_t { long __depth, __unused_word; } omp_nest_lock_t;
typedef void *omp_depend_t;
__extension__ typedef enum omp_sched_t {
    omp_sched_static = 1, omp_sched_dynamic, omp_sched_guided, omp_sched_auto, omp_sched_monotonic = 0x80000000u
} omp_sched_t;
typedef enum omp_sync_hint_t {
    omp_sync_hint_none, omp_sync_hint_uncontended, omp_sync_hint_contended, omp_sync_hint_nonspeculative = 4,
    omp_sync_hint_speculative = 8, omp_lock_hint_none = 0, omp_lock_hint_uncontended, omp_lock_hint_contended,
    omp_lock_hint_nonspeculative = 4, omp_lock_hint_speculative = 8
} omp_sync_hint_t, omp_lock_hint_t;
typedef enum omp_pause_resource_t { omp_pause_soft = 1, omp_pause_hard } omp_pause_resource_t;
__extension__ typedef enum omp_allocator_handle_t {
    omp_null_allocator, omp_default_mem_alloc, omp_large_cap_mem_alloc, omp_const_mem_alloc, omp_high_bw_mem_alloc,
    omp_low_lat_mem_alloc, omp_cgroup_mem_alloc, omp_pteam_mem_alloc, omp_thread_mem_alloc,
    __omp_widest_allocator = __UINTPTR_MAX__
} omp_allocator_handle_t;
__extension__ typedef enum omp_event_handle_t { __omp_widest_event = __UINTPTR_MAX__ } omp_event_handle_t;
typedef enum omp_proc_bind_t {
    omp_proc_bind_false, omp_proc_bind_true, omp_proc_bind_master, omp_proc_bind_primary = omp_proc_bind_master,
    omp_proc_bind_close, omp_proc_bind_spread
} omp_proc_bind_t;

int omp_get_thread_num(void);
int omp_get_num_threads(void);
int omp_get_max_threads(void);
int omp_get_thread_limit(void);
int omp_get_num_procs(void);
void omp_set_num_threads(int threads);
int omp_in_parallel(void);
int omp_in_final(void);
int omp_get_level(void);
int omp_get_active_level(void);
int omp_get_ancestor_thread_num(int level);
int omp_get_team_size(int level);

void omp_set_dynamic(int enabled);
int omp_get_dynamic(void);
void omp_set_nested(int enabled);
int omp_get_nested(void);
void omp_set_max_active_levels(int levels);
int omp_get_max_active_levels(void);
int omp_get_supported_active_levels(void);
void omp_set_schedule(omp_sched_t kind, int chunk);
void omp_get_schedule(omp_sched_t *kind, int *chunk);
int omp_get_cancellation(void);
int omp_get_max_task_priority(void);

omp_proc_bind_t omp_get_proc_bind(void);
int omp_get_num_places(void);
int omp_get_place_num(void);
int omp_get_place_num_procs(int place);
void omp_get_place_proc_ids(int place, int *processors);
int omp_get_partition_num_places(void);
void omp_get_partition_place_nums(int *places);
int omp_pause_resource(omp_pause_resource_t kind, int device);
int omp_pause_resource_all(omp_pause_resource_t kind);

void omp_set_num_teams(int teams);
int omp_get_max_teams(void);
void omp_set_teams_thread_limit(int threads);
int omp_get_teams_thread_limit(void);
int omp_get_num_teams(void);
int omp_get_team_num(void);
int omp_get_num_devices(void);
int omp_get_default_device(void);
int omp_get_initial_device(void);
int omp_is_initial_device(void);
int omp_get_device_num(void);
void omp_set_default_device(int device);
void *omp_target_alloc(__SIZE_TYPE__ bytes, int device);
void omp_target_free(void *memory, int device);
int omp_target_is_present(const void *memory, int device);
int omp_target_memcpy(void *to, const void *from, __SIZE_TYPE__ bytes, __SIZE_TYPE__ to_offset,
                      __SIZE_TYPE__ from_offset, int to_device, int from_device);

void *omp_alloc(__SIZE_TYPE__ bytes, omp_allocator_handle_t allocator);
void *omp_aligned_alloc(__SIZE_TYPE__ alignment, __SIZE_TYPE__ bytes, omp_allocator_handle_t allocator);
void *omp_calloc(__SIZE_TYPE__ count, __SIZE_TYPE__ bytes, omp_allocator_handle_t allocator);
void omp_free(void *memory, omp_allocator_handle_t allocator);

void omp_init_lock(omp_lock_t *lock);
void omp_init_lock_with_hint(omp_lock_t *lock, omp_sync_hint_t hint);
void omp_destroy_lock(omp_lock_t *lock);
void omp_set_lock(omp_lock_t *lock);
void omp_unset_lock(omp_lock_t *lock);
int omp_test_lock(omp_lock_t *lock);
void omp_init_nest_lock(omp_nest_lock_t *lock);
void omp_init_nest_lock_with_hint(omp_nest_lock_t *lock, omp_sync_hint_t hint);
void omp_destroy_nest_lock(omp_nest_lock_t *lock);
void omp_set_nest_lock(omp_nest_lock_t *lock);
void omp_unset_nest_lock(omp_nest_lock_t *lock);
int omp_test_nest_lock(omp_nest_lock_t *lock);

double omp_get_wtime(void);
double omp_get_wtick(void);

#ifdef __cplusplus
}
#endif
