/* The exhibits that repeat the experiments of the thesis's chapters 2 to 5 and of the CEP paper, and what
 * they share. They run in `ideal`, as the sources' experiments did, and on the sources' own tasks. */
#pragma once

#include "study/experiment.h"
#include "study/report/exhibit.h"

/* The report's --cycles, or else the thesis's length under --full, or else the quick one. */
uint64_t replica_cycles(const Report *report, uint64_t quick, uint64_t of_thesis);

/* Opens the arguments of `tacsim train` with that length, and with the report's seed, runs and jobs. */
bool replica_open(const Report *report, Job *job, uint64_t cycles, GError **error, const char *format, ...)
    G_GNUC_PRINTF(5, 6);

/* An exhibit_plot that says how many runs each curve is the mean of, unless that is 0. */
Plot *replica_plot(const Report *report, uint32_t runs);

/* A log-log panel against presentations. */
Panel *replica_panel(Plot *plot, const char *title, const char *measure);

/* A rule as the thesis writes it: "Optm". */
typedef struct {
    char text[8];
} RuleTitle;
RuleTitle rule_title(Rule rule);

/* Gives a line of the summary if the exhibit was asked for alone. */
void replica_say(const Report *report, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* replica_het.c: chapters 2, 4 and 5 */
bool show_quadratic(Report *report, GError **error);
bool show_quartic(Report *report, GError **error);
bool show_rules_on_series(Report *report, GError **error);
bool show_lookup_tables(Report *report, GError **error);
bool show_local_models(Report *report, GError **error);

/* replica_kmeans.c: section 3.5 */
bool show_line_distributions(Report *report, GError **error);
bool show_cantor_runs(Report *report, GError **error);
bool show_plane_distributions(Report *report, GError **error);
bool show_cantor_partitions(Report *report, GError **error);
bool show_curve_partitions(Report *report, GError **error);
bool show_moving_distributions(Report *report, GError **error);
bool show_rotating_partitions(Report *report, GError **error);
bool show_abrupt_change(Report *report, GError **error);

/* replica_image.c: section 3.6 */
bool show_coding_curves(Report *report, GError **error);
bool show_coded_from_blocks(Report *report, GError **error);
bool show_coded_from_noise(Report *report, GError **error);

/* replica_cep.c */
bool show_cep_parity(Report *report, GError **error);
