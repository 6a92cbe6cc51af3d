/* Specialised C on its way to being a function: from the cache, or through the system's C compiler, which
 * runs beside the caller. Threads that ask for the same source share one compilation. */
#pragma once

#include "rtl_model/engine/native/instruction_set.h"

typedef struct Compilation Compilation;

/* Looks in the cache, but starts no compiler. */
Compilation *compilation_find(const char *source, const InstructionSet *instruction_set);

/* The last release ends a compiler that is still at work. */
void compilation_release(Compilation *compilation);

/* Starts the compiler, unless it has no need to or has been tried. */
void compilation_start(Compilation *compilation);

/* The function, valid until the release. NULL if the compiler was not started, has failed, or is not done
 * within `seconds`. */
SpecialisedFunction *compilation_await(Compilation *compilation, double seconds);
