// Tasks: their memory, running them, and what the race checker must know of their order.
#include "openmp.h"

typedef struct Task Task;
typedef int (*Routine)(int thread, Task *);

// As clang lays it out. Its private variables follow, and then its shared ones.
struct Task {
    void *shared;
    Routine run;
    int part;
    Routine destroy;
    int priority;
};

// Lies before a task.
typedef struct {
    _Alignas(64) Context context;
    size_t bytes;
    int flags;
    // An untied task asks to be run again for each of its parts.
    char has_more;
    // The race checker sees it apart from its parent.
    char is_watched;
    Dependence *dependences;
    int dependence_count;
} Header;

// An item of a task reduction, as clang describes it.
typedef struct {
    void *shared, *original;
    size_t bytes;
    void (*initialise)(void *copy, void *original);
    void (*destroy)(void *copy);
    void (*combine)(void *shared, void *copy);
    int flags;
} Reduction;

typedef struct Group {
    struct Group *outer;
    Reduction *reductions;
    int count, threads;
    // By item and then by thread, each made when it is first needed.
    void **copies;
} Group;

// clang's flags of a task, and its kinds of dependence.
enum { IS_FINAL = 2, HAS_DESTRUCTORS = 8, HAS_PRIORITY = 32 };
enum { IN = 1, OUT = 3, IN_OUT_SET = 8, ALL_MEMORY = 0x80 };

static Header *header_of(Task *task) { return (Header *)task - 1; }

// One object for each way in which the children of a task use an address.
static const void *key(const Context *parent, uintptr_t address, int kind) {
    uintptr_t way = kind == IN ? 1 : kind == IN_OUT_SET ? 2 : 0;
    return (void *)(((uintptr_t)parent + way) << 32 | (uint32_t)address);
}

static void follow(const Context *parent, const Dependence *dependences, int count) {
    for (const Dependence *it = dependences; it < dependences + count; it++) {
        mpilab_race_acquire(key(parent, it->address, OUT));
        if (it->kind != IN) mpilab_race_acquire(key(parent, it->address, IN));
        if (it->kind != IN_OUT_SET) mpilab_race_acquire(key(parent, it->address, IN_OUT_SET));
    }
}

static void remember_key(Context *parent, const void *key) {
    size_t count = parent->key_count++;
    if (!(count & (count - 1))) parent->keys = allocated(realloc(parent->keys, (2 * count + 1) * sizeof key));
    parent->keys[count] = key;
}

void mpilab_omp_forget_keys(Context *task) {
    mpilab_race_forget(task);
    while (task->key_count) mpilab_race_forget(task->keys[--task->key_count]);
    free(task->keys);
    task->keys = NULL;
}

// The library's memory passes between threads without their synchronising.
static void discard(void *memory, size_t bytes) {
    mpilab_race_fresh(memory, bytes);
    free(memory);
}

// An implicit task never lets go of itself.
static void let_go(Context *task) {
    if (--task->holders) return;
    if (mpilab_seeks_races) mpilab_omp_forget_keys(task);
    discard(task, ((Header *)task)->bytes);
}

static void begin(Context *task) {
    task->beneath = self()->task;
    self()->task = task;
}

static void run_parts(Task *task) {
    Header *header = header_of(task);
    while (header->has_more) {
        header->has_more = 0;
        task->run(0, task);
    }
    if (header->flags & HAS_DESTRUCTORS) task->destroy(0, task);
}

static void end(Context *task) {
    self()->task = task->beneath;
    let_go(task->parent);
    let_go(task);
}

static void run(Task *task, int is_cancelled) {
    Header *header = header_of(task);
    Context *context = &header->context;
    begin(context);
    if (header->is_watched) {
        mpilab_race_begin_task(header);
        follow(context->parent, header->dependences, header->dependence_count);
    }
    header->has_more = !is_cancelled;
    run_parts(task);
    if (header->is_watched) {
        for (Dependence *it = header->dependences; it < header->dependences + header->dependence_count; it++)
            mpilab_race_release(key(context->parent, it->address, it->kind));
        if (context->group) mpilab_race_release(context->group);
        mpilab_race_release(context->parent);
        mpilab_race_end_task();
        discard(header->dependences, header->dependence_count * sizeof(Dependence));
    }
    end(context);
}

long long mpilab_omp_work_until(enum Wait wait, const Dependence *dependences, int count) {
    for (int site = mpilab_site;; wait = AFTER_TASK, count = 0, mpilab_site = site) {
        long long word = mpilab_omp_wait(wait, (const long long *)dependences, count);
        if (!word || word & IS_TEAM) return word;
        run((Task *)(word & ~IS_CANCELLED), word & IS_CANCELLED);
    }
}

