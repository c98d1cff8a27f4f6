// The values that a thread keeps under keys, and the destructors of its `thread_local` variables.
#include "inner.h"

enum { KEYS = 1024, ROUNDS = 4 };

// A key that is deleted and made anew has another age, and so no values.
static struct Key {
    unsigned age;
    char is_used;
    void (*destroy)(void *);
} *keys;
static unsigned key_count;

struct Specific {
    unsigned count;
    struct {
        unsigned age;
        void *value;
    } entries[];
};

struct Destructor {
    void (*destroy)(void *), *object;
    struct Destructor *next;
};

static int is_key(pthread_key_t key) { return key < key_count && keys[key].is_used; }

WEAK int pthread_key_create(pthread_key_t *key, void (*destroy)(void *)) {
    unsigned unused = 0;
    USES(key);
    while (is_key(unused)) unused++;
    if (unused == KEYS) return EAGAIN;
    if (unused == key_count) {
        struct Key *more = realloc(keys, (key_count + 1) * sizeof *keys);
        if (!more) return ENOMEM;
        keys = more, keys[key_count++].age = 0;
    }
    keys[*key = unused] = (struct Key){keys[unused].age + 1, 1, destroy};
    return 0;
}

WEAK int pthread_key_delete(pthread_key_t key) { return is_key(key) ? keys[key].is_used = 0 : EINVAL; }

WEAK void *pthread_getspecific(pthread_key_t key) {
    struct Specific *own = mpilab_self->specifics;
    return is_key(key) && own && key < own->count && own->entries[key].age == keys[key].age ? own->entries[key].value : NULL;
}

WEAK int pthread_setspecific(pthread_key_t key, const void *value) {
    struct Specific *own = mpilab_self->specifics;
    unsigned count = own ? own->count : 0;
    if (!is_key(key)) return EINVAL;
    if (key >= count) {
        if (!(own = realloc(own, sizeof *own + key_count * sizeof *own->entries))) return ENOMEM;
        memset(own->entries + count, 0, (key_count - count) * sizeof *own->entries);
        own->count = key_count, mpilab_self->specifics = own;
    }
    own->entries[key].age = keys[key].age, own->entries[key].value = (void *)value;
    return 0;
}

void mpilab_destroy_specifics(void) {
    for (int round = 0; round < ROUNDS; round++) {
        for (unsigned key = 0; key < key_count; key++) {
            void *value = pthread_getspecific(key);
            if (value && keys[key].destroy) pthread_setspecific(key, NULL), keys[key].destroy(value);
        }
    }
    free(mpilab_self->specifics);
    mpilab_self->specifics = NULL;
}

int __cxa_thread_atexit(void (*destroy)(void *), void *object, void *module) {
    struct Destructor *destructor = malloc(sizeof *destructor);
    if (!destructor) return -1;
    *destructor = (struct Destructor){destroy, object, mpilab_self->destructors};
    mpilab_self->destructors = destructor;
    return 0;
}

void mpilab_destroy_thread_locals(void) {
    for (struct Destructor *newest; (newest = mpilab_self->destructors); free(newest)) {
        mpilab_self->destructors = newest->next;
        newest->destroy(newest->object);
    }
}
