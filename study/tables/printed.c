#include "study/tables/printed.h"

#include <glib.h>

/* clang-format off */
const double printed_values[THESIS_TABLES][THESIS_TASKS][MOST_PRINTED_ROWS][OPERATOR_KINDS] = {
    [TABLE_6_1] = {
        {{7, 97, 87, 9}, {63, 588, 467, 65}, {3968, 28224, 16129, 0}, {0, 639, 513, 64}, {0, 1462, 1500, 40}},
        {{32, 4715, 3838, 9}, {127, 26028, 13387, 129}, {16128, 3234944, 1625601, 0}, {25, 29311, 16779, 128},
         {25, 2868, 2878, 36}}},
    [TABLE_6_2] = {
        {{296, 1.00}, {1715, 5.79}, {64450, 217.74}, {1793, 6.06}, {4542, 15.34}},
        {{12441, 1.00}, {53187, 4.28}, {3251202, 261.33}, {63150, 5.08}, {8721, 0.70}}},
    [TABLE_7_1] = {
        {{7, 257, 249, 9}, {4031, 29821, 17412, 129}, {0, 1462, 1501, 40}},
        {{32, 46223, 44489, 9}, {16280, 3305981, 1671478, 257}, {25, 2868, 2878, 36}}},
    [TABLE_7_2] = {
        {{2070, 1.00}, {155397, 75.07}, {12489, 6.03}},
        {{357789, 1.00}, {15017808, 41.97}, {23494, 0.07}}},
    [TABLE_7_3] = {
        {{0, 9, 4, 1}, {6, 7, 4, 0}, {6, 9, 2, 0}, {0, 11, 6, 1}, {0, 23, 12, 2}},
        {{8, 17, 4, 0}, {7, 17, 4, 0}, {7, 15, 2, 0}, {5, 17, 6, 1}, {5, 18, 8, 2}}},
    [TABLE_7_4] = {
        {{19, 1.00}, {21, 1.10}, {19, 1.00}, {25, 1.32}, {51, 2.68}},
        {{28, 1.00}, {32, 1.14}, {24, 0.86}, {36, 1.28}, {43, 1.54}}},
};
/* clang-format on */

enum { MACKEY_GLASS, LETTERS };
enum { HET, RBF_CENTER, RBF_WIDTH, RBF_HEIGHT, BP };
enum { AMOUNT };

#define CENTER_ADDITIONS \
    "The formula of 6.2.1, 2KM + K + 3M - 1, gives one addition fewer than the table has."
#define WIDTH_ADDITIONS \
    "The total in 6.2.1 leaves out the K - 1 additions of its own step 2, which sum the distances."
#define FROM_TABLE_6_1 \
    "The printed time adds up the printed row of Table 6.1, whose notes explain the difference."