static Header *allocate(size_t bytes) { return allocated(aligned_alloc(_Alignof(Header), bytes)); }

Task *__kmpc_omp_task_alloc(Location, int, int flags, size_t bytes, size_t shared_bytes, Routine routine) {
    bytes = round_up(bytes, sizeof(void *));
    size_t all = round_up(sizeof(Header) + bytes + shared_bytes, _Alignof(Header));
    Header *header = allocate(all);
    *header = (Header){.bytes = all, .flags = flags};
    Task *task = (Task *)(header + 1);
    *task = (Task){(char *)task + bytes, routine};
    return task;
}

Task *__kmpc_omp_target_task_alloc(Location where, int, int flags, size_t bytes, size_t shared, Routine routine, int64_t) {
    return __kmpc_omp_task_alloc(where, 0, flags, bytes, shared, routine);
}

static void refuse_all_memory(const Dependence *dependences, int count) {
    while (count--)
        if (dependences[count].kind & ALL_MEMORY) unsupported("omp_all_memory");
}

// Tells whether the caller must run it at once.
static int submit(Task *task, int is_deferrable, const Dependence *dependences, int count) {
    Member *member = self();
    Header *header = header_of(task);
    Context *parent = member->task;
    int is_final = parent->is_final || header->flags & IS_FINAL;
    refuse_all_memory(dependences, count);
    header->context = (Context){parent, .group = parent->group, .holders = 1, .is_final = is_final};
    parent->holders++;
    if (is_watched_team(member) && is_deferrable && !parent->is_final) {
        header->is_watched = 1;
        header->dependence_count = count;
        if (count) header->dependences = allocated(malloc(count * sizeof(Dependence)));
        for (int index = 0; index < count; index++) {
            header->dependences[index] = dependences[index];
            remember_key(parent, key(parent, dependences[index].address, dependences[index].kind));
        }
        mpilab_race_create_task(header);
    }
    int priority = header->flags & HAS_PRIORITY ? task->priority : 0;
    return mpilab_omp_spawn((uintptr_t)task, priority, is_final, is_deferrable, (const long long *)dependences, count);
}

static void spawn(Task *task, int is_deferrable, const Dependence *dependences, int count) {
    if (!submit(task, is_deferrable, dependences, count)) return;
    int site = mpilab_site;
    run(task, 0);
    mpilab_site = site;
    mpilab_omp_end_task();
}

int __kmpc_omp_task_with_deps(Location, int, Task *task, int count, const Dependence *dependences, int, void *) {
    spawn(task, 1, dependences, count);
    return 0;
}

int __kmpc_omp_task(Location, int, Task *task) {
    if (self()->task == &header_of(task)->context) header_of(task)->has_more = 1;
    else spawn(task, 1, NULL, 0);
    return 0;
}

// With `if (0)`, the compiled code calls the task itself between these two.
void __kmpc_omp_task_begin_if0(Location, int, Task *task) {
    submit(task, 0, NULL, 0);
    begin(&header_of(task)->context);
}

void __kmpc_omp_task_complete_if0(Location, int, Task *task) {
    run_parts(task);
    end(&header_of(task)->context);
    mpilab_omp_end_task();
}

int __kmpc_omp_taskwait(Location, int) {
    Member *member = self();
    if (member->task->holders > 1) mpilab_omp_work_until(CHILDREN, NULL, 0);
    if (is_watched_team(member)) mpilab_race_acquire(member->task);
    return 0;
}

void __kmpc_omp_taskwait_deps_51(Location, int, int count, const Dependence *dependences, int, void *, int) {
    Member *member = self();
    refuse_all_memory(dependences, count);
    mpilab_omp_work_until(DEPENDENCES, dependences, count);
    if (is_watched_team(member)) follow(member->task, dependences, count);
}

int __kmpc_omp_taskyield(Location, int, int) { return mpilab_yield(); }
int __kmpc_omp_reg_task_with_affinity(Location, int, Task *, int, void *) { return 0; }
void *__kmpc_task_allow_completion_event(Location, int, Task *) { unsupported("omp task detach"); }

void __kmpc_taskgroup(Location, int) {
    Context *task = self()->task;
    Group *group = allocated(malloc(sizeof *group));
    *group = (Group){task->group};
    task->group = group;
    mpilab_omp_group();
}

