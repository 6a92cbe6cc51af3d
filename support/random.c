#include "support/random.h"

enum { BLOCK = 16 };

/* In blocks, which the compiler turns into vectors where they can multiply 64-bit numbers. */
static inline __attribute__((always_inline)) void fill(uint64_t key, uint64_t first, uint32_t limit,
                                                       uint32_t *numbers, size_t count)
{
    size_t done = 0;
    for (; done + BLOCK <= count; done += BLOCK)
        for (size_t i = 0; i < BLOCK; i++)
            numbers[done + i] = random_below(random_at(key, first + done + i), limit);
    for (; done < count; done++)
        numbers[done] = random_below(random_at(key, first + done), limit);
}

#ifdef __x86_64__
__attribute__((target("avx512dq"))) static void fill_in_vectors(uint64_t key, uint64_t first, uint32_t limit,
                                                                uint32_t *numbers, size_t count)
{
    fill(key, first, limit, numbers, count);
}
#endif

void random_fill_below(uint64_t key, uint64_t first, uint32_t limit, uint32_t *numbers, size_t count)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512dq")) {
        fill_in_vectors(key, first, limit, numbers, count);
        return;
    }
#endif
    fill(key, first, limit, numbers, count);
}