static const struct {
    ThesisTable table;
    int task, row, column;
    const char *reason;
} slips[] = {
    {TABLE_6_1, MACKEY_GLASS, HET, ADDER,
     "The steps of 6.1.1 add up to 2MN + 2KM + K + 3M + 3N additions; the total under them has 2 more."},
    {TABLE_6_1, MACKEY_GLASS, RBF_CENTER, ADDER, CENTER_ADDITIONS},
    {TABLE_6_1, MACKEY_GLASS, RBF_CENTER, MULTIPLIER,
     "The formula of 6.2.1, KM + 3K + 2M + 2, gives 458 multiplications."},
    {TABLE_6_1, MACKEY_GLASS, RBF_WIDTH, ADDER, WIDTH_ADDITIONS},
    {TABLE_6_1, MACKEY_GLASS, RBF_HEIGHT, MULTIPLIER,
     "6.2.1 scales the error by the rate again for each of the K heights; the circuit does so once, and "
     "saves 63 "
     "multiplications."},
    {TABLE_6_1, MACKEY_GLASS, BP, MULTIPLIER,
     "The steps of 6.3.1 add up to 1,501 multiplications, as Table 7.1 has it."},
    {TABLE_6_1, LETTERS, HET, ADDER,
     "Chapter 7's circuit sums the squares of the one-hot goal, 25 additions that 6.1.2 does not need. "
     "Without them there are 4,713, and the printed total has 2 more, as in 6.1.1."},
    {TABLE_6_1, LETTERS, HET, MULTIPLIER,
     "Chapter 7's circuit squares the one-hot goal and scales the sum, 27 multiplications that 6.1.2 does "
     "not "
     "need."},
    {TABLE_6_1, LETTERS, RBF_CENTER, ADDER, CENTER_ADDITIONS},
    {TABLE_6_1, LETTERS, RBF_CENTER, MULTIPLIER,
     "The formula of 6.2.1, KM + 3K + 2M + 2, gives 13,386 multiplications."},
    {TABLE_6_1, LETTERS, RBF_WIDTH, ADDER, WIDTH_ADDITIONS},
    {TABLE_6_1, LETTERS, RBF_HEIGHT, ADDER,
     "The formula of 6.2.2 allows KN - K additions for N sums of K terms, which take KN - N: 102 too few. It "
     "forms "
     "each of the two errors K times, where the circuit does so once: 254 too many."},
    {TABLE_6_1, LETTERS, RBF_HEIGHT, MULTIPLIER,
     "The formula of 6.2.2 gives 16,794 multiplications, not the printed number. It scales each of the two "
     "errors "
     "K times, where the circuit does so once: 254 too many."},

    {TABLE_6_2, MACKEY_GLASS, HET, AMOUNT, FROM_TABLE_6_1},
    {TABLE_6_2, MACKEY_GLASS, RBF_CENTER, AMOUNT, FROM_TABLE_6_1},
    {TABLE_6_2, MACKEY_GLASS, RBF_WIDTH, AMOUNT, FROM_TABLE_6_1},
    {TABLE_6_2, MACKEY_GLASS, RBF_HEIGHT, AMOUNT, FROM_TABLE_6_1},
    {TABLE_6_2, MACKEY_GLASS, BP, AMOUNT, FROM_TABLE_6_1},
    {TABLE_6_2, LETTERS, HET, AMOUNT, FROM_TABLE_6_1},
    {TABLE_6_2, LETTERS, RBF_CENTER, AMOUNT, FROM_TABLE_6_1},
    {TABLE_6_2, LETTERS, RBF_WIDTH, AMOUNT,
     "The printed time is that of the multiplications alone. The whole printed row of Table 6.1 makes "
     "6,502,274, "
     "and it lacks 127 additions."},
    {TABLE_6_2, LETTERS, RBF_HEIGHT, AMOUNT, FROM_TABLE_6_1},

    {TABLE_7_1, LETTERS, HET, ADDER,
     "A misprint: section 7.4.1 has 46,233 adders, and the area in Table 7.2 is worked out from that."},
    {TABLE_7_2, MACKEY_GLASS, HET, AMOUNT,
     "The thesis's own counts in Table 7.1, at its own areas, come to 2,120.5."},
    {TABLE_7_3, LETTERS, BP, ADDER,
     "Each hidden unit adds the errors of N = 26 outputs, in a tree of five levels. The printed 18 additions "
     "allow "
     "four, which would do for H = 10 terms."},
    {TABLE_7_4, LETTERS, HET, AMOUNT,
     "The printed row of Table 7.3 takes 33 atu; 28 omits the post-processor's five comparisons."},
    {TABLE_7_4, LETTERS, RBF_WIDTH, AMOUNT, "The printed row of Table 7.3 takes 26 atu."},
    {TABLE_7_4, LETTERS, BP, AMOUNT, "The printed time lacks the addition that is missing from Table 7.3."},
};

const char *printed_slip(ThesisTable table, int task, int row, int column)
{
    for (size_t i = 0; i < G_N_ELEMENTS(slips); i++)
        if (slips[i].table == table && slips[i].task == task && slips[i].row == row &&
            slips[i].column == column)
            return slips[i].reason;
    return NULL;
}
