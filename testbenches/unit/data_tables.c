/* Users' tables: layouts, messages, splitting, scaling and new rows. */
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "support/random.h"
#include "testbenches/support/datasets.h"
#include "workloads/scaling.h"
#include "workloads/score.h"
#include "workloads/table/cell.h"

static const char *table(const char *text)
{
    return scratch_file("table.csv", text);
}

static char *digest_of(DataRequest request)
{
    g_autoptr(Dataset) dataset = load_dataset(request);
    return dataset_digest(dataset);
}

static void assert_all_read_alike(const char *const *texts)
{
    g_autofree char *clean = digest_of((DataRequest){.source = table(texts[0])});
    for (const char *const *text = texts + 1; *text; text++) {
        g_autofree char *digest = digest_of((DataRequest){.source = table(*text)});
        if (strcmp(digest, clean) != 0)
            fail_msg("misread:\n%s", *text);
    }
}

TEST(every_layout_gives_the_clean_result)
{
    assert_all_read_alike((const char *[]){
        "a,b,y\n1.5,2,3\n4,-5.25,6\n7,8,9.5\n",
        "1.5,2,3\n4,-5.25,6\n7,8,9.5",
        "\357\273\2771.5,2,3\r\n4,-5.25,6\r\n7,8,9.5\r\n",
        "a,b,y\r1.5,2,3\r4,-5.25,6\r7,8,9.5\r",
        "a,b,y,,\r\r\n1.5,2,3,,\r\r\n4,-5.25,6,,\r\r\n7,8,9.5,,\r\r\n,,,,",
        "a;b;y\n1,5;2;3\n4;-5,25;6\n7;8;9,5\n",
        "sep=;\n\"a, left\";b;y\n1.5;2;3\n4;-5.25;6\n7;8;9.5\n",
        "a a\tb\ty\n1,5\t2\t3\n4\t-5,25\t6\n7\t8\t9,5\n",
        "  a    b  y\n  1.5  2  3\n  4 \t-5.25  6 \n  7  8  9.5\n",
        "1,5 2 3\n4 -5,25 6\n7 8 9,5\n",
        "\"a\",\"b\nb\",\"y\"\n\"1,5\",\"2\",\"3\"\n\"4\",\"-5,25\",\"6\"\n\"7\",\"8\",\"9,5\"\n",
        "Run 7, \"cold\"\nRows,3\n\na, b, y\n\n15e-1, +2, 3.\n   \n4, -.525E1, 6\n7, 8, 9.5\n\n",
        "Results,,\n1.5,2,3\n4,-5.25,6\n7,8,9.5\n",
        "# made on day 3\n1.5 2 3\n4 -5.25 6\n7 8 9.5\n",
        ",a,b,y\n0,1.5,2,3\n1,4,-5.25,6\n2,7,8,9.5\n",
        ",a,,b,y\n,1.5,,2,3\n,4,,-5.25,6\n,7,,8,9.5\n",
        "\260C,b,y\n1.5,2,3\n4,-5.25,6\n7,8,9.5\n",
        NULL,
    });
    assert_all_read_alike((const char *[]){
        "1,2,b\n3,4,a\n5,6,b\n7,8,a\n9,9,a\n",
        "x\ty\tkind\n1\t2\tclass 2\n3\t4\tclass 1\n5\t6\tclass 2\n7\t8\tclass 1\n9\t9\tclass 1\n",
        NULL,
    });
    assert_all_read_alike((const char *[]){
        "1.5\n2\n3\n4.5\n5\n6\n7\n",
        "Tides\n\nlevel\n1,5\n2\n3\n4,5\n5\n6\n7\n",
        NULL,
    });
}

