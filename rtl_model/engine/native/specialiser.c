#include "rtl_model/engine/native/specialiser.h"

#include <math.h>
#include <string.h>

#include "rtl_model/engine/native/compilation.h"
#include "rtl_model/engine/native/printer.h"

/* In seconds. Printing a plan and looking in the cache take about a millisecond. */
#define WORTH_A_LOOK 0.01
#define PROOF_OF_LENGTH 0.02   /* a run with too few integer bits has mostly stopped by then */
#define SECONDS_PER_COST 5e-10 /* of a layout, until the list has been timed */
#define COMPILER_START 0.06
#define COMPILER_PER_KERNEL 0.0005
#define LONGEST_WAIT 1.0

/* In multiples of the compiler's expected time. */
#define LEAST_RETURN 1.5
#define RETURN_WORTH_A_WAIT 6.0
#define PATIENCE 2.0

enum {
    MOST_KERNELS = 20000,
    FEWEST_CYCLES_TO_WRAP = 8, /* in a call; fewer would not pay for saving the registers */
    CYCLES_FOR_A_REDO = 8,     /* wrapping is given up once the list has redone one cycle in so many */
};

struct Specialiser {
    const VectorPlan *plan;
    Target target;
    uint64_t expected_cycles, cycles, list_cycles, redone_cycles;
    double list_seconds;

    bool wraps;
    void *saved; /* the written arrays, from before a call that wraps */
    size_t kernels;
    Compilation *compilation;
    bool compiling;
    SpecialisedFunction *function;
};

bool target_choose(Target *target, GError **error)
{
    static const char *const words[] = {"auto", "always", "never"};
    const char *word = g_getenv("TACSIM_SPECIALISE");
    if (!(target->instruction_set = instruction_set_choose(error)))
        return false;
    for (target->when = 0; target->when < G_N_ELEMENTS(words); target->when++)
        if (!word || !*word || strcmp(word, words[target->when]) == 0)
            return true;
    return misuse(error, "TACSIM_SPECIALISE is '%s': use auto, always or never", word);
}

typedef enum { MEASURE, SAVE, RESTORE } Transfer;

/* Returns the bytes of the written arrays. */
static size_t transfer(const Specialiser *specialiser, const Frame *frame, Transfer what)
{
    const VectorPlan *plan = specialiser->plan;
    size_t done = 0, bytes = plan_vector_bytes(plan);
    for (guint id = 0; id < plan->arrays->len; id++) {
        const Array *array = plan_array(plan, id);
        if (array->written && what != MEASURE) {
            char *live = (char *)frame->memory + array->first * bytes,
                 *saved = (char *)specialiser->saved + done;
            memcpy(what == SAVE ? saved : live, what == SAVE ? live : saved, array->vectors * bytes);
        }
        done += array->written ? array->vectors * bytes : 0;
    }
    return done;
}

Specialiser *specialiser_new(const VectorPlan *plan, Target target, uint64_t expected_cycles)
{
    /* A probe shows inactive elements too, whose saturations would raise no alarm. */
    Specialiser specialiser = {plan, target, expected_cycles, .wraps = !plan->ideal && !plan->probe_count};
    return g_memdup2(&specialiser, sizeof specialiser);
}

void specialiser_free(Specialiser *specialiser)
{
    if (!specialiser)
        return;
    compilation_release(specialiser->compilation);
    g_free(specialiser->saved);
    g_free(specialiser);
}

void specialiser_note_list(Specialiser *specialiser, size_t cycles, double seconds)
{
    specialiser->list_cycles += cycles;
    specialiser->list_seconds += seconds;
}

/* What the list would still take. Past what was expected, as when an engine serves several runs in turn,
 * the best guess is as long again. */
static double seconds_ahead(const Specialiser *specialiser)
{
    uint64_t done = specialiser->cycles, expected = specialiser->expected_cycles;
    double ahead = (double)(done <= expected ? expected - done : done);
    if (!specialiser->list_cycles)
        return ahead * specialiser->plan->layout.cost * SECONDS_PER_COST;
    return ahead * specialiser->list_seconds / (double)specialiser->list_cycles;
}

static void look_in_cache(Specialiser *specialiser)
{
    if (specialiser->wraps && !specialiser->saved)
        specialiser->wraps = (specialiser->saved = g_try_malloc(transfer(specialiser, NULL, MEASURE) + 1));
    Printed printed = print_plan(specialiser->plan, specialiser->wraps);
    specialiser->kernels = printed.kernels;
    specialiser->compilation = compilation_find(printed.text, specialiser->target.instruction_set);
    g_free(printed.text);
}

/* Starts the compiler if that pays, and returns how long to wait for it. Beside a long run's compiler the
 * list would get nowhere, and only take processor time from it. */
static double consider_compiling(Specialiser *specialiser)
{
    double compiler_seconds = COMPILER_START + COMPILER_PER_KERNEL * (double)specialiser->kernels;
    double gain = seconds_ahead(specialiser) / compiler_seconds;
    if (specialiser->compiling || specialiser->kernels > MOST_KERNELS ||
        specialiser->list_seconds < PROOF_OF_LENGTH || gain < LEAST_RETURN)
        return 0;
    specialiser->compiling = true;
    compilation_start(specialiser->compilation);
    return gain < RETURN_WORTH_A_WAIT ? 0 : fmin(PATIENCE * compiler_seconds, LONGEST_WAIT);
}

static SpecialisedFunction *obtain_function(Specialiser *specialiser)
{
    bool forced = specialiser->target.when == SPECIALISE_ALWAYS;
    if (!specialiser->compilation && !forced && seconds_ahead(specialiser) < WORTH_A_LOOK)
        return NULL;
    if (!specialiser->compilation)
        look_in_cache(specialiser);
    if (forced)
        compilation_start(specialiser->compilation);
    return compilation_await(specialiser->compilation, forced ? INFINITY : consider_compiling(specialiser));
}

/* A circuit that saturates often is better served by code that saturates. */
static void note_redo(Specialiser *specialiser, size_t cycles)
{
    specialiser->redone_cycles += cycles;
    if (specialiser->redone_cycles == cycles ||
        specialiser->redone_cycles * CYCLES_FOR_A_REDO < specialiser->cycles)
        return;
    g_clear_pointer(&specialiser->compilation, compilation_release);
    specialiser->function = NULL;
    specialiser->wraps = specialiser->compiling = false;
}

SpecialisedOutcome specialiser_run(Specialiser *specialiser, const Frame *frame, GError **error)
{
    SpecialiseWhen when = specialiser->target.when;
    if (!specialiser->function && when != SPECIALISE_NEVER)
        specialiser->function = obtain_function(specialiser);
    specialiser->cycles += frame->cycles;
    if (!specialiser->function && when == SPECIALISE_ALWAYS) {
        error_set(error, ERROR_FAILURE,
                  "TACSIM_SPECIALISE is 'always', but the circuit could not be compiled: that "
                  "needs a C compiler and a cache of your own in %s",
                  g_get_user_cache_dir());
        return SPECIALISED_FAILED;
    }
    if (!specialiser->function ||
        (specialiser->wraps && when == SPECIALISE_AUTO && frame->cycles < FEWEST_CYCLES_TO_WRAP))
        return SPECIALISED_DECLINED;
    if (specialiser->wraps)
        transfer(specialiser, frame, SAVE);
    if (specialiser->function(frame))
        return SPECIALISED_RAN;
    transfer(specialiser, frame, RESTORE);
    note_redo(specialiser, frame->cycles);
    return SPECIALISED_DECLINED;
}
