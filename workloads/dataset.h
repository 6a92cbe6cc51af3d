/* Data to learn from: built-in tasks and users' files, split into training and test rows and scaled for
 * the circuits. A Dataset does not change once loaded, so threads may share it. */
#pragma once

#include <stdint.h>

#include "rtl_model/patterns.h"
#include "support/error.h"

enum {
    DATA_MOST_ROWS = 100000000,
    DATA_MOST_COLUMNS = 65536,
    DATA_MOST_CLASSES = 65536,
    DATA_MOST_NUMBERS = 1000000000,
};

/* What the user asked for. Zero or NULL means not given; a field that would have no effect is an error. */
typedef struct {
    const char *source;    /* a built-in task's name, or a file */
    const char *test_file; /* test rows; without it the source is split */
    const char *target;    /* comma-separated column names, or numbers from 1 */
    const char *ignore;    /* columns that are neither input nor target, given in the same way */
    const char *lags;      /* comma-separated steps back that make a series' inputs */
    int64_t horizon;       /* steps ahead that make a series' target */
    double split;          /* the share of rows that trains */
    uint32_t inputs;       /* -M and -N: they size the tasks that have no size of their own, */
    uint32_t outputs;      /* and must agree with the others */
    bool classify;
    bool validate;          /* load the dataset_for_validation */
    bool unsupervised;      /* the design has no goal, so no column is a target unless one is named */
    uint64_t presentations; /* the run's cycles, which a moving distribution must last; others ignore it */
} DataRequest;

/* circuit value = (user's value - offset) * gain. An input that never varied in training has gain 0, so go
 * back with column_restore. */
typedef struct {
    char *name;
    double offset, gain;
    uint32_t place; /* among the table's columns, from 0 */
} Column;

/* How a user's rows map to the circuit's patterns, and its results back. A saved model keeps it. */
typedef struct {
    uint32_t inputs, outputs; /* M and N; when classifying, N counts the classes */
    bool classify;
    Column *input_columns;
    Column *output_columns; /* when classifying, each name is a class's label */
    Column label_column;    /* when classifying, the name and place of the labels */
    uint32_t table_width;
    bool named;     /* the names came from a header, so they can be looked for in another file */
    uint32_t *lags; /* for a series, the steps back of each input; otherwise NULL */
    uint32_t horizon;
} Scaling;

typedef struct {
    char *name;        /* for titles: "Mackey-Glass", "synthetic letters", "iris.data" */
    char *description; /* one line on how it was read: rows, inputs, target, task and split */
    char *hint;        /* advice for the user, or NULL */
    Scaling scaling;
    Patterns train, test; /* scaled */
    double centre_start;  /* where a partition's centres begin */
    bool streamed;        /* the distribution moves, so the training rows must be presented in order */
    bool unsupervised;    /* the rows have no goal, and N is 0 */
    bool signs;           /* a result is right when it has its goal's sign, as in parity */
    bool validates;       /* its test rows were held out of the training rows */
    int motion;           /* how a streamed distribution moves; see dataset_at */
    struct {
        uint32_t width, height, white;
    } image;          /* zero unless the rows are an image's blocks */
    double *x, *goal; /* the storage behind train and test */
} Dataset;

/* The built-in tasks, in the order that help shows them. Release the array, not the names, with g_free. */
const char **dataset_builtin_names(void);

Dataset *dataset_load(const DataRequest *request, GError **error);
void dataset_free(Dataset *dataset);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Dataset, dataset_free)

/* A file's rows as a trained model needs them. All are test rows, in the file's order, and test.goals is 0
 * unless the file has the targets. A series gives a row for each of its values from the longest lag on, so
 * the last rows look past its end, and it has no goals. */
Dataset *dataset_load_new(const Scaling *scaling, const char *path, GError **error);

/* A view, not to be freed, with the test rows as they lie after `presentations`. Only a streamed dataset's
 * differ, and they are then written to `test_x`, which must be as large as test.x. */
Dataset dataset_at(const Dataset *dataset, uint64_t presentations, double *test_x);

/* The same task, trained on most of the training rows and tested on the others: choices made on it do not
 * see the real test rows. */
Dataset *dataset_for_validation(const Dataset *dataset, GError **error);

/* A digest of the scaled rows, which tells whether two runs saw the same data. Release it with g_free. */
char *dataset_digest(const Dataset *dataset);