TEST(a_bad_table_gets_its_line_and_column)
{
    const char *const cases[][2] = {
        {"", "is empty"},
        {"a,b\n", "no rows of numbers"},
        {"a,b,y\n1,2,3\n4,5\n", "line 3, column 3 (y): the row ends before"},
        {"1,2\n3,4,5\n6,7,8\n", "line 1, column 3: the row ends before"},
        {"1,2\n3\n4,5\n", "line 2, column 2: the row ends before"},
        {"a,b\n1,2\n3,4,5\n", "line 3, column 3: a value outside the table's 2 columns"},
        {"a,b,y\r\r\n\r\r\n1,,3\r\r\n4,5,6", "line 3, column 2 (b): a value is missing"},
        {"\"a\na\",b,y\r1,2,3\r4,NA,6\r", "line 4, column 2 (b): 'NA' marks a missing value"},
        {"a,b,y\n1,2,\n4,5,\n", "line 2, column 3 (y): a value is missing"},
        {"?,?,?\n1,2,3\n4,5,6\n", "line 1, column 1: '?' marks"},
        {"a,b,y\n1,2,3\n4,inf,6\n", "line 3, column 2 (b): 'inf' is not a number"},
        {"1,2,3\n4,1e999,6\n", "line 2, column 2: '1e999' is too large"},
        {"p,1,2\nq,3,4\n", "line 1, column 1: 'p' is text, and inputs must be numbers"},
        {"1,2\n3,4\n5,x\n", "'x' is not a number; if the column holds labels, add --classify"},
        {"a,b\nm,kg\n1,2\n3,4\n", "lines 1 and 2: both look like column names"},
        {"level\n#DIV/0!\n1\n2\n3\n4\n5\n6\n", "lines 1 and 2: both look like column names"},
        {"a,b\n1,2,3\n4,5,6\n", "line 1: 2 column names, but line 2 has 3 values"},
        {"level\n1,5\n2,25\n", "line 2, column 1: '1,5' may be two numbers or one"},
        {"1\t2\n1,234\t5\n", "line 2, column 1: the comma may mark decimals or thousands"},
        {"1,5;2\n1.5;3\n", "line 2, column 1: '1.5' has a decimal point, but"},
        {"1.5;2\n1,5;3\n", "line 2, column 1: '1,5' has a comma, but"},
        {"1,2\n3,\"4\n5,6\n", "line 2, column 2: a quote opens and is not closed"},
        {"1,a\n2,b\n3,?\n", "line 3, column 2: '?' marks a missing value; if it is a label"},
        {"1,a\n2,b\n3,\xe9\n", "is not UTF-8"},
        {"1,a\n2,b\n3,\"c\nd\"\n", "label with a line break"},
        {"1,a\n2,a\n", "every label in 'column 2' is 'a'"},
        {"1,a\n2,b\n", "too few rows of each class"},
        {"1,2\n", "too few rows to set some aside"},
        {"1\n2\n3\n", "has 3 values, but one pattern with these lags and horizon takes 5"},
        {"1e-320,1\n2e-320,2\n3e-320,3\n", "too close together to scale"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        REFUSE(cases[i][1], .source = table(cases[i][0]));
    REFUSE("cannot read", .source = scratch_path("absent.csv"));
    REFUSE("cannot read /: Is a directory", .source = "/");
    const char *wide = scratch_path("utf16.csv");
    g_file_set_contents(wide, "\377\3761\0,\0", 6, NULL);
    REFUSE("line 1: this is not UTF-8 text", .source = wide);
}

TEST(wrong_options_are_refused)
{
    const char *path = table("width,Depth,depth,kind\n1,2,3,a\n4,5,6,b\n7,8,9,a\n");
    REFUSE("did you mean 'width'", .source = path, .target = "widht");
    REFUSE("no column '5'; give a name from its header or a number from 1 to 4", .source = path,
           .target = "5");
    REFUSE("several columns named 'DEPTH'", .source = path, .target = "DEPTH");
    REFUSE("--target: column '1' is already chosen", .source = path, .target = "1", .ignore = "WIDTH");
    REFUSE("one column of labels", .source = path, .target = "3,4");
    REFUSE("is left as an input", .source = path, .ignore = "1,2,3");
    REFUSE("a series is one column", .source = path, .target = "1,2", .horizon = 1);
    REFUSE("--classify has no effect on a series", .source = path, .classify = true, .horizon = 1);
    REFUSE("--split has no effect", .source = path, .split = 0.5, .test_file = path);
    REFUSE("above 0 and below 1", .source = path, .split = 1);
    REFUSE("line 2, column 4 (kind): 'c' is a label that no training row has", .source = path,
           .test_file = scratch_file("test.csv", "width,Depth,depth,kind\n1,2,3,c\n"));
    REFUSE("needs one column named 'kind'", .source = path,
           .test_file = scratch_file("test.csv", "width,Depth,depth\n1,2,3\n"));
    REFUSE("has 3 columns, but the training data had 4", .source = path,
           .test_file = scratch_file("test.csv", "1,2,3\n"));
    REFUSE("a test value of 'width' lies over", .source = path,
           .test_file = scratch_file("test.csv", "1e50,2,3,a\n"));
}

static const char *repeated(const char *start, const char *part, size_t times)
{
    g_autoptr(GString) text = g_string_new(start);
    for (size_t i = 0; i < times; i++)
        g_string_append(text, part);
    return table(text->str);
}

TEST(limits_are_kept)
{
    REFUSE("at most 65536 columns", .source = repeated("", "1,", 65537));
    REFUSE("a row may take at most 4 MB", .source = repeated("", "1234567812345678", 300000));

    const char *vast = repeated("", "1,2\n", 100000);
    assert_int_equal(truncate(vast, 1000000000), 0);
    REFUSE("is too long: the data may have at most 100000000 rows", .source = vast);

    g_autofree char *blank_line = g_strnfill(1 << 20, ' ');
    blank_line[0] = '\n';
    REFUSE("no table in its first 32 MB", .source = repeated("", blank_line, 34));

    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i <= DATA_MOST_CLASSES; i++)
        g_string_append_printf(text, "1,c%d\n", i);
    REFUSE("line 65537, column 2: 'c65536' is one label more", .source = table(text->str));

    g_string_assign(text, "0");
    for (int i = 1; i < 20000; i++)
        g_string_append_printf(text, ",%d", i);
    REFUSE("and the limit is 1000000000", .source = repeated("", "1\n", 80000), .lags = text->str);
}

TEST(line_numbers_hold_across_a_long_file)
{
    const char *path = repeated("a,b\r\r\n", "10,2\r\r\n", 300000);
    FILE *file = fopen(path, "ae");
    fputs("x,1", file);
    fclose(file);
    REFUSE("line 300002, column 1", .source = path);
}

TEST(numbers_are_read_as_strtod_reads_them)
{
    Random random = {.key = 1};
    for (int i = 0; i < 50000; i++) {
        double number = random_between(&random, -1, 1) * pow(10, random_between(&random, -25, 25)), value;
        char text[80];
        snprintf(text, sizeof text, i % 2 ? "%.*f" : "%.*e", (int)random_below(random_next(&random), 19),
                 number);
        assert_true(cell_is_number(cell_read(text, &value)));
        assert_true(value == g_ascii_strtod(text, NULL));
    }
    for (const char *const *text = (const char *[]){"-", ".", "1e", "1,", "0x1", "1 2", "1.2.3", NULL}; *text;
         text++)
        assert_int_equal(cell_read(*text, &(double){0}), CELL_TEXT);
}

TEST(a_pipe_is_read_like_a_file)
{
    const char text[] = "a;y\n1,5;2\n3;4\n5;7\n";
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    assert_int_equal(write(ends[1], text, strlen(text)), strlen(text));
    close(ends[1]);
    g_autofree char *path = g_strdup_printf("/dev/fd/%d", ends[0]);
    g_autofree char *piped = digest_of((DataRequest){.source = path});
    g_autofree char *stored = digest_of((DataRequest){.source = table(text)});
    assert_string_equal(piped, stored);
    close(ends[0]);
}

/* A row's number, a constant, a large random number, and a class: 10 for most rows and 9 for the last fifth.
 */
static const char *sorted_table(void)
{
    g_autoptr(GString) text = g_string_new("row,still,large,class\n");
    for (int row = 0; row < 100; row++)
        g_string_append_printf(text, "%d,0.1,%u,%s\n", row, random_below(random_at(2, row), 1000000),
                               row >= 80 ? "9"
                               : row % 2 ? "10"
                                         : "10.0");
    return table(text->str);
}

TEST(the_split_keeps_each_class_in_proportion_and_loses_no_row)
{
    g_autoptr(Dataset) data = LOAD(.source = sorted_table(), .classify = true, .split = 0.7);
    assert_int_equal(data->scaling.outputs, 2);
    assert_string_equal(data->scaling.output_columns[0].name, "9");
    assert_int_equal(data->train.count, 70);
    assert_near(score_trivial(data).error_percent, 20, 1e-9);
    bool seen[100] = {0};
    for (size_t i = 0; i < 100; i++) {
        int row = (int)round(column_restore(&data->scaling.input_columns[0], data->x[3 * i]));
        assert_false(seen[row]);
        seen[row] = true;
        assert_int_equal((int)data->goal[i], row < 80);
    }
    assert_contains(data->description, "100 rows, of which 70 train and 30 test");
    assert_contains(data->description, "3 inputs; classifying 'class' into 2 classes");
}

TEST(training_rows_are_scaled_by_the_rule)
{
    g_autoptr(Dataset) data = LOAD(.source = sorted_table(), .target = "class");
    double largest = 0, sum = 0, goal_sum = 0, goal_squares = 0;
    for (size_t row = 0; row < 80; row++) {
        const double *x = data->train.x + 3 * row, goal = data->train.goal[row];
        assert_true(x[1] == 0);
        largest = MAX(largest, x[0] * x[0] + x[2] * x[2]);
        sum += x[2];
        goal_sum += goal;
        goal_squares += goal * goal;
    }
    assert_near(largest, 15, 1e-9);
    assert_near(sum, 0, 1e-9);
    assert_near(goal_sum, 0, 1e-9);
    assert_near(goal_squares / 80, 1, 1e-9);
}

TEST(doubtful_readings_get_a_hint)
{
    const struct {
        DataRequest request;
        const char *hint;
    } cases[] = {
        {{.source = scratch_file("bands.csv", "400,500,kind\n1,2,a\n3,4,a\n5,6,a\n7,8,a\n")},
         "no other row has its label"},
        {{.source = sorted_table()}, "add --ignore 1"},
        {{.source = sorted_table(), .ignore = "row"}, "'class' has only 2 whole values"},
        {{.source = sorted_table(), .ignore = "still,class"}, "add --lags"},
        {{.source = scratch_file("numbered.csv", "0,1,2\n.5,.1,.2\n.3,.4,.6\n")}, "line 1 was read as data"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Dataset) data = load_dataset(cases[i].request);
        assert_contains(data->hint, cases[i].hint);
    }
}

static Dataset *load_new(const Dataset *trained, const char *text)
{
    GError *error = NULL;
    Dataset *rows = dataset_load_new(&trained->scaling, scratch_file("new.csv", text), &error);
    assert_no_error(error);
    return rows;
}

TEST(new_rows_are_matched_by_name_or_place)
{
    g_autoptr(Dataset) data =
        LOAD(.source = table("kind,a,b\np,1,20\nq,3,50\np,4,10\nq,2,30\np,0,0\n"), .target = "1");
    const struct {
        const char *text;
        uint32_t goals;
    } cases[] = {{"B,note,kind,a\n40,x,q,2\n", 1}, {"b,a\n40,2\n", 0},      {"q,2,40", 1}, {"2,40", 0},
                 {"kind,a,b\n?,2,40\n", 0},        {"a,b,kind\n2,40,\n", 0}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Dataset) rows = load_new(data, cases[i].text);
        assert_int_equal(rows->test.count, 1);
        assert_int_equal(rows->test.goals, cases[i].goals);
        assert_near(column_restore(&data->scaling.input_columns[0], rows->test.x[0]), 2, 1e-12);
        assert_near(column_restore(&data->scaling.input_columns[1], rows->test.x[1]), 40, 1e-12);
        double wrong = score_results(rows, (double[]){1}).error_percent;
        assert_true(cases[i].goals ? wrong == 0 : isnan(wrong));
    }
}

