/* Decides when a plan is worth compiling, and runs the compiled code in the list's place once it is there.
 * Only a long run waits for the compiler, and not for long, unless TACSIM_SPECIALISE says "always". */
#pragma once

#include "rtl_model/engine/native/instruction_set.h"
#include "rtl_model/engine/native/vector_plan.h"

typedef enum { SPECIALISE_AUTO, SPECIALISE_ALWAYS, SPECIALISE_NEVER } SpecialiseWhen;

/* What the environment asks of every plan. */
typedef struct {
    const InstructionSet *instruction_set;
    SpecialiseWhen when;
} Target;

bool target_choose(Target *target, GError **error);

typedef struct Specialiser Specialiser;

/* It borrows the plan. */
Specialiser *specialiser_new(const VectorPlan *plan, Target target, uint64_t expected_cycles);
void specialiser_free(Specialiser *specialiser);

/* Runs the frame, or leaves it to the list with the registers as they were. It fails only under "always". */
typedef enum { SPECIALISED_RAN, SPECIALISED_DECLINED, SPECIALISED_FAILED } SpecialisedOutcome;
SpecialisedOutcome specialiser_run(Specialiser *specialiser, const Frame *frame, GError **error);

/* Tells it what the list took. */
void specialiser_note_list(Specialiser *specialiser, size_t cycles, double seconds);