void __kmpc_end_taskgroup(Location, int) {
    Member *member = self();
    Group *group = member->task->group;
    mpilab_omp_work_until(GROUP, NULL, 0);
    if (is_watched_team(member)) mpilab_race_acquire(group), mpilab_race_forget(group);
    for (int index = 0; index < group->count * group->threads; index++) {
        Reduction *item = &group->reductions[index / group->threads];
        void *copy = group->copies[index];
        if (!copy) continue;
        item->combine(item->shared, copy);
        if (item->destroy) item->destroy(copy);
        discard(copy, item->bytes);
    }
    member->task->group = group->outer;
    free(group->reductions);
    free(group->copies);
    free(group);
}

Group *__kmpc_taskred_init(int, int count, const Reduction *reductions) {
    Group *group = self()->task->group;
    group->count = count;
    group->threads = self()->team->size;
    group->reductions = memcpy(allocated(malloc(count * sizeof *reductions)), reductions, count * sizeof *reductions);
    group->copies = allocated(calloc(count * group->threads, sizeof(void *)));
    return group;
}

// Each thread's tasks reduce into that thread's own copy, which the construct then combines like any other.
Group *__kmpc_taskred_modifier_init(Location where, int, int, int count, const Reduction *reductions) {
    __kmpc_taskgroup(where, 0);
    return __kmpc_taskred_init(0, count, reductions);
}

void __kmpc_task_reduction_modifier_fini(Location where, int, int) { __kmpc_end_taskgroup(where, 0); }

// A task that was made by another knows the item by that one's copy.
static int is_item(const Reduction *item, void **copies, int threads, void *address) {
    while (threads--)
        if (copies[threads] == address) return 1;
    return item->shared == address || item->original == address;
}

void *__kmpc_task_reduction_get_th_data(int, Group *group, void *address) {
    Member *member = self();
    for (group = group ?: member->task->group; group; group = group->outer) {
        for (int index = 0; index < group->count; index++) {
            Reduction *item = &group->reductions[index];
            void **copies = group->copies + index * group->threads, *copy = copies[member->number];
            if (!is_item(item, copies, group->threads, address)) continue;
            // Before the copy gets its first value, which the thread's later tasks build on.
            mpilab_race_knows_thread();
            if (!copy) {
                copy = copies[member->number] = allocated(calloc(1, item->bytes));
                if (item->initialise) item->initialise(copy, item->original);
            }
            return copy;
        }
    }
    mpilab_fault("in_reduction without a task_reduction");
    __builtin_trap();
}

// `pattern` only serves to be copied, which `complete` finishes. The compiled code makes the `taskgroup`.
void __kmpc_taskloop_5(Location, int, Task *pattern, int is_deferrable, uint64_t *lower, uint64_t *upper, int64_t, int,
                       int clause, uint64_t value, int is_strict, void (*complete)(Task *to, Task *from, int is_last)) {
    enum { GRAINSIZE = 1, NUM_TASKS, MOST_OF_HUGE_LOOP = 1024 };
    Header *original = header_of(pattern);
    int64_t iterations = *upper - *lower + 1, chunk = clause == GRAINSIZE && is_strict ? value : 0;
    int64_t tasks = clause == NUM_TASKS ? value : self()->team->size;
    if (clause == GRAINSIZE && value) tasks = (iterations + (is_strict ? value - 1 : 0)) / value ?: 1;
    if (tasks > iterations) tasks = iterations;
    // clang counts billions of iterations in an empty loop over `unsigned`, and each task finds out that it has none.
    if (iterations > INT32_MAX && tasks > MOST_OF_HUGE_LOOP) tasks = MOST_OF_HUGE_LOOP, chunk = 0;
    for (int64_t index = 0; index < tasks; index++) {
        Share share;
        mpilab_omp_part(iterations, chunk, tasks, index, &share.first);
        Header *header = memcpy(allocate(original->bytes), original, original->bytes);
        Task *task = (Task *)(header + 1);
        ptrdiff_t moved = (char *)header - (char *)original;
        task->shared = (char *)task->shared + moved;
        *(uint64_t *)((char *)lower + moved) = *lower + share.first;
        *(uint64_t *)((char *)upper + moved) = *lower + share.first + share.length - 1;
        if (complete) complete(task, pattern, share.is_last);
        spawn(task, is_deferrable, NULL, 0);
    }
    if (original->flags & HAS_DESTRUCTORS) pattern->destroy(0, pattern);
    free(original);
}

void __kmpc_taskloop(Location where, int, Task *pattern, int is_deferrable, uint64_t *lower, uint64_t *upper, int64_t step,
                     int, int clause, uint64_t value, void (*complete)(Task *, Task *, int)) {
    __kmpc_taskloop_5(where, 0, pattern, is_deferrable, lower, upper, step, 1, clause, value, 0, complete);
}