TEST(a_series_keeps_its_order_and_looks_past_its_end)
{
    const char *path = table("day,level\nMon,1\nTue,2\nWed,4\nThu,8\nFri,16\nSat,32\nSun,64\nMon,128\n");
    g_autoptr(Dataset) data = LOAD(.source = path, .lags = "0,1", .horizon = 2);
    const Column *inputs = data->scaling.input_columns;
    assert_int_equal(data->train.count, 4);
    assert_near(column_restore(&inputs[0], data->test.x[0]), 32, 1e-12);
    assert_near(column_restore(&inputs[1], data->test.x[1]), 16, 1e-12);
    assert_near(column_restore(data->scaling.output_columns, data->test.goal[0]), 128, 1e-12);

    g_autoptr(Dataset) rows = load_new(data, "5\n6\n7\n");
    assert_int_equal(rows->test.count, 2);
    assert_near(column_restore(&inputs[0], rows->test.x[2]), 7, 1e-12);

    g_autoptr(Dataset) both = LOAD(.source = path, .test_file = path, .horizon = 1);
    assert_memory_equal(both->train.x, both->test.x, 4 * 4 * sizeof(double));
}

TEST(real_tables_load_with_at_most_a_target)
{
    const struct {
        const char *file, *target;
        uint32_t rows, inputs, outputs;
    } cases[] = {{"iris.data", NULL, 150, 4, 3},
                 {"letter-recognition.data", "1", 20000, 16, 26},
                 {"letters-train.csv", NULL, 1300, 100, 26},
                 {"winequality-red.csv", NULL, 1599, 11, 1},
                 {"sunspots.csv", NULL, 309, 1, 1},
                 {"ENB2012_data-excel.csv", "y1,y2", 768, 8, 2}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Dataset) data = LOAD(.source = outside_data(cases[i].file), .target = cases[i].target);
        assert_int_equal(data->train.count + data->test.count, cases[i].rows);
        assert_int_equal(data->scaling.inputs, cases[i].inputs);
        assert_int_equal(data->scaling.outputs, cases[i].outputs);
    }
    g_autofree char *clean = digest_of((DataRequest){.source = outside_data("ENB2012_data.csv")});
    g_autofree char *exported = digest_of((DataRequest){.source = outside_data("ENB2012_data-excel.csv")});
    assert_string_equal(clean, exported);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_layout_gives_the_clean_result),
        cmocka_unit_test(a_bad_table_gets_its_line_and_column),
        cmocka_unit_test(wrong_options_are_refused),
        cmocka_unit_test(limits_are_kept),
        cmocka_unit_test(line_numbers_hold_across_a_long_file),
        cmocka_unit_test(numbers_are_read_as_strtod_reads_them),
        cmocka_unit_test(a_pipe_is_read_like_a_file),
        cmocka_unit_test(the_split_keeps_each_class_in_proportion_and_loses_no_row),
        cmocka_unit_test(training_rows_are_scaled_by_the_rule),
        cmocka_unit_test(doubtful_readings_get_a_hint),
        cmocka_unit_test(new_rows_are_matched_by_name_or_place),
        cmocka_unit_test(a_series_keeps_its_order_and_looks_past_its_end),
        cmocka_unit_test(real_tables_load_with_at_most_a_target),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
