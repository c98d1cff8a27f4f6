// Signed arithmetic and random draws, for `lower/numbers/`.
#include "shadow.h"
#include <mpilab.h>

#define KEPT __attribute__((used))

// `bitcode/signed.rs` calls these, and the lowering inlines them in all code that has lines.
#define SIGNED(name, operator)                                                                                         \
    int __mpilab_##name##32(unsigned a, unsigned b) { return a operator b; }                                           \
    long __mpilab_##name##64(unsigned long a, unsigned long b) { return a operator b; }
SIGNED(add, +) SIGNED(sub, -) SIGNED(mul, *)

// As `program::Arithmetic` packs them.
enum { OPERATOR = 3, MULTIPLIES = 2, IS_WIDE = 4 };

// The operation overflows, unless it is a wide product, which only may.
KEPT void mpilab_seldom_overflow(long a, long b, int arithmetic) {
    static int reported[8];
    if ((arithmetic & (IS_WIDE | OPERATOR)) == (IS_WIDE | MULTIPLIES)) {
        long product;
        double estimate = __builtin_fabs((double)a * b);
        if (estimate < 0x1p62 || (estimate < 0x1p64 && !__builtin_mul_overflow(a, b, &product))) return;
    }
    int *latest = &reported[mpilab_site % 8u];
    if (*latest != mpilab_site) *latest = mpilab_site, mpilab_overflow(a, b, arithmetic);
}

// `src/check/numbers/draws.rs` reads this.
static struct {
    uint64_t digest;
    // Of the latest seeding, or else of the first draw.
    int32_t site, is_seeded;
} draws;

KEPT void mpilab_seldom_seed(void) { draws.site = mpilab_site, draws.is_seeded = 1; }

KEPT void mpilab_seldom_draw(uint64_t value) {
    if (!draws.digest) {
        if (!draws.is_seeded) draws.site = mpilab_site;
        mpilab_draws_at(&draws);
    }
    draws.digest = (draws.digest + value) * 0x9e3779b97f4a7c15 << 1 | 1;
    draws.digest ^= draws.digest >> 32 << 1;
}
