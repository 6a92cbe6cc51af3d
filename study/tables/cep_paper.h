/* The experiment of the Cascade Error Projection paper: the hidden units that solve 5- to 8-bit parity with
 * weights of 3 to 6 bits, and unquantised. Its Table II and Figure 2 both show it. */
#pragma once

#include "study/tables/paper_table.h"
#include "study/train/training.h"

enum { CEP_FEWEST_BITS = 5, CEP_PROBLEMS = 4, CEP_RESOLUTIONS = 5, CEP_USUAL_RUNS = 25, CEP_MOST_UNITS = 20 };

/* For --weight-bits; the last is 0. */
extern const int cep_weight_bits[CEP_RESOLUTIONS];

/* Units, which are INFINITY for a run that the most units leave unsolved. */
typedef struct {
    double median, least, greatest;
    uint32_t solved; /* runs */
    double printed;
} CepOutcome;

typedef struct {
    Numbers numbers;
    TrainOptions run;
} CepRuns;

/* `problem` and `resolution` count from 0. */
bool cep_outcome(int problem, int resolution, const CepRuns *how, CepOutcome *outcome, GError **error);

/* Appends Table II to a list from paper_tables_new. */
bool cep_table_add(GPtrArray *tables, const CepRuns *how, GError **error);
