/* A published table, computed again: each cell has our value beside the printed one, and a note if they
 * differ. Rows and columns stand in the order in which the cells first name them. */
#pragma once

#include "study/print/records.h"

typedef struct {
    const char *task, *row;
    const char *column;    /* its key in JSON and CSV: "adder", "ratio" */
    const char *heading;   /* the column's, for people */
    double value, printed; /* NAN where there is none */
    int decimals;          /* to show, or 0 for as many as figure_of_amount gives */
    bool agrees;           /* as far as the printed value's precision goes */
    const char *note;      /* or NULL */
} PaperCell;

typedef struct {
    const char *number;      /* "7.1" */
    const char *title;       /* it names the cost library, if any figure could depend on one */
    const char *row_heading; /* "Design", unless it is changed */
    GArray *cells;           /* of PaperCell */
    GStringChunk *texts;
} PaperTable;

/* Every text is copied, here and below. */
PaperTable *paper_table_new(const char *number, const char *title);
void paper_table_free(PaperTable *table);
void paper_table_add(PaperTable *table, PaperCell cell);

/* An empty list that owns the tables added to it. */
GPtrArray *paper_tables_new(void);

/* The cells in rows and columns, with the numbers of their notes. `notes` gets those, as "[1] Text". */
Grid *paper_table_grid(const PaperTable *table, GPtrArray *notes);

/* In any style. `library` is the cost library's name, for the records. */
void paper_tables_write(const GPtrArray *tables, const char *library, Style style, FILE *stream);
