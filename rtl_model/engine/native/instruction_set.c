#include "rtl_model/engine/native/instruction_set.h"

#include <string.h>

extern const CallTable fixed_calls_16, ideal_calls_16;

#ifdef __x86_64__
extern const CallTable fixed_calls_32, ideal_calls_32, fixed_calls_64, ideal_calls_64;
#endif

/* Narrowest first. The flags are those of mk/engine.mk. */
static const struct {
    InstructionSet set;
    const CallTable *calls[2];
} sets[] = {
    {{"baseline", 16, ""}, {&fixed_calls_16, &ideal_calls_16}},
#ifdef __x86_64__
    {{"avx2", 32, "-mavx2 -mbmi"}, {&fixed_calls_32, &ideal_calls_32}},
    {{"avx512", 64, "-mavx512vl -mavx512dq -mavx512bw -mbmi"}, {&fixed_calls_64, &ideal_calls_64}},
#endif
};

static size_t sets_supported(void)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi"))
        return 2 + (__builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
                    __builtin_cpu_supports("avx512bw"));
#endif
    return 1;
}

const InstructionSet *instruction_set_choose(GError **error)
{
    const char *name = g_getenv("TACSIM_VECTORS");
    size_t supported = sets_supported();
    if (!name || !*name)
        return &sets[supported - 1].set;
    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t i = 0; i < supported; i++) {
        if (strcmp(name, sets[i].set.name) == 0)
            return &sets[i].set;
        g_string_append_printf(names, i ? ", %s" : "%s", sets[i].set.name);
    }
    error_set(error, ERROR_USAGE, "TACSIM_VECTORS is '%s', but this processor has only %s", name, names->str);
    return NULL;
}

const CallTable *calls_for_vectors(size_t vector_bytes, bool ideal)
{
    size_t i = 0;
    while (i + 1 < G_N_ELEMENTS(sets) && sets[i].set.vector_bytes < vector_bytes)
        i++;
    return sets[i].calls[ideal];
}
